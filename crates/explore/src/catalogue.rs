//! The rolls, rewards, endings and shapes that have been met, each under a number.
//!
//! Threads only read these tables. A thread leaves a position that has something with no number, and the main thread
//! expands those in their order. So the numbers never depend on timing.

use std::sync::Arc;

use foldhash::HashMap;
use turnwright_fight::{Budget, Error};
use turnwright_machine::{Place, Roll};
use turnwright_number::{Number, UBig};
use turnwright_space::{Abort, Ending, Outcomes};

use crate::graph::{Graph, Lottery, LotteryId, Owner, RewardId, Shape, ShapeId, Target};
use crate::store::{KeyLayout, Keys};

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

/// What a [`Shape`] is looked up by.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub owner: Owner,
    /// `None` at a choice.
    pub roll: Option<u32>,
    pub runs: Vec<Run>,
    /// At a choice, each option that ends in a roll: the first of its runs, and the roll. It has a run for each outcome.
    pub inlined: Vec<(u32, u32)>,
}

/// What the shape of a roll with its follow-up rolls is looked up by.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fusion {
    pub first: ShapeId,
    /// For each edge of the first roll, the shape of the follow-up that it leads to.
    pub seconds: Vec<Option<ShapeId>>,
    /// The edge of each outcome in turn. They are numbered in the order met.
    pub edges: Vec<u32>,
}

impl Fusion {
    pub fn begin(&mut self, first: ShapeId) {
        self.first = first;
        self.seconds.clear();
        self.edges.clear();
    }
}

#[derive(Default)]
pub(crate) struct Catalogue {
    pub endings: Vec<Ending>,
    pub ending_ids: HashMap<Ending, u32>,
    pub outcomes: Vec<Outcomes>,
    roll_ids: HashMap<Roll, u32>,
    reward_ids: HashMap<Vec<Number>, RewardId>,
    shape_ids: HashMap<Arc<Pattern>, ShapeId>,
    fused_ids: HashMap<Fusion, ShapeId>,
    /// That of each shape. A fused shape's is empty.
    patterns: Vec<Arc<Pattern>>,
    /// The lotteries of options, by their roll and their rewards.
    option_lotteries: HashMap<(Option<u32>, Vec<RewardId>), LotteryId>,
    /// The most answers that any position has had.
    pub widest: usize,
    /// About the bytes of all but the store, the positions and the edges.
    pub bytes: usize,
}

/// The tables that give numbers, as one thread may use them.
pub(crate) enum Tables<'a> {
    Shared(&'a Catalogue, &'a KeyLayout),
    Exclusive(&'a mut Catalogue, &'a mut KeyLayout, &'a mut Graph),
}

/// Why a position was left unexpanded.
pub(crate) enum Halt {
    /// It has something new, and the tables are shared.
    Unnumbered,
    Abort(Box<Abort>),
}

impl Tables<'_> {
    #[inline(always)]
    pub fn catalogue(&self) -> &Catalogue {
        match self {
            Tables::Shared(catalogue, _) => catalogue,
            Tables::Exclusive(catalogue, ..) => catalogue,
        }
    }

    #[inline(always)]
    pub fn layout(&self) -> &KeyLayout {
        match self {
            Tables::Shared(_, layout) => layout,
            Tables::Exclusive(_, layout, _) => layout,
        }
    }

    /// Adds the position's key to `keys`.
    #[inline(always)]
    pub fn pack(&mut self, place: Place, words: &[i64], keys: &mut Keys) -> Result<(), Halt> {
        if self.layout().pack(place, words, keys) { Ok(()) } else { self.pack_new(place, words, keys) }
    }

    #[cold]
    fn pack_new(&mut self, place: Place, words: &[i64], keys: &mut Keys) -> Result<(), Halt> {
        let Tables::Exclusive(_, layout, _) = self else { return Err(Halt::Unnumbered) };
        layout.pack_any(place, words, keys);
        Ok(())
    }

    /// The index of the roll's outcomes in the catalogue.
    #[inline]
    pub fn roll(&mut self, roll: Roll) -> Result<u32, Halt> {
        if let Some(&id) = self.catalogue().roll_ids.get(&roll) {
            return Ok(id);
        }
        let Tables::Exclusive(catalogue, ..) = self else { return Err(Halt::Unnumbered) };
        let (outcomes, id) = (Outcomes::of(&roll)?, catalogue.outcomes.len() as u32);
        catalogue.widest = catalogue.widest.max(outcomes.answers.len());
        catalogue.bytes += 2 * outcomes.bytes() + 200;
        catalogue.outcomes.push(outcomes);
        catalogue.roll_ids.insert(roll, id);
        Ok(id)
    }

    pub fn reward(&mut self, reward: Vec<Number>) -> Result<RewardId, Halt> {
        if let Some(&id) = self.catalogue().reward_ids.get(&reward) {
            return Ok(id);
        }
        let Tables::Exclusive(catalogue, _, graph) = self else { return Err(Halt::Unnumbered) };
        Ok(catalogue.add_reward(reward, graph))
    }

    pub fn ending(&mut self, ending: &Ending) -> Result<Target, Halt> {
        if let Some(&id) = self.catalogue().ending_ids.get(ending) {
            return Ok(Target::ending(id));
        }
        let Tables::Exclusive(catalogue, _, graph) = self else { return Err(Halt::Unnumbered) };
        let id = graph.endings as u32;
        catalogue.bytes += 4 * size_of::<Ending>();
        catalogue.ending_ids.insert(ending.clone(), id);
        catalogue.endings.push(ending.clone());
        graph.endings += 1;
        Ok(Target::ending(id))
    }

    #[inline]
    pub fn shape(&mut self, pattern: &Pattern) -> Result<ShapeId, Halt> {
        if let Some(&id) = self.catalogue().shape_ids.get(pattern) {
            return Ok(id);
        }
        let Tables::Exclusive(catalogue, _, graph) = self else { return Err(Halt::Unnumbered) };
        Ok(catalogue.add_shape(pattern, graph))
    }

    pub fn fused_shape(&mut self, fusion: &Fusion) -> Result<ShapeId, Halt> {
        if let Some(&id) = self.catalogue().fused_ids.get(fusion) {
            return Ok(id);
        }
        let Tables::Exclusive(catalogue, _, graph) = self else { return Err(Halt::Unnumbered) };
        Ok(catalogue.add_fused_shape(fusion, graph))
    }
}

impl Catalogue {
    pub fn pattern(&self, shape: ShapeId) -> &Pattern {
        &self.patterns[shape as usize]
    }

    fn add_reward(&mut self, reward: Vec<Number>, graph: &mut Graph) -> RewardId {
        *self.reward_ids.entry(reward).or_insert_with_key(|reward| {
            self.bytes += reward.iter().map(|amount| 32 + amount.bits() / 2).sum::<usize>() + 150;
            graph.rewards.push(reward.clone());
            graph.rewards.len() as RewardId - 1
        })
    }

    #[cold]
    fn add_fused_shape(&mut self, fusion: &Fusion, graph: &mut Graph) -> ShapeId {
        let lottery = |shape: ShapeId| &graph.lotteries[graph.shapes[shape as usize].moves[0].0 as usize];
        let seconds: Vec<_> = fusion.seconds.iter().map(|second| second.map(lottery)).collect();
        let (mut weights, mut sums) = (Vec::new(), Vec::<Vec<Number>>::new());
        for ((weight, reward, more), &edge) in lottery(fusion.first).followed_by(&seconds).zip(&fusion.edges) {
            if edge as usize == weights.len() {
                let mut sum = graph.rewards[reward as usize].clone();
                let more = more.into_iter().flat_map(|more| &graph.rewards[more as usize]);
                sum.iter_mut().zip(more).for_each(|(sum, more)| *sum = &*sum + more);
                weights.push(UBig::ZERO);
                sums.push(sum);
            }
            weights[edge as usize] += weight;
        }
        let fused = Lottery::new(weights, sums.into_iter().map(|sum| self.add_reward(sum, graph)).collect());
        self.widest = self.widest.max(fused.len());
        self.bytes += 2 * fused.bytes() + 16 * fusion.edges.len() + 300;
        self.fused_ids.insert(fusion.clone(), graph.shapes.len() as ShapeId);
        self.patterns.push(Arc::default());
        graph.shapes.push(Shape { owner: Owner::Chance, moves: vec![(graph.lotteries.len() as LotteryId, 0)] });
        graph.lotteries.push(fused);
        graph.shapes.len() as ShapeId - 1
    }

    #[cold]
    fn add_shape(&mut self, pattern: &Pattern, graph: &mut Graph) -> ShapeId {
        let mut add = |lottery: Lottery| {
            self.bytes += 2 * lottery.bytes();
            graph.lotteries.push(lottery);
            graph.lotteries.len() as LotteryId - 1
        };
        let rewards: Vec<RewardId> = pattern.runs.iter().map(|&run| reward_of(run)).collect();
        let mut moves = Vec::new();
        if let Some(roll) = pattern.roll {
            let mut weights = self.outcomes[roll as usize].weights.iter();
            let sums = pattern.runs.iter().map(|&run| weights.by_ref().take(length_of(run)).sum());
            moves.push((add(Lottery::new(sums.collect(), rewards)), 0));
        } else {
            let (mut edge, mut inlined) = (0, pattern.inlined.iter().peekable());
            while edge < rewards.len() {
                let roll = inlined.next_if(|(first, _)| *first as usize == edge).map(|&(_, roll)| roll);
                let weights = roll.map_or(vec![UBig::ONE], |roll| self.outcomes[roll as usize].weights.clone());
                let (edges, known) = (weights.len(), &mut self.option_lotteries);
                let entry = known.entry((roll, rewards[edge..edge + edges].to_vec()));
                moves.push((*entry.or_insert_with_key(|key| add(Lottery::new(weights, key.1.clone()))), edge as u32));
                edge += edges;
            }
        }
        let id = graph.shapes.len() as ShapeId;
        self.widest = self.widest.max(pattern.runs.len());
        self.bytes += 3 * size_of_val(pattern.runs.as_slice()) + 200;
        self.shape_ids.insert(self.patterns.push_mut(Arc::new(pattern.clone())).clone(), id);
        graph.shapes.push(Shape { owner: pattern.owner, moves });
        id
    }
}

impl From<Abort> for Halt {
    fn from(abort: Abort) -> Halt {
        Halt::Abort(Box::new(abort))
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Abort::from(error).into()
    }
}

impl From<Budget> for Halt {
    fn from(budget: Budget) -> Halt {
        Abort::from(budget).into()
    }
}
