//! One real fight, followed through the positions.
//!
//! A graph keeps no answers, since it is cheaper to find the few that are wanted again. They are found on one unbroken
//! fight, which knows its round and keeps its units in their slots.

use turnwright_fight::{Watch, bug};
use turnwright_number::{Number, UBig};
use turnwright_space::{Abort, Arrival, Limits, NodeKind, Outcomes, State};

use crate::Explorer;
use crate::graph::{Node, Target};

/// A fight, with where it is in the graph.
pub struct Walk<'a> {
    explorer: &'a Explorer<'a>,
    state: State,
    at: Target,
    watch: Watch,
    answers: Vec<i64>,
    /// If it keeps to a path, the positions still to come, from the last to the next.
    path: Option<Vec<Node>>,
}

/// Where one answer leads.
pub struct Branch {
    pub answer: i64,
    /// Its weight, at a chance.
    pub weight: UBig,
    pub target: Target,
    /// What it adds to the totals.
    pub reward: Vec<Number>,
}

impl<'a> Walk<'a> {
    /// At the first position, or at the end of a fight that has none.
    pub fn new(explorer: &'a Explorer<'a>, limits: Limits) -> Result<Walk<'a>, Abort> {
        Walk::begin(explorer, limits, None)
    }

    /// The same, for a walk that knows no position but the next of a path from the first. It never searches the store.
    pub fn along(explorer: &'a Explorer<'a>, limits: Limits, mut path: Vec<Node>) -> Result<Walk<'a>, Abort> {
        path.reverse();
        Walk::begin(explorer, limits, Some(path))
    }

    fn begin(explorer: &'a Explorer<'a>, limits: Limits, path: Option<Vec<Node>>) -> Result<Walk<'a>, Abort> {
        let ((mut state, arrival), watch) = (explorer.start.clone(), limits.watch.clone());
        state.set_limits(limits);
        let mut walk = Walk { explorer, state, at: Target::UNKNOWN, watch, answers: Vec::new(), path };
        let first = walk.locate(arrival)?.ok_or_else(|| bug("a search lacks its first position"))?;
        walk.arrive(first);
        Ok(walk)
    }

    fn locate(&mut self, arrival: Arrival) -> Result<Option<Target>, Abort> {
        let Some(path) = self.path.as_ref().filter(|_| arrival == Arrival::Position) else {
            return self.explorer.locate(&mut self.state, arrival);
        };
        let (mut words, mut stored) = Default::default();
        let place = self.state.capture(&mut words)?;
        let is_here = |&next: &Node| self.explorer.store.get(next, &mut stored) == place && stored == words;
        Ok(path.last().copied().filter(is_here).map(Target::node))
    }

    fn arrive(&mut self, at: Target) {
        self.at = at;
        self.path.as_mut().and_then(Vec::pop);
    }

    pub fn at(&self) -> Target {
        self.at
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Every option and outcome that a real fight would have been told so far.
    pub fn answers(&self) -> &[i64] {
        &self.answers
    }

    /// Opens the position that it is at, which must be done once before it goes on.
    pub fn open(&mut self) -> Result<Opened, Abort> {
        Opened::of(&mut self.state)
    }

    /// Where an answer leads, unless the search never came there.
    pub fn branch(&mut self, opened: &Opened, nth: usize) -> Result<Option<Branch>, Abort> {
        self.watch.check()?;
        let (answer, weight) = (opened.outcomes.answers[nth], opened.outcomes.weights[nth].clone());
        let arrival = self.state.take(answer)?;
        let reward = self.state.totals().iter().zip(&opened.totals).map(|(after, before)| after - before).collect();
        Ok(self.locate(arrival)?.map(|target| Branch { answer, weight, target, reward }))
    }

    /// Goes on by a branch of the open position.
    pub fn take(&mut self, branch: &Branch) -> Result<(), Abort> {
        self.answers.extend(self.state.real_answers(branch.answer));
        self.arrive(branch.target);
        self.state.take_and_listen(branch.answer).map(drop)
    }

    /// Goes on by the first answer that leads where it should.
    pub fn follow(&mut self, mut is_right: impl FnMut(&Branch) -> bool) -> Result<(), Abort> {
        let opened = self.open()?;
        for nth in 0..opened.outcomes.answers.len() {
            if let Some(branch) = self.branch(&opened, nth)?.filter(&mut is_right) {
                return self.take(&branch);
            }
        }
        Err(Abort::Reordered)
    }
}

/// A position that a walk has opened.
pub struct Opened {
    pub kind: NodeKind,
    /// The totals since the fight began.
    pub totals: Vec<Number>,
    /// Its answers.
    pub outcomes: Outcomes,
}

impl Opened {
    pub(crate) fn of(state: &mut State) -> Result<Opened, Abort> {
        let totals = state.totals();
        let kind = state.open()?;
        let outcomes = match &kind {
            NodeKind::Chance(roll) => Outcomes::of(roll)?,
            NodeKind::Choice(choice) => {
                Outcomes { answers: (0..choice.options as i64).collect(), weights: vec![UBig::ONE; choice.options] }
            }
        };
        Ok(Opened { kind, totals, outcomes })
    }
}
