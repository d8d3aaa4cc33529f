//! Cuts a thread's fights into pieces that take a few milliseconds each.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use turnwright_fight::Result;

use super::player::Player;
use super::program::Program;
use super::schedule::Schedule;
use crate::Sums;
use crate::workers::Worker;

/// The steps in a piece. They, and not a clock, size it, since the core must run where there is no clock.
const PIECE_STEPS: u64 = 1 << 20;
/// What a fight costs besides its steps.
const STEPS_TO_START: u64 = 16;

/// How many fights fill a piece, going by the last one.
#[derive(Default)]
pub struct PieceSizer(u64);

impl PieceSizer {
    pub fn piece_size(&self) -> u64 {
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

/// Plays the fights of one game.
pub struct Runner<'a> {
    schedule: &'a Schedule<'a>,
    player: Player<'a>,
    sizer: PieceSizer,
}

impl<'a> Runner<'a> {
    pub fn new(program: Arc<Program>, schedule: &'a Schedule<'a>) -> Runner<'a> {
        Runner { schedule, player: Player::new(program, schedule), sizer: PieceSizer::default() }
    }
}

impl Worker for Runner<'_> {
    type Piece = Sums;

    fn piece_size(&self) -> u64 {
        self.sizer.piece_size()
    }

    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Sums> {
        self.schedule.watch.check()?;
        let player = &mut self.player;
        let played = self.sizer.piece(range, |fight| Ok(player.play(fight, unwanted)?.map(|_| player.steps)))?;
        Ok(player.take_sums(played))
    }
}
