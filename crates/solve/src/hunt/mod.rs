//! Hunts for a counter-example to a game's `prefer` and `lower_bounds`.
//!
//! To a preference, that is a pair of positions in which the one that is declared no worse is further from a win. To a
//! bound, it is a position that is nearer to a win than the bound says.

mod audit;
mod distances;

use serde::Serialize;
use turnwright_explore::Meter;
use turnwright_explore::graph::Node;
use turnwright_fight::{Control, Result, Setup, Step};
use turnwright_rules::{Game, Preference};
use turnwright_space::Abort;

pub use self::audit::{Audit, audit};
use self::distances::{Distances, NEVER};
use crate::Question;
use crate::playback::play;
use crate::problem::{self, Problem};
use crate::proof::STEPS_PER_MOVE;
use crate::pruning::{Bound, declared};
use crate::route::Route;

/// How many positions a hunt looks at, unless it is given a budget of its own.
const POSITIONS: u64 = 250_000;

/// What a hunt found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Hunt {
    /// The `prefer` declarations, in words.
    pub declared: Vec<String>,
    /// How many positions it looked at.
    pub states: u64,
    /// Whether those are all that the fight has.
    pub complete: bool,
    /// One for each declaration that is wrong, or else one if they are wrong only together.
    pub counter_examples: Vec<CounterExample>,
    /// The same for each of the `lower_bounds`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lower_bounds: Vec<HuntedBound>,
}

impl Hunt {
    /// Whether some declaration is wrong.
    pub fn is_refuted(&self) -> bool {
        !self.counter_examples.is_empty() || self.lower_bounds.iter().any(|bound| bound.counter_example.is_some())
    }
}

/// What a hunt found of a lower bound.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HuntedBound {
    /// The declaration, in words.
    pub declared: String,
    /// A position from which a win takes fewer rounds than it says.
    pub counter_example: Option<Witness>,
    /// How many more rounds it says that a win takes from there.
    pub claimed: Option<u64>,
}

/// Two positions that show declarations to be wrong.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CounterExample {
    /// The declarations.
    pub refutes: Vec<String>,
    /// The position that they call no worse, with the least that a win takes from there.
    pub preferred: Witness,
    /// The other, with what a win is known to take from there, which is less.
    pub other: Witness,
}

/// A position, and how far it is from a win.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// The choices that lead to it.
    pub plan: Vec<Step>,
    /// How many more rounds begin before a win, or `None` if there can be none.
    pub rounds_left: Option<u64>,
}

/// Tests the declarations on the fight of `setup`, whose one side should be the game's first.
pub fn hunt(game: &Game, setup: &Setup, control: &Control) -> Result<Hunt> {
    let control = &Control { max_positions: control.max_positions.or(Some(POSITIONS)), ..control.clone() };
    let (meter, question) = (Meter::new(control), Question { exhaustive: true, ..Question::default() });
    problem::space(game, setup, &question, control)?.search(|space| {
        let preferences = &space.legend.preferences;
        let mut hunt = Hunt { declared: texts(preferences), complete: true, ..Hunt::default() };
        if preferences.is_empty() && space.legend.lower_bounds.is_empty() {
            return Ok(hunt);
        }
        let problem = Problem::new(space, &question, &meter)?.following_moves_for(STEPS_PER_MOVE[0]);
        let distances = Distances::of(&problem)?;
        (hunt.complete, hunt.states) = (distances.is_complete, distances.search.explorer().positions() as u64 - 1);
        let witness = |node: Node, rounds: &[u64]| -> Result<Witness, Abort> {
            let (_, plan) = play(game, setup, &Route::to(&problem, &distances.search, node)?.answers, control)?;
            Ok(Witness { plan, rounds_left: Some(rounds[node as usize]).filter(|&rounds| rounds != NEVER) })
        };
        for (index, tested) in preferences.chunks(1).chain([&preferences[..]]).enumerate() {
            if index == preferences.len() && (index <= 1 || !hunt.counter_examples.is_empty()) {
                break;
            }
            meter.watch().check()?;
            if let Some((preferred, other)) = distances.find_pair(declared(tested)) {
                let (preferred, other) = (witness(preferred, &distances.least)?, witness(other, &distances.most)?);
                hunt.counter_examples.push(CounterExample { refutes: texts(tested), preferred, other });
            }
        }
        for declared in space.legend.lower_bounds.chunks(1) {
            let (node, claimed) = distances.find_shortfall(&mut Bound::declared(space, declared)).unzip();
            let counter_example = node.map(|node| witness(node, &distances.most)).transpose()?;
            hunt.lower_bounds.push(HuntedBound { declared: declared[0].text.clone(), counter_example, claimed });
        }
        Ok(hunt)
    })
}

fn texts(preferences: &[Preference]) -> Vec<String> {
    preferences.iter().map(|declared| declared.text.clone()).collect()
}
