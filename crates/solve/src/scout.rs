//! A plan to fall back on when a search stops short. It proves nothing.
//!
//! This is a beam search: of each batch of positions it keeps a few, spread from those that have hurt the enemy most to
//! those that have been hurt least.

use std::cmp::Reverse;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use turnwright_fight::Control;
use turnwright_machine::Place;
use turnwright_search::{Keys, Meter, Store};

use crate::explorer::{Explorer, Sieve};
use crate::problem::Problem;
use crate::proof::PATIENCE;
use crate::route::Route;
use crate::stepper::{Arrival, Stepper};

/// How many positions of a batch are kept.
const WIDTH: usize = 48;

/// The most positions that it stores.
const POSITIONS: u64 = 1 << 17;

/// How long it may take if the caller has set a time, or has cancelled.
const GRACE: Duration = Duration::from_millis(250);

/// A win, if it comes upon one.
pub fn scout(problem: &Problem<'_>, meter: &Meter<'_>) -> Option<Route> {
    let max_positions = Some(POSITIONS.min(meter.max_positions() as u64));
    let is_hurried = meter.control().max_time.is_some() || meter.watch().spent().is_some();
    let control = Control { max_positions, max_time: is_hurried.then_some(GRACE), ..meter.control().unhurried() };
    let mut meter = Meter::new(&control);
    let mut problem = problem.with_patience(PATIENCE[0]);
    (problem.order, problem.watch) = (problem.rounds.clone(), meter.watch().clone());
    let (start, Arrival::Position) = Stepper::begin(&problem).ok()? else { return None };
    let mut beam = Beam { problem: &problem, hp_words: HashMap::default(), words: Vec::new() };
    let mut explorer = Explorer::new(&problem, start, Some(&mut beam), 1);
    while explorer.win.is_none() && explorer.bound().is_some() {
        explorer.advance(&mut meter).ok()?;
    }
    explorer.route_to_win().ok()?
}

struct Beam<'a> {
    problem: &'a Problem<'a>,
    /// For each place, the words that hold a unit's HP, and whether the unit is on a side that is chosen for.
    hp_words: HashMap<Place, Vec<(usize, bool)>>,
    words: Vec<i64>,
}

impl Sieve for Beam<'_> {
    fn sift(&mut self, store: &Store, keys: &Keys, _level: u32) -> Option<Vec<usize>> {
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
        let (place, problem) = (store.unpack(key, &mut self.words), self.problem);
        let hp_words = self.hp_words.entry(place).or_insert_with(|| {
            let (space, units) = (problem.space, &problem.space.legend.units);
            let hp = units.stats.iter().find(|stat| stat.name == "hp");
            let sides = space.program.arrays[units.side.index()].cells.iter().enumerate();
            let word = |slot| space.executable.word_of(place, hp?.cells, slot);
            sides.filter_map(|(slot, side)| Some((word(slot)?, problem.free.contains(&side.to_i64()?)))).collect()
        });
        let total = |is_own: bool| -> i128 {
            let words = hp_words.iter().filter(|word| word.1 == is_own);
            words.map(|word| i128::from(self.words[word.0].max(0))).sum()
        };
        (total(true), total(false))
    }
}
