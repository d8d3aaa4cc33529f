//! Proof that no play beats the floats by more than a little.
//!
//! If each state's figure is at least what any of its options makes of the figures, then no play that ends does better.
//! This guesses such figures just above the values, and raises them until the check holds with rounding allowed for.

use turnwright_fight::Budget;

use super::cycle::Cycle;
use turnwright_explore::Allowance;
use turnwright_linear::Scalar;

/// The sweeps to try before giving up.
const SWEEPS: usize = 4000;

/// The most by which a weighted sum of so many terms can be off, where `size` is the sum of their sizes.
#[inline]
pub(super) fn rounding(terms: usize, size: f64) -> f64 {
    (terms + 4) as f64 * (f64::EPSILON / 2.0) * size + 1e-200
}

impl<T: Scalar> Cycle<T> {
    /// Leaves the ceilings infinite if it finds no proof.
    pub fn prove_ceilings(&mut self, allowance: &mut Allowance) -> Result<(), Budget> {
        let doubts = self.policy.iter().map(|&option| &self.options[option]).filter_map(|option| {
            Some((option.move_value.mean_ceiling - option.move_value.mean.rough()) / option.exit.as_ref()?.rough())
        });
        let doubt = doubts.fold(0.0, f64::max);
        let guess = |value: f64| value + doubt + rounding(32, value.abs());
        self.ceilings.extend(self.values.iter().map(|value| guess(value.rough())));
        for _ in 0..SWEEPS {
            allowance.spend(self.steps.len(), 0)?;
            if !self.raise_ceilings() {
                return Ok(());
            }
        }
        self.ceilings.fill(f64::INFINITY);
        Ok(())
    }

    /// Gives whether any had to rise.
    fn raise_ceilings(&mut self) -> bool {
        let mut raised = false;
        for (state, options) in self.states.iter().enumerate() {
            for option in &self.options[options.clone()] {
                let (mut mean, mut highest) = (option.move_value.mean_ceiling, option.move_value.outcome_ceiling);
                let mut size = mean.abs();
                for (to, chance) in &self.steps[option.steps.clone()] {
                    let ceiling = self.ceilings[*to as usize];
                    mean += chance.rough() * ceiling;
                    size += chance.rough() * ceiling.abs();
                    highest = highest.max(ceiling);
                }
                // A mean is never above its highest term. That needs no rounding, so a loop of ties can settle.
                let rounding = rounding(option.steps.len(), size);
                let holds = self.ceilings[state] >= highest.min(mean + rounding);
                if !holds {
                    self.ceilings[state] = highest.min(mean + 4.0 * rounding);
                    raised = true;
                }
            }
        }
        raised
    }
}
