//! Compiling a game within the budgets, and no more often than is needed.

use std::sync::{Arc, Mutex, PoisonError};

use turnwright_ir::ArrayId;
use turnwright_machine::{Engine, Executable};
use turnwright_rules::{Compiled, Game, Legend, Options, Purpose};

use crate::{Budget, Control, Result};

/// The most programs that a game keeps.
const MOST_KEPT: usize = 4;

/// Lowers a game, unless the work is cancelled or its time runs out first.
pub fn lower(game: &Game, options: &Options, control: &Control) -> Result<Compiled> {
    let watch = control.watch();
    game.compile_unless(options, &|| watch.spent().is_some())
        .map_err(|mistakes| watch.check().err().unwrap_or_else(|| mistakes.into()))
}

/// A game that is ready to run.
#[derive(Clone)]
pub(crate) struct Built {
    pub legend: Arc<Legend>,
    pub executable: Arc<Executable>,
    /// What an [`Origin`](crate::Origin) keeps, with the name of each array.
    pub saved: Vec<(String, ArrayId)>,
}

/// All that sets one plain fight's program apart from another's: the purpose, the free sides, and what they lack.
type Recipe = (Purpose, Vec<usize>, Vec<String>, Engine);

/// The newest is first.
#[derive(Default)]
struct Kept(Mutex<Vec<(Recipe, Built)>>);

impl Built {
    pub fn new(game: &Game, options: &Options, control: &Control) -> Result<Built> {
        let Compiled { program, legend } = lower(game, options, control)?;
        let saved = legend.saved.iter().map(|&array| (program.arrays[array.index()].name.clone(), array)).collect();
        Ok(Built { executable: crate::executable(program, control)?, legend: Arc::new(legend), saved })
    }

    /// The same for options that give no more than a [`Setup`](crate::Setup) and a purpose do. The game keeps it, so a
    /// caller that starts fight after fight compiles once.
    pub fn kept(game: &Game, options: &Options, control: &Control) -> Result<Built> {
        let Some(Kept(kept)) = game.keepsake().filter(|_| options.start.is_none()) else {
            return Built::new(game, options, control);
        };
        let kept = || kept.lock().unwrap_or_else(PoisonError::into_inner);
        let recipe = (options.purpose, options.free.clone(), options.without.clone(), control.engine);
        if let Some((_, built)) = kept().iter().find(|(other, _)| *other == recipe) {
            let fits = built.executable.machine_bytes() as u64 <= control.max_memory;
            return if fits { Ok(built.clone()) } else { Err(Budget::Memory.into()) };
        }
        let (built, mut kept) = (Built::new(game, options, control)?, kept());
        kept.insert(0, (recipe, built.clone()));
        kept.truncate(MOST_KEPT);
        Ok(built)
    }
}
