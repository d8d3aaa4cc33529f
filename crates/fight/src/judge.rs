//! Prints what a game's judge layout declares.

use std::io::Write;

use turnwright_machine::Stop;
use turnwright_number::Number;
use turnwright_rules::{Field, Game, Kind, Legend, Options, Purpose};

use crate::runner::Runner;
use crate::{Budget, Control, Result, bug, fault_error};

/// Fights once, by tactics, and gives the text that the game prints, with the seed if it was used.
pub fn judge(game: &Game, seed: u64, control: &Control) -> Result<(String, Option<u64>)> {
    crate::Setup::default().refuse_thinkers(game)?;
    let control = &control.started();
    let compiled = crate::lower(game, &Options { purpose: Purpose::Judge, ..Options::default() }, control)?;
    let legend = &compiled.legend;
    let mut runner = Runner::new(&crate::executable(compiled.program, control)?, control, 0);
    runner.machine.seed(seed, 0);
    let printed: Vec<Option<&Field>> = legend
        .events
        .iter()
        .map(|shape| shape.fields.first().filter(|_| shape.name == "print"))
        .map(|field| field.map(|(_, field)| field))
        .collect();
    let mut text = Vec::new();
    loop {
        let stop = runner.run(legend)?;
        runner.machine.drain_raw_events(|event, mut args| match (printed[event.index()], args.next()) {
            (Some(Field::Text(fixed)), _) => text.extend_from_slice(fixed.as_bytes()),
            (Some(Field::One(kind)), Some(value)) => print(legend, *kind, &value.number(), &mut text),
            _ => {}
        });
        match stop {
            Stop::Failed(fault) => return Err(fault_error(&fault, legend, &runner.machine)),
            Stop::Choice { .. } | Stop::Roll => return Err(bug("a judged fight stopped for an answer")),
            Stop::Ended => return Ok((String::from_utf8_lossy(&text).into(), legend.has_dice.then_some(seed))),
            _ if text.len() as u64 > control.max_memory / 4 => return Err(Budget::Memory.into()),
            _ => {}
        }
    }
}

fn print(legend: &Legend, kind: Kind, value: &Number, text: &mut Vec<u8>) {
    match kind {
        Kind::Name => {
            let name = value.to_index().and_then(|name| legend.names.get(name));
            text.extend_from_slice(name.map_or(&[], |name| name.as_bytes()));
        }
        Kind::Flag => text.extend_from_slice(if value.is_zero() { b"false" } else { b"true" }),
        Kind::Number | Kind::Unit => write!(text, "{value}").expect("a vector takes any bytes"),
    }
}
