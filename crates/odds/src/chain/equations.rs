//! The equations of a chain's cycles.
//!
//! A large fight has the same few small cycles over and over, such as two misses in a row. Their equations are kept, so
//! each is eliminated once.

use turnwright_explore::Allowance;
use turnwright_explore::graph::{Move, RewardId, Target};
use turnwright_fight::Budget;
use turnwright_linear::{Scalar, System};

use super::arithmetic::Inner;

/// A cycle of more positions seldom comes twice.
const SMALL: usize = 8;
const MOST_KEPT: usize = 16;

/// Ends a position's part of an outline.
const END: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Equations<T> {
    pub system: System<T>,
    pub steps: Vec<Inner<T>>,
    /// Whether the cycle can be left.
    pub is_open: bool,
    /// All that they follow from: each position's lottery, and then each outcome that stays, with where it leads.
    outline: Vec<u32>,
}

#[derive(Default)]
pub(super) struct RecentEquations<T> {
    /// The latest are first.
    small: Vec<Equations<T>>,
    large: Equations<T>,
    outline: Vec<u32>,
}

impl<T: Scalar> RecentEquations<T> {
    /// Those of a cycle whose positions make these moves. `inside` gives an edge's target among the positions, unless
    /// it leaves.
    pub fn of<'a>(
        &mut self,
        moves: impl ExactSizeIterator<Item = Move<'a>> + Clone,
        inside: impl Fn(RewardId, Target) -> Option<u32>,
        allowance: &mut Allowance,
    ) -> Result<&mut Equations<T>, Budget> {
        if moves.len() > SMALL {
            self.large.set(moves, inside, allowance)?;
            return Ok(&mut self.large);
        }
        self.outline.clear();
        for step in moves.clone() {
            self.outline.push(step.id);
            for (outcome, (&reward, &target)) in (0..).zip(step.lottery.rewards.iter().zip(step.targets)) {
                if let Some(to) = inside(reward, target) {
                    self.outline.extend([outcome, to]);
                }
            }
            self.outline.push(END);
        }
        if let Some(at) = self.small.iter().position(|kept| kept.outline == self.outline) {
            return Ok(&mut self.small[at]);
        }
        let mut equations = if self.small.len() == MOST_KEPT { self.small.pop() } else { None }.unwrap_or_default();
        equations.set(moves, inside, allowance)?;
        equations.outline.clone_from(&self.outline);
        self.small.insert(0, equations);
        Ok(&mut self.small[0])
    }
}

impl<T: Scalar> Equations<T> {
    fn set<'a>(
        &mut self,
        moves: impl ExactSizeIterator<Item = Move<'a>>,
        inside: impl Fn(RewardId, Target) -> Option<u32>,
        allowance: &mut Allowance,
    ) -> Result<(), Budget> {
        self.system.reset(moves.len());
        self.steps.clear();
        self.is_open = false;
        for (from, step) in (0..).zip(moves) {
            let (first, inside) = (self.steps.len(), |nth: usize| inside(step.lottery.rewards[nth], step.targets[nth]));
            let exit = T::split(step.lottery, inside, |to, chance| self.steps.push((from, to, chance)));
            self.is_open |= exit.is_some();
            let stays = self.steps[first..].iter().map(|(_, to, chance)| (Some(*to), chance.clone()));
            self.system.set_state(from, stays.chain(exit.map(|exit| (None, exit))));
            self.system.allow_for_sum(step.targets.len());
            allowance.spend(step.targets.len(), self.steps.len() * 4 * size_of::<Inner<T>>())?;
        }
        Ok(())
    }
}
