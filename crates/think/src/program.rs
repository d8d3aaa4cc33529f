//! Who thinks in a program, and the cells that the search reads.

use turnwright_fight::words::suggest;
use turnwright_fight::{Error, Result, Setup};
use turnwright_ir::ArrayId;
use turnwright_machine::{Cell, Executable, Machine, Watched};
use turnwright_rules::{Game, Legend, Options, Purpose, ThinkerAim};

use crate::random::{Random, mix};

/// The options that lower `game` for the batches of `setup`, with playouts if any side thinks.
pub fn options(game: &Game, setup: &Setup) -> Result<Options> {
    let playouts = setup.thinkers().next().is_some();
    Ok(Options { purpose: Purpose::Batch, playouts, ..turnwright_fight::options(game, setup)? })
}

/// How to think in a program that has playouts. Threads share it.
pub struct Program {
    /// How each side thinks, if it does.
    pub(crate) efforts: Vec<Option<Effort>>,
    pub(crate) chooser: Option<Cell>,
    pub(crate) drawn: Option<Cell>,
    /// Whether each event is an option of a menu.
    pub(crate) is_option: Vec<bool>,
    /// The state that every side sees.
    pub(crate) seen: Watched,
    playout: Option<ArrayId>,
    winner: Cell,
    rounds: Cell,
    units: Vec<UnitCells>,
    shuffled: Vec<ListCells>,
}

/// How hard a side thinks, and to what end.
#[derive(Clone)]
pub(crate) struct Effort {
    pub playouts: u64,
    pub aim: Aim,
}

#[derive(Clone)]
pub(crate) enum Aim {
    Win,
    /// The greatest mean of a measure times `sign`.
    Measure {
        cell: Cell,
        sign: f64,
    },
}

struct UnitCells {
    alive: Cell,
    side: Cell,
    hp: Option<Cell>,
}

/// One owner's list.
struct ListCells {
    items: ArrayId,
    first: usize,
    length: Cell,
}

impl Program {
    /// For the thinkers of `setup`. It fails if one aims at a measure that the game lacks.
    pub fn new(legend: &Legend, executable: &Executable, setup: &Setup) -> Result<Program> {
        let (analysis, units, cell) = (&legend.analysis, &legend.units, |array| executable.cell(array, 0));
        let effort = |side: &turnwright_rules::Side| {
            let think = setup.thinkers().find(|think| think.side == side.name);
            think
                .map(|it| Ok(Effort { playouts: it.playouts, aim: Aim::new(&it.aim, legend, executable)? }))
                .transpose()
        };
        let hp = units.stats.iter().find(|stat| stat.name == "hp").map(|stat| stat.cells);
        let unit = |slot| UnitCells {
            alive: executable.cell(units.alive, slot),
            side: executable.cell(units.side, slot),
            hp: hp.map(|hp| executable.cell(hp, slot)),
        };
        let shuffled = analysis.shuffled.iter().flat_map(|list| {
            let owners = executable.len_of(list.lengths);
            (0..owners).map(move |owner| ListCells {
                items: list.items,
                first: owner * (executable.len_of(list.items) / owners),
                length: executable.cell(list.lengths, owner),
            })
        });
        let cells_of = |&array: &ArrayId| (0..executable.len_of(array)).map(move |at| executable.cell(array, at));
        Ok(Program {
            efforts: legend.sides.iter().map(effort).collect::<Result<_>>()?,
            chooser: analysis.chooser.map(cell),
            drawn: analysis.drawn.map(cell),
            is_option: legend.events.iter().map(|shape| shape.name == "option").collect(),
            seen: executable.watch(&analysis.seen.iter().flat_map(cells_of).collect::<Vec<_>>()),
            playout: analysis.playout,
            winner: cell(legend.ending.winner),
            rounds: cell(legend.ending.rounds),
            units: (0..units.slots).map(unit).collect(),
            shuffled: shuffled.collect(),
        })
    }

    /// Leaves every choice from here on to tactics.
    #[inline]
    pub(crate) fn begin_playout(&self, machine: &mut Machine) {
        self.playout.into_iter().for_each(|input| machine.set_input(input, true));
    }

    #[inline]
    pub(crate) fn winner(&self, machine: &Machine) -> Option<usize> {
        index_in(machine, &self.winner)
    }

    #[inline]
    pub(crate) fn rounds(&self, machine: &Machine) -> u64 {
        machine.read_whole(&self.rounds).map_or(u64::MAX, i64::unsigned_abs)
    }

    /// Each side's strength: the HP of its living units, with 1 for each that has none.
    #[inline]
    pub(crate) fn read_strengths(&self, machine: &Machine, strengths: &mut Vec<f64>) {
        strengths.clear();
        strengths.resize(self.efforts.len(), 0.0);
        for unit in self.living(machine) {
            let hp = unit.hp.as_ref().map_or(0.0, |hp| number_in(machine, hp));
            if let Some(strength) = index_in(machine, &unit.side).and_then(|side| strengths.get_mut(side)) {
                *strength += if hp > 0.0 { hp } else { 1.0 };
            }
        }
    }

    /// A hash of who lives, and with how much HP.
    #[inline]
    pub(crate) fn health(&self, machine: &Machine) -> u64 {
        let hp = |unit: &UnitCells| unit.hp.as_ref().map_or(0, |hp| number_in(machine, hp).to_bits());
        self.living(machine).fold(0, |hash, unit| mix(hash, hp(unit)))
    }

    #[inline]
    fn living(&self, machine: &Machine) -> impl Iterator<Item = &UnitCells> {
        self.units.iter().filter(|unit| machine.read_whole(&unit.alive) == Some(1))
    }

    pub(crate) fn has_shuffled_lists(&self) -> bool {
        !self.shuffled.is_empty()
    }

    /// Shuffles afresh every stored list whose order no side has seen.
    pub(crate) fn reshuffle(&self, machine: &mut Machine, random: &mut Random) {
        for list in &self.shuffled {
            for last in (1..index_in(machine, &list.length).unwrap_or(0)).rev() {
                machine.swap(list.items, list.first + last, list.first + random.below(last + 1));
            }
        }
    }
}

impl Aim {
    fn new(aim: &ThinkerAim, legend: &Legend, executable: &Executable) -> Result<Aim> {
        let (name, sign) = match aim {
            ThinkerAim::Minimize(name) => (name, -1.0),
            ThinkerAim::Maximize(name) => (name, 1.0),
            _ => return Ok(Aim::Win),
        };
        let measures = legend.measures.iter().map(|measure| (measure.name.as_str(), measure.cell));
        let totals = [("rounds", legend.ending.rounds)].into_iter().chain(measures);
        match totals.clone().find(|(total, _)| total == name) {
            Some((_, array)) => Ok(Aim::Measure { cell: executable.cell(array, 0), sign }),
            None => {
                let help = suggest(name, "measures", totals.map(|(total, _)| total));
                Err(Error::BadInput(format!("there is no measure `{name}`\nhelp: {help}")))
            }
        }
    }
}

#[inline]
pub(crate) fn index_in(machine: &Machine, cell: &Cell) -> Option<usize> {
    usize::try_from(machine.read_whole(cell)?).ok()
}

/// A number too large for sums of floats counts as the largest that they can take.
#[inline]
pub(crate) fn number_in(machine: &Machine, cell: &Cell) -> f64 {
    const LARGEST: f64 = 1e290;
    machine.read_whole(cell).map_or_else(|| machine.read(cell).to_f64().clamp(-LARGEST, LARGEST), |whole| whole as f64)
}
