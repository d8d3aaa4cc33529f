//! A word that a game file may hold, as an editor shows it.

use serde::Serialize;

use crate::file::shape::Sort;

/// A word, with what an editor says of it.
#[derive(Clone, Debug, Serialize)]
pub struct Symbol {
    /// The word.
    pub name: String,
    /// What sort of thing it stands for.
    pub kind: Sort,
    /// Its type, or a function's params and result. It is empty where neither is known.
    pub detail: String,
    /// A sentence about it.
    pub help: Option<String>,
    /// A param's default, or the formula that it stands for.
    pub value: Option<String>,
    /// What to write for it, if that is more than its name.
    pub insert: Option<String>,
}

impl Symbol {
    pub(crate) fn new(kind: Sort, name: &str, detail: impl Into<String>) -> Symbol {
        Symbol { name: name.into(), kind, detail: detail.into(), help: None, value: None, insert: None }
    }

    pub(crate) fn with_help(self, help: Option<impl Into<String>>) -> Symbol {
        Symbol { help: help.map(Into::into), ..self }
    }
}
