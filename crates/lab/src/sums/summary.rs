//! From sums to the figures that are reported.

use std::collections::HashSet;

use turnwright_fight::Named;
use turnwright_number::Number;

use super::moments::count;
use super::{Occurrences, SkillSums, Sums, UnitSums};
use crate::intervals::wilson;
use crate::{Counts, Simulation, SkillFigures, UnitFigures};

impl Sums {
    /// The answer of `sim` for these fights.
    pub fn summary(&self) -> Simulation {
        let fights = self.fights();
        let shares = self.by_outcome(|outcome| outcome.count as f64 / fights as f64);
        let figures = || self.batch.figures.iter().map(String::as_str).zip(&self.figures);
        let units: Vec<UnitFigures> = self.units.values().map(unit_figures).collect();
        Simulation {
            fights,
            win: shares.win,
            draw: shares.draw,
            unfinished: shares.unfinished,
            interval: self.batch.sides.iter().map(String::as_str).zip(self.intervals()).collect(),
            mean: figures().map(|(name, figure)| (name, figure.mean())).collect(),
            spread: figures().filter_map(|(name, figure)| Some((name, figure.spread()?))).collect(),
            lengths: self.lengths.iter().map(|(&rounds, &fights)| (rounds, fights)).collect(),
            counts: self.by_outcome(|outcome| outcome.count),
            examples: self.by_outcome(|outcome| outcome.first),
            reasons: self.reasons.iter().map(|(reason, &fights)| (reason.as_str(), fights)).collect(),
            unused_skills: unused_skills(&units),
            units,
            ranking: self.lineups.ranking(),
            pairs: self.lineups.pairs(),
            seed: self.batch.seed,
            partial: self.stopped.is_some(),
            stopped: self.stopped,
        }
    }

    /// The interval of each side's share of wins.
    pub(crate) fn intervals(&self) -> impl Iterator<Item = [f64; 2]> {
        let fights = self.fights() as f64;
        self.outcomes.iter().take(self.batch.sides.len()).enumerate().map(move |(side, wins)| {
            if self.lineups.is_empty() {
                return wilson(wins.count as f64 / fights, fights);
            }
            self.lineups.of_side(side).share().1
        })
    }

    fn by_outcome<T>(&self, figure: impl Fn(Occurrences) -> T) -> Counts<T> {
        let sides = &self.batch.sides;
        let at = |index: usize| figure(self.outcomes.get(index).copied().unwrap_or_default());
        let win: Named<T> = sides.iter().enumerate().map(|(index, side)| (side.as_str(), at(index))).collect();
        Counts { win, draw: at(sides.len()), unfinished: at(sides.len() + 1) }
    }
}

fn unit_figures(unit: &UnitSums) -> UnitFigures {
    let mean = |sum: &Number| sum.checked_div(&count(unit.fights)).unwrap_or_default().to_f64();
    let total = |of: fn(&SkillSums) -> &Number| mean(&unit.skills.values().fold(Number::ZERO, |sum, it| &sum + of(it)));
    let skill = |sums: &SkillSums| {
        let (skill, label) = sums.skill.clone()?;
        Some(SkillFigures {
            skill,
            label,
            uses: mean(&sums.uses),
            damage: mean(&sums.damage),
            healing: mean(&sums.healing),
        })
    };
    UnitFigures {
        name: unit.name.clone(),
        side: unit.side.clone(),
        survival: unit.survived.map(|survived| mean(&count(survived))),
        damage: total(|skill| &skill.damage),
        healing: total(|skill| &skill.healing),
        skills: unit.skills.values().filter_map(skill).collect(),
        breakdown: unit.breakdown.as_ref().map(|sums| sums.summary(unit)),
    }
}

fn unused_skills(units: &[UnitFigures]) -> Vec<String> {
    let skills = || units.iter().flat_map(|unit| &unit.skills);
    let mut seen: HashSet<&String> = skills().filter(|skill| skill.uses > 0.0).map(|skill| &skill.skill).collect();
    skills().map(|skill| &skill.skill).filter(|&skill| seen.insert(skill)).cloned().collect()
}
