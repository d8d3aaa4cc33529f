//! Solving a subgame in floats: by sweeps if they can be proved, and else by slower means.

use turnwright_explore::{Allowance, side_by_side};
use turnwright_fight::Budget;

use super::elimination::Reduced;
use super::proof::{self, Attempt};
use super::{Solution, Solve, Subgame, Unsolved, strategies, sweeps};
use crate::real::{Real, larger};
use crate::{FIRST, SECOND};

/// Bounds that are wider than this are worth a slower method.
const WIDE: f64 = 1e-10;

/// The quick proof leaves out a move that trails by this. Its floors are within [`WIDE`] of the values, so they rise by
/// far more than rounding after any such move.
const TRAILING: f64 = 100.0 * WIDE;

/// With so many cells, the two sides' proofs are worth a thread each.
const LARGE: usize = 1 << 15;

const QUICK: Attempt = Attempt { drops_all: true, improves: true, largest_drop: WIDE, sweeps: 100 };

/// The last never gives up, since a floor of -1 always holds.
const PATIENT: [Attempt; 4] = [
    Attempt { drops_all: true, improves: true, largest_drop: 1e-9, sweeps: 1000 },
    Attempt { drops_all: false, improves: false, largest_drop: 1e-5, sweeps: 1000 },
    Attempt { drops_all: false, improves: true, largest_drop: 1e-5, sweeps: 1000 },
    Attempt { drops_all: true, improves: true, largest_drop: f64::INFINITY, sweeps: 1000 },
];

/// For an estimate that the strategy at hand doesn't secure, so that it must be improved.
const HOPEFUL: [Attempt; 3] = [PATIENT[0], PATIENT[2], PATIENT[3]];

/// The leads that a side is proved to secure, and its strategy.
struct Floor {
    leads: Vec<f64>,
    strategy: Vec<f64>,
}

impl Solve for f64 {
    fn solve(
        game: &Subgame<f64>,
        solution: &mut Solution<f64>,
        threads: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        let is_settled = sweeps::estimate(game, &mut solution.values, &mut solution.profile, allowance)?;
        if !is_settled {
            sweeps::pick_moves(game, &solution.values, &mut solution.profile);
        }
        if !(is_settled && solution.prove_reduced(game, threads, allowance)?) {
            solution.solve_by_strategies(game, allowance)?;
        }
        Ok(())
    }
}

impl Solution<f64> {
    /// Gives whether it proved narrow bounds around its values, by the moves that are nearly the best.
    fn prove_reduced(&mut self, game: &Subgame<f64>, threads: usize, allowance: &Allowance) -> Result<bool, Budget> {
        if !Reduced::suits(game) {
            return self.prove(game, threads, allowance);
        }
        let mut reduced = Reduced::default();
        reduced.set(game, &self.values, TRAILING);
        let mut whole = std::mem::replace(&mut self.profile, reduced.blank_profile());
        let is_proved = self.prove(&reduced.game, threads, allowance)?;
        reduced.widen(&self.profile, &mut whole);
        self.profile = whole;
        Ok(is_proved)
    }

    fn prove(&mut self, game: &Subgame<f64>, threads: usize, allowance: &Allowance) -> Result<bool, Budget> {
        sweeps::pick_moves(game, &self.values, &mut self.profile);
        let (values, [first, second]) = (self.values.as_slice(), &mut self.profile);
        let prove = |side: usize, strategy: &mut [f64]| {
            proof::floor(game, side, (values, strategy), QUICK, &mut allowance.clone())
        };
        let (mut of_first, threads) = (Ok(None), if game.cells.len() >= LARGE { threads } else { 1 });
        let of_second = side_by_side(threads, || of_first = prove(FIRST, first), || prove(SECOND, second));
        let (Some(first), Some(second)) = (of_first?, of_second?) else { return Ok(false) };
        self.set_errors(&first, &second);
        Ok(self.errors.iter().all(|&error| error <= WIDE))
    }

    fn solve_by_strategies(&mut self, game: &Subgame<f64>, allowance: &mut Allowance) -> Result<(), Budget> {
        let mut improved = |side: usize| {
            let mut profile = self.profile.clone();
            let secured = strategies::improve(game, side, &mut profile, allowance)?;
            Floor::under(game, side, (&secured, &profile[side]), &PATIENT, allowance)
        };
        let mut floors = [improved(FIRST)?, improved(SECOND)?];
        // A side may have no best strategy, only ever better ones, as when it need risk an attack only now and then.
        // Its iteration then crawls, while its rival's finds the value.
        for side in [FIRST, SECOND] {
            let (own, rival) = (&floors[side], &floors[1 - side].leads);
            if own.leads.iter().zip(rival).any(|(own, rival)| own + rival < -WIDE) {
                let hoped: Vec<f64> = rival.iter().map(|lead| lead.for_side(1 - side)).collect();
                let other = Floor::under(game, side, (&hoped, &own.strategy), &HOPEFUL, allowance)?;
                if other.leads.iter().sum::<f64>() > own.leads.iter().sum() {
                    floors[side] = other;
                }
            }
        }
        let [first, second] = floors;
        self.values = first.leads.iter().zip(&second.leads).map(|(first, second)| (first - second) / 2.0).collect();
        self.set_errors(&first.leads, &second.leads);
        self.profile = [first.strategy, second.strategy];
        Ok(())
    }

    /// Makes the errors reach down to each side's floor.
    fn set_errors(&mut self, first: &[f64], second: &[f64]) {
        let error = |at: usize| larger(self.values[at] - first[at], -self.values[at] - second[at]).abs() + f64::EPSILON;
        self.errors = (0..self.values.len()).map(error).collect();
    }
}

impl Floor {
    /// `start` is an estimate of the values, and a strategy to try first.
    fn under(
        game: &Subgame<f64>,
        side: usize,
        start: (&[f64], &[f64]),
        attempts: &[Attempt],
        allowance: &mut Allowance,
    ) -> Result<Floor, Budget> {
        for &attempt in attempts {
            let mut strategy = start.1.to_vec();
            if let Some(leads) = proof::floor(game, side, (start.0, &mut strategy), attempt, allowance)? {
                return Ok(Floor { leads, strategy });
            }
        }
        Ok(Floor { leads: vec![-1.0; game.len()], strategy: start.1.to_vec() })
    }
}
