//! Checks that the better of two positions can do whatever the worse can.
//!
//! A *pair* of nodes is a claim about every position of the first and every position of the second whose counters are
//! in order, and whose dice are the same. The claim is that each option of the second has an answer in the first. On
//! each two paths that these can take together, one of the following must hold:
//!
//! - The second loses.
//! - The first wins, at no greater cost.
//! - Both fail, so that pruning hides no mistake in the rules.
//! - They come to a pair that holds, at no greater cost to the first, with their counters in order and the same dice.
//!
//! Pairs are taken to hold until they are refuted. If what is left supports itself, it is true, by induction on the
//! length of the second position's plan.

use foldhash::HashMap;

use super::model::{End, Model, Path};
use super::terms::{Ordering, TermId, Trend, Value, ZERO};
use crate::Work;
use crate::interval::Interval;
use crate::work::Result;

/// The better node and the worse.
type Pair = (usize, usize);

type Facts = [(TermId, Interval)];

#[derive(Default)]
struct Claim {
    is_refuted: bool,
    /// The pairs that were found to hold if this one does.
    dependents: Vec<Pair>,
}

struct Simulation<'a> {
    model: &'a Model,
    ordering: &'a Ordering,
    trends: Vec<Trend>,
    /// The pairs that have come up, but for those of a node with itself.
    claims: HashMap<Pair, Claim>,
}

/// Whether every node holds as a pair with itself.
pub fn simulates(model: &Model, ordering: &Ordering, work: &mut Work<'_>) -> Result<bool> {
    work.spend(model.terms.len() + model.nodes.len())?;
    let mut simulation =
        Simulation { model, ordering, trends: model.terms.trends(ordering), claims: HashMap::default() };
    let mut waiting: Vec<Pair> = (0..model.nodes.len()).rev().map(|node| (node, node)).collect();
    while let Some(pair) = waiting.pop() {
        if simulation.is_refuted(pair) {
            continue;
        }
        match simulation.needs(pair, work)? {
            Some(needs) => {
                work.spend(16 * needs.len())?;
                for need in needs {
                    waiting.extend((!simulation.claims.contains_key(&need)).then_some(need));
                    simulation.claims.entry(need).or_default().dependents.push(pair);
                }
            }
            None if pair.0 == pair.1 => return Ok(false),
            None => {
                let claim = simulation.claims.entry(pair).or_default();
                claim.is_refuted = true;
                waiting.append(&mut claim.dependents);
            }
        }
    }
    Ok(true)
}

impl Simulation<'_> {
    fn is_refuted(&self, pair: Pair) -> bool {
        self.claims.get(&pair).is_some_and(|claim| claim.is_refuted)
    }

    /// The pairs that this one rests on, or `None` if it can't be shown to hold.
    fn needs(&self, (better, worse): Pair, work: &mut Work<'_>) -> Result<Option<Vec<Pair>>> {
        let mut needs = Vec::new();
        for theirs in &self.model.nodes[worse] {
            for ours in &self.model.nodes[better] {
                work.spend(1 + ours.facts.len())?;
                if !self.can_coincide(&ours.facts, &theirs.facts) {
                    continue;
                }
                for (nth, option) in theirs.options.iter().enumerate() {
                    let Some(more) = self.best_answer(&ours.options, nth, option, work)? else { return Ok(None) };
                    needs.extend(more);
                }
            }
        }
        needs.sort_unstable();
        needs.dedup();
        Ok(Some(needs))
    }

    /// The needs of the answer that brings up the fewest new pairs. The option in the same place is tried first.
    fn best_answer(
        &self,
        answers: &[Vec<Path>],
        nth: usize,
        option: &[Path],
        work: &mut Work<'_>,
    ) -> Result<Option<Vec<Pair>>> {
        let mut best: Option<(usize, Vec<Pair>)> = None;
        for answer in answers.iter().cycle().skip(nth).take(answers.len()) {
            work.spend(answer.iter().map(|path| 2 + path.facts.len()).sum::<usize>() * option.len())?;
            let Some(needs) = self.answers(answer, option) else { continue };
            let new = needs.iter().filter(|need| !self.claims.contains_key(need)).count();
            if new == 0 {
                return Ok(Some(needs));
            }
            best = best.filter(|best| best.0 <= new).or(Some((new, needs)));
        }
        Ok(best.map(|(_, needs)| needs))
    }

    /// The pairs that are needed for one option to answer another.
    fn answers(&self, answer: &[Path], option: &[Path]) -> Option<Vec<Pair>> {
        let mut needs = Vec::new();
        for theirs in option.iter().filter(|path| !matches!(path.end, End::Lost)) {
            for ours in answer.iter().filter(|ours| self.can_coincide(&ours.facts, &theirs.facts)) {
                let keeps = |trend, a, b| gaps(trend).contains(self.gap((a, &ours.facts), (b, &theirs.facts)));
                let is_as_cheap = || keeps(Trend::NoMore, ours.cost, theirs.cost);
                match (&ours.end, &theirs.end) {
                    (End::Won | End::Failed, End::Failed) => {}
                    (End::Won, _) if is_as_cheap() => {}
                    (End::At { node, counters, dice }, End::At { node: other, counters: others, dice: other_dice }) => {
                        let is_in_order = shared(counters, others)
                            .all(|(slot, ours, theirs)| keeps(Trend::of(self.ordering, slot), ours, theirs));
                        let has_same_dice = dice == other_dice && self.trends[*dice] == Trend::Same;
                        let need = (node != other).then_some((*node, *other));
                        if !(is_in_order && has_same_dice && is_as_cheap())
                            || need.is_some_and(|it| self.is_refuted(it))
                        {
                            return None;
                        }
                        needs.extend(need);
                    }
                    _ => return None,
                }
            }
        }
        Some(needs)
    }

    /// Whether the better position may meet our facts while the worse meets theirs.
    #[inline]
    fn can_coincide(&self, ours: &Facts, theirs: &Facts) -> bool {
        shared(ours, theirs).all(|(term, ours, theirs)| narrowed(self.trends[term], ours, theirs).is_some())
    }

    /// Holds our value less theirs.
    fn gap(&self, (a, ours): (Value, &Facts), (b, theirs): (Value, &Facts)) -> Interval {
        let fact = |facts: &Facts, term| facts.binary_search_by_key(&term, |fact| fact.0).ok().map(|at| facts[at].1);
        let ranges = |term: TermId| match (fact(ours, term), fact(theirs, term)) {
            _ if term == ZERO => [Interval::of(0); 2],
            (Some(ours), Some(theirs)) => narrowed(self.trends[term], ours, theirs).unwrap_or([ours, theirs]),
            (ours, theirs) => [ours, theirs].map(|range| range.unwrap_or(Interval::ALL)),
        };
        let apart = ranges(a.term)[0] - ranges(b.term)[1];
        let gap = apart.meet(gaps(self.trends[a.term])).filter(|_| a.term == b.term).unwrap_or(apart);
        gap + Interval::of(a.offset - b.offset)
    }
}

/// What a term with this trend may be for the better position, less what it is for the worse.
fn gaps(trend: Trend) -> Interval {
    match trend {
        Trend::Same => Interval::of(0),
        Trend::NoLess => Interval::at_least(0),
        Trend::NoMore => Interval::at_most(0),
        Trend::Unknown => Interval::ALL,
    }
}

/// The ranges of a term for the two positions, given what each says of the other. `None` if they can't both hold.
#[inline]
fn narrowed(trend: Trend, ours: Interval, theirs: Interval) -> Option<[Interval; 2]> {
    Some(match trend {
        Trend::Same => [ours.meet(theirs)?; 2],
        Trend::NoLess => [ours.meet(theirs.upwards())?, theirs.meet(ours.downwards())?],
        Trend::NoMore => [ours.meet(theirs.downwards())?, theirs.meet(ours.upwards())?],
        Trend::Unknown => [ours, theirs],
    })
}

/// The keys that two sorted lists both have, with the value in each.
#[inline]
fn shared<K: Copy + Ord, V: Copy>(ours: &[(K, V)], theirs: &[(K, V)]) -> impl Iterator<Item = (K, V, V)> {
    let mut theirs = theirs.iter().peekable();
    ours.iter().filter_map(move |&(key, ours)| {
        while theirs.next_if(|other| other.0 < key).is_some() {}
        theirs.peek().filter(|other| other.0 == key).map(|other| (key, ours, other.1))
    })
}
