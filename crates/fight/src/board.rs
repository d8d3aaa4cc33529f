//! The state of a fight, rebuilt from its events with no rules at all.

use std::collections::BTreeMap;

use serde::Serialize;
use turnwright_number::Number;

use crate::field::Field;
use crate::log::Header;
use crate::{Event, Hit, Named, Unit, Value, bug};

/// The units and what is on them, as the events so far leave them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    round: Option<u64>,
    units: Vec<Unit>,
    statuses: BTreeMap<usize, BTreeMap<StatusKey, Status>>,
    vars: BTreeMap<String, Value>,
    pub(crate) field: Field,
}

/// A status's name, and its instance if it has one.
type StatusKey = (String, Option<u64>);

/// A status on a unit, or one instance of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Status {
    /// How many stacks it has.
    pub stacks: Number,
    /// The time that it has left, if that is limited.
    pub time: Option<Number>,
    /// Which instance it is, if a unit can hold the status several times. No two in a fight share one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance: Option<u64>,
    /// The unit that applied this instance, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<usize>,
}

/// An event as it happens.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Moment<'a> {
    /// The event.
    pub event: &'a Event,
    /// Its line of the log.
    pub json: &'a str,
    /// The state just after it.
    pub board: &'a Board,
}

impl<'a> Moment<'a> {
    #[doc(hidden)]
    pub fn new(event: &'a Event, json: &'a str, board: &'a Board) -> Moment<'a> {
        Moment { event, json, board }
    }
}

impl Board {
    /// The board before any event of a full log.
    #[doc(hidden)]
    pub fn new(header: &Header) -> Board {
        let units = header.units.clone().unwrap_or_default();
        Board { field: Field::new(header.field.clone(), &units), units, ..Board::default() }
    }

    /// The same, for keeping track of the units alone.
    pub(crate) fn of_units(units: Vec<Unit>) -> Board {
        Board { units, ..Board::default() }
    }

    /// The round that began last, if one has.
    pub fn round(&self) -> Option<u64> {
        self.round
    }

    /// Every unit, by its id.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// About how many bytes its units take.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        let stat_bytes = |(_, value): (&str, &Value)| match value {
            Value::List(items) => size_of::<Value>() * (2 + items.len()),
            _ => size_of::<Value>() * 2,
        };
        let unit_bytes =
            |unit: &Unit| size_of::<Unit>() + unit.name.len() + unit.stats.iter().map(stat_bytes).sum::<usize>();
        self.units.iter().map(unit_bytes).sum()
    }

    /// The same board with other stats on its units, and no vars.
    pub(crate) fn with_units(&self, units: Vec<Unit>) -> Board {
        Board {
            round: self.round,
            units,
            statuses: self.statuses.clone(),
            vars: BTreeMap::new(),
            field: self.field.clone(),
        }
    }

    pub(crate) fn into_units(self) -> Vec<Unit> {
        self.units
    }

    /// Whether a unit lives but is not on the field: it is in reserve, has yet to enter, or has left.
    pub fn is_waiting(&self, unit: usize) -> bool {
        self.units.get(unit).is_some_and(|standing| self.field.is_waiting(unit, standing))
    }

    /// Whether a unit has left the fight alive, and not come back.
    pub fn has_left(&self, unit: usize) -> bool {
        self.field.has_left(unit)
    }

    /// The status with this name, if a unit has it. Of several instances, it is the oldest.
    pub fn status(&self, unit: usize, name: &str) -> Option<&Status> {
        self.statuses(unit).find(|(other, _)| *other == name).map(|(_, status)| status)
    }

    /// The status or the instance that an event names, if the unit holds it.
    #[doc(hidden)]
    pub fn instance(&self, unit: usize, name: &str, instance: Option<u64>) -> Option<&Status> {
        self.statuses.get(&unit)?.get(&(name.to_owned(), instance))
    }

    /// The statuses on a unit, in order of name. A status comes once for each of its instances, oldest first.
    pub fn statuses(&self, unit: usize) -> impl Iterator<Item = (&str, &Status)> {
        self.statuses.get(&unit).into_iter().flatten().map(|((name, _), status)| (name.as_str(), status))
    }

    /// Every unit with its statuses, as the JSON of a fight under way has them.
    #[doc(hidden)]
    pub fn standings(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Standing<'a> {
            #[serde(flatten)]
            unit: &'a Unit,
            waiting: bool,
            statuses: Named<&'a Status>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            instances: Vec<Instance<'a>>,
        }
        #[derive(Serialize)]
        struct Instance<'a> {
            status: &'a str,
            #[serde(flatten)]
            state: &'a Status,
        }
        let standing = |(id, unit)| {
            let mut statuses: Vec<_> = self.statuses(id).collect();
            let instances = statuses.iter().filter(|(_, state)| state.instance.is_some());
            let instances = instances.map(|&(status, state)| Instance { status, state }).collect();
            statuses.dedup_by_key(|(name, _)| *name);
            Standing { unit, waiting: self.is_waiting(id), statuses: statuses.into_iter().collect(), instances }
        };
        self.units.iter().enumerate().map(standing).collect::<Vec<_>>()
    }

    /// Applies an event, or says what was expected of it if it doesn't follow from the ones before.
    #[doc(hidden)]
    pub fn apply(&mut self, event: &Event) -> Result<(), String> {
        match event {
            Event::Round { round } => {
                let next = self.round.map_or(*round, |last| last.saturating_add(1));
                expect(*round == next, || format!("round {next}"))?;
                self.round = Some(next);
            }
            Event::Damage(hit) => self.change_hp(hit, &hit.before - &hit.amount)?,
            Event::Heal(hit) => self.change_hp(hit, &hit.before + &hit.amount)?,
            Event::Stat { unit, stat, before, after } => self.set_stat(*unit, stat, before, after.clone())?,
            Event::Status { unit, status, stacks, time, instance, source } => {
                self.check_ids([*unit].into_iter().chain(*source))?;
                let (statuses, key) = (self.statuses.entry(*unit).or_default(), (status.clone(), *instance));
                let state = Status { stacks: stacks.clone(), time: time.clone(), instance: *instance, source: *source };
                match stacks.is_zero() {
                    true => statuses.remove(&key),
                    false => statuses.insert(key, state),
                };
            }
            Event::Death { unit } => self.set_alive(*unit, false)?,
            Event::Revival { unit } => self.set_alive(*unit, true)?,
            Event::Summon { unit, name, side, stats } => {
                expect(*unit == self.units.len(), || format!("the new unit's id to be {}", self.units.len()))?;
                self.units.push(Unit::new(name.clone(), side.clone(), true, stats.clone()));
            }
            Event::Var { name, before, after, .. } => {
                if let Some(last) = self.vars.insert(name.clone(), after.clone()) {
                    expect(last == *before, || format!("`before` to be {last}"))?;
                }
            }
            Event::Choice(step) => {
                self.check_ids([step.unit, step.target(), step.chosen_unit()].into_iter().flatten())?
            }
            Event::Modifier(modifier) => self.check_ids(modifier.unit)?,
            Event::Note { unit, units, .. } => self.check_ids(units.iter().chain([unit]).flatten().copied())?,
            Event::Fizzle { unit, target, .. } | Event::Retarget { unit, target, .. } => {
                self.check_ids([*unit].into_iter().chain(*target))?
            }
            Event::StatusField { unit, .. }
            | Event::Cooldown { unit, .. }
            | Event::Charges { unit, .. }
            | Event::Replacement { unit }
            | Event::Withdrawal { unit }
            | Event::Leave { unit }
            | Event::ExtraTurn { unit }
            | Event::Skip { unit, .. }
            | Event::Immune { unit, .. } => self.check_ids([*unit])?,
            Event::Result(ending) => {
                let begun = self.round.unwrap_or(ending.rounds);
                expect(ending.rounds == begun, || format!("`rounds` to be {begun}"))?;
            }
            Event::Wave { .. } | Event::Other(..) => {}
        }
        self.field.apply(event, &self.units, self.round.is_some());
        Ok(())
    }

    /// Applies an event that the engine has just produced, so that one which doesn't follow is a bug.
    #[doc(hidden)]
    pub fn follow(&mut self, event: &Event) -> crate::Result<()> {
        self.apply(event).map_err(|expected| bug(&format!("the event {event:?} is wrong: expected {expected}")))
    }

    fn unit(&mut self, id: usize) -> Result<&mut Unit, String> {
        let count = self.units.len();
        self.units.get_mut(id).ok_or_else(|| format!("a unit's id below {count}"))
    }

    fn check_ids(&mut self, ids: impl IntoIterator<Item = usize>) -> Result<(), String> {
        ids.into_iter().try_for_each(|id| self.unit(id).map(drop))
    }

    fn set_alive(&mut self, id: usize, alive: bool) -> Result<(), String> {
        let was_alive = std::mem::replace(&mut self.unit(id)?.alive, alive);
        expect(was_alive != alive, || format!("a unit that is {}", if alive { "dead" } else { "alive" }))
    }

    fn change_hp(&mut self, hit: &Hit, after: Number) -> Result<(), String> {
        self.check_ids(hit.source)?;
        self.set_stat(hit.target, "hp", &Value::Number(hit.before.clone()), Value::Number(hit.after.clone()))?;
        expect(hit.after == after, || format!("`after` to be {after}"))
    }

    fn set_stat(&mut self, id: usize, stat: &str, before: &Value, after: Value) -> Result<(), String> {
        let unit = self.unit(id)?;
        let value =
            unit.stats.get_mut(stat).ok_or_else(|| format!("a stat that the unit has, which `{stat}` is not"))?;
        expect(value == before, || format!("`before` to be {value}"))?;
        if stat == "hp" {
            unit.hp = after.number().cloned();
        }
        *value = after;
        Ok(())
    }
}

fn expect(holds: bool, expected: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(expected()) }
}
