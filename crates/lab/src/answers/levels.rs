//! The answer of `levels`.

use serde::Serialize;
use turnwright_fight::{Budget, Named, Wide};

/// One side's results at each level of skill.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Levels {
    /// The side whose skill varies.
    pub side: String,
    /// From the fewest playouts up.
    pub levels: Vec<Level>,
    /// Each skill that the side has or used.
    pub skills: Vec<SkillByLevel>,
    /// The names of the skills that the deepest thinker used, and tactics never did.
    pub only_thinkers: Vec<String>,
    /// The seed.
    pub seed: Wide,
    /// Whether it stopped short. The last level may then have fewer fights, and deeper ones are left out.
    pub partial: bool,
    /// What stopped it short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// How the side did at one level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// The most playouts for a choice, or 0 for tactics.
    pub playouts: u64,
    /// How many fights were run.
    pub fights: u64,
    /// The share of them that the side won.
    pub win: f64,
    /// The Wilson interval of that share.
    pub interval: [f64; 2],
    /// The mean of `rounds` and of each measure over the finished fights, if there are any.
    pub mean: Named<Option<f64>>,
}

/// How much the side used one skill.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SkillByLevel {
    /// The skill's name.
    pub skill: String,
    /// What people call it.
    pub label: String,
    /// Its uses in an average fight, at each level.
    pub uses: Vec<f64>,
}
