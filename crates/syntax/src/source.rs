//! Texts, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A text that a user wrote.
#[derive(Debug)]
pub struct Source {
    /// The file or the flag that it came from.
    pub name: String,
    /// The text.
    pub text: String,
    /// Its row and column, if it is one cell of a spreadsheet.
    pub cell: Option<(usize, usize)>,
}

impl Source {
    /// The span of a whole new source.
    pub fn whole(name: &str, text: &str) -> Span {
        Source { name: name.into(), text: text.into(), cell: None }.into_span()
    }

    /// The span of all of it.
    pub fn into_span(self) -> Span {
        Span { start: 0, end: self.text.len(), source: Arc::new(self) }
    }
}

/// A stretch of a source.
#[derive(Clone)]
pub struct Span {
    /// The source.
    pub source: Arc<Source>,
    start: usize,
    end: usize,
}

impl Span {
    /// Another stretch of the same source, moved onto whole characters inside it.
    pub fn at(&self, range: Range<usize>) -> Span {
        let text = &self.source.text;
        let start = text.floor_char_boundary(range.start);
        Span { source: self.source.clone(), start, end: text.ceil_char_boundary(range.end.clamp(start, text.len())) }
    }

    /// From the start of this to the end of `last`.
    pub fn to(&self, last: &Span) -> Span {
        self.at(self.start..last.end)
    }

    /// Its bytes in the source.
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// What it covers.
    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// The line and column where it starts, from 1, or the row and column of its cell.
    pub fn position(&self) -> (usize, usize) {
        self.source.cell.unwrap_or_else(|| {
            let before = &self.source.text[..self.start];
            let line = before.rsplit('\n').next().unwrap_or_default();
            (before.matches('\n').count() + 1, line.chars().count() + 1)
        })
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.position();
        match self.source.cell {
            Some(_) => write!(out, "{}", self.source.name),
            None => write!(out, "{}:{line}:{column}", self.source.name),
        }
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
