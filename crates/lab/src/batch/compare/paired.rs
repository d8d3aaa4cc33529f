//! Plays each fight in every version, and counts how each later version differs from the first.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};
use turnwright_fight::{Budget, Error, Result};
use turnwright_number::Number;

use crate::batch::Total;
use crate::batch::player::Player;
use crate::batch::runner::PieceSizer;
use crate::batch::schedule::Schedule;
use crate::intervals::{half_width, paired_shares};
use crate::sums::{Gauge, Identity, Moments, Occurrences};
use crate::workers::Worker;
use crate::{Changes, Comparison, Difference, Sums};

/// Each version's sums are taken after each piece, so a piece of many versions is longer, up to this many times.
const LONGEST_PIECE: u64 = 16;

/// Where two versions keep what they have in common.
pub struct Pairing {
    /// The sides, and then a draw.
    pub outcomes: Vec<[usize; 2]>,
    figures: Vec<[usize; 2]>,
}

impl Pairing {
    pub fn new(first: &Identity, second: &Identity) -> Result<Pairing> {
        let mut outcomes = shared(&first.sides, &second.sides);
        if outcomes.is_empty() {
            return Err(Error::bad_input("the two games have no side in common, so there is nothing to compare"));
        }
        outcomes.push([first.sides.len(), second.sides.len()]);
        Ok(Pairing { outcomes, figures: shared(&first.figures, &second.figures) })
    }
}

/// The place in each list of every name that both have.
fn shared(first: &[String], second: &[String]) -> Vec<[usize; 2]> {
    let pair = |(index, name)| Some([index, second.iter().position(|other| other == name)?]);
    first.iter().enumerate().filter_map(pair).collect()
}

#[derive(Serialize, Deserialize)]
pub struct Paired {
    first: Sums,
    later: Vec<Version>,
}

/// A later version's sums, and how it differs from the first.
#[derive(Serialize, Deserialize)]
struct Version {
    sums: Sums,
    /// For each shared outcome: the fights that only the first version had so, and only this one.
    outcomes: Vec<[Occurrences; 2]>,
    /// For each shared figure: its changes, and the fights in which it changed.
    figures: Vec<(Moments, Occurrences)>,
}

impl Paired {
    pub fn comparisons(&self, pairings: &[Pairing]) -> Vec<Comparison> {
        let (before, names) = (self.first.summary(), &self.first.batch);
        let mean = |(&[index, _], (changes, changed)): (&[usize; 2], &(Moments, Occurrences))| {
            let difference = Difference::new(changes.mean()?, changes.spread()?.interval, changed.first);
            Some((names.figures[index].as_str(), difference))
        };
        let compare = |(version, pairing): (&Version, &Pairing)| {
            let (mut shares, after): (Vec<Difference>, _) = (version.shares().collect(), version.sums.summary());
            Comparison {
                fights: before.fights,
                draw: shares.remove(pairing.outcomes.len() - 1),
                win: pairing.outcomes.iter().zip(shares).map(|(&[side, _], it)| (&*names.sides[side], it)).collect(),
                mean: pairing.figures.iter().zip(&version.figures).filter_map(mean).collect(),
                changes: Changes::default(),
                heroes: Vec::new(),
                seed: before.seed.or(after.seed),
                partial: before.partial,
                stopped: before.stopped,
                before: before.clone(),
                after,
            }
        };
        self.later.iter().zip(pairings).map(compare).collect()
    }
}

impl Version {
    fn shares(&self) -> impl Iterator<Item = Difference> {
        let fights = self.sums.fights() as f64;
        self.outcomes.iter().map(move |&[lost, gained]| {
            let example = lost.first.into_iter().chain(gained.first).min();
            let (lost, gained) = (lost.count as f64, gained.count as f64);
            Difference::new((gained - lost) / fights, paired_shares(lost, gained, fights), example)
        })
    }

    fn absorb(&mut self, more: Version) {
        self.sums.absorb(more.sums);
        let outcomes = self.outcomes.iter_mut().flatten().zip(more.outcomes.into_iter().flatten());
        outcomes.for_each(|(own, more)| own.merge(more));
        for (own, more) in self.figures.iter_mut().zip(more.figures) {
            own.0.merge(more.0);
            own.1.merge(more.1);
        }
    }
}

impl Total for Paired {
    fn stopped(&self) -> Option<Budget> {
        self.first.stopped
    }

    fn absorb(&mut self, more: Paired) {
        self.first.absorb(more.first);
        self.later.iter_mut().zip(more.later).for_each(|(own, more)| own.absorb(more));
    }

    fn fights(&self) -> u64 {
        self.first.fights()
    }

    fn unfinished(&self) -> u64 {
        self.first.unfinished() + self.later.iter().map(|version| version.sums.unfinished()).sum::<u64>()
    }

    fn reach(&self) -> f64 {
        self.later.iter().flat_map(Version::shares).map(|share| half_width(share.interval)).fold(0.0, f64::max)
    }

    fn stop(&mut self, budget: Budget) {
        self.first.stop(budget);
        self.later.iter_mut().for_each(|version| version.sums.stop(budget));
    }
}

/// One thread's player for each version.
pub struct Players<'a> {
    first: Player<'a>,
    later: Vec<Player<'a>>,
    schedule: &'a Schedule<'a>,
    pairings: &'a [Pairing],
    sizer: PieceSizer,
}

impl<'a> Players<'a> {
    pub fn new(schedules: Vec<&'a Schedule<'a>>, pairings: &'a [Pairing]) -> Players<'a> {
        let player = |&schedule: &&'a Schedule<'a>| Player::new(schedule.program.clone(), schedule);
        let (first, later) = (player(&schedules[0]), schedules[1..].iter().map(player).collect());
        Players { first, later, schedule: schedules[0], pairings, sizer: PieceSizer::default() }
    }
}

impl Worker for Players<'_> {
    type Piece = Paired;

    fn piece_size(&self) -> u64 {
        self.sizer.piece_size()
    }

    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Paired> {
        self.schedule.watch.check()?;
        let (first, later, pairings) = (&mut self.first, &mut self.later, self.pairings);
        let mut tallies: Vec<Tally> = pairings.iter().map(Tally::new).collect();
        let played = self.sizer.piece(range, |fight| {
            let was = first.play(fight, unwanted)?;
            let (mut steps, mut have_ended) = (first.steps, was.is_some());
            for ((player, tally), pairing) in later.iter_mut().zip(&mut tallies).zip(pairings) {
                let is = player.play(fight, unwanted)?;
                tally.add(fight, pairing, [was, is], [&*first, &*player]);
                steps += player.steps;
                have_ended &= is.is_some();
            }
            Ok(have_ended.then_some(steps / (later.len() as u64).clamp(1, LONGEST_PIECE)))
        })?;
        let version = |(player, Tally { outcomes, figures }): (&mut Player<'_>, Tally)| Version {
            sums: player.take_sums(played.clone()),
            outcomes,
            figures: figures.into_iter().map(|(mut changes, changed)| (changes.take(), changed)).collect(),
        };
        let later = later.iter_mut().zip(tallies).map(version).collect();
        Ok(Paired { first: first.take_sums(played), later })
    }
}

/// The differences of a [`Version`], in the making.
struct Tally {
    outcomes: Vec<[Occurrences; 2]>,
    figures: Vec<(Gauge, Occurrences)>,
}

impl Tally {
    fn new(pairing: &Pairing) -> Tally {
        let (outcomes, figures) = (pairing.outcomes.len(), pairing.figures.len());
        Tally { outcomes: vec![Default::default(); outcomes], figures: vec![Default::default(); figures] }
    }

    #[inline]
    fn add(&mut self, fight: u64, pairing: &Pairing, [was, is]: [Option<usize>; 2], players: [&Player<'_>; 2]) {
        for (&[first, second], only) in pairing.outcomes.iter().zip(&mut self.outcomes) {
            if (was == Some(first)) != (is == Some(second)) {
                only[usize::from(is == Some(second))].add(fight);
            }
        }
        if was.is_none() || is.is_none() {
            return;
        }
        for (&[first, second], (changes, changed)) in pairing.figures.iter().zip(&mut self.figures) {
            let change: Number = &players[1].figure(second) - &players[0].figure(first);
            if !change.is_zero() {
                changed.add(fight);
            }
            changes.add(fight, change.to_i64(), || change);
        }
    }
}
