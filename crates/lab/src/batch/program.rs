//! A game compiled for a batch, and how to read a fight of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use turnwright_fight::{Control, Result, Setup, Wide, executable, options};
use turnwright_ir::Cells;
use turnwright_machine::{Cell, Executable, Machine};
use turnwright_number::Number;
use turnwright_rules::{Compiled, Game, Legend, Options, Purpose};

use crate::sums::{Identity, SkillSums, UnitSums, merge_maps};

/// How the key of a side's summoned units begins. It sorts after any number.
const SUMMONED: &str = "summoned";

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
    cast: Vec<Member>,
    /// The side of each slot for summoned units. A side's slots are together.
    room: Vec<usize>,
}

/// A starting unit.
struct Member {
    /// Units with one key share a line of the report.
    key: String,
    name: String,
    side: usize,
    skills: Vec<usize>,
}

impl Program {
    /// A `brief` program runs too few fights to repay inlining.
    pub fn new(game: &Game, setup: &Setup, brief: bool, control: &Control) -> Result<Program> {
        let options = Options { purpose: Purpose::Batch, compact: Some(brief), ..options(game, setup)? };
        let Compiled { program, legend } = turnwright_fight::lower(game, &options, control)?;
        let (units, ending) = (&legend.units, &legend.ending);
        let cast = (0..units.starting).map(|slot| {
            let [name, side] = [units.name, units.side].map(|array| index(&program.arrays[array.index()].cells, slot));
            let name = legend.names.get(name).cloned().unwrap_or_default();
            Member {
                key: format!("{slot:010}"),
                name,
                side,
                skills: legend.tallies.as_ref().map(|tallies| tallies.known[slot].clone()).unwrap_or_default(),
            }
        });
        let cast = cast.collect();
        let room =
            (units.starting..units.slots).map(|slot| index(&program.arrays[units.side.index()].cells, slot)).collect();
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
            room,
            executable,
            legend,
        })
    }

    /// Reports units by side and name, where a slot holds another hero in each line-up.
    pub fn by_name(mut self) -> Program {
        self.cast.iter_mut().for_each(|unit| unit.key = format!("{:010} {}", unit.side, unit.name));
        self
    }

    /// What each unit did in the `fights` that the machine has tallied.
    pub fn unit_sums(&self, machine: &Machine, fights: u64, survived: &[u64]) -> BTreeMap<String, UnitSums> {
        let Legend { skills, sides, units, tallies, .. } = &self.legend;
        let tallied = tallies.as_ref().map(|it| [it.uses, it.damage, it.healing].map(|array| machine.get_all(array)));
        let skill_sums = |slot: usize, known: &[usize]| {
            let each = (0..=skills.len()).filter_map(|skill| {
                let at = slot * (skills.len() + 1) + skill;
                let sums = tallied.as_ref()?.each_ref().map(|cells| cells.get(at).unwrap_or_default());
                if sums.iter().all(Number::is_zero) && !known.contains(&skill) {
                    return None;
                }
                let [uses, damage, healing] = sums;
                let names = skills.get(skill).map(|it| (it.name.clone(), it.label.clone()));
                Some((skill, SkillSums { skill: names, uses, damage, healing }))
            });
            each.collect()
        };
        let starting = self.cast.iter().zip(survived).enumerate().map(|(slot, (unit, &survived))| {
            let (name, side) = (unit.name.clone(), sides.get(unit.side).map(|side| side.name.clone()));
            let skills = skill_sums(slot, &unit.skills);
            (unit.key.clone(), UnitSums { name, side, fights, survived: Some(survived), skills })
        });
        let summoned = self.room.iter().enumerate().map(|(place, &side)| {
            // The side's slots are added up, and its fights must count once.
            let fights = if self.room[..place].last() == Some(&side) { 0 } else { fights };
            let (name, skills) = ("(summoned)".into(), skill_sums(units.starting + place, &[]));
            let (key, side) = (format!("{SUMMONED} {side:010}"), sides.get(side).map(|side| side.name.clone()));
            (key, UnitSums { name, side, fights, survived: None, skills })
        });
        let mut all = BTreeMap::new();
        merge_maps(&mut all, starting.chain(summoned), UnitSums::merge);
        all
    }
}

fn index(cells: &Cells, at: usize) -> usize {
    cells.get(at).and_then(|cell| cell.to_index()).unwrap_or(usize::MAX)
}
