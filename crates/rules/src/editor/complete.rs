//! Completion, and help for the word under the pointer. Both start from the words that could stand at a place.

use serde::Serialize;
use turnwright_syntax::Mistake;

use super::site::Site;
use super::{Project, Sort, Symbol};

/// Past this many completions, only those that hold what has been typed are given.
const MOST_ITEMS: usize = 1_000;

/// A place in one of a game's [texts](Project::texts).
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
}

/// What could be written at a cursor.
#[derive(Serialize)]
pub struct Completions {
    /// Where the word that they replace starts, on the cursor's line.
    pub column: usize,
    /// The most likely come first.
    pub items: Vec<Symbol>,
    /// Whether some were left out, so that more typing needs another request.
    pub partial: bool,
}

/// The word at a cursor.
#[derive(Serialize)]
pub struct Hover {
    pub column: usize,
    pub end_column: usize,
    #[serde(flatten)]
    pub symbol: Symbol,
}

impl Project<'_> {
    pub fn complete(&self, cursor: Cursor<'_>) -> Result<Completions, Mistake> {
        let Some(site) = Site::at(*self, cursor)? else {
            return Ok(Completions { column: cursor.column, items: Vec::new(), partial: false });
        };
        let (word, mut items) = site.symbols(false);
        let partial = items.len() > MOST_ITEMS;
        if partial {
            let typed = site.text[word.start..site.offset].to_lowercase();
            items.retain(|item| item.name.to_lowercase().contains(&typed));
            items.truncate(MOST_ITEMS);
        }
        Ok(Completions { column: site.column(word.start), items, partial })
    }

    pub fn hover(&self, cursor: Cursor<'_>) -> Result<Option<Hover>, Mistake> {
        let Some(site) = Site::at(*self, cursor)? else { return Ok(None) };
        let (word, symbols) = site.symbols(true);
        let is_call = site.text[word.end..].starts_with('(');
        let named = symbols.into_iter().filter(|symbol| symbol.name == site.text[word.clone()]);
        let symbol = named.min_by_key(|symbol| (symbol.kind == Sort::Function) != is_call);
        let symbol =
            symbol.filter(|symbol| symbol.help.is_some() || !symbol.detail.is_empty() || symbol.value.is_some());
        Ok(symbol.map(|symbol| Hover { column: site.column(word.start), end_column: site.column(word.end), symbol }))
    }
}
