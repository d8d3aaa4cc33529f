//! Rebuilds a fight from its log's events alone.

use crate::log::{Header, Reader, needs_game};
use crate::{Board, Ending, Event, Outcome, Result};

/// Walks through a log, checking that each event follows from those before it. It runs no rules.
pub struct Replay<'a> {
    reader: Reader<'a>,
    board: Board,
    ending: Option<Ending>,
}

impl<'a> Replay<'a> {
    /// Starts before the first event.
    #[doc(hidden)]
    pub fn new(reader: Reader<'a>) -> Result<Replay<'a>> {
        if reader.header.units.is_none() {
            return Err(needs_game(reader.name()));
        }
        Ok(Replay { board: Board::new(&reader.header), reader, ending: None })
    }

    /// The log's header.
    pub fn header(&self) -> &Header {
        &self.reader.header
    }

    /// The state after the last event.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The next event, once it is applied to the board, or `None` at the end of the log.
    pub fn next_event(&mut self) -> Result<Option<Event>> {
        let Some(event) = self.reader.next_event()? else { return Ok(None) };
        if self.ending.is_some() {
            return Err(self.reader.reject(serde_json::Value::Null, "the log goes on after its result"));
        }
        let unchained =
            |expected: String| self.reader.reject(expected.into(), "this doesn't follow from the lines before");
        self.board.apply(&event).map_err(unchained)?;
        if let Event::Result(ending) = &event {
            if ending.winner.as_ref().is_some_and(|winner| !self.header().sides.contains(winner)) {
                return Err(self.reader.reject("one of the header's sides".into(), "the winner is not a side"));
            }
            self.ending = Some(ending.clone());
        }
        Ok(Some(event))
    }

    /// Reads the rest of the log, and gives its outcome.
    pub fn finish(mut self) -> Result<Outcome> {
        while self.next_event()?.is_some() {}
        let seed = self.header().seed.map(|seed| seed.0);
        match self.ending {
            Some(ending) => Ok(Outcome::new(ending, self.board.into_units(), seed)),
            None => Err(self.reader.reject("a `result` event".into(), "the log has no result")),
        }
    }
}
