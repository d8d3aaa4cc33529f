//! The choices below the root, each a bandit that starts from the move of the side's tactics.
//!
//! A node is found by a hash of what its chooser has seen on the way there. Where dice scatter the playouts few nodes
//! are met twice, and the search is as good as flat. Where they don't, it looks many moves ahead.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::score::{Scale, Score, Tally};

/// The most nodes and arms. These are fixed, since a budget may stop a fight but must not steer one.
const MOST_NODES: usize = 1 << 20;
const MOST_ARMS: usize = 1 << 21;
/// The constant of UCB1, for logarithms to base 2.
const EXPLORATION: f64 = 0.5;
/// A node is left to tactics for this many visits, and then tries one more option after as many again: where results
/// are sure, and where they are noisy. Trying moves at random spoils good tactics, and noise is slow to show which.
const WIDENING: [u32; 2] = [1, 16];

#[derive(Default)]
pub struct Tree {
    places: HashMap<u64, Node>,
    nodes: Vec<Bandit>,
    arms: Vec<Tally>,
}

#[derive(Default)]
struct Bandit {
    visits: u32,
    /// Where its arms begin, once it has tried any.
    first: u32,
    tried: u32,
    /// The option of its first arm. Later arms have the options after it.
    by_tactics: u32,
}

/// A choice in the tree.
#[derive(Clone, Copy)]
pub struct Node(u32);

/// An option of a node.
#[derive(Clone, Copy)]
pub struct Arm(usize);

/// What a playout does at a choice.
pub enum Selection {
    Take {
        arm: Arm,
        option: usize,
    },
    /// It leaves the tree, and the node is to [learn](Tree::learn) what tactics do there.
    Leave(Option<Node>),
}

impl Tree {
    pub fn clear(&mut self) {
        self.places.clear();
        self.nodes.clear();
        self.arms.clear();
    }

    /// About how many bytes this search has filled. A growing table holds up to twice its contents.
    pub fn bytes(&self) -> u64 {
        let each_node = size_of::<(u64, Node)>() + size_of::<Bandit>();
        2 * (self.nodes.len() * each_node + self.arms.len() * size_of::<Tally>()) as u64
    }

    #[inline]
    pub fn select(&mut self, key: u64, options: usize, scale: Scale, is_noisy: bool) -> Selection {
        let node = match self.places.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(_) if self.nodes.len() == MOST_NODES => return Selection::Leave(None),
            Entry::Vacant(place) => {
                self.nodes.push(Bandit::default());
                *place.insert(Node(self.nodes.len() as u32 - 1))
            }
        };
        let bandit = &mut self.nodes[node.0 as usize];
        let may_widen = bandit.visits / WIDENING[usize::from(is_noisy)] > bandit.tried;
        bandit.visits += 1;
        if bandit.tried == 0 {
            if !may_widen || self.arms.len() + options > MOST_ARMS {
                return Selection::Leave(Some(node));
            }
            bandit.first = self.arms.len() as u32;
            self.arms.resize(self.arms.len() + options, Tally::default());
        }
        let (first, tried) = (bandit.first as usize, bandit.tried as usize);
        let arm = if may_widen && tried < options {
            bandit.tried += 1;
            tried
        } else {
            most_promising(&self.arms[first..first + tried], bandit.visits, scale)
        };
        Selection::Take { arm: Arm(first + arm), option: (arm + bandit.by_tactics as usize) % options }
    }

    /// Notes the option that tactics took at a node.
    #[inline]
    pub fn learn(&mut self, node: Node, option: usize) {
        self.nodes[node.0 as usize].by_tactics = option as u32;
    }

    #[inline]
    pub fn credit(&mut self, arm: Arm, score: Score) {
        self.arms[arm.0].add(score);
    }
}

/// UCB1. The logarithm is a whole one, since that of a float may differ from one machine to another.
#[inline]
fn most_promising(arms: &[Tally], visits: u32, scale: Scale) -> usize {
    if arms.len() == 1 {
        return 0;
    }
    let (log, weight) = (f64::from(visits.max(1).ilog2() + 1), scale.margin_weight(visits));
    let bound = |arm: &Tally| scale.merit(arm, weight) + EXPLORATION * (log / f64::from(arm.playouts.max(1))).sqrt();
    let best = arms.iter().map(bound).enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map_or(0, |(arm, _)| arm)
}
