//! One fight, stepped from choice to choice.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use turnwright_ir::Pause;
use turnwright_machine::Stop;
use turnwright_rules::{Game, Kind};

use crate::log::{self, Header, Writer};
use crate::runner::{Runner, bug};
use crate::{
    Board, CompiledGame, Control, Error, Menu, Origin, Outcome, Result, Setup, Unit, fault_error, seed_machine,
};

/// How much of a fight is written down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record {
    /// Nothing, which is fastest.
    #[default]
    Nothing,
    /// A compact log: the free choices and the result.
    Compact,
    /// A full log: the game and every event.
    Full,
}

/// Takes the text of a log as it is written, some whole lines at a time.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

/// A fight under way. A clone goes on from the same place, with the same dice to come.
///
/// ```no_run
/// # use turnwright_fight::*;
/// # fn play(game: &turnwright_rules::Game, setup: &Setup) -> Result<Outcome> {
/// let mut fight = Fight::new(game, setup, Record::Nothing, &Control::default())?;
/// while let Some(menu) = fight.advance()? {
///     let last = menu.options.len() - 1;
///     fight.choose(last)?;
/// }
/// fight.outcome()
/// # }
/// ```
#[derive(Clone)]
pub struct Fight {
    compiled: Arc<CompiledGame>,
    record: Record,
    dice: Option<(u64, u64)>,
    pub(crate) runner: Runner,
    writer: Writer,
    /// Kept only where the machine's slots don't hold every unit.
    board: Option<Board>,
    menu: Option<Menu>,
    is_over: bool,
}

/// Where a fight has stopped.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stopped {
    AtChoice,
    BeforeRound,
    AtEnd,
}

impl Fight {
    /// Compiles the game, and begins a fight. A game with dice needs a seed, and one without ignores it.
    pub fn new(game: &Game, setup: &Setup, record: Record, control: &Control) -> Result<Fight> {
        Fight::begin(&CompiledGame::new(game, setup, record, control)?, setup.dice(), record, control)
    }

    /// Begins a fight in a game that is compiled already. `dice` is the seed and the fight's index.
    pub fn begin(
        compiled: &Arc<CompiledGame>,
        dice: Option<(u64, u64)>,
        record: Record,
        control: &Control,
    ) -> Result<Fight> {
        if compiled.has_dice() && dice.is_none() {
            return Err(Error::bad_input("this game has dice, so it needs a seed").advise(crate::Advice::GiveSeed));
        }
        let (dice, from) = (dice.filter(|_| compiled.has_dice()), compiled.setup.from.clone());
        let mut runner = Runner::new(&compiled.executable, control, from.as_ref().map_or(0, Origin::steps));
        let mut writer = Writer::default();
        if let Some(origin) = from.as_ref().filter(|_| record == Record::Full) {
            origin.write_statuses(&mut writer);
        }
        let (seed, fight) = (dice.map(|(seed, _)| seed), dice.map_or(0, |(_, fight)| fight));
        seed_machine(&mut runner.machine, &Setup { seed, fight, from, ..Setup::default() });
        let board = compiled.summons().then(|| Board::of_units(compiled.starting_units()));
        Ok(Fight { compiled: compiled.clone(), record, dice, runner, writer, board, menu: None, is_over: false })
    }

    /// Runs to the next free choice and gives its menu, or to the end and gives `None`.
    pub fn advance(&mut self) -> Result<Option<&Menu>> {
        self.advance_into(&mut |_| Ok(()))
    }

    /// The same, handing the lines that it records on the way to `sink`. The header is not among them.
    pub fn advance_into(&mut self, sink: Sink<'_>) -> Result<Option<&Menu>> {
        while self.run(sink)? == Stopped::BeforeRound {}
        Ok(self.menu())
    }

    /// The choice that it has stopped at.
    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref()
    }

    /// Takes the option with this index in the menu.
    pub fn choose(&mut self, option: usize) -> Result<()> {
        let menu = self.menu().ok_or_else(|| Error::bad_input("there is no choice to make"))?;
        let last = menu.options.len() - 1;
        if option > last {
            return Err(Error::bad_input(format!("there is no option {option}: they go from 0 to {last}")));
        }
        if let (Some(menu), Record::Compact) = (self.menu.take(), self.record) {
            self.writer.write_event("choice", &menu.options[option]);
        }
        self.runner.machine.answer(option as i64);
        Ok(())
    }

    /// How the fight ended. It is an error to ask before it has.
    pub fn outcome(&self) -> Result<Outcome> {
        if !self.is_over {
            return Err(Error::bad_input("the fight is not over"));
        }
        Ok(Outcome::new(self.compiled.ending(&self.runner.machine), self.units(), self.dice.map(|(seed, _)| seed)))
    }

    /// Every unit as it now stands, by its id.
    pub fn units(&self) -> Vec<Unit> {
        self.board.as_ref().map_or_else(|| self.compiled.units(&self.runner.machine), |board| board.units().to_vec())
    }

    /// The rounds begun.
    pub fn round(&self) -> u64 {
        self.runner.round(&self.compiled.legend)
    }

    /// The seed and the fight's index, if the game has dice.
    pub fn dice(&self) -> Option<(u64, u64)> {
        self.dice
    }

    /// Whether any dice have been drawn since `origin`, or since the start.
    pub fn has_rolled_since(&self, origin: Option<&Origin>) -> bool {
        self.runner.machine.draws() != origin.map_or([0; 2], Origin::draws)
    }

    /// Swaps the dice to come for those of another seed, to sample how the fight might go on.
    pub fn reseed(&mut self, seed: u64, fight: u64) {
        self.runner.machine.seed(seed, fight);
    }

    /// The compiled game.
    pub fn compiled(&self) -> &Arc<CompiledGame> {
        &self.compiled
    }

    /// Its log's header, without the game.
    pub fn header(&self) -> Header {
        let mut header = self.compiled.header(self.dice, self.record);
        if let Some(units) = &header.units {
            let unit_stats = self.compiled.legend.units.stats.iter().filter(|stat| stat.kind == Kind::Unit);
            header.unit_stats = unit_stats.map(|stat| stat.name.clone()).collect();
            header.field = self.compiled.starting_places(units);
        }
        header
    }

    /// Writes the first line of its log, if it records one.
    pub fn write_header(&self, sink: Sink<'_>) -> Result<()> {
        let game = match self.record {
            Record::Nothing => return Ok(()),
            Record::Compact => None,
            Record::Full => Some(self.compiled.game_json()?),
        };
        let mut line = log::json(&Header { game, ..self.header() });
        line.push(b'\n');
        sink(&line)
    }

    /// Starts the time budget afresh, for a fight that has been waiting on its caller.
    pub fn restart_clock(&mut self) {
        self.runner.restart_clock();
    }

    pub(crate) fn run(&mut self, sink: Sink<'_>) -> Result<Stopped> {
        while self.menu.is_none() && !self.is_over {
            let stop = self.runner.run(&self.compiled.legend);
            self.collect_events()?;
            if let Ok(Stop::Ended) = stop {
                self.is_over = true;
                if self.record != Record::Nothing {
                    self.writer.write_event("result", &self.compiled.ending(&self.runner.machine));
                }
            }
            if !self.writer.log.is_empty() {
                let written = sink(&self.writer.log);
                self.writer.log.clear();
                written?;
            }
            match stop? {
                Stop::Choice { count } => self.menu = Some(self.read_menu(count)?),
                Stop::Pause(Pause::Round) => return Ok(Stopped::BeforeRound),
                Stop::Failed(fault) => return Err(fault_error(&fault, &self.compiled.legend, &self.runner.machine)),
                Stop::Roll => return Err(bug("a seeded fight stopped for a roll")),
                Stop::Pause(Pause::Offer) | Stop::Events | Stop::OutOfFuel | Stop::Ended => {}
            }
        }
        Ok(if self.is_over { Stopped::AtEnd } else { Stopped::AtChoice })
    }

    fn collect_events(&mut self) -> Result<()> {
        let (writer, shapes) = (&mut self.writer, &self.compiled.shapes);
        let start = writer.log.len();
        self.runner.machine.drain_events(|event, args| writer.write(shapes, event, args));
        if let Some(board) = &mut self.board {
            board.follow(&writer.log[start..], |_| Ok(()))?;
        }
        if self.record != Record::Full {
            writer.log.truncate(start);
        }
        Ok(())
    }

    fn read_menu(&mut self, count: usize) -> Result<Menu> {
        let options = take_lines(&mut self.writer.options)?;
        if options.len() != count {
            return Err(bug("a menu doesn't match its choice"));
        }
        Ok(Menu { options, unavailable: take_lines(&mut self.writer.unavailable)? })
    }
}

fn take_lines<T: DeserializeOwned>(text: &mut Vec<u8>) -> Result<Vec<T>> {
    let read: Result<_, _> = log::lines(text).map(serde_json::from_slice).collect();
    text.clear();
    read.map_err(|error| bug(&format!("a menu can't be read: {error}")))
}
