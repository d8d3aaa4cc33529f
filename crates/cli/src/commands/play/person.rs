//! `play` in the terminal.

use std::io::{IsTerminal, stdin};
use std::path::Path;

use turnwright::words::{figure, percent};
use turnwright::{Basis, Error, Fight, Language, Menu, Result, Unit, View, say};

use super::{Args, LogFile, read_line};
use crate::context::Context;
use crate::story::{Story, StoryFlags, hp};
use crate::terminal::{Screen, Table, Text};

/// The field shows no more of a side than this.
const MOST_UNITS: usize = 8;
const BAR_WIDTH: usize = 12;

struct Player<'a> {
    fight: Fight,
    story: Story,
    screen: Screen,
    log: LogFile<'a>,
    args: &'a Args,
    lang: Language,
}

/// What to do after a line that was typed.
enum Next {
    Ask,
    Advance,
    Quit,
}

pub fn play(fight: Fight, args: &Args, context: &Context) -> Result<()> {
    let lang = context.flags.lang;
    let mut player = Player {
        story: story_of(&fight, args, lang),
        fight,
        screen: context.screen(),
        log: args.log_file(),
        args,
        lang,
    };
    let header = player.fight.header();
    let seed = header
        .seed
        .filter(|_| !header.has_secrets())
        .map(|seed| say!(lang, "play-seed", seed = seed.0.to_string()))
        .unwrap_or_default();
    player.screen.line(Text::from(&header.title).bold());
    player.screen.line(lang.sentences([say!(lang, "play-you-play", sides = lang.all_of(header.played())), seed]));
    player.screen.line(Text::from(lang.text("play-help")).dim());
    player.screen.blank();
    while player.advance()? && player.take_turn()? {}
    player.screen.finish()
}

fn story_of(fight: &Fight, args: &Args, lang: Language) -> Story {
    let mut story = Story::new(fight.header(), StoryFlags { full: true, explain: args.explain }, lang);
    // Several sides share the screen, so the story then shows the secrets of none.
    let only_side = if let [side] = fight.header().played()[..] { Some(side) } else { None };
    story.view = View::new(fight.header(), only_side);
    story.narrator.catch_up(fight.board());
    story
}

fn is_forced(fight: &Fight) -> bool {
    fight.menu().is_some_and(|menu| menu.options.len() == 1)
}

/// Plays a copy of the fight to its next real choice or its end, to see whether a rule fails on the way.
fn try_out(mut fight: Fight) -> Result<()> {
    fight.keep_secrets_in_errors();
    fight.advance_with(|_| Ok(()))?;
    while is_forced(&fight) {
        fight.choose(0)?;
        fight.advance_with(|_| Ok(()))?;
    }
    Ok(())
}

impl Player<'_> {
    /// Tells the fight up to the next real choice or the end, and says whether there is anything to ask.
    fn advance(&mut self) -> Result<bool> {
        self.fight.keep_secrets_in_errors();
        loop {
            self.fight.advance_with(|moment| {
                self.story.tell(moment.event, moment.board, &mut self.screen);
                Ok(())
            })?;
            if !is_forced(&self.fight) {
                break;
            }
            self.fight.choose(0)?;
        }
        self.log.update(&self.fight)?;
        let Some(outcome) = self.fight.outcome() else { return Ok(true) };
        story_of(&self.fight, self.args, self.lang).finish(&outcome, &mut self.screen);
        let has_won = outcome.winner.is_some_and(|winner| self.fight.header().played().contains(&&*winner));
        Ok(!has_won && stdin().is_terminal())
    }

    /// Reads lines until one moves the fight. It gives false if the player quits.
    fn take_turn(&mut self) -> Result<bool> {
        self.screen.blank();
        match self.fight.menu().cloned() {
            Some(menu) => {
                self.show_field(&menu);
                self.show_menu(&menu);
            }
            None => self.screen.line(self.lang.text("play-try-again")),
        }
        while !self.screen.is_closed() {
            self.screen.text(Text::from("> ").bold());
            self.screen.flush();
            let line = read_line(4096)?;
            if line.is_none() || !stdin().is_terminal() {
                self.screen.blank();
            }
            let Some(line) = line else { break };
            match self.handle(String::from_utf8_lossy(&line).trim()) {
                Ok(Next::Ask) => {}
                Ok(Next::Advance) => return Ok(true),
                Ok(Next::Quit) => break,
                Err(error) => error.worded(crate::advice::words).lines().for_each(|line| self.screen.line(line)),
            }
        }
        Ok(false)
    }

    fn handle(&mut self, line: &str) -> Result<Next> {
        let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let options = self.fight.menu().map_or(0, |menu| menu.options.len());
        match (word, rest) {
            ("quit" | "q", "") => return Ok(Next::Quit),
            ("undo" | "u", "") => return self.undo().map(|()| Next::Advance),
            ("hint" | "h", "") => self.show_hint()?,
            ("help" | "?" | "", "") => self.screen.line(self.lang.text("play-help")),
            ("save" | "s", "") => self.screen.line(self.lang.text("play-name-a-file")),
            ("save" | "s", path) => {
                self.args.save(&self.fight, Path::new(path))?;
                self.screen.line(say!(self.lang, "play-saved", path));
            }
            _ => {
                let mut moved = self.fight.clone();
                match line.parse::<usize>() {
                    Ok(number) if (1..=options).contains(&number) => moved.choose(number - 1)?,
                    Ok(_) if options > 0 => {
                        return Err(Error::bad_input(say!(self.lang, "play-out-of-range", last = options.to_string())));
                    }
                    _ => moved.choose_word(line)?,
                }
                if let Err(error) = try_out(moved.clone()) {
                    self.screen.line(self.lang.text("play-move-fails"));
                    return Err(error);
                }
                self.fight = moved;
                return Ok(Next::Advance);
            }
        }
        Ok(Next::Ask)
    }

    /// Goes back to the last choice that had more than one option.
    fn undo(&mut self) -> Result<()> {
        let mut earlier = self.fight.clone();
        while earlier.undo()? {
            if earlier.menu().is_some_and(|menu| menu.options.len() > 1) {
                let round = earlier.menu().map_or(0, Menu::round).to_string();
                self.screen.line(say!(self.lang, "play-undone", round));
                (self.story, self.fight) = (story_of(&earlier, self.args, self.lang), earlier);
                return Ok(());
            }
        }
        Err(Error::bad_input(self.lang.text("play-nothing-to-undo")))
    }

    fn show_hint(&mut self) -> Result<()> {
        let hint = self.fight.hint()?;
        let Some(menu) = self.fight.menu() else { return Ok(()) };
        let (lang, narrator) = (self.lang, &self.story.narrator);
        let named = |index: usize| lang.aside(&(index + 1).to_string(), &narrator.option(&menu.options[index]));
        let playouts: u64 = hint.playouts.iter().sum();
        self.screen.line(match (hint.basis, hint.option, hint.rounds) {
            (Basis::Solver, Some(best), Some(round)) => {
                say!(lang, "play-hint-solved", option = named(best), round = round.to_string())
            }
            (Basis::Solver, ..) => lang.text("play-hint-lost"),
            (Basis::Samples, None, _) => say!(lang, "play-hint-none", playouts),
            (Basis::Odds, ..) => lang.text("play-hint-odds"),
            _ => say!(lang, "play-hint-samples", playouts),
        });
        let mut table = Table::default().right([2]);
        for (index, &chance) in
            hint.chances.iter().enumerate().filter(|_| hint.option.is_some() || hint.basis == Basis::Odds)
        {
            let mark =
                Text::from(if hint.option == Some(index) { lang.text("play-hint-best") } else { String::new() }).good();
            let of = hint.playouts.get(index).map(|&playouts| Text::from(say!(lang, "play-hint-of", playouts)).dim());
            let row = [Text::default(), named(index).into(), percent(chance, 1).into()];
            table.row(row.into_iter().chain(of).chain([mark]));
        }
        self.screen.table(&table);
        Ok(())
    }

    fn show_field(&mut self, menu: &Menu) {
        let view = View::new(self.fight.header(), self.fight.chooser());
        let (board, narrator) = (&*view.board(self.fight.board()), &self.story.narrator);
        let mut table = Table::default().right([4]);
        for side in &self.fight.header().sides {
            let mut units: Vec<_> = board.units().iter().enumerate().filter(|(_, unit)| unit.side == *side).collect();
            if units.len() > MOST_UNITS {
                units.retain(|(_, unit)| unit.alive);
            }
            for (place, &(id, unit)) in units.iter().take(MOST_UNITS).enumerate() {
                let name = Text::from(narrator.name(id));
                let name = if menu.options[0].unit == Some(id) { name.bold() } else { name };
                let notes = if unit.alive { self.story.statuses(board, id) } else { self.lang.text("story-dead") };
                let away = self.lang.text(if board.has_left(id) { "play-gone" } else { "play-waiting" });
                let notes = if board.is_waiting(id) { format!("{away} {notes}").trim_end().into() } else { notes };
                let side = Text::from(if place == 0 { side.as_str() } else { "" }).dim();
                table.row([
                    Text::default(),
                    side,
                    name,
                    self.bar(unit),
                    hp(narrator, unit),
                    self.resources(id, unit),
                    notes.into(),
                ]);
            }
            if units.len() > MOST_UNITS {
                table.row([
                    "".into(),
                    "".into(),
                    say!(self.lang, "play-more-units", units = (units.len() - MOST_UNITS).to_string()),
                ]);
            }
        }
        self.screen.table(&table);
    }

    fn bar(&self, unit: &Unit) -> Text {
        let (Some(hp), Some(cap)) = (&unit.hp, self.story.narrator.hp_cap(unit)) else { return Text::default() };
        let share = (hp.to_f64() / cap.to_f64()).clamp(0.0, 1.0);
        let filled = (share * BAR_WIDTH as f64).ceil() as usize;
        let bar = Text::from("█".repeat(filled));
        (if share > 0.25 { bar.good() } else { bar.bad() }) + Text::from("░".repeat(BAR_WIDTH - filled)).dim()
    }

    /// The stats other than HP that have a cap, or have changed since the fight began. A quiet one is left out
    /// unless it has a cap or pays for skills.
    fn resources(&self, id: usize, unit: &Unit) -> Text {
        let header = self.fight.header();
        let first = header.units.as_ref().and_then(|units| units.get(id));
        let shown = unit.stats.iter().filter(|(stat, _)| *stat != "hp").filter_map(|(stat, value)| {
            let has_changed = first.is_some_and(|first| first.stats.get(stat) != Some(value));
            let cap = header.caps.get(stat).and_then(|cap| unit.stats.get(cap)?.number());
            let cap = cap.filter(|cap| !cap.is_zero()).map(|cap| format!("/{}", figure(cap)));
            let value = self.story.narrator.stat(stat, value);
            let is_hidden = header.quiet_stats.contains(stat) && !self.fight.game().is_spent(stat);
            (has_changed && !is_hidden || cap.is_some()).then(|| format!("{stat} {value}{}", cap.unwrap_or_default()))
        });
        shown.collect::<Vec<_>>().join("  ").into()
    }

    fn show_menu(&mut self, menu: &Menu) {
        let (first, narrator) = (&menu.options[0], &self.story.narrator);
        let question = match (narrator.prompt(first), first.unit.map(|unit| narrator.name(unit))) {
            (Some(prompt), Some(unit)) => self.lang.labelled(&unit, &prompt),
            (Some(prompt), None) => prompt,
            (None, unit) => say!(self.lang, "play-question", unit = unit.unwrap_or_default()),
        };
        let mut table = Table::default().right([1]);
        for (index, step) in menu.options.iter().enumerate() {
            let target = step
                .target()
                .filter(|_| step.target() != step.unit || menu.word(index) != step.name())
                .map(|unit| format!("→ {}", narrator.name(unit)));
            let label = step.chosen_unit().map_or_else(|| step.label(), |unit| narrator.name(unit));
            let word = Some(menu.word(index)).filter(|word| *word != label && step.chosen_unit().is_none());
            let [target, word] = [target, word].map(|text| Text::from(text.unwrap_or_default()));
            table.row([Text::default(), Text::from((index + 1).to_string()).bold(), label.into(), target, word.dim()]);
        }
        self.screen.blank();
        self.screen.line(Text::from(question).bold());
        self.screen.table(&table);
        for skill in &menu.unavailable {
            let why = self.lang.labelled(&skill.label, &skill.why_in(self.lang));
            self.screen.line(Text::from(format!("  -  {why}")).dim());
        }
    }
}
