//! One question, asked of many variants of a game.

mod axis;
mod compare;
mod figures;
mod fit;
mod rows;
mod sweep;
mod target;
mod tune;
mod weights;

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use turnwright_fight::words::{as_text, list};
use turnwright_fight::{Budget, Control, Error, Result, Watch, Wide};
use turnwright_rules::{Family, Files, Game, Params};

pub use self::axis::{Axis, number};
pub use self::compare::compare_over;
pub use self::figures::{holds, usual_figures};
pub use self::fit::{Goal, fit};
pub use self::rows::{Rows, tune_rows};
pub use self::sweep::Grid;
pub use self::target::Target;
pub use self::tune::{Aim, tune, tune_to};
pub use self::weights::{Steps, weights};
use crate::set_by;
use crate::workers::{Worker, in_order};

/// A question that can be put to any variant of a game. The lab knows it only by its answers.
pub trait Ask: Sync {
    /// The answer, as the JSON of its command.
    fn ask(&self, game: &Game, control: &Control) -> Result<Reply>;

    /// The same, with this many playouts for each choice of the sides that think.
    fn ask_thinking(&self, _playouts: u64, _game: &Game, _control: &Control) -> Result<Reply> {
        Err(Error::bad_input("no side can think in this question"))
    }

    /// Whether several may be worked on at once. A search may not, since each takes the whole budget of memory.
    fn is_light(&self) -> bool;

    /// The same question for a small part of the work, whose answer shows roughly where to look.
    fn rough(&self) -> Option<Box<dyn Ask>> {
        None
    }
}

/// The answer to a question, as far as the budgets allowed. It can be sent with serde to a process of the same release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// The JSON of its command, or null.
    #[doc(hidden)]
    pub json: Value,
    /// The budget that ran out, if the answer is partial or missing.
    #[doc(hidden)]
    pub stopped: Option<Budget>,
}

impl Reply {
    fn seed(&self) -> Option<Wide> {
        Wide::deserialize(self.json.get("seed")?).ok()
    }
}

/// A game whose params are to vary, and the question for each variant.
#[derive(Clone, Copy)]
pub struct Study<'a> {
    /// The params that all variants start from.
    pub params: &'a Params,
    /// The programs that they share.
    pub family: &'a Family,
    /// Reads a value that names a table.
    pub files: &'a (dyn Files + Sync),
    /// The question.
    pub ask: &'a dyn Ask,
    /// The threads and the budgets. The time is that of the whole study.
    pub control: &'a Control,
}

/// A value for each of some params or cells.
type Settings<'a> = Vec<(&'a str, String)>;

impl Study<'_> {
    /// A variant from which to check the question or lay out the answer. A study that is stopped still gives what it
    /// has, so only the memory budget holds here.
    fn variant(&self, settings: &Settings<'_>) -> Result<Game> {
        self.variant_within(settings, &self.control.unhurried())
    }

    fn variant_within(&self, settings: &Settings<'_>, control: &Control) -> Result<Game> {
        control.within(|| {
            let mut params = self.params.clone();
            settings.iter().try_for_each(|(name, text)| set_by("--over", &mut params, name, text, self.files))?;
            let game = params.bind()?;
            Ok(if self.ask.is_light() { game.in_family(self.family) } else { game })
        })
    }

    /// Shows the family some variants, so that its first program serves the rest too. One that has a mistake is left
    /// out, to be reported in its turn.
    fn sample<'s>(&self, samples: impl Iterator<Item = Settings<'s>>) {
        let samples = samples.take_while(|_| self.ask.is_light());
        let games = samples.filter_map(|settings| self.variant_within(&settings, self.control).ok());
        games.take_while(|game| self.family.expect(game)).for_each(drop);
    }

    /// Asks of one variant. It fails with the budget if the work was cancelled or its time is up.
    fn reply(&self, settings: &Settings<'_>, control: &Control) -> Result<Reply> {
        let reply = match self.variant_within(settings, control).and_then(|game| self.ask.ask(&game, control)) {
            Ok(reply) => reply,
            Err(Error::Budget(budget, _)) => Reply { json: Value::Null, stopped: Some(budget) },
            Err(error) => return Err(with_settings(error, settings)),
        };
        match reply.stopped {
            Some(budget) if budget.is_interruption() => Err(budget.into()),
            _ => Ok(reply),
        }
    }

    /// How many variants may be worked on at once.
    fn at_once(&self) -> usize {
        if self.ask.is_light() { self.control.threads } else { 1 }
    }

    /// Asks of the variant that `settings` gives for each index, and hands the replies to `take` in order. It gives the
    /// budget that stopped it, if it was cancelled or its time is up.
    fn each<'s>(
        &self,
        indices: Range<u64>,
        watch: &Watch,
        settings: &(dyn Fn(u64) -> Settings<'s> + Sync),
        take: impl FnMut(Reply) -> ControlFlow<()> + Send,
    ) -> Result<Option<Budget>> {
        let count = usize::try_from(indices.end - indices.start).unwrap_or(usize::MAX).max(1);
        let threads = self.at_once().min(count);
        let new_worker = || Asker { study: *self, watch, settings, threads: self.control.threads.div_ceil(threads) };
        match in_order(indices, threads, new_worker, take) {
            Err(Error::Budget(budget, _)) => Ok(Some(budget)),
            result => result.map(|()| None),
        }
    }
}

fn with_settings(error: Error, settings: &Settings<'_>) -> Error {
    error.note(&format!("this was with {}", list(settings.iter().map(|(name, text)| format!("{name} = {text}")))))
}

struct Asker<'a, 's> {
    study: Study<'a>,
    watch: &'a Watch,
    settings: &'a (dyn Fn(u64) -> Settings<'s> + Sync),
    threads: usize,
}

impl Worker for Asker<'_, '_> {
    type Piece = Reply;

    fn work(&mut self, range: &mut Range<u64>, _: &AtomicBool) -> Result<Reply> {
        self.watch.check()?;
        let settings = (self.settings)(range.start);
        range.start += 1;
        let control = Control {
            threads: self.threads,
            progress: None,
            max_time: self.watch.time_left(),
            ..self.study.control.clone()
        };
        self.study.reply(&settings, &control)
    }
}
