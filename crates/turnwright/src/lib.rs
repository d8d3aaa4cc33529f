//! Write a turn-based combat system once, as a small file, and ask it anything.
#![warn(missing_docs)]

mod fight;
mod files;
mod game;
mod host;
pub mod lab;
mod log;
mod params;
mod session;

pub use fight::Fight;
pub use files::read_file;
pub use game::{Game, Run};
pub use host::{control_for_this_machine, draw_seed};
pub use log::{Log, Referee};
pub use params::{Builtin, Params, builtin_games, schema};
pub use session::Session;
pub use turnwright_fight::log::{Entrant, Event, Header, Hit, Leg, Modifier};
pub use turnwright_fight::{
    Action, Board, Budget, Control, Ending, Engine, Error, Menu, Moment, Named, Narrator, OnProgress, Origin, Outcome,
    Plan, Progress, Record, Rejection, Replay, Result, Setup, Status, Step, Unavailable, Unit, Value, Watch, Wide,
    Working, WorkingStep, words,
};
pub use turnwright_number::Number;
pub use turnwright_rules::{Files, Mistake, Mistakes};
