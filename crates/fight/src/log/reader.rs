//! Reads a log a line at a time.

use std::io::{BufRead, Read};

use serde::de::IgnoredAny;
use turnwright_rules::Game;

use super::{Header, as_json, json_problem, needs_game};
use crate::{Budget, Control, Error, Event, Rejection, Result, Watch};

/// A log whose header has been read. It holds one line at a time.
pub struct Reader<'a> {
    /// The header.
    pub header: Header,
    lines: Lines<'a>,
    control: Control,
}

struct Lines<'a> {
    name: String,
    source: Box<dyn BufRead + 'a>,
    text: Vec<u8>,
    number: u64,
    has_ended: bool,
    has_line_end: bool,
    longest: u64,
    watch: Watch,
}

impl<'a> Reader<'a> {
    /// Reads the header. `name` is for messages, and `control` limits the time taken and the length of a line.
    pub fn new(name: &str, source: impl BufRead + 'a, control: &Control) -> Result<Reader<'a>> {
        // Once parsed, a line takes several times its own size.
        let longest = (control.max_memory / 8).min(1 << 30);
        let control = control.started();
        let (source, watch) = (Box::new(source), control.watch());
        let mut lines = Lines {
            name: name.into(),
            source,
            text: Vec::new(),
            number: 0,
            has_ended: false,
            has_line_end: false,
            longest,
            watch,
        };
        if !lines.advance()? {
            return Err(Error::BadInput(format!("{name} is empty, so it is not a log")));
        }
        let text = std::mem::take(&mut lines.text);
        let header = Header::parse(name, text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text))?;
        Ok(Reader { header, lines, control })
    }

    /// The log's name, for messages.
    pub fn name(&self) -> &str {
        &self.lines.name
    }

    /// The game that a full log holds, loaded within the budgets that the log was opened with.
    pub fn game(&self) -> Result<Game> {
        let json = self.header.game.as_ref().ok_or_else(|| needs_game(self.name()))?;
        self.control.within(|| Ok(Game::from_json(self.name(), json.get())?))
    }

    /// Moves to the next line that is not blank, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        self.lines.advance()
    }

    /// The text of the current line, without its line end. It is empty at the end of the log.
    pub fn text(&self) -> &[u8] {
        &self.lines.text
    }

    /// The number of the current line, from 1 for the header.
    pub fn line(&self) -> u64 {
        self.lines.number
    }

    /// Whether the log stops in the middle of the current line.
    pub(crate) fn is_cut_off(&self) -> bool {
        !self.lines.has_line_end && serde_json::from_slice::<IgnoredAny>(self.text()).is_err_and(|error| error.is_eof())
    }

    /// Moves to the next line and reads its event.
    pub fn next_event(&mut self) -> Result<Option<Event>> {
        if !self.advance()? {
            return Ok(None);
        }
        let malformed = |error| self.reject("an event".into(), format!("this is no event: {}", json_problem(&error)));
        Event::parse(self.text(), self.header.log_events()).map(Some).map_err(malformed)
    }

    /// Rejects the log at the current line.
    pub fn reject(&self, expected: serde_json::Value, why: impl Into<String>) -> Error {
        Rejection { line: self.line(), expected, found: as_json(self.text()), why: why.into() }.into()
    }
}

impl Lines<'_> {
    fn advance(&mut self) -> Result<bool> {
        while !self.has_ended {
            self.text.clear();
            self.number += 1;
            if self.number.is_multiple_of(4096) {
                self.watch.check()?;
            }
            let read = self.source.by_ref().take(self.longest + 1).read_until(b'\n', &mut self.text);
            let size = read.map_err(|error| Error::BadInput(format!("can't read {}: {error}", self.name)))?;
            if size as u64 > self.longest {
                let (name, line, longest) = (&self.name, self.number, self.longest);
                let message =
                    format!("{name}:{line}: the line is over {longest} bytes, too long for the memory budget");
                return Err(Error::Budget(Budget::Memory, message));
            }
            self.has_line_end = self.text.ends_with(b"\n");
            self.text.truncate(self.text.trim_ascii_end().len());
            self.has_ended = size == 0;
            if !self.text.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
