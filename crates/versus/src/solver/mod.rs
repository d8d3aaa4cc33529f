//! The value of every position, one component after another from the endings back.
//!
//! Each position has an estimate and a bound on its error. A value moves by no more than the values beyond it do, so a
//! component is solved for the estimates beyond it, and the largest of their errors is added to its own. That is all it
//! needs of the others, so the order in which threads solve them changes no figure.

mod cycle;
mod levels;

use turnwright_explore::graph::{Components, Graph, Leads, Node, Owner, START, Target};
use turnwright_explore::{Allowance, Explorer, Workers};
use turnwright_fight::{Budget, Progress, bug};
use turnwright_odds::Figure;
use turnwright_space::Secrecy;

use self::cycle::{CycleSolver, Solved};
use self::levels::{Levels, Waiting};
use crate::declarations::{Declarations, Leaf, check_secrecy, secrecy};
use crate::matrix::{MatrixGame, size_for};
use crate::picks::Picks;
use crate::real::{Real, larger, make_pure, outcomes, rounding, smaller};
use crate::subgame::{Solve, Unsolved};
use crate::{FIRST, SECOND};

/// How many more positions make it worth another report of progress.
const REPORT_EVERY: usize = 1 << 16;

/// A thread takes cycles of about so many positions at a time, and the threads take so many such pieces in a batch.
const PIECE: usize = 1 << 10;
const PIECES_PER_THREAD: usize = 16;

/// The first side's lead, and a bound on its error.
#[derive(Clone, Default)]
pub(crate) struct Worth<T> {
    pub lead: T,
    pub error: f64,
}

pub(crate) struct Solver<'a, T> {
    explorer: &'a Explorer<'a>,
    graph: &'a Graph,
    /// Positions from this one on count as unknown.
    horizon: usize,
    /// Those of the endings, of the positions before the horizon, and last of any that is unknown.
    worths: Vec<Worth<T>>,
    /// A position whose mixes are wanted, and those mixes once it is solved.
    pub opening: Option<(Node, [Vec<T>; 2])>,
    /// Every position's pick, if those are wanted.
    pub picks: Option<Picks>,
    tree: Declarations<T>,
    matrix: MatrixGame<T>,
    /// The bytes that the digits of fractions take.
    digits: usize,
    /// How many positions are solved.
    done: usize,
}

/// What is chosen at a position.
enum Decision {
    /// Nothing. It is a roll, or has one move.
    None,
    /// An option, by this side.
    Option(usize),
    /// The declarations, which have been read into a tree.
    Declarations,
    /// It is solved with the first of its declarations.
    Later,
    /// The declarations go past the horizon.
    Unknown,
}

impl Decision {
    /// Reads any declarations there into `tree`.
    #[inline]
    fn at<T: Real>(graph: &Graph, node: Node, horizon: usize, tree: &mut Declarations<T>) -> Decision {
        match graph.owner(node) {
            Owner::Side { secrecy: Secrecy::Later { .. }, .. } => Decision::Later,
            Owner::Side { secrecy: Secrecy::First, .. } => match tree.read(graph, node, horizon) {
                Ok(()) => Decision::Declarations,
                Err(_) => Decision::Unknown,
            },
            Owner::Side { side, .. } if graph.options(node) > 1 => Decision::Option(side as usize),
            _ => Decision::None,
        }
    }
}

/// Cuts cycles into runs of about a [`PIECE`] each.
fn pieces(cycles: &[Waiting]) -> Vec<&[Waiting]> {
    let mut positions = 0;
    let is_last = |cycle: &Waiting| {
        positions += cycle.ranks().len();
        positions >= PIECE && std::mem::take(&mut positions) > 0
    };
    cycles.split_inclusive(is_last).collect()
}

impl<'a, T: Solve> Solver<'a, T> {
    /// About the most bytes that solving takes for each position, but for the cycles.
    pub const BYTES_PER_NODE: u64 = Components::BYTES_PER_NODE + Levels::BYTES_PER_NODE + size_of::<Worth<T>>() as u64;

    /// For the positions before `horizon`, where any other is worth `unknown`.
    pub fn new(explorer: &'a Explorer<'a>, horizon: usize, unknown: T) -> Solver<'a, T> {
        let lead = |winner| T::whole(i8::from(winner == Some(FIRST)) - i8::from(winner == Some(SECOND)));
        let mut worths = Vec::with_capacity(explorer.endings().len() + horizon + 1);
        worths.extend(explorer.endings().iter().map(|ending| Worth { lead: lead(ending.winner), error: 0.0 }));
        worths.resize(worths.len() + horizon, Worth::default());
        worths.push(Worth { lead: unknown, error: 0.0 });
        let (tree, matrix, graph) = (Declarations::default(), MatrixGame::default(), explorer.graph());
        Solver { explorer, graph, horizon, worths, opening: None, picks: None, tree, matrix, digits: 0, done: 0 }
    }

    /// Solves every position, and gives the worth of the first. It fails if any declaration is not secret.
    pub fn solve(&mut self, allowance: &Allowance) -> turnwright_fight::Result<Worth<T>> {
        let (explorer, horizon, mut secrecy) = (self.explorer, self.horizon, None);
        let solved =
            self.solve_beside(allowance, || secrecy = Some(check_secrecy(explorer, horizon, &mut allowance.clone())));
        match secrecy {
            Some(checked) => checked.and(solved.map_err(Into::into)),
            None => Err(solved.err().map_or_else(|| bug("declarations were not checked"), Into::into)),
        }
    }

    fn solve_beside(&mut self, allowance: &Allowance, other_work: impl FnOnce() + Send) -> Result<Worth<T>, Unsolved> {
        let (graph, horizon, control) = (self.graph, self.horizon as Node, self.explorer.meter().control());
        let edges =
            move |node| graph.targets(node).iter().filter_map(move |to| to.as_node().filter(|&to| to < horizon));
        let (mut levels, mut clock) = (Levels::new(self.horizon), allowance.clone());
        let components = Components::visiting(
            (graph, control.threads),
            (0..horizon).rev(),
            edges,
            other_work,
            |components, ranks, is_cyclic| match levels.holds_back((components, &ranks, is_cyclic), edges) {
                true => Ok(clock.spend(ranks.len(), 0)?),
                false => self.settle(components.order()[ranks.start as usize], &mut clock),
            },
        )?;
        let mut workers = Workers::new(CycleSolver::default(), control.threads).for_large_pieces();
        for group in levels.groups() {
            if !group[0].is_cyclic {
                let mut nodes = group.iter().map(|single| components.order()[single.ranks().start as usize]);
                nodes.try_for_each(|node| self.settle(node, &mut clock))?;
                continue;
            }
            for pieces in pieces(group).chunks(PIECES_PER_THREAD * control.threads.max(1)) {
                self.solve_cycles(&mut workers, (&components, pieces), allowance)?;
            }
        }
        Ok(self.worth(Target::node(START)).clone())
    }

    /// Solves cycles of which none leads to another.
    fn solve_cycles(
        &mut self,
        workers: &mut Workers<CycleSolver<T>>,
        (components, pieces): (&Components, &[&[Waiting]]),
        allowance: &Allowance,
    ) -> Result<(), Unsolved> {
        self.explorer.meter().watch().spent().map_or(Ok(()), Err)?;
        let threads = self.explorer.meter().control().threads.max(1);
        let jobs = threads.min(pieces.len());
        let share = allowance.holding(self.held() as u64)?.shared_by(jobs);
        let results = workers.map(0..pieces.len(), 1, |worker, piece| {
            worker.solve_all(self, (components, pieces[piece.start]), threads / jobs, &share)
        });
        let mut too_large = Vec::new();
        for (&piece, result) in pieces.iter().zip(results) {
            match result {
                Err(Unsolved::Budget(Budget::Memory)) if jobs > 1 => too_large.push(piece),
                result => self.record(piece, result?),
            }
        }
        // What is too large for a share of the memory may fit on its own.
        for piece in too_large {
            *workers = Workers::new(CycleSolver::default(), threads).for_large_pieces();
            self.solve_cycles(workers, (components, &[piece]), allowance)?;
        }
        Ok(())
    }

    fn record(&mut self, cycles: &[Waiting], Solved { worths, mixes, rolls }: Solved<T>) {
        self.count(cycles.iter().map(|cycle| cycle.ranks().len()).sum());
        worths.into_iter().for_each(|(node, worth)| self.set_worth(node, worth));
        rolls.into_iter().for_each(|node| self.set_worth(node, self.mean(node, 0)));
        for (node, [first, second]) in mixes {
            if matches!(self.decision(node), Decision::Option(_) | Decision::Declarations) {
                self.keep(node, [&first, &second]);
            }
        }
    }

    /// The bytes that fractions and picks take.
    #[inline]
    fn held(&self) -> usize {
        self.digits + self.picks.as_ref().map_or(0, |picks| picks.bytes)
    }

    /// Notes that more positions are solved.
    #[inline]
    fn count(&mut self, positions: usize) {
        self.done += positions;
        if self.done % REPORT_EVERY < positions {
            let progress = Progress::new("positions", self.done as u64, Some(self.horizon as u64));
            self.explorer.meter().control().report(progress.noting("solving"));
        }
    }

    #[inline]
    pub fn worth(&self, target: Target) -> &Worth<T> {
        &self.worths[match target.leads() {
            Leads::Ending(ending) => ending,
            Leads::To(node) => self.graph.endings + self.horizon.min(node as usize),
        }]
    }

    #[inline]
    fn set_worth(&mut self, node: Node, worth: Worth<T>) {
        self.digits += worth.lead.bytes() - size_of::<T>();
        self.worths[self.graph.endings + node as usize] = worth;
    }

    #[inline]
    fn decision(&mut self, node: Node) -> Decision {
        Decision::at(self.graph, node, self.horizon, &mut self.tree)
    }

    /// Solves a position whose edges all lead to solved ones.
    #[inline]
    fn settle(&mut self, node: Node, allowance: &mut Allowance) -> Result<(), Unsolved> {
        allowance.spend(if T::EXACT { 512 } else { 8 }, self.held())?;
        self.count(1);
        let worth = match self.decision(node) {
            Decision::None => self.mean(node, 0),
            Decision::Option(side) => self.best_option(node, side),
            Decision::Declarations => {
                let error = self.fill_matrix();
                let [first, second] = self.matrix.solve(allowance)?;
                let mixes = std::mem::take(&mut self.matrix.mixes);
                self.keep(node, [&mixes[FIRST], &mixes[SECOND]]);
                self.matrix.mixes = mixes;
                let gap = if T::EXACT { 0.0 } else { (first.rough() + second.rough()).abs() };
                let rounding =
                    if T::EXACT { 0.0 } else { rounding(2 * self.tree.size[FIRST].max(self.tree.size[SECOND])) };
                Worth { lead: first, error: error + gap + rounding }
            }
            Decision::Later => return Ok(()),
            Decision::Unknown => self.worth(Target::UNKNOWN).clone(),
        };
        self.set_worth(node, worth);
        Ok(())
    }

    /// The worth of one move.
    #[inline]
    fn mean(&self, node: Node, option: usize) -> Worth<T> {
        let step = self.graph.option(node, option);
        if let [only] = step.targets {
            return self.worth(*only).clone();
        }
        self.mean_of(outcomes(step), step.targets.len())
    }

    #[inline]
    fn mean_of(&self, outcomes: impl Iterator<Item = (T, Target)>, steps: usize) -> Worth<T> {
        let mut mean = Worth { lead: T::default(), error: if T::EXACT { 0.0 } else { rounding(steps) } };
        for (chance, target) in outcomes {
            let Worth { lead, error } = self.worth(target);
            mean.lead += &chance.times(lead);
            mean.error += if T::EXACT { 0.0 } else { chance.rough() * error };
        }
        mean
    }

    #[inline]
    fn best_option(&mut self, node: Node, side: usize) -> Worth<T> {
        let (options, mut taken, mut worth) = (self.graph.options(node), 0, self.mean(node, 0));
        for option in 1..options {
            let Worth { lead, error } = self.mean(node, option);
            worth.error = larger(worth.error, error);
            if if side == FIRST { lead > worth.lead } else { lead < worth.lead } {
                (taken, worth.lead) = (option, lead);
            }
        }
        if self.keeps(node) {
            let mut mixes = [0, 1].map(|_| vec![T::whole(1)]);
            mixes[side].resize(options, T::default());
            make_pure(&mut mixes[side], taken);
            self.keep(node, [&mixes[FIRST], &mixes[SECOND]]);
        }
        worth
    }

    /// The worth of one cell of the tree.
    #[inline]
    fn worth_of_leaves(&self, leaves: &[Leaf<T>]) -> Worth<T> {
        let outcomes = leaves.iter().map(|leaf| (leaf.chance.clone(), leaf.target));
        if let [only] = leaves {
            self.worth(only.target).clone()
        } else {
            self.mean_of(outcomes, leaves.len() + self.tree.factors)
        }
    }

    /// Sets the matrix to the tree's game, and gives the largest error in it.
    #[inline]
    fn fill_matrix(&mut self) -> f64 {
        let (mut matrix, mut error) = (std::mem::take(&mut self.matrix), 0.0);
        let worths = self.tree.cells().map(|leaves| self.worth_of_leaves(leaves));
        matrix.set(self.tree.size, worths.inspect(|worth| error = larger(error, worth.error)).map(|worth| worth.lead));
        self.matrix = matrix;
        error
    }

    /// The game at a solved choice, with the largest error in it.
    pub fn matrix_at(&mut self, node: Node) -> turnwright_fight::Result<(&MatrixGame<T>, f64)> {
        let error = match self.decision(node) {
            Decision::Declarations => self.fill_matrix(),
            Decision::Option(side) => {
                let worths: Vec<_> = (0..self.graph.options(node)).map(|option| self.mean(node, option)).collect();
                self.matrix.set(size_for(side, worths.len()), worths.iter().map(|worth| worth.lead.clone()));
                worths.iter().map(|worth| worth.error).fold(0.0, larger)
            }
            _ => return Err(bug("the first choice of a fight is no choice")),
        };
        Ok((&self.matrix, error))
    }

    #[inline]
    fn keeps(&self, node: Node) -> bool {
        self.picks.is_some() || self.opening.as_ref().is_some_and(|(opening, _)| *opening == node)
    }

    /// Keeps the best mixes at a choice, if they are wanted. At declarations, the tree must be theirs.
    #[inline]
    fn keep(&mut self, node: Node, mixes: [&[T]; 2]) {
        if let Some((_, kept)) = self.opening.as_mut().filter(|(opening, _)| *opening == node) {
            *kept = mixes.map(<[T]>::to_vec);
        }
        let Some(picks) = &mut self.picks else { return };
        match secrecy(self.graph, node) {
            Secrecy::First => picks.set_declarations(self.graph, node, &self.tree, mixes),
            _ => picks.set_option(node, mixes.iter().filter_map(|mix| mix.iter().position(T::is_positive)).sum()),
        }
    }
}

impl<T: Real> Worth<T> {
    /// The first side's expected score.
    pub fn score(&self) -> Figure {
        let lead = smaller(larger(self.lead.clone(), T::whole(-1)), T::whole(1));
        lead.minus(&T::whole(-1)).over(&T::whole(2)).figure(self.score_error())
    }

    /// A bound on the error of that.
    pub fn score_error(&self) -> f64 {
        if self.error == 0.0 { 0.0 } else { self.error / 2.0 + f64::EPSILON }
    }

    /// How much less of the score `side` gets by this than by `best`. It is 0 unless it is more than the errors.
    pub fn shortfall(&self, side: usize, best: &Worth<T>) -> Figure {
        let lost = best.lead.minus(&self.lead).for_side(side).over(&T::whole(2));
        match self.score_error() + best.score_error() {
            error if lost > T::unless_exact(error) => lost.figure(error),
            error => T::default().figure(2.0 * error),
        }
    }
}
