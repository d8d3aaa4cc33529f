//! The file of `play --log`, which is brought up to date after every move.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use turnwright::{Fight, IncrementalLog, Record, Result};

use crate::output_file::{OutputFile, unwritable};

/// A new fight replaces the file whole. After that, a move appends its lines and an undo cuts them off.
pub struct LogFile<'a> {
    /// Without a path, nothing is written.
    path: Option<&'a Path>,
    record: Record,
    /// What the file holds. It is `None` at first and after an error, so that the next update replaces the file.
    log: Option<IncrementalLog>,
}

impl<'a> LogFile<'a> {
    pub fn new(path: Option<&'a Path>, record: Record) -> LogFile<'a> {
        LogFile { path, record, log: None }
    }

    pub fn update(&mut self, fight: &Fight) -> Result<()> {
        let Some(path) = self.path else { return Ok(()) };
        // The path may be a pipe, or something else may have changed the file.
        let is_as_left =
            |log: &IncrementalLog| fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() == log.bytes());
        let current = self.log.take().filter(is_as_left).and_then(|mut log| log.rewind(fight).then_some(log));
        self.log = Some(match current {
            Some(log) => edit(path, log, fight)?,
            None => replace(path, fight, self.record)?,
        });
        Ok(())
    }
}

fn replace(path: &Path, fight: &Fight, record: Record) -> Result<IncrementalLog> {
    let mut file = OutputFile::create(path)?;
    let log =
        IncrementalLog::new(fight, record, &mut |text| file.write_all(text).map_err(|error| unwritable(path, &error)))?;
    file.commit().map(|()| log)
}

/// Changes the file in place. If the new lines can't all be written, none is kept.
fn edit(path: &Path, mut log: IncrementalLog, fight: &Fight) -> Result<IncrementalLog> {
    let (failed, kept) = (|error| unwritable(path, &error), log.bytes());
    let mut file = File::options().write(true).open(path).map_err(failed)?;
    if file.seek(SeekFrom::End(0)).map_err(failed)? != kept {
        file.set_len(kept).and_then(|()| file.seek(SeekFrom::End(0))).map_err(failed)?;
    }
    if let Err(error) = log.extend(fight, &mut |lines| append(&mut file, lines).map_err(failed)) {
        file.set_len(kept).map_err(failed)?;
        return Err(error);
    }
    if fight.menu().is_none() {
        file.sync_all().map_err(failed)?;
    }
    Ok(log)
}

/// Appends whole lines in one call. A file takes only part of them when it can't grow, and a second call could then get
/// the process killed with half a line on disk.
fn append(file: &mut File, lines: &[u8]) -> io::Result<()> {
    if file.write(lines)? == lines.len() { Ok(()) } else { Err(io::ErrorKind::StorageFull.into()) }
}
