//! Cuts a thread's fights into pieces that take a few milliseconds each.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use turnwright_fight::{Control, Error, Result, Watch};
use turnwright_rules::Game;

use super::Batch;
use super::player::Player;
use super::program::Program;
use crate::Sums;
use crate::crew::Worker;

/// The steps in a piece. They, and not a clock, size it, since the core must run where there is no clock.
const PIECE_STEPS: u64 = 1 << 20;
/// What a fight costs besides its steps.
const STEPS_TO_START: u64 = 16;

/// What the threads of a batch share.
pub struct Schedule<'a> {
    pub seed: u64,
    pub draws: Option<[u64; 2]>,
    pub control: &'a Control,
    pub watch: Watch,
    pub program: Arc<Program>,
}

impl<'a> Schedule<'a> {
    pub fn new(game: &Game, batch: &Batch, control: &'a Control) -> Result<Schedule<'a>> {
        let setup = &batch.setup;
        Ok(Schedule {
            seed: setup.dice().unwrap_or_default().0,
            draws: setup.from.as_ref().map(|origin| origin.draws()),
            control,
            watch: control.watch(),
            program: Arc::new(Program::new(game, setup, control)?),
        })
    }

    /// Says which fight an error came from.
    #[cold]
    pub fn in_fight(&self, error: Error, program: &Program, fight: u64) -> Error {
        if program.identity.seed.is_none() {
            return error;
        }
        crate::vary::with_note(error, &format!("to see this fight, add --seed {} --fight {fight} to `sim`", self.seed))
    }
}

/// How many fights fill a piece, going by the last one.
#[derive(Default)]
pub struct Pace(u64);

impl Pace {
    pub fn appetite(&self) -> u64 {
        self.0
    }

    /// Plays from the start of `range`, and gives the fights played. `play` gives the steps of the piece so far, or
    /// `None` for a fight that didn't end. That ends the piece, so that a batch can stop at just that fight.
    #[inline]
    pub fn piece(
        &mut self,
        range: &mut Range<u64>,
        mut play: impl FnMut(u64) -> Result<Option<u64>>,
    ) -> Result<Range<u64>> {
        let (start, mut cost) = (range.start, 0);
        while cost < PIECE_STEPS {
            let Some(fight) = range.next() else { break };
            cost = play(fight)?.map_or(PIECE_STEPS, |steps| steps + STEPS_TO_START * (range.start - start));
        }
        self.0 = (range.start - start) * (PIECE_STEPS * 9 / 10) / cost.max(1);
        Ok(start..range.start)
    }
}

pub struct Runner<'a> {
    schedule: &'a Schedule<'a>,
    player: Player<'a>,
    pace: Pace,
}

impl<'a> Runner<'a> {
    pub fn new(schedule: &'a Schedule<'a>) -> Runner<'a> {
        Runner { schedule, player: Player::new(schedule.program.clone(), schedule), pace: Pace::default() }
    }
}

impl Worker for Runner<'_> {
    type Piece = Sums;

    fn appetite(&self) -> u64 {
        self.pace.appetite()
    }

    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Sums> {
        self.schedule.watch.check()?;
        let player = &mut self.player;
        let played = self.pace.piece(range, |fight| Ok(player.play(fight, unwanted)?.map(|_| player.steps)))?;
        Ok(player.take_sums(played))
    }
}
