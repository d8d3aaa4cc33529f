//! Batches of fights.

mod compare;
mod fallback;
mod lineups;
mod player;
mod program;
mod runner;
mod schedule;
mod total;

use std::ops::Range;

use turnwright_fight::{Control, NonExhaustive, Result, Setup};
use turnwright_policy::Policy;
use turnwright_rules::Game;

pub use self::compare::compare;
pub(crate) use self::compare::{compare_each, in_one_family};
use self::fallback::Fallback;
pub(crate) use self::lineups::{Dealer, Evaluator, Job, Pick, Tally, is_wasteful, items, named};
pub use self::lineups::{Lineups, leave_open, roster_of};
use self::schedule::{Prepared, Schedule, hire};
use self::total::{Total, add_up, blocks, in_blocks};
use crate::Sums;
use crate::tasks::{Executor, kept};

const USUAL_FIGHTS: u64 = 10_000;
const USUAL_LINEUPS: u64 = 200;
/// A batch gives up once fights that never ended have taken this many steps.
const WASTED_STEPS: u64 = 1_000_000_000;

/// Which fights to run. Fight `i` depends on the game, the seed and `i` alone.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The indices of the fights.
    pub fights: Range<u64>,
    /// Stops early, once every side's interval reaches no further than this from its middle.
    pub precision: Option<f64>,
    /// The seed, the sides that think, and where the fights begin.
    pub setup: Setup,
    /// Plays its sides, in place of their tactics.
    pub policy: Option<Policy>,
    /// Sides whose units are drawn at random.
    pub lineups: Option<Lineups>,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

impl Batch {
    /// The first `fights` fights.
    pub fn of(fights: u64) -> Batch {
        let (setup, non_exhaustive) = Default::default();
        Batch { fights: 0..fights, precision: None, setup, policy: None, lineups: None, non_exhaustive }
    }

    /// As many fights as this precision takes.
    pub fn to_precision(precision: f64) -> Batch {
        Batch { precision: Some(precision), ..Batch::of(u64::MAX) }
    }

    /// The batch for a caller who gives no number of fights.
    #[doc(hidden)]
    pub fn usual(precision: Option<f64>, lineups: Option<Lineups>) -> Batch {
        let fights = lineups.as_ref().map_or(USUAL_FIGHTS, |lineups| lineups.each.saturating_mul(USUAL_LINEUPS));
        Batch { lineups, ..precision.map_or(Batch::of(fights), Batch::to_precision) }
    }
}

/// The first 10,000 fights.
impl Default for Batch {
    fn default() -> Batch {
        Batch::of(USUAL_FIGHTS)
    }
}

/// Runs a batch. If it is cancelled, its time is up, or too many fights don't end, the sums are those of its first
/// fights, and say so.
///
/// # Errors
/// For the first fight whose rules fail, or if it is stopped before any fight is done.
pub fn sum(game: &Game, batch: &Batch, control: &Control) -> Result<Sums> {
    sum_by(game, batch, control, None)
}

/// The same, with the fights run by an executor if there is one.
pub fn sum_by(game: &Game, batch: &Batch, control: &Control, executor: Option<&dyn Executor>) -> Result<Sums> {
    in_blocks(batch, control, executor, |part| {
        let prepared = kept(executor, || Prepared::new(game, batch, control))?;
        let schedule = Schedule::of(prepared, batch, control);
        let hire_closed = schedule.is_open().then_some(|| schedule.closed().map(hire));
        let mut sums: Sums = add_up(part, control, || Fallback::new(|| hire(&schedule), hire_closed))?;
        sums.lineups.names = schedule.heroes();
        Ok(sums)
    })
}

impl Sums {
    /// Marks the sums with their game and set-up, so that they merge with no others. It costs a pass over the game.
    #[doc(hidden)]
    pub fn signed(mut self, game: &Game, batch: &Batch) -> Sums {
        let start = batch.setup.from.as_ref().map(|origin| (origin.round(), origin.draws(), origin.board()));
        let policy = batch.policy.as_ref().map(Policy::to_json);
        let mut all = format!("{} {start:?} {policy:?} {:?}", game.fingerprint(), batch.lineups);
        if !batch.setup.think.is_empty() {
            all += &format!(" {:?} {:?}", batch.setup.think, batch.setup.without);
        }
        all += if batch.setup.breakdown { " breakdown" } else { "" };
        self.batch.fingerprint = blake3::hash(all.as_bytes()).to_string();
        self
    }
}
