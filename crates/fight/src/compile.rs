//! Compiling a game within the budgets, and no more often than is needed.

use std::sync::{Arc, Mutex, PoisonError};

use turnwright_ir::ArrayId;
use turnwright_machine::{Engine, Executable};
use turnwright_rules::{Compiled, Game, Legend, Options, Purpose};

use crate::{Budget, Control, Result, open};

/// How many builds a game caches.
const CACHE_SIZE: usize = 4;

/// About how many bytes each unit takes in the sums of a batch and in its answer.
const BATCH_BYTES_PER_UNIT: usize = 700;
/// The same, with a breakdown.
const BREAKDOWN_BYTES_PER_UNIT: usize = 5000;

/// Lowers a game, unless a budget runs out first.
pub fn lower(game: &Game, options: &Options, control: &Control) -> Result<Compiled> {
    control.within(|| Ok(game.compile(options)?))
}

/// The memory that one fight needs beside its machine: the game, and its units as the caller will get them.
/// It is known before any of them is built, so a fight that can't fit is refused at once.
fn bytes_beside_machine(game: &Game, options: &Options, control: &Control) -> Result<u64> {
    let purpose = options.purpose;
    control.within(|| {
        if purpose == Purpose::Batch {
            let per_unit = if options.breakdown { BREAKDOWN_BYTES_PER_UNIT } else { BATCH_BYTES_PER_UNIT };
            turnwright_budget::require(game.starting_units().saturating_mul(per_unit))?;
            return Ok(0);
        }
        // A log has the units in its header, on a board or in the header's JSON, and in the outcome.
        // It has the game's JSON alone and in the header.
        let (unit_lists, json) = if purpose == Purpose::Log { (3, game.json_bytes()?) } else { (1, 0) };
        let units = game.unit_list_bytes()?.saturating_mul(unit_lists);
        let bytes = units.saturating_add(json.saturating_mul(2)).saturating_add(game.bytes());
        turnwright_budget::require(bytes)?;
        Ok(bytes as u64)
    })
}

/// A game's executable, with what is needed to read it.
#[derive(Clone)]
pub struct Build {
    /// How to read it.
    pub legend: Arc<Legend>,
    /// The program.
    pub executable: Arc<Executable>,
    /// The arrays that an [`Origin`](crate::Origin) saves, each with its name.
    pub saved: Vec<(String, ArrayId)>,
    /// The memory that a fight of it needs.
    pub bytes: u64,
    /// Whether it runs a program that the game shares with its family.
    pub is_open: bool,
}

/// The options, the engine, and whether the game has a family.
type CacheKey = (Options, Engine, bool);

/// A game's latest builds, newest first.
#[derive(Default)]
struct BuildCache(Mutex<Vec<(CacheKey, Build)>>);

impl Build {
    /// Makes a game ready to run, on a program of its family if one serves it.
    pub fn new(game: &Game, options: &Options, control: &Control) -> Result<Build> {
        let mut build = Build::for_seeded_fights(game, options, control)?;
        // An open program keeps rolls that this variant may never reach, and those must not make it need a seed.
        if build.is_open && build.legend.has_dice && !open::is_seen_to_roll(&build.executable) {
            Arc::make_mut(&mut build.legend).has_dice = lower(game, options, control)?.legend.has_dice;
        }
        Ok(build)
    }

    /// The same, for a caller that has a seed in any case. Its legend may say that a game has dice when it has none.
    pub fn for_seeded_fights(game: &Game, options: &Options, control: &Control) -> Result<Build> {
        let beside = bytes_beside_machine(game, options, control)?;
        let shared = open::program(game, options, control)?;
        let is_open = shared.is_some();
        let (legend, executable, saved) = match shared {
            Some((legend, executable)) => (legend, executable, Vec::new()),
            None => {
                let Compiled { program, legend } = lower(game, options, control)?;
                let saved = legend.saved.iter().map(|&id| (program.arrays[id.index()].name.clone(), id)).collect();
                open::count_compilation(game);
                (legend, crate::executable(program, control)?, saved)
            }
        };
        let bytes = beside + executable.machine_bytes() as u64;
        Build { executable, legend: Arc::new(legend), saved, bytes, is_open }.if_it_fits(control)
    }

    fn if_it_fits(self, control: &Control) -> Result<Build> {
        if self.bytes <= control.max_memory { Ok(self) } else { Err(Budget::Memory.into()) }
    }

    /// Like [`Build::new`], but through the game's cache, so a caller that starts many fights compiles once.
    pub fn cached(game: &Game, options: &Options, control: &Control) -> Result<Build> {
        let Some(BuildCache(cache)) = game.cache().filter(|_| options.start.is_none()) else {
            return Build::new(game, options, control);
        };
        let lock = || cache.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (options.clone(), control.engine, game.family().is_some());
        if let Some((_, build)) = lock().iter().find(|(other, _)| *other == key) {
            return build.clone().if_it_fits(control);
        }
        let (build, mut builds) = (Build::new(game, options, control)?, lock());
        builds.insert(0, (key, build.clone()));
        builds.truncate(CACHE_SIZE);
        Ok(build)
    }
}
