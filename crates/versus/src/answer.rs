//! What to ask of a fight between two sides, and its answer.

use serde::{Serialize, Serializer};
use turnwright_fight::{Budget, Named, NonExhaustive, Step};
use turnwright_odds::Figure;
use turnwright_policy::Policy;
use turnwright_space::Rolled;

/// What to work out. The default is the value and the opening, in floats.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// Whether to give fractions.
    pub exact: bool,
    /// Whether to turn off every short cut. That is slower, and gives the same answer.
    pub plain: bool,
    /// Whether to keep both sides' best play as a [`Policy`].
    pub keep_policy: bool,
    /// A policy to check, by finding the best reply to each of its sides.
    pub policy: Option<Policy>,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

/// What best play by both sides makes of a fight.
///
/// Every value is the first side's expected score. A win scores 1, a draw or an endless fight 1/2, and a loss 0.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Versus {
    /// The names of the two sides.
    pub sides: [String; 2],
    /// The value. In a partial answer, it is only the middle of the bounds.
    pub value: Figure,
    /// The true value is no further than this from `value`.
    #[serde(serialize_with = "whole_if_zero")]
    pub error: f64,
    /// What the first side is proved to secure, and what the second is proved to hold it to.
    pub bounds: [Figure; 2],
    /// For each side that takes part in the first real choice, each move's chance, by its words in a plan.
    pub opening: Named<Named<Figure>>,
    /// The same moves, with what each would cost.
    pub moves: Named<Vec<OpeningMove>>,
    /// The rolls that lead to that choice. If there are any, other rolls may lead to other first choices.
    pub after: Vec<Rolled>,
    /// The best reply to each side of a policy that was to be checked.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub replies: Named<BestReply>,
    /// Whether exploding dice were cut off where the chance of going further is below 2^-64.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub explosions_cut: bool,
    /// How many positions were met.
    pub states: u64,
    /// Whether a budget cut the work short.
    pub partial: bool,
    /// That budget.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
    /// Both sides' best play, if it was to be kept.
    #[serde(skip)]
    pub policy: Option<Policy>,
}

/// One move of a side at the first real choice.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OpeningMove {
    /// Its words in a plan.
    pub words: String,
    /// Its steps: one, or one for each declaration that the side makes at the same time.
    pub steps: Vec<Step>,
    /// How often best play makes it.
    pub chance: Figure,
    /// The value if the side makes it, and all other play is best.
    pub value: Figure,
    /// How much of its own expected score the side gives up by it.
    pub cost: Figure,
    /// The value against each of the rival's moves, if the rival chooses at the same time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub against: Vec<Figure>,
}

/// What the best reply makes of one side of a policy.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BestReply {
    /// The value when the side follows the policy, and its rival knows that.
    pub value: Figure,
    /// How much more of the score the rival then gets than it would against best play.
    pub gain: Figure,
    /// A bound on the error of both.
    #[serde(serialize_with = "whole_if_zero")]
    pub error: f64,
}

fn whole_if_zero<S: Serializer>(error: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if *error == 0.0 { serializer.serialize_u8(0) } else { serializer.serialize_f64(*error) }
}
