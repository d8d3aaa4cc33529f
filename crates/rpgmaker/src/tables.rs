//! The tables being written, and what they have in common.

use std::collections::{BTreeMap, BTreeSet};

use turnwright_tables::CsvWriter;

use crate::database::{Database, Trait};
use crate::left_out::{Kind, LeftOut, excerpt, note_tags};

/// Each table of the built-in game, with its columns.
pub const COLUMNS: [(&str, &str); 15] = [
    ("traits", "key code data value state skill"),
    ("effects", "key code data value1 value2 state skill"),
    (
        "skills",
        "name label is_item consumable in_battle skill_type weapon_types mp_cost tp_cost scope speed success_rate \
         repeats tp_gain hit_type damage_type element variance critical formula effects",
    ),
    ("goods", "id skill"),
    ("states", "name label restriction removal_timing min_turns max_turns chance_by_damage ends_by_restriction traits"),
    ("gear", "key name is_weapon gear_type slot_type mhp mmp atk def mat mdf agi luk traits"),
    ("curves", "class level mhp mmp atk def mat mdf agi luk"),
    ("learnings", "class level skill"),
    ("heroes", "key name actor class traits equips test_level test_equips"),
    ("patterns", "key skill rating condition first second state"),
    ("monsters", "id name mhp mmp atk def mat mdf agi luk traits patterns"),
    ("pages", "key span condition script"),
    ("common_events", "id script"),
    ("troops", "id name pages"),
    ("troop_members", "troop name enemy hidden"),
];

/// The cells of a row, from values of any types.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { [$($cell.to_string()),*] };
}
pub(crate) use cells;

pub struct Tables<'a> {
    pub database: &'a Database,
    pub written: BTreeMap<&'static str, CsvWriter>,
    pub left_out: Vec<LeftOut>,
    pub notes: Vec<String>,
    /// The switches and variables that some script sets.
    pub switches: BTreeSet<i64>,
    pub variables: BTreeSet<i64>,
    /// The file and row being translated.
    pub place: String,
    listed: BTreeSet<(String, String)>,
    labels: BTreeSet<(&'static str, String)>,
}

impl<'a> Tables<'a> {
    pub fn new(database: &'a Database) -> Tables<'a> {
        let mut tables = Tables {
            database,
            written: BTreeMap::new(),
            left_out: Vec::new(),
            notes: Vec::new(),
            switches: BTreeSet::new(),
            variables: BTreeSet::new(),
            place: String::new(),
            listed: BTreeSet::new(),
            labels: BTreeSet::new(),
        };
        COLUMNS.iter().for_each(|(table, columns)| tables.row(table, columns.split(' ')));
        tables
    }

    pub fn row(&mut self, table: &'static str, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.written.entry(table).or_default().row(cells);
    }

    /// Moves on to a row of the database, and lists the tags of its note.
    pub fn begin(&mut self, file: &str, id: i64, name: &str, note: &str) {
        self.place = place(file, id, name);
        self.leave_out_tags(note);
    }

    pub fn leave_out_tags(&mut self, note: &str) {
        note_tags(note).for_each(|tag| self.leave_out(Kind::NoteTag, format!("<{}>", excerpt(tag))));
    }

    pub fn leave_out(&mut self, kind: Kind, what: String) {
        if self.listed.insert((self.place.clone(), what.clone())) {
            self.left_out.push(LeftOut { kind, place: self.place.clone(), what });
        }
    }

    /// A label that no other row of the table has, and that can't be taken for a row's name.
    pub fn label(&mut self, table: &'static str, name: &str, key: &str) -> String {
        let name = shown_name(name, key);
        let is_reserved =
            ["skill", "item", "state", "auto"].contains(&name.trim_end_matches(|c: char| c.is_ascii_digit()));
        let is_free = name == key || !is_reserved && self.labels.insert((table, name.clone()));
        if is_free { name } else { format!("{name} ({key})") }
    }

    /// The name of a skill, if the database has it.
    pub fn skill(&mut self, id: i64) -> Option<String> {
        self.reference("skill", id, self.database.skills.get(id).is_some())
    }

    /// The name of a state, if the database has it.
    pub fn state(&mut self, id: i64) -> Option<String> {
        self.reference("state", id, self.database.states.get(id).is_some())
    }

    pub fn reference(&mut self, noun: &str, id: i64, exists: bool) -> Option<String> {
        if !exists {
            self.leave_out(Kind::Entry, format!("there is no {noun} {id}"));
        }
        exists.then(|| format!("{noun}{id}"))
    }

    /// Writes a row's traits, and gives their keys.
    pub fn traits(&mut self, owner: &str, traits: &[Trait]) -> Vec<String> {
        let mut write = |(place, found): (usize, &Trait)| {
            let (mut state, mut skill) = (String::new(), String::new());
            match (found.code, found.data_id) {
                (14 | 32, id) => state = self.state(id)?,
                (35 | 43 | 44, id) => skill = self.skill(id)?,
                (12 | 21, 0..8) | (22 | 23, 0..10) | (11 | 13 | 31 | 33 | 34 | 41 | 42 | 51..=55 | 61..=64, _) => {}
                (code, id) => {
                    self.leave_out(Kind::Entry, format!("there is no trait {code} with the data {id}"));
                    return None;
                }
            }
            let key = format!("{owner}_{place}");
            self.row("traits", cells![key, found.code, found.data_id, number(found.value), state, skill]);
            Some(key)
        };
        (1..).zip(traits).filter_map(&mut write).collect()
    }
}

pub fn place(file: &str, id: i64, name: &str) -> String {
    if name.is_empty() { format!("{file}, row {id}") } else { format!("{file}, row {id} ({})", excerpt(name)) }
}

/// A row's name, or its key if a table would read the name as none.
pub fn shown_name(name: &str, key: &str) -> String {
    let name = excerpt(name);
    if name.is_empty() || name == "none" { key.into() } else { name }
}

/// The editor stores 7% as 0.07000000000000001, so numbers are taken to six places.
pub fn number(value: f64) -> f64 {
    (value.clamp(-1e12, 1e12) * 1e6).round() / 1e6 + 0.0
}
