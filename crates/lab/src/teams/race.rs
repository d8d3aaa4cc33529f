//! Ranking teams by successive halving, and measuring the winners.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;
use turnwright_fight::{Error, Result};

use super::Members;
use super::rounds::{Round, Rounds};
use crate::batch::Tally;
use crate::intervals::{half_width, wilson};

/// Each rung of a race keeps one team in this many.
const CUT: usize = 4;
/// Each rung has at least this many times the fights of the last, for each team.
const GROWTH: u64 = 3;
/// What the margin is worth beside the rate after one fight. It fades as the rate's error does, and the last rung of a
/// race goes by the rate alone.
const MARGIN_WEIGHT: f64 = 2.0;
/// The fights of a team when it is first measured. Doubling it gives just what a precision of 1% or 2% needs.
const FIRST_MEASURE: u64 = 40;
/// How many fight indices each set of dice has.
const DICE_APART: u64 = 1 << 40;

/// Teams, each with its share. The shares add up to 1.
pub type Mix = Vec<(Members, f64)>;

/// The results of some teams against the same opponents, on the same dice.
pub struct Race {
    /// The teams that they meet, or none for the game's own opponents.
    opponents: Mix,
    first_fight: u64,
    tallies: HashMap<Members, Tally>,
}

/// The index of the first fight of a set of dice. Set 0 is that of `sim`.
pub fn first_fight(dice: u64) -> u64 {
    dice * DICE_APART
}

impl Race {
    /// Races that are given different sets of `dice` have no fight in common.
    pub fn new(opponents: Mix, dice: u64) -> Race {
        Race { opponents, first_fight: first_fight(dice), tallies: HashMap::new() }
    }

    pub fn tally(&self, team: &Members) -> Tally {
        self.tallies.get(team).copied().unwrap_or_default()
    }

    /// A team's win rate, or against other teams its score.
    pub fn rate(&self, team: &Members) -> f64 {
        if self.opponents.is_empty() { self.tally(team).win_rate() } else { self.tally(team).score() }
    }

    pub fn interval(&self, team: &Members) -> [f64; 2] {
        let (rate, tally) = (self.rate(team), self.tally(team));
        let is_certain = !tally.is_random && tally.fights > 0 && self.opponents.len() <= 1;
        if is_certain { [rate; 2] } else { wilson(rate, tally.fights.max(1) as f64) }
    }

    /// Puts teams in order, best first, and drops those that the game forbids. Each rung takes about `rung` fights, and
    /// the last tells the best `keep` from as many more.
    pub fn rank(&mut self, teams: &mut Vec<Members>, keep: usize, rung: u64, rounds: &mut Rounds<'_>) -> Result<()> {
        self.rank_each(std::slice::from_mut(teams), keep, rung, rounds)?;
        if teams.is_empty() {
            Err(Error::bad_input("no team that was tried meets the game's `requires`"))
        } else {
            Ok(())
        }
    }

    /// The same for each of several groups, side by side. `rung` is for each group.
    pub fn rank_each(
        &mut self,
        groups: &mut [Vec<Members>],
        keep: usize,
        rung: u64,
        rounds: &mut Rounds<'_>,
    ) -> Result<()> {
        let (mut left, mut each) = (groups.iter().map(Vec::len).max().unwrap_or(0), 0);
        loop {
            each = (GROWTH * each).max(rung / left.max(1) as u64).max(2).next_multiple_of(2);
            let racing: Vec<&Members> = groups.iter().flat_map(|teams| teams.iter().take(left)).unique().collect();
            self.top_up(&racing, |_| each, rounds)?;
            groups.iter_mut().for_each(|teams| teams.retain(|team| !self.tally(team).is_illegal));
            left = left.min(groups.iter().map(Vec::len).max().unwrap_or(0));
            // A few fights say little by their winners alone, and more by how close they were.
            let is_last = left <= 2 * keep;
            let weight = if is_last { 0.0 } else { MARGIN_WEIGHT / (each as f64).sqrt() };
            for teams in groups.iter_mut() {
                let racing = left.min(teams.len());
                self.sort(&mut teams[..racing], |team| self.rate(team) + weight * self.tally(team).mean_margin());
            }
            if is_last {
                return Ok(());
            }
            left = (left / CUT).max(2 * keep);
        }
    }

    /// Measures each team to twice the precision, and any that may be the best to the precision itself.
    pub fn measure(&mut self, teams: &[Members], precision: f64, rounds: &mut Rounds<'_>) -> Result<()> {
        let mut open: Vec<&Members> = teams.iter().collect();
        while !open.is_empty() {
            self.top_up(&open, |so_far| (2 * so_far).max(FIRST_MEASURE), rounds)?;
            let bar = teams.iter().map(|team| self.interval(team)[0]).fold(0.0, f64::max);
            let is_rough = |team: &&Members| {
                let interval = self.interval(team);
                !self.tally(team).is_illegal
                    && half_width(interval) > precision * if interval[1] >= bar { 1.0 } else { 2.0 }
            };
            open = teams.iter().filter(is_rough).collect();
        }
        Ok(())
    }

    /// The best of the teams that have fought, by their rates.
    pub fn best(&self, most: usize) -> Vec<Members> {
        self.best_by(most, |team| self.rate(team))
    }

    /// The same for a race that was cut short, in which some have had only a fight or two.
    pub fn surest(&self, most: usize) -> Vec<Members> {
        let mut teams = self.best_by(most, |team| self.interval(team)[0]);
        self.sort(&mut teams, |team| self.rate(team));
        teams
    }

    fn best_by(&self, most: usize, merit: impl Fn(&Members) -> f64) -> Vec<Members> {
        let fought = self.tallies.iter().filter(|(_, tally)| tally.fights > 0 && !tally.is_illegal);
        let mut teams: Vec<Members> = fought.map(|(team, _)| team.clone()).collect();
        teams.sort_unstable();
        self.sort(&mut teams, merit);
        teams.truncate(most);
        teams
    }

    /// From the greatest merit down. The margin breaks ties.
    fn sort(&self, teams: &mut [Members], merit: impl Fn(&Members) -> f64) {
        let descending = |figure: f64| (figure * -1e12) as i64;
        teams.sort_by_cached_key(|team| (descending(merit(team)), descending(self.tally(team).mean_margin())));
    }

    /// Plays each team until it has had the fights that `wanted` gives for those that it has had so far.
    fn top_up(&mut self, teams: &[&Members], wanted: impl Fn(u64) -> u64, rounds: &mut Rounds<'_>) -> Result<()> {
        let mut round = Round::default();
        for (number, team) in teams.iter().enumerate() {
            let tally = self.tally(team);
            if !tally.is_illegal {
                self.add_fights(&mut round, number, team, tally.fights..wanted(tally.fights).max(tally.fights));
            }
        }
        rounds.play(round, |number, tally| self.tallies.entry(teams[number].clone()).or_default().merge(tally))
    }

    /// Each two fights are against one opponent, in the two seats.
    fn add_fights(&self, round: &mut Round, number: usize, team: &Members, fights: Range<u64>) {
        let mut start = self.first_fight + fights.start;
        if self.opponents.is_empty() {
            return round.add(number, &[team], 0, start..self.first_fight + fights.end);
        }
        let mut pairs = vec![0; self.opponents.len()];
        (fights.start / 2..fights.end / 2).for_each(|pair| pairs[self.opponent(pair)] += 1);
        for ((rival, _), pairs) in self.opponents.iter().zip(pairs) {
            round.add_both_seats(number, team, rival, start..start + 2 * pairs);
            start += 2 * pairs;
        }
    }

    /// Multiples of the golden ratio spread evenly, so any run of pairs meets each opponent about as its share says.
    fn opponent(&self, pair: u64) -> usize {
        let mut point = pair.wrapping_mul(turnwright_passes::splitmix::STEP) as f64 / 2f64.powi(64);
        let is_reached = |(_, share): &(Members, f64)| {
            point -= share;
            point < 0.0
        };
        self.opponents.iter().position(is_reached).unwrap_or(0)
    }
}
