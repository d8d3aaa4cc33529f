//! Turns a fight's events into the data of its replay page.

use std::collections::HashSet;

use turnwright_fight::log::Header;
use turnwright_fight::words::figure;
use turnwright_fight::{Board, Event, Language, Narrator, Value, Working, say};
use turnwright_number::Number;

use super::data::{Change, Group, Hit, Member, ReplayData, Step};
use crate::colour::SideColours;

pub(super) struct Recorder {
    data: ReplayData,
    header: Header,
    narrator: Narrator,
    variables: HashSet<String>,
    text_bytes: usize,
}

impl Recorder {
    pub fn new(header: &Header, board: &Board, language: Language) -> Recorder {
        let start = Step { kind: "start", text: language.text("replay-begins"), ..Step::default() };
        let mut recorder = Recorder {
            data: ReplayData {
                sides: header.sides.clone(),
                colours: Vec::new(),
                units: Vec::new(),
                caps: header.caps.clone(),
                quiet: header.quiet_stats.clone(),
                steps: vec![start],
            },
            header: header.without_bulk(),
            narrator: Narrator::new(header).in_language(language),
            variables: HashSet::new(),
            text_bytes: 0,
        };
        (0..board.units().len()).for_each(|unit| recorder.add_unit(unit, board));
        recorder
    }

    /// Takes an event, after which the units stand as on `board`.
    pub fn record(&mut self, event: &Event, board: &Board) {
        if let Some(text) = self.narrator.tell(event).filter(|_| !self.is_silent(event)) {
            let (kind, actor, target) = roles(event);
            let hit = self.hit(event);
            let stages = hit.iter().flat_map(|hit| &hit.working);
            self.text_bytes += text.len() + stages.map(|(what, figure)| what.len() + figure.len()).sum::<usize>();
            // Non-breaking spaces keep `before → after` on one line.
            let text = text.replace(" → ", "\u{a0}→\u{a0}");
            let round = board.round().unwrap_or(0);
            self.data.steps.push(Step { kind, text, round, actor, target, hit, changes: Vec::new() });
        }
        self.apply(event, board);
    }

    /// How much text the page holds so far.
    pub fn text_bytes(&self) -> usize {
        self.text_bytes
    }

    pub fn finish(mut self) -> ReplayData {
        let colours = SideColours::new(self.data.sides.iter().map(String::as_str));
        self.data.colours = self.data.sides.iter().map(|side| colours.of(side).to_string()).collect();
        self.data
    }

    fn hit(&self, event: &Event) -> Option<Hit> {
        let (sign, hit) = match event {
            Event::Damage(hit) => ("−", hit),
            Event::Heal(hit) => ("+", hit),
            _ => return None,
        };
        Some(Hit {
            figure: format!("{}{}", if hit.amount > Number::ZERO { sign } else { "" }, figure(&hit.amount)),
            critical: self.narrator.is_critical(),
            working: stages(
                self.narrator.language(),
                self.narrator.working()?,
                hit.raw.as_ref().unwrap_or(&hit.amount),
            ),
        })
    }

    /// Starting statuses and timers show on the field. They get no line of narration, since there are so many.
    fn is_silent(&self, event: &Event) -> bool {
        let is_status = matches!(event, Event::Status { .. } | Event::StatusField { .. });
        self.narrator.is_routine() || (is_status && self.data.steps.len() == 1)
    }

    fn apply(&mut self, event: &Event, board: &Board) {
        let lang = self.narrator.language();
        match event {
            Event::Damage(hit) | Event::Heal(hit) => self.set(hit.target, Group::Stat, "hp", Some(figure(&hit.after))),
            Event::Stat { unit, stat, after, .. } => self.set_stat(*unit, stat, after),
            Event::Death { unit, .. }
            | Event::Revival { unit, .. }
            | Event::Replacement { unit, .. }
            | Event::Leave { unit, .. }
            | Event::Withdrawal { unit, .. } => self.set_life(*unit, board),
            Event::Summon { unit, .. } => self.add_unit(*unit, board),
            Event::Status { unit, status, instance, .. } | Event::StatusField { unit, status, instance, .. } => {
                self.show_status(*unit, status, *instance, board);
            }
            Event::Cooldown { unit, skill, time, .. } => {
                let label = self.header.skill_label(skill);
                let text = (!time.is_zero()).then(|| say!(lang, "replay-cooldown", skill = label, time = figure(time)));
                self.set(*unit, Group::Skill, &format!("{skill} cooldown"), text);
            }
            Event::Charges { unit, skill, left, .. } => {
                let text = say!(lang, "replay-charges", skill = self.header.skill_label(skill), left = figure(left));
                self.set(*unit, Group::Skill, &format!("{skill} charges"), Some(text));
            }
            Event::Var { name, before, after, of_units, .. } => {
                let [before, after] = [before, after].map(|value| self.narrator.value(value, *of_units));
                if self.variables.insert(name.clone()) {
                    self.data.steps[0].changes.push(Change(None, Group::Stat, name.clone(), Some(before)));
                }
                self.push(Change(None, Group::Stat, name.clone(), Some(after)));
            }
            _ => {}
        }
    }

    fn add_unit(&mut self, id: usize, board: &Board) {
        let (unit, sides) = (&board.units()[id], &mut self.data.sides);
        // Only a forged log puts a unit on a side that its header lacks.
        let side = sides.iter().position(|side| *side == unit.side).unwrap_or_else(|| {
            sides.push(unit.side.clone());
            sides.len() - 1
        });
        self.data.units.push(Member { name: self.narrator.name(id), side });
        self.set_life(id, board);
        unit.stats.iter().for_each(|(stat, value)| self.set_stat(id, stat, value));
    }

    fn set_life(&mut self, unit: usize, board: &Board) {
        let state = match board.units()[unit].alive {
            true if board.has_left(unit) => "gone",
            true if board.is_waiting(unit) => "waiting",
            true => "standing",
            false => "dead",
        };
        self.set(unit, Group::Life, "state", Some(state.into()));
    }

    /// A stat that holds nothing takes no room on a card.
    fn set_stat(&mut self, unit: usize, stat: &str, value: &Value) {
        let is_blank = *value == Value::Null || *value == Value::List(Vec::new());
        self.set(unit, Group::Stat, stat, (!is_blank).then(|| self.narrator.stat(stat, value)));
    }

    fn show_status(&mut self, unit: usize, name: &str, instance: Option<u64>, board: &Board) {
        let text = board.instance(unit, name, instance).map(|status| {
            let fields = self.narrator.status_fields(unit, name, instance).into_iter();
            let stacks = (status.stacks != Number::ONE).then(|| format!(" ×{}", figure(&status.stacks)));
            let fields = fields.map(|field| format!(" · {field}"));
            let left = |time| say!(self.narrator.language(), "narration-time-left", time = figure(time));
            let time = status.time.as_ref().map(|time| format!(" · {}", left(time)));
            [self.narrator.held_status(unit, name, status.source)]
                .into_iter()
                .chain(stacks)
                .chain(fields)
                .chain(time)
                .collect()
        });
        self.set(unit, Group::Status, &badge(name, instance), text);
    }

    fn set(&mut self, unit: usize, group: Group, name: &str, text: Option<String>) {
        self.push(Change(Some(unit), group, name.into(), text));
    }

    fn push(&mut self, change: Change) {
        self.text_bytes += change.2.len() + change.3.as_ref().map_or(0, String::len);
        let last = self.data.steps.len() - 1;
        self.data.steps[last].changes.push(change);
    }
}

/// The key of a status's badge. The page sorts badges by key, so the instances of a status stand oldest first.
fn badge(status: &str, instance: Option<u64>) -> String {
    instance.map_or_else(|| status.into(), |instance| format!("{status}\t{instance:010}"))
}

/// An event's style, the unit that acts, and the unit that it is done to.
fn roles(event: &Event) -> (&'static str, Option<usize>, Option<usize>) {
    match *event {
        Event::Round { .. } => ("round", None, None),
        Event::Result(_) => ("result", None, None),
        Event::Choice(ref step) => ("choice", step.unit, step.target()),
        Event::Damage(ref hit) => ("damage", hit.source, Some(hit.target)),
        Event::Heal(ref hit) => ("heal", hit.source, Some(hit.target)),
        Event::Death { unit, .. } => ("death", None, Some(unit)),
        Event::Fizzle { unit, target, .. } | Event::Retarget { unit, target, .. } => ("effect", Some(unit), target),
        Event::Replacement { unit, .. } | Event::ExtraTurn { unit, .. } | Event::Skip { unit, .. } => {
            ("effect", Some(unit), None)
        }
        Event::Note { unit, ref units, .. } => {
            let mut named = unit.into_iter().chain(units.iter().flatten().copied());
            let actor = named.next();
            ("effect", actor, named.find(|&other| Some(other) != actor))
        }
        Event::Stat { unit, .. }
        | Event::Status { unit, .. }
        | Event::StatusField { unit, .. }
        | Event::Revival { unit, .. }
        | Event::Withdrawal { unit, .. }
        | Event::Leave { unit, .. }
        | Event::Summon { unit, .. }
        | Event::Immune { unit, .. } => ("effect", None, Some(unit)),
        _ => ("effect", None, None),
    }
}

/// Each stage of a figure. `asked` is what the rule passed to `damage` or `heal`.
fn stages(lang: Language, Working { base, steps, applied, .. }: &Working, asked: &Number) -> Vec<(String, String)> {
    // A script may change the figure with no `because`, between two steps or after its last.
    let untold = lang.text("replay-other-rules");
    let (mut stages, mut now) = (vec![(lang.text("replay-base"), figure(base))], base.clone());
    let mut go_to = |what: &str, next: &Number| {
        let before = std::mem::replace(&mut now, next.clone());
        stages.extend((before != *next).then(|| (what.into(), format!("{} → {}", figure(&before), figure(next)))));
    };
    for step in steps {
        go_to(&untold, &step.before);
        go_to(&step.by, &step.after);
    }
    if steps.iter().all(|step| step.before != *asked) {
        go_to(&untold, asked);
    }
    go_to(&lang.text("replay-hp-limits"), applied);
    stages.push((lang.text("replay-applied"), figure(applied)));
    stages
}
