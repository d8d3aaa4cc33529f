//! A plan to fall back on when a search stops short. It proves nothing.
//!
//! This is a beam search: of each batch of positions it keeps a few, spread from those that have hurt the enemy most to
//! those that have been hurt least.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use turnwright_explore::graph::Node;
use turnwright_explore::{CheapestFirst, Filter, Keys, Meter, Store};
use turnwright_fight::Control;
use turnwright_machine::Place;
use turnwright_space::{ROUNDS, Space};

use crate::problem::{Problem, with_grace};
use crate::proof::STEPS_PER_MOVE;
use crate::route::Route;

/// How many positions of a batch are kept.
const WIDTH: usize = 48;

/// The most positions that it stores.
const POSITIONS: u64 = 1 << 17;

/// A win, if it comes upon one.
pub fn beam_search(problem: &Problem<'_>) -> Option<Route> {
    let max_positions = Some(POSITIONS.min(problem.meter.max_positions() as u64));
    let control = Control { max_positions, threads: 1, ..with_grace(&problem.meter) };
    let problem = Problem { meter: Meter::new(&control), ..problem.following_moves_for(STEPS_PER_MOVE[0]) };
    let (space, explorer) = (problem.space, problem.explorer().ok()?);
    let side_of = |slot| space.side_of(explorer.start().machine(), slot);
    let is_own = (0..space.legend.units.slots).map(|slot| side_of(slot).is_some_and(|side| space.free.contains(&side)));
    let mut beam = Beam { space, is_own: is_own.collect(), hp_words: HashMap::default(), words: Vec::new() };
    let mut search = CheapestFirst::new(explorer, ROUNDS, Some(&mut beam));
    while search.win().is_none() && search.bound().is_some() {
        search.advance().ok()?;
    }
    Route::to_win(&problem, &search).ok()?
}

struct Beam<'a> {
    space: &'a Space,
    /// Whether the unit in each slot is on a side that is chosen for.
    is_own: Vec<bool>,
    /// For each place, the words that hold a unit's HP, each with its entry of `is_own`.
    hp_words: HashMap<Place, Vec<(usize, bool)>>,
    words: Vec<i64>,
}

impl Filter for Beam<'_> {
    fn keep(&mut self, store: &Store, keys: &Keys, _level: Node) -> Option<Vec<usize>> {
        let mut seen = HashSet::default();
        let new = keys.iter().enumerate().filter(|&(_, key)| seen.insert(key) && store.find(key).is_none());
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
        let spread = front.iter().rev().step_by(front.len().div_ceil(WIDTH).max(1));
        Some(spread.chain(&rest).take(WIDTH).map(|&(_, index)| index).collect())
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
