//! The answer of `sim`.

use serde::Serialize;
use turnwright_fight::{Budget, Named, Wide};
use turnwright_number::Number;

use super::Breakdown;

/// What a batch of fights came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// How many fights were run.
    pub fights: u64,
    /// The share of them that each side won.
    pub win: Named<f64>,
    /// The share that were drawn.
    pub draw: f64,
    /// The share that ran out of steps. The shares add up to 1.
    pub unfinished: f64,
    /// The Wilson interval of each side's share: low, then high.
    pub interval: Named<[f64; 2]>,
    /// The mean of `rounds` and of each measure over the finished fights, if there are any.
    pub mean: Named<Option<f64>>,
    /// How each of those varies. It is empty if no fight finished.
    pub spread: Named<Spread>,
    /// Each length in rounds that occurred, from the shortest, with how many fights had it.
    pub lengths: Vec<(u64, u64)>,
    /// How many fights had each outcome.
    pub counts: Counts<u64>,
    /// The index of the first fight with each outcome.
    pub examples: Counts<Option<u64>>,
    /// How many fights ended for each reason.
    pub reasons: Named<u64>,
    /// The starting units by id, then each side's summoned ones as one. With random line-ups, each hero that was
    /// drawn.
    pub units: Vec<UnitFigures>,
    /// The skills that some unit has, and none used.
    pub unused_skills: Vec<String>,
    /// With random line-ups, the heroes from the highest win rate down.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ranking: Vec<HeroRank>,
    /// With random line-ups, the pairs that are clearly better or worse together than apart, best first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pairs: Vec<super::HeroPair>,
    /// The seed, if anything was random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// Whether the batch stopped short of what was asked. The figures are those of its first `fights` fights.
    pub partial: bool,
    /// What stopped it short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// Something for each way that a fight can turn out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Counts<T> {
    /// For a win by each side.
    pub win: Named<T>,
    /// For a draw.
    pub draw: T,
    /// For a fight that ran out of steps.
    pub unfinished: T,
}

/// How a figure varies from fight to fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// The standard deviation.
    pub deviation: f64,
    /// The interval of the mean.
    pub interval: [f64; 2],
    /// The least value.
    pub least: Number,
    /// The index of the first fight that had it.
    pub least_at: u64,
    /// The greatest value.
    pub most: Number,
    /// The index of the first fight that had it.
    pub most_at: u64,
}

/// What a unit did in an average fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct UnitFigures {
    /// Its name.
    pub name: String,
    /// Its side.
    pub side: Option<String>,
    /// The share of its fights that it lived through. The summoned units have none.
    pub survival: Option<f64>,
    /// The damage that it dealt, by skills or otherwise.
    pub damage: f64,
    /// The healing that it gave, by skills or otherwise.
    pub healing: f64,
    /// Each skill that it has or used.
    pub skills: Vec<SkillFigures>,
    /// Where its figures came from, and what was done to it, if the set-up asked for that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breakdown: Option<Breakdown>,
}

/// What a unit did with one skill in an average fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SkillFigures {
    /// The skill's name.
    pub skill: String,
    /// What people call it.
    pub label: String,
    /// How often it was used.
    pub uses: f64,
    /// The damage that it dealt, with the ticks of the statuses that it applied.
    pub damage: f64,
    /// The healing that it gave, with such ticks too.
    pub healing: f64,
}

/// How the line-ups with one hero in them did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HeroRank {
    /// The hero's key or name.
    pub hero: String,
    /// What people call it.
    pub name: String,
    /// How many line-ups it was in.
    pub lineups: u64,
    /// How many fights those had.
    pub fights: u64,
    /// The share of them that its side won.
    pub win: f64,
    /// The interval of that share, which allows for the luck of the line-ups as well as that of the dice.
    pub interval: [f64; 2],
    /// Whether that share is too far from the mean of all heroes for chance.
    pub clear: bool,
}
