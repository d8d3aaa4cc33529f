//! Replays, as HTML pages. [`Report`](crate::Report) makes the pages of the analyses.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::files::unreadable;
use crate::{Budget, Control, Error, Game, Log, Plan, Record, Result, Setup};

/// A log is read twice, to show it and to verify it, so it is held whole.
const MOST_LOG_BYTES: usize = 64_000_000;

/// The replay of a fight: one HTML file that works offline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayPage {
    /// The page.
    pub html: String,
    /// Why the log did not verify, if it didn't. The page says so too.
    pub objection: Option<Error>,
}

impl ReplayPage {
    /// The page for a file that holds a full log. A fight too large for a page is an [`Error::Budget`].
    pub fn open(path: impl AsRef<Path>, control: &Control) -> Result<ReplayPage> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| unreadable(path, &error))?;
        ReplayPage::of_log(&path.to_string_lossy(), file, control)
    }

    /// The same for a log from anywhere. `name` is for messages.
    pub fn of_log(name: &str, mut log: impl Read, control: &Control) -> Result<ReplayPage> {
        let mut held = HeldLog::default();
        let copied = io::copy(&mut log, &mut held).map_err(|error| unreadable(name.as_ref(), &error));
        held.into_page(name, copied, control)
    }

    /// The page for the fight that [`Game::run`] runs.
    pub fn of_run(game: &Game, setup: &Setup, plan: Option<&Plan>, control: &Control) -> Result<ReplayPage> {
        let mut held = HeldLog::default();
        let run = game.run_logged(setup, plan, Record::Full, &mut held, control);
        held.into_page("the log", run, control)
    }
}

#[derive(Default)]
struct HeldLog {
    bytes: Vec<u8>,
    overflowed: bool,
}

impl HeldLog {
    /// `filled` is how the writing went.
    fn into_page<T>(self, name: &str, filled: Result<T>, control: &Control) -> Result<ReplayPage> {
        if self.overflowed {
            let megabytes = MOST_LOG_BYTES / 1_000_000;
            let message = format!("the fight is too large for a page, which holds {megabytes} MB of log");
            return Err(Error::Budget(Budget::Size, message));
        }
        filled?;
        let open = || Log::read(name, &self.bytes[..], control);
        let (html, objection) = turnwright_pages::replay(open()?.replay()?, || open()?.verify(control).map(drop))?;
        Ok(ReplayPage { html, objection })
    }
}

impl Write for HeldLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.overflowed |= self.bytes.len() + bytes.len() > MOST_LOG_BYTES;
        if self.overflowed { Err(io::ErrorKind::FileTooLarge.into()) } else { self.bytes.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
