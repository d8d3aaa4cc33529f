//! Intervals at 95% confidence.

use serde::{Deserialize, Serialize};

/// The normal distribution has 95% of its weight within this many deviations.
pub const Z: f64 = 1.959_963_984_540_054;

/// The Wilson score interval of a share that was seen in this many trials.
pub fn wilson(share: f64, trials: f64) -> [f64; 2] {
    let pull = Z * Z / trials;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = Z * (share * (1.0 - share) / trials + pull / (4.0 * trials)).sqrt() / (1.0 + pull);
    [if share > 0.0 { centre - reach } else { 0.0 }, if share < 1.0 { centre + reach } else { 1.0 }]
}

/// The wins of some groups of fights of one size, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinSums {
    pub groups: u64,
    wins: u64,
    squares: u64,
}

impl WinSums {
    #[inline]
    pub fn add(&mut self, wins: u64) {
        self.merge(WinSums { groups: 1, wins, squares: wins.saturating_mul(wins) });
    }

    #[inline]
    pub fn merge(&mut self, other: WinSums) {
        self.groups = self.groups.saturating_add(other.groups);
        self.wins = self.wins.saturating_add(other.wins);
        self.squares = self.squares.saturating_add(other.squares);
    }

    /// The groups that are not in `part`, which is some of them.
    pub fn without(self, part: WinSums) -> WinSums {
        WinSums {
            groups: self.groups.saturating_sub(part.groups),
            wins: self.wins.saturating_sub(part.wins),
            squares: self.squares.saturating_sub(part.squares),
        }
    }

    /// The sum of the squares of how far each group's wins are from `expected`.
    fn scatter(&self, expected: f64) -> f64 {
        let (count, wins) = (self.groups.max(1), u128::from(self.wins));
        let about_mean = (u128::from(self.squares) * u128::from(count)).saturating_sub(wins * wins) as f64;
        about_mean / count as f64 + self.groups as f64 * (self.wins as f64 / count as f64 - expected).powi(2)
    }
}

/// Fights in groups, such as those of each line-up.
#[derive(Default)]
pub struct Groups {
    /// The wins and the fights of each of some groups.
    pub listed: Vec<(u64, u64)>,
    /// The other groups.
    pub summed: WinSums,
    /// How many fights each of those has.
    pub each: u64,
}

impl Groups {
    pub fn count(&self) -> u64 {
        self.summed.groups.saturating_add(self.listed.len() as u64)
    }

    pub fn fights(&self) -> u64 {
        self.listed.iter().fold(self.summed.groups.saturating_mul(self.each), |sum, group| sum.saturating_add(group.1))
    }

    /// The share of wins, and its interval.
    pub fn share(&self) -> (f64, [f64; 2]) {
        let (share, trials) = self.trials();
        (share, wilson(share, trials))
    }

    /// The log-odds of a win, and their variance. Half a win and half a loss are added, to keep both finite.
    pub fn log_odds(&self) -> (f64, f64) {
        let (share, trials) = self.trials();
        let [wins, losses] = [share, 1.0 - share].map(|share| share * trials + 0.5);
        (libm::log(wins / losses), 1.0 / wins + 1.0 / losses)
    }

    /// The share of wins, and how many trials it rests on. Fights of one group are alike, so they count as the number
    /// of independent fights that would vary as much as the groups do.
    pub fn trials(&self) -> (f64, f64) {
        let wins = self.listed.iter().fold(self.summed.wins as f64, |sum, group| sum + group.0 as f64);
        let (fights, count) = (self.fights() as f64, self.count() as f64);
        let share = wins / fights;
        let scatter: f64 =
            self.listed.iter().map(|&(wins, fights)| (wins as f64 - share * fights as f64).powi(2)).sum();
        let scatter = scatter + self.summed.scatter(share * self.each as f64);
        let variance = scatter / (fights * fights) * count / (count - 1.0);
        let as_many = if variance > 0.0 { (share * (1.0 - share) / variance).min(fights) } else { count };
        // A few groups give only a rough variance. This is Korn and Graubard's allowance for that.
        (share, (as_many * (Z / student(count - 1.0)).powi(2)).max(count))
    }
}

/// The deviations that none of this many estimates passes by chance, 95% of the time. It is Bonferroni's bound, with
/// the normal tail taken as its density over the distance.
pub fn clear_of_chance(estimates: usize) -> f64 {
    let square = 2.0 * libm::log(estimates.max(1) as f64 / 0.05);
    (0..4).fold(square, |guess, _| square - libm::log(std::f64::consts::FRAC_PI_2 * guess)).sqrt()
}

/// What [`Z`] is for Student's distribution, by its series in the degrees of freedom.
fn student(freedom: f64) -> f64 {
    [1.59, 2.556, 2.822, 2.372].into_iter().fold(0.0, |sum, term| (sum + term) / freedom) + Z
}

/// The interval of the change in a share, where some of the paired trials went from yes to no and some from no to yes.
/// It is Bonett and Price's, which adds one of each, and so has a width even where nothing changed.
pub fn paired_shares(lost: f64, gained: f64, trials: f64) -> [f64; 2] {
    let [lost, gained] = [lost, gained].map(|count| (count + 1.0) / (trials + 2.0));
    let reach = Z * ((lost + gained - (gained - lost).powi(2)) / (trials + 2.0)).sqrt();
    [(gained - lost - reach).max(-1.0), (gained - lost + reach).min(1.0)]
}

pub fn half_width([low, high]: [f64; 2]) -> f64 {
    (high - low) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_matches_the_textbook() {
        let [low, high] = wilson(0.5, 100.0);
        assert!((low - 0.403_832).abs() < 1e-6 && (high - 0.596_168).abs() < 1e-6);
        let [low, high] = wilson(0.0, 10.0);
        assert!(low == 0.0 && (high - 0.277_533).abs() < 1e-6);
    }

    #[test]
    fn the_bar_for_many_estimates_is_just_above_bonferronis() {
        for (estimates, exact) in [(1, 1.960), (50, 3.291), (5000, 4.417)] {
            assert!((0.0..0.1).contains(&(clear_of_chance(estimates) - exact)), "{estimates}");
        }
    }

    fn grouped(listed: &[(u64, u64)]) -> (f64, [f64; 2]) {
        Groups { listed: listed.to_vec(), ..Groups::default() }.share()
    }

    #[test]
    fn groups_give_the_same_interval_whether_listed_or_summed() {
        let all: Vec<_> = (0..200).map(|group| (group * group % 21, 20)).collect();
        let mut mixed = Groups { listed: all[..50].to_vec(), summed: WinSums::default(), each: 20 };
        all[50..].iter().for_each(|&(wins, _)| mixed.summed.add(wins));
        let ((share, [low, high]), expected) = (mixed.share(), grouped(&all));
        assert!(share == expected.0 && (low - expected.1[0]).abs() < 1e-12 && (high - expected.1[1]).abs() < 1e-12);
    }

    #[test]
    fn groups_that_win_all_or_nothing_count_once_each() {
        assert_eq!(grouped(&[(100, 100), (0, 100), (100, 100), (0, 100)]), (0.5, wilson(0.5, 4.0)));
        let alike = half_width(grouped(&[(51, 100), (49, 100)].repeat(50)).1) / half_width(wilson(0.5, 10_000.0));
        assert!((1.0..1.02).contains(&alike), "{alike}");
        assert!((student(10.0) - 2.228).abs() < 0.001);
    }
}
