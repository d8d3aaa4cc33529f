//! The odds of a fight.

use serde::{Serialize, Serializer};
use turnwright_fight::{Named, Step};
use turnwright_number::Number;
use turnwright_policy::Policy;
use turnwright_space::Rolled;

use crate::{Figure, Objective};

/// The odds of a fight. The wins, the draw and `endless` add up to 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// Each side's chance of winning.
    pub win: Named<Figure>,
    /// The chance of an ending with no winner.
    pub draw: Figure,
    /// The chance that the fight never ends.
    pub endless: Figure,
    /// The mean of `rounds` and of each measure, unless the fight may never end.
    pub mean: Option<Named<Figure>>,
    /// No figure is further than this from the truth, or for a mean above 1, than this share of itself.
    #[serde(serialize_with = "whole_if_zero")]
    pub error: f64,
    /// Whether exploding dice were cut off where the chance of going further is below 2^-64. The figures, and their
    /// `error`, are then those of dice that stop there.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub explosions_cut: bool,
    /// How many positions there are.
    pub states: u64,
    /// The chance of each reason for an ending.
    pub reasons: Named<Figure>,
    /// The chance of each count of survivors.
    pub survivors: Vec<Survivors>,
    /// The chance that the fight ends with each starting unit alive. Interchangeable units are left out.
    pub units: Vec<Survival>,
    /// The distributions that were asked for.
    pub distributions: Named<Distribution>,
    /// About the best play, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Best>,
    /// The best play itself, if it was to be kept.
    #[serde(skip)]
    pub policy: Option<Policy>,
}

/// One way for the living to be divided at the end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Survivors {
    /// How many of each side live.
    pub alive: Named<u32>,
    /// Its chance.
    pub chance: Figure,
}

/// One unit's chance to live.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Survival {
    /// Its id.
    pub unit: usize,
    /// Its name.
    pub name: String,
    /// Its side.
    pub side: String,
    /// The chance that the fight ends with it alive.
    pub survives: Figure,
}

/// How a total falls. The bins, the tail and the chance of an endless fight add up to 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Distribution {
    /// The totals that were reached, from the least.
    pub bins: Vec<Bin>,
    /// The chance of a fight that was still able to end when it was followed no further. Some of this may belong to
    /// the last bins.
    pub tail: Figure,
}

/// One total, and the chance of ending with it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// The total.
    pub value: Number,
    /// Its chance.
    pub chance: Figure,
}

/// What best play achieves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Best {
    /// The sides that it is for.
    pub sides: Vec<String>,
    /// What they play for.
    pub objective: Objective,
    /// The chance of a win, or the mean of the measure.
    pub value: Figure,
    /// The first choice that has more than one option, if one was found.
    pub opening: Option<Opening>,
}

/// The first real choice.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// The rolls that lead to it. If there are any, other rolls may lead to other first choices.
    pub after: Vec<Rolled>,
    /// The options, in the menu's order.
    pub moves: Vec<OpeningMove>,
}

/// One option of the first real choice.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OpeningMove {
    /// The option.
    #[serde(flatten)]
    pub step: Step,
    /// The objective's value with best play from there on. A mean has none if the fight might then never end.
    pub value: Option<Figure>,
    /// Whether it is as good as any other.
    pub best: bool,
}

fn whole_if_zero<S: Serializer>(error: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if *error == 0.0 { serializer.serialize_u8(0) } else { serializer.serialize_f64(*error) }
}

impl Odds {
    /// Every figure in it.
    pub(crate) fn figures(&mut self) -> impl Iterator<Item = &mut Figure> {
        let named = [&mut self.win, &mut self.reasons].into_iter().chain(&mut self.mean).flat_map(Named::values_mut);
        let spread = self.distributions.values_mut().flat_map(|distribution| {
            distribution.bins.iter_mut().map(|bin| &mut bin.chance).chain([&mut distribution.tail])
        });
        (named.chain(spread).chain([&mut self.draw, &mut self.endless]))
            .chain(self.survivors.iter_mut().map(|survivors| &mut survivors.chance))
            .chain(self.units.iter_mut().map(|unit| &mut unit.survives))
            .chain(self.best.iter_mut().flat_map(|best| {
                let moves = best.opening.iter_mut().flat_map(|opening| &mut opening.moves);
                moves.flat_map(|opening| &mut opening.value).chain([&mut best.value])
            }))
    }
}
