//! What is said of two heroes together, and of two teams that meet.

use serde::Serialize;

/// Two heroes who are clearly better or worse together than apart.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HeroPair {
    /// Their keys.
    pub heroes: [String; 2],
    /// What people call them.
    pub names: [String; 2],
    /// How many line-ups had both.
    pub lineups: u64,
    /// The share of those fights that their side won.
    pub win: f64,
    /// The interval of that share.
    pub interval: [f64; 2],
    /// The share that their results apart would predict.
    pub expected: f64,
}

/// How some teams do against each other in both seats. A win scores 1, a loss 0, and anything else a half.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Matchups {
    /// The teams, as they were given.
    pub teams: Vec<String>,
    /// What each team scores against each, over both seats.
    pub scores: Vec<Vec<f64>>,
    /// The two sides, which are the seats.
    pub sides: [String; 2],
    /// What the first seat scores over all the matchups. It is a half where neither has an advantage.
    pub first_seat: f64,
    /// The interval of that score. It has no width where nothing is sampled.
    pub interval: [f64; 2],
    /// The side whose seat has a clear advantage, if one has.
    pub advantage: Option<String>,
}
