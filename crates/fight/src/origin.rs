//! Beginning a fight in the middle of another.

use std::fmt;
use std::sync::Arc;

use turnwright_rules::{Game, Options, Purpose, Start};

use crate::fight::Stopped;
use crate::log::{Leg, Reader};
use crate::recorder::Output;
use crate::{Board, CompiledGame, Control, Error, Fight, Record, Result, Setup, Wide};

/// The most earlier fights that may lead to one. Each is compiled and fought again, so a log may not ask for many.
const MAX_CHAIN: usize = 64;

/// The state of an earlier fight, just before one of its rounds. It is cheap to clone.
#[derive(Clone)]
pub struct Origin(Arc<State>);

struct State {
    fingerprint: String,
    /// The earlier fights that lead here. A log records these, because the layout of `start` may change between releases.
    legs: Vec<Leg>,
    start: Start,
    board: Board,
    dice: Option<(u64, u64)>,
    draws: [u64; 2],
    steps: u64,
}

/// The state before `round` in the fight of a log, which must be genuine but may be unfinished. With no `round`, it
/// is the last that the log begins.
pub fn origin_in_log(log: Reader<'_>, game: &Game, round: Option<u64>, control: &Control) -> Result<Origin> {
    let name = log.name().to_owned();
    let resumed = crate::resume(log, game, control)?;
    let (first, last) = (resumed.setup.from.as_ref().map_or(1, Origin::round), resumed.round);
    let round = round.unwrap_or(last).max(1);
    if !(first..=last.max(first)).contains(&round) {
        return Err(Error::BadInput(format!("{name} has no round {round}: it has rounds {first} to {last}")));
    }
    // A thinker's choices are in the log like any others.
    let setup = Setup { think: Vec::new(), ..resumed.setup };
    origin_at(&resumed.game, &setup, &resumed.choices, round, control)
}

/// The state before `round` in the fight that `setup` and `choices` make.
pub fn origin_at(game: &Game, setup: &Setup, choices: &[u32], round: u64, control: &Control) -> Result<Origin> {
    let mut legs = setup.from.as_ref().map(Origin::legs).unwrap_or_default();
    if legs.len() >= MAX_CHAIN {
        return Err(Error::BadInput(format!("a fight may begin from a chain of at most {MAX_CHAIN} others")));
    }
    let options = Options { purpose: Purpose::Log, pause_rounds: true, ..crate::options(game, setup)? };
    let compiled = CompiledGame::with_options(game, setup, &options, control)?;
    let mut fight = Fight::begin(&compiled, setup.dice(), Record::Full, control)?;
    let mut board = Board::new(&fight.header());
    let unreached = || Error::BadInput(format!("the earlier fight doesn't reach round {round}"));
    let mut made = 0;
    loop {
        match fight.run(&mut Output::Events(&mut |event, _| board.follow(event)))? {
            Stopped::BeforeRound if fight.round() + 1 == round => break,
            Stopped::BeforeRound => {}
            Stopped::AtChoice => {
                fight.choose(*choices.get(made).ok_or_else(unreached)? as usize)?;
                made += 1;
            }
            Stopped::AtEnd => return Err(unreached()),
        }
    }
    let (machine, dice) = (&fight.runner.machine, fight.dice());
    legs.push(Leg {
        seed: dice.map(|(seed, _)| Wide(seed)),
        fight: Wide(dice.map_or(0, |(_, fight)| fight)),
        free: compiled.setup.sides.clone(),
        without: setup.without.clone(),
        choices: choices[..made].to_vec(),
        round,
    });
    let start =
        Start { arrays: compiled.saved.iter().map(|(name, array)| (name.clone(), machine.get_all(*array))).collect() };
    let (fingerprint, draws, steps) = (game.fingerprint(), machine.draws(), fight.runner.steps());
    Ok(Origin(Arc::new(State { fingerprint, legs, start, board, dice, draws, steps })))
}

impl Origin {
    /// The round that comes next.
    pub fn round(&self) -> u64 {
        self.0.legs.last().map_or(1, |leg| leg.round)
    }

    /// The units and their statuses.
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// The edition of `game` in which a fight can begin from here.
    #[doc(hidden)]
    pub fn edition_of(&self, game: &Game) -> Game {
        game.edition_with(&self.0.fingerprint)
    }

    /// Fights again the earlier fights that a header lists, and gives where the last one stops.
    pub(crate) fn after(legs: &[Leg], game: &Game, control: &Control) -> Result<Option<Origin>> {
        let watch = control.watch();
        legs.iter().try_fold(None, |from, leg| {
            watch.check()?;
            let (sides, without, seed) = (leg.free.clone(), leg.without.clone(), leg.seed.map(|seed| seed.0));
            let setup = Setup { sides, without, seed, fight: leg.fight.0, from, ..Setup::default() };
            origin_at(game, &setup, &leg.choices, leg.round, control).map(Some)
        })
    }

    pub(crate) fn start(&self, game: &Game) -> Result<Start> {
        if game.fingerprint() != self.0.fingerprint {
            return Err(Error::bad_input("a fight can begin only from one with the same game and params"));
        }
        Ok(self.0.start.clone())
    }

    pub(crate) fn legs(&self) -> Vec<Leg> {
        self.0.legs.clone()
    }

    pub(crate) fn dice(&self) -> Option<(u64, u64)> {
        self.0.dice
    }

    /// How many numbers each stream of dice had given.
    #[doc(hidden)]
    pub fn draws(&self) -> [u64; 2] {
        self.0.draws
    }

    pub(crate) fn steps(&self) -> u64 {
        self.0.steps
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Origin").field("round", &self.round()).finish_non_exhaustive()
    }
}
