//! All but the positions that is numbered while a game is explored.
//!
//! Threads only read it. What they don't find they note as a [`Novelty`], and the position is done again on one
//! thread, in its turn. So the numbers never depend on timing.

use foldhash::HashMap;
use turnwright_fight::Result;
use turnwright_machine::{Place, Roll};
use turnwright_number::Number;
use turnwright_search::{Keys, Store};

use super::arena::Ending;
use super::rolls::Outcomes;
use crate::graph::{Graph, Lottery, RewardId, ShapeId};

/// A run of a roll's outcomes that lead the same way, or one option: its reward above its length. As one word each,
/// a pattern's runs are hashed and compared all at once.
pub(crate) type Run = u64;

pub(crate) fn run(reward: RewardId, length: usize) -> Run {
    u64::from(reward) << 32 | length as u64
}

pub(crate) fn reward_of(run: Run) -> RewardId {
    (run >> 32) as RewardId
}

pub(crate) fn length_of(run: Run) -> usize {
    run as u32 as usize
}

/// How a position's edges are weighed.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    /// `None` at a choice.
    pub roll: Option<u32>,
    pub runs: Vec<Run>,
}

/// Something that has no number yet.
pub(crate) enum Novelty {
    Roll(Roll),
    Reward(Vec<Number>),
    Ending(Ending),
    Pattern(Pattern),
    /// A position that the store has no way to pack.
    Position(Place, Vec<i64>),
}

#[derive(Default)]
pub(crate) struct Catalogue {
    pub endings: Vec<Ending>,
    pub outcomes: Vec<Outcomes>,
    pub roll_ids: HashMap<Roll, u32>,
    pub reward_ids: HashMap<Vec<Number>, RewardId>,
    pub ending_ids: HashMap<Ending, u32>,
    pub shape_ids: HashMap<Pattern, ShapeId>,
    /// The most answers that any position has had.
    pub widest: usize,
    /// About the bytes of all but the store, the positions and the edges.
    pub bytes: usize,
}

impl Catalogue {
    pub fn admit(&mut self, novelty: Novelty, store: &mut Store, graph: &mut Graph) -> Result<()> {
        match novelty {
            Novelty::Roll(roll) => {
                let outcomes = Outcomes::of(&roll)?;
                self.widest = self.widest.max(outcomes.answers.len());
                self.bytes += 2 * outcomes.bytes() + 200;
                self.roll_ids.insert(roll, self.outcomes.len() as u32);
                self.outcomes.push(outcomes);
            }
            Novelty::Reward(reward) => {
                self.reward_ids.entry(reward).or_insert_with_key(|reward| {
                    self.bytes += reward.iter().map(|amount| 32 + amount.bits() / 2).sum::<usize>() + 150;
                    graph.rewards.push(reward.clone());
                    graph.rewards.len() as RewardId - 1
                });
            }
            Novelty::Ending(ending) => {
                self.ending_ids.entry(ending).or_insert_with_key(|ending| {
                    self.bytes += 4 * size_of::<Ending>();
                    self.endings.push(ending.clone());
                    graph.endings = self.endings.len();
                    self.endings.len() as u32 - 1
                });
            }
            Novelty::Pattern(pattern) => self.add_shape(pattern, graph),
            Novelty::Position(place, words) => store.admit(place, &words, &mut Keys::default()),
        }
        Ok(())
    }

    fn add_shape(&mut self, pattern: Pattern, graph: &mut Graph) {
        let rewards = pattern.runs.iter().map(|&run| reward_of(run));
        let lotteries = match pattern.roll {
            None => rewards.map(Lottery::sure).collect(),
            Some(roll) => {
                let mut weights = self.outcomes[roll as usize].weights.iter();
                let sums = pattern.runs.iter().map(|&run| weights.by_ref().take(length_of(run)).sum());
                vec![Lottery::new(sums.collect(), rewards.collect())]
            }
        };
        let Graph { shapes, lotteries: all, .. } = graph;
        self.widest = self.widest.max(pattern.runs.len());
        self.bytes += lotteries.iter().map(|lottery| 2 * lottery.bytes()).sum::<usize>() + 150;
        self.shape_ids.insert(pattern, shapes.len() as ShapeId);
        shapes.push((all.len() as u32..).take(lotteries.len()).collect());
        all.extend(lotteries);
    }
}
