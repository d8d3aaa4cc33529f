//! Replays, as HTML pages. [`Report`](crate::Report) makes the pages of the analyses.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use turnwright_pages::{Content, ReplayBuilder};

use crate::files::unreadable;
use crate::{Budget, Control, Error, Game, Log, Plan, Result, Setup};

/// A log is read twice, to show it and to verify it, so it is held whole.
const MAX_LOG_BYTES: u64 = 64_000_000;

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
    pub fn of_log(name: &str, log: impl Read, control: &Control) -> Result<ReplayPage> {
        let mut bytes = Vec::new();
        log.take(MAX_LOG_BYTES + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name.as_ref(), &error))?;
        if bytes.len() as u64 > MAX_LOG_BYTES {
            let megabytes = MAX_LOG_BYTES / 1_000_000;
            let message = format!("the fight is too large for a page, which holds {megabytes} MB of log");
            return Err(Error::Budget(Budget::Size, message));
        }
        let open = || Log::read(name, &bytes[..], control);
        let mut replay = open()?.replay()?;
        let mut page = ReplayBuilder::new(replay.header(), replay.board(), control.language)?;
        // A log whose events stop following from each other is shown as far as they do.
        let broken = loop {
            match replay.next_event() {
                Ok(Some(event)) => page.add(&event, replay.board())?,
                Ok(None) => break None,
                Err(rejected @ Error::Rejected(_)) => break Some(rejected),
                Err(error) => return Err(error),
            }
        };
        let objection = match open().and_then(|log| log.verify(control)) {
            Err(error @ (Error::Budget(Budget::Cancelled, _) | Error::Internal(_))) => return Err(error),
            verdict => verdict.err().or(broken),
        };
        Ok(ReplayPage { html: page.finish(objection.as_ref(), None), objection })
    }

    /// The page for the fight that [`Game::run`] runs.
    pub fn of_run(game: &Game, setup: &Setup, plan: Option<&Plan>, control: &Control) -> Result<ReplayPage> {
        ReplayPage::of_run_with(game, setup, plan, None, control)
    }

    /// The same, as part of a report.
    pub(crate) fn of_run_with(
        game: &Game,
        setup: &Setup,
        plan: Option<&Plan>,
        report: Option<Content>,
        control: &Control,
    ) -> Result<ReplayPage> {
        let mut fight = game.fight(&game.settle(setup, plan), control)?;
        let mut page = ReplayBuilder::new(fight.header(), fight.board(), control.language)?;
        fight.follow(plan.unwrap_or(&Plan::default()), |moment| page.add(moment.event, moment.board))?;
        Ok(ReplayPage { html: page.finish(None, report), objection: None })
    }
}
