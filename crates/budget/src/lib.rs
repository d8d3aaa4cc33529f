//! Counts the memory that loading a game takes, and stops the loading when a budget runs out.
//!
//! ```
//! use turnwright_budget::{Exhausted, charge, enforce};
//!
//! let load = || charge(600).and_then(|()| charge(600));
//! assert_eq!(enforce(1000, || None, load), Err(Exhausted::Memory));
//! assert_eq!(enforce(2000, || None, load), Ok(Ok(())));
//! ```
//!
//! Code that reads input calls [`charge`] before it allocates anything that the input can make large, and [`poll`] in
//! any loop that the input can make long. The account belongs to the thread, as an allocator's would, so the readers
//! in between pass nothing along. A library can't count in the allocator itself, which is its host's to choose.
//!
//! Once a budget has run out, every later call fails too, and so does [`enforce`]. So code that drops an error, to try
//! another reading of its input, can't turn a spent budget into a wrong answer.
#![warn(missing_docs)]

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::rc::Rc;

/// The budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exhausted {
    /// Memory.
    #[error("the memory budget ran out")]
    Memory,
    /// Time.
    #[error("the time budget ran out")]
    Time,
    /// The caller cancelled the work.
    #[error("the work was cancelled")]
    Cancelled,
}

/// Says whether the time is up, or the work was cancelled.
type Interrupt = Rc<dyn Fn() -> Option<Exhausted>>;

/// The interrupt reads a clock, so only one call in this many asks it.
const CALLS_PER_POLL: usize = 64;
/// A call about many bytes stands for much work, and counts as one more call for each this many.
const BYTES_PER_CALL: usize = 1 << 12;

struct Account {
    used: Cell<usize>,
    limit: Cell<usize>,
    calls_until_poll: Cell<usize>,
    exhausted: Cell<Option<Exhausted>>,
}

thread_local! {
    static ACCOUNT: Account = const {
        Account {
            used: Cell::new(0),
            limit: Cell::new(usize::MAX),
            calls_until_poll: Cell::new(0),
            exhausted: Cell::new(None),
        }
    };
    static INTERRUPT: RefCell<Option<Interrupt>> = const { RefCell::new(None) };
}

/// Does `work` with a fresh account of `max_bytes`. Outside of this, bytes are counted and nothing runs out.
pub fn enforce<T>(
    max_bytes: u64,
    interrupt: impl Fn() -> Option<Exhausted> + 'static,
    work: impl FnOnce() -> T,
) -> Result<T, Exhausted> {
    let _outer = ACCOUNT.with(|account| OuterAccount {
        used: account.used.replace(0),
        limit: account.limit.replace(max_bytes.try_into().unwrap_or(usize::MAX)),
        exhausted: account.exhausted.take(),
        interrupt: INTERRUPT.replace(Some(Rc::new(interrupt))),
    });
    ACCOUNT.with(|account| account.calls_until_poll.set(0));
    let value = work();
    status().map(|()| value)
}

/// Does `work`, and gives the bytes that it charged. They leave the account, since whoever keeps the result knows
/// its size from then on, and can [`Lease`] that much while using it.
pub fn measure<T, E: From<Exhausted>>(work: impl FnOnce() -> Result<T, E>) -> Result<(T, usize), E> {
    let before = ACCOUNT.with(|account| account.used.get());
    let result = work();
    let charged = ACCOUNT.with(|account| account.used.replace(before)).saturating_sub(before);
    status()?;
    Ok((result?, charged))
}

/// Counts bytes that are about to be allocated and kept.
#[inline]
pub fn charge(bytes: usize) -> Result<(), Exhausted> {
    add(bytes);
    check(0, bytes)
}

/// Fails unless this many more bytes would fit. It doesn't count them.
#[inline]
pub fn require(bytes: usize) -> Result<(), Exhausted> {
    check(bytes, 0)
}

/// Fails if a budget has run out. It is cheap enough for each pass of a loop.
#[inline]
pub fn poll() -> Result<(), Exhausted> {
    check(0, 0)
}

/// Fails if an earlier call has failed. It reads no clock.
pub fn status() -> Result<(), Exhausted> {
    ACCOUNT.with(|account| account.exhausted.get()).map_or(Ok(()), Err)
}

/// Bytes that are counted until this is dropped.
#[derive(Debug, Default)]
#[must_use]
pub struct Lease {
    bytes: usize,
    /// It must be dropped on the thread whose account it is in.
    not_send: PhantomData<*const ()>,
}

impl Lease {
    /// Counts bytes that are about to be allocated.
    pub fn new(bytes: usize) -> Result<Lease, Exhausted> {
        let lease = Lease::unchecked(bytes);
        check(0, bytes).map(|()| lease)
    }

    /// Counts bytes for code that has no way to fail. If they don't fit, the next call that can fail does.
    pub fn unchecked(bytes: usize) -> Lease {
        add(bytes);
        Lease { bytes, not_send: PhantomData }
    }

    /// How many bytes it counts.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Counts more bytes.
    #[inline]
    pub fn grow(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.bytes = self.bytes.saturating_add(bytes);
        charge(bytes)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        ACCOUNT.with(|account| account.used.set(account.used.get().saturating_sub(self.bytes)));
    }
}

#[inline]
fn add(bytes: usize) {
    ACCOUNT.with(|account| account.used.set(account.used.get().saturating_add(bytes)));
}

#[inline]
fn check(wanted: usize, just_charged: usize) -> Result<(), Exhausted> {
    ACCOUNT.with(|account| {
        let calls_left = account.calls_until_poll.get().saturating_sub(1 + just_charged / BYTES_PER_CALL);
        account.calls_until_poll.set(calls_left);
        let fits = account.used.get().saturating_add(wanted) <= account.limit.get();
        if !fits || calls_left == 0 {
            account.look_for_exhaustion(fits);
        }
        account.exhausted.get().map_or(Ok(()), Err)
    })
}

impl Account {
    #[cold]
    fn look_for_exhaustion(&self, fits: bool) {
        self.calls_until_poll.set(CALLS_PER_POLL);
        let interrupted = || INTERRUPT.with_borrow(Clone::clone).and_then(|interrupt| interrupt());
        self.exhausted.set(self.exhausted.get().or((!fits).then_some(Exhausted::Memory)).or_else(interrupted));
    }
}

/// The account that [`enforce`] set aside. Dropping it puts that back, even after a panic.
struct OuterAccount {
    used: usize,
    limit: usize,
    exhausted: Option<Exhausted>,
    interrupt: Option<Interrupt>,
}

impl Drop for OuterAccount {
    fn drop(&mut self) {
        INTERRUPT.set(self.interrupt.take());
        ACCOUNT.with(|account| {
            account.used.set(self.used);
            account.limit.set(self.limit);
            account.exhausted.set(self.exhausted);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_error_still_fails_the_work() {
        let work = || (Lease::new(2000).is_err(), assert_eq!(poll(), Err(Exhausted::Memory)));
        assert_eq!(enforce(1000, || None, work), Err(Exhausted::Memory));
        assert_eq!(charge(2000), Ok(()));
    }

    #[test]
    fn leases_and_measured_work_give_their_bytes_back() {
        let work = || (0..3).map(|_| measure(|| Lease::new(900).map(drop).and_then(|()| charge(700)))).collect();
        assert_eq!(enforce(1000, || None, work), Ok(vec![Ok(((), 700)); 3]));
    }

    #[test]
    fn an_inner_account_leaves_the_outer_as_it_was() {
        let work = || {
            charge(600).unwrap();
            assert_eq!(enforce(5000, || Some(Exhausted::Time), poll), Err(Exhausted::Time));
            assert_eq!(charge(400), Ok(()));
            assert_eq!(charge(1), Err(Exhausted::Memory));
        };
        assert_eq!(enforce(1000, || None, work), Err(Exhausted::Memory));
    }
}
