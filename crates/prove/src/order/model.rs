//! A program as a finite graph.
//!
//! Some words of a position are *counters*, such as HP. A node stands for all the positions that agree in every other
//! word, and whose counters are within their ranges. Each option of a node has a few paths. A path says for which
//! counters and rolls it is taken, and where it leads.
//!
//! The graph is closed: every path leads to a node, with its counters in range. So it holds every position that can
//! follow the start.

use std::rc::Rc;

use foldhash::HashMap;
use turnwright_machine::Outline;
use turnwright_passes::{FORGOTTEN, Pc, Slot};

use super::counters::Counters;
use super::executor::Halt;
use super::path::{Cursor, Facts, PathState};
use super::terms::{Term, TermId, Terms, Value};
use crate::work::Result;
use crate::{GaveUp, Subject, Work};

/// A word that may have more values than this on one path becomes a counter.
const FEW_VALUES: usize = 16;

/// The work of keeping a path, beside that for each of its words.
const WORK_PER_PATH: usize = 40;

pub struct Model {
    /// The menus of each node.
    pub nodes: Vec<Vec<Menu>>,
    pub terms: Terms,
    counters: Counters,
}

/// The options that a node has when its counters meet some facts.
pub struct Menu {
    pub facts: Facts,
    pub options: Vec<Vec<Path>>,
}

pub struct Path {
    pub facts: Facts,
    pub cost: Value,
    pub end: End,
}

pub enum End {
    Won,
    Lost,
    Failed,
    /// The counters are in order of address.
    At {
        node: usize,
        counters: Vec<(Slot, Value)>,
        dice: TermId,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Word {
    Known(i64),
    Counter,
}

/// A node: a stack, and the words of its positions.
type Key = Rc<(Vec<Pc>, Vec<Word>)>;

struct Builder<'a> {
    subject: &'a Subject<'a>,
    counters: Counters,
    path: PathState,
    outlines: HashMap<Vec<Pc>, Rc<Outline>>,
    keys: Vec<Key>,
    ids: HashMap<Key, usize>,
    /// The nodes to expand, the last first. Going deep soon shows which words have many values.
    waiting: Vec<usize>,
}

impl Model {
    /// `counters` are those that are known beforehand.
    pub fn of(subject: &Subject<'_>, mut counters: Counters, work: &mut Work<'_>) -> Result<Model> {
        loop {
            work.spend(4 * subject.code.events.start)?;
            let (path, (outlines, keys, ids, waiting)) =
                (PathState::new(&subject.words[..subject.code.events.start]), Default::default());
            counters.has_new = false;
            let mut builder = Builder { subject, counters, path, outlines, keys, ids, waiting };
            let nodes = builder.build(work)?;
            counters = builder.counters;
            if !counters.has_new {
                return Ok(Model { nodes, terms: builder.path.terms, counters });
            }
        }
    }

    /// Whether positions may differ in this counter.
    pub fn varies(&self, slot: Slot) -> bool {
        self.counters.range(slot).is_some_and(|range| range.value().is_none())
    }
}

impl Builder<'_> {
    /// Expands nodes until all have been with the latest ranges, or until there is a new counter.
    fn build(&mut self, work: &mut Work<'_>) -> Result<Vec<Vec<Menu>>> {
        self.arrive(self.subject.stack.clone(), work)?;
        let (mut nodes, mut versions) = (Vec::new(), Vec::new());
        while let Some(node) = self.waiting.pop().filter(|_| !self.counters.has_new) {
            nodes.resize_with(self.keys.len(), Vec::new);
            versions.resize(self.keys.len(), 0);
            versions[node] = self.counters.version;
            nodes[node] = self.expand(node, work)?;
            if self.waiting.is_empty() {
                self.waiting.extend((0..nodes.len()).filter(|&node| versions[node] != self.counters.version));
            }
        }
        Ok(nodes)
    }

    fn expand(&mut self, node: usize, work: &mut Work<'_>) -> Result<Vec<Menu>> {
        let mut menus = Vec::new();
        self.restore(node, work)?;
        loop {
            let end = match self.path.run(self.subject, work)? {
                Halt::Choice { to, options } if self.path.at.choice.is_none() => {
                    work.spend(options.saturating_mul(WORK_PER_PATH))?;
                    menus.push(Menu { facts: self.path.facts(), options: (0..options).map(|_| Vec::new()).collect() });
                    self.path.choose(to, menus.len() - 1, options);
                    continue;
                }
                Halt::Choice { .. } => return Err(GaveUp::Unproved),
                Halt::Offer => self.arrive(self.path.stack(self.subject)?, work)?,
                Halt::Stuck => End::Lost,
                Halt::Failed => End::Failed,
                Halt::Ended => {
                    let verdict = self.path.pin(self.path.load(self.subject, self.subject.goal.array, 0)?)?;
                    if self.subject.goal.values.contains(&verdict) { End::Won } else { End::Lost }
                }
            };
            let path = Path { facts: self.path.facts(), cost: self.path.read(self.subject.cost)?, end };
            work.spend(WORK_PER_PATH + 6 * path.facts.len())?;
            match self.path.at.choice {
                Some((menu, option)) => menus[menu].options[option].push(path),
                None => menus.push(Menu { facts: path.facts.clone(), options: vec![vec![path]] }),
            }
            if !self.path.backtrack() {
                return Ok(menus);
            }
        }
    }

    /// Sets up memory as restoring a position does.
    fn restore(&mut self, node: usize, work: &mut Work<'_>) -> Result<()> {
        let (stack, words) = &*self.keys[node];
        let (outline, pc) = (&self.outlines[stack], stack[stack.len() - 1]);
        work.spend(outline.fixed.len() + words.len())?;
        outline.fixed.iter().for_each(|&(slot, word)| self.path.write(slot, Value::constant(word)));
        for (&slot, &word) in outline.slots.iter().zip(words) {
            let value = match word {
                Word::Known(word) => Value::constant(word),
                Word::Counter => {
                    self.path.term(Term::Counter(slot), self.counters.range(slot).ok_or(GaveUp::Unproved)?)
                }
            };
            self.path.write(slot, value);
        }
        self.path.write(self.subject.cost, Value::constant(0));
        self.path.at = Cursor { pc: pc + 1, ..Cursor::default() };
        Ok(())
    }

    /// Takes the position as capturing does, and finds its node.
    fn arrive(&mut self, stack: Vec<Pc>, work: &mut Work<'_>) -> Result<End> {
        if !self.outlines.contains_key(&stack) {
            work.spend(4 * self.subject.code.frames.end)?;
            self.outlines.insert(stack.clone(), Rc::new(self.subject.executable.outline(&stack)));
        }
        let outline = self.outlines[&stack].clone();
        work.spend(2 * outline.slots.len())?;
        let (mut words, mut counters) = (self.left_out(&outline)?, Vec::new());
        for (&slot, word) in outline.slots.iter().zip(&mut words).filter(|(_, word)| **word == Word::Counter) {
            let value = self.path.read(slot)?;
            let range = self.path.range(value);
            if !self.counters.has(slot) && range.has_at_most(FEW_VALUES) {
                *word = Word::Known(self.path.pin(value)?);
                continue;
            }
            if !self.counters.has(slot) {
                self.counters.add(slot);
            }
            self.counters.cover(slot, range);
            counters.push((slot, value));
        }
        let key = (stack, words);
        let node = self.ids.get(&key).copied().unwrap_or_else(|| self.add_node(Rc::new(key), &outline));
        Ok(End::At { node, counters, dice: self.path.at.dice })
    }

    /// The words that a node doesn't take from memory. The others are marked as counters.
    fn left_out(&mut self, outline: &Outline) -> Result<Vec<Word>> {
        let mut words = vec![Word::Counter; outline.slots.len()];
        words[..outline.streams].fill(Word::Known(0));
        for (alive, its_words) in &outline.units {
            if self.path.is_zero(self.path.read(*alive)?) {
                its_words.iter().for_each(|&word| words[word] = Word::Known(FORGOTTEN));
            }
        }
        for (used, base, its_words) in &outline.lists {
            let used = self.path.pin(self.path.load(self.subject, *used, 0)?)?;
            let unused = its_words.clone().filter(|&word| i64::from(outline.slots[word] - base) >= used);
            unused.for_each(|word| words[word] = Word::Known(0));
        }
        Ok(words)
    }

    fn add_node(&mut self, key: Key, outline: &Outline) -> usize {
        for (&slot, &word) in outline.slots.iter().zip(&key.1) {
            if let Word::Known(value) = word {
                self.counters.meet(slot, value);
            }
        }
        self.waiting.push(self.keys.len());
        self.ids.insert(key.clone(), self.keys.len());
        self.keys.push(key);
        self.keys.len() - 1
    }
}
