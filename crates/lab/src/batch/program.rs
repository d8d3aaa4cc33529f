//! A game compiled for a batch, and how to read a fight of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use turnwright_fight::{Control, Result, Setup, Wide, executable, options};
use turnwright_ir::Cells;
use turnwright_machine::{Cell, Executable, Machine};
use turnwright_number::Number;
use turnwright_rules::{Compiled, Game, Legend, Options, Purpose};

use crate::sums::{Identity, SkillSums, UnitSums};

/// The place in the report of all the summoned units.
const SUMMONED: u64 = u64::MAX;

pub struct Program {
    pub executable: Arc<Executable>,
    pub legend: Legend,
    pub identity: Identity,
    pub winner: Cell,
    pub reason: Cell,
    /// The rounds, then the measures.
    pub figures: Vec<Cell>,
    /// For each starting unit.
    pub alive: Vec<Cell>,
    /// Each starting unit's place in the report, its name and its side.
    pub cast: Vec<(u64, String, usize)>,
}

impl Program {
    pub fn new(game: &Game, setup: &Setup, control: &Control) -> Result<Program> {
        let Compiled { program, legend } =
            game.compile(&Options { purpose: Purpose::Batch, ..options(game, setup)? })?;
        let (units, ending) = (&legend.units, &legend.ending);
        let cast = (0..units.starting).map(|slot| {
            let [name, side] = [units.name, units.side].map(|array| index(&program.arrays[array.index()].cells, slot));
            (slot as u64, legend.names.get(name).cloned().unwrap_or_default(), side)
        });
        let cast = cast.collect();
        let executable = executable(program, control)?;
        let measures = legend.measures.iter().filter(|measure| measure.name != "rounds");
        let figures = || [("rounds", ending.rounds)].into_iter().chain(measures.clone().map(|it| (&*it.name, it.cell)));
        Ok(Program {
            identity: Identity {
                seed: legend.has_dice.then(|| Wide(setup.dice().unwrap_or_default().0)),
                fingerprint: String::new(),
                sides: legend.sides.iter().map(|side| side.name.clone()).collect(),
                figures: figures().map(|(name, _)| name.into()).collect(),
            },
            winner: executable.cell(ending.winner, 0),
            reason: executable.cell(ending.reason, 0),
            figures: figures().map(|(_, array)| executable.cell(array, 0)).collect(),
            alive: (0..units.starting).map(|slot| executable.cell(units.alive, slot)).collect(),
            cast,
            executable,
            legend,
        })
    }

    /// What each unit did in the `fights` that the machine has tallied.
    pub fn unit_sums(&self, machine: &Machine, fights: u64, survived: &[u64]) -> BTreeMap<u64, UnitSums> {
        let Legend { skills, sides, units, tallies, .. } = &self.legend;
        let tallied = tallies.as_ref().map(|it| [it.uses, it.damage, it.healing].map(|array| machine.get_all(array)));
        let skill_sums = |slot: usize| {
            let each = (0..=skills.len()).filter_map(|skill| {
                let at = slot * (skills.len() + 1) + skill;
                let sums = tallied.as_ref()?.each_ref().map(|cells| cells.get(at).unwrap_or_default());
                if sums.iter().all(Number::is_zero) {
                    return None;
                }
                let [uses, damage, healing] = sums;
                let names = skills.get(skill).map(|it| (it.name.clone(), it.label.clone()));
                Some((skill, SkillSums { skill: names, uses, damage, healing }))
            });
            each.collect()
        };
        let starting = self.cast.iter().zip(survived).enumerate().map(|(slot, ((place, name, side), &survived))| {
            let (name, side) = (name.clone(), sides.get(*side).map(|side| side.name.clone()));
            (*place, UnitSums { name, side, fights, survived: Some(survived), skills: skill_sums(slot) })
        });
        let mut all: BTreeMap<u64, UnitSums> = starting.collect();
        for slot in units.starting..units.slots {
            let summoned = all.entry(SUMMONED).or_insert_with(|| UnitSums {
                name: "(summoned)".into(),
                fights,
                ..UnitSums::default()
            });
            summoned.merge(UnitSums { skills: skill_sums(slot), ..UnitSums::default() });
        }
        all
    }
}

fn index(cells: &Cells, at: usize) -> usize {
    cells.get(at).and_then(|cell| cell.to_i64()?.try_into().ok()).unwrap_or(usize::MAX)
}
