//! The sums behind a unit's breakdown.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use turnwright_machine::Machine;
use turnwright_number::Number;
use turnwright_rules::{BreakdownTallies, Legend};

use super::moments::count;
use super::{UnitSums, merge_maps};
use crate::{Breakdown, Contribution, ContributionKind, StatusFigures};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BreakdownSums {
    /// The damage and healing that no status caused, with the keys of [`UnitSums::skills`].
    direct: BTreeMap<usize, [Number; 2]>,
    /// By the status's index from 1. The entry for 0 has what no status did.
    statuses: BTreeMap<usize, StatusSums>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct StatusSums {
    /// The status's name and label.
    status: Option<(String, String)>,
    /// In the order of [`BreakdownTallies::by_status`].
    sums: [Number; 9],
}

impl BreakdownSums {
    /// Moves a slot's tallies out of a machine.
    pub fn drain(&mut self, machine: &mut Machine, legend: &Legend, tallies: &BreakdownTallies, slot: usize) {
        let cells = |width: usize| slot * width..(slot + 1) * width;
        for (nth, array) in tallies.by_skill().into_iter().enumerate() {
            machine.drain_tally(array, cells(legend.skills.len() + 1), |skill, amount| {
                add(&mut self.direct.entry(skill).or_default()[nth], &amount);
            });
        }
        for (nth, array) in tallies.by_status().into_iter().enumerate() {
            machine.drain_tally(array, cells(legend.statuses.len() + 1), |index, amount| {
                let status = index.checked_sub(1).map(|status| &legend.statuses[status]);
                let blank = || StatusSums {
                    status: status.map(|it| (it.name.clone(), it.label.clone())),
                    ..StatusSums::default()
                };
                add(&mut self.statuses.entry(index).or_insert_with(blank).sums[nth], &amount);
            });
        }
    }

    pub fn merge(&mut self, other: BreakdownSums) {
        merge_maps(&mut self.direct, other.direct, |own, other| add_each(own, &other));
        merge_maps(&mut self.statuses, other.statuses, |own, other| add_each(&mut own.sums, &other.sums));
    }

    /// The figures of an average fight of the unit that these sums belong to.
    pub fn summary(&self, unit: &UnitSums) -> Breakdown {
        let mean = |sum: &Number| sum.checked_div(&count(unit.fights)).unwrap_or_default().to_f64();
        let mut totals: [Number; 9] = Default::default();
        self.statuses.values().for_each(|status| add_each(&mut totals, &status.sums));
        let [_, _, shielding, damage_taken, healing_taken, absorbed, turns, lost_turns, _] =
            totals.each_ref().map(mean);
        let (mut lines, other): (Vec<_>, Vec<_>) =
            self.direct_lines(unit, mean).partition(|line| line.kind == ContributionKind::Skill);
        lines.extend(self.status_lines(mean).chain(other).filter(Contribution::has_figures));
        let statuses = self.held(mean).collect();
        Breakdown { shielding, damage_taken, healing_taken, absorbed, turns, lost_turns, lines, statuses }
    }

    fn direct_lines(&self, unit: &UnitSums, mean: impl Fn(&Number) -> f64) -> impl Iterator<Item = Contribution> {
        unit.skills.iter().map(move |(index, sums)| {
            let [damage, healing] = self.direct.get(index).map_or([0.0; 2], |sums| sums.each_ref().map(&mean));
            let (kind, (name, label), uses) = match sums.skill.clone() {
                Some(names) => (ContributionKind::Skill, names, Some(mean(&sums.uses))),
                None => (ContributionKind::Other, ("other".into(), "other".into()), None),
            };
            Contribution { kind, name, label, uses, damage, healing, shielding: 0.0 }
        })
    }

    fn status_lines(&self, mean: impl Fn(&Number) -> f64) -> impl Iterator<Item = Contribution> {
        self.statuses.values().filter_map(move |StatusSums { status, sums }| {
            let ((name, label), [damage, healing, shielding, ..]) = (status.clone()?, sums.each_ref().map(&mean));
            Some(Contribution { kind: ContributionKind::Status, name, label, uses: None, damage, healing, shielding })
        })
    }

    fn held(&self, mean: impl Fn(&Number) -> f64) -> impl Iterator<Item = StatusFigures> {
        let length = self.statuses.get(&0).map(|StatusSums { sums: [.., length], .. }| length.clone());
        self.statuses.values().filter_map(move |StatusSums { status, sums }| {
            let ((status, label), [.., time_held]) = (status.clone()?, sums);
            let [_, _, _, damage_taken, healing_taken, absorbed, _, lost_turns, _] = sums.each_ref().map(&mean);
            // A fight that runs out of steps adds nothing to the length.
            let uptime =
                length.as_ref().and_then(|it| time_held.checked_div(it)).map_or(0.0, |it| it.to_f64().min(1.0));
            let has_figures = [uptime, damage_taken, healing_taken, absorbed, lost_turns] != [0.0; 5];
            has_figures.then_some(StatusFigures {
                status,
                label,
                uptime,
                damage_taken,
                healing_taken,
                absorbed,
                lost_turns,
            })
        })
    }
}

impl Contribution {
    fn has_figures(&self) -> bool {
        [self.damage, self.healing, self.shielding] != [0.0; 3]
    }
}

fn add(sum: &mut Number, amount: &Number) {
    *sum = &*sum + amount;
}

fn add_each(sums: &mut [Number], amounts: &[Number]) {
    sums.iter_mut().zip(amounts).for_each(|(sum, amount)| add(sum, amount));
}
