//! Compares positions that differ only in cells of which more, or less, is never worse.

use std::cmp::Reverse;

use foldhash::HashMap;
use turnwright_explore::{Keys, Projection, Store};
use turnwright_ir::ArrayId;
use turnwright_machine::Place;
use turnwright_rules::Preference;
use turnwright_space::Space;

use super::front::{Front, Point};

/// A cell, and whether it is more of it that is never worse.
pub type Axis = (ArrayId, usize, bool);

/// A Pareto front for each group of positions that agree in every other word.
pub struct Fronts<'a> {
    pub front: Front,
    axes: Axes<'a>,
    /// These number the front's layers by all but the first two axes, and its groups by all but every axis.
    layers: Projection<2>,
    groups: Projection<0>,
}

struct Axes<'a> {
    space: &'a Space,
    compared: Vec<Axis>,
    at: HashMap<Place, Vec<(usize, i64)>>,
}

/// The cells of some declarations.
pub fn declared(preferences: &[Preference]) -> impl Iterator<Item = Axis> {
    preferences.iter().flat_map(|declared| declared.cells.iter().map(|&(array, index)| (array, index, declared.more)))
}

/// That it is better to be further from `max_rounds`.
pub fn clock(space: &Space) -> Option<Axis> {
    space.legend.round_limit.map(|clock| (clock, 0, false))
}

impl<'a> Fronts<'a> {
    pub fn new(space: &'a Space, compared: Vec<Axis>) -> Fronts<'a> {
        let (front, layers, groups, at) = Default::default();
        Fronts { front, axes: Axes { space, compared, at }, layers, groups }
    }

    /// The points of the keys with these indices. On every axis, more is better.
    pub fn locate(&mut self, store: &Store, keys: &Keys, indices: &[usize]) -> Vec<Point> {
        let Fronts { front, axes, layers, groups } = self;
        let (mut points, mut founders, mut known) = (Vec::with_capacity(indices.len()), Vec::new(), front.layers());
        let first_two = |place| axes.words(store, place).iter().copied().take(2).collect();
        layers.split((store, keys), indices, first_two, |index, layer, step| {
            points.push(Point { layer, step, index: index as u32 });
            if layer as usize == known {
                founders.push(index);
                known += 1;
            }
        });
        let (mut new_layers, mut words) = (Vec::new(), Vec::new());
        let every_axis = |place| axes.words(store, place).to_vec();
        groups.split((store, keys), &founders, every_axis, |index, group, []| new_layers.push((index, group)));
        for (index, group) in new_layers {
            let place = store.unpack(keys.get(index), &mut words);
            let rest = axes.words(store, place).iter().skip(2).map(|&(word, flip)| words[word] ^ flip);
            front.add_layer(group as usize, rest.collect());
        }
        points
    }

    /// The most bytes that it holds while it takes `more` positions.
    pub fn bytes_with(&self, store: &Store, more: usize) -> u64 {
        let each = 256 + 3 * size_of::<i64>() * self.axes.compared.len();
        let numbers = self.layers.bytes_with(store, more) + self.groups.bytes_with(store, more);
        numbers + (self.front.bytes() + more * each) as u64
    }
}

impl Axes<'_> {
    /// The compared words at a place, each with the bits to flip so that more is better. Their order is fixed when the
    /// place is met, and those that have ranged most widely by then are first.
    fn words(&mut self, store: &Store, place: Place) -> &[(usize, i64)] {
        self.at.entry(place).or_insert_with(|| {
            let word = |&(array, index, more): &Axis| {
                Some((self.space.executable.word_of(place, array, index)?, if more { 0 } else { -1 }))
            };
            let mut words: Vec<_> = self.compared.iter().filter_map(word).collect();
            words.sort_by_cached_key(|&(word, _)| Reverse(store.bits_of(place, word)));
            words
        })
    }
}
