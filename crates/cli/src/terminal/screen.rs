//! Standard output.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use anstream::ColorChoice;
use serde::Serialize;
use turnwright::{Error, Result};

use super::{Table, Text};

/// Buffered standard output. A failure to write is kept for [`Screen::finish`], and a closed pipe is no failure.
pub struct Screen {
    out: BufWriter<Stdout>,
    colour: bool,
    failure: Option<io::Error>,
}

impl Screen {
    pub(crate) fn new() -> Screen {
        let colour = anstream::stdout().current_choice() != ColorChoice::Never;
        Screen { out: BufWriter::with_capacity(1 << 16, io::stdout()), colour, failure: None }
    }

    pub fn line(&mut self, text: impl Into<Text>) {
        self.text(text);
        self.blank();
    }

    /// Text with no line end after it.
    pub fn text(&mut self, text: impl Into<Text>) {
        let styled = text.into().to_string();
        match self.colour {
            true => self.bytes(styled.as_bytes()),
            false => anstream::adapter::strip_str(&styled).for_each(|piece| self.bytes(piece.as_bytes())),
        }
    }

    pub fn blank(&mut self) {
        self.bytes(b"\n");
    }

    pub fn table(&mut self, table: &Table) {
        table.lines().for_each(|line| self.line(line));
    }

    /// One line of JSON.
    pub fn json(&mut self, value: &impl Serialize) {
        self.attempt(|out| Ok(serde_json::to_writer(out, value)?));
        self.blank();
    }

    /// A file's contents. A terminal gets its control characters spelt out, and anything else gets it as it is.
    pub fn file(&mut self, bytes: &[u8]) {
        match io::stdout().is_terminal() {
            true => self.bytes(Text::spell_out_file(bytes).as_bytes()),
            false => self.bytes(bytes),
        }
    }

    /// Bytes that hold no user's text, or hold it escaped.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.attempt(|out| out.write_all(bytes));
    }

    /// Whether nobody is reading any more.
    pub fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn flush(&mut self) {
        self.attempt(Write::flush);
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush();
        match self.failure.filter(|error| error.kind() != ErrorKind::BrokenPipe) {
            Some(error) => Err(Error::bad_input(format!("can't write the answer: {error}"))),
            None => Ok(()),
        }
    }

    fn attempt(&mut self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
        if self.failure.is_none() {
            self.failure = write(&mut self.out).err();
        }
    }
}
