//! The first line of a log.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use turnwright_number::Number;
use turnwright_rules::{Format, Think};

use super::json::check_unique_keys;
use crate::{Error, Named, Rejection, Result, Unit, Value, Wide};

/// The version of the log format. It covers the order in which dice are drawn and events are written.
pub const FORMAT: u64 = 1;

/// What a fight began with.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Header {
    /// The format's version.
    pub format: u64,
    /// Whether the log is compact: it then holds no game, and no events but the free choices and the result.
    #[serde(default, skip_serializing_if = "is_default")]
    pub compact: bool,
    /// Identifies the rules and the data.
    pub fingerprint: String,
    /// The format of the game, in a full log, unless that is 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub game_format: Option<u64>,
    /// The game's title.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// The generator that rolled the dice, if the game has any.
    pub generator: Option<String>,
    /// Its seed, if the game has dice.
    pub seed: Option<Wide>,
    /// The fight's index in its batch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fight: Wide,
    /// Every side's name.
    pub sides: Vec<String>,
    /// The sides that chose freely.
    pub free: Vec<String>,
    /// Those of them that chose by thinking.
    #[serde(default, skip_serializing_if = "is_default")]
    pub think: Vec<Think>,
    /// Those that a policy chooses for, in a fight under way. To a log, their choices are like any others.
    #[serde(skip)]
    #[doc(hidden)]
    pub followers: Vec<String>,
    /// The skills that the free sides went without.
    #[serde(default, skip_serializing_if = "is_default")]
    pub without: Vec<String>,
    /// The earlier fights that lead to where this one begins, oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Vec<Leg>,
    /// The label of each skill whose label is not its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill_labels: BTreeMap<String, String>,
    /// The label of each status whose label is not its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub status_labels: BTreeMap<String, String>,
    /// For each stat that another caps, that other stat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caps: BTreeMap<String, String>,
    /// The stats whose values are the ids of units.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit_stats: Vec<String>,
    /// The units that start on the field, for each side whose `field` limits them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub field: BTreeMap<String, BTreeSet<usize>>,
    /// The starting units that have no skills, in a game whose other units do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_skills: BTreeSet<usize>,
    /// The stats whose changes are not narrated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quiet_stats: BTreeSet<String>,
    /// The vars whose changes are not narrated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quiet_vars: BTreeSet<String>,
    /// The fields of statuses whose changes are not narrated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quiet_fields: BTreeSet<String>,
    /// The stats that only a unit's own side may see.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret_stats: BTreeSet<String>,
    /// The vars that no side may see.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret_vars: BTreeSet<String>,
    /// The starting units, in a full log.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "strict_units")]
    pub units: Option<Vec<Unit>>,
    /// The starting units without their stats, in a compact log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lineup: Option<Vec<Entrant>>,
    /// The whole game, in a full log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<Box<RawValue>>,
}

/// One of the earlier fights that lead to where a fight begins: enough to fight it again, up to a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Leg {
    /// Its seed.
    pub seed: Option<Wide>,
    /// Its index in its batch.
    pub fight: Wide,
    /// The sides that chose freely.
    pub free: Vec<String>,
    /// The skills that they went without.
    pub without: Vec<String>,
    /// Their choices, each as its index in the menu.
    pub choices: Vec<u32>,
    /// The round before which it stops.
    pub round: u64,
}

/// A unit of a compact log's line-up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entrant {
    /// Its name.
    pub name: String,
    /// Its side's name.
    pub side: String,
    /// Its key in the catalogue, if it comes from one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Value>,
}

/// Reads a header's units, and refuses any key that a unit doesn't have. [`Unit`] itself skips such keys, since callers
/// read it from answers that may gain fields.
fn strict_units<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Unit>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, expecting = "a unit")]
    struct StrictUnit {
        name: String,
        side: String,
        alive: bool,
        hp: Option<Number>,
        stats: Named<Value>,
    }
    let unit = |StrictUnit { name, side, alive, hp, stats }| Unit { name, side, alive, hp, stats };
    Ok(Option::<Vec<StrictUnit>>::deserialize(deserializer)?.map(|units| units.into_iter().map(unit).collect()))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Header {
    /// Reads the first line of the log called `name`.
    pub(crate) fn parse(name: &str, line: &[u8]) -> Result<Header> {
        let problem = match check_unique_keys(line).and_then(|()| serde_json::from_slice::<Header>(line)) {
            Ok(header) => return check_format(name, "log", header.format, FORMAT).map(|()| header),
            Err(error) => super::json_problem(&error),
        };
        // Either field shows that the file is meant as a log. It is then rejected, where any other file is bad input.
        #[derive(Default, Deserialize)]
        struct LogMarkers {
            format: Option<u64>,
            event: Option<String>,
        }
        match serde_json::from_slice(line).unwrap_or_default() {
            LogMarkers { format: Some(format), .. } => check_format(name, "log", format, FORMAT)?,
            LogMarkers { event: Some(_), .. } => {}
            _ => {
                let help = "a log is JSON Lines in UTF-8, with a header on its first line";
                return Err(Error::BadInput(format!("{name}:1: this is not a log: {problem}\nhelp: {help}")));
            }
        }
        let why = format!("the header is malformed: {problem}");
        Err(Rejection { line: 1, expected: "a header".into(), found: super::as_json(line), why }.into())
    }

    /// A copy with no units and no game.
    #[doc(hidden)]
    pub fn without_bulk(&self) -> Header {
        Header { units: None, game: None, ..self.clone() }
    }

    /// The names of the engine's own events in this log.
    #[doc(hidden)]
    pub fn log_events(&self) -> &'static [&'static str] {
        self.game_format.map_or(Format::One, |_| Format::LATEST).log_events()
    }

    /// The free sides that the caller chooses for, and not a thinker or a policy.
    pub fn played(&self) -> Vec<&str> {
        let unfollowed = self.free.iter().filter(|side| !self.followers.contains(side));
        unfollowed.map(String::as_str).filter(|side| self.think.iter().all(|think| think.side != *side)).collect()
    }

    /// Whether the game keeps any stat or var from a side.
    pub fn has_secrets(&self) -> bool {
        !self.secret_stats.is_empty() || !self.secret_vars.is_empty()
    }

    /// What people call a skill.
    pub fn skill_label<'a>(&'a self, skill: &'a str) -> &'a str {
        self.skill_labels.get(skill).map_or(skill, String::as_str)
    }

    /// What people call a status.
    pub fn status_label<'a>(&'a self, status: &'a str) -> &'a str {
        self.status_labels.get(status).map_or(status, String::as_str)
    }
}

pub(crate) fn needs_game(name: &str) -> Error {
    Error::BadInput(format!("{name} holds no game")).advise(crate::Advice::NameGame)
}

/// Refuses the file called `name`, a `kind` such as a log or a plan, if its format is not from 1 to `newest`.
pub fn check_format(name: &str, kind: &str, format: u64, newest: u64) -> Result<()> {
    match format {
        0 => Err(Error::BadInput(format!("{name}: there is no {kind} format 0"))),
        _ if format <= newest => Ok(()),
        _ => Err(Error::BadInput(format!(
            "{name} is a {kind} of format {format}, which is newer than this release reads (format {newest})\n\
             help: install a newer Turnwright"
        ))),
    }
}
