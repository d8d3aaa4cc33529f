//! One fight, moved from position to position.

mod moves;
mod snapshot;
mod words;

use std::sync::Arc;

use foldhash::HashMap;
use turnwright_fight::{Control, Watch, seed_machine};
use turnwright_machine::{Fork, Fuel, Machine, Place, Roll};
use turnwright_number::Number;

pub use self::snapshot::Snapshot;
use crate::rivals::Declarations;
use crate::secrets::Secrets;
use crate::{Abort, Ending, MenuEvents, Space};

/// A fight at a position, or at its end.
///
/// A position is [captured](State::capture) before it is [opened](State::open). Once it is open, each of its answers
/// can be [taken](State::take) in turn, and each leaves the state where that answer leads.
#[derive(Clone)]
pub struct State {
    pub(crate) space: Arc<Space>,
    pub(crate) machine: Machine,
    pub(crate) limits: Limits,
    /// The open position, and the fuel for each move from it.
    pub(crate) fork: Fork,
    pub(crate) fuel: Fuel,
    pub(crate) is_between_rounds: bool,
    pub(crate) secrets: Secrets,
    /// What is secret between rivals, in a game that has declarations.
    pub(crate) declarations: Option<Declarations>,
    pub(crate) menu: Option<MenuEvents>,
    pub(crate) memory: Option<Memory>,
    /// Whether a position is just the machine's, and every roll or offer is one.
    is_simple: bool,
    /// Whether a position has words that the machine doesn't hold.
    has_own_words: bool,
    /// The word that counts toward `max_rounds` at each place, if positions leave it out.
    clock_words: HashMap<Place, Option<usize>>,
}

/// A word of the position that belongs to whoever makes the choices. It is 0 when a round begins.
#[derive(Clone, Copy, Default)]
pub(crate) struct Memory {
    word: i64,
    /// The word and the round at the open position.
    at_fork: (i64, u64),
}

/// What bounds each move.
#[derive(Clone)]
pub struct Limits {
    /// The clock and the cancel flag.
    pub watch: Watch,
    /// The budget of steps. A move that spends it all is an error.
    pub max_steps: u64,
    /// A move that takes more steps than this, but not all of the budget, is given up as [`Arrival::Unfinished`].
    pub steps_per_move: u64,
}

/// What kind of position a state is at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// A free side chooses. The answers count from 0.
    Choice(Choice),
    /// The dice decide. [`Outcomes`](crate::Outcomes) lists the answers.
    Chance(Roll),
}

/// A choice of a free side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The index of the side.
    pub side: usize,
    /// How many options it has: at least 1.
    pub options: usize,
    /// Whether others have chosen at the same time, in secret. The position then stands for every way that they may
    /// have, and a chance that follows says which it was.
    pub is_simultaneous: bool,
}

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// To another position.
    Position,
    /// To the end of the fight.
    End,
    /// It was given up, after [`Limits::steps_per_move`].
    Unfinished,
}

impl Limits {
    /// Starts the clock, and follows each move for the whole budget of steps.
    pub fn of(control: &Control) -> Limits {
        Limits { watch: control.watch(), max_steps: control.max_steps, steps_per_move: control.max_steps }
    }
}

impl State {
    /// A fight that has yet to [begin](State::begin).
    pub fn new(space: &Arc<Space>, limits: Limits) -> State {
        let mut machine = space.machine();
        let declarations = (space.has_rivals && space.declaring.is_some()).then(Declarations::default);
        let hides_choices = space.has_secrets || declarations.is_some();
        State {
            fuel: Fuel::start(&mut machine, limits.max_steps, 0),
            machine,
            limits,
            fork: Fork::default(),
            is_between_rounds: false,
            secrets: Secrets::default(),
            declarations,
            menu: None,
            memory: None,
            is_simple: !hides_choices && !space.short_cuts.like_units,
            has_own_words: hides_choices,
            clock_words: HashMap::default(),
            space: space.clone(),
        }
        .hearing_menus(hides_choices)
    }

    /// The same, reading the [menu](State::menu) of each choice that it opens.
    pub fn with_menus(self) -> State {
        self.hearing_menus(true)
    }

    fn hearing_menus(mut self, on: bool) -> State {
        self.menu = on.then(|| MenuEvents::new(&self.space.legend));
        self.space.legend.analysis.menus.into_iter().for_each(|input| self.machine.set_input(input, on));
        self
    }

    /// The same, with a word of [memory](State::memory) in each position.
    pub fn with_memory(self) -> State {
        State { memory: Some(Memory::default()), is_simple: false, has_own_words: true, ..self }
    }

    /// Runs from the start of the fight to its first position.
    pub fn begin(&mut self) -> Result<Arrival, Abort> {
        let stop = self.machine.run();
        self.arrive(stop, self.fuel, false)
    }

    /// Goes back to before the start, with the dice of one fight of a batch.
    pub fn restart(&mut self, seed: u64, fight: u64) {
        self.machine.reset();
        let setup = turnwright_fight::Setup { fight, from: self.space.setup.from.clone(), ..Default::default() };
        seed_machine(&mut self.machine, &setup.seeded(seed));
        let has_menus = self.menu.is_some();
        self.space.legend.analysis.menus.into_iter().for_each(|input| self.machine.set_input(input, has_menus));
        self.fuel = Fuel::start(&mut self.machine, self.limits.max_steps, 0);
        self.memory = self.memory.map(|_| Memory::default());
        self.declarations = self.declarations.map(|_| Declarations::default());
    }

    /// Its space.
    #[inline]
    pub fn space(&self) -> &Arc<Space> {
        &self.space
    }

    /// The machine, for reading cells.
    #[inline]
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Changes what bounds its moves.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The rounds and the measures since the fight began, or since the position last restored. A measure outside the
    /// space's scope is 0.
    pub fn totals(&self) -> Vec<Number> {
        self.space.read_totals(&self.machine)
    }

    /// Whether a fight that is over [meets the goal](Ending::is_goal).
    pub fn has_met_goal(&self) -> bool {
        self.space.is_goal(&self.machine)
    }

    /// Replaces `ending` with that of a fight which is over.
    pub fn read_ending(&self, ending: &mut Ending) {
        self.space.read_ending(&self.machine, ending);
    }

    /// The menu of the open choice.
    ///
    /// # Panics
    /// Unless it was made [`with_menus`](State::with_menus).
    pub fn menu(&self) -> &MenuEvents {
        self.menu.as_ref().expect("the state reads menus")
    }

    /// Gives the open position an answer, as [`take`](State::take) does, so that the [menu](State::menu) then holds
    /// just the events that followed.
    pub fn take_and_listen(&mut self, answer: i64) -> Result<Arrival, Abort> {
        self.menu.iter_mut().for_each(MenuEvents::clear);
        let arrival = self.take(answer)?;
        self.menu.iter_mut().for_each(|menu| menu.listen(&mut self.machine));
        Ok(arrival)
    }

    /// What the player has noted since the round began.
    pub fn memory(&self) -> i64 {
        self.memory.map_or(0, |memory| memory.word)
    }

    /// Notes something at the open choice, for the rest of the round.
    pub fn remember(&mut self, word: i64) {
        self.memory.iter_mut().for_each(|memory| memory.at_fork.0 = word);
    }

    /// The steps that the last move took, up to one slice of fuel.
    pub fn steps_taken(&self) -> u64 {
        self.fuel.spent(&self.machine)
    }

    /// What a real fight is told when the open position is given `answer`: its outcomes and options, in its own order.
    pub fn real_answers(&self, answer: i64) -> Vec<i64> {
        match self.secrets.is_open() {
            true => self.secrets.real_answers(answer as usize),
            false => (!self.is_between_rounds).then_some(answer).into_iter().collect(),
        }
    }
}
