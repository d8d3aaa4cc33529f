//! How a fight ended.

use serde::{Deserialize, Serialize};
use turnwright_number::Number;
use turnwright_rules::HAS_HP;

use crate::{Control, Named, Result, UnitTable, Value, Wide};

/// A finished fight. As JSON, it is the answer of `run`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome<Units = Vec<Unit>> {
    /// The side that won, if one did.
    pub winner: Option<String>,
    /// Why it ended: `last_side_standing`, `tie`, `stalemate`, `max_rounds`, or a reason of the game's own.
    pub reason: String,
    /// The rounds begun.
    pub rounds: u64,
    /// Every unit, by its id.
    pub units: Units,
    /// The game's measures.
    pub measures: Named<Number>,
    /// The seed, if the game has dice.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "wide")]
    pub seed: Option<u64>,
}

/// How a fight ended, without its units: the `result` event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// The side that won, if one did.
    pub winner: Option<String>,
    /// Why it ended.
    pub reason: String,
    /// The rounds begun.
    pub rounds: u64,
    /// The game's measures.
    pub measures: Named<Number>,
}

/// A unit as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unit {
    /// Its name, which need not be unique.
    pub name: String,
    /// Its side's name.
    pub side: String,
    /// Whether it lives.
    pub alive: bool,
    /// Its HP, if it has any.
    pub hp: Option<Number>,
    /// Its stored stats, before modifiers.
    pub stats: Named<Value>,
}

impl<Units> Outcome<Units> {
    pub(crate) fn new(ending: Ending, units: Units, seed: Option<u64>) -> Outcome<Units> {
        let Ending { winner, reason, rounds, measures } = ending;
        Outcome { winner, reason, rounds, units, measures, seed }
    }
}

impl Outcome<UnitTable> {
    /// The same, with its units [in a list](UnitTable::to_list).
    #[doc(hidden)]
    pub fn listed(&self, control: &Control) -> Result<Outcome> {
        let Outcome { winner, reason, rounds, units, measures, seed } = self;
        let ending =
            Ending { winner: winner.clone(), reason: reason.clone(), rounds: *rounds, measures: measures.clone() };
        Ok(Outcome::new(ending, units.to_list(control)?, *seed))
    }
}

impl Unit {
    pub(crate) fn new(name: String, side: String, alive: bool, mut stats: Named<Value>) -> Unit {
        if let Some(has_hp) = stats.get(HAS_HP).map(|flag| *flag == Value::Flag(true)) {
            let shown = stats.iter().filter(|&(name, _)| is_shown(name, has_hp));
            stats = shown.map(|(name, value)| (name, value.clone())).collect();
        }
        Unit { name, side, alive, hp: stats.get("hp").and_then(Value::number).cloned(), stats }
    }
}

/// Whether a unit shows a stat. One with no HP has a cell for it all the same.
pub(crate) fn is_shown(stat: &str, has_hp: bool) -> bool {
    stat != HAS_HP && (has_hp || stat != "hp")
}

fn wide<S: serde::Serializer>(seed: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    seed.map(Wide).serialize(serializer)
}
