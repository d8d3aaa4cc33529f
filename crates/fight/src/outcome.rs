//! How a fight ended.

use serde::{Deserialize, Serialize};
use turnwright_number::Number;
use turnwright_rules::HAS_HP;

use crate::{Named, Value, Wide};

/// A finished fight. As JSON, it is the answer of `run`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The side that won, if one did.
    pub winner: Option<String>,
    /// Why it ended: `last_side_standing`, `tie`, `stalemate`, `max_rounds`, or a reason of the game's own.
    pub reason: String,
    /// The rounds begun.
    pub rounds: u64,
    /// Every unit, by its id.
    pub units: Vec<Unit>,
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

impl Outcome {
    pub(crate) fn new(ending: Ending, units: Vec<Unit>, seed: Option<u64>) -> Outcome {
        let Ending { winner, reason, rounds, measures } = ending;
        Outcome { winner, reason, rounds, units, measures, seed }
    }
}

impl Unit {
    pub(crate) fn new(name: String, side: String, alive: bool, mut stats: Named<Value>) -> Unit {
        if let Some(has_hp) = stats.get(HAS_HP).map(|flag| *flag == Value::Flag(true)) {
            let shown = stats.iter().filter(|&(name, _)| name != HAS_HP && (has_hp || name != "hp"));
            stats = shown.map(|(name, value)| (name, value.clone())).collect();
        }
        Unit { name, side, alive, hp: stats.get("hp").and_then(Value::number).cloned(), stats }
    }
}

fn wide<S: serde::Serializer>(seed: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    seed.map(Wide).serialize(serializer)
}
