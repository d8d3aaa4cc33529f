//! Intervals at 95% confidence.

/// The normal distribution has 95% of its weight within this many deviations.
pub const Z: f64 = 1.959_963_984_540_054;

/// The Wilson score interval of a share that was seen in this many trials.
pub fn wilson(share: f64, trials: f64) -> [f64; 2] {
    let pull = Z * Z / trials;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = Z * (share * (1.0 - share) / trials + pull / (4.0 * trials)).sqrt() / (1.0 + pull);
    [if share > 0.0 { centre - reach } else { 0.0 }, if share < 1.0 { centre + reach } else { 1.0 }]
}

/// The share of wins in groups of `(wins, fights)`, and its interval. Fights of one line-up are alike, so they count
/// as the number of independent fights that would vary as much as the groups do.
pub fn grouped(groups: &[(u64, u64)]) -> (f64, [f64; 2]) {
    let (wins, fights) = groups.iter().fold((0.0, 0.0), |sum, group| (sum.0 + group.0 as f64, sum.1 + group.1 as f64));
    let (share, count) = (wins / fights, groups.len() as f64);
    let scatter: f64 = groups.iter().map(|&(wins, fights)| (wins as f64 - share * fights as f64).powi(2)).sum();
    let variance = scatter / (fights * fights) * count / (count - 1.0);
    let as_many = if variance > 0.0 { (share * (1.0 - share) / variance).min(fights) } else { count };
    // A few groups give only a rough variance. This is Korn and Graubard's allowance for that.
    let trials = (as_many * (Z / student(count - 1.0)).powi(2)).max(count);
    (share, wilson(share, trials))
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
    fn groups_that_win_all_or_nothing_count_once_each() {
        assert_eq!(grouped(&[(100, 100), (0, 100), (100, 100), (0, 100)]), (0.5, wilson(0.5, 4.0)));
        let alike = half_width(grouped(&[(51, 100), (49, 100)].repeat(50)).1) / half_width(wilson(0.5, 10_000.0));
        assert!((1.0..1.02).contains(&alike), "{alike}");
        assert!((student(10.0) - 2.228).abs() < 0.001);
    }
}
