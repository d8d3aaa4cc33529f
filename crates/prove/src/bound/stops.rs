//! The ranges of all the words at each stop, and the moves from one stop to the next.

use std::collections::BTreeSet;

use foldhash::HashMap;
use turnwright_ir::Role;
use turnwright_machine::Place;
use turnwright_passes::{Arith, Op, Slot};

use super::Tracked;
use super::flow::{Flow, Point};
use crate::interval::Interval;
use crate::work::Result;
use crate::{Subject, Work};

/// A point is a different stop for each set of known registers, which tells apart the passes of a loop over turns.
/// After this many, the rest share one.
const MOST_VARIANTS: usize = 48;

/// An end of a range moves to the next of the code's constants this many times. After that it is left open.
const MOST_GROWTHS: u8 = 10;

pub struct Stops<'a> {
    subject: &'a Subject<'a>,
    pub stops: Vec<Stop>,
    points: HashMap<Point, Variants>,
    /// The constants that the code compares with, in order.
    thresholds: Vec<i64>,
    /// The stops whose ranges have grown since they were last run.
    waiting: BTreeSet<usize>,
}

pub struct Stop {
    point: Point,
    /// Only an offer has positions.
    pub place: Option<Place>,
    ranges: Vec<Interval>,
    growths: Vec<u8>,
    pub moves: Vec<Move>,
}

/// Stands for some ways from one stop to another.
pub struct Move {
    /// `None` for an ending that may be a win.
    pub to: Option<usize>,
    /// The least that they cost.
    pub cost: i64,
    /// The most that they lose, by each tally.
    pub losses: Vec<i64>,
}

/// The stops at one point.
struct Variants {
    place: Option<Place>,
    /// The registers that are live there.
    registers: Vec<Slot>,
    stops: HashMap<Vec<Option<i64>>, usize>,
}

impl<'a> Stops<'a> {
    /// Only the start, so far.
    pub fn new(subject: &'a Subject<'a>, work: &mut Work<'_>) -> Result<Stops<'a>> {
        let code = subject.code;
        work.spend(code.ops.len() + 4 * code.tallies.end)?;
        let limits = code.ops.iter().flat_map(|op| match *op {
            Op::Arith { op: Arith::Min | Arith::Max | Arith::Lt | Arith::Le, a, b, .. } => {
                [a, b].map(|it| code.constant(it))
            }
            _ => [None; 2],
        });
        let is_small = |limit: &i64| limit.unsigned_abs() < 1 << 62;
        let thresholds = BTreeSet::from_iter(limits.flatten().filter(is_small).chain([-1, 0, 1])).into_iter().collect();
        let mut stops =
            Stops { subject, stops: Vec::new(), points: HashMap::default(), thresholds, waiting: BTreeSet::new() };
        let start = subject.words[..code.tallies.end].iter().map(|&word| Interval::of_word(word));
        stops.arrive(subject.stack.clone(), start.collect(), work)?;
        Ok(stops)
    }

    /// Runs from each stop until no range grows. The ranges then hold every fight, and the moves every way on.
    pub fn settle(&mut self, flow: &mut Flow<'a>, work: &mut Work<'_>) -> Result<()> {
        self.waiting.extend(0..self.stops.len());
        let mut next = 0;
        // Taking the stops in turn lets a whole round's changes gather before a stop is run again.
        while let Some(&stop) = self.waiting.range(next..).next().or(self.waiting.first()) {
            self.waiting.remove(&stop);
            let mut moves = Vec::new();
            for (point, state) in flow.run(&self.stops[stop].point, self.stops[stop].ranges.clone(), None, work)? {
                let to = point.map(|point| self.arrive(point, state.ranges, work)).transpose()?;
                moves.push(Move { to, cost: state.cost, losses: state.losses });
            }
            (self.stops[stop].moves, next) = (moves, stop + 1);
        }
        Ok(())
    }

    /// Whether a unit that lives with HP above 0 must be brought to 0 before the fight can be won.
    ///
    /// That is so if every move from such a state either brings it to 0, or wins nothing and leaves it alive.
    pub fn must_fall(&mut self, unit: Tracked, flow: &mut Flow<'a>, work: &mut Work<'_>) -> Result<bool> {
        let (lives, [hp, alive]) = (Interval::of(1), [unit.hp as usize, unit.alive as usize]);
        loop {
            for stop in 0..self.stops.len() {
                let mut ranges = self.stops[stop].ranges.clone();
                let Some(standing) = ranges[hp].meet(Interval::at_least(1)).zip(ranges[alive].meet(lives)) else {
                    continue;
                };
                (ranges[hp], ranges[alive]) = standing;
                for (point, state) in flow.run(&self.stops[stop].point, ranges, Some(unit.hp), work)? {
                    let Some(point) = point.filter(|_| state.range(unit.alive) == lives) else { return Ok(false) };
                    // Narrower ranges can end a run at the head of a loop that the wider ones went through.
                    if !self.subject.is_offer(point[point.len() - 1]) {
                        self.arrive(point, state.ranges, work)?;
                    }
                }
            }
            if self.waiting.is_empty() {
                return Ok(true);
            }
            self.settle(flow, work)?;
        }
    }

    /// Finds a stop at this point, and makes its ranges hold these.
    fn arrive(&mut self, point: Point, mut ranges: Vec<Interval>, work: &mut Work<'_>) -> Result<usize> {
        let (subject, code, executable) = (self.subject, self.subject.code, self.subject.executable);
        work.spend(ranges.len() + code.arrays.len())?;
        let variants = self.points.entry(point.clone()).or_insert_with(|| {
            let registers = point.iter().flat_map(|&pc| executable.live_registers().before(code, pc)).collect();
            let place = subject.is_offer(point[point.len() - 1]).then(|| executable.outline(&point).place);
            Variants { place, registers, stops: HashMap::default() }
        });
        // Nothing reads a dead register, and only what is added to a total matters.
        let live: Vec<Interval> = variants.registers.iter().map(|&slot| ranges[slot as usize]).collect();
        ranges[code.frames.clone()].fill(Interval::of(0));
        variants.registers.iter().zip(&live).for_each(|(&slot, &range)| ranges[slot as usize] = range);
        for total in code.arrays.iter().filter(|array| array.role == Role::Total) {
            total.slots().for_each(|slot| ranges[slot as usize] = Interval::ALL);
        }

        let mut known: Vec<_> = live.iter().map(|range| range.value()).collect();
        if variants.stops.len() >= MOST_VARIANTS && !variants.stops.contains_key(&known) {
            known.fill(None);
        }
        let id = *variants.stops.entry(known).or_insert(self.stops.len());
        let Some(stop) = self.stops.get_mut(id) else {
            work.hold(2 * id * size_of_val(&ranges[..]))?;
            let growths = vec![0; ranges.len()];
            self.stops.push(Stop { point, place: variants.place, ranges, growths, moves: Vec::new() });
            self.waiting.insert(id);
            return Ok(id);
        };
        for ((range, growths), new) in stop.ranges.iter_mut().zip(&mut stop.growths).zip(ranges) {
            if !range.contains(new) {
                let thresholds = if *growths < MOST_GROWTHS { &self.thresholds[..] } else { &[0, 1] };
                *range = if *growths == 0 { range.join(new) } else { widened(*range, new, thresholds) };
                *growths = growths.saturating_add(1);
                self.waiting.insert(id);
            }
        }
        Ok(id)
    }
}

/// Holds both ranges. An end that has to move goes on to the next threshold.
fn widened(old: Interval, new: Interval, thresholds: &[i64]) -> Interval {
    let below = thresholds.iter().copied().rfind(|&it| it <= new.low).unwrap_or(i64::MIN);
    let above = thresholds.iter().copied().find(|&it| it >= new.high).unwrap_or(i64::MAX);
    Interval {
        low: if new.low < old.low { below } else { old.low },
        high: if new.high > old.high { above } else { old.high },
    }
}
