//! What best play makes of each position, in floats or exactly.

use turnwright_number::{IBig, RBig};

use super::Criterion;
use crate::Figure;
use turnwright_explore::graph::{Graph, Leads, Lottery, Move, Node, Target};
use turnwright_linear::{Field, Scalar, Scale, Scaled};

/// What a move is worth, counting all its gains but only some of its targets.
#[derive(Default)]
pub(crate) struct MoveValue<T> {
    pub mean: T,
    /// In floats, a proven bound on the mean under any play.
    pub mean_ceiling: f64,
    /// In floats, a proven bound on each outcome that was counted. It is infinite if the move can gain.
    pub outcome_ceiling: f64,
    /// Whether any outcome gains.
    pub gains: bool,
}

/// The worth of each ending, and of each position once it is recorded.
pub(crate) trait Values {
    type Scalar: Scalar;
    const BYTES_PER_NODE: u64;

    fn new(graph: &Graph, criterion: &Criterion) -> Self;
    /// The value is in a unit that holds until the next record.
    fn move_value(&mut self, step: Move<'_>, counts: impl Fn(Target) -> bool) -> MoveValue<Self::Scalar>;
    fn record(&mut self, nodes: &[Node], values: &[Self::Scalar], ceilings: &[f64]);
    fn figure(&mut self, target: Target) -> Figure;
    /// In floats, what no play from the start can beat.
    fn ceiling(&self) -> Option<f64>;
    /// The bytes that a worth holds beyond its own size.
    fn spill(&self) -> usize;
}

/// Endings come first in a list of values.
#[inline]
fn index(endings: usize, target: Target) -> usize {
    match target.leads() {
        Leads::Ending(ending) => ending,
        Leads::To(node) => endings + node as usize,
    }
}

/// The mean gain of each lottery, and whether any of its outcomes gains.
fn gains(graph: &Graph, criterion: &Criterion) -> impl Iterator<Item = (RBig, bool)> {
    graph.lotteries.iter().map(move |lottery: &Lottery| {
        let Criterion::Gain(gains) = criterion else { return (RBig::ZERO, false) };
        let each = || lottery.rewards.iter().map(|&reward| &gains[reward as usize]);
        let sum = each().zip(&lottery.weights).fold(RBig::ZERO, |sum, (gain, weight)| sum + gain * weight);
        (sum / &lottery.total, each().any(|gain| *gain > RBig::ZERO))
    })
}

fn prizes(criterion: &Criterion) -> impl Iterator<Item = usize> {
    if let Criterion::Reach(endings) = criterion { endings.as_slice() } else { &[] }.iter().copied()
}

pub(crate) struct FloatValues {
    endings: usize,
    /// An estimate, and a proven bound above the truth.
    values: Vec<[f64; 2]>,
    gains: Vec<(f64, bool)>,
    /// What nothing can be worth more than.
    most: f64,
}

impl Values for FloatValues {
    type Scalar = f64;
    const BYTES_PER_NODE: u64 = 16;

    fn new(graph: &Graph, criterion: &Criterion) -> FloatValues {
        let mut values = vec![[0.0; 2]; graph.endings + graph.len()];
        prizes(criterion).for_each(|ending| values[ending] = [1.0; 2]);
        let gains = gains(graph, criterion).map(|(gain, any)| (gain.rough(), any)).collect();
        let most = if matches!(criterion, Criterion::Reach(_)) { 1.0 } else { f64::INFINITY };
        FloatValues { endings: graph.endings, values, gains, most }
    }

    #[inline]
    fn move_value(&mut self, step: Move<'_>, counts: impl Fn(Target) -> bool) -> MoveValue<f64> {
        let (gain, gains) = self.gains[step.id as usize];
        let (mut mean, mut above, mut size, mut highest) = (gain, gain, gain.abs(), f64::NEG_INFINITY);
        for (&target, &chance) in step.targets.iter().zip(&step.lottery.chances).filter(|(to, _)| counts(**to)) {
            let [value, ceiling] = self.values[index(self.endings, target)];
            mean += chance * value;
            above += chance * ceiling;
            size += chance * ceiling.abs();
            highest = if ceiling > highest { ceiling } else { highest };
        }
        let mean_ceiling = above + super::ceiling::rounding(step.targets.len(), size);
        MoveValue { mean, mean_ceiling, outcome_ceiling: if gains { f64::INFINITY } else { highest }, gains }
    }

    #[inline]
    fn record(&mut self, nodes: &[Node], values: &[f64], ceilings: &[f64]) {
        for ((&node, &value), ceiling) in nodes.iter().zip(values).zip(ceilings) {
            self.values[self.endings + node as usize] = [value, ceiling.min(self.most)];
        }
    }

    fn figure(&mut self, target: Target) -> Figure {
        let [value, ceiling] = self.values[index(self.endings, target)];
        if value == 0.0 && ceiling == 0.0 {
            Figure::ZERO
        } else {
            Figure::Near { value, error: (ceiling - value).abs() }
        }
    }

    fn ceiling(&self) -> Option<f64> {
        Some(self.values[self.endings][1])
    }

    #[inline]
    fn spill(&self) -> usize {
        0
    }
}

pub(crate) struct ExactValues {
    endings: usize,
    scale: Scale,
    values: Vec<Scaled>,
    gains: Vec<(RBig, bool)>,
}

impl Values for ExactValues {
    type Scalar = RBig;
    const BYTES_PER_NODE: u64 = size_of::<Scaled>() as u64;

    fn new(graph: &Graph, criterion: &Criterion) -> ExactValues {
        let (scale, mut values) = (Scale::default(), vec![Scaled::default(); graph.endings + graph.len()]);
        prizes(criterion).for_each(|ending| values[ending] = scale.one());
        ExactValues { endings: graph.endings, scale, values, gains: gains(graph, criterion).collect() }
    }

    fn move_value(&mut self, step: Move<'_>, counts: impl Fn(Target) -> bool) -> MoveValue<RBig> {
        let mut sum = IBig::ZERO;
        for (&target, weight) in step.targets.iter().zip(&step.lottery.weights).filter(|(to, _)| counts(**to)) {
            let top = &*self.scale.top(&mut self.values[index(self.endings, target)]);
            if weight.is_one() { sum += top } else { sum += top * weight }
        }
        let (gain, gains) = &self.gains[step.id as usize];
        let mut mean = RBig::from_parts(sum, step.lottery.total.clone());
        if !gain.is_zero() {
            mean += gain * self.scale.bottom();
        }
        MoveValue { mean, gains: *gains, ..MoveValue::default() }
    }

    fn record(&mut self, nodes: &[Node], values: &[RBig], _: &[f64]) {
        for (&node, worth) in nodes.iter().zip(self.scale.absorb(values)) {
            self.values[self.endings + node as usize] = worth;
        }
    }

    fn figure(&mut self, target: Target) -> Figure {
        let top = self.scale.top(&mut self.values[index(self.endings, target)]).clone();
        Figure::Exact(RBig::from_parts(top, self.scale.bottom().clone()).into())
    }

    fn ceiling(&self) -> Option<f64> {
        None
    }

    fn spill(&self) -> usize {
        self.scale.bytes()
    }
}
