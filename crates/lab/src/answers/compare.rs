//! The answer of `compare`.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use turnwright_fight::words::suggest;
use turnwright_fight::{Budget, Error, Named, Result, Value, Wide};

use super::Simulation;

/// Two versions of a game on the same seeds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// How many fights each version had.
    pub fights: u64,
    /// The change in the share of wins of each side that both have.
    pub win: Named<Difference>,
    /// The change in the share of draws.
    pub draw: Difference,
    /// The change in the mean of `rounds` and of each measure that both have, over the fights that both finished.
    pub mean: Named<Difference>,
    /// What differs between the versions.
    pub changes: Changes,
    /// With random line-ups, the change in each hero's win rate, from the greatest rise down.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heroes: Vec<HeroShift>,
    /// The first version's batch.
    pub before: Simulation,
    /// The second version's batch.
    pub after: Simulation,
    /// The seed of both, if anything was random in either.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// Whether the batches stopped short of what was asked.
    pub partial: bool,
    /// What stopped them short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// How a figure changed from the first version to the second, fight for fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The second version's figure, less the first's.
    pub change: f64,
    /// The interval of that change.
    pub interval: [f64; 2],
    /// Whether the interval leaves out 0.
    pub clear: bool,
    /// The index of the first fight in which the figure differs.
    pub example: Option<u64>,
}

/// What differs between two versions of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// How many things differ.
    pub count: u64,
    /// The first 1,000 of them.
    pub listed: Vec<Change>,
}

/// A param, a cell, a row or a rule that differs between two versions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// A param, a cell as `table.ROW.column`, a row as `table.ROW`, or the keys of a rule in the game file.
    pub name: String,
    /// What people call its row, if that is not its key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Its value in the first version, or null if that lacks it.
    pub before: Json,
    /// The same in the second version.
    pub after: Json,
}

/// How a figure changed, as one line of a list of such changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shift {
    /// The figure in the first version.
    pub before: f64,
    /// The figure in the second.
    pub after: f64,
    /// The second, less the first, fight for fight.
    pub change: f64,
    /// The interval of that change, taken alone.
    pub interval: [f64; 2],
    /// Whether it is more than luck, allowing for the length of the list.
    pub clear: bool,
}

/// How the win rate of the line-ups with one hero in them changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HeroShift {
    /// The hero's key or name.
    pub hero: String,
    /// Its name, if it goes by a key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// How many fights of the second version it was in.
    pub fights: u64,
    /// The change.
    #[serde(flatten)]
    pub shift: Shift,
}

/// Two versions of a game, compared at each point of a grid.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GridComparison {
    /// What differs between the versions.
    pub changes: Changes,
    /// The figure that is compared, such as `win.heroes`.
    pub figure: String,
    /// The points in order, with the last axis varying fastest.
    pub points: Vec<PointShift>,
    /// The seed of every point, if anything was random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// Whether some points are missing, or stopped short.
    pub partial: bool,
    /// What ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// How a figure changed at one point of a grid.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PointShift {
    /// The value of each axis.
    pub at: Named<Value>,
    /// How many fights each version had.
    pub fights: u64,
    /// The change.
    #[serde(flatten)]
    pub shift: Shift,
}

impl Shift {
    pub(crate) fn new(before: f64, after: f64, interval: [f64; 2]) -> Shift {
        Shift { before, after, change: after - before, interval, clear: false }
    }
}

impl Difference {
    pub(crate) fn new(change: f64, interval: [f64; 2], example: Option<u64>) -> Difference {
        Difference { change, interval, clear: interval[0] > 0.0 || interval[1] < 0.0, example }
    }
}

impl Comparison {
    /// The change in a figure, such as `win.heroes` or `mean.rounds`.
    pub(crate) fn shift(&self, figure: &str) -> Result<Shift> {
        let of = |sim: &Simulation| match figure.split_once('.') {
            Some(("win", side)) => sim.win.get(side).copied(),
            Some(("mean", name)) => *sim.mean.get(name)?,
            _ => Some(sim.draw),
        };
        let wins = self.win.iter().map(|(side, difference)| (format!("win.{side}"), difference));
        let means = self.mean.iter().map(|(name, difference)| (format!("mean.{name}"), difference));
        let all: Vec<_> = wins.chain([("draw".into(), &self.draw)]).chain(means).collect();
        match (all.iter().find(|(name, _)| name == figure), of(&self.before).zip(of(&self.after))) {
            (Some((_, found)), Some((before, after))) => {
                Ok(Shift { change: found.change, ..Shift::new(before, after, found.interval) })
            }
            _ if self.mean.is_empty() && figure.starts_with("mean.") => {
                Err(Error::bad_input(format!("no fight finished in both versions, so there is no `{figure}`")))
            }
            _ => {
                let help = suggest(figure, "figures", all.iter().map(|(name, _)| name.as_str()));
                Err(Error::bad_input(format!("there is no figure `{figure}` to compare\nhelp: {help}")))
            }
        }
    }
}
