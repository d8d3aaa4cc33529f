//! Plays random line-ups by binding each as a game of its own.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use turnwright_fight::Result;

use super::dealer::{Deal, Dealer};
use crate::Sums;
use crate::batch::program::Program;
use crate::batch::runner::Runner;
use crate::batch::schedule::Schedule;
use crate::sums::LineupRecords;
use crate::workers::{Worker, work_until};

pub struct BoundRunner<'a> {
    schedule: &'a Schedule<'a>,
    dealer: &'a Dealer,
    /// The line-up in hand, its heroes, and what plays it.
    current: Option<(u64, Deal, Runner<'a>)>,
}

impl<'a> BoundRunner<'a> {
    pub fn new(schedule: &'a Schedule<'a>, dealer: &'a Dealer) -> BoundRunner<'a> {
        BoundRunner { schedule, dealer, current: None }
    }
}

impl Worker for BoundRunner<'_> {
    type Piece = Sums;

    fn piece_size(&self) -> u64 {
        self.dealer.each
    }

    /// Plays no further than the end of the line-up that `range` starts in.
    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Sums> {
        let (schedule, dealer) = (self.schedule, self.dealer);
        schedule.watch.check()?;
        let (lineup, fights) = dealer.lineup_of(range.start);
        let (_, deal, runner) = match &mut self.current {
            Some(current) if current.0 == lineup => current,
            current => {
                let deal = dealer.deal(lineup);
                let game = schedule.control.within(|| dealer.bind(&deal))?;
                let program = Program::of_lineup(&schedule.variant(&game), &schedule.setup, schedule.control)?;
                current.insert((lineup, deal, Runner::new(Arc::new(program), schedule)))
            }
        };
        let mut sums = work_until(runner, range, fights.end, unwanted)?;
        let outcomes = sums.outcomes.iter().map(|outcome| outcome.count).collect();
        sums.lineups = LineupRecords::new(dealer.each);
        sums.lineups.add(lineup, dealer.sums(deal, outcomes));
        Ok(sums)
    }
}
