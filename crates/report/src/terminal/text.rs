//! Styled text that is safe to print.

use std::fmt;
use std::ops::Add;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

/// Part or all of one line. Control characters are spelt out as it is made. Join pieces with `+`.
#[derive(Clone, Debug, Default)]
pub struct Text(Vec<(Style, String)>);

impl Text {
    pub fn bold(self) -> Text {
        self.restyle(Style::bold)
    }

    pub fn dim(self) -> Text {
        self.restyle(Style::dimmed)
    }

    /// Green.
    pub fn good(self) -> Text {
        self.colour(AnsiColor::Green)
    }

    /// Red.
    pub fn bad(self) -> Text {
        self.colour(AnsiColor::Red)
    }

    pub fn colour(self, colour: AnsiColor) -> Text {
        self.restyle(|style| style.fg_color(Some(colour.into())))
    }

    /// How many columns of a terminal it takes.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, piece)| piece.width()).sum()
    }

    /// Whether `text` can be printed as it is.
    pub fn is_harmless(text: &str) -> bool {
        !text.chars().any(steers_terminal)
    }

    /// A file's contents, with every control character spelt out but line ends and tabs.
    pub fn spell_out_file(bytes: &[u8]) -> String {
        let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        text.chars().map(|letter| if matches!(letter, '\n' | '\t') { letter.into() } else { spell(letter) }).collect()
    }

    fn restyle(mut self, change: impl Fn(Style) -> Style) -> Text {
        self.0.iter_mut().for_each(|(style, _)| *style = change(*style));
        self
    }
}

/// Control characters, and those that reorder or break a line.
fn steers_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn spell(letter: char) -> String {
    if steers_terminal(letter) { letter.escape_default().collect() } else { letter.into() }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        let safe = if Text::is_harmless(&text) { text } else { text.chars().map(spell).collect() };
        Text(vec![(Style::new(), safe)])
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        text.to_owned().into()
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Text {
        text.clone().into()
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Text;

    fn add(mut self, more: T) -> Text {
        self.0.extend(more.into().0);
        self
    }
}

/// The text with its colour codes, which the output stream drops where they are not wanted.
impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(style, piece)| write!(out, "{style}{piece}{style:#}"))
    }
}
