//! Proven best play for both sides.
//!
//! ```
//! use turnwright::versus::Question;
//! use turnwright::{Control, Params, Setup};
//!
//! let mut params = Params::builtin("pig")?;
//! params.set("goal", "2")?;
//! let question = Question { exact: true, ..Question::default() };
//! let versus = params.bind()?.versus(&Setup::default(), &question, &Control::default())?;
//! assert_eq!(versus.value.exact(), "6/7".parse().ok().as_ref());
//! # Ok::<(), turnwright::Error>(())
//! ```

pub use turnwright_versus::{BestReply, OpeningMove, Question, Versus};

use crate::{Control, Game, Result, Setup};

impl Game {
    /// Finds the value of a fight in which both sides play their best. The sides of `setup` say only which of a
    /// policy's to check.
    ///
    /// If the time, the memory or the positions run out, or the work is cancelled, the answer is partial, and has the
    /// bounds that were proved by then.
    pub fn versus(&self, setup: &Setup, question: &Question, control: &Control) -> Result<Versus> {
        turnwright_versus::versus(&self.edition_for(setup), setup, question, &control.started())
    }
}
