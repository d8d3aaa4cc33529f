//! The choices that are made at the same time, read from the graph as one matrix game.
//!
//! They form a tree below the first of them. A side knows only its own earlier picks there, so each list of those is
//! one information set, and each whole list is one move of the matrix. That holds only if the positions of an
//! information set look the same to the side, which [`check_secrecy`] makes sure of.

use std::ops::Range;

use foldhash::HashMap;
use turnwright_explore::graph::{Graph, Move, Node, Owner, Target};
use turnwright_explore::{Allowance, Explorer};
use turnwright_fight::{Error, Result};
use turnwright_space::Secrecy;

use crate::real::{Real, outcomes};
use crate::{FIRST, SECOND};

/// The tree below one first declaration. It is used again and again, to spare allocation.
#[derive(Default)]
pub(crate) struct Declarations<T> {
    /// How many moves each side has. They are in the order of its menus.
    pub size: [usize; 2],
    /// By row, and then by column. A pair of moves has several where it ends in a chance, or a policy mixes.
    leaves: Vec<Leaf<T>>,
    /// Each side's lists of picks. The first is the empty one.
    histories: [Vec<History>; 2],
    /// Each position that has options, with its side and that side's history.
    choices: Vec<(Node, usize, usize)>,
    waiting: Vec<Leaf<T>>,
    /// The most factors that one leaf's chance may have: those of a policy's mixes, and of a last roll.
    pub factors: usize,
}

/// Where some picks lead.
pub(crate) struct Leaf<T> {
    /// Each side's history on the way down, and its move once the tree is read.
    picks: [usize; 2],
    pub chance: T,
    pub target: Target,
}

#[derive(Clone)]
enum History {
    Unmet,
    /// The side chooses again, as at this position. These histories are one pick longer.
    Chooses(Node, Range<usize>),
    /// It is the move with this index.
    Move(usize),
}

/// Why a tree is no matrix game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unreadable {
    /// It goes past the positions that are explored.
    Unexplored,
    /// A side can tell something of its rival's picks.
    Leaks,
}

/// Where a position stands among declarations.
#[inline]
pub(crate) fn secrecy(graph: &Graph, node: Node) -> Secrecy {
    if let Owner::Side { secrecy, .. } = graph.owner(node) { secrecy } else { Secrecy::Open }
}

impl<T: Real> Declarations<T> {
    /// Reads the tree below `root`, among the positions before `horizon`.
    pub fn read(&mut self, graph: &Graph, root: Node, horizon: usize) -> Result<(), Unreadable> {
        self.read_checking(graph, root, horizon, |_, _| true)
    }

    fn read_checking(
        &mut self,
        graph: &Graph,
        root: Node,
        horizon: usize,
        mut look_alike: impl FnMut(Node, Node) -> bool,
    ) -> Result<(), Unreadable> {
        (self.size, self.factors) = ([0; 2], 1);
        self.leaves.clear();
        self.choices.clear();
        self.waiting.clear();
        for histories in &mut self.histories {
            histories.clear();
            histories.push(History::Unmet);
        }
        self.branch(graph, root, [0; 2], T::whole(1), &mut look_alike)?;
        while let Some(mut leaf) = self.waiting.pop() {
            match leaf.target.as_node() {
                Some(node) if node as usize >= horizon => return Err(Unreadable::Unexplored),
                Some(node) if matches!(secrecy(graph, node), Secrecy::Later { .. }) => {
                    self.branch(graph, node, leaf.picks, leaf.chance, &mut look_alike)?;
                }
                _ => {
                    leaf.picks = [self.move_of(FIRST, leaf.picks[FIRST])?, self.move_of(SECOND, leaf.picks[SECOND])?];
                    self.leaves.push(leaf);
                }
            }
        }
        self.leaves.sort_by_key(|leaf| leaf.picks);
        Ok(())
    }

    /// Puts the ways on from a position on the stack, with the first on top.
    #[inline]
    fn branch(
        &mut self,
        graph: &Graph,
        node: Node,
        picks: [usize; 2],
        chance: T,
        look_alike: &mut impl FnMut(Node, Node) -> bool,
    ) -> Result<(), Unreadable> {
        let options = graph.options(node);
        let (Owner::Side { side, .. }, 2..) = (graph.owner(node), options) else {
            self.factors += usize::from(graph.targets(node).len() > 1);
            self.wait_for(graph.option(node, 0), picks, &chance);
            return Ok(());
        };
        let side = side as usize;
        let histories = &mut self.histories[side];
        let longer = match histories[picks[side]].clone() {
            History::Unmet => {
                let longer = histories.len();
                histories[picks[side]] = History::Chooses(node, longer..longer + options);
                histories.resize(longer + options, History::Unmet);
                longer
            }
            History::Chooses(first, longer) if longer.len() == options && look_alike(first, node) => longer.start,
            _ => return Err(Unreadable::Leaks),
        };
        self.choices.push((node, side, picks[side]));
        for option in (0..options).rev() {
            let mut picks = picks;
            picks[side] = longer + option;
            self.wait_for(graph.option(node, option), picks, &chance);
        }
        Ok(())
    }

    #[inline]
    fn wait_for(&mut self, step: Move<'_>, picks: [usize; 2], chance: &T) {
        for (own, target) in outcomes(step).rev() {
            self.waiting.push(Leaf { picks, chance: chance.and(&own), target });
        }
    }

    #[inline]
    fn move_of(&mut self, side: usize, history: usize) -> Result<usize, Unreadable> {
        let history = &mut self.histories[side][history];
        if let History::Unmet = history {
            *history = History::Move(self.size[side]);
            self.size[side] += 1;
        }
        if let History::Move(nth) = *history { Ok(nth) } else { Err(Unreadable::Leaks) }
    }

    /// The leaves of each pair of moves, row by row.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = &[Leaf<T>]> {
        self.leaves.chunk_by(|one, next| one.picks == next.picks)
    }

    /// For each position that has options, the weights on them that make up these mixes of whole moves. They are all 0
    /// at a position that its side's mix never comes to.
    pub fn behaviour(&self, mixes: [&[T]; 2]) -> impl Iterator<Item = (Node, Vec<T>)> + use<'_, T> {
        let weights = [FIRST, SECOND].map(|side| {
            let mut weights = vec![T::default(); self.histories[side].len()];
            for (at, history) in self.histories[side].iter().enumerate().rev() {
                let parts = match history {
                    History::Move(nth) => &mixes[side][*nth..=*nth],
                    History::Chooses(_, longer) => &weights[longer.clone()],
                    History::Unmet => &[],
                };
                let mut sum = T::default();
                parts.iter().for_each(|part| sum += part);
                weights[at] = sum;
            }
            weights
        });
        self.choices.iter().filter_map(move |&(node, side, at)| match &self.histories[side][at] {
            History::Chooses(_, longer) => Some((node, weights[side][longer.clone()].to_vec())),
            _ => None,
        })
    }
}

/// Refuses a game in which a side can tell anything of its rival's declarations before it makes its own.
pub(crate) fn check_secrecy(explorer: &Explorer<'_>, horizon: usize, allowance: &mut Allowance) -> Result<()> {
    let (graph, store, space) = (explorer.graph(), explorer.store(), explorer.space());
    let (mut tree, mut secret_words, mut words) =
        (Declarations::<f64>::default(), HashMap::default(), [vec![], vec![]]);
    let mut look_alike = |first: Node, other: Node| {
        let [ours, theirs] = &mut words;
        let place = store.get(first, ours);
        if graph.owner(first) != graph.owner(other) || store.get(other, theirs) != place {
            return false;
        }
        let secret: &Vec<usize> = secret_words.entry(place).or_insert_with(|| space.secret_words(place));
        secret.iter().for_each(|&word| theirs[word] = ours[word]);
        ours == theirs
    };
    let has_any = graph.shapes.iter().any(|it| matches!(it.owner, Owner::Side { secrecy: Secrecy::First, .. }));
    for root in (0..if has_any { horizon as Node } else { 0 }).filter(|&node| secrecy(graph, node) == Secrecy::First) {
        allowance.spend(64, 0)?;
        if tree.read_checking(graph, root, horizon, &mut look_alike) == Err(Unreadable::Leaks) {
            return Err(Error::bad_input(
                "best play for both sides can't be proved: what a side sees when it declares depends on its rival's \
                 declaration\nhelp: read `declared` only after the last choice, and in no skill's `when`, cost or target",
            ));
        }
    }
    Ok(())
}
