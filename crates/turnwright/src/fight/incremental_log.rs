//! Keeps a log up to date with a fight, by writing only what is new.

use std::sync::Arc;

use turnwright_fight::Sink;

use super::Fight;
use crate::{Header, Record, Result};

/// The log of a fight under way, as [`Fight::save`] would write it. The caller holds the text.
///
/// It runs its own copy of the fight, so it doesn't matter who takes the fight's events.
pub struct IncrementalLog {
    /// A fight keeps its header through clones and undos, so the pointer identifies the fight.
    header: Arc<Header>,
    record: Record,
    copy: turnwright_fight::Fight,
    choices: Vec<u32>,
    /// The log's length in bytes before each of `choices`, and then as it stands.
    lengths: Vec<u64>,
}

impl IncrementalLog {
    /// Writes the whole log so far.
    pub fn new(fight: &Fight, record: Record, sink: Sink<'_>) -> Result<IncrementalLog> {
        let copy = fight.restart(record)?;
        let mut length = 0;
        copy.write_header(&mut |text| {
            length += text.len() as u64;
            sink(text)
        })?;
        let mut log =
            IncrementalLog { header: fight.header.clone(), record, copy, choices: Vec::new(), lengths: Vec::new() };
        log.advance(length, sink)?;
        log.extend(fight, sink)?;
        Ok(log)
    }

    /// How many bytes the log has.
    pub fn bytes(&self) -> u64 {
        self.lengths[self.choices.len()]
    }

    /// Drops the choices that `fight` has undone. The caller then cuts the text to [`bytes`](IncrementalLog::bytes).
    /// It gives false if `fight` is another fight or has gone another way, which needs a new log.
    pub fn rewind(&mut self, fight: &Fight) -> bool {
        if !Arc::ptr_eq(&self.header, &fight.header) {
            return false;
        }
        if fight.choices.starts_with(&self.choices) {
            return true;
        }
        if fight.menu().is_none() || !self.choices.starts_with(&fight.choices) {
            return false;
        }
        self.choices.truncate(fight.choices.len());
        self.lengths.truncate(fight.choices.len() + 1);
        self.copy = fight.inner.clone();
        self.copy.set_record(self.record);
        true
    }

    /// Writes what `fight` has added, after a successful [`rewind`](IncrementalLog::rewind). An error leaves the log
    /// unusable.
    pub fn extend(&mut self, fight: &Fight, sink: Sink<'_>) -> Result<()> {
        self.copy.restart_clock();
        for &option in &fight.choices[self.choices.len()..] {
            let length = self.bytes();
            self.copy.choose(option as usize)?;
            self.choices.push(option);
            self.advance(length, sink)?;
        }
        Ok(())
    }

    fn advance(&mut self, mut length: u64, sink: Sink<'_>) -> Result<()> {
        self.copy.advance_into(&mut |text| {
            length += text.len() as u64;
            sink(text)
        })?;
        self.lengths.push(length);
        Ok(())
    }
}
