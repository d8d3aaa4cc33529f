//! Compiling a game within the budgets, and no more often than is needed.

use std::sync::{Arc, Mutex, PoisonError};

use turnwright_ir::ArrayId;
use turnwright_machine::{Engine, Executable};
use turnwright_rules::{Compiled, Game, Legend, Options, Purpose};

use crate::{Budget, Control, Result};

/// How many builds a game caches.
const CACHE_SIZE: usize = 4;

/// Lowers a game, unless the work is cancelled or its time runs out first.
pub fn lower(game: &Game, options: &Options, control: &Control) -> Result<Compiled> {
    let watch = control.watch();
    game.compile_unless(options, &|| watch.spent().is_some())
        .map_err(|mistakes| watch.check().err().unwrap_or_else(|| mistakes.into()))
}

/// A game's executable, with what is needed to read it.
#[derive(Clone)]
pub(crate) struct Build {
    pub legend: Arc<Legend>,
    pub executable: Arc<Executable>,
    /// The arrays that an [`Origin`](crate::Origin) saves, each with its name.
    pub saved: Vec<(String, ArrayId)>,
}

/// The purpose, the free sides, the skills that they go without, and the back end.
type CacheKey = (Purpose, Vec<usize>, Vec<String>, Engine);

/// A game's latest builds, newest first.
#[derive(Default)]
struct BuildCache(Mutex<Vec<(CacheKey, Build)>>);

impl Build {
    pub fn new(game: &Game, options: &Options, control: &Control) -> Result<Build> {
        let Compiled { program, legend } = lower(game, options, control)?;
        let saved = legend.saved.iter().map(|&array| (program.arrays[array.index()].name.clone(), array)).collect();
        Ok(Build { executable: crate::executable(program, control)?, legend: Arc::new(legend), saved })
    }

    /// Like [`Build::new`], but through the game's cache, so a caller that starts many fights compiles once.
    ///
    /// `options` may differ from the defaults only in `start` and in the parts of the [`CacheKey`].
    pub fn cached(game: &Game, options: &Options, control: &Control) -> Result<Build> {
        let Some(BuildCache(cache)) = game.cache().filter(|_| options.start.is_none()) else {
            return Build::new(game, options, control);
        };
        let lock = || cache.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (options.purpose, options.free.clone(), options.without.clone(), control.engine);
        if let Some((_, build)) = lock().iter().find(|(other, _)| *other == key) {
            let fits = build.executable.machine_bytes() as u64 <= control.max_memory;
            return if fits { Ok(build.clone()) } else { Err(Budget::Memory.into()) };
        }
        let (build, mut builds) = (Build::new(game, options, control)?, lock());
        builds.insert(0, (key, build.clone()));
        builds.truncate(CACHE_SIZE);
        Ok(build)
    }
}
