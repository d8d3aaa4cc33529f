//! Holds what a fight has recorded until its caller takes it.

use serde_json::json;
use turnwright_machine::Machine;

use crate::log::write_line;
use crate::{Board, CompiledGame, Decoder, Ending, Event, Menu, Result, Status, Step, Unit};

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

/// Takes each event of a log as it is written, with its line.
pub type Listener<'a> = &'a mut dyn FnMut(&Event, &str) -> Result<()>;

/// Where the log goes. A caller that wants only text is spared the decoding.
pub(crate) enum Output<'a> {
    Text(Sink<'a>),
    Events(Listener<'a>),
}

#[derive(Clone)]
pub(crate) struct Recorder {
    pub record: Record,
    decoder: Decoder,
    /// The lines that wait for the next [`flush`](Recorder::flush).
    text: Vec<u8>,
    /// The event of each of those lines, if they are bound for [`Output::Events`].
    events: Vec<Event>,
    /// The units of a game with summons, whose machine forgets those that have left their slots.
    board: Option<Board>,
}

impl Recorder {
    pub fn new(compiled: &CompiledGame, record: Record) -> Recorder {
        let board = compiled.summons().then(|| Board::of_units(compiled.starting_units()));
        let mut recorder =
            Recorder { record, decoder: Decoder::default(), text: Vec::new(), events: Vec::new(), board };
        if let (Some(origin), Record::Full) = (&compiled.setup.from, record) {
            recorder.add_statuses(origin.board());
            recorder.add_absences(origin.board());
        }
        recorder
    }

    /// Every unit, if the game has summons.
    pub fn units(&self) -> Option<&[Unit]> {
        self.board.as_ref().map(Board::units)
    }

    pub fn take_menu(&mut self) -> Menu {
        self.decoder.take_menu()
    }

    /// Takes the machine's waiting events. Each is decoded at most once.
    pub fn read(&mut self, machine: &mut Machine, compiled: &CompiledGame, output: &Output<'_>) -> Result<()> {
        let Recorder { record, decoder, text, events, board } = self;
        let writes_text = *record == Record::Full;
        let keeps_events = writes_text && matches!(output, Output::Events(_));
        decoder.read(machine, &compiled.legend, |raw| {
            if writes_text {
                compiled.templates.write(raw, text);
            }
            if keeps_events || board.is_some() {
                let event = raw.decode(&compiled.legend)?;
                board.as_mut().map_or(Ok(()), |board| board.follow(&event))?;
                events.extend(keeps_events.then_some(event));
            }
            Ok(())
        })
    }

    /// Records a free choice in a compact log. A full log gets it from the machine.
    pub fn add_choice(&mut self, step: &Step) {
        if self.record == Record::Compact {
            write_line("choice", step, &mut self.text);
            self.events.push(Event::Choice(step.clone()));
        }
    }

    pub fn add_result(&mut self, ending: Ending) {
        write_line("result", &ending, &mut self.text);
        self.events.push(Event::Result(ending));
    }

    /// Hands over all that has been recorded.
    pub fn flush(&mut self, output: &mut Output<'_>) -> Result<()> {
        self.flush_until(output, |_| false)
    }

    /// Hands over what came before the first choice that is still secret. Text is for a log, and is never held back.
    pub fn flush_until(&mut self, output: &mut Output<'_>, is_secret: impl Fn(&Step) -> bool) -> Result<()> {
        if self.text.is_empty() {
            return Ok(());
        }
        let (mut events, mut bytes) = (self.events.len(), self.text.len());
        let result = match output {
            Output::Text(sink) => sink(&self.text),
            Output::Events(listener) => {
                let text = String::from_utf8_lossy(&self.text);
                let is_shown = |event: &&Event| !matches!(event, Event::Choice(step) if is_secret(step));
                let shown = self.events.iter().take_while(is_shown).count();
                if shown < events {
                    (events, bytes) = (shown, text.split_inclusive('\n').take(shown).map(str::len).sum());
                }
                self.events[..shown].iter().zip(text.lines()).try_for_each(|(event, line)| listener(event, line))
            }
        };
        self.text.drain(..bytes);
        self.events.drain(..events);
        result
    }

    pub fn start_again(&mut self, record: Record) {
        self.record = record;
        self.text.clear();
        self.events.clear();
    }

    /// About how many bytes wait to be handed over.
    pub fn bytes(&self) -> u64 {
        (2 * self.text.len() + size_of_val(self.events.as_slice())) as u64
    }

    /// A header doesn't say who is out of the fight, so one that begins in the middle of another opens with that.
    fn add_absences(&mut self, board: &Board) {
        for &unit in &board.field.absent {
            write_line("leave", &json!({"unit": unit}), &mut self.text);
            self.events.push(Event::Leave { unit });
        }
    }

    /// A header holds no statuses, so a fight that begins in the middle of another opens with an event for each.
    fn add_statuses(&mut self, board: &Board) {
        for unit in 0..board.units().len() {
            for (status, Status { stacks, time, instance, source }) in board.statuses(unit) {
                let mut fields = json!({"unit": unit, "status": status, "stacks": stacks, "time": time});
                if instance.is_some() {
                    (fields["instance"], fields["source"]) = (json!(instance), json!(source));
                }
                write_line("status", &fields, &mut self.text);
                let (status, stacks, time) = (status.into(), stacks.clone(), time.clone());
                self.events.push(Event::Status { unit, status, stacks, time, instance: *instance, source: *source });
            }
        }
    }
}
