//! A fight in words, from its events alone.

mod sentences;

use std::collections::HashMap;

use turnwright_number::Number;

use crate::held_statuses::HeldStatuses;
use crate::log::Header;
use crate::rule_words::{PROMPTS, translated};
use crate::words::{figure, list, shown};
use crate::{Board, Event, Language, Modifier, Status, Step, Unit, Value, View, Working, say};

/// Puts each event of a log into a sentence. Names stand in it as they are, so whoever shows it must escape it.
#[derive(Clone, Debug)]
pub struct Narrator {
    header: Header,
    language: Language,
    names: Vec<String>,
    modifiers: Vec<Modifier>,
    working: Option<Working>,
    held: HeldStatuses,
    last: Traits,
    has_begun: bool,
}

/// What kind of event was told last.
#[derive(Clone, Copy, Debug, Default)]
struct Traits {
    is_routine: bool,
    is_expiry: bool,
    is_new_status: bool,
    is_critical: bool,
}

impl Narrator {
    /// A narrator for the log with this header, in English.
    pub fn new(header: &Header) -> Narrator {
        let (language, modifiers, held, working, last, has_begun) = Default::default();
        let units = || header.units.iter().flatten();
        let mut bearers = HashMap::<&str, usize>::new();
        units().for_each(|unit| *bearers.entry(&unit.name).or_default() += 1);
        let name = |(id, unit): (usize, &Unit)| match bearers[unit.name.as_str()] {
            _ if unit.name.is_empty() => numbered(&unit.side, id),
            1 => unit.name.clone(),
            _ => numbered(&unit.name, id),
        };
        let names = units().enumerate().map(name).collect();
        Narrator { header: header.without_bulk(), language, names, modifiers, held, working, last, has_begun }
    }

    /// The same narrator, in another language.
    pub fn in_language(self, language: Language) -> Narrator {
        Narrator { language, ..self }
    }

    /// The language that it tells the fight in.
    pub fn language(&self) -> Language {
        self.language
    }

    /// Learns the summoned units and the statuses that are held, for a narrator that joins a fight under way.
    #[doc(hidden)]
    pub fn catch_up(&mut self, board: &Board) {
        self.has_begun = board.round().is_some();
        let summoned = board.units().iter().enumerate().skip(self.names.len());
        self.names.extend(summoned.map(|(id, unit)| numbered(&unit.name, id)));
        for unit in 0..board.units().len() {
            board.statuses(unit).for_each(|(name, it)| _ = self.held.set((unit, name, it.instance), it.clone()));
        }
    }

    /// A unit's name, which stays the same all fight. It has the unit's id if starting units share the name, or if the
    /// unit was summoned, since more of its kind may follow. A unit with no name goes by its side and its id.
    pub fn name(&self, unit: usize) -> String {
        self.names.get(unit).cloned().unwrap_or_else(|| numbered("", unit))
    }

    /// A unit's HP, with its cap if it has one, as in `85/100`. It is empty in a game without HP.
    #[doc(hidden)]
    pub fn hp(&self, unit: &Unit) -> String {
        let Some(hp) = unit.hp.as_ref().map(figure) else { return String::new() };
        match self.hp_cap(unit).map(figure) {
            Some(cap) if hp.contains('/') || cap.contains('/') => say!(self.language, "narration-hp-of", hp, cap),
            Some(cap) => format!("{hp}/{cap}"),
            None => hp,
        }
    }

    /// The most HP that a unit may have, if a stat says.
    #[doc(hidden)]
    pub fn hp_cap<'a>(&self, unit: &'a Unit) -> Option<&'a Number> {
        unit.stats.get(self.header.caps.get("hp")?)?.number()
    }

    /// A value of a stat, with units by their names, and skills and statuses by their labels.
    #[doc(hidden)]
    pub fn stat(&self, stat: &str, value: &Value) -> String {
        match (stat, value) {
            (_, Value::List(items)) => format!("[{}]", list(items.iter().map(|item| self.stat(stat, item)))),
            ("skills", _) => self.header.skill_label(&shown(value)).into(),
            ("statuses" | "immune_to", _) => self.status(&shown(value)).into(),
            _ => self.value(value, self.header.unit_stats.iter().any(|name| name == stat)),
        }
    }

    /// A value, with units by their names if it is `of_units`.
    #[doc(hidden)]
    pub fn value(&self, value: &Value, of_units: bool) -> String {
        let id = value.number().and_then(Number::to_index);
        match (value, id) {
            _ if !of_units => shown(value),
            (Value::List(units), _) => format!("[{}]", list(units.iter().map(|unit| self.value(unit, true)))),
            (_, Some(id)) => self.name(id),
            _ => shown(value),
        }
    }

    /// What people call a status.
    #[doc(hidden)]
    pub fn status<'a>(&'a self, status: &'a str) -> &'a str {
        self.header.status_label(status)
    }

    /// What people call a status that a unit holds, with the unit that applied it if that is another.
    #[doc(hidden)]
    pub fn held_status(&self, holder: usize, status: &str, source: Option<usize>) -> String {
        match source.filter(|&source| source != holder) {
            Some(source) => {
                say!(self.language, "narration-status-from", status = self.status(status), source = self.name(source))
            }
            None => self.status(status).into(),
        }
    }

    /// The fields of a held status that have been set and are not quiet, each as in `points 8`.
    #[doc(hidden)]
    pub fn status_fields(&self, holder: usize, status: &str, instance: Option<u64>) -> Vec<String> {
        self.held.fields((holder, status, instance))
    }

    /// What a step chooses, such as `Fire on Goblin`. A target that is the chooser goes unsaid.
    pub fn option(&self, step: &Step) -> String {
        match step.target().filter(|_| step.target() != step.unit) {
            Some(target) => {
                say!(self.language, "narration-option-on", skill = step.label(), target = self.name(target))
            }
            None => step.chosen_unit().map_or_else(|| step.label(), |unit| self.name(unit)),
        }
    }

    /// The question that a step answers, unless it is a skill.
    #[doc(hidden)]
    pub fn prompt(&self, step: &Step) -> Option<String> {
        step.prompt().map(|prompt| translated(self.language, PROMPTS, prompt))
    }

    /// How the figure came about, if the last event told was damage or healing.
    pub fn working(&self) -> Option<&Working> {
        self.working.as_ref()
    }

    /// Whether the last event told only counted down a cooldown, a charge or a status's time. Such events are many.
    #[doc(hidden)]
    pub fn is_routine(&self) -> bool {
        self.last.is_routine
    }

    /// Whether the last event told was the loss of a status that was about to run out.
    #[doc(hidden)]
    pub fn is_expiry(&self) -> bool {
        self.last.is_expiry
    }

    /// Whether the last event told was a critical hit.
    #[doc(hidden)]
    pub fn is_critical(&self) -> bool {
        self.last.is_critical
    }

    /// The sentence for an event. A `modifier` has none, but is part of the next [`working`](Narrator::working).
    /// Nor has a change to a quiet stat, var or field. A field that is set as a status is applied is told with the
    /// status. Give it every event, in order.
    pub fn tell(&mut self, event: &Event) -> Option<String> {
        (self.working, self.last) = Default::default();
        match event {
            Event::Round { .. } => self.has_begun = true,
            Event::Cooldown { .. } | Event::Charges { .. } => self.last.is_routine = true,
            Event::Status { unit, status, stacks, time, instance, source } => {
                let new = Status { stacks: stacks.clone(), time: time.clone(), instance: *instance, source: *source };
                let old = self.held.set((*unit, status, *instance), new);
                self.last.is_new_status = old.is_none();
                self.last.is_expiry = stacks.is_zero() && old.as_ref().is_some_and(|old| old.time == Some(Number::ONE));
                self.last.is_routine =
                    old.is_some_and(|old| old.stacks == *stacks && time.is_some() && *time < old.time);
            }
            Event::StatusField { field, .. } if self.header.quiet_fields.contains(field) => {}
            Event::StatusField { unit, status, field, after, of_units, instance, .. } => {
                self.held.set_field((*unit, status, *instance), field, self.value(after, *of_units));
            }
            Event::Summon { name, .. } => self.names.push(numbered(name, self.names.len())),
            Event::Modifier(modifier) => self.modifiers.push(modifier.clone()),
            Event::Damage(hit) | Event::Heal(hit) => {
                let modifiers = std::mem::take(&mut self.modifiers);
                self.last.is_critical =
                    matches!(event, Event::Damage(_)) && modifiers.iter().any(Modifier::is_critical);
                self.working = Some(Working::new(hit, &modifiers, |modifier| self.modifier(modifier)));
            }
            _ => {}
        }
        self.sentence(event)
    }

    /// As [`tell`](Narrator::tell), leaving out what `view` may not see. `board` is the state after the event.
    pub fn tell_in(&mut self, view: &View, event: &Event, board: &Board) -> Option<String> {
        let sentence = self.tell(event).filter(|_| view.shows(event, board));
        match event {
            Event::Damage(hit) if view.hides_hp(hit, board) => Some(self.damage(hit)),
            Event::Heal(hit) if view.hides_hp(hit, board) => Some(self.healing(hit)),
            _ => sentence,
        }
    }
}

fn numbered(name: &str, id: usize) -> String {
    if name.is_empty() { format!("#{id}") } else { format!("{name} #{id}") }
}
