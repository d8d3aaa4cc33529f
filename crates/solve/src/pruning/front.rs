//! A Pareto front: a set of points that can say whether any is at least as great as another on every axis.

/// Points of two or more axes. It is quickest when the first two are those that range most widely.
#[derive(Default)]
pub struct Front(Vec<Staircase>);

/// The points that agree on every axis past the first two.
struct Staircase {
    rest: Box<[i64]>,
    /// The first axis rises and the second falls, so that no step covers another.
    steps: Vec<[i64; 2]>,
}

/// How a point of a front compares with one that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    Same,
    Better,
}

/// What an allocation costs beyond its contents.
const ALLOCATION: usize = 16;

impl Front {
    /// A point that is at least as great as this one on every axis, if there is one.
    #[inline(always)]
    pub fn cover(&self, point: &[i64]) -> Option<Cover> {
        let (x, y, rest) = (point[0], point[1], &point[2..]);
        for stairs in &self.0 {
            if stairs.rest.iter().zip(rest).all(|(theirs, ours)| theirs >= ours)
                && let Some(step) = stairs.steps.get(stairs.steps.partition_point(|step| step[0] < x))
                && step[1] >= y
            {
                return Some(if *step == [x, y] && stairs.rest.iter().eq(rest) { Cover::Same } else { Cover::Better });
            }
        }
        None
    }

    /// How many staircases a point is compared with.
    #[inline]
    pub fn staircases(&self) -> usize {
        self.0.len()
    }

    /// Adds a point that it doesn't cover, and gives the bytes that this took.
    pub fn add(&mut self, point: &[i64]) -> usize {
        let (x, y, rest) = (point[0], point[1], &point[2..]);
        let Some(stairs) = self.0.iter_mut().find(|stairs| stairs.rest.iter().eq(rest)) else {
            self.0.reserve_exact(1);
            self.0.push(Staircase { rest: rest.into(), steps: vec![[x, y]] });
            return size_of::<Staircase>() + size_of_val(point) + 3 * ALLOCATION;
        };
        let (steps, room) = (&mut stairs.steps, |steps: &Vec<[i64; 2]>| steps.capacity() * size_of::<[i64; 2]>());
        let (before, end) = (room(steps), steps.partition_point(|step| step[0] <= x));
        let start = end - steps[..end].iter().rev().take_while(|step| step[1] <= y).count();
        if start == end {
            steps.insert(start, [x, y]);
        } else {
            steps[start] = [x, y];
            steps.drain(start + 1..end);
        }
        room(steps) - before
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn covers_what_a_list_of_every_point_would(axes in 2..5usize, points in prop::collection::vec([-9..9i64, -9..9, 0..3, 0..3], 0..80)) {
            let mut front = Front::default();
            for (index, point) in points.iter().enumerate() {
                let point = &point[..axes];
                let covered = points[..index].iter().any(|other| other.iter().zip(point).all(|(a, b)| a >= b));
                prop_assert_eq!(front.cover(point).is_some(), covered);
                if !covered {
                    front.add(point);
                }
            }
        }
    }
}
