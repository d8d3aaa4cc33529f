//! A plan for a lower bound to prune against, or to fall back on when a search stops short. It proves nothing.
//!
//! This is a beam search: of each batch of positions it keeps a few, spread from those that have hurt the enemy most to
//! those that have been hurt least.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use turnwright_explore::{CheapestFirst, Filter, Keys, Level, Meter, Store};
use turnwright_fight::Control;
use turnwright_machine::Place;
use turnwright_space::{Abort, Space};

use crate::problem::Problem;
use crate::proof::STEPS_PER_MOVE;
use crate::route::Route;

/// How much a beam search does.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How many positions of a batch are kept.
    pub width: usize,
    /// The most positions that it stores.
    pub positions: usize,
}

impl Effort {
    /// For a search that has stopped short.
    pub const LAST_RESORT: Effort = Effort { width: 48, positions: 1 << 17 };
}

/// A win, if it comes upon one. It goes in order of the total with this index.
pub fn beam_search(problem: &Problem<'_>, total: usize, effort: Effort) -> Result<Option<Route>, Abort> {
    let max_positions = Some(effort.positions.min(problem.meter.max_positions()) as u64);
    let control = Control { max_positions, threads: 1, ..problem.meter.with_grace() };
    let problem = Problem { meter: Meter::new(&control), ..problem.following_moves_for(STEPS_PER_MOVE[0]) };
    let (space, explorer) = (problem.space, problem.explorer()?);
    let side_of = |slot| space.side_of(explorer.start().machine(), slot);
    let is_own = (0..space.legend.units.slots).map(|slot| side_of(slot).is_some_and(|side| space.free.contains(&side)));
    let mut beam =
        Beam { space, width: effort.width, is_own: is_own.collect(), hp_words: HashMap::default(), words: Vec::new() };
    let mut search = CheapestFirst::new(explorer, total);
    while search.win().is_none() && search.bound().is_some() {
        search.advance(&mut beam)?;
    }
    Route::to_win(&problem, &search)
}

struct Beam<'a> {
    space: &'a Space,
    width: usize,
    /// Whether the unit in each slot is on a side that is chosen for.
    is_own: Vec<bool>,
    /// For each place, the words that hold a unit's HP, each with its entry of `is_own`.
    hp_words: HashMap<Place, Vec<(usize, bool)>>,
    words: Vec<i64>,
}

impl Filter for Beam<'_> {
    fn keep(&mut self, store: &Store, keys: &Keys, _level: Level<'_>) -> Option<Vec<usize>> {
        let mut seen = HashSet::default();
        let new = keys.iter().enumerate().filter(|&(_, key)| seen.insert(key) && !store.contains(key));
        let mut ranked: Vec<_> = new.map(|(index, key)| (self.standing(store, key), index)).collect();
        ranked.sort_by_key(|&((own, enemy), _)| (enemy, Reverse(own)));
        let mut healthiest = None;
        let (front, mut rest): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|&((own, _), _)| {
            let is_on_front = Some(own) > healthiest;
            healthiest = healthiest.max(Some(own));
            is_on_front
        });
        rest.sort_by_key(|&((own, enemy), _)| enemy - own);
        // The front is thinned from its healthy end, so that the safest position is always kept.
        let spread = front.iter().rev().step_by(front.len().div_ceil(self.width).max(1));
        Some(spread.chain(&rest).take(self.width).map(|&(_, index)| index).collect())
    }
}

impl Beam<'_> {
    /// The HP of the sides that are chosen for, and that of the others.
    fn standing(&mut self, store: &Store, key: &[u32]) -> (i128, i128) {
        let (place, space) = (store.unpack(key, &mut self.words), self.space);
        let hp_words = self.hp_words.entry(place).or_insert_with(|| {
            let hp = space.legend.units.stats.iter().find(|stat| stat.name == "hp");
            let word = |slot| space.executable.word_of(place, hp?.cells, slot);
            self.is_own.iter().enumerate().filter_map(|(slot, &is_own)| Some((word(slot)?, is_own))).collect()
        });
        let total = |is_own: bool| -> i128 {
            let words = hp_words.iter().filter(|word| word.1 == is_own);
            words.map(|word| i128::from(self.words[word.0].max(0))).sum()
        };
        (total(true), total(false))
    }
}
