//! Compares positions that differ only in cells of which more, or less, is never worse.

use std::cmp::Reverse;

use foldhash::HashMap;
use turnwright_explore::Store;
use turnwright_explore::graph::Node;
use turnwright_ir::ArrayId;
use turnwright_machine::Place;
use turnwright_rules::Preference;
use turnwright_space::Space;

use super::front::{Cover, Front};

/// A cell, and whether it is more of it that is never worse.
pub type Axis = (ArrayId, usize, bool);

/// A Pareto front for each group of positions that agree in every other word.
pub struct Fronts<'a> {
    space: &'a Space,
    compared: Vec<Axis>,
    places: HashMap<Place, usize>,
    views: Vec<View>,
    /// Most positions are at the place that the one before was.
    latest: Option<(Place, usize)>,
    groups: Store,
    fronts: Vec<Front>,
    point_bytes: usize,
    words: Vec<i64>,
}

/// How the positions at one place are split into a group and a point.
struct View {
    /// The words of the compared cells, with all ones for those where less is better.
    axes: Vec<(usize, i64)>,
    /// Some groups, each as its number and then its words, in a row that its hash picks. An unused row has -1.
    recent: Vec<i64>,
    rows: usize,
}

/// About how many words the recent groups of a place take.
const RECENT_WORDS: usize = 1 << 11;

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
        let (places, views, groups, fronts, words) = Default::default();
        Fronts { space, compared, places, views, latest: None, groups, fronts, point_bytes: 0, words }
    }

    /// Gives the group of the key's position, and appends its point, on whose every axis more is better.
    #[inline(always)]
    pub fn locate(&mut self, store: &Store, key: &[u32], point: &mut Vec<i64>) -> Node {
        let place = store.unpack(key, &mut self.words);
        let view = match self.latest {
            Some((latest, view)) if latest == place => view,
            _ => self.view_at(store, place),
        };
        let (View { axes, recent, rows }, words) = (&mut self.views[view], self.words.as_mut_slice());
        axes.iter().for_each(|&(word, flip)| point.push(std::mem::take(&mut words[word]) ^ flip));
        (axes.len()..2).for_each(|_| point.push(0));
        let hash = words.iter().fold(0, |hash: u64, &word| hash.rotate_left(7) ^ word as u64);
        let row = ((hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) * *rows as u64) >> 32;
        let row = &mut recent[row as usize * (words.len() + 1)..][..words.len() + 1];
        if row[0] < 0 || row[1..].iter().zip(&*words).fold(0, |differs, (a, b)| differs | (a ^ b)) != 0 {
            let (group, is_new) = self.groups.intern(place, words);
            self.fronts.extend(is_new.then(Front::default));
            row[0] = group.into();
            row[1..].copy_from_slice(words);
        }
        row[0] as Node
    }

    #[inline(never)]
    fn view_at(&mut self, store: &Store, place: Place) -> usize {
        let view = *self.places.entry(place).or_insert_with(|| {
            let axis = |&(array, index, more): &Axis| {
                Some((self.space.executable.word_of(place, array, index)?, if more { 0 } else { -1 }))
            };
            let mut axes: Vec<_> = self.compared.iter().filter_map(axis).collect();
            axes.sort_by_key(|&(word, _)| Reverse(store.bits_of(place, word)));
            let rows = RECENT_WORDS.div_ceil(self.words.len() + 1);
            let recent = vec![-1; rows * (self.words.len() + 1)];
            self.point_bytes += size_of_val(recent.as_slice());
            self.views.push(View { axes, recent, rows });
            self.views.len() - 1
        });
        self.latest = Some((place, view));
        view
    }

    /// A position that was added and is at least as good, if there is one.
    #[inline]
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
    pub fn bytes_with(&self, more: usize) -> u64 {
        let each = 192 + 2 * size_of::<i64>() * self.compared.len();
        self.groups.bytes_with(more) + (size_of_val(self.fronts.as_slice()) + self.point_bytes + more * each) as u64
    }
}
