//! From the records of random line-ups to the ranking of heroes and pairs.

use std::collections::HashMap;

use super::LineupRecords;
use super::pairs::{FEWEST_LINEUPS, Interaction, MAX_POOL};
use crate::intervals::{Groups, clear_of_chance};
use crate::{HeroPair, HeroRank};

impl LineupRecords {
    /// The heroes, from the highest win rate down.
    pub fn ranking(&self) -> Vec<HeroRank> {
        let (heroes, names): (_, HashMap<_, _>) = (self.of_heroes(), self.names.iter().cloned().collect());
        let fights: f64 = heroes.values().map(|groups| groups.fights() as f64).sum();
        let mean = heroes.values().map(|groups| groups.share().0 * groups.fights() as f64).sum::<f64>() / fights;
        let bar = clear_of_chance(heroes.len());
        let rank = |(hero, groups): (&str, Groups)| {
            let ((win, interval), lineups) = (groups.share(), groups.count());
            let deviation = (mean * (1.0 - mean) / groups.trials().1).sqrt();
            HeroRank {
                hero: hero.into(),
                name: names.get(hero).map_or(hero, String::as_str).into(),
                lineups,
                fights: groups.fights(),
                win,
                interval,
                clear: lineups >= FEWEST_LINEUPS && (win - mean).abs() > bar * deviation,
            }
        };
        let mut ranking: Vec<HeroRank> = heroes.into_iter().map(rank).collect();
        ranking.sort_by(|a, b| b.win.total_cmp(&a.win));
        ranking
    }

    /// The pairs that are clearly better or worse together than apart, from the greatest gain down.
    pub fn pairs(&self) -> Vec<HeroPair> {
        if self.names.len() > MAX_POOL {
            return Vec::new();
        }
        let mut sums = self.pairs.clone();
        let whole = self.listed.values().filter(|lineup| lineup.outcomes.iter().sum::<u64>() == self.each);
        whole.for_each(|lineup| lineup.add_to(&mut sums));
        let pair = |Interaction { heroes, together, expected }| {
            let (win, interval) = together.share();
            HeroPair {
                heroes: heroes.map(|hero| self.names[hero].0.clone()),
                names: heroes.map(|hero| self.names[hero].1.clone()),
                lineups: together.count(),
                win,
                interval,
                // `exp` and `ln` differ between machines in their last digits.
                expected: (expected * 1e6).round() / 1e6,
            }
        };
        let mut pairs: Vec<HeroPair> = sums.interactions(self.names.len(), self.each).into_iter().map(pair).collect();
        pairs.sort_by(|a, b| (b.win - b.expected).total_cmp(&(a.win - a.expected)));
        pairs
    }
}
