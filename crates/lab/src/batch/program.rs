//! A game compiled for a batch, and how to read a fight of it.

use std::sync::Arc;

use turnwright_fight::{Build, Control, Result, Setup, Wide};
use turnwright_machine::{Cell, Executable};
use turnwright_rules::{Game, Legend, Options};

use super::player::UnitTally;
use crate::sums::{Identity, SkillSums, UnitSums};

/// How the key of a side's summoned units begins. It sorts after any number.
const SUMMONED: &str = "summoned";

pub struct Program {
    pub executable: Arc<Executable>,
    pub legend: Arc<Legend>,
    /// Whether the game shares it with its family.
    pub is_open: bool,
    pub identity: Identity,
    pub winner: Cell,
    pub reason: Cell,
    /// The rounds, then the measures.
    pub figures: Vec<Cell>,
    /// For each starting unit.
    pub alive: Vec<Cell>,
    /// Whose line of the report each slot adds to, unless the caller sees to that.
    pub cast: Vec<Option<Member>>,
    /// How to think in it, if any side does.
    pub thinking: Option<Arc<turnwright_think::Program>>,
}

/// A starting unit, or a slot for summoned ones.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Member {
    /// Members with one key share a line of the report.
    key: String,
    name: String,
    side: usize,
    skills: Vec<usize>,
    is_summoned: bool,
    /// A side's slots for summons are added up, and its fights must count once.
    pub counts_fights: bool,
}

impl Member {
    fn by_slot(game: &Game, slot: usize) -> Member {
        let (side, is_summoned) = (game.side_of(slot), slot >= game.starting_units());
        let (key, name, skills) = match is_summoned {
            true => (format!("{SUMMONED} {side:010}"), "(summoned)", Vec::new()),
            false => (format!("{slot:010}"), game.name_of(slot), game.skills_of(slot)),
        };
        let counts_fights = slot <= game.starting_units() || game.side_of(slot - 1) != side;
        Member { key, name: name.into(), side, skills, is_summoned, counts_fights }
    }

    /// A unit that is reported by its side and name, since its slot holds another hero in each line-up.
    pub fn by_name(game: &Game, slot: usize) -> Member {
        let member = Member::by_slot(game, slot);
        if member.is_summoned {
            member
        } else {
            Member { key: format!("{:010} {}", member.side, member.name), ..member }
        }
    }
}

impl Program {
    pub fn new(game: &Game, setup: &Setup, control: &Control) -> Result<Program> {
        let options = Options { compact: Some(false), ..turnwright_think::options(game, setup)? };
        let build = Build::new(game, &options, control)?;
        let is_random = build.legend.has_dice || options.playouts;
        Program::of(game, setup, build, is_random, Member::by_slot)
    }

    /// The program of a random line-up. A closed one runs too few fights to repay inlining.
    pub fn of_lineup(game: &Game, setup: &Setup, control: &Control) -> Result<Program> {
        let options = Options { compact: Some(true), ..turnwright_think::options(game, setup)? };
        Program::of(game, setup, Build::for_seeded_fights(game, &options, control)?, true, Member::by_name)
    }

    fn of(
        game: &Game,
        setup: &Setup,
        build: Build,
        is_random: bool,
        member: fn(&Game, usize) -> Member,
    ) -> Result<Program> {
        let Build { legend, executable, is_open, .. } = build;
        let (units, ending) = (&legend.units, &legend.ending);
        let measures = legend.measures.iter().filter(|measure| measure.name != "rounds");
        let figures = || [("rounds", ending.rounds)].into_iter().chain(measures.clone().map(|it| (&*it.name, it.cell)));
        let thinking = setup.thinkers().next().map(|_| turnwright_think::Program::new(&legend, &executable, setup));
        Ok(Program {
            thinking: thinking.transpose()?.map(Arc::new),
            identity: Identity {
                seed: is_random.then(|| Wide(setup.dice().unwrap_or_default().0)),
                fingerprint: String::new(),
                sides: legend.sides.iter().map(|side| side.name.clone()).collect(),
                figures: figures().map(|(name, _)| name.into()).collect(),
            },
            winner: executable.cell(ending.winner, 0),
            reason: executable.cell(ending.reason, 0),
            figures: figures().map(|(_, array)| executable.cell(array, 0)).collect(),
            alive: (0..units.starting).map(|slot| executable.cell(units.alive, slot)).collect(),
            cast: (0..units.slots).map(|slot| Some(member(game, slot))).collect(),
            executable,
            is_open,
            legend,
        })
    }

    /// The same, with no lines for some slots.
    pub fn without(mut self, slots: impl Iterator<Item = usize>) -> Program {
        slots.for_each(|slot| self.cast[slot] = None);
        self
    }

    /// A member's line of the report, with its key. It lists the skills that the member knows, even if unused.
    pub fn line(&self, member: &Member, mut tally: UnitTally) -> (String, UnitSums) {
        let Legend { skills, sides, .. } = &*self.legend;
        member.skills.iter().for_each(|&skill| _ = tally.of_skill(skill));
        let skill_sums = |(skill, [uses, damage, healing]): (usize, [_; 3])| {
            let names = skills.get(skill).map(|it| (it.name.clone(), it.label.clone()));
            (skill, SkillSums { skill: names, uses, damage, healing })
        };
        let sums = UnitSums {
            name: member.name.clone(),
            side: sides.get(member.side).map(|side| side.name.clone()),
            fights: tally.fights,
            survived: (!member.is_summoned).then_some(tally.survived),
            skills: tally.skills.into_iter().map(skill_sums).collect(),
            breakdown: tally.breakdown,
        };
        (member.key.clone(), sums)
    }
}
