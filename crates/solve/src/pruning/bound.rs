//! Leaves out a position when a lower bound shows that a win from it would cost too much.

use foldhash::HashMap;
use turnwright_explore::{Keys, Store};
use turnwright_machine::Place;
use turnwright_prove::{Formula, Gauge, Mortal};
use turnwright_rules::LowerBound;
use turnwright_space::Space;

/// The greatest of some gauges. Its costs are as the objective's word holds them.
pub struct Bound<'a> {
    space: &'a Space,
    gauges: Vec<Gauge>,
    formulas: HashMap<Place, Vec<Formula>>,
    /// Whether it has left out a position that wasn't merely a repeat.
    pub has_pruned: bool,
}

impl<'a> Bound<'a> {
    pub fn new(space: &'a Space, gauges: Vec<Gauge>) -> Bound<'a> {
        Bound { space, gauges, formulas: HashMap::default(), has_pruned: false }
    }

    /// On the rounds, by the game's word.
    pub fn declared(space: &'a Space, declarations: &[LowerBound]) -> Bound<'a> {
        let gauge = |it: &LowerBound| {
            let units =
                it.units.iter().map(|&unit| Mortal { hp: (it.cells, unit), alive: (space.legend.units.alive, unit) });
            let scale = space.executable.code().arrays[it.cells.index()].scale;
            Gauge::per_round(units, i128::from(it.per_round) * i128::from(scale))
        };
        Bound::new(space, declarations.iter().map(gauge).collect())
    }

    pub fn gauges(&self) -> &[Gauge] {
        &self.gauges
    }

    /// The least that a win costs from a position.
    pub fn least(&mut self, place: Place, words: &[i64]) -> i64 {
        self.formulas_at(place).iter().map(|formula| formula.least(words)).max().unwrap_or(0)
    }

    /// Takes out of `kept` the indices of the keys from which a win costs more than `most`.
    pub fn prune(&mut self, store: &Store, keys: &Keys, most: i64, kept: &mut Vec<usize>) {
        let mut words = Vec::new();
        kept.retain(|&index| {
            let place = store.unpack(keys.get(index), &mut words);
            let is_pruned = self.formulas_at(place).iter().any(|formula| formula.exceeds(&words, most));
            self.has_pruned = self.has_pruned || is_pruned && !store.contains(keys.get(index));
            !is_pruned
        });
    }

    #[inline]
    fn formulas_at(&mut self, place: Place) -> &[Formula] {
        let formula = |gauge: &Gauge| gauge.at(&self.space.executable, place);
        self.formulas.entry(place).or_insert_with(|| self.gauges.iter().filter_map(formula).collect())
    }
}
