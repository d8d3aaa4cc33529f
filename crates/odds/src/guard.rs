//! The budgets of an analysis, once the graph is built.

use turnwright_fight::{Budget, Watch};

/// How much work may pass between two looks at the clock.
const WORK_PER_LOOK: usize = 1 << 14;

/// Stops long or large work.
#[derive(Clone)]
pub(crate) struct Guard {
    watch: Watch,
    spare_bytes: u64,
    work: usize,
}

impl Guard {
    pub fn new(watch: Watch, spare_bytes: u64) -> Guard {
        Guard { watch, spare_bytes, work: 0 }
    }

    /// A guard for work that goes on while `bytes` are held.
    pub fn holding(&self, bytes: u64) -> Result<Guard, Budget> {
        Ok(Guard { spare_bytes: self.spare_bytes.checked_sub(bytes).ok_or(Budget::Memory)?, ..self.clone() })
    }

    /// Notes some steps of work, during which `bytes` are held.
    #[inline]
    pub fn spend(&mut self, work: usize, bytes: usize) -> Result<(), Budget> {
        self.work += work;
        if bytes as u64 > self.spare_bytes {
            return Err(Budget::Memory);
        }
        if self.work < WORK_PER_LOOK {
            return Ok(());
        }
        self.work = 0;
        self.watch.spent().map_or(Ok(()), Err)
    }

    #[cfg(test)]
    pub fn unlimited() -> Guard {
        Guard::new(turnwright_fight::Control::default().watch(), u64::MAX)
    }
}
