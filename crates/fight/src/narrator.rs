//! A fight in words, from its events alone.

use std::collections::HashMap;

use turnwright_number::Number;

use crate::change::change;
use crate::held_statuses::HeldStatuses;
use crate::log::Header;
use crate::words::{count, figure, list, shown};
use crate::{Action, Board, Event, Hit, Modifier, Status, Step, Unit, Value, View, Working};

/// Puts each event of a log into a sentence. Names stand in it as they are, so whoever shows it must escape it.
#[derive(Clone, Debug)]
pub struct Narrator {
    header: Header,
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
    /// A narrator for the log with this header.
    pub fn new(header: &Header) -> Narrator {
        let (modifiers, held, working, last, has_begun) = Default::default();
        let units = || header.units.iter().flatten();
        let mut bearers = HashMap::<&str, usize>::new();
        units().for_each(|unit| *bearers.entry(&unit.name).or_default() += 1);
        let name = |(id, unit): (usize, &Unit)| match bearers[unit.name.as_str()] {
            _ if unit.name.is_empty() => numbered(&unit.side, id),
            1 => unit.name.clone(),
            _ => numbered(&unit.name, id),
        };
        let names = units().enumerate().map(name).collect();
        Narrator { header: header.without_bulk(), names, modifiers, held, working, last, has_begun }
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
            Some(cap) if hp.contains('/') || cap.contains('/') => format!("{hp} of {cap}"),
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
            Some(source) => format!("{} from {}", self.status(status), self.name(source)),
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
            Some(target) => format!("{} on {}", step.label(), self.name(target)),
            None => step.chosen_unit().map_or_else(|| step.label(), |unit| self.name(unit)),
        }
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
            Event::Damage(hit) if view.hides_hp(hit, board) => Some(self.amount(hit, "takes", "damage")),
            Event::Heal(hit) if view.hides_hp(hit, board) => Some(self.amount(hit, "regains", "HP")),
            _ => sentence,
        }
    }

    /// How a fight ended, such as `Victory for player after 9 rounds.`
    #[doc(hidden)]
    pub fn verdict(winner: Option<&str>, reason: &str, rounds: u64) -> String {
        let (rounds, words) = (count(rounds, "round"), reason.replace('_', " "));
        match (winner, reason) {
            (Some(side), "last_side_standing" | "victory") => format!("Victory for {side} after {rounds}."),
            (Some(side), "tie") => format!("Victory for {side} after {rounds}, by the tie rule."),
            (Some(side), _) => format!("Victory for {side} after {rounds}: {words}."),
            (None, "draw") => format!("A draw after {rounds}."),
            (None, "tie") => format!("A draw after {rounds}: no side is left standing."),
            (None, "stalemate") => format!("A draw by stalemate after {rounds}: the fight repeats itself."),
            (None, "max_rounds") => format!("A draw at the game's limit of {rounds}."),
            (None, _) => format!("No winner after {rounds}: {words}."),
        }
    }

    fn sentence(&self, event: &Event) -> Option<String> {
        let name = |unit: &usize| self.name(*unit);
        let skill = |skill: &str| self.header.skill_label(skill).to_owned();
        Some(match event {
            Event::Round { round } => format!("Round {round}"),
            Event::Choice(step) => self.choice(step),
            Event::Damage(hit) => self.hit(hit, "takes", "damage"),
            Event::Heal(hit) => self.hit(hit, "regains", "HP"),
            Event::Modifier(_) => return None,
            Event::Stat { stat, .. } if self.header.quiet_stats.contains(stat) => return None,
            Event::Var { name, .. } if self.header.quiet_vars.contains(name) => return None,
            Event::StatusField { field, .. } if self.header.quiet_fields.contains(field) => return None,
            Event::Stat { unit, stat, before, after } => {
                format!("{}'s {stat}: {}", name(unit), change(before, after, |value| self.stat(stat, value)))
            }
            Event::Status { unit, status, stacks, source, .. } if stacks.is_zero() => {
                format!("{} loses {}", name(unit), self.held_status(*unit, status, *source))
            }
            Event::Status { unit, status, stacks, time, source, instance } => {
                let stacks = if *stacks == Number::ONE { String::new() } else { format!(" ×{stacks}") };
                let fields = self.last.is_new_status.then(|| self.status_fields(*unit, status, *instance));
                let time = time.as_ref().map(|time| format!("{} left", figure(time)));
                let details = list(fields.into_iter().flatten().chain(time));
                let details = if details.is_empty() { details } else { format!(" ({details})") };
                format!("{} has {}{stacks}{details}", name(unit), self.held_status(*unit, status, *source))
            }
            Event::StatusField { unit, status, field, before, after, of_units, instance } => {
                let change = change(before, after, |value| self.value(value, *of_units));
                let source = self.held.get((*unit, status, *instance))?.source;
                let separator = if source.is_some_and(|source| source != *unit) { "," } else { "" };
                format!("{}'s {}{separator} {field}: {change}", name(unit), self.held_status(*unit, status, source))
            }
            Event::Cooldown { unit, skill: key, time } if time.is_zero() => {
                format!("{}'s {} is ready", name(unit), skill(key))
            }
            Event::Cooldown { unit, skill: key, time } => format!("{}'s {} is ready in {time}", name(unit), skill(key)),
            Event::Charges { unit, skill: key, left } => format!("{}'s {}: {left} left", name(unit), skill(key)),
            Event::Death { unit } => format!("{} dies", name(unit)),
            Event::Revival { unit } => format!("{} is revived", name(unit)),
            Event::Replacement { unit } => format!("{} steps in", name(unit)),
            Event::Withdrawal { unit } => format!("{} withdraws", name(unit)),
            Event::Leave { unit } if !self.has_begun => format!("{} is not in the fight yet", name(unit)),
            Event::Leave { unit } => format!("{} leaves the fight", name(unit)),
            Event::Wave { side, wave } => format!("Wave {wave} of {side} arrives"),
            Event::ExtraTurn { unit } => format!("{} takes an extra turn", name(unit)),
            Event::Summon { unit, side, .. } => format!("{} joins {side}", name(unit)),
            Event::Var { name, before, after, of_units } => {
                format!("{name}: {}", change(before, after, |value| self.value(value, *of_units)))
            }
            Event::Fizzle { unit, skill: key, .. } => format!("{}'s {} fizzles", name(unit), skill(key)),
            Event::Retarget { unit, skill: key, target } => {
                format!("{}'s {} turns to {}", name(unit), skill(key), target.as_ref().map_or("nobody".into(), name))
            }
            Event::Skip { unit, why } => format!("{} loses the turn: {}", name(unit), self.status(&why.to_string())),
            Event::Immune { unit, status } => format!("{} is immune to {}", name(unit), self.status(status)),
            Event::Note { unit, text, values, units } => {
                let speaker = unit.map(|unit| format!("{}: ", self.name(unit))).unwrap_or_default();
                let unit_at = |at: usize| units.get(at)?.as_ref().map(name);
                let values = values.iter().enumerate().map(|(at, value)| unit_at(at).unwrap_or_else(|| shown(value)));
                speaker + &filled(&shown(text), values)
            }
            Event::Result(ending) => Narrator::verdict(ending.winner.as_deref(), &ending.reason, ending.rounds),
            Event::Other(event, fields) if fields.is_empty() => event.clone(),
            Event::Other(event, fields) => {
                let bare = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                format!("{event}: {}", list(fields.iter().map(|(key, value)| format!("{key} {}", bare(value)))))
            }
        })
    }

    fn choice(&self, step: &Step) -> String {
        let chooser = step.unit.map(|unit| self.name(unit));
        match (&step.action, chooser) {
            (Action::Answer { prompt, option, of_units }, Some(unit)) => {
                format!("{unit} chooses {} ({prompt})", self.value(option, *of_units))
            }
            (Action::Answer { prompt, option, of_units }, None) => {
                format!("{prompt}: {}", self.value(option, *of_units))
            }
            (Action::Skill { .. }, unit) => format!("{} uses {}", unit.unwrap_or_default(), self.option(step)),
        }
    }

    fn hit(&self, hit: &Hit, verb: &str, noun: &str) -> String {
        format!("{} ({} → {})", self.amount(hit, verb, noun), figure(&hit.before), figure(&hit.after))
    }

    fn amount(&self, hit: &Hit, verb: &str, noun: &str) -> String {
        let cause = match (hit.source.filter(|&source| source != hit.target), &hit.status) {
            (Some(unit), Some(status)) => format!(" from {}'s {}", self.name(unit), self.status(status)),
            (None, Some(status)) => format!(" from {}", self.status(status)),
            (Some(unit), None) if self.header.no_skills.contains(&unit) => {
                format!(" from {}, who has no skills", self.name(unit))
            }
            (Some(unit), None) => format!(" from {}", self.name(unit)),
            (None, None) => String::new(),
        };
        let critical = if self.last.is_critical { "critical " } else { "" };
        format!("{} {verb} {} {critical}{noun}{cause}", self.name(hit.target), figure(&hit.amount))
    }

    fn modifier(&self, modifier: &Modifier) -> String {
        let owner = modifier.unit.map(|unit| format!("{}'s ", self.name(unit))).unwrap_or_default();
        owner + self.status(&modifier.by.to_string())
    }
}

fn numbered(name: &str, id: usize) -> String {
    if name.is_empty() { format!("#{id}") } else { format!("{name} #{id}") }
}

/// Fills each `{}` with the next value. Any that are left over stay as they are.
fn filled(text: &str, mut values: impl Iterator<Item = String>) -> String {
    let mut parts = text.split("{}");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |note, part| note + values.next().as_deref().unwrap_or("{}") + part)
}
