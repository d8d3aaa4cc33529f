//! What happens in a fight, as types, and the decoding of a machine's events into them.

mod decoder;
mod fields;

use serde::Deserialize;
use turnwright_number::Number;

pub use self::decoder::Decoder;
pub(crate) use self::decoder::RawEvent;
use crate::{Ending, Named, Step, Value};

/// Something that happened in a fight. A unit is its id. `docs/log.md` gives the meaning of each field.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Event {
    /// A round begins.
    #[non_exhaustive]
    Round { round: u64 },
    /// A side has chosen.
    Choice(Step),
    /// A unit loses HP.
    Damage(Hit),
    /// A unit gains HP.
    Heal(Hit),
    /// One step in working out the damage or healing that follows.
    Modifier(Modifier),
    /// Any other change to a stored stat.
    #[non_exhaustive]
    Stat { unit: usize, stat: String, before: Value, after: Value },
    /// A status as it now stands. With no stacks it is gone, and with no time it has no limit. A status that a unit can
    /// hold several times has an `instance`.
    #[non_exhaustive]
    Status {
        unit: usize,
        status: String,
        stacks: Number,
        time: Option<Number>,
        instance: Option<u64>,
        source: Option<usize>,
    },
    /// A change to a field of a status.
    #[non_exhaustive]
    StatusField {
        unit: usize,
        status: String,
        field: String,
        before: Value,
        after: Value,
        #[serde(default)]
        of_units: bool,
        instance: Option<u64>,
    },
    /// The time until a skill is ready.
    #[non_exhaustive]
    Cooldown { unit: usize, skill: String, time: Number },
    /// The uses that a skill has left.
    #[non_exhaustive]
    Charges { unit: usize, skill: String, left: Number },
    /// A unit dies.
    #[non_exhaustive]
    Death { unit: usize },
    /// A unit lives again.
    #[non_exhaustive]
    Revival { unit: usize },
    /// A unit comes onto the field.
    #[non_exhaustive]
    Replacement { unit: usize },
    /// A unit leaves the field for the reserve.
    #[non_exhaustive]
    Withdrawal { unit: usize },
    /// A unit leaves the fight alive, or before the first round is held back from it.
    /// A later `Replacement` may bring it back.
    #[non_exhaustive]
    Leave { unit: usize },
    /// A side's next wave enters.
    #[non_exhaustive]
    Wave { side: String, wave: Number },
    /// A unit takes an extra turn.
    #[non_exhaustive]
    ExtraTurn { unit: usize },
    /// A new unit joins.
    #[non_exhaustive]
    Summon { unit: usize, name: String, side: String, stats: Named<Value> },
    /// A change to a fight-wide variable.
    #[non_exhaustive]
    Var {
        name: String,
        before: Value,
        after: Value,
        #[serde(default)]
        of_units: bool,
    },
    /// A skill comes to nothing, since its target is gone.
    #[non_exhaustive]
    Fizzle { unit: usize, skill: String, target: Option<usize> },
    /// A skill takes a new target.
    #[non_exhaustive]
    Retarget { unit: usize, skill: String, target: Option<usize> },
    /// A unit loses its turn.
    #[non_exhaustive]
    Skip { unit: usize, why: Value },
    /// A status doesn't take hold.
    #[non_exhaustive]
    Immune { unit: usize, status: String },
    /// The game's own words. Each `{}` of the text stands for one of the values. If any value is the name of a unit,
    /// `units` has an id or none for each.
    #[non_exhaustive]
    Note {
        unit: Option<usize>,
        text: Value,
        #[serde(default)]
        values: Vec<Value>,
        #[serde(default)]
        units: Vec<Option<usize>>,
    },
    /// The fight is over.
    Result(Ending),
    /// An event of the game's own, with its name and its other fields. It changes no unit.
    #[serde(skip)]
    Other(String, serde_json::Map<String, serde_json::Value>),
}

/// Damage or healing.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// The unit that caused it, if one did.
    pub source: Option<usize>,
    /// The unit whose HP changed.
    pub target: usize,
    /// What its HP really changed by.
    pub amount: Number,
    /// Its HP before.
    pub before: Number,
    /// Its HP after.
    pub after: Number,
    /// The figure that the rule asked for, if something altered it.
    pub raw: Option<Number>,
    /// The status whose trigger caused it, if one did. A game of format 1 doesn't say.
    pub status: Option<String>,
}

/// One step in working out a figure.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Modifier {
    /// What made the change.
    pub by: Value,
    /// The unit that it belongs to, if it belongs to one.
    pub unit: Option<usize>,
    /// The figure before.
    pub before: Number,
    /// The figure after.
    pub after: Number,
}
