//! Plays random line-ups by copying each hero's cells into its seat. Between two line-ups it makes no text and no map.

use std::mem::take;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use turnwright_fight::Result;

use super::dealer::{Deal, Dealer};
use super::seating::Seating;
use crate::Sums;
use crate::batch::player::{Player, UnitTally};
use crate::batch::runner::PieceSizer;
use crate::batch::schedule::Schedule;
use crate::intervals::WinSums;
use crate::sums::{LineupRecords, UnitSums, merge_maps};
use crate::workers::Worker;

pub struct SeatedRunner<'a> {
    schedule: &'a Schedule<'a>,
    sizer: PieceSizer,
    table: Table<'a>,
}

/// The line-up in hand, and the sums of a piece so far.
struct Table<'a> {
    dealer: &'a Dealer,
    seating: &'a Seating,
    player: Player<'a>,
    lineup: u64,
    /// The fights of the line-up, or none if there is no line-up in hand.
    fights: Range<u64>,
    deal: Deal,
    /// Room for the dealer to work in.
    pool: Vec<usize>,
    /// How the line-up's fights have ended so far.
    outcomes: Vec<u64>,
    records: LineupRecords,
    /// The line-ups that `records` would only add up: by outcome, and by hero.
    sides: Vec<WinSums>,
    heroes: Vec<WinSums>,
    members: Vec<UnitTally>,
}

impl<'a> SeatedRunner<'a> {
    pub fn new(schedule: &'a Schedule<'a>, dealer: &'a Dealer, seating: &'a Seating) -> SeatedRunner<'a> {
        let outcomes = seating.program.identity.sides.len() + 2;
        let table = Table {
            dealer,
            seating,
            player: Player::new(seating.program.clone(), schedule),
            lineup: 0,
            fights: 0..0,
            deal: Vec::new(),
            pool: Vec::new(),
            outcomes: vec![0; outcomes],
            records: LineupRecords::new(dealer.each),
            sides: vec![WinSums::default(); outcomes],
            heroes: vec![WinSums::default(); dealer.heroes.len()],
            members: vec![UnitTally::default(); seating.members.len()],
        };
        SeatedRunner { schedule, sizer: PieceSizer::default(), table }
    }
}

impl Worker for SeatedRunner<'_> {
    type Piece = Sums;

    fn piece_size(&self) -> u64 {
        self.sizer.piece_size()
    }

    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Sums> {
        self.schedule.watch.check()?;
        let played = self.sizer.piece(range, |fight| self.table.play(fight, unwanted))?;
        Ok(self.table.take_sums(played))
    }
}

impl Table<'_> {
    /// Gives the steps of the piece so far, or `None` for a fight that didn't end.
    #[inline]
    fn play(&mut self, fight: u64, unwanted: &AtomicBool) -> Result<Option<u64>> {
        if !self.fights.contains(&fight) {
            self.count_lineup();
            (self.lineup, self.fights) = self.dealer.lineup_of(fight);
            self.dealer.deal_into(self.lineup, &mut self.deal, &mut self.pool);
            self.player.patch.clear();
            for (seat, &hero) in self.seating.seats.iter().zip(&self.deal) {
                self.player.patch.extend(&seat.heroes[hero].0);
            }
        }
        let outcome = self.player.play(fight, unwanted)?;
        let unfinished = self.outcomes.len() - 1;
        self.outcomes[outcome.unwrap_or(unfinished)] += 1;
        Ok(outcome.map(|_| self.player.steps))
    }

    /// Credits the fights of the line-up in hand to its heroes.
    fn count_lineup(&mut self) {
        let fights: u64 = self.outcomes.iter().sum();
        if fights == 0 {
            return;
        }
        let seated = || self.seating.seats.iter().zip(&self.deal);
        for (seat, &hero) in seated() {
            self.player.take_unit(seat.slot, fights, &mut self.members[seat.heroes[hero].1]);
        }
        if self.records.is_summed(self.lineup, &self.outcomes) {
            self.sides.iter_mut().zip(&self.outcomes).for_each(|(sums, &wins)| sums.add(wins));
            seated().for_each(|(seat, &hero)| self.heroes[hero].add(self.outcomes[seat.side]));
            let mut deal = &self.deal[..];
            for hand in &self.dealer.hands {
                self.records.pairs.add(deal.split_off(..hand.size).unwrap_or_default(), self.outcomes[hand.side]);
            }
        } else {
            self.records.add(self.lineup, self.dealer.sums(&self.deal, self.outcomes.clone()));
        }
        self.outcomes.fill(0);
    }

    fn take_sums(&mut self, fights: Range<u64>) -> Sums {
        self.count_lineup();
        let mut sums = self.player.take_sums(fights);
        let members = self.seating.members.iter().zip(&mut self.members).filter(|(_, tally)| tally.fights > 0);
        let lines = members.map(|(member, tally)| self.seating.program.line(member, take(tally)));
        merge_maps(&mut sums.units, lines, UnitSums::merge);
        sums.lineups = std::mem::replace(&mut self.records, LineupRecords::new(self.dealer.each));
        sums.lineups.sides = self.sides.iter_mut().map(take).enumerate().filter(|(_, it)| it.groups > 0).collect();
        let heroes = self.dealer.heroes.iter().zip(self.heroes.iter_mut().map(take)).filter(|(_, it)| it.groups > 0);
        merge_maps(&mut sums.lineups.heroes, heroes.map(|((name, _), wins)| (name.clone(), wins)), WinSums::merge);
        sums
    }
}
