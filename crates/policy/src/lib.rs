//! A way to play, in a form that outlasts the search that found it.
//!
//! A policy knows a position only by what the game shows: named cells of its state, the menu, and where those are not
//! enough, the choices already made in the round. Nothing in it depends on how the game was compiled.
#![warn(missing_docs)]

mod column;
mod follower;
mod opponent;
mod reader;
mod save;

use std::fmt;
use std::sync::Arc;

pub use follower::Follower;
pub use opponent::Opponent;
pub use reader::Reader;
pub use save::{save, save_rivals};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use turnwright_explore::Pick;
use turnwright_fight::log::check_format;
use turnwright_fight::words::list;
use turnwright_fight::{Advice, Control, Error, Result, Setup, Value};
use turnwright_number::Number;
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
    /// Whether the sides play against each other. Each can then be followed alone, and sees no secret of the other's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    rivals: bool,
    without: Vec<String>,
    /// Whether moves go by the choices already made in the round.
    remembers: bool,
    /// The variables that moves go by, such as `unit[0].stat.hp`.
    state: Vec<String>,
}

/// The value of each variable, the menu, what to take, and the options already taken in the round.
#[derive(Serialize, Deserialize)]
struct Move(Box<[Value]>, u32, Taken, #[serde(default, skip_serializing_if = "<[u32]>::is_empty")] Box<[u32]>);

/// A [`Pick`], as a file has it.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected the index of an option, or a weight for each")]
enum Taken {
    Option(u32),
    Weights(Box<[Number]>),
}

impl Taken {
    fn of(pick: &Pick) -> Taken {
        match pick {
            Pick::Pure(option) => Taken::Option(*option as u32),
            Pick::Mixed(weights) => Taken::Weights(weights.clone()),
        }
    }

    fn pick(&self) -> Pick {
        match self {
            Taken::Option(option) => Pick::Pure(*option as usize),
            Taken::Weights(weights) => Pick::Mixed(weights.clone()),
        }
    }

    fn fits(&self, menu: &Menu, remembers: bool) -> bool {
        match self {
            Taken::Option(option) => (*option as usize) < menu.len(),
            Taken::Weights(weights) => {
                let least_and_most = weights.iter().min().zip(weights.iter().max());
                let are_weights = least_and_most.is_some_and(|(least, most)| *least >= Number::ZERO && !most.is_zero());
                are_weights && weights.len() == menu.len() && !remembers
            }
        }
    }
}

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
        let is_sound = |Move(state, menu, taken, after): &Move| {
            let fits_menu = file.menus.get(*menu as usize).is_some_and(|menu| taken.fits(menu, file.heading.remembers));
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

    /// Whether it picks any move at random.
    pub fn is_mixed(&self) -> bool {
        self.file.moves.iter().any(|entry| matches!(entry.2, Taken::Weights(_)))
    }

    /// `setup`, with the sides that it plays and without the skills that it did without. Of sides that are rivals,
    /// it plays only those that `setup` names, if that names any.
    #[doc(hidden)]
    pub fn setup(&self, setup: &Setup) -> Result<Setup> {
        let Heading { sides, without, rivals, .. } = &self.file.heading;
        let is_part = *rivals && !setup.sides.is_empty() && setup.sides.iter().all(|side| sides.contains(side));
        let sides = if is_part { &setup.sides } else { sides };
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
        let rivals = scope.rivals || self.file.heading.rivals;
        let scope = Scope { policy_counters: Some(&counters), short_cuts, rivals, ..scope };
        let space = Space::new(game, setup, scope, control)?;
        Ok(space.watching(column::Column::of_policy(self, &space)?.iter().map(|column| column.variable.array)))
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Policy").field("sides", &self.sides()).field("moves", &self.moves()).finish_non_exhaustive()
    }
}
