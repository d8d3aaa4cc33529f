//! The best option at every choice.
//!
//! Components are taken from the endings back. One with a cycle is solved by policy iteration, starting from a policy
//! that is sure to leave it and changing an option only for a better one. So a tie never picks a loop.

mod ceiling;
mod cycle;
mod doomed;
#[cfg(test)]
mod tests;
mod values;

use std::ops::Range;

use cycle::Cycle;
use turnwright_fight::Budget;
use turnwright_number::RBig;
pub(crate) use values::{ExactValues, FloatValues, Values};

use crate::Figure;
use turnwright_explore::Allowance;
use turnwright_explore::graph::{Components, Graph, Node, Target};
use turnwright_linear::Scalar;

/// Floats that are this close, as a share of their size, are a tie, which the first listed option wins.
const TIE: f64 = 1e-14;

/// What is to be made as great as it can be, on average.
pub(crate) enum Criterion {
    /// The chance of the endings that are listed.
    Reach(Vec<usize>),
    /// The total of what each reward gains, by play that is sure to end.
    Gain(Vec<RBig>),
}

/// Why no way of playing is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoBest {
    /// None is sure to end.
    NeverSureToEnd,
    /// For each there is a better one.
    Unbounded,
    Budget(Budget),
}

impl From<Budget> for NoBest {
    fn from(budget: Budget) -> NoBest {
        NoBest::Budget(budget)
    }
}

/// The best way to play.
pub(crate) struct Optimum<W> {
    /// The option to take at each position.
    pub picks: Vec<u32>,
    /// Those of all the moves that are allowed.
    pub components: Components,
    values: W,
    /// The positions from which no play is sure to end, if that matters.
    doomed: Vec<bool>,
}

pub(crate) fn optimise<W: Values>(
    graph: &Graph,
    criterion: &Criterion,
    allowance: &Allowance,
    threads: usize,
) -> Result<Optimum<W>, NoBest> {
    let doomed = if matches!(criterion, Criterion::Gain(_)) { doomed::doomed(graph, allowance)? } else { Vec::new() };
    if doomed.first() == Some(&true) {
        return Err(NoBest::NeverSureToEnd);
    }
    let mut allowance =
        allowance.holding(graph.len() as u64 * (Components::BYTES_PER_NODE + W::BYTES_PER_NODE + 14))?;
    let (picks, values) = (vec![0; graph.len()], W::new(graph, criterion));
    let mut best = Optimum { picks, components: Components::default(), values, doomed: doomed.clone() };
    let edges = |node| graph.targets(node).iter().filter(|&&to| allows(&doomed, to)).filter_map(|to| to.as_node());
    // A loop that gains must not count if only a doomed move leads to it.
    let is_all_reached = matches!(criterion, Criterion::Reach(_));
    let (roots, mut cycle) = (graph.backwards().filter(|&node| is_all_reached || node == 0), Cycle::default());
    let components = Components::visiting(
        (graph, threads),
        roots,
        edges,
        || (),
        |components, ranks, cyclic| {
            if cyclic {
                best.settle_cycle(graph, components, &ranks, &mut cycle, &mut allowance)?;
            } else {
                best.settle(graph, components.order()[ranks.start as usize]);
            }
            allowance.spend(8, ranks.end as usize * best.values.spill()).map_err(NoBest::Budget)
        },
    )?;
    Ok(Optimum { components, ..best })
}

#[inline]
fn allows(doomed: &[bool], target: Target) -> bool {
    target.as_node().is_none_or(|node| doomed.get(node as usize) != Some(&true))
}

impl<W: Values> Optimum<W> {
    /// What best play makes of a target, unless it is not sure to end from there.
    pub fn value(&mut self, target: Target) -> Option<Figure> {
        self.allows(target).then(|| self.values.figure(target))
    }

    /// In floats, what no way of playing can beat.
    pub fn ceiling(&self) -> Option<f64> {
        self.values.ceiling()
    }

    #[inline]
    fn allows(&self, target: Target) -> bool {
        allows(&self.doomed, target)
    }

    #[inline]
    fn settle(&mut self, graph: &Graph, node: Node) {
        let (mut best, mut ceiling) = (None::<W::Scalar>, f64::NEG_INFINITY);
        for option in 0..graph.options(node) {
            let step = graph.option(node, option);
            if self.allows(step.targets[0]) {
                let move_value = self.values.move_value(step, |_| true);
                ceiling = ceiling.max(move_value.mean_ceiling.min(move_value.outcome_ceiling));
                if best.as_ref().is_none_or(|best| move_value.mean.beats(best, TIE)) {
                    (best, self.picks[node as usize]) = (Some(move_value.mean), option as u32);
                }
            }
        }
        self.values.record(&[node], &[best.unwrap_or_default()], &[ceiling]);
    }

    fn settle_cycle(
        &mut self,
        graph: &Graph,
        components: &Components,
        ranks: &Range<u32>,
        cycle: &mut Cycle<W::Scalar>,
        allowance: &mut Allowance,
    ) -> Result<(), NoBest> {
        let (members, inside) = (components.members(ranks), components.finder(ranks));
        cycle.clear();
        for &node in members {
            for option in 0..graph.options(node) {
                let step = graph.option(node, option);
                if self.allows(step.targets[0]) {
                    let move_value = self.values.move_value(step, |target| inside(target).is_none());
                    cycle.add_option(option as u32, (step, move_value), inside);
                }
            }
            cycle.end_state();
            allowance.spend(8, cycle.bytes())?;
        }
        cycle.solve(allowance)?;
        members.iter().zip(cycle.picks()).for_each(|(&node, pick)| self.picks[node as usize] = pick);
        self.values.record(members, &cycle.values, &cycle.ceilings);
        Ok(())
    }
}
