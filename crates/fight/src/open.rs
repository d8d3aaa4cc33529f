//! Running a variant of a game on a program that its family has compiled already.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use turnwright_machine::{Engine, Executable, Fuel, Machine, Stop};
use turnwright_rules::{Family, Game, Legend, Options, Purpose, Template};

use crate::{Control, Result};

/// How many open programs a family keeps.
const CACHE_SIZE: usize = 16;
/// How far a trial fight goes in search of a roll: this many slices, of this many steps each.
const TRIAL_SLICES: u64 = 256;
const TRIAL_STEPS: u64 = 64;

#[derive(Default)]
struct Programs {
    /// The newest is first.
    kept: Mutex<Vec<Arc<OpenProgram>>>,
    compilations: AtomicUsize,
}

struct OpenProgram {
    key: (Options, Engine),
    template: Template,
    executable: Arc<Executable>,
}

impl OpenProgram {
    fn for_variant(&self, game: &Game) -> Option<(Legend, Arc<Executable>)> {
        let inputs = self.template.inputs(game)?;
        Some((inputs.legend, self.executable.with_inputs(&inputs.arrays)))
    }
}

/// How many programs have been compiled for the games of a family, open or closed.
pub fn compilations(family: &Family) -> usize {
    family.cache().map_or(0, |programs: &Programs| programs.compilations.load(Ordering::Relaxed))
}

pub(crate) fn count_compilation(game: &Game) {
    if let Some(programs) = game.family().and_then(Family::cache::<Programs>) {
        programs.compilations.fetch_add(1, Ordering::Relaxed);
    }
}

/// A search counts and saves positions, and a saved start holds whole arrays. Both depend on what has been folded
/// away, so they need the game's own program.
fn can_be_open(options: &Options) -> bool {
    matches!(options.purpose, Purpose::Result | Purpose::Log | Purpose::Batch)
        && options.start.is_none()
        && !options.pause_rounds
        && !options.observe_state
}

/// An open program with the game's values in it, if the game has a family and anything can be left open.
pub(crate) fn program(game: &Game, options: &Options, control: &Control) -> Result<Option<(Legend, Arc<Executable>)>> {
    let family = game.family().filter(|_| can_be_open(options));
    let Some((family, Programs { kept, .. })) = family.and_then(|family| Some((family, family.cache()?))) else {
        return Ok(None);
    };
    // Many batches share the program, so it repays inlining even if each is brief.
    let compact = if options.purpose == Purpose::Batch { Some(false) } else { options.compact };
    let key = (Options { compact, ..options.clone() }, control.engine);
    let lock = || kept.lock().unwrap_or_else(PoisonError::into_inner);
    let find = |kept: &[Arc<OpenProgram>]| kept.iter().filter(|it| it.key == key).find_map(|it| it.for_variant(game));
    let known = lock().clone();
    if let Some(found) = find(&known) {
        return Ok(Some(found));
    }
    // The lock is held while compiling, so that threads which need the same program wait for it.
    let mut kept = lock();
    if let Some(found) = find(&kept) {
        return Ok(Some(found));
    }
    let compiled = control.within(|| Ok(family.compile(game, &key.0)?)).and_then(|lowered| {
        lowered.map(|(it, template)| Ok((crate::executable(it.program, control)?, template))).transpose()
    });
    let (executable, template) = match compiled {
        Ok(Some(compiled)) => compiled,
        Err(error) if error.is_interruption() => return Err(error),
        // The game's own program may be small enough. If it has a mistake, compiling that reports it.
        Ok(None) | Err(_) => return Ok(None),
    };
    count_compilation(game);
    kept.insert(0, Arc::new(OpenProgram { key, template, executable }));
    kept.truncate(CACHE_SIZE);
    Ok(kept[0].for_variant(game))
}

/// Whether a short trial fight draws a number. If it does, the variant has dice however it is compiled.
pub(crate) fn is_seen_to_roll(executable: &Arc<Executable>) -> bool {
    let mut machine = Machine::new(executable);
    for _ in 0..TRIAL_SLICES {
        Fuel::start(&mut machine, TRIAL_STEPS, 0);
        let stop = machine.run();
        if machine.draws() != [0; 2] {
            return true;
        }
        machine.drain_events(|_, _| {});
        match stop {
            Stop::Choice { .. } => machine.answer(0),
            Stop::OutOfFuel | Stop::Events | Stop::Pause(_) => {}
            Stop::Ended | Stop::Failed(_) | Stop::Roll => break,
        }
    }
    false
}
