//! The space that Chinese text has beside Latin letters and digits.

use std::fmt;

/// Joins the pieces of a message. A translator can't know the script of a name, so the space is added here. Nothing is
/// added inside a piece, so a name stays as it is.
pub(crate) struct Joiner {
    pub text: String,
    pub spaces_scripts: bool,
}

impl fmt::Write for Joiner {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if self.spaces_scripts
            && let (Some(last), Some(next)) = (self.text.chars().next_back(), piece.chars().next())
            && (is_han(last) && is_latin(next) || is_latin(last) && is_han(next))
        {
            self.text.push(' ');
        }
        self.text.push_str(piece);
        Ok(())
    }
}

fn is_han(letter: char) -> bool {
    matches!(letter, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
}

/// It takes in Greek and Cyrillic, which are spaced in the same way.
fn is_latin(letter: char) -> bool {
    letter.is_ascii_graphic() || letter.is_alphabetic() && letter < '\u{530}'
}
