//! One fight, stepped from choice to choice.

use std::sync::Arc;

use turnwright_ir::Pause;
use turnwright_machine::{Fault, Stop};
use turnwright_rules::{Failure, Game, Kind};

use crate::log::{self, Header};
use crate::recorder::{Output, Recorder};
use crate::runner::Runner;
use crate::{
    CompiledGame, Control, Error, Listener, Menu, Origin, Outcome, Record, Result, Setup, Sink, Step, Unit,
    UnitColumns, UnitTable, bug, fault_error, seed_machine,
};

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
    dice: Option<(u64, u64)>,
    pub(crate) runner: Runner,
    recorder: Recorder,
    menu: Option<Menu>,
    is_over: bool,
    /// Whether units are making declarations, which are secret from other sides.
    is_declaring: bool,
    /// Whether a failure's message leaves out the values that led to it, since they may be secret.
    pub hides_failed_values: bool,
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
        let (seed, fight) = (dice.map(|(seed, _)| seed), dice.map_or(0, |(_, fight)| fight));
        seed_machine(&mut runner.machine, &Setup { seed, fight, from, ..Setup::default() });
        let recorder = Recorder::new(compiled, record);
        Ok(Fight {
            compiled: compiled.clone(),
            dice,
            runner,
            recorder,
            menu: None,
            is_over: false,
            is_declaring: false,
            hides_failed_values: false,
        })
    }

    /// Runs to the next free choice and gives its menu, or to the end and gives `None`.
    pub fn advance(&mut self) -> Result<Option<&Menu>> {
        self.advance_into(&mut |_| Ok(()))
    }

    /// The same, handing the lines that it records on the way to `sink`. The header is not among them.
    pub fn advance_into(&mut self, sink: Sink<'_>) -> Result<Option<&Menu>> {
        self.advance_to(Output::Text(sink))
    }

    /// The same, handing `listener` each event that it records, with its line.
    pub fn advance_with(&mut self, listener: Listener<'_>) -> Result<Option<&Menu>> {
        self.advance_to(Output::Events(listener))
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
        if let Some(menu) = self.menu.take() {
            self.recorder.add_choice(&menu.options[option]);
        }
        self.runner.machine.answer(option as i64);
        Ok(())
    }

    /// How the fight ended. It is an error to ask before it has.
    pub fn outcome(&self) -> Result<Outcome> {
        self.outcome_in_columns()?.listed(&Control::default())
    }

    /// The same, which is quicker to make and to write as JSON where there are many units.
    pub fn outcome_in_columns(&self) -> Result<Outcome<UnitTable>> {
        if !self.is_over {
            return Err(Error::bad_input("the fight is not over"));
        }
        let machine = &self.runner.machine;
        let units = match self.recorder.units() {
            Some(units) => UnitTable::Listed(units.to_vec()),
            None => UnitTable::Columns(UnitColumns::read(&self.compiled.legend, machine)),
        };
        Ok(Outcome::new(self.compiled.ending(machine), units, self.dice.map(|(seed, _)| seed)))
    }

    /// Every unit as it now stands, by its id.
    pub fn units(&self) -> Vec<Unit> {
        self.recorder.units().map_or_else(|| self.compiled.units(&self.runner.machine), <[Unit]>::to_vec)
    }

    /// The rounds begun.
    pub fn round(&self) -> u64 {
        self.runner.round(&self.compiled.legend)
    }

    /// Whether units are making declarations, which are still secret from other sides.
    pub fn is_declaring(&self) -> bool {
        self.is_declaring
    }

    /// The seed and the fight's index, if the game has dice.
    pub fn dice(&self) -> Option<(u64, u64)> {
        self.dice
    }

    /// The size of its machine, which a clone copies.
    pub fn machine_bytes(&self) -> usize {
        self.compiled.executable.machine_bytes()
    }

    /// The compiled game.
    pub fn compiled(&self) -> &Arc<CompiledGame> {
        &self.compiled
    }

    /// Its log's header, without the game.
    pub fn header(&self) -> Header {
        let mut header = self.compiled.header(self.dice, self.recorder.record);
        if let Some(units) = &header.units {
            let unit_stats = self.compiled.legend.units.stats.iter().filter(|stat| stat.kind == Kind::Unit);
            header.unit_stats = unit_stats.map(|stat| stat.name.clone()).collect();
            header.field = self.compiled.starting_places(units);
        }
        header
    }

    /// Writes the first line of its log, if it records one.
    pub fn write_header(&self, sink: Sink<'_>) -> Result<()> {
        if self.recorder.record == Record::Nothing {
            return Ok(());
        }
        let mut line = log::json(&self.header());
        if self.recorder.record == Record::Full {
            // The game writes its own JSON, so it goes in as the last field, before the closing brace.
            line.pop();
            line.extend(br#","game":"#);
            self.compiled.game.write_json(&mut line);
            line.push(b'}');
        }
        line.push(b'\n');
        sink(&line)
    }

    /// Changes what it records from here on, and drops any events that it has held back.
    /// For [`Record::Full`], the game must have been compiled for that.
    pub fn set_record(&mut self, record: Record) {
        self.recorder.start_again(record);
    }

    /// Starts the time budget afresh, for a fight that has been waiting on its caller.
    pub fn restart_clock(&mut self) {
        self.runner.restart_clock();
    }

    fn advance_to(&mut self, mut output: Output<'_>) -> Result<Option<&Menu>> {
        while self.run(&mut output)? == Stopped::BeforeRound {}
        Ok(self.menu())
    }

    pub(crate) fn run(&mut self, output: &mut Output<'_>) -> Result<Stopped> {
        while self.menu.is_none() && !self.is_over {
            // The events that led to a failure are handed over before the failure is reported.
            let stop = self.runner.run(&self.compiled.legend);
            self.recorder.read(&mut self.runner.machine, &self.compiled, output)?;
            self.runner.check_room_for(self.recorder.units().unwrap_or_default())?;
            if let Ok(Stop::Ended) = stop {
                self.is_over = true;
                if self.recorder.record != Record::Nothing {
                    self.recorder.add_result(self.compiled.ending(&self.runner.machine));
                }
            }
            if let Ok(Stop::Choice { count }) = stop {
                self.menu = Some(self.take_menu(count)?);
            }
            match stop {
                Ok(Stop::Choice { .. } | Stop::Events) if self.is_declaring => self.flush_but_secrets(output)?,
                _ => self.recorder.flush(output)?,
            }
            match stop? {
                Stop::Pause(pause @ (Pause::Conceal | Pause::Reveal)) => self.is_declaring = pause == Pause::Conceal,
                Stop::Pause(Pause::Round) => return Ok(Stopped::BeforeRound),
                Stop::Failed(fault) => return Err(self.error_of(&fault)),
                Stop::Roll => return Err(bug("a seeded fight stopped for a roll")),
                Stop::Choice { .. } | Stop::Pause(_) | Stop::Events | Stop::OutOfFuel | Stop::Ended => {}
            }
        }
        Ok(if self.is_over { Stopped::AtEnd } else { Stopped::AtChoice })
    }

    fn error_of(&self, fault: &Fault) -> Error {
        let mut legend = self.compiled.legend.clone();
        if self.hides_failed_values {
            Arc::make_mut(&mut legend).failures.iter_mut().for_each(Failure::hide_values);
        }
        fault_error(fault, &legend, &self.runner.machine)
    }

    /// Holds back another side's declaration, and all that follows it, from the side that is to choose.
    fn flush_but_secrets(&mut self, output: &mut Output<'_>) -> Result<()> {
        let units = if matches!(output, Output::Events(_)) { self.units() } else { Vec::new() };
        let side_of = |step: &Step| units.get(step.unit?).map(|unit| &unit.side);
        let chooser = self.menu.as_ref().and_then(|menu| side_of(&menu.options[0]));
        // A thinker or a policy reads no events, so they would go to the caller, who plays another side.
        let chooser = chooser.filter(|side| self.compiled.setup.thinkers().all(|think| think.side != **side));
        let chooser = chooser.filter(|side| !self.compiled.setup.followers.contains(side));
        self.recorder.flush_until(output, |step| chooser.is_none() || side_of(step) != chooser)?;
        self.runner.check_memory(self.recorder.bytes())
    }

    fn take_menu(&mut self, count: usize) -> Result<Menu> {
        let menu = self.recorder.take_menu();
        if menu.options.len() == count { Ok(menu) } else { Err(bug("a menu doesn't match its choice")) }
    }
}
