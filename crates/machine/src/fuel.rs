//! Running within a budget of steps.

use crate::{Machine, Stop};

/// The steps between two calls back to the caller, who looks at the clock then.
const SLICE: u64 = 1 << 16;

/// A budget of steps, which is handed to a machine a slice at a time.
#[derive(Clone, Copy, Debug)]
pub struct Fuel {
    granted: u64,
    limit: u64,
}

impl Fuel {
    /// Gives `machine` the first slice of `limit` steps, of which `spent` are gone already.
    #[inline]
    pub fn start(machine: &mut Machine, limit: u64, spent: u64) -> Fuel {
        let slice = SLICE.min(limit.saturating_sub(spent));
        machine.set_fuel(slice);
        Fuel { granted: spent + slice, limit }
    }

    /// The steps that have been taken.
    #[inline]
    pub fn spent(&self, machine: &Machine) -> u64 {
        self.granted.saturating_sub(machine.fuel())
    }

    /// Runs to the next stop, and calls `between_slices` each time that the machine runs dry. The stop is
    /// [`Stop::OutOfFuel`] only once the whole budget is spent.
    #[inline]
    pub fn run<E>(
        &mut self,
        machine: &mut Machine,
        between_slices: impl FnMut(&Machine) -> Result<(), E>,
    ) -> Result<Stop, E> {
        let stop = machine.run();
        self.run_on(machine, stop, between_slices)
    }

    /// The same, for a machine that has just come to `stop`.
    #[inline]
    pub fn run_on<E>(
        &mut self,
        machine: &mut Machine,
        mut stop: Stop,
        mut between_slices: impl FnMut(&Machine) -> Result<(), E>,
    ) -> Result<Stop, E> {
        while matches!(stop, Stop::OutOfFuel) && self.granted < self.limit {
            between_slices(machine)?;
            let slice = SLICE.min(self.limit - self.granted);
            self.granted += slice;
            machine.set_fuel(machine.fuel() + slice);
            stop = machine.run();
        }
        Ok(stop)
    }
}
