//! What one side may see of a fight that has secret stats or vars.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde_json::{Map, Value as Json};

use crate::log::Header;
use crate::{Action, Board, Event, Hit, Moment, Outcome, Result, Unit, bug};

/// Leaves out what a side may not see: the secret stats of other sides, and every secret var. In a game with neither,
/// it leaves out nothing.
#[derive(Clone, Debug, Default)]
pub struct View {
    side: Option<String>,
    stats: BTreeSet<String>,
    vars: BTreeSet<String>,
}

impl View {
    /// The view of `side` in the fight with this header. With no side, it is an onlooker's, who sees no secret.
    pub fn new(header: &Header, side: Option<&str>) -> View {
        View { side: side.map(Into::into), stats: header.secret_stats.clone(), vars: header.secret_vars.clone() }
    }

    /// The header, with no seeds either, since they would give away every roll.
    pub fn header(&self, header: &Header) -> Header {
        let mut seen = Header { units: header.units.as_deref().map(|units| self.units(units)), ..header.clone() };
        if self.has_secrets() {
            (seen.seed, seen.game) = (None, None);
            seen.from.clear();
        }
        seen
    }

    /// The units and their statuses.
    pub fn board<'a>(&self, board: &'a Board) -> Cow<'a, Board> {
        if self.has_secrets() { Cow::Owned(board.with_units(self.units(board.units()))) } else { Cow::Borrowed(board) }
    }

    /// How the fight ended.
    pub fn outcome(&self, outcome: Outcome) -> Outcome {
        Outcome { units: self.units(&outcome.units), seed: outcome.seed.filter(|_| !self.has_secrets()), ..outcome }
    }

    /// An event's line of JSON, or `None` if the side may not see that it happened.
    pub fn line<'a>(&self, Moment { event, json, board }: Moment<'a>) -> Result<Option<Cow<'a, str>>> {
        let edited = |edit: &dyn Fn(&mut Map<String, Json>)| {
            let mut fields = serde_json::from_str(json).map_err(|error| bug(&format!("an event's line: {error}")))?;
            edit(&mut fields);
            Ok(Some(Json::Object(fields).to_string().into()))
        };
        match event {
            Event::Damage(hit) | Event::Heal(hit) if self.hides_hp(hit, board) => {
                edited(&|fields| fields.retain(|field, _| field != "before" && field != "after"))
            }
            Event::Summon { side, .. } if self.has_secrets() => edited(&|fields| {
                let stats = fields.get_mut("stats").and_then(Json::as_object_mut);
                stats.into_iter().for_each(|stats| stats.retain(|stat, _| !self.hides(side, stat)));
            }),
            _ => Ok(self.shows(event, board).then_some(json.into())),
        }
    }

    pub(crate) fn shows(&self, event: &Event, board: &Board) -> bool {
        let side_of = |unit: usize| board.units().get(unit).map(|unit| &unit.side);
        match event {
            Event::Stat { unit, stat, .. } => side_of(*unit).is_some_and(|side| !self.hides(side, stat)),
            Event::Var { name, .. } => !self.vars.contains(name),
            // An answer, such as a bid, is often the very value that a secret stat takes.
            Event::Choice(step) if self.has_secrets() && matches!(step.action, Action::Answer { .. }) => {
                step.unit.is_none_or(|unit| side_of(unit) == self.side.as_ref())
            }
            _ => true,
        }
    }

    pub(crate) fn hides_hp(&self, hit: &Hit, board: &Board) -> bool {
        board.units().get(hit.target).is_some_and(|unit| self.hides(&unit.side, "hp"))
    }

    fn has_secrets(&self) -> bool {
        !self.stats.is_empty() || !self.vars.is_empty()
    }

    fn hides(&self, side: &str, stat: &str) -> bool {
        self.stats.contains(stat) && self.side.as_deref() != Some(side)
    }

    fn units(&self, units: &[Unit]) -> Vec<Unit> {
        let seen = |unit: &Unit| {
            let stats = unit.stats.iter().filter(|(stat, _)| !self.hides(&unit.side, stat));
            let stats = stats.map(|(stat, value)| (stat, value.clone())).collect();
            Unit::new(unit.name.clone(), unit.side.clone(), unit.alive, stats)
        };
        if self.has_secrets() { units.iter().map(seen).collect() } else { units.to_vec() }
    }
}
