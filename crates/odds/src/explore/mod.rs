//! From a game to its graph, breadth first, on every thread.

mod arena;
mod catalogue;
mod pace;
mod precedents;
mod rewards;
mod rolls;
mod scout;
mod stepper;
mod witness;

use std::collections::VecDeque;
use std::ops::Range;

pub(crate) use arena::{Arena, Ending, error_of};
use catalogue::Catalogue;
use scout::{Scout, Survey};
pub(crate) use stepper::{Choices, Stepper};
use turnwright_fight::{Budget, Control, Result, Setup, bug};
use turnwright_ir::Dice;
use turnwright_machine::Place;
use turnwright_rules::{Game, Options};
use turnwright_search::{Crew, Halt, Keys, Meter, Scope, Store};
pub(crate) use witness::Witness;

use crate::Policy;
use crate::graph::{Graph, Instalment, Node, Target};
use crate::guard::Guard;
use crate::policy::{MenuReader, Menus, Reader};

/// Position 0 comes before the fight, so that there is one start, whatever the first stop is. Its key is
/// all zeros.
const BEFORE: Place = Place(u64::MAX);

/// About the most answers that are tried between two looks at the budgets.
const ANSWERS_PER_BATCH: usize = 1 << 18;

/// A batch of no more positions than this is not worth halving.
const SMALL_BATCH: usize = 256;

/// The most that a thread keeps as precedents.
const PRECEDENT_BYTES: usize = 4 << 20;

/// How many pieces a batch is cut into for the threads.
const PIECES: usize = 24;

/// What is to be done with the free sides' choices.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// Every option is tried.
    Search,
    /// The same, keeping apart all the positions that a policy must.
    Save,
    /// Only the policy's option is tried.
    Follow(&'a Policy),
}

/// Compiles the game, and gives `work` an explorer at its start. It may have to do so more than once.
///
/// Positions keep what the goal and the measures read. With no list of measures, that is all of them.
pub(crate) fn with_explorer<T>(
    (game, setup): (&Game, &Setup),
    purpose: Purpose<'_>,
    (goal, measures): (Option<&str>, Option<&[String]>),
    control: &Control,
    mut work: impl FnMut(&mut Explorer<'_>) -> Result<T, Halt>,
) -> Result<T> {
    let options = Options { measures: measures.map(<[String]>::to_vec), ..Arena::for_policies(Dice::Asked, goal) };
    let shown = || Arena::shown(game, setup, options, control);
    let meter = Meter::new(control);
    let mut begin = |stepper: Stepper<'_>| work(&mut Explorer::new(game, setup, stepper, meter.clone()));
    let scope = Scope { dice: Dice::Asked, goal, measures };
    match purpose {
        Purpose::Search => turnwright_search::explore(game, setup, scope, control, |space| {
            let sorts = space.program.roster.as_ref().is_some_and(|roster| !roster.unordered.is_empty());
            let choices = if sorts { Choices::Sorted { is_between_rounds: false } } else { Choices::Paused };
            begin(Stepper::new(&Arena::of_space(space, control), choices))
        }),
        Purpose::Save => {
            let (arena, menus) = (shown()?, Menus::default());
            begin(Stepper::new(&arena, Choices::Shown(MenuReader::new(&arena.legend, &menus)))).map_err(error_of)
        }
        Purpose::Follow(policy) => {
            let arena = shown()?;
            let choices =
                Choices::Followed { reader: Reader::new(policy, &arena)?, trail: Default::default(), pick: 0 };
            begin(Stepper::new(&arena, choices)).map_err(error_of)
        }
    }
}

/// A graph in the making.
pub(crate) struct Explorer<'a> {
    pub game: &'a Game,
    pub setup: &'a Setup,
    pub control: &'a Control,
    /// At the start of the fight.
    pub start: Stepper<'a>,
    store: Store,
    graph: Graph,
    numbered: Numbered,
    catalogue: Catalogue,
    crew: Crew<Scout<'a>>,
    meter: Meter<'a>,
}

/// Positions whose edges are known, but have yet to join the graph.
#[derive(Default)]
struct Numbered {
    instalments: Vec<Instalment>,
    /// The first position after them.
    end: usize,
}

impl Numbered {
    fn push(&mut self, instalment: Instalment) {
        self.end += instalment.positions.len();
        self.instalments.push(instalment);
    }
}

impl<'a> Explorer<'a> {
    fn new(game: &'a Game, setup: &'a Setup, start: Stepper<'a>, meter: Meter<'a>) -> Explorer<'a> {
        let (control, mut store) = (meter.control(), Store::default());
        store.intern(BEFORE, &[]);
        let room = PRECEDENT_BYTES.min(meter.max_bytes() as usize / 32 / control.threads);
        let crew = Crew::new(Scout::new(start.clone(), room), control.threads);
        Explorer {
            game,
            setup,
            control,
            start,
            store,
            graph: Graph::default(),
            numbered: Numbered::default(),
            catalogue: Catalogue::default(),
            crew,
            meter,
        }
    }

    pub fn arena(&self) -> &'a Arena {
        self.start.arena
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn endings(&self) -> &[Ending] {
        &self.catalogue.endings
    }

    /// Whether an ending meets the goal if there is one, or else is a win for a side that is chosen for.
    pub fn is_win(&self, ending: &Ending) -> bool {
        let is_free = |side: usize| self.setup.sides.contains(&self.arena().legend.sides[side].name);
        ending.meets_goal.unwrap_or(ending.winner.is_some_and(is_free))
    }

    /// How many positions have been met.
    pub fn positions(&self) -> usize {
        self.store.len()
    }

    /// Whether every position has its edges.
    pub fn is_done(&self) -> bool {
        self.graph().len() == self.positions()
    }

    /// The budgets that are left for analysing the graph.
    pub fn guard(&self) -> Guard {
        Guard::new(self.meter.watch().clone(), self.meter.max_bytes().saturating_sub(self.bytes_with(0)))
    }

    /// Finds the edges of at least this many positions, or of all. While one batch is scouted, the one before is
    /// numbered, and the one before that joins the graph.
    pub fn explore(&mut self, wanted: usize) -> Result<(), Halt> {
        let mut waiting = VecDeque::<(usize, Survey)>::new();
        while self.numbered.end < wanted.min(self.positions()) {
            let (first, widest) =
                (waiting.back().map_or(self.numbered.end, |(end, _)| *end), self.catalogue.widest.max(8));
            let batch =
                first..if first < wanted { self.positions().min(first + self.batch_size(widest)) } else { first };
            self.check((batch.end - self.graph.len()) * widest)?;
            let ((positions, table), piece) = (self.store.split(batch.clone()), batch.len().div_ceil(PIECES).max(16));
            // A position that fails is done again in its turn, so that the first failure is the same on any threads.
            let survey = |scout: &mut Scout<'_>, nodes: Range<usize>| {
                (nodes.end, scout.survey((&self.catalogue, &positions), nodes, &mut Vec::new()).0)
            };
            let mut ready = std::mem::take(&mut self.numbered.instalments);
            let mut join = || ready.drain(..).for_each(|instalment| self.graph.extend(instalment));
            let mut number = || {
                while let Some((_, survey)) = waiting.pop_front_if(|(_, survey)| survey.is_whole()) {
                    self.numbered.push(survey.number(&survey.shapes, 0, table));
                }
            };
            let surveys = self.crew.map_beside(batch, piece, survey, &mut [&mut number, &mut join]);
            for (end, survey) in std::mem::replace(&mut waiting, surveys.into()) {
                self.take_in(&survey)?;
                while self.numbered.end < end {
                    self.learn()?;
                }
            }
            let edges = self.graph.edges();
            self.meter
                .report(self.positions(), || format!("{} edges", turnwright_fight::words::thousands(edges as u64)));
        }
        self.numbered.instalments.drain(..).for_each(|instalment| self.graph.extend(instalment));
        self.check(0)
    }

    /// A batch leaves half of the positions that are waiting, so that there is a next one to scout.
    fn batch_size(&self, widest: usize) -> usize {
        let answers = ANSWERS_PER_BATCH.min(self.meter.max_bytes() as usize >> 11);
        answers.div_ceil(widest).min(((self.positions() - self.numbered.end) / 2).max(SMALL_BATCH)).max(1)
    }

    /// Numbers the positions that a survey found, in the order of its edges.
    fn take_in(&mut self, survey: &Survey) -> Result<(), Halt> {
        let mut edge = 0;
        for (nth, whole) in survey.shapes.split(Option::is_none).enumerate() {
            if nth > 0 {
                self.learn()?;
            }
            let instalment = survey.number(whole, edge, self.store.table());
            edge += instalment.targets.len();
            self.numbered.push(instalment);
        }
        Ok(())
    }

    /// Does the next position on this thread, and numbers all that is new about it.
    fn learn(&mut self) -> Result<(), Halt> {
        let (nodes, mut novelties) = (self.numbered.end..self.numbered.end + 1, Vec::new());
        loop {
            self.check(0)?;
            let positions = self.store.split(nodes.clone()).0;
            let (survey, went) = self.crew.first().survey((&self.catalogue, &positions), nodes.clone(), &mut novelties);
            went?;
            if novelties.is_empty() {
                return self.take_in(&survey);
            }
            for novelty in novelties.drain(..) {
                self.catalogue.admit(novelty, &mut self.store, &mut self.graph)?;
            }
        }
    }

    fn check(&self, more: usize) -> Result<(), Halt> {
        if self.positions() + more >= Target::LIMIT as usize || self.graph().edges() + more >= Graph::MAX_EDGES {
            return Err(Budget::Positions.into());
        }
        Ok(self.meter.check(self.positions(), self.bytes_with(more))?)
    }

    fn bytes_with(&self, more: usize) -> u64 {
        self.store.bytes_with(more) + self.graph.bytes() + (self.catalogue.bytes + more * 32) as u64
    }

    /// Takes a stepper to a position other than the first.
    pub fn restore(&self, stepper: &mut Stepper<'_>, node: Node) {
        let mut words = Vec::new();
        stepper.restore(self.store.get(node, &mut words), &words);
    }

    /// What the graph calls the position, or the ending, that a stepper has come to.
    fn locate(&self, stepper: &Stepper<'_>, has_ended: bool) -> Result<Target> {
        let (store, ending_ids) = (&self.store, &self.catalogue.ending_ids);
        let found = if has_ended {
            let mut ending = Ending::default();
            self.arena().read_ending(&stepper.machine, &mut ending);
            ending_ids.get(&ending).map(|&ending| Target::ending(ending))
        } else {
            let (mut words, mut keys) = (Vec::new(), Keys::default());
            let place = stepper.clone().capture(&mut words);
            store.pack(place, &words, &mut keys).then(|| store.find(keys.get(0))).flatten().map(Target::node)
        };
        found.ok_or_else(|| bug("a fight left the positions that were explored"))
    }
}
