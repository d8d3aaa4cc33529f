//! Compares positions that differ only in cells of which more, or less, is never worse.

use std::cmp::Reverse;

use foldhash::HashMap;
use turnwright_explore::Store;
use turnwright_explore::graph::Node;
use turnwright_ir::ArrayId;
use turnwright_machine::Place;
use turnwright_rules::Preference;
use turnwright_space::Space;

use super::front::Front;

/// A cell, and whether it is more of it that is never worse.
pub type Axis = (ArrayId, usize, bool);

/// A Pareto front for each group of positions that agree in every other word.
pub struct Fronts<'a> {
    space: &'a Space,
    compared: Vec<Axis>,
    /// For each place, the words of the compared cells, with all ones for those where less is better.
    axes: HashMap<Place, Vec<(usize, i64)>>,
    groups: Store,
    fronts: Vec<Front>,
    point_bytes: usize,
    words: Vec<i64>,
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
        let (axes, groups) = Default::default();
        Fronts { space, compared, axes, groups, fronts: Vec::new(), point_bytes: 0, words: Vec::new() }
    }

    /// Gives the group of the key's position, and appends its point, on whose every axis more is better.
    #[inline]
    pub fn locate(&mut self, store: &Store, key: &[u32], point: &mut Vec<i64>) -> Node {
        let place = store.unpack(key, &mut self.words);
        let axes = self.axes.entry(place).or_insert_with(|| {
            let axis = |&(array, index, more): &Axis| {
                Some((self.space.executable.word_of(place, array, index)?, if more { 0 } else { -1 }))
            };
            let mut axes: Vec<_> = self.compared.iter().filter_map(axis).collect();
            axes.sort_by_key(|&(word, _)| Reverse(store.bits_of(place, word)));
            axes
        });
        point.extend(axes.iter().map(|&(word, flip)| self.words[word] ^ flip));
        (axes.len()..2).for_each(|_| point.push(0));
        axes.iter().for_each(|&(word, _)| self.words[word] = 0);
        let (group, is_new) = self.groups.intern(place, &self.words);
        if is_new {
            self.fronts.push(Front::default());
        }
        group
    }

    /// Whether a position that was added is at least as good.
    #[inline]
    pub fn covers(&self, group: Node, point: &[i64]) -> bool {
        self.fronts[group as usize].covers(point)
    }

    /// About the work of a look at a group's front.
    #[inline]
    pub fn work(&self, group: Node) -> usize {
        self.fronts[group as usize].staircases()
    }

    /// Adds a position unless it is covered, and says whether it did.
    #[inline]
    pub fn add(&mut self, group: Node, point: &[i64]) -> bool {
        let is_new = !self.covers(group, point);
        if is_new {
            self.point_bytes += self.fronts[group as usize].add(point);
        }
        is_new
    }

    /// The most bytes that it holds while it takes `more` positions.
    pub fn bytes_with(&self, more: usize) -> u64 {
        let each = 192 + 2 * size_of::<i64>() * self.compared.len();
        self.groups.bytes_with(more) + (size_of_val(self.fronts.as_slice()) + self.point_bytes + more * each) as u64
    }
}
