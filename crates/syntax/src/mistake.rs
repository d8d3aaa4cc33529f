//! Mistakes in what a user gave, and how they are shown.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::ser::{Serialize, SerializeMap, Serializer};
use turnwright_budget::Exhausted;

use crate::Span;

/// The most names that a wrong one is compared with.
const MOST_COMPARED: usize = 10_000;

/// One mistake, with its place.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// What is wrong.
    pub message: String,
    /// What would be right.
    pub help: Option<String>,
    /// Where it is.
    #[doc(hidden)]
    pub span: Option<Span>,
}

impl Mistake {
    /// A mistake at a place.
    #[doc(hidden)]
    pub fn at(span: &Span, message: impl Into<String>) -> Mistake {
        Mistake { message: message.into(), help: None, span: Some(span.clone()) }
    }

    /// A mistake that has no place.
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Mistake {
        Mistake { message: message.into(), help: None, span: None }
    }

    /// The same, with what would be right.
    #[doc(hidden)]
    pub fn help(self, help: impl Into<String>) -> Mistake {
        Mistake { help: Some(help.into()), ..self }
    }

    /// A name that is none of `known`, with the nearest of them.
    #[doc(hidden)]
    pub fn unknown<S: AsRef<str>>(span: &Span, what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Mistake {
        Mistake { help: suggest(name, known), ..Mistake::at(span, format!("there is no {what} `{name}`")) }
    }

    /// The file or the flag that it is in, if it has a place.
    pub fn file(&self) -> Option<&str> {
        self.span.as_ref().map(|span| span.source.name.as_str())
    }

    /// Its line and column, from 1, or the row and column of its cell.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.span.as_ref().map(Span::position)
    }

    /// The message with its source line. It starts with `error: `.
    pub fn render(&self, colour: bool) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(self.message.as_str()));
        if let Some(span) = &self.span {
            group = match excerpt(span) {
                Some((text, line, range)) => {
                    let snippet = Snippet::source(text).path(span.source.name.as_str()).line_start(line);
                    group.element(snippet.annotation(AnnotationKind::Primary.span(range)))
                }
                None => group.element(Origin::path(span.to_string())),
            };
            if span.source.cell.is_some() && !span.source.text.is_empty() {
                group = group.element(Level::NOTE.message(format!("the cell holds: {}", printable(&span.source.text))));
            }
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// The first line of a span, its number and the span within it, unless it is a cell or too long to show.
fn excerpt(span: &Span) -> Option<(&str, usize, std::ops::Range<usize>)> {
    let (text, range) = (&span.source.text, span.range());
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[range.start..].find('\n').map_or(text.len(), |at| range.start + at);
    (span.source.cell.is_none() && (1..4000).contains(&(end - start)))
        .then(|| (&text[start..end], span.position().0, range.start - start..range.end.min(end) - start))
}

fn printable(text: &str) -> String {
    text.chars().take(600).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// The nearest of `known` to `name` as help, if it is near enough to be a slip of the hand.
pub fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    // More edits than this can turn a word into its opposite, as with `dead_enemy` and `dead_ally`.
    const MOST_EDITS: usize = 3;
    let folded = |text: &str| text.to_lowercase().chars().take(64).collect::<String>();
    let wanted = folded(name);
    let with_edits = |other: S| (strsim::osa_distance(&wanted, &folded(other.as_ref())), other);
    let (edits, nearest) = known.into_iter().take(MOST_COMPARED).map(with_edits).min_by_key(|pair| pair.0)?;
    let length = wanted.chars().count();
    (edits <= length.div_ceil(3).min(MOST_EDITS) && edits < length)
        .then(|| format!("did you mean `{}`?", nearest.as_ref()))
}

/// The same, or else a list of them.
pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    const LISTED: usize = 24;
    let known: Vec<S> = known.into_iter().take(MOST_COMPARED).collect();
    if let Some(nearest) = did_you_mean(name, &known) {
        return Some(nearest);
    }
    let mut seen = std::collections::HashSet::new();
    let listed: Vec<&str> = known.iter().map(AsRef::as_ref).filter(|name| seen.insert(*name)).collect();
    (1..=LISTED).contains(&listed.len()).then(|| format!("expected one of: {}", listed.join(", ")))
}

impl Serialize for Mistake {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let position = self.position();
        let mut map = serializer.serialize_map(Some(5))?;
        map.serialize_entry("message", &self.message)?;
        map.serialize_entry("help", &self.help)?;
        map.serialize_entry("file", &self.file())?;
        map.serialize_entry("line", &position.map(|(line, _)| line))?;
        map.serialize_entry("column", &position.map(|(_, column)| column))?;
        map.end()
    }
}

/// One or more mistakes. `Display` shows each with its source line.
#[derive(Clone, Debug)]
pub struct Mistakes(pub Vec<Mistake>);

impl Mistakes {
    /// Mistakes in the order of their places.
    #[doc(hidden)]
    pub fn in_order(mut mistakes: Vec<Mistake>) -> Mistakes {
        mistakes
            .sort_by_key(|mistake| mistake.span.as_ref().map(|span| (span.source.name.clone(), span.range().start)));
        Mistakes(mistakes)
    }

    /// The messages with their source lines, in colour if asked. Each starts with `error: `.
    pub fn render(&self, colour: bool) -> String {
        self.0.iter().map(|mistake| mistake.render(colour)).collect::<Vec<_>>().join("\n\n")
    }
}

impl From<Mistake> for Mistakes {
    fn from(mistake: Mistake) -> Mistakes {
        Mistakes(vec![mistake])
    }
}

/// A spent budget unwinds the loading as a mistake does. Whoever set the budget reports it in the mistake's place.
#[doc(hidden)]
impl From<Exhausted> for Mistake {
    fn from(exhausted: Exhausted) -> Mistake {
        Mistake::new(exhausted.to_string())
    }
}

#[doc(hidden)]
impl From<Exhausted> for Mistakes {
    fn from(exhausted: Exhausted) -> Mistakes {
        Mistake::from(exhausted).into()
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.render(false))
    }
}

impl std::error::Error for Mistakes {}
