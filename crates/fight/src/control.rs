//! How work is done, and when it is given up. Nothing here changes an answer.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use turnwright_budget::Exhausted;
use turnwright_machine::Engine;
use web_time::Instant;

use crate::{Budget, Error, Language, NonExhaustive, Result};

/// How long past its time, or after it is cancelled, work may go on to give what it has found.
const GRACE: Duration = Duration::from_millis(300);

/// The back end, threads and budgets for a piece of work. Clones share the cancel flag.
#[derive(Clone)]
pub struct Control {
    /// The back end.
    pub engine: Engine,
    /// How many threads a search or a batch may use. It is at least 1.
    pub threads: usize,
    /// The most steps that one fight may take.
    pub max_steps: u64,
    /// The most bytes that the work may hold.
    pub max_memory: u64,
    /// How long each call may take, or all of them together after [`started`](Control::started).
    pub max_time: Option<Duration>,
    /// The most positions that a search may store.
    pub max_positions: Option<u64>,
    /// Set it, from any thread, to stop the work soon.
    pub cancel: Arc<AtomicBool>,
    /// Told now and then how far long work has come.
    pub progress: Option<OnProgress>,
    /// The language of reports and pages. No JSON answer or log depends on it.
    pub language: Language,
    /// When the time is up, once [`started`](Control::started) has fixed it.
    #[doc(hidden)]
    pub deadline: Option<Instant>,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

/// A progress callback.
pub type OnProgress = Arc<dyn Fn(&Progress<'_>) + Send + Sync>;

/// How far long work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is counted, in the plural, such as `positions`.
    pub what: &'a str,
    /// How many are done.
    pub done: u64,
    /// How many there will be, if that is known.
    pub total: Option<u64>,
    /// Anything else worth showing, such as `round 12`.
    pub note: &'a str,
}

impl<'a> Progress<'a> {
    #[doc(hidden)]
    pub fn new(what: &'a str, done: u64, total: Option<u64>) -> Self {
        Progress { what, done, total, note: "" }
    }

    #[doc(hidden)]
    pub fn noting(self, note: &'a str) -> Self {
        Progress { note, ..self }
    }
}

impl Control {
    /// The steps that a fight may take unless the caller says otherwise.
    pub const DEFAULT_STEPS: u64 = 200_000_000;

    /// The same, with the clock running from now. Every call that is given the result shares one `max_time`.
    pub fn started(&self) -> Control {
        Control { deadline: self.watch().deadline, ..self.clone() }
    }

    /// Does `work`, and holds the calls in it that take no `Control` to the budgets of memory and time and to the
    /// cancel flag. Those are the calls that open a game, set its params, bind it and check it, on this thread.
    pub fn within<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let watch = self.watch();
        let interrupt = move || match watch.spent()? {
            Budget::Time => Some(Exhausted::Time),
            _ => Some(Exhausted::Cancelled),
        };
        turnwright_budget::enforce(self.max_memory, interrupt, work)?
    }

    /// Starts the clock for one piece of work, which also ends at the deadline if there is one.
    #[doc(hidden)]
    pub fn watch(&self) -> Watch {
        let own = self.max_time.and_then(|time| Instant::now().checked_add(time));
        Watch { cancel: self.cancel.clone(), deadline: own.into_iter().chain(self.deadline).min() }
    }

    /// The same, with `max_time` for each call again: for work that waits on its user between calls.
    #[doc(hidden)]
    pub fn per_call(&self) -> Control {
        Control { deadline: None, ..self.clone() }
    }

    /// The same, with no deadline and no way to cancel: for confirming and showing what was found in time.
    #[doc(hidden)]
    pub fn unhurried(&self) -> Control {
        Control { max_time: None, deadline: None, cancel: Arc::default(), progress: None, ..self.clone() }
    }

    /// The same, for finishing the work that `watch` bounds. It gets a short grace period, even if that work was stopped.
    #[doc(hidden)]
    pub fn with_grace(&self, watch: &Watch) -> Control {
        let (left, cancel) = match watch.spent() {
            Some(_) => (Some(Duration::ZERO), Arc::default()),
            None => (watch.time_left(), watch.cancel.clone()),
        };
        Control { max_time: left.map(|left| left.saturating_add(GRACE)), cancel, ..self.unhurried() }.started()
    }

    /// Tells the progress callback, if there is one.
    #[doc(hidden)]
    pub fn report(&self, progress: Progress<'_>) {
        if let Some(callback) = &self.progress {
            callback(&progress);
        }
    }
}

/// One thread, 2 GB and no limit of time.
impl Default for Control {
    fn default() -> Control {
        Control {
            engine: Engine::Auto,
            threads: 1,
            max_steps: Control::DEFAULT_STEPS,
            max_memory: 2_000_000_000,
            max_time: None,
            max_positions: None,
            cancel: Arc::default(),
            progress: None,
            language: Language::ENGLISH,
            deadline: None,
            non_exhaustive: NonExhaustive,
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Control")
            .field("engine", &self.engine)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

#[doc(hidden)]
impl From<Exhausted> for Error {
    fn from(exhausted: Exhausted) -> Error {
        Error::from(match exhausted {
            Exhausted::Memory => Budget::Memory,
            Exhausted::Time => Budget::Time,
            Exhausted::Cancelled => Budget::Cancelled,
        })
    }
}

/// The cancel flag and the deadline of work that is under way. It can stop a fight, but never steers one.
#[derive(Clone, Debug)]
pub struct Watch {
    cancel: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Watch {
    /// The budget that has run out, if one has. It reads the clock only if there is a deadline.
    pub fn spent(&self) -> Option<Budget> {
        if self.cancel.load(Ordering::Relaxed) {
            return Some(Budget::Cancelled);
        }
        self.deadline.filter(|deadline| Instant::now() >= *deadline).map(|_| Budget::Time)
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Fails if the work was cancelled or its time is up.
    pub fn check(&self) -> Result<()> {
        self.spent().map_or(Ok(()), |budget| Err(Error::from(budget)))
    }
}
