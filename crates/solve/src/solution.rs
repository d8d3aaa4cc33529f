//! What the solver answers.

use serde::{Serialize, Serializer};
use turnwright_fight::{Budget, Named, Setup, Step, Wide};
use turnwright_number::Number;

use crate::{Luck, Objective, Question, Rolled};

/// An answer. As JSON, it is that of `solve`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// What was proved.
    pub status: Verdict,
    /// What was minimised or maximised.
    pub objective: Objective,
    /// The objective's value for the plan.
    pub value: Option<Number>,
    /// The rounds that the plan's fight begins.
    pub rounds: Option<u64>,
    /// An optimal plan or, at a limit, the best that was found. The ordinary engine has played it back.
    pub plan: Option<Vec<Step>>,
    /// The game's declarations that the proof leaned on: those of `prefer`, and then those of `lower_bounds`.
    pub assumes: Vec<String>,
    /// How many of those are lower bounds.
    #[doc(hidden)]
    #[serde(skip)]
    pub assumed_bounds: usize,
    /// What was proved from the rules and then pruned by.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lemmas: Vec<Lemma>,
    /// How many positions were stored.
    pub states: u64,
    /// How many plans are optimal, if that was asked and is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<Count>,
    /// The second objective, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tie_break: Option<TieBreak>,
    /// At a limit, a value that no plan can beat, if one was proved.
    pub bound: Option<Number>,
    /// At a limit, the budget that ran out.
    pub budget: Option<Budget>,
    /// The side that wins the plan's fight.
    pub winner: Option<String>,
    /// The game's measures for the plan's fight.
    pub measures: Named<Number>,
    /// The sides that the plan chooses for.
    pub sides: Vec<String>,
    /// The seed, if the game has dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// How the dice were taken to fall, if not by a seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub luck: Option<Luck>,
    /// With luck, the rolls of the plan's fight.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Rolled>,
}

impl Solution {
    /// An answer with nothing in it but its status.
    #[doc(hidden)]
    pub fn without_a_plan(status: Verdict, question: &Question, setup: &Setup) -> Solution {
        Solution {
            status,
            objective: question.objective.clone(),
            value: None,
            rounds: None,
            plan: None,
            assumes: Vec::new(),
            assumed_bounds: 0,
            lemmas: Vec::new(),
            states: 0,
            count: None,
            tie_break: None,
            bound: None,
            budget: None,
            winner: None,
            measures: Named::default(),
            sides: setup.sides.clone(),
            seed: None,
            luck: None,
            rolls: Vec::new(),
        }
    }
}

/// What a search proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// No plan is better than this one.
    Optimal,
    /// No plan reaches the goal.
    Impossible,
    /// For every plan there is a better one. If that is so only of the tie-break, there is a value and a plan.
    Unbounded,
    /// A budget ran out first.
    Limit,
}

/// A fact that was proved from the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Lemma {
    /// This is never worse, such as `more hp of Hero`.
    NeverWorse(String),
    /// These units must lose all their HP, and can lose it only so fast.
    LowerBound(Vec<String>),
}

/// A second objective, with its value for the plan.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TieBreak {
    /// What was minimised or maximised.
    #[serde(flatten)]
    pub objective: Objective,
    /// Its value.
    pub value: Option<Number>,
}

/// How many plans there are. In JSON it is an exact number, or `"infinite"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Count {
    /// This many.
    Finite(Number),
    /// A loop of choices costs nothing, and may be gone round any number of times.
    Infinite,
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Count::Finite(count) => count.serialize(serializer),
            Count::Infinite => serializer.serialize_str("infinite"),
        }
    }
}
