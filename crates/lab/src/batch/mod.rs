//! Batches of fights.

mod compare;
mod fallback;
mod lineups;
mod player;
mod program;
mod runner;
mod schedule;

use std::ops::{ControlFlow, Range};

use turnwright_fight::{Budget, Control, Error, NonExhaustive, Progress, Result, Setup};
use turnwright_policy::Policy;
use turnwright_rules::Game;

pub use self::compare::compare;
pub(crate) use self::compare::{compare_each, in_one_family};
use self::fallback::Fallback;
pub(crate) use self::lineups::{Dealer, Pick, Tally, is_wasteful, items};
pub use self::lineups::{Evaluator, Job, Lineups, Tallies, leave_open, roster_of};
use self::schedule::{Schedule, hire};
use crate::Sums;
use crate::intervals::half_width;
use crate::workers::{Worker, in_order};

const USUAL_FIGHTS: u64 = 10_000;
const USUAL_LINEUPS: u64 = 200;
/// A batch gives up once fights that never ended have taken this many steps.
const WASTED_STEPS: u64 = 1_000_000_000;
/// The fights before the first look at the precision, and the fewest between two looks.
const STAGE: u64 = 1000;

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
    let schedule = Schedule::new(game, batch, control)?;
    let hire_closed = schedule.is_open().then_some(|| schedule.closed().map(hire));
    let mut sums: Sums = add_up(batch, control, || Fallback::new(|| hire(&schedule), hire_closed))?;
    sums.lineups.names = schedule.heroes();
    Ok(sums)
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

/// What a batch adds up.
trait Total: Send {
    fn absorb(&mut self, more: Self);
    fn fights(&self) -> u64;
    fn unfinished(&self) -> u64;
    /// How far the widest of the intervals that matter reaches from its middle.
    fn reach(&self) -> f64;
    fn stop(&mut self, budget: Budget);
}

/// The precision is looked at only at indices that the results so far decide, so threads can't change where it stops.
fn add_up<W: Worker<Piece: Total>>(batch: &Batch, control: &Control, hire: impl Fn() -> W + Sync) -> Result<W::Piece> {
    if batch.precision.is_some_and(|precision| !(precision > 0.0 && precision < 0.5)) {
        return Err(Error::bad_input("a precision lies between 0 and 50%, such as 0.5% or 0.005"));
    }
    let Range { start, end } = batch.fights;
    let mut total: Option<W::Piece> = None;
    let (mut done, mut stopped) = (0, None);
    let mut wanted = batch.precision.map_or(u64::MAX, |_| STAGE).min(end.saturating_sub(start));
    while done < wanted && stopped.is_none() {
        let take = |piece| {
            let total = match &mut total {
                Some(total) => {
                    total.absorb(piece);
                    total
                }
                None => total.insert(piece),
            };
            control.report(Progress::new("fights", total.fights(), Some(wanted)));
            if total.unfinished().saturating_mul(control.max_steps) >= WASTED_STEPS && total.fights() < end - start {
                stopped = Some(Budget::Steps);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        match in_order(start + done..start + wanted, control.threads, &hire, take) {
            Err(Error::Budget(budget @ (Budget::Cancelled | Budget::Time), _)) if total.is_some() => {
                stopped = Some(budget)
            }
            result => result?,
        }
        done = wanted;
        let excess = batch.precision.zip(total.as_ref()).map_or(0.0, |(precision, total)| total.reach() / precision);
        if excess > 1.0 {
            // An interval narrows with the square root of the fights, but an early estimate of it is rough.
            let needed = (done as f64 * (excess * excess).min(10.0)) as u64;
            wanted = (needed / STAGE).saturating_add(1).saturating_mul(STAGE).min(end - start);
        }
    }
    let mut total = total.ok_or_else(|| Error::bad_input("a batch needs at least one fight"))?;
    stopped.into_iter().for_each(|budget| total.stop(budget));
    Ok(total)
}

impl Total for Sums {
    fn absorb(&mut self, more: Sums) {
        Sums::absorb(self, more);
    }

    fn fights(&self) -> u64 {
        Sums::fights(self)
    }

    fn unfinished(&self) -> u64 {
        Sums::unfinished(self)
    }

    fn reach(&self) -> f64 {
        self.intervals().map(half_width).fold(0.0, f64::max)
    }

    fn stop(&mut self, budget: Budget) {
        self.stopped = Some(budget);
    }
}
