//! Checks a log by fighting its fight again.

mod compare;
mod header;

use std::sync::Arc;

use turnwright_rules::{Game, Think};

use self::compare::Comparison;
use self::header::{check_fingerprint, check_header};
use crate::log::{Header, Reader, needs_game};
use crate::words::list;
use crate::{CompiledGame, Control, Error, Fight, Origin, Outcome, Record, Result, Setup, Thought};

/// Checks a log against the game in its own header. That shows that it is consistent, not that the game is the right one.
pub fn verify(log: Reader<'_>, control: &Control) -> Result<Outcome> {
    if log.header.compact {
        return Err(needs_game(log.name()));
    }
    let game = log.game().map_err(blame_header)?;
    let (mut fight, _) = begin_as_claimed(&log.header, &game, control)?;
    check_header(&log.header, &fight, control)?;
    Comparison::new(log).check_whole(&mut fight, &mut |_| Ok(None))
}

/// Checks logs against a game that the caller trusts, which is compiled once for all of them.
pub struct Referee {
    game: Game,
    /// The set-up as it was given, and with the sides that have no tactics.
    given: Setup,
    setup: Setup,
    control: Control,
    compiled_games: Vec<(Record, Arc<CompiledGame>)>,
}

impl Referee {
    /// The sides of `setup` may choose freely, as may any side that has no tactics. Its seed is not used.
    pub fn new(game: &Game, setup: &Setup, control: &Control) -> Result<Referee> {
        let (given, mut setup) = (setup.clone(), setup.clone());
        setup.sides.extend(game.sides().iter().filter(|side| !side.has_tactics).map(|side| side.name.clone()));
        setup.sides.retain(|side| given.thinkers().all(|think| think.side != *side));
        let setup = setup.with_thinkers_of(game);
        crate::options(game, &setup)?;
        Ok(Referee { game: game.clone(), given, setup, control: control.clone(), compiled_games: Vec::new() })
    }

    /// A referee with the same set-up, for a variant that shares programs with this one's game if that has a family.
    pub fn of_variant(&self, variant: &Game) -> Result<Referee> {
        let variant = self.game.family().map_or_else(|| variant.clone(), |family| variant.in_family(family));
        Referee::new(&variant, &self.given, &self.control)
    }

    /// Checks one log. If the game has dice, `seed` is the one that the caller gave out. If the referee has
    /// [`thinkers`](Referee::thinkers), each of their moves must be the one that `thinker` gives.
    pub fn verify(&mut self, log: Reader<'_>, seed: Option<u64>, thinker: Thought<'_>) -> Result<Outcome> {
        let dice = seed.map(|seed| (seed, self.setup.fight));
        let (header, record) = (&log.header, record_of(&log.header));
        let game = self.game.edition_with(&header.fingerprint);
        check_fingerprint(&header.fingerprint, &game)?;
        let is_free = |side: &String| self.setup.sides.contains(side);
        let thinks = |side: &String| self.setup.thinkers().any(|think| think.side == *side);
        if let Some(side) = header.free.iter().find(|side| !is_free(side) && !thinks(side)) {
            let why = format!("the side `{side}` chose freely, and may not");
            return Err(Error::wrong_header("free", &self.setup.sides, &header.free, why));
        }
        // A side that may choose freely may do so by thinking. The others think as the referee says, or not at all.
        let own: Vec<&Think> = self.setup.thinkers().collect();
        let bound: Vec<&Think> = header.think.iter().filter(|think| !is_free(&think.side)).collect();
        if bound.len() != own.len() || own.iter().any(|think| !bound.contains(think)) {
            return Err(Error::wrong_header("think", &own, &header.think, "the header's `think` is wrong".into()));
        }
        let mut fight = Fight::begin(&self.compiled(&game, header, record)?, dice, record, &self.control)?;
        check_header(header, &fight, &self.control)?;
        Comparison::new(log).check_whole(&mut fight, thinker)
    }

    /// The game and the set-up in which to think again for a log, if the referee has thinkers whose moves to check.
    pub fn thinkers(&self, header: &Header, seed: Option<u64>) -> Option<(Game, Setup)> {
        self.setup.thinkers().next()?;
        Some((self.game.clone(), Setup { sides: header.free.clone(), seed, ..self.setup.clone() }))
    }

    fn compiled(&mut self, game: &Game, header: &Header, record: Record) -> Result<Arc<CompiledGame>> {
        let free = &header.free;
        let sides = game.sides().iter().map(|side| side.name.clone()).filter(|side| free.contains(side)).collect();
        let setup = Setup { sides, think: header.think.clone(), ..self.setup.clone() };
        // Logs can think in endless ways, so these are left to the game's own cache, which is bounded.
        if !setup.think.is_empty() {
            crate::options(game, &setup).map_err(blame_header)?;
            return CompiledGame::new(game, &setup, record, &self.control);
        }
        if let Some((_, compiled)) = self.compiled_games.iter().find(|(kept, compiled)| {
            *kept == record
                && compiled.setup.sides == setup.sides
                && compiled.game().fingerprint() == game.fingerprint()
        }) {
            return Ok(compiled.clone());
        }
        if setup.sides.is_empty() && !setup.without.is_empty() {
            let why = format!("no side chose freely, so none went without {}", list(&setup.without));
            return Err(Error::wrong_header("free", &self.setup.sides, &free, why));
        }
        let compiled = CompiledGame::new(game, &setup, record, &self.control)?;
        self.compiled_games.push((record, compiled.clone()));
        Ok(compiled)
    }
}

/// What it takes to fight again as far as a log goes.
pub struct Resumed {
    /// The edition of the game that the log was made with.
    pub game: Game,
    /// The set-up.
    pub setup: Setup,
    /// The free choices, each as its index in the menu.
    pub choices: Vec<u32>,
    /// The last round that the log begins.
    pub round: u64,
}

/// Checks a log of `game` as far as it goes, for it may be unfinished.
pub fn resume(log: Reader<'_>, game: &Game, control: &Control) -> Result<Resumed> {
    let game = &game.edition_with(&log.header.fingerprint);
    if check_fingerprint(&log.header.fingerprint, game).is_err() {
        let help = "give the params that it was made with, or name no game, to use the one in the log";
        return Err(Error::BadInput(format!("{} is a log of another game, or other params\nhelp: {help}", log.name())));
    }
    let (mut fight, setup) = begin_as_claimed(&log.header, game, control)?;
    check_header(&log.header, &fight, control)?;
    let (choices, round) = Comparison::new(log).check_part(&mut fight)?;
    Ok(Resumed { game: game.clone(), setup, choices, round })
}

/// The fight that a header describes.
fn begin_as_claimed(header: &Header, game: &Game, control: &Control) -> Result<(Fight, Setup)> {
    check_fingerprint(&header.fingerprint, game)?;
    let setup = Setup {
        sides: header.free.clone(),
        think: header.think.clone(),
        without: header.without.clone(),
        // A missing seed then shows as a difference between the headers.
        seed: Some(header.seed.unwrap_or_default().0),
        fight: header.fight.0,
        from: Origin::after(&header.from, game, control).map_err(blame_header)?,
        ..Setup::default()
    };
    Ok((Fight::new(game, &setup, record_of(header), control).map_err(blame_header)?, setup))
}

fn record_of(header: &Header) -> Record {
    if header.compact { Record::Compact } else { Record::Full }
}

/// Bad input that came from a header is the log's fault, and not the caller's.
fn blame_header(error: Error) -> Error {
    if !error.is_bad_input() {
        return error;
    }
    let (expected, found) = ("a fight that can be run".into(), error.to_string().into());
    crate::Rejection { line: 1, expected, found, why: "the header describes no fight".into() }.into()
}
