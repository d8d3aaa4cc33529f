//! All that is known of some fights of a batch, as sums that merge exactly.

mod breakdown;
mod lineups;
mod moments;
mod pairs;
mod ranking;
mod summary;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use turnwright_fight::{Budget, Error, Result, Wide};
use turnwright_number::Number;

pub(crate) use self::breakdown::BreakdownSums;
pub(crate) use self::lineups::{LineupRecords, LineupSums};
pub(crate) use self::moments::{Gauge, Moments};

/// The exact sums over some fights of a batch. They can be sent with serde to any process of the same release, and
/// those of separate ranges [merge](Sums::merge), in any order, into just what one process would have found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    pub(crate) batch: Identity,
    /// In order, and with gaps between them.
    pub(crate) ranges: Vec<Range<u64>>,
    /// For a win by each side, then a draw, then an unfinished fight.
    pub(crate) outcomes: Vec<Occurrences>,
    pub(crate) reasons: BTreeMap<String, u64>,
    pub(crate) lengths: BTreeMap<u64, u64>,
    pub(crate) figures: Vec<Moments>,
    /// By a key that sorts them for the report.
    pub(crate) units: BTreeMap<String, UnitSums>,
    pub(crate) lineups: LineupRecords,
    pub(crate) stopped: Option<Budget>,
}

/// What two sums must share to be of one batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub seed: Option<Wide>,
    /// Stands for the game and for how its fights are set up, where sums leave the process.
    pub fingerprint: String,
    pub sides: Vec<String>,
    /// `rounds`, then the measures.
    pub figures: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Occurrences {
    pub count: u64,
    pub first: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct UnitSums {
    pub name: String,
    pub side: Option<String>,
    pub fights: u64,
    pub survived: Option<u64>,
    /// By the skill's index. The last possible one is for what no skill did.
    pub skills: BTreeMap<usize, SkillSums>,
    pub breakdown: Option<Box<BreakdownSums>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SkillSums {
    /// The skill's name and label.
    pub skill: Option<(String, String)>,
    pub uses: Number,
    pub damage: Number,
    pub healing: Number,
}

impl Sums {
    /// How many fights they cover.
    pub fn fights(&self) -> u64 {
        self.ranges.iter().map(|range| range.end.saturating_sub(range.start)).sum()
    }

    /// Adds the sums of other fights of the same batch.
    ///
    /// # Errors
    /// If they are of another game, seed or set-up, or if the two have a fight in common.
    pub fn merge(&mut self, other: Sums) -> Result<()> {
        if self.batch != other.batch {
            return Err(Error::bad_input("these sums are of different batches: the game, seed or set-up differs"));
        }
        let overlap = |a: &Range<u64>, b: &Range<u64>| (a.start.max(b.start)..a.end.min(b.end)).next();
        if let Some(fight) = self.ranges.iter().find_map(|a| other.ranges.iter().find_map(|b| overlap(a, b))) {
            return Err(Error::bad_input(format!("both of these sums have fight {fight}")));
        }
        self.absorb(other);
        Ok(())
    }

    pub(crate) fn absorb(&mut self, other: Sums) {
        self.ranges.extend(other.ranges);
        self.ranges.sort_by_key(|range| range.start);
        self.ranges.dedup_by(|next, last| {
            let touch = last.end == next.start;
            last.end = if touch { next.end } else { last.end };
            touch
        });
        self.outcomes.iter_mut().zip(other.outcomes).for_each(|(own, other)| own.merge(other));
        self.figures.iter_mut().zip(other.figures).for_each(|(own, other)| own.merge(other));
        merge_maps(&mut self.reasons, other.reasons, |own, other| *own += other);
        merge_maps(&mut self.lengths, other.lengths, |own, other| *own += other);
        merge_maps(&mut self.units, other.units, UnitSums::merge);
        self.lineups.merge(other.lineups);
        self.stopped = self.stopped.or(other.stopped);
    }

    pub(crate) fn unfinished(&self) -> u64 {
        self.outcomes.last().map_or(0, |outcome| outcome.count)
    }
}

impl Occurrences {
    /// Fights come in order.
    #[inline]
    pub fn add(&mut self, fight: u64) {
        self.count += 1;
        self.first.get_or_insert(fight);
    }

    pub fn merge(&mut self, other: Occurrences) {
        self.count += other.count;
        self.first = self.first.into_iter().chain(other.first).min();
    }
}

impl UnitSums {
    pub fn merge(&mut self, other: UnitSums) {
        self.fights += other.fights;
        self.survived = self.survived.zip(other.survived).map(|(own, other)| own + other);
        merge_maps(&mut self.skills, other.skills, |own, other| {
            own.uses = &own.uses + &other.uses;
            own.damage = &own.damage + &other.damage;
            own.healing = &own.healing + &other.healing;
        });
        if let (Some(own), Some(other)) = (&mut self.breakdown, other.breakdown) {
            own.merge(*other);
        }
    }
}

pub(crate) fn merge_maps<K: Ord, V>(
    own: &mut BTreeMap<K, V>,
    other: impl IntoIterator<Item = (K, V)>,
    merge: impl Fn(&mut V, V),
) {
    for (key, value) in other {
        match own.get_mut(&key) {
            Some(own) => merge(own, value),
            None => drop(own.insert(key, value)),
        }
    }
}
