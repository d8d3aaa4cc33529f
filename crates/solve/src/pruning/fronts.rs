//! Compares positions that differ only in cells of which more, or less, is never worse.

use turnwright_explore::graph::Node;
use turnwright_explore::{Projection, Store};
use turnwright_ir::ArrayId;
use turnwright_rules::Preference;
use turnwright_space::Space;

use super::front::{Cover, Front};

/// A cell, and whether it is more of it that is never worse.
pub type Axis = (ArrayId, usize, bool);

/// A Pareto front for each group of positions that agree in every other word.
pub struct Fronts<'a> {
    space: &'a Space,
    compared: Vec<Axis>,
    groups: Projection,
    fronts: Vec<Front>,
    point_bytes: usize,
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
        Fronts { space, compared, groups: Projection::default(), fronts: Vec::new(), point_bytes: 0 }
    }

    /// Gives the group of the key's position, and appends its point, on whose every axis more is better.
    #[inline(always)]
    pub fn locate(&mut self, store: &Store, key: &[u32], point: &mut Vec<i64>) -> Node {
        let axes = |place| {
            let axis = |&(array, index, more): &Axis| {
                Some((self.space.executable.word_of(place, array, index)?, if more { 0 } else { -1 }))
            };
            self.compared.iter().filter_map(axis).collect()
        };
        let start = point.len();
        let group = self.groups.split((store, key), axes, point);
        (point.len()..start + 2).for_each(|_| point.push(0));
        if group as usize == self.fronts.len() {
            self.fronts.push(Front::default());
        }
        group
    }

    /// A position that was added and is at least as good, if there is one.
    #[inline(always)]
    pub fn cover(&self, group: Node, point: &[i64]) -> Option<Cover> {
        self.fronts[group as usize].cover(point)
    }

    /// About the work of a look at a group's front.
    #[inline]
    pub fn work(&self, group: Node) -> usize {
        self.fronts[group as usize].staircases()
    }

    /// Adds a position, unless it has a cover.
    #[inline]
    pub fn add(&mut self, group: Node, point: &[i64]) -> Option<Cover> {
        let cover = self.cover(group, point);
        if cover.is_none() {
            self.point_bytes += self.fronts[group as usize].add(point);
        }
        cover
    }

    /// The most bytes that it holds while it takes `more` positions.
    pub fn bytes_with(&self, store: &Store, more: usize) -> u64 {
        let each = 192 + 2 * size_of::<i64>() * self.compared.len();
        self.groups.bytes_with(store, more)
            + (size_of_val(self.fronts.as_slice()) + self.point_bytes + more * each) as u64
    }
}
