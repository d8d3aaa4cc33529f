//! How each two heroes did together in random line-ups, and whether that is more or less than their parts.

use serde::{Deserialize, Serialize};

use crate::intervals::{Groups, WinSums, clear_of_chance};

/// Pairs are counted only for a pool and a team of up to these sizes.
pub const MAX_POOL: usize = 256;
const MAX_TEAM: usize = 16;
/// Nothing is said of a hero or a pair on fewer line-ups than this.
pub const FEWEST_LINEUPS: u64 = 30;

/// The wins of whole line-ups, by the numbers of their heroes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PairSums {
    all: WinSums,
    /// A triangle, whose diagonal has each hero's line-ups. It ends at the last pair that was seen.
    pairs: Vec<WinSums>,
}

/// A pair whose line-ups clearly differ from what its two heroes do apart.
pub struct Interaction {
    pub heroes: [usize; 2],
    pub together: Groups,
    /// The win rate that they would have together if each added to the log-odds what it adds without the other.
    pub expected: f64,
}

fn place(one: usize, other: usize) -> usize {
    let (low, high) = (one.min(other), one.max(other));
    high * (high + 1) / 2 + low
}

impl PairSums {
    #[inline]
    pub fn add(&mut self, team: &[usize], wins: u64) {
        let Some(&last) = team.iter().max().filter(|&&last| last < MAX_POOL && team.len() <= MAX_TEAM) else { return };
        self.reach(place(last, last) + 1);
        self.all.add(wins);
        for (nth, &one) in team.iter().enumerate() {
            team[..=nth].iter().for_each(|&other| self.pairs[place(one, other)].add(wins));
        }
    }

    pub fn merge(&mut self, other: PairSums) {
        self.reach(other.pairs.len());
        self.all.merge(other.all);
        self.pairs.iter_mut().zip(other.pairs).for_each(|(own, other)| own.merge(other));
    }

    #[inline]
    fn reach(&mut self, len: usize) {
        if self.pairs.len() < len {
            self.pairs.resize(len, WinSums::default());
        }
    }

    /// It compares log-odds, since two strong heroes in a hard fight multiply their chances with no help to each other.
    pub fn interactions(&self, heroes: usize, each: u64) -> Vec<Interaction> {
        let sums = |one, other| self.pairs.get(place(one, other)).copied().unwrap_or_default();
        let groups = |summed| Groups { listed: Vec::new(), summed, each };
        let bar = clear_of_chance(heroes * heroes.saturating_sub(1) / 2);
        let interaction = |(one, other): (usize, usize)| {
            let both = sums(one, other);
            let [first, second] = [one, other].map(|hero| sums(hero, hero).without(both));
            let parts = [both, first, second, self.all.without(both).without(first).without(second)];
            let parts = parts.iter().all(|part| part.groups >= FEWEST_LINEUPS).then_some(parts)?;
            let [together, first, second, neither] = parts.map(|part| groups(part).log_odds());
            let expected = first.0 + second.0 - neither.0;
            let deviation = (together.1 + first.1 + second.1 + neither.1).sqrt();
            let is_clear = (together.0 - expected).abs() > bar * deviation;
            is_clear.then(|| Interaction {
                heroes: [one, other],
                together: groups(both),
                expected: 1.0 / (1.0 + libm::exp(-expected)),
            })
        };
        (0..heroes).flat_map(|other| (0..other).map(move |one| (one, other))).filter_map(interaction).collect()
    }
}
