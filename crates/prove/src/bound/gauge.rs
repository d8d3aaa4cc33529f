//! A lower bound, as a formula of a position's words.

use foldhash::HashMap;
use turnwright_machine::{Executable, Place};

use super::Mortal;

/// Says that a win costs at least `(left - slack) / rate`, rounded up.
///
/// `left` is what some living units have yet to lose. `rate` is the most that one unit of cost can take off them in the
/// long run. `slack` is what can be taken beyond that, such as by the rest of a round that is already paid for.
/// HP and costs are counted as their words hold them.
#[derive(Clone, Debug)]
pub struct Gauge {
    /// Each unit, with how much of its HP counts as one. A part of that counts as one too.
    pub(super) terms: Vec<(Mortal, i64)>,
    /// A loss, and what it costs. Both are above 0.
    pub(super) rate: [i128; 2],
    /// The slack at each place, times the cost of the rate.
    pub(super) slacks: HashMap<Place, i128>,
    /// The same at any other place. If there is none, the gauge says nothing there.
    pub(super) other_slack: Option<i128>,
}

/// A gauge at one place.
pub struct Formula {
    /// The words of a unit's HP and flag, and how much counts as one.
    terms: Vec<(usize, usize, i64)>,
    rate: [i128; 2],
    slack: i128,
}

impl Gauge {
    /// For units that lose at most `loss` in a round, if a round costs 1. The round under way is paid for.
    pub fn per_round(units: impl Iterator<Item = Mortal>, loss: i128) -> Gauge {
        let terms = units.map(|unit| (unit, 1)).collect();
        Gauge { terms, rate: [loss, 1], slacks: HashMap::default(), other_slack: Some(loss) }
    }

    /// The units that it counts.
    pub fn units(&self) -> impl Iterator<Item = Mortal> {
        self.terms.iter().map(|&(unit, _)| unit)
    }

    /// Its formula at a place. A unit that those positions don't show is left out, which only lowers the bound.
    pub fn at(&self, executable: &Executable, place: Place) -> Option<Formula> {
        let word = |(array, index)| executable.word_of(place, array, index);
        let terms = self.terms.iter().filter_map(|&(unit, grain)| Some((word(unit.hp)?, word(unit.alive)?, grain)));
        let slack = self.slacks.get(&place).copied().or(self.other_slack)?;
        Some(Formula { terms: terms.collect(), rate: self.rate, slack })
    }
}

impl Formula {
    /// The least that a win costs from the position with these words.
    pub fn least(&self, words: &[i64]) -> i64 {
        let least = self.excess(words).max(0).unsigned_abs().div_ceil(self.rate[0].unsigned_abs());
        i64::try_from(least).unwrap_or(i64::MAX)
    }

    /// Whether that is more than `cost`, which is at least 0. This needs no division.
    #[inline]
    pub fn exceeds(&self, words: &[i64], cost: i64) -> bool {
        self.excess(words) > i128::from(cost).saturating_mul(self.rate[0])
    }

    #[inline]
    fn excess(&self, words: &[i64]) -> i128 {
        let living = self.terms.iter().filter(|&&(hp, alive, _)| words[alive] == 1 && words[hp] > 0);
        let left = living.map(|&(hp, _, grain)| if grain == 1 { words[hp] } else { (words[hp] - 1) / grain + 1 });
        left.map(i128::from).sum::<i128>().saturating_mul(self.rate[1]).saturating_sub(self.slack)
    }
}
