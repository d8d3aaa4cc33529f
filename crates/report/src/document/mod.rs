//! The document model. All of its text is plain, and each renderer makes it safe for its own medium.

mod chart;
mod table;

use serde::{Deserialize, Serialize};
use turnwright_fight::Language;

pub use chart::{Datum, HeatMap, Histogram, Line, LineChart, Quantity, Series};
pub use table::{Bar, Cell, Column, Look, Row, RowKind, Table};

/// A report of one answer. It can be sent with serde to a process of the same release, to be a chapter there.
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Document {
    /// What sort of report it is, such as `Odds`.
    pub kind: String,
    /// The language of its text, and so of all that a renderer adds.
    pub language: Language,
    /// What it is about: the title of a game.
    pub subject: String,
    /// The answer, in a sentence.
    pub headline: String,
    /// What the answer rests on, such as `seed 7`.
    pub facts: Vec<String>,
    /// Why the answer is not the whole answer.
    pub warning: Option<String>,
    pub sections: Vec<Section>,
    /// The reports that it gathers, which follow its sections.
    pub chapters: Vec<Chapter>,
}

/// One report among several.
#[derive(Clone, Serialize, Deserialize)]
pub struct Chapter {
    pub title: String,
    /// A remark for its reader.
    pub note: String,
    /// What was asked, as code.
    pub source: String,
    pub document: Document,
    /// The same in English, if that is not its language and CSV is wanted. Programs read CSV, so it is always English.
    pub in_english: Option<Document>,
}

/// A figure, with its title.
#[derive(Clone, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    /// How to read the figure.
    pub note: String,
    pub figure: Figure,
    /// Whether it takes the whole width of a page.
    pub is_wide: bool,
    pub media: Media,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Figure {
    Statements(Vec<Statement>),
    Table(Table),
    Histogram(Histogram),
    LineChart(LineChart),
    HeatMap(HeatMap),
}

/// Where a section appears. A section is left out of a medium in which it would only repeat another.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Media {
    pub terminal: bool,
    pub page: bool,
    /// CSV holds only tables, whatever this says.
    pub csv: bool,
}

/// A sentence, which may follow a one-word verdict and have details below it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Statement {
    pub verdict: Option<(String, Tone)>,
    pub text: String,
    pub details: Vec<String>,
}

/// How some text stands out.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Faint,
    Good,
    Bad,
}

impl Media {
    pub const ALL: Media = Media { terminal: true, page: true, csv: true };
    pub const PAGE: Media = Media { terminal: false, page: true, csv: false };
    pub const TERMINAL: Media = Media { terminal: true, page: false, csv: false };
}

impl Section {
    pub fn new(title: impl Into<String>, note: impl Into<String>, figure: Figure) -> Section {
        Section { title: title.into(), note: note.into(), figure, is_wide: false, media: Media::ALL }
    }

    pub fn table(title: impl Into<String>, note: impl Into<String>, table: Table) -> Section {
        Section::new(title, note, Figure::Table(table))
    }

    pub fn statements(title: impl Into<String>, statements: impl IntoIterator<Item = Statement>) -> Section {
        Section::new(title, "", Figure::Statements(statements.into_iter().collect()))
    }

    pub fn wide(self) -> Section {
        Section { is_wide: true, ..self }
    }

    pub fn only_in(self, media: Media) -> Section {
        Section { media, ..self }
    }
}

impl Statement {
    pub fn new(text: impl Into<String>) -> Statement {
        Statement { verdict: None, text: text.into(), details: Vec::new() }
    }

    pub fn verdict(word: impl Into<String>, tone: Tone, text: impl Into<String>) -> Statement {
        Statement { verdict: Some((word.into(), tone)), ..Statement::new(text) }
    }

    pub fn with_details(self, details: impl IntoIterator<Item = String>) -> Statement {
        Statement { details: details.into_iter().collect(), ..self }
    }
}
