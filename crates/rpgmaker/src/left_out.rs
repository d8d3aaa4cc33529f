//! What a project has and its game doesn't.

use serde::Serialize;

/// One thing that the imported game leaves out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// What sort of thing it is.
    pub kind: Kind,
    /// Its file and row.
    pub place: String,
    /// The thing itself, and what the game does without it.
    pub what: String,
}

/// A sort of thing that is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A damage formula that RPG Maker silently turns into 0.
    BrokenFormula,
    /// A damage formula, or a part of one, that can't be translated.
    Formula,
    /// A plugin that is on.
    Plugin,
    /// A tag in a row's note.
    NoteTag,
    /// A script in an event.
    Script,
    /// Any other event command that may change a battle.
    EventCommand,
    /// An unknown trait or effect, or a reference to a row that doesn't exist.
    Entry,
}

impl Kind {
    /// What to call one of these.
    pub fn noun(self) -> &'static str {
        match self {
            Kind::BrokenFormula => "broken formula",
            Kind::Formula => "formula",
            Kind::Plugin => "plugin",
            Kind::NoteTag => "note tag",
            Kind::Script => "script",
            Kind::EventCommand => "event command",
            Kind::Entry => "unknown reference",
        }
    }
}

impl std::fmt::Display for LeftOut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}: {}", self.kind.noun(), self.place, self.what)
    }
}

/// Such as "2 plugins, 1 script". The entries are sorted by kind.
pub fn summary(entries: &[LeftOut]) -> Option<String> {
    let count =
        |same: &[LeftOut]| format!("{} {}{}", same.len(), same[0].kind.noun(), if same.len() > 1 { "s" } else { "" });
    let counts: Vec<String> = entries.chunk_by(|a, b| a.kind == b.kind).map(count).collect();
    (!counts.is_empty()).then(|| counts.join(", "))
}

pub fn list(entries: &[LeftOut]) -> String {
    match summary(entries) {
        Some(summary) => entries
            .iter()
            .fold(format!("The game leaves out {summary}.\n\n"), |list, entry| list + &entry.to_string() + "\n"),
        None => "The game leaves nothing out.\n".into(),
    }
}

/// The tags of a note, as RPG Maker finds them: `<name>` or `<name:value>`. A closing tag is not listed again.
pub fn note_tags(note: &str) -> impl Iterator<Item = &str> {
    let tags = note.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
    tags.filter(|tag| !tag.is_empty() && !tag.starts_with('/'))
}

/// The start of a user's text, on one line.
pub fn excerpt(text: &str) -> String {
    let line = text.replace(char::is_control, " ");
    match line.trim().char_indices().nth(120) {
        Some((end, _)) => format!("{}…", &line.trim()[..end]),
        None => line.trim().into(),
    }
}
