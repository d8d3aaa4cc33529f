//! Runs one fight: its choices, its log, and the checking of logs.
//!
//! It also holds what every analysis shares: [`Error`], [`Control`], [`Setup`], and the steps from a game to a machine
//! ([`options`], [`executable`], [`seed_machine`], [`fault_error`]).
#![warn(missing_docs)]

mod advice;
mod board;
mod change;
mod compile;
mod compiled_game;
mod control;
mod error;
mod event;
mod field;
mod fight;
mod held_statuses;
mod judge;
pub mod log;
mod narrator;
mod non_exhaustive;
mod open;
mod origin;
mod outcome;
mod plan;
mod recorder;
mod replay;
mod rule_words;
mod runner;
mod setup;
mod step;
mod unit_table;
mod value;
mod verify;
mod view;
pub mod words;
mod working;

pub use advice::Advice;
pub use board::{Board, Moment, Status};
pub use compile::{Build, lower};
pub use compiled_game::CompiledGame;
pub use control::{Control, OnProgress, Progress, Watch};
pub use error::{Budget, Error, Rejection, Result, bug, catch_panic};
pub use event::{Decoder, Event, Hit, Modifier};
pub use fight::Fight;
pub use judge::judge;
pub use narrator::Narrator;
pub use non_exhaustive::NonExhaustive;
pub use open::compilations;
pub use origin::{Origin, origin_at, origin_in_log};
pub use outcome::{Ending, Outcome, Unit};
pub use plan::{Plan, Thought};
pub use recorder::{Listener, Record, Sink};
pub use replay::Replay;
pub use runner::{executable, fault_error};
pub use setup::{Setup, options, seed_machine};
pub use step::{Action, Menu, Step, Unavailable};
pub use turnwright_machine::Engine;
pub use turnwright_messages::{Language, say};
pub use unit_table::{UnitColumns, UnitTable};
pub use value::{Named, Value, Wide};
pub use verify::{Referee, Resumed, resume, verify};
pub use view::View;
pub use working::{Working, WorkingStep};
