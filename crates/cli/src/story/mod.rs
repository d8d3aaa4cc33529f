//! Tells a fight round by round, for `run`, `replay` and `play`.

mod ending;

use std::collections::BTreeSet;

use anstyle::AnsiColor;
use turnwright::words::figure;
use turnwright::{Board, Event, Header, Language, Narrator, Number, Outcome, Unit, View, Wide, Working, say};

use crate::terminal::{Screen, Table, Text};

/// A fight of more lines than this is summed up, unless it is asked for in full.
const MOST_LINES: usize = 600;
/// How much of such a fight is told.
const OPENING_LINES: usize = 30;
/// How much of its end is told as well, if it fails.
const CLOSING_LINES: usize = 30;
/// With more units than this, a round shows the HP only of those whose HP changed.
const FEW_UNITS: usize = 10;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct StoryFlags {
    /// Tell every round and list every unit, however many
    #[arg(long)]
    pub full: bool,
    /// Show how each figure of damage or healing came about
    #[arg(long)]
    pub explain: bool,
}

pub struct Story {
    pub narrator: Narrator,
    /// What the reader may see, which is everything unless it is set.
    pub view: View,
    flags: StoryFlags,
    /// Lines wait here until the fight is known to be short enough.
    lines: Vec<Text>,
    /// Where the opening of a long fight ends.
    opening: usize,
    /// Whether lines after the opening have been dropped.
    has_gap: bool,
    touched: BTreeSet<usize>,
    is_in_round: bool,
    /// The unit whose choice the last lines followed from.
    actor: Option<usize>,
}

impl Story {
    pub fn new(header: &Header, flags: StoryFlags, language: Language) -> Story {
        let (narrator, touched) = (Narrator::new(header).in_language(language), BTreeSet::new());
        Story {
            narrator,
            view: View::default(),
            flags,
            lines: Vec::new(),
            opening: 0,
            has_gap: false,
            touched,
            is_in_round: false,
            actor: None,
        }
    }

    /// Whether more events would be shown.
    pub fn wants_more(&self, screen: &Screen) -> bool {
        self.lines.len() <= MOST_LINES && !screen.is_closed()
    }

    /// Tells an event, after which the units stand as on `board`.
    pub fn tell(&mut self, event: &Event, board: &Board, screen: &mut Screen) {
        let Some(sentence) = self.narrator.tell_in(&self.view, event, board).map(Text::from) else { return };
        match event {
            Event::Round { .. } => {
                self.close_round(board);
                self.lines.push(sentence.bold());
                self.is_in_round = true;
            }
            Event::Result(_) => self.close_round(board),
            Event::Choice(step) => {
                self.lines.push(Text::from("  ") + sentence.colour(AnsiColor::Cyan));
                self.actor = step.unit;
            }
            // The ticking of cooldowns would drown the fight.
            Event::Cooldown { .. } if !self.flags.explain => {}
            _ => self.tell_effect(event, board, sentence),
        }
        if self.flags.full {
            self.lines.drain(..).for_each(|line| screen.line(line));
        }
    }

    /// Prints what is still untold, and then the ending.
    pub fn finish(mut self, outcome: &Outcome, screen: &mut Screen) {
        if self.lines.len() > MOST_LINES {
            self.lines.truncate(self.opening_lines());
            self.lines.push(Text::from(self.lang().text("story-and-so-on")).dim());
        }
        self.lines.drain(..).for_each(|line| screen.line(line));
        screen.blank();
        ending::print(&self.view.outcome(outcome.clone()), &self.narrator, self.flags.full, screen);
    }

    /// Makes room in a long fight whose last lines are wanted.
    pub fn skip_middle(&mut self) {
        if self.lines.len() > MOST_LINES {
            self.cut_middle();
        }
    }

    /// Prints what is still untold of a fight that has no ending, and the seed that repeats it.
    pub fn break_off(mut self, seed: Option<Wide>, screen: &mut Screen) {
        if self.has_gap {
            self.cut_middle();
            self.lines.insert(self.opening_lines(), Text::from(self.lang().text("story-gap")).dim());
        }
        self.lines.drain(..).for_each(|line| screen.line(line));
        if let Some(Wide(seed)) = seed {
            screen.line(say!(self.lang(), "story-seed", seed = seed.to_string()));
        }
    }

    /// A unit's statuses, such as `poison ×2 (3), burn from Mage (2), shield`.
    pub fn statuses(&self, board: &Board, unit: usize) -> String {
        self.lang().list(board.statuses(unit).map(|(name, status)| {
            let stacks = if status.stacks == Number::ONE { String::new() } else { format!(" ×{}", status.stacks) };
            let held = self.narrator.held_status(unit, name, status.source) + &stacks;
            status.time.as_ref().map(|time| self.lang().aside(&held, &time.to_string())).unwrap_or(held)
        }))
    }

    pub fn lang(&self) -> Language {
        self.narrator.language()
    }

    fn opening_lines(&self) -> usize {
        if self.opening > 0 { self.opening } else { OPENING_LINES }
    }

    fn cut_middle(&mut self) {
        self.lines.drain(self.opening_lines()..self.lines.len() - CLOSING_LINES);
        self.has_gap = true;
    }

    fn tell_effect(&mut self, event: &Event, board: &Board, sentence: Text) {
        // A log doesn't mark the end of a turn, but these come from a clock, the round or another unit.
        let is_alive = |unit: usize| board.units().get(unit).is_some_and(|unit| unit.alive);
        let is_apart = match event {
            Event::Damage(hit) | Event::Heal(hit) => {
                let is_targets_status = hit.status.as_ref().is_some_and(|it| board.status(hit.target, it).is_some());
                let is_tick = is_targets_status && hit.source != Some(hit.target);
                is_tick || hit.source.is_none() || (hit.source != self.actor && Some(hit.target) != self.actor)
            }
            Event::Status { unit, .. } => self.narrator.is_routine() || (self.narrator.is_expiry() && is_alive(*unit)),
            _ => matches!(event, Event::Skip { .. } | Event::ExtraTurn { .. } | Event::Wave { .. }),
        };
        self.actor = self.actor.filter(|_| !is_apart);
        let indent = if self.actor.is_some() { "    " } else { "  " };
        let styled = match event {
            Event::Damage(hit) | Event::Heal(hit) => {
                self.touched.insert(hit.target);
                match event {
                    Event::Heal(_) => sentence.good(),
                    _ if self.narrator.is_critical() => sentence.bold(),
                    _ => sentence,
                }
            }
            Event::Death { .. } => sentence.bad(),
            Event::Stat { .. } | Event::Status { .. } | Event::StatusField { .. } | Event::Var { .. } => sentence.dim(),
            _ => sentence,
        };
        self.lines.push(Text::from(indent) + styled);
        if let Some(working) = self.narrator.working().filter(|_| self.flags.explain) {
            let table = explanation(self.lang(), working);
            self.lines.extend(table.lines().map(|line| Text::from(indent) + "  " + line.dim()));
        }
    }

    fn close_round(&mut self, board: &Board) {
        let board = self.view.board(board);
        let (touched, units) = (std::mem::take(&mut self.touched), board.units());
        let shown: Vec<usize> =
            if units.len() <= FEW_UNITS { (0..units.len()).collect() } else { touched.into_iter().collect() };
        let has_hp = |id: &&usize| units.get(**id).is_some_and(|unit| unit.hp.is_some());
        let entry =
            |&id: &usize| Text::from("  ") + self.narrator.name(id) + " " + hp(&self.narrator, &units[id]).bold();
        let entries: Vec<Text> = shown.iter().filter(has_hp).map(entry).collect();
        let per_row = entries.len().div_ceil(entries.len().div_ceil(6).max(1)).max(1);
        for row in entries.chunks(per_row).filter(|_| self.is_in_round) {
            let label = Text::from(format!("  {}", self.lang().text("head-hp"))).dim();
            self.lines.push(row.iter().cloned().fold(label, |line, entry| line + entry));
        }
        if self.is_in_round && self.lines.len() <= OPENING_LINES {
            self.opening = self.lines.len();
        }
        self.actor = None;
    }
}

fn explanation(lang: Language, working: &Working) -> Table {
    let mut table = Table::default().right([1]);
    if working.steps.is_empty() && working.base == working.applied {
        table.row([say!(lang, "story-base-applied", base = figure(&working.base))]);
        return table;
    }
    table.row([lang.text("story-base"), figure(&working.base)]);
    for step in &working.steps {
        let change = &step.after - &step.before;
        let sign = if change < Number::ZERO { "" } else { "+" };
        table.row([step.by.clone(), figure(&step.after), format!("({sign}{})", figure(&change))]);
    }
    table.row([lang.text("story-applied"), figure(&working.applied)]);
    table
}

pub fn hp(narrator: &Narrator, unit: &Unit) -> Text {
    let hp = Text::from(narrator.hp(unit));
    if unit.alive { hp } else { hp.bad() }
}
