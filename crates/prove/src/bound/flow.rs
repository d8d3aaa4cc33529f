//! Abstract interpretation from one stop to those that can come next.
//!
//! States wait at the points where paths meet, and the earliest point is taken first. So the branches of an `if` are
//! merged before what follows is run, and each pass of a loop is run apart from the others. A call is run afresh each
//! time, as if it were inlined.
//!
//! A stop is an offer, or the head of a loop that may go on for long, as the loop over rounds does.

use std::collections::BTreeMap;

use foldhash::HashMap;
use turnwright_ir::{ArrayId, Pause};
use turnwright_passes::{Op, Pc, Slot};

use super::Tracked;
use super::state::{ALL_HP, FIRST_UNIT, HITS, State};
use crate::interval::Interval;
use crate::work::Result;
use crate::{GaveUp, Subject, Work};

/// The head of a loop is a stop after this many passes, or as soon as something has been added to the cost.
const MOST_PASSES: usize = 32;

/// The most registers that keep states apart.
const MOST_SPLITS: usize = 2;

/// The calls that led to an operation, the outermost first, and then the operation.
pub type Point = Vec<Pc>;

/// Where a run comes to: a stop, or with `None` an ending that may be a win.
pub type Exit<'a> = (Option<Point>, State<'a>);

pub struct Flow<'a> {
    subject: &'a Subject<'a>,
    units: Vec<Tracked>,
    /// The most HP that each unit has been seen to lose at once.
    pub largest_hits: Vec<i64>,
    /// How many operations lead to each.
    entrances: Vec<usize>,
    /// The HP of a unit that is kept above 0. A path that would take it lower is left out.
    spared: Option<Slot>,
    waiting: BTreeMap<Point, Vec<State<'a>>>,
    /// The passes of each loop that is going round, by its head.
    loops: HashMap<Point, usize>,
    exits: Vec<Exit<'a>>,
    /// How many states are waiting.
    held: usize,
}

impl<'a> Flow<'a> {
    pub fn new(subject: &'a Subject<'a>, units: &[Tracked], work: &mut Work<'_>) -> Result<Flow<'a>> {
        work.spend(2 * subject.code.ops.len())?;
        let mut entrances = vec![0; subject.code.ops.len()];
        (0..entrances.len() as Pc)
            .flat_map(|pc| subject.code.successors(pc))
            .for_each(|to| entrances[to as usize] += 1);
        let (spared, waiting, loops, exits) = Default::default();
        let (units, largest_hits) = (units.to_vec(), vec![0; units.len()]);
        Ok(Flow { subject, units, largest_hits, entrances, spared, waiting, loops, exits, held: 0 })
    }

    /// Every way on from a stop whose words are in these ranges.
    pub fn run(
        &mut self,
        stop: &[Pc],
        ranges: Vec<Interval>,
        spared: Option<Slot>,
        work: &mut Work<'_>,
    ) -> Result<Vec<Exit<'a>>> {
        self.spared = spared;
        self.loops.clear();
        let (calls, pc) = (&stop[..stop.len() - 1], stop[stop.len() - 1]);
        let next = if self.subject.is_offer(pc) { pc + 1 } else { pc };
        self.wait([calls, &[next]].concat(), State::new(self.subject.code, ranges, self.units.len()), work)?;
        while let Some((point, states)) = self.waiting.pop_first() {
            self.held -= states.len();
            states.into_iter().try_for_each(|state| self.follow(point.clone(), state, work))?;
        }
        Ok(std::mem::take(&mut self.exits))
    }

    /// Runs a state until it forks, or meets others.
    fn follow(&mut self, mut calls: Point, mut state: State<'a>, work: &mut Work<'_>) -> Result<()> {
        let (subject, mut pc) = (self.subject, calls.pop().unwrap_or_default());
        loop {
            work.spend(3)?;
            let (op, mut next) = (subject.op(pc), pc + 1);
            match op {
                Op::Entry { .. } | Op::Discard { .. } | Op::Emit { .. } | Op::Spend(_) => {}
                Op::Copy { to, from } => state.copy(to, from),
                Op::Sqrt { to, a } => state.set(to, state.range(a).sqrt()),
                Op::Arith { op, to, a, b, .. } => state.apply(to, op, a, b),
                Op::Select { to, flag, a, b } => state.select(to, flag, a, b),
                Op::Load { array, index, .. } | Op::Store { array, index, .. } => {
                    // An index that is out of range is a failure, and so no win.
                    let len = subject.array(array).len;
                    let Some(cells) = state.range(index).meet(Interval::indices(len)).filter(|_| len > 0) else {
                        return Ok(());
                    };
                    work.spend((cells.high - cells.low) as usize)?;
                    if cells.value().is_none() && self.units.iter().any(|it| it.unit.hp.0 == array) {
                        return self.split([&calls[..], &[pc]].concat(), &state, index, cells, work);
                    }
                    if self.access(&mut state, op, array, cells).is_none() {
                        return Ok(());
                    }
                }
                Op::Dice { to, .. }
                | Op::Chance { to, .. }
                | Op::Successes { to, .. }
                | Op::Pool { to, .. }
                | Op::Weighted { to, .. }
                | Op::Choose { to, .. } => state.set(to, Interval::of_answer(op, |slot| state.range(slot))),
                Op::Repeats { to } => state.set(to, Interval::FLAG),
                Op::Pause { pause: Pause::Offer, .. } => {
                    self.exits.push((Some([&calls[..], &[pc]].concat()), state));
                    return Ok(());
                }
                Op::Pause { .. } => {}
                Op::Call { function, .. } => {
                    calls.push(pc);
                    pc = subject.code.functions[function as usize].ops.start;
                    continue;
                }
                Op::Return => {
                    calls.last_mut().into_iter().for_each(|call| *call += 1);
                    return if calls.is_empty() { Err(GaveUp::Unproved) } else { self.wait(calls, state, work) };
                }
                Op::Jump(target) => next = target,
                Op::Branch { flag, yes, no } => {
                    match (state.range(flag).without(0), state.range(flag).meet(Interval::of(0))) {
                        (Some(set), Some(clear)) => {
                            return self.fork((&calls, pc), &state, flag, [(set, yes), (clear, no)], work);
                        }
                        (set, _) => next = if set.is_some() { yes } else { no },
                    }
                }
                Op::Switch { index, targets } => {
                    let (targets, range) = (subject.code.list(targets), state.range(index));
                    let others = targets.len() - 1;
                    let cases = (0..others).map(|case| (Interval::of(case as i64), targets[case]));
                    let rest =
                        [Interval::at_most(-1), Interval::at_least(others as i64)].map(|it| (it, targets[others]));
                    work.spend(others)?;
                    let possible = cases.chain(rest).filter(|case| range.meet(case.0).is_some());
                    return self.fork((&calls, pc), &state, index, possible, work);
                }
                Op::End => {
                    let goal = &subject.goal;
                    let constant = || Interval::of_word(subject.constant(goal.array, 0));
                    let verdict = subject.array(goal.array).base.map_or_else(constant, |cell| state.range(cell));
                    let may_win = goal.values.iter().any(|&value| verdict.contains(Interval::of(value)));
                    self.exits.extend(may_win.then_some((None, state)));
                    return Ok(());
                }
                Op::Fail { .. } => return Ok(()),
            }
            if next <= pc || self.entrances[next as usize] > 1 {
                return self.go((&calls, pc), next, state, work);
            }
            pc = next;
        }
    }

    /// Loads or stores one of some cells. Gives `None` if no path goes on.
    fn access(&mut self, state: &mut State<'a>, op: Op, array: ArrayId, cells: Interval) -> Option<()> {
        let (indices, base) = (cells.low as usize..=cells.high as usize, self.subject.array(array).base);
        let only = base.zip(cells.value()).map(|(base, index)| base + index as Slot);
        let unit = self.units.iter().position(|unit| Some(unit.hp) == only);
        match (op, only, unit) {
            (Op::Load { to, .. }, Some(cell), _) if unit.is_some() || cell == self.subject.cost => {
                state.load_watched(to, cell);
            }
            (Op::Load { to, .. }, Some(cell), None) => state.copy(to, cell),
            (Op::Load { to, .. }, ..) => {
                let constant = |index| Interval::of_word(self.subject.constant(array, index));
                let range = |index| base.map_or_else(|| constant(index), |base| state.range(base + index as Slot));
                state.set(to, indices.map(range).reduce(Interval::join)?);
            }
            (Op::Store { value, .. }, Some(hp), Some(unit)) => {
                if self.spared == only {
                    state.assume(value, Interval::at_least(1))?;
                }
                // Only what it had above 0 counts as lost.
                let loss = (Interval::of(0) - state.offset(value, hp)).high.min(state.range(hp).high).max(0);
                self.largest_hits[unit] = self.largest_hits[unit].max(loss);
                for (tally, amount) in [(ALL_HP, loss), (HITS, loss.min(1)), (FIRST_UNIT + unit, loss)] {
                    state.losses[tally] = state.losses[tally].saturating_add(amount);
                }
                state.store_watched(hp, value);
            }
            (Op::Store { value, .. }, Some(cell), None) if cell == self.subject.cost => {
                state.cost = state.cost.saturating_add(state.offset(value, cell).low.max(0));
                state.store_watched(cell, value);
            }
            (Op::Store { value, .. }, Some(cell), None) => state.copy(cell, value),
            (Op::Store { value, .. }, ..) => {
                let base = base?;
                for cell in indices.map(|index| base + index as Slot) {
                    state.set(cell, state.range(cell).join(state.range(value)));
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Runs an operation again for each unit whose HP it may read or write.
    fn split(
        &mut self,
        point: Point,
        state: &State<'a>,
        index: Slot,
        cells: Interval,
        work: &mut Work<'_>,
    ) -> Result<()> {
        for cell in cells.low..=cells.high {
            let mut case = state.clone();
            case.splits.retain(|&slot| slot != index);
            case.splits.insert(0, index);
            case.splits.truncate(MOST_SPLITS);
            work.spend(case.size())?;
            if case.assume(index, Interval::of(cell)).is_some() {
                self.wait(point.clone(), case, work)?;
            }
        }
        Ok(())
    }

    /// Goes to each target, with a word in the range that leads there.
    fn fork(
        &mut self,
        from: (&[Pc], Pc),
        state: &State<'a>,
        word: Slot,
        cases: impl IntoIterator<Item = (Interval, Pc)>,
        work: &mut Work<'_>,
    ) -> Result<()> {
        for (range, target) in cases {
            let mut case = state.clone();
            work.spend(case.size())?;
            if case.assume(word, range).is_some() {
                self.go(from, target, case, work)?;
            }
        }
        Ok(())
    }

    fn go(&mut self, (calls, from): (&[Pc], Pc), to: Pc, state: State<'a>, work: &mut Work<'_>) -> Result<()> {
        let point = [calls, &[to]].concat();
        if to > from {
            self.loops.remove(&point);
            return self.wait(point, state, work);
        }
        let passes = self.loops.entry(point.clone()).or_default();
        *passes += 1;
        if *passes <= MOST_PASSES && state.cost == 0 {
            return self.wait(point, state, work);
        }
        self.exits.push((Some(point), state));
        Ok(())
    }

    /// Leaves a state at a point. It is merged with one there that has picked the same units and cost the same.
    fn wait(&mut self, point: Point, mut state: State<'a>, work: &mut Work<'_>) -> Result<()> {
        let (code, pc) = (self.subject.code, point[point.len() - 1]);
        let frame = &code.functions[code.function_at(pc)].slots;
        let is_live = |slot| self.subject.executable.live_registers().before(code, pc).any(|live| live == slot);
        state.splits.retain(|&slot| slot < frame.start || is_live(slot));
        let is_like = |other: &&mut State<'_>| {
            other.splits == state.splits
                && state.splits.iter().all(|&slot| other.range(slot) == state.range(slot))
                && other.cost == state.cost
        };
        work.hold(2 * (self.held + self.exits.len()) * size_of_val(&state.ranges[..]))?;
        let others = self.waiting.entry(point).or_default();
        work.spend(state.size() + others.len())?;
        match others.iter_mut().find(is_like) {
            Some(other) => other.merge(&state),
            None => {
                others.push(state);
                self.held += 1;
            }
        }
        Ok(())
    }
}
