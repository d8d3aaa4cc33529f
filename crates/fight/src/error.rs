//! The ways that any work can fail.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use serde_json::json;
use turnwright_rules::Mistakes;

use crate::words::excerpt;

/// The result of anything that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// Mistakes in a game, its tables or its params, each with its place. This is bad input.
    Mistakes(Mistakes),
    /// Any other bad input, or a rule that failed as it ran.
    BadInput(String),
    /// A budget ran out before the answer.
    Budget(Budget, String),
    /// A log is not genuine.
    Rejected(Box<Rejection>),
    /// A bug in Turnwright. It says nothing about the game, the log or any other input.
    Internal(String),
}

/// What can run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Budget {
    /// The steps of one fight.
    Steps,
    /// The size of a number, or the room for units or lists.
    Size,
    /// Memory.
    Memory,
    /// Time.
    Time,
    /// The positions of a search.
    Positions,
    /// The cancel flag was set.
    Cancelled,
}

impl Budget {
    /// Whether it stops all the work from outside. The others are spent by one fight or one search.
    #[doc(hidden)]
    pub fn is_interruption(self) -> bool {
        matches!(self, Budget::Time | Budget::Cancelled)
    }
}

/// The first line of a log that is wrong.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rejection {
    /// Its number, from 1 for the header.
    pub line: u64,
    /// What should stand there: an event, a part of the header, words, or null for the end of the log.
    pub expected: serde_json::Value,
    /// What does stand there, or null if the log has ended.
    pub found: serde_json::Value,
    /// What is wrong, in words.
    pub why: String,
}

impl Error {
    /// Bad input, with this message. Lines after the first are advice.
    pub fn bad_input(message: impl fmt::Display) -> Error {
        Error::BadInput(message.to_string())
    }

    /// The rejection of a log whose header has the wrong value at `key`.
    #[doc(hidden)]
    pub fn wrong_header(key: &str, expected: &impl Serialize, found: &impl Serialize, why: String) -> Error {
        Rejection { line: 1, expected: json!({key: expected}), found: json!({key: found}), why }.into()
    }

    /// Whether the caller's input is at fault.
    #[doc(hidden)]
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Error::Mistakes(_) | Error::BadInput(_))
    }

    /// Whether the time is up, or the work was cancelled.
    #[doc(hidden)]
    pub fn is_interruption(&self) -> bool {
        matches!(self, Error::Budget(budget, _) if budget.is_interruption())
    }

    /// The same error, with a line that says where it came up.
    #[doc(hidden)]
    pub fn note(self, note: &str) -> Error {
        self.with_line(&format!("note: {note}"))
    }

    /// A mistake or a rejection has its own place, and is left as it is.
    pub(crate) fn with_line(mut self, line: &str) -> Error {
        if let Error::BadInput(message) | Error::Budget(_, message) | Error::Internal(message) = &mut self {
            *message = format!("{}\n{line}", message.trim_end());
        }
        self
    }
}

/// The error for something that should never happen.
pub fn bug(what: &str) -> Error {
    Error::Internal(what.into())
}

/// Does `work`, and gives a panic in it as an [`Error::Internal`]. Don't use again what the work was changing.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Err(bug(message.unwrap_or("a panic with no message")))
    })
}

/// Loading unwinds with a mistake when a budget runs out, and then the budget is the real cause.
impl From<Mistakes> for Error {
    fn from(mistakes: Mistakes) -> Error {
        turnwright_budget::status().map_or_else(Error::from, |()| Error::Mistakes(mistakes))
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Error {
        Error::Rejected(Box::new(rejection))
    }
}

/// The budget, with its usual message.
impl From<Budget> for Error {
    fn from(budget: Budget) -> Error {
        let message = match budget {
            Budget::Steps => "the fight ran out of steps\nhelp: if it never ends, give the game a `max_rounds`",
            Budget::Size => "the fight outgrew the engine's limits",
            Budget::Memory => "the memory budget ran out",
            Budget::Time => "the time budget ran out",
            Budget::Positions => "the budget of positions ran out",
            Budget::Cancelled => "stopped before the answer",
        };
        Error::Budget(budget, message.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Mistakes(mistakes) => mistakes.fmt(out),
            Error::BadInput(message) | Error::Budget(_, message) => out.write_str(message),
            Error::Rejected(rejection) => rejection.fmt(out),
            Error::Internal(what) => {
                write!(out, "internal error: {what}\nhelp: this is a bug in Turnwright, and not in what it was given")
            }
        }
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |value: &serde_json::Value| match value {
            serde_json::Value::Null => "the end of the log".into(),
            serde_json::Value::String(words) => excerpt(words, 400),
            json => excerpt(&json.to_string(), 400),
        };
        writeln!(out, "line {}: {}", self.line, self.why)?;
        write!(out, "  expected: {}\n  found:    {}", shown(&self.expected), shown(&self.found))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_internal_error_and_not_bad_input() {
        let round = 3;
        let error = catch_panic::<()>(|| panic!("lost in round {round}")).unwrap_err();
        assert!(matches!(&error, Error::Internal(what) if what == "lost in round 3"));
        assert!(!error.is_bad_input());
    }
}
