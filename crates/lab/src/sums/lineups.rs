//! How each random line-up did, in memory that doesn't grow with their number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::merge_maps;
use super::pairs::PairSums;
use crate::intervals::{Groups, WinSums};

/// The line-ups before this one are kept one by one. An interval's last digits depend on the order in which its
/// terms are added, and this keeps those of a small batch the same in every release.
const LISTED: u64 = 4096;

/// The records of the random line-ups of a batch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LineupRecords {
    /// How many fights each line-up gets.
    pub each: u64,
    /// The first line-ups, and any that still lack some of their fights.
    pub listed: BTreeMap<u64, LineupSums>,
    /// The wins of all other line-ups, by side.
    pub sides: BTreeMap<usize, WinSums>,
    /// The same by hero, for the side that the hero was on.
    pub heroes: BTreeMap<String, WinSums>,
    /// The same by pair.
    pub pairs: PairSums,
    /// The key and the label of each hero, by its number.
    pub names: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LineupSums {
    /// Each hero, with its side.
    pub heroes: Vec<(String, usize)>,
    /// The number of each.
    pub numbers: Vec<usize>,
    /// As in [`Sums::outcomes`](super::Sums::outcomes).
    pub outcomes: Vec<u64>,
}

impl LineupRecords {
    pub fn new(each: u64) -> LineupRecords {
        LineupRecords { each, ..LineupRecords::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.sides.is_empty()
    }

    /// Whether a line-up with these outcomes so far is only added up, and not kept.
    #[inline]
    pub fn is_summed(&self, lineup: u64, outcomes: &[u64]) -> bool {
        lineup >= LISTED && outcomes.iter().sum::<u64>() == self.each
    }

    /// Adds some or all of the fights of a line-up.
    pub fn add(&mut self, lineup: u64, mut sums: LineupSums) {
        if let Some(earlier) = self.listed.remove(&lineup) {
            sums.outcomes.iter_mut().zip(earlier.outcomes).for_each(|(own, earlier)| *own += earlier);
        }
        if !self.is_summed(lineup, &sums.outcomes) {
            self.listed.insert(lineup, sums);
            return;
        }
        for (outcome, &wins) in sums.outcomes.iter().enumerate() {
            self.sides.entry(outcome).or_default().add(wins);
        }
        sums.add_to(&mut self.pairs);
        for (hero, side) in &sums.heroes {
            self.heroes.entry(hero.clone()).or_default().add(sums.record(*side).0);
        }
    }

    pub fn merge(&mut self, other: LineupRecords) {
        merge_maps(&mut self.sides, other.sides, WinSums::merge);
        merge_maps(&mut self.heroes, other.heroes, WinSums::merge);
        self.pairs.merge(other.pairs);
        other.listed.into_iter().for_each(|(lineup, sums)| self.add(lineup, sums));
    }

    /// A side's record in each line-up.
    pub fn of_side(&self, side: usize) -> Groups {
        let listed = self.listed.values().map(|lineup| lineup.record(side)).collect();
        Groups { listed, summed: self.sides.get(&side).copied().unwrap_or_default(), each: self.each }
    }

    /// Each hero's record in the line-ups that it was in.
    pub fn of_heroes(&self) -> BTreeMap<&str, Groups> {
        let groups = |summed| Groups { listed: Vec::new(), summed, each: self.each };
        let mut all: BTreeMap<_, _> = self.heroes.iter().map(|(hero, &summed)| (&**hero, groups(summed))).collect();
        for lineup in self.listed.values() {
            for (hero, side) in &lineup.heroes {
                all.entry(hero).or_insert_with(|| groups(WinSums::default())).listed.push(lineup.record(*side));
            }
        }
        all
    }
}

impl LineupSums {
    /// Adds the team of each side that was drawn.
    pub fn add_to(&self, pairs: &mut PairSums) {
        let mut numbers = &self.numbers[..];
        for team in self.heroes.chunk_by(|a, b| a.1 == b.1) {
            pairs.add(numbers.split_off(..team.len()).unwrap_or_default(), self.record(team[0].1).0);
        }
    }

    /// A side's wins, and the fights.
    fn record(&self, side: usize) -> (u64, u64) {
        (self.outcomes.get(side).copied().unwrap_or(0), self.outcomes.iter().sum())
    }
}
