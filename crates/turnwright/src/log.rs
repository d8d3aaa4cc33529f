//! Reading and checking logs.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use turnwright_fight::log::Reader;
use turnwright_think::Shadow;

use crate::files::unreadable;
use crate::{Control, Game, Header, Origin, Outcome, Replay, Result, Setup};

/// A log whose header has been read. The rest is read once, a line at a time, by whichever method takes it.
pub struct Log<'a>(pub(crate) Reader<'a>);

impl<'a> Log<'a> {
    /// Opens a log file.
    pub fn open(path: impl AsRef<Path>, control: &Control) -> Result<Log<'a>> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| unreadable(path, &error))?;
        Log::read(&path.to_string_lossy(), BufReader::with_capacity(1 << 16, file), control)
    }

    /// Reads a log from anywhere, such as a slice of bytes. `name` is for messages.
    pub fn read(name: &str, source: impl BufRead + 'a, control: &Control) -> Result<Log<'a>> {
        Reader::new(name, source, control).map(Log)
    }

    /// Its header, which nothing has checked yet.
    pub fn header(&self) -> &Header {
        &self.0.header
    }

    /// The game in its header. A compact log has none.
    pub fn game(&self) -> Result<Game> {
        self.0.game().map(Game)
    }

    /// Fights its fight again, by the game in its own header, and fails with [`Error::Rejected`](crate::Error) at the
    /// first line that differs. A server needs a [`Referee`] instead, since anyone can write a header.
    pub fn verify(self, control: &Control) -> Result<Outcome> {
        turnwright_fight::verify(self.0, &control.started())
    }

    /// Walks through its events, with no rules.
    pub fn replay(self) -> Result<Replay<'a>> {
        Replay::new(self.0)
    }

    /// The state of its fight before `round`, or else before the last round that it begins, for [`Setup::from`].
    pub fn origin(self, game: &Game, round: Option<u64>, control: &Control) -> Result<Origin> {
        turnwright_fight::origin_in_log(self.0, &game.0, round, &control.started())
    }
}

/// Checks logs from anyone against a game that the caller trusts, which is compiled once for all of them.
pub struct Referee(turnwright_fight::Referee, Control);

impl Referee {
    /// The sides of `setup` may choose freely, as may any side that has no tactics. Its seed is not used.
    ///
    /// A side that thinks, by `setup` or by its tactics, must make the moves that it makes in this release.
    pub fn new(game: &Game, setup: &Setup, control: &Control) -> Result<Referee> {
        turnwright_fight::Referee::new(&game.0, setup, control).map(|referee| Referee(referee, control.clone()))
    }

    /// Checks a full or a compact log. If the game has dice, `seed` is the one that the caller gave out for it.
    pub fn verify(&mut self, log: Log<'_>, seed: Option<u64>) -> Result<Outcome> {
        let (thinkers, watch, mut shadow) = (self.0.thinkers(log.header(), seed), self.1.watch(), None);
        // The shadow waits for the first choice, by when the header has been found to be sound.
        self.0.verify(log.0, seed, &mut |last| match (&thinkers, &mut shadow) {
            (None, _) => Ok(None),
            (Some((game, setup)), None) => shadow.insert(Shadow::new(game, setup, &self.1)?).decide(&watch),
            (Some(_), Some(shadow)) => shadow.decide_after(last, &watch),
        })
    }

    /// Checks a log against a variant of the game, such as one with the team that a player owns. The variants of a
    /// game that was [left open](Game::leave_open) are compiled once for all of them.
    pub fn verify_variant(&self, variant: &Game, log: Log<'_>, seed: Option<u64>) -> Result<Outcome> {
        Referee(self.0.of_variant(&variant.0)?, self.1.clone()).verify(log, seed)
    }
}
