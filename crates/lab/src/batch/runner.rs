//! Cuts a thread's fights into pieces that take a few milliseconds each.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use turnwright_fight::{Advice, Control, Error, Result, Setup, Watch, Wide};
use turnwright_policy::Follower;
use turnwright_rules::Game;

use super::Batch;
use super::lineups::Dealer;
use super::player::Player;
use super::program::Program;
use crate::Sums;
use crate::sums::LineupSums;
use crate::workers::Worker;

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
    pub follower: Option<Follower>,
    dealer: Option<Dealer>,
}

impl<'a> Schedule<'a> {
    pub fn new(game: &Game, batch: &Batch, control: &'a Control) -> Result<Schedule<'a>> {
        let watch = control.watch();
        let setup = match &batch.policy {
            Some(policy) => policy.setup(&batch.setup)?,
            None if batch.setup.sides.is_empty() => batch.setup.clone(),
            None => return Err(Error::bad_input("in `sim`, sides follow their tactics or a policy, so name none")),
        };
        if batch.lineups.is_some() && (batch.policy.is_some() || setup.from.is_some()) {
            return Err(Error::bad_input("random line-ups go with neither a policy nor a fight that has begun"));
        }
        let seed = setup.dice().unwrap_or_default().0;
        let dealer = batch.lineups.as_ref().map(|lineups| Dealer::new(game, lineups, seed)).transpose()?;
        let first = dealer.as_ref().map(|dealer| control.within(|| dealer.deal(0))).transpose()?;
        Ok(Schedule {
            seed,
            draws: setup.from.as_ref().map(|origin| origin.draws()),
            control,
            watch,
            program: Arc::new(Program::new(
                first.as_ref().map_or(game, |deal| &deal.game),
                &setup,
                first.is_some(),
                control,
            )?),
            follower: batch.policy.as_ref().map(|policy| Follower::new(game, &setup, policy, control)).transpose()?,
            dealer,
        })
    }

    /// Says which fight an error came from.
    #[cold]
    pub fn in_fight(&self, error: Error, program: &Program, fight: u64) -> Error {
        if program.identity.seed.is_none() && self.dealer.is_none() {
            return error;
        }
        error.note(&format!("this was fight {fight} of seed {}", self.seed)).advise(Advice::RunOneFight)
    }
}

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

pub struct Runner<'a> {
    schedule: &'a Schedule<'a>,
    player: Player<'a>,
    sizer: PieceSizer,
    /// The random line-up that the player has, and its heroes.
    lineup: Option<(u64, Vec<(String, usize)>)>,
}

impl<'a> Runner<'a> {
    pub fn new(schedule: &'a Schedule<'a>) -> Runner<'a> {
        let player = Player::new(schedule.program.clone(), schedule);
        Runner { schedule, player, sizer: PieceSizer::default(), lineup: None }
    }

    fn play(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Sums> {
        let player = &mut self.player;
        let played = self.sizer.piece(range, |fight| Ok(player.play(fight, unwanted)?.map(|_| player.steps)))?;
        Ok(player.take_sums(played))
    }

    /// Plays no further than the end of the line-up that `range` starts in.
    fn play_lineup(&mut self, dealer: &Dealer, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Sums> {
        let (lineup, fights) = dealer.lineup_of(range.start);
        let heroes = match self.lineup.take() {
            Some((current, heroes)) if current == lineup => heroes,
            _ => {
                let deal = self.schedule.control.within(|| dealer.deal(lineup))?;
                let setup = Setup { seed: Some(self.schedule.seed), ..Setup::default() };
                let mut program = Program::new(&deal.game, &setup, true, self.schedule.control)?.by_name();
                program.identity.seed = setup.seed.map(Wide);
                self.player = Player::new(Arc::new(program), self.schedule);
                deal.heroes
            }
        };
        let mut within = range.start..range.end.min(fights.end);
        let mut sums = self.play(&mut within, unwanted)?;
        range.start = within.start;
        let outcomes = sums.outcomes.iter().map(|outcome| outcome.count).collect();
        sums.lineups.insert(lineup, LineupSums { heroes: heroes.clone(), outcomes });
        self.lineup = Some((lineup, heroes));
        Ok(sums)
    }
}

impl Worker for Runner<'_> {
    type Piece = Sums;

    fn piece_size(&self) -> u64 {
        // Each line-up is compiled, so one is work enough.
        self.schedule.dealer.as_ref().map_or(self.sizer.piece_size(), |dealer| dealer.lineup_of(0).1.end)
    }

    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Sums> {
        self.schedule.watch.check()?;
        match &self.schedule.dealer {
            Some(dealer) => self.play_lineup(dealer, range, unwanted),
            None => self.play(range, unwanted),
        }
    }
}
