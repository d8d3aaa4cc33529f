//! A way to play, in a form that outlasts the search that found it.
//!
//! A policy knows a position only by what the game shows: named cells of its state, the menu, and where those are not
//! enough, the choices already made in the round. Nothing in it depends on how the game was compiled.
#![warn(missing_docs)]

mod column;
mod follower;
mod reader;
mod save;

use std::fmt;
use std::sync::Arc;

pub use follower::Follower;
pub use reader::Reader;
pub use save::save;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use turnwright_fight::log::check_format;
use turnwright_fight::words::list;
use turnwright_fight::{Advice, Control, Error, Result, Setup, Value};
use turnwright_rules::Game;
use turnwright_space::{Scope, ShortCuts, Space};

/// The newest format of a policy file. Format 1 names the state by the arrays of that release.
const FORMAT: u64 = 2;

const KIND: &str = "policy";

/// What some sides do in each position that their play can reach. It is cheap to clone.
#[derive(Clone)]
pub struct Policy {
    /// For messages.
    name: Arc<str>,
    file: Arc<File>,
}

/// The fields of each option.
type Menu = Vec<Map<String, Json>>;

#[derive(Deserialize)]
struct Preface {
    kind: Option<String>,
    format: Option<u64>,
}

#[derive(Deserialize)]
struct File {
    #[serde(flatten)]
    heading: Heading,
    menus: Vec<Menu>,
    moves: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    kind: String,
    format: u64,
    game: String,
    fingerprint: String,
    sides: Vec<String>,
    without: Vec<String>,
    /// Whether moves go by the choices already made in the round.
    remembers: bool,
    /// The variables that moves go by, such as `unit[0].stat.hp`.
    state: Vec<String>,
}

/// The value of each variable, the menu, the option to take, and the options already taken in the round.
#[derive(Serialize, Deserialize)]
struct Move(Box<[Value]>, u32, u32, #[serde(default, skip_serializing_if = "<[u32]>::is_empty")] Box<[u32]>);

impl Policy {
    /// Reads a policy file. `name` is for messages.
    pub fn from_json(name: &str, json: &[u8]) -> Result<Policy> {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let broken = |why: &dyn fmt::Display| {
            Error::BadInput(format!("{name} is not a policy: {why}")).advise(Advice::MakePolicy)
        };
        let preface: Preface = serde_json::from_slice(json).map_err(|error| broken(&error))?;
        let (Some(KIND), Some(format)) = (preface.kind.as_deref(), preface.format) else {
            return Err(broken(&"it lacks a `format`, or a `kind` of \"policy\""));
        };
        check_format(name, KIND, format, FORMAT)?;
        let file: File = serde_json::from_slice(json).map_err(|error| broken(&error))?;
        if file.heading.sides.is_empty() {
            return Err(broken(&"it names no sides"));
        }
        let is_sound = |Move(state, menu, pick, after): &Move| {
            let fits_menu = file.menus.get(*menu as usize).is_some_and(|menu| (*pick as usize) < menu.len());
            fits_menu && state.len() == file.heading.state.len() && (file.heading.remembers || after.is_empty())
        };
        match file.moves.iter().position(|entry| !is_sound(entry)) {
            Some(at) => Err(broken(&format_args!("move {} doesn't fit its `state`, `menus` or `remembers`", at + 1))),
            None => Ok(Policy { name: name.into(), file: Arc::new(file) }),
        }
    }

    /// The text of its file, with a line for each menu and each move.
    pub fn to_json(&self) -> String {
        fn lines<T: Serialize>(items: &[T]) -> String {
            let lines = items.iter().map(|item| serde_json::to_string(item).unwrap_or_default());
            format!("[\n{}\n]", lines.collect::<Vec<_>>().join(",\n"))
        }
        let File { heading, menus, moves } = &*self.file;
        let mut heading = serde_json::to_string(heading).unwrap_or_default();
        heading.pop();
        format!("{heading},\n\"menus\":{},\n\"moves\":{}}}\n", lines(menus), lines(moves))
    }

    /// The sides that it plays.
    pub fn sides(&self) -> &[String] {
        &self.file.heading.sides
    }

    /// The fingerprint of the game, with its params, that it was made for. It can be followed in any game that it fits.
    pub fn fingerprint(&self) -> &str {
        &self.file.heading.fingerprint
    }

    /// How many positions it has a move for.
    pub fn moves(&self) -> usize {
        self.file.moves.len()
    }

    /// `setup`, with the sides that it plays and without the skills that it did without.
    #[doc(hidden)]
    pub fn setup(&self, setup: &Setup) -> Result<Setup> {
        let Heading { sides, without, .. } = &self.file.heading;
        let fits = |given: &[String], own: &[String]| {
            given.is_empty()
                || given.iter().all(|name| own.contains(name)) && own.iter().all(|name| given.contains(name))
        };
        if !fits(&setup.sides, sides) || !fits(&setup.without, without) {
            let error = Error::BadInput(format!("{} plays {} as it was made to", self.name, list(sides)));
            return Err(error.advise(Advice::LeaveSidesToPolicy));
        }
        Ok(Setup { sides: sides.clone(), without: without.clone(), ..setup.clone() })
    }

    /// Compiles a game for a [`Reader`] of this policy. `setup` must have come from [`Policy::setup`].
    #[doc(hidden)]
    pub fn space(&self, game: &Game, setup: &Setup, scope: Scope<'_>, control: &Control) -> Result<Space> {
        let counters: Vec<String> = self.file.heading.state.iter().filter_map(|name| column::counter(name)).collect();
        // A policy knows units by their slots.
        let short_cuts = ShortCuts { like_units: false, ..scope.short_cuts };
        let space = Space::new(game, setup, Scope { policy_counters: Some(&counters), short_cuts, ..scope }, control)?;
        Ok(space.watching(column::Column::of_policy(self, &space)?.iter().map(|column| column.variable.array)))
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Policy").field("sides", &self.sides()).field("moves", &self.moves()).finish_non_exhaustive()
    }
}
