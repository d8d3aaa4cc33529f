//! A fight as the page's script takes it: steps that each set some text. `assets/replay/timeline.js` reads it.
//!
//! Figures are text here, since JavaScript's numbers aren't exact.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

#[derive(Serialize)]
pub(super) struct ReplayData {
    pub sides: Vec<String>,
    /// Each side's colour, as CSS.
    pub colours: Vec<String>,
    pub units: Vec<Member>,
    pub caps: BTreeMap<String, String>,
    /// The stats that a card lists only when the reader asks for all.
    pub quiet: BTreeSet<String>,
    /// The first step holds the starting state.
    pub steps: Vec<Step>,
}

#[derive(Serialize)]
pub(super) struct Member {
    pub name: String,
    pub side: usize,
}

/// A line of the narration, with all that changes along with it.
#[derive(Default, Serialize)]
pub(super) struct Step {
    pub kind: &'static str,
    pub text: String,
    pub round: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit: Option<Hit>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

#[derive(Serialize)]
pub(super) struct Hit {
    pub figure: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub critical: bool,
    /// Each stage of the figure: what it is, and what it comes to.
    pub working: Vec<(String, String)>,
}

/// Sets a named entry in a group of a unit, or of the fight. With no text, it takes the entry away.
#[derive(Serialize)]
pub(super) struct Change(pub Option<usize>, pub Group, pub String, pub Option<String>);

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Group {
    Life,
    Stat,
    Status,
    Skill,
}

/// JSON that can stand inside a `script` element: with no `<`, no name can end the element or open a comment.
pub(super) fn inline_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("every key is a string").replace('<', "\\u003c")
}
