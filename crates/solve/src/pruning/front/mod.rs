//! Pareto fronts: sets of points that can say whether any is at least as great as another on every axis.
//!
//! Only the points of one group are compared. Those that also agree on every axis past the first two are a layer, which
//! is kept as a staircase. So it is quickest when the first two axes are those that range most widely.

mod radix;
mod staircase;

use std::cmp::Reverse;

use self::staircase::Staircase;
pub use self::staircase::Step;

/// What an allocation costs beyond its contents.
const ALLOCATION: usize = 16;

#[derive(Default)]
pub struct Front {
    layers: Vec<Layer>,
    groups: Vec<Group>,
    /// For each layer, the highest step that a sweep has passed. It is `None` between sweeps.
    highest: Vec<Option<Step>>,
    heap_bytes: usize,
}

/// The layers of a group that have any step.
#[derive(Default)]
struct Group {
    layers: Vec<u32>,
    /// A copy of each one's `rest`, end to end, which is quick to scan.
    rests: Vec<i64>,
}

struct Layer {
    group: usize,
    /// Where it is on the axes past the first two.
    rest: Box<[i64]>,
    stairs: Staircase,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub layer: u32,
    pub step: Step,
    /// The caller's number for it.
    pub index: u32,
}

/// What is left of some points.
#[derive(Default)]
pub struct Sifted {
    /// The indices of those that nothing was found to cover.
    pub kept: Vec<usize>,
    /// How many of the others were found to be the same as their cover.
    pub repeats: usize,
    /// How many comparisons with a staircase it took.
    pub work: usize,
    /// Whether it ran out of work, and kept some points unseen.
    pub is_cut_short: bool,
}

impl Front {
    pub fn layers(&self) -> usize {
        self.layers.len()
    }

    /// Adds a layer with no points. Groups count from 0, in the order met.
    pub fn add_layer(&mut self, group: usize, rest: Box<[i64]>) {
        self.groups.resize_with(self.groups.len().max(group + 1), Group::default);
        self.heap_bytes += size_of_val(&*rest) + ALLOCATION;
        self.layers.push(Layer { group, rest, stairs: Staircase::default() });
        self.highest.push(None);
    }

    pub fn bytes(&self) -> usize {
        let layers = size_of_val(self.layers.as_slice()) + size_of_val(self.highest.as_slice());
        layers + size_of_val(self.groups.as_slice()) + self.heap_bytes
    }

    /// Whether one point is at least as great as another on every axis.
    pub fn is_cover(&self, ours: Point, theirs: Point) -> bool {
        let [upper, lower] = [ours, theirs].map(|point| &self.layers[point.layer as usize]);
        upper.group == lower.group && is_over(&upper.rest, &lower.rest) && is_over(&ours.step, &theirs.step)
    }

    /// Leaves out the points that it covers. Once it has done `most_work`, it keeps the rest unseen.
    pub fn sift(&self, mut points: Vec<Point>, most_work: usize) -> Sifted {
        let (mut sifted, mut left) = (Sifted::default(), Vec::new());
        radix::sort_by_key(&mut points, |point| point.layer.into());
        for points in points.chunk_by(|a, b| a.layer == b.layer) {
            points.clone_into(&mut left);
            sifted.is_cut_short = sifted.work > most_work;
            if !sifted.is_cut_short {
                self.drop_covered(points[0].layer, &mut left, &mut sifted);
            }
            sifted.kept.extend(left.iter().map(|point| point.index as usize));
        }
        sifted
    }

    /// The same, but it also leaves out those that another of them covers, and takes in the rest.
    pub fn add(&mut self, mut points: Vec<Point>, most_work: usize) -> Sifted {
        let (mut sifted, mut left, mut steps) = (Sifted::default(), Vec::new(), Vec::new());
        radix::sort_by_key(&mut points, |point| !point.step[0]);
        sifted.repeats = self.sweep(&mut points);
        radix::sort_by_key(&mut points, |point| point.layer.into());
        let mut by_layer: Vec<_> = points.chunk_by(|a, b| a.layer == b.layer).collect();
        // A layer has a greater sum than any that it is over, so it comes first.
        let sum = |layer: u32| self.layers[layer as usize].rest.iter().map(|&axis| i128::from(axis)).sum::<i128>();
        by_layer.sort_by_cached_key(|points| Reverse(sum(points[0].layer)));
        for points in by_layer {
            self.highest[points[0].layer as usize] = None;
            left.clear();
            // Of the points that are level on the first axis, the sweep leaves the highest last.
            left.extend(points.iter().rev());
            left.dedup_by_key(|point: &mut Point| point.step[0]);
            sifted.is_cut_short = sifted.work > most_work;
            if !sifted.is_cut_short {
                self.drop_covered(points[0].layer, &mut left, &mut sifted);
                steps.clear();
                steps.extend(left.iter().map(|point| point.step));
                self.merge(points[0].layer, &steps);
            }
            sifted.kept.extend(left.iter().map(|point| point.index as usize));
        }
        sifted
    }

    /// Keeps the points that are higher than all before them in their layer, and gives how many repeats it met. Their
    /// first axis must never rise.
    fn sweep(&mut self, points: &mut Vec<Point>) -> usize {
        let (all, mut len, mut repeats) = (points.as_mut_slice(), 0, 0);
        // Which stay can't be guessed, so every point is written, and only those that stay are counted.
        for at in 0..all.len() {
            let (point @ Point { step: [x, y], .. }, slot) = (all[at], &mut self.highest[all[at].layer as usize]);
            all[len] = point;
            let Some([best_x, best_y]) = slot else {
                (*slot, len) = (Some(point.step), len + 1);
                continue;
            };
            repeats += usize::from((x == *best_x) & (y == *best_y));
            len += usize::from(y > *best_y);
            (*best_x, *best_y) = (std::hint::select_unpredictable(y > *best_y, x, *best_x), y.max(*best_y));
        }
        points.truncate(len);
        repeats
    }

    fn drop_covered(&self, layer: u32, points: &mut Vec<Point>, sifted: &mut Sifted) {
        let own = &self.layers[layer as usize];
        let (group, axes) = (&self.groups[own.group], own.rest.len());
        // The latest layers are the likeliest to cover a point.
        for (nth, &other) in group.layers.iter().enumerate().rev() {
            sifted.work += 1;
            if !is_over(&group.rests[nth * axes..][..axes], &own.rest) {
                continue;
            }
            sifted.work += points.len();
            points.retain(|point| {
                let cover = self.layers[other as usize].stairs.cover(point.step);
                sifted.repeats += usize::from(other == layer && cover == Some(point.step));
                cover.is_none()
            });
            if points.is_empty() {
                return;
            }
        }
    }

    fn merge(&mut self, layer: u32, steps: &[Step]) {
        let Layer { group, rest, stairs } = &mut self.layers[layer as usize];
        if stairs.is_empty() && !steps.is_empty() {
            self.groups[*group].layers.push(layer);
            self.groups[*group].rests.extend_from_slice(rest);
            self.heap_bytes += 2 * size_of_val(&**rest) + 3 * ALLOCATION;
        }
        self.heap_bytes -= stairs.bytes();
        stairs.merge(steps);
        self.heap_bytes += stairs.bytes();
    }
}

/// Whether the first is at least as great on every axis.
#[inline(always)]
fn is_over(ours: &[i64], theirs: &[i64]) -> bool {
    ours.iter().zip(theirs).fold(true, |all, (ours, theirs)| all & (ours >= theirs))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Two groups of six layers each.
    fn empty_front() -> Front {
        let mut front = Front::default();
        (0..12).for_each(|layer| front.add_layer(layer as usize / 6, [layer % 2, layer / 2 % 3].into()));
        front
    }

    fn covers((upper, ours): (u32, Step), (lower, theirs): (u32, Step)) -> bool {
        let is_over = upper / 6 == lower / 6 && upper % 2 >= lower % 2 && upper / 2 % 3 >= lower / 2 % 3;
        is_over && ours[0] >= theirs[0] && ours[1] >= theirs[1]
    }

    fn points(batch: &[(u32, Step)]) -> Vec<Point> {
        batch.iter().zip(0..).map(|(&(layer, step), index)| Point { layer, step, index }).collect()
    }

    fn sorted(mut indices: Vec<usize>) -> Vec<usize> {
        indices.sort_unstable();
        indices
    }

    fn point() -> impl Strategy<Value = (u32, Step)> {
        let anywhere = prop_oneof![Just(i64::MIN), Just(i64::MAX), any::<i64>()];
        let near_a_line = (-9..9i64, 0..4i64).prop_map(|(x, above)| [x, above - x]);
        (0..12u32, prop_oneof![60 => near_a_line, 1 => anywhere.prop_map(|x| [x, !x])])
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn keeps_what_a_list_of_every_point_would(batches in prop::collection::vec(prop::collection::vec(point(), 0..90), 0..8)) {
            let (mut front, mut earlier) = (empty_front(), Vec::new());
            for batch in batches {
                let uncovered: Vec<_> = (0..batch.len()).filter(|&at| !earlier.iter().any(|&it| covers(it, batch[at]))).collect();
                prop_assert_eq!(&sorted(front.sift(points(&batch), usize::MAX).kept), &uncovered);

                let beats = |other: usize, at: usize| covers(batch[other], batch[at]) && (other < at || batch[other] != batch[at]);
                let best: Vec<_> = uncovered.into_iter().filter(|&at| !(0..batch.len()).any(|other| beats(other, at))).collect();
                let sifted = front.add(points(&batch), usize::MAX);
                let is_repeat = |&at: &usize| earlier.contains(&batch[at]) || batch[..at].contains(&batch[at]);
                prop_assert!(sifted.repeats <= (0..batch.len()).filter(is_repeat).count());
                prop_assert_eq!(sorted(sifted.kept), best);
                earlier.extend(batch);
            }
        }
    }

    #[test]
    fn out_of_work_it_keeps_the_points_that_it_has_not_seen() {
        let mut front = empty_front();
        front.add(points(&[(5, [9, 9])]), usize::MAX);
        let batch = [(0, [1, 1]), (1, [2, 0])];
        let (sifted, added) = (front.sift(points(&batch), 0), front.add(points(&batch), 0));
        assert_eq!((sifted.kept, sifted.is_cut_short, added.kept, added.is_cut_short), (vec![1], true, vec![0], true));
    }
}
