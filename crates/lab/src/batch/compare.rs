//! Two versions of a game, fight for fight. Luck that they share cancels out of the difference.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use turnwright_fight::{Budget, Control, Error, Named, Result};
use turnwright_number::Number;
use turnwright_rules::Game;

use super::fallback::Fallback;
use super::player::Player;
use super::runner::PieceSizer;
use super::schedule::Schedule;
use super::{Batch, Total, add_up};
use crate::intervals::{half_width, paired_shares};
use crate::sums::{Gauge, Moments, Occurrences};
use crate::workers::Worker;
use crate::{Comparison, Difference, Sums};

/// Runs the same fights of both games. A precision is that of the change in each side's share of wins.
///
/// # Errors
/// As [`sum`](crate::sum), or if the games have no side in common.
pub fn compare(before: &Game, after: &Game, batch: &Batch, control: &Control) -> Result<Comparison> {
    if batch.lineups.is_some() {
        return Err(Error::bad_input("a comparison can't have random line-ups"));
    }
    let family = before.family().cloned().unwrap_or_default();
    let [before, after] = [before, after].map(|game| {
        family.expect(game);
        game.in_family(&family)
    });
    let schedules = [Schedule::new(&before, batch, control)?, Schedule::new(&after, batch, control)?];
    let [first, second] = schedules.each_ref().map(|schedule| &schedule.program.identity);
    let (mut outcomes, figures) = (shared(&first.sides, &second.sides), shared(&first.figures, &second.figures));
    if outcomes.is_empty() {
        return Err(Error::bad_input("the two games have no side in common, so there is nothing to compare"));
    }
    outcomes.push([first.sides.len(), second.sides.len()]);
    let hire_open = || Pair::new(schedules.each_ref(), &outcomes, &figures);
    let hire_closed = || Ok(Pair::new([schedules[0].closed()?, schedules[1].closed()?], &outcomes, &figures));
    let hire_closed = schedules.iter().any(Schedule::is_open).then_some(hire_closed);
    let total = add_up(batch, control, || Fallback::new(hire_open, hire_closed))?;
    let mut shares: Vec<Difference> = total.shares().collect();
    let draw = shares.remove(outcomes.len() - 1);
    let mean = |(&[index, _], (changes, changed)): (&[usize; 2], &(Moments, Occurrences))| {
        Some((first.figures[index].as_str(), difference(changes.mean()?, changes.spread()?.interval, changed.first)))
    };
    let [before, after] = total.sums.each_ref().map(Sums::summary);
    Ok(Comparison {
        fights: before.fights,
        win: outcomes.iter().zip(shares).map(|(&[side, _], share)| (first.sides[side].as_str(), share)).collect(),
        draw,
        mean: figures.iter().zip(&total.figures).filter_map(mean).collect::<Named<_>>(),
        seed: before.seed.or(after.seed),
        partial: before.partial,
        stopped: before.stopped,
        before,
        after,
    })
}

/// The place in each list of every name that both have.
fn shared(first: &[String], second: &[String]) -> Vec<[usize; 2]> {
    let pair = |(index, name)| Some([index, second.iter().position(|other| other == name)?]);
    first.iter().enumerate().filter_map(pair).collect()
}

fn difference(change: f64, interval: [f64; 2], example: Option<u64>) -> Difference {
    Difference { change, interval, clear: interval[0] > 0.0 || interval[1] < 0.0, example }
}

struct Paired {
    sums: [Sums; 2],
    /// For each shared side, then for a draw: the fights that only the first game had so, and only the second.
    outcomes: Vec<[Occurrences; 2]>,
    /// For each shared figure: its changes, and the fights in which it changed.
    figures: Vec<(Moments, Occurrences)>,
}

impl Paired {
    fn shares(&self) -> impl Iterator<Item = Difference> {
        let fights = self.fights() as f64;
        self.outcomes.iter().map(move |&[lost, gained]| {
            let example = lost.first.into_iter().chain(gained.first).min();
            let (lost, gained) = (lost.count as f64, gained.count as f64);
            difference((gained - lost) / fights, paired_shares(lost, gained, fights), example)
        })
    }
}

impl Total for Paired {
    fn absorb(&mut self, more: Paired) {
        self.sums.iter_mut().zip(more.sums).for_each(|(own, more)| own.absorb(more));
        self.outcomes
            .iter_mut()
            .flatten()
            .zip(more.outcomes.into_iter().flatten())
            .for_each(|(own, more)| own.merge(more));
        for (own, more) in self.figures.iter_mut().zip(more.figures) {
            own.0.merge(more.0);
            own.1.merge(more.1);
        }
    }

    fn fights(&self) -> u64 {
        self.sums[0].fights()
    }

    fn unfinished(&self) -> u64 {
        self.sums.iter().map(Sums::unfinished).sum()
    }

    fn reach(&self) -> f64 {
        self.shares().map(|share| half_width(share.interval)).fold(0.0, f64::max)
    }

    fn stop(&mut self, budget: Budget) {
        self.sums.iter_mut().for_each(|sums| sums.stop(budget));
    }
}

struct Pair<'a> {
    players: [Player<'a>; 2],
    schedule: &'a Schedule<'a>,
    outcomes: &'a [[usize; 2]],
    figures: &'a [[usize; 2]],
    sizer: PieceSizer,
}

impl<'a> Pair<'a> {
    fn new(schedules: [&'a Schedule<'a>; 2], outcomes: &'a [[usize; 2]], figures: &'a [[usize; 2]]) -> Pair<'a> {
        let players = schedules.map(|schedule| Player::new(schedule.program.clone(), schedule));
        Pair { players, schedule: schedules[0], outcomes, figures, sizer: PieceSizer::default() }
    }
}

impl Worker for Pair<'_> {
    type Piece = Paired;

    fn piece_size(&self) -> u64 {
        self.sizer.piece_size()
    }

    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Paired> {
        self.schedule.watch.check()?;
        let mut outcomes = vec![[Occurrences::default(); 2]; self.outcomes.len()];
        let mut figures = vec![(Gauge::default(), Occurrences::default()); self.figures.len()];
        let [before, after] = &mut self.players;
        let played = self.sizer.piece(range, |fight| {
            let (was, is) = (before.play(fight, unwanted)?, after.play(fight, unwanted)?);
            for (&[first, second], only) in self.outcomes.iter().zip(&mut outcomes) {
                if (was == Some(first)) != (is == Some(second)) {
                    only[usize::from(is == Some(second))].add(fight);
                }
            }
            if was.is_none() || is.is_none() {
                return Ok(None);
            }
            for (&[first, second], (changes, changed)) in self.figures.iter().zip(&mut figures) {
                let change: Number = &after.figure(second) - &before.figure(first);
                if !change.is_zero() {
                    changed.add(fight);
                }
                changes.add(fight, change.to_i64(), || change);
            }
            Ok(Some(before.steps + after.steps))
        })?;
        Ok(Paired {
            sums: [before, after].map(|player| player.take_sums(played.clone())),
            outcomes,
            figures: figures.into_iter().map(|(mut changes, changed)| (changes.take(), changed)).collect(),
        })
    }
}
