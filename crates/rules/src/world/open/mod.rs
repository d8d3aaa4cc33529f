//! Open inputs: one program for many variants of a game.
//!
//! A [`Family`] is shown variants, and learns which columns of their tables, vars and stats differ. Those columns are
//! lowered as open cells, which are written before a fight. All else is the program's *shape*, and folds away as in
//! any game. A [`Template`] holds each variant against that shape, so one that doesn't fit costs another compilation
//! and never a wrong fight.

mod columns;
mod mentions;
mod spread;
mod template;

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use turnwright_budget::{measure, poll};
use turnwright_syntax::{Mistake, Mistakes};

use self::columns::{Owner, Pair, columns};
use self::spread::Spread;
pub use self::template::{Inputs, Template};
use super::{Game, World};
use crate::{Compiled, Options, Purpose, lower};

/// How many outlines a family remembers.
const MAX_OUTLINES: usize = 32;
/// A game with more units than this takes longer to build than to compile, so it is always compiled for itself.
const MAX_UNITS: usize = 4096;

/// Variants of one game that share their compiled programs. Cheap to clone.
#[derive(Clone, Default)]
pub struct Family(Arc<Shared>);

// Every variant is checked against a program before it runs on it, so work that a panic cut short can only cost time.
impl std::panic::UnwindSafe for Family {}
impl std::panic::RefUnwindSafe for Family {}

#[derive(Default)]
struct Shared {
    /// The params and cells that the caller said would vary.
    named: Vec<String>,
    /// The newest is first.
    outlines: Mutex<VecDeque<Outline>>,
    cache: OnceLock<Box<dyn Any + Send + Sync>>,
}

/// What has been seen of the variants that have the same rules, units, rows and keys.
#[derive(Clone)]
struct Outline {
    latest: Game,
    /// One for each column.
    spreads: Vec<Spread>,
    /// Whether a unit of any of them has a skill twice.
    repeats_skills: bool,
}

impl Family {
    /// A family that leaves open these params and cells, and every stat and var, before it has seen them differ.
    pub fn naming(named: Vec<String>) -> Family {
        Family(Arc::new(Shared { named, ..Shared::default() }))
    }

    /// Makes the programs that are compiled from now on serve this variant too. It gives false for a game that is too
    /// large to share a program.
    pub fn expect(&self, game: &Game) -> bool {
        self.include(game).is_some()
    }

    /// Room for what a caller makes of the family. It holds one type, the first asked for.
    pub fn cache<T: Any + Default + Send + Sync>(&self) -> Option<&T> {
        self.0.cache.get_or_init(|| Box::<T>::default()).downcast_ref()
    }

    /// Lowers a game with all that varies left open. It gives `None` if nothing can be.
    pub fn compile(&self, game: &Game, options: &Options) -> Result<Option<(Compiled, Template)>, Mistakes> {
        loop {
            let outline = self.include(game).map(|outlines| outlines[0].clone());
            let Some(Outline { spreads, repeats_skills, .. }) = outline else { return Ok(None) };
            if spreads.iter().all(|spread| spread.opening().is_none()) {
                return Ok(None);
            }
            let checked = game.checked()?;
            let (mut world, _) = measure(|| World::bind(game.params()))?;
            world.repeats_skills = repeats_skills.into();
            let opened = template::open(&mut world, &spreads);
            // A list with no known bound can run out of room. Only a batch can then fight again on a closed program.
            let lowered = measure(|| lower::compile(&world, checked, options)).ok().map(|(compiled, _)| compiled);
            let lowered = lowered.filter(|it| options.purpose == Purpose::Batch || !it.legend.has_unbounded_list);
            poll().map_err(Mistake::from)?;
            if let Some(compiled) = lowered {
                self.close(game, |at, _| opened[at].as_ref().is_some_and(|column| column.was_read()));
                let template = Template::new(game, &world, opened, &compiled);
                return Ok(Some((compiled, template)));
            }
            // Some value must be known on loading. It is most likely a param or a cell, so those are closed first.
            let owners = columns(game.world()).map(|column| column.owner);
            let has_open_table = owners.zip(&opened).any(|(owner, opened)| owner.is_table() && opened.is_some());
            self.close(game, |_, owner| owner.is_table() || !has_open_table);
        }
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Outline>> {
        self.0.outlines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Widens the game's outline to cover it, and puts that outline first.
    fn include(&self, game: &Game) -> Option<MutexGuard<'_, VecDeque<Outline>>> {
        let world = game.world();
        if world.roster.slots > MAX_UNITS {
            return None;
        }
        let mut outlines = self.lock();
        let found = outlines.iter().position(|outline| Pair::of(outline.latest.world(), world).has_one_outline());
        let mut repeats_skills = world.may_repeat_skills();
        let spreads = match found.and_then(|at| outlines.remove(at)) {
            Some(Outline { latest, mut spreads, repeats_skills: repeated }) => {
                repeats_skills |= repeated;
                let pair = Pair::of(latest.world(), world);
                for (spread, (old, new)) in spreads.iter_mut().zip(pair.columns()) {
                    if !pair.is_same(&old, &new) {
                        spread.cover(&old, &new);
                    }
                }
                spreads
            }
            None => columns(world).map(|it| Spread::new(&it, self.is_named(world, it.owner, &it.spec.name))).collect(),
        };
        outlines.push_front(Outline { latest: game.closed(), spreads, repeats_skills });
        outlines.truncate(MAX_OUTLINES);
        Some(outlines)
    }

    /// The table of skills has a copy of each column of the table that it is made from, under the same name.
    fn is_named(&self, world: &World, owner: Owner, column: &str) -> bool {
        let Owner::Table(table) = owner else { return !self.0.named.is_empty() };
        self.0.named.iter().any(|name| {
            let param = name.split('.').next().and_then(|param| world.param(param));
            let is_meant = |param: usize| match name.contains('.') {
                true => name.ends_with(&format!(".{column}")),
                false => world.tables[param].spec.column(column).is_some(),
            };
            param.is_some_and(|param| {
                (param == table || table >= world.skills && world.tables[param].spec.is_table) && is_meant(param)
            })
        })
    }

    /// Keeps some columns of the game's outline closed from now on.
    fn close(&self, game: &Game, is_closed: impl Fn(usize, Owner) -> bool) {
        let Some(mut outlines) = self.include(game) else { return };
        for (at, (spread, column)) in outlines[0].spreads.iter_mut().zip(columns(game.world())).enumerate() {
            spread.is_closed |= is_closed(at, column.owner);
        }
    }
}
