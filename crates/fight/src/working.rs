//! The steps that led to a figure of damage or healing.

use serde::Serialize;
use turnwright_number::Number;

use crate::{Hit, Modifier};

/// A log has no mark for a critical hit, since each game has its own rule. It is known by the word in its `because`.
const CRITICAL_WORDS: [&str; 3] = ["critical", "crit", "暴击"];

/// How a figure of damage or healing came about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Working {
    /// The figure that the rule began with.
    pub base: Number,
    /// What changed it, in order.
    pub steps: Vec<WorkingStep>,
    /// What HP really changed by.
    pub applied: Number,
}

/// One change to a figure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WorkingStep {
    /// What made it, such as `Knight's guarding`.
    pub by: String,
    /// The figure before.
    pub before: Number,
    /// The figure after.
    pub after: Number,
}

impl Working {
    /// `modifiers` are those since the last hit, and `describe` says what made one.
    pub(crate) fn new(hit: &Hit, modifiers: &[Modifier], describe: impl Fn(&Modifier) -> String) -> Working {
        let base = modifiers.first().map(|first| &first.before).or(hit.raw.as_ref()).unwrap_or(&hit.amount).clone();
        let step = |it: &Modifier| WorkingStep { by: describe(it), before: it.before.clone(), after: it.after.clone() };
        Working { base, steps: modifiers.iter().map(step).collect(), applied: hit.amount.clone() }
    }
}

impl Modifier {
    pub(crate) fn is_critical(&self) -> bool {
        let reason = self.by.to_string().to_lowercase();
        let mut words = reason.split(|letter: char| !letter.is_alphanumeric());
        self.after > self.before && words.any(|word| CRITICAL_WORDS.contains(&word))
    }
}
