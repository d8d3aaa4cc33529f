//! The budgets of an analysis, once the graph is built.

use turnwright_fight::{Budget, Watch};

/// How much work may pass between two looks at the clock.
const WORK_PER_LOOK: usize = 1 << 14;

/// Stops long or large work.
#[derive(Clone)]
pub struct Allowance {
    watch: Watch,
    spare_bytes: u64,
    work: usize,
}

impl Allowance {
    pub fn new(watch: Watch, spare_bytes: u64) -> Allowance {
        Allowance { watch, spare_bytes, work: 0 }
    }

    /// What is left for work that goes on while `bytes` are held.
    pub fn holding(&self, bytes: u64) -> Result<Allowance, Budget> {
        Ok(Allowance { spare_bytes: self.spare_bytes.checked_sub(bytes).ok_or(Budget::Memory)?, ..self.clone() })
    }

    /// That of each of so many jobs that go on at once.
    pub fn shared_by(&self, jobs: usize) -> Allowance {
        Allowance { spare_bytes: self.spare_bytes / jobs as u64, ..self.clone() }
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

    /// One that never runs out.
    pub fn unlimited() -> Allowance {
        Allowance::new(turnwright_fight::Control::default().watch(), u64::MAX)
    }
}
