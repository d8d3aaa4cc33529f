//! The detail behind a unit's line of `sim`.

use serde::Serialize;

/// Where a unit's figures came from, and what was done to it, in an average fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// The damage that was absorbed, on any holder, by the statuses that it applied.
    pub shielding: f64,
    /// The damage that it took.
    pub damage_taken: f64,
    /// The healing that it got.
    pub healing_taken: f64,
    /// The damage that its statuses kept off it.
    pub absorbed: f64,
    /// Its turns, the lost ones included.
    pub turns: f64,
    /// Those in which it was stunned, or made to skip.
    pub lost_turns: f64,
    /// Its skills, then its statuses, then the rest. They add up to its damage, its healing and its shielding.
    pub lines: Vec<Contribution>,
    /// The statuses that it held, or that did something to it.
    pub statuses: Vec<StatusFigures>,
}

/// A part of what a unit did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contribution {
    /// What did it.
    pub kind: ContributionKind,
    /// The name of the skill or the status, or `other`.
    pub name: String,
    /// What people call it.
    pub label: String,
    /// How often it was used, if it is a skill.
    pub uses: Option<f64>,
    /// The damage that it dealt. That of a skill leaves out the statuses that it applied.
    pub damage: f64,
    /// The healing that it gave, in the same way.
    pub healing: f64,
    /// The damage that it absorbed.
    pub shielding: f64,
}

/// What a [`Contribution`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ContributionKind {
    /// A skill's own effect.
    Skill,
    /// A status's triggers.
    Status,
    /// The fight's own triggers and its turn order.
    Other,
}

/// What one status did to a unit in an average fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StatusFigures {
    /// The status's name.
    pub status: String,
    /// What people call it.
    pub label: String,
    /// The share of all turns, of any unit, that began while this unit held it.
    pub uptime: f64,
    /// The damage that it dealt to the unit.
    pub damage_taken: f64,
    /// The healing that it gave the unit.
    pub healing_taken: f64,
    /// The damage that it kept off the unit.
    pub absorbed: f64,
    /// The turns that the unit lost to it.
    pub lost_turns: f64,
}
