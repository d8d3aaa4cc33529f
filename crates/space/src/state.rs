//! One fight, moved from position to position.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use turnwright_fight::{Budget, Control, Watch, bug, fault_error, seed_machine};
use turnwright_ir::Pause;
use turnwright_machine::{Arrangement, Fault, Fork, Fuel, Machine, Place, Roll, Stop, Stretch, Trace};
use turnwright_number::Number;

use crate::ending::index_in;
use crate::rivals::Declarations;
use crate::secrets::Secrets;
use crate::{Abort, Ending, MenuEvents, Space};

/// What stands between two rounds, where like units are sorted: a roll with one outcome.
const CERTAIN: Roll = Roll::Dice { count: 1, sides: 1 };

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

    /// Finds what kind of position it is at, and makes that the one to take answers from.
    #[inline(always)]
    pub fn open(&mut self) -> Result<NodeKind, Abort> {
        let pause = self.machine.pause();
        self.is_between_rounds = pause == Some(Pause::Round);
        let node = match pause {
            Some(Pause::Round) => NodeKind::Chance(CERTAIN),
            None if let Some(roll) = self.machine.roll() => NodeKind::Chance(roll),
            _ => NodeKind::Choice(self.run_to_choice()?),
        };
        self.fork_at(if let NodeKind::Choice(choice) = &node { Some(choice) } else { None })?;
        if self.secrets.is_pending() { self.open_secret() } else { Ok(node) }
    }

    /// Makes the machine's stop the one that answers are taken from. It is a roll, if no choice.
    #[inline(always)]
    pub(crate) fn fork_at(&mut self, choice: Option<&Choice>) -> Result<(), Abort> {
        self.fuel = Fuel::start(&mut self.machine, self.limits.steps_per_move, 0);
        self.machine.fork(&mut self.fork);
        if let Some(memory) = &mut self.memory {
            memory.at_fork = (memory.word, self.space.read_rounds(&self.machine));
        }
        if self.declarations.is_some() { self.open_declaration(choice) } else { Ok(()) }
    }

    /// Goes back to the open position, gives it an answer, and runs to the next position.
    #[inline(always)]
    pub fn take(&mut self, answer: i64) -> Result<Arrival, Abort> {
        if !self.is_simple {
            return self.take_with_care(answer);
        }
        let stop = self.machine.take(&self.fork, answer);
        self.arrive_simply(stop)
    }

    /// Takes `answers` as [`Machine::take_while`] does. Gives the first that wasn't accepted, and where it led.
    #[inline(always)]
    pub fn take_while(
        &mut self,
        mut answers: Range<i64>,
        arrangement: Arrangement,
        accept: impl FnMut(&[i64]) -> bool,
    ) -> Result<Option<(i64, Arrival)>, Abort> {
        if !self.is_simple {
            return answers.next().map(|answer| Ok((answer, self.take_with_care(answer)?))).transpose();
        }
        let Some((answer, stop)) = self.machine.take_while(&self.fork, answers, arrangement, accept) else {
            return Ok(None);
        };
        Ok(Some((answer, self.arrive_simply(stop)?)))
    }

    #[inline(always)]
    fn arrive_simply(&mut self, stop: Stop) -> Result<Arrival, Abort> {
        match stop {
            Stop::Roll | Stop::Pause(Pause::Offer) => Ok(Arrival::Position),
            stop => self.arrive(stop, self.fuel, true),
        }
    }

    fn take_with_care(&mut self, answer: i64) -> Result<Arrival, Abort> {
        if self.secrets.is_open() {
            return self.take_secret(answer as usize);
        }
        if self.is_between_rounds {
            self.machine.go_back(&self.fork);
            let stop = self.machine.run();
            return self.arrive(stop, self.fuel, false);
        }
        let stop = self.machine.take(&self.fork, answer);
        self.arrive(stop, self.fuel, true)
    }

    /// As [`take`](State::take), for as many of `most` outcomes of a roll, from this one up, as make a
    /// [stretch](Machine::take_stretch).
    #[inline]
    pub fn take_stretch(
        &mut self,
        outcomes: (i64, usize),
        stretch: &mut Stretch,
        slopes: &mut Vec<i64>,
    ) -> Result<Arrival, Abort> {
        let stop = self.machine.take_stretch(&self.fork, outcomes, stretch, slopes);
        match stop {
            Stop::Roll | Stop::Pause(Pause::Offer) if self.is_simple => return Ok(Arrival::Position),
            Stop::Roll | Stop::Pause(Pause::Offer) | Stop::Ended => {}
            Stop::Pause(Pause::Round) if self.space.short_cuts.like_units => {}
            // A stretch speaks only of the first stop, so it is no use if the fight must run on from there.
            _ => stretch.len = 1,
        }
        self.arrive(stop, self.fuel, true)
    }

    /// Whether its moves can be [traced](State::trace): a position is just the machine's, and every roll is a chance.
    pub fn is_traceable(&self) -> bool {
        self.is_simple && self.menu.is_none() && !self.space.is_seeded && self.space.dropped_clock.is_none()
    }

    /// Makes a move as [`Machine::trace`] does. No position is open afterwards.
    pub fn trace(&mut self, from: (Place, &[i64]), answer: i64, trace: &mut Trace, to: &mut Vec<i64>) -> Option<Place> {
        Fuel::start(&mut self.machine, self.limits.steps_per_move, 0);
        self.machine.trace(from, answer, trace, to)
    }

    /// Runs on from a stop to the next position.
    ///
    /// Restoring a position restarts the watch for a stalemate, as an answer does. So the only pause between rounds
    /// that may be a position is the first after an answer.
    pub(crate) fn arrive(&mut self, mut stop: Stop, mut fuel: Fuel, is_answered: bool) -> Result<Arrival, Abort> {
        self.declarations.iter_mut().for_each(Declarations::answer);
        let arrival = loop {
            let is_quiet = matches!(stop, Stop::Roll | Stop::Pause(_) | Stop::Ended) && !self.machine.has_events();
            match if is_quiet { stop } else { self.run_on(stop, &mut fuel)? } {
                Stop::Roll | Stop::Pause(Pause::Offer) => break Arrival::Position,
                Stop::Pause(Pause::Round) if is_answered && self.space.short_cuts.like_units => {
                    break Arrival::Position;
                }
                Stop::Ended => break Arrival::End,
                Stop::OutOfFuel if fuel.spent(&self.machine) < self.limits.max_steps => break Arrival::Unfinished,
                Stop::OutOfFuel => return Err(Budget::Steps.into()),
                Stop::Pause(pause) => {
                    self.declarations.iter_mut().for_each(|declarations| declarations.pass(pause));
                    stop = self.machine.run();
                }
                other => return Err(bug(&format!("a search came to {other:?} with no pause before it")).into()),
            }
        };
        self.secrets.arrive(self.space.has_secrets && self.is_at_secret_roll());
        self.settle_memory();
        Ok(arrival)
    }

    /// Carries the memory over from the open position, unless a round has begun since.
    pub(crate) fn settle_memory(&mut self) {
        if let Some(Memory { word, at_fork }) = &mut self.memory {
            *word = if self.space.read_rounds(&self.machine) == at_fork.1 { at_fork.0 } else { 0 };
        }
    }

    /// Runs to the machine's next stop, with the whole budget of steps.
    pub(crate) fn run_to_stop(&mut self) -> Result<Stop, Abort> {
        let mut fuel = Fuel::start(&mut self.machine, self.limits.max_steps, 0);
        let stop = self.machine.run();
        match self.run_on(stop, &mut fuel)? {
            Stop::OutOfFuel => Err(Budget::Steps.into()),
            stop => Ok(stop),
        }
    }

    /// Runs from the pause before a choice to the choice itself.
    #[inline(always)]
    pub(crate) fn run_to_choice(&mut self) -> Result<Choice, Abort> {
        let mut fuel = Fuel::start(&mut self.machine, self.limits.max_steps, 0);
        let mut stop = self.machine.run();
        if self.menu.is_some() || !matches!(stop, Stop::Choice { .. }) {
            self.menu.iter_mut().for_each(MenuEvents::clear);
            stop = self.run_on(stop, &mut fuel)?;
        }
        let Stop::Choice { count } = stop else { return Err(Budget::Steps.into()) };
        let side = self.space.chooser.as_ref().and_then(|cell| index_in(&self.machine, cell));
        Ok(Choice { side: side.unwrap_or_default(), options: count, is_simultaneous: false })
    }

    /// Takes a machine that has come to `stop` on to one that is neither a fault nor a full buffer of events.
    #[inline(never)]
    pub(crate) fn run_on(&mut self, mut stop: Stop, fuel: &mut Fuel) -> Result<Stop, Abort> {
        loop {
            stop = fuel.run_on(&mut self.machine, stop, |_| self.limits.watch.check())?;
            self.menu.iter_mut().for_each(|menu| menu.listen(&mut self.machine));
            match stop {
                Stop::Events => stop = self.machine.run(),
                Stop::Failed(Fault::ReadForgotten(array)) => return Err(Abort::Forgot(array)),
                Stop::Failed(fault) => return Err(fault_error(&fault, &self.space.legend, &self.machine).into()),
                _ => return Ok(stop),
            }
        }
    }

    /// Replaces `words` with its position. States with the same place and words have the same future.
    #[inline(always)]
    pub fn capture(&mut self, words: &mut Vec<i64>) -> Result<Place, Abort> {
        let place = self.machine.capture(words)?;
        if self.space.dropped_clock.is_some() {
            self.set_clock(place, words, 0);
        }
        if self.has_own_words {
            words.extend(self.space.has_secrets.then(|| self.secrets.history()));
            words.extend(self.declarations.map(Declarations::word));
            words.extend(self.memory.map(|memory| memory.word));
        }
        Ok(place)
    }

    /// Gives the machine's memory and how the position is [arranged](Machine::arrangement) there, if it is all there
    /// but for the [word of its declarations](State::declared).
    #[inline(always)]
    pub fn arrangement(&mut self) -> Option<(Arrangement, &[i64])> {
        if self.space.has_secrets || self.memory.is_some() { None } else { self.machine.arrangement() }
    }

    /// The address of each of the machine's words of a position, or `None` for a word that is 0 whatever memory holds.
    pub fn addresses(&mut self, arrangement: Arrangement) -> Vec<Option<u32>> {
        let mut addresses = self.space.executable.addresses(arrangement);
        self.clock_word(arrangement.place).into_iter().for_each(|word| addresses[word] = None);
        addresses
    }

    /// Goes to a position that a state of the same space captured. The totals become 0.
    ///
    /// `rounds` gives the rounds begun by then. It is called only in a [race](crate::Scope::is_race).
    #[inline(always)]
    pub fn restore(&mut self, place: Place, words: &mut [i64], rounds: impl FnOnce() -> i64) {
        if self.space.dropped_clock.is_some() {
            self.set_clock(place, words, rounds());
        }
        let mut len = words.len();
        if let Some(memory) = &mut self.memory {
            len -= 1;
            memory.word = words[len];
        }
        if let Some(declarations) = &mut self.declarations {
            len -= 1;
            *declarations = Declarations::from_word(words[len]);
        }
        if self.space.has_secrets {
            len -= 1;
            self.secrets = Secrets::after(words[len]);
        }
        self.machine.restore(place, &words[..len]);
    }

    /// Goes to the position of a state whose space differs only in what it [watches](Space::watching).
    pub fn take_over(&mut self, other: &State) {
        self.machine.take_over(&other.machine);
        self.secrets = Secrets::after(other.secrets.history());
        self.declarations = other.declarations;
    }

    fn set_clock(&mut self, place: Place, words: &mut [i64], rounds: i64) {
        self.clock_word(place).into_iter().for_each(|word| words[word] = rounds);
    }

    fn clock_word(&mut self, place: Place) -> Option<usize> {
        let find = || self.space.executable.word_of(place, self.space.dropped_clock?, 0);
        *self.clock_words.entry(place).or_insert_with(find)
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
