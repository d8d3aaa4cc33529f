//! Write a turn-based combat system once, as a small file, and ask it anything.
//!
//! Open a game as [`Params`], set what you like, and [`bind`](Params::bind) it into a [`Game`]. Then run a fight:
//!
//! ```
//! use turnwright::{Control, Params, Plan, Setup};
//!
//! let mut params = Params::builtin("boss")?;
//! params.set("boss_hp", "35")?;
//! let plan = Plan::from_words(["reckless", "reckless"]);
//! let run = params.bind()?.run(&Setup::default(), Some(&plan), &Control::default())?;
//! assert_eq!(run.outcome.winner.as_deref(), Some("player"));
//! # Ok::<(), turnwright::Error>(())
//! ```
//!
//! Or step a [`Fight`] from your own loop, save it, and check its [`Log`] with a [`Referee`]:
//!
//! ```
//! use turnwright::{Control, Game, Log, Record, Referee, Setup};
//!
//! let (game, control) = (Game::open("ogre")?, Control::default());
//! let setup = Setup::choosing(["heroes"]).seeded(7);
//! let mut fight = game.fight(&setup, &control)?;
//! let mut events = fight.advance()?;
//! while fight.menu().is_some() {
//!     fight.choose(0)?;
//!     events.extend(fight.advance()?);
//! }
//!
//! let mut saved = Vec::new();
//! fight.save(Record::Compact, &mut saved)?;
//! let log = Log::read("upload", &saved[..], &control)?;
//! assert_eq!(Some(Referee::new(&game, &setup, &control)?.verify(log, Some(7))?), fight.outcome());
//! # Ok::<(), turnwright::Error>(())
//! ```
//!
//! The analyses are methods of [`Game`] and [`Params`]. Each takes a [`Control`], and its answer serialises to the JSON
//! that the command of the same name prints.
//!
//! The features `native` (Cranelift) and `threads` are on by default. Turning them off changes no answer.
//! The feature `import`, also on by default, reads RPG Maker projects.
//!
//! # Compatibility
//!
//! What this reference shows keeps working in later releases. Items that are hidden from it serve the command and the
//! Python package, and may change, as may the wording of any message. Structs of options gain fields, so end their
//! literals with `..Default::default()`.
#![warn(missing_docs)]

mod endless_odds;
mod fight;
mod files;
mod folder;
mod game;
mod hint;
mod host;
#[cfg(feature = "import")]
pub mod import;
pub mod lab;
mod log;
pub mod odds;
mod page;
mod params;
pub mod report;
mod reports;
#[doc(hidden)]
pub mod request;
mod session;
pub mod solve;
mod upgrade;
pub mod versus;

pub use fight::Fight;
#[doc(hidden)]
pub use fight::IncrementalLog;
#[doc(hidden)]
pub use files::{on_each_read, read_file, read_text};
pub use game::{Game, Run};
pub use hint::{Basis, Hint};
pub use host::control_for_this_machine;
#[doc(hidden)]
pub use host::{draw_seed, with_drawn_seed};
pub use log::{Log, Referee};
pub use page::ReplayPage;
pub use params::{Builtin, Params, builtin_games, schema};
pub use reports::Report;
pub use session::Session;
pub use turnwright_fight::log::{Entrant, Header, Leg};
pub use turnwright_fight::{
    Action, Board, Budget, Control, Ending, Engine, Error, Event, Hit, Language, Menu, Modifier, Moment, Named,
    Narrator, OnProgress, Origin, Outcome, Plan, Progress, Record, Rejection, Replay, Result, Setup, Status, Step,
    Unavailable, Unit, Value, View, Wide, Working, WorkingStep,
};
#[doc(hidden)]
pub use turnwright_fight::{Advice, bug, catch_panic, say, words};
pub use turnwright_number::Number;
pub use turnwright_rules::{ColumnAsRead, LeftOut, TableAsRead};
pub use turnwright_rules::{Files, Mistake, Mistakes, Think, ThinkerAim};
pub use upgrade::{RuleChange, Upgrade};
