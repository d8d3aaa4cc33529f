//! Running a program that has playouts from one stop to the next.

use turnwright_ir::Pause;
use turnwright_machine::{Fuel, Machine, Stop};

use crate::Program;
use crate::program::index_in;
use crate::random::{mix, mix_number};

/// Where such a program stops.
pub enum Halt {
    Choice(Choice),
    /// A shuffle has drawn the item at `drawn`, of `count`.
    Draw {
        drawn: usize,
        count: usize,
    },
    Pause(Pause),
    /// It has ended, failed or run out of steps.
    Over(Stop),
}

/// A free side's choice.
#[derive(Clone, Copy, PartialEq)]
pub struct Choice {
    pub side: usize,
    /// How many options its menu has. As an answer, this number leaves the choice to tactics.
    pub options: usize,
}

/// The options of a choice, each as a hash that tells it from other moves.
#[derive(Clone, Default)]
pub struct Menu {
    pub options: Vec<u64>,
    /// What tactics took, if the choice before was left to them.
    pub by_tactics: Option<u64>,
    /// The hash of the list items that are to be part of the next option.
    items: u64,
}

impl Menu {
    /// Runs to the next stop, and becomes the menu there.
    #[inline]
    pub fn run<E>(
        &mut self,
        program: &Program,
        machine: &mut Machine,
        fuel: &mut Fuel,
        mut between_slices: impl FnMut(&Machine) -> Result<(), E>,
    ) -> Result<Halt, E> {
        self.options.clear();
        self.by_tactics = None;
        loop {
            let stop = fuel.run(machine, &mut between_slices)?;
            self.listen(program, machine);
            let read = |cell: &Option<_>| cell.as_ref().and_then(|cell| index_in(machine, cell));
            return Ok(match stop {
                Stop::Events => continue,
                Stop::Pause(pause) => Halt::Pause(pause),
                Stop::Choice { count } => match read(&program.chooser) {
                    Some(side) => Halt::Choice(Choice { side, options: count - 1 }),
                    None => Halt::Draw { drawn: read(&program.drawn).unwrap_or(0), count },
                },
                stop => Halt::Over(stop),
            });
        }
    }

    /// The index of the option with this hash.
    #[inline]
    pub fn find(&self, key: Option<u64>) -> Option<usize> {
        self.options.iter().position(|&option| Some(option) == key)
    }

    /// A hash of all the options.
    #[inline]
    pub fn key(&self) -> u64 {
        self.options.iter().copied().fold(0, mix)
    }

    /// The first argument of an option says whether tactics have taken it.
    #[inline]
    fn listen(&mut self, program: &Program, machine: &mut Machine) {
        machine.drain_raw_events(|event, mut arguments| {
            let by_tactics = if program.is_option[event.index()] { arguments.next() } else { None };
            let key = arguments.fold(std::mem::take(&mut self.items), |key, it| mix_number(key, &it.number()));
            match by_tactics.map(|flag| !flag.number().is_zero()) {
                Some(false) => self.options.push(key),
                Some(true) => _ = self.by_tactics.get_or_insert(key),
                None => self.items = key,
            }
        });
    }
}
