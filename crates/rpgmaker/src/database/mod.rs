//! Reading the database's JSON files.

mod rows;

use std::fmt;

pub use rows::*;
use serde::de::{DeserializeOwned, Deserializer, SeqAccess, Visitor};

use crate::Error;

/// The files of the `data` folder that battles need.
pub const FILES: [&str; 11] = [
    "System.json",
    "Actors.json",
    "Classes.json",
    "Skills.json",
    "Items.json",
    "Weapons.json",
    "Armors.json",
    "Enemies.json",
    "Troops.json",
    "States.json",
    "CommonEvents.json",
];

pub struct Database {
    pub system: System,
    pub actors: Rows<Actor>,
    pub classes: Rows<Class>,
    pub skills: Rows<Usable>,
    pub items: Rows<Usable>,
    pub weapons: Rows<Gear>,
    pub armors: Rows<Gear>,
    pub enemies: Rows<Enemy>,
    pub troops: Rows<Troop>,
    pub states: Rows<State>,
    pub common_events: Rows<CommonEvent>,
}

impl Database {
    pub fn read<'a>(file: &dyn Fn(&str) -> Option<&'a [u8]>) -> Result<Database, Error> {
        let json = |name: &'static str| match file(name) {
            Some(bytes) => Ok((name, bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))),
            None => Err(Error::new(name, None, "the file is missing")),
        };
        let (name, bytes) = json("System.json")?;
        let system: System = serde_json::from_slice(bytes).map_err(|error| unreadable(name, None, &error))?;
        if let Some(mode @ 1..) = system.battle_system {
            let mode = if mode == 1 { "Time Progress (Active)" } else { "Time Progress (Wait)" };
            let message = format!(
                "the battle system is {mode}, and only turn-based battles can be imported\n\
                 help: the editor sets it under Database, System 1, Battle System"
            );
            return Err(Error::new(name, None, message));
        }
        let database = Database {
            system,
            actors: Rows::read(json("Actors.json")?)?,
            classes: Rows::read(json("Classes.json")?)?,
            skills: Rows::read(json("Skills.json")?)?,
            items: Rows::read(json("Items.json")?)?,
            weapons: Rows::read(json("Weapons.json")?)?,
            armors: Rows::read(json("Armors.json")?)?,
            enemies: Rows::read(json("Enemies.json")?)?,
            troops: Rows::read(json("Troops.json")?)?,
            states: Rows::read(json("States.json")?)?,
            common_events: Rows::read(json("CommonEvents.json")?)?,
        };
        database.skills.require(1, "the attack")?;
        database.skills.require(2, "guard")?;
        database.states.require(1, "death")?;
        Ok(database)
    }
}

/// The rows of one file. A row's id is its place in the list.
pub struct Rows<T> {
    pub file: &'static str,
    rows: Vec<Option<T>>,
}

impl<T: DeserializeOwned> Rows<T> {
    fn read((file, bytes): (&'static str, &[u8])) -> Result<Rows<T>, Error> {
        let (mut rows, mut json) = (Vec::new(), serde_json::Deserializer::from_slice(bytes));
        json.deserialize_seq(Collector(&mut rows))
            .map_err(|error| unreadable(file, Some(rows.len()).filter(|&row| row > 0), &error))?;
        json.end().map_err(|error| unreadable(file, None, &error))?;
        match rows.first() {
            Some(Some(_)) => Err(Error::new(file, Some(0), "the list must start with null")),
            _ => Ok(Rows { file, rows }),
        }
    }

    pub fn get(&self, id: i64) -> Option<&T> {
        self.rows.get(usize::try_from(id).ok()?)?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (i64, &T)> {
        (0..).zip(&self.rows).filter_map(|(id, row)| Some((id, row.as_ref()?)))
    }

    pub fn error(&self, id: i64, message: impl fmt::Display) -> Error {
        Error::new(self.file, usize::try_from(id).ok(), message)
    }

    fn require(&self, id: i64, role: &str) -> Result<&T, Error> {
        self.get(id).ok_or_else(|| self.error(id, format!("the row is missing, and every battle needs it as {role}")))
    }
}

fn unreadable(file: &'static str, row: Option<usize>, error: &serde_json::Error) -> Error {
    match error.is_eof() {
        true => Error::new(file, row, format!("the file is cut off at line {}", error.line())),
        false => Error::new(file, row, error),
    }
}

/// Keeps the rows as they come, so that an error knows its row.
struct Collector<'a, T>(&'a mut Vec<Option<T>>);

impl<'de, T: DeserializeOwned> Visitor<'de> for Collector<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        while let Some(row) = rows.next_element()? {
            self.0.push(row);
        }
        Ok(())
    }
}
