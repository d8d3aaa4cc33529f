//! The answers of `teams` and `meta`.

use serde::Serialize;
use turnwright_fight::{Budget, Wide};

/// The best line-ups for one side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Teams {
    /// The side that they fight for.
    pub side: String,
    /// The best that were found, best first.
    pub teams: Vec<RankedTeam>,
    /// Whether their rates come from dice that played no part in picking them. Only a partial answer's may not.
    pub fresh: bool,
    /// Whether tactics drew up a short list, so that the thinkers played only those teams.
    pub screened: bool,
    /// How much was searched.
    #[serde(flatten)]
    pub effort: Effort,
}

/// Where play between two sides settles.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Meta {
    /// The teams that are played, from the largest share down. It is the given team, if a counter to one was asked for.
    pub mix: Vec<MixedTeam>,
    /// How far above a half the best counter scores against the mix. A partial answer may have none.
    pub exploitability: Option<f64>,
    /// The best replies to the mix that were found, best first, with their scores on fresh dice.
    pub counters: Vec<Counter>,
    /// Whether no counter was found that beats the mix by more than twice the precision.
    pub settled: bool,
    /// Whether the mix is a team that was given.
    pub given: bool,
    /// How much was searched.
    #[serde(flatten)]
    pub effort: Effort,
}

/// How much a search for teams did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effort {
    /// How many teams there are, if that is known and below 2^53.
    pub candidates: Option<u64>,
    /// How many of them fought.
    pub tried: u64,
    /// Whether all of them did.
    pub exhaustive: bool,
    /// How many fights were run.
    pub fights: u64,
    /// How many of those ran out of steps.
    pub unfinished: u64,
    /// The seed.
    pub seed: Wide,
    /// Whether it stopped short.
    pub partial: bool,
    /// What stopped it short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// The heroes of a team, in the order in which they stand.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Team {
    /// Their keys.
    pub members: Vec<String>,
    /// What people call them.
    pub names: Vec<String>,
}

/// A team, and how often it wins.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankedTeam {
    /// Its heroes.
    #[serde(flatten)]
    pub team: Team,
    /// The share of its fights that it won.
    pub win: f64,
    /// The Wilson interval of that share. It has no width if nothing was random.
    pub interval: [f64; 2],
    /// How many fights that rests on.
    pub fights: u64,
    /// The mean share of its starting HP that it ended with, less that of its opponents. It breaks ties.
    pub margin: f64,
}

/// A team of a mix.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MixedTeam {
    /// Its heroes.
    #[serde(flatten)]
    pub team: Team,
    /// How often it is played. The shares add up to 1.
    pub share: f64,
    /// Its score against each team of the mix, in order.
    pub scores: Vec<f64>,
}

/// A reply to a mix.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Counter {
    /// Its heroes.
    #[serde(flatten)]
    pub team: Team,
    /// Its mean score against the mix in both seats, where a win is 1 and a draw a half.
    pub score: f64,
    /// The Wilson interval of that score.
    pub interval: [f64; 2],
    /// How many fights that rests on.
    pub fights: u64,
}
