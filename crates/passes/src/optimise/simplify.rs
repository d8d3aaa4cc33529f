//! Writes each function afresh, block by block, knowing what each register holds on each edge.
//!
//! This one walk propagates constants, copies and bounds, shares expressions, forwards stores to loads, decides
//! branches and threads jumps. Its output assigns each register once, but for copies on the edges into a block.

use std::mem::{replace, take};

use foldhash::HashSet;
use turnwright_ir::Reg;

use super::contents::Contents;
use super::facts::Facts;
use super::fold::{Folder, Output};
use super::range::Range;
use crate::graph::{Args, Block, Exit, ExitKind, Function, Inst, Liveness, Module, Op, Value};

/// The longest block that is tried on each edge into it, and the most edges.
const MAX_THREADED: usize = 12;
/// The shortest block that is not copied for edges that all leave it the same way.
const MIN_SHARED: usize = 5;

/// Gives what the next round may know of the arrays.
pub fn run(module: &mut Module, mut contents: Contents) -> Contents {
    let stops = module.stops();
    let Module { functions, arrays, constants, whole, .. } = module;
    for (index, function) in functions.iter_mut().enumerate().filter(|(_, function)| !function.blocks.is_empty()) {
        let predecessors = function.predecessors();
        let live = Liveness::of(function, &predecessors).0;
        let Some(cycles) = find_cycles(function, &predecessors, &live) else {
            for inst in function.insts() {
                if let Op::Store(array) = inst.op {
                    contents.meet_store(array, Range::ANY, Range::ANY);
                }
            }
            continue;
        };
        let mut out = Output::default();
        out.facts.is_at_start = index == 0;
        let simplifier = Simplifier {
            folder: Folder { arrays, constants, contents: &mut contents, stops: &stops, whole: *whole, out },
            source: function,
            live,
            cycles,
            values: vec![Value::Int(0); function.regs as usize],
            waiting: function.blocks.iter().map(|_| Vec::new()).collect(),
            loops: vec![None; function.blocks.len()],
        };
        *function = simplifier.run();
    }
    contents.next_round(arrays)
}

/// A loop of the source.
#[derive(Clone, Default)]
struct Cycle {
    blocks: HashSet<usize>,
    /// The registers that it assigns and that are live at its head.
    carried: HashSet<Reg>,
}

/// The loop that each block heads, or `None` if a loop has two ways in.
fn find_cycles(function: &Function, predecessors: &[Vec<usize>], live: &[Vec<Reg>]) -> Option<Vec<Option<Cycle>>> {
    let mut cycles: Vec<Option<Cycle>> = vec![None; function.blocks.len()];
    for head in 0..function.blocks.len() {
        let mut work: Vec<usize> = predecessors[head].iter().copied().filter(|&from| from >= head).collect();
        while let Some(block) = work.pop() {
            if block < head {
                return None;
            }
            let cycle = cycles[head].get_or_insert_default();
            if cycle.blocks.insert(block) {
                let assigned = function.blocks[block].insts.iter().filter_map(|inst| inst.to);
                cycle.carried.extend(assigned.filter(|reg| live[head].binary_search(reg).is_ok()));
                work.extend(predecessors[block].iter().filter(|_| block != head));
            }
        }
    }
    Some(cycles)
}

/// A way into a block of the source that hasn't been written yet.
struct Edge {
    /// The unfinished block of the output that it leaves.
    from: usize,
    /// What each live register holds.
    values: Vec<Value>,
    facts: Facts,
}

/// The head of a loop in the output, with the new register for each old one that is carried round it.
type Loop = (usize, Vec<(Reg, Reg)>);

struct Simplifier<'a> {
    folder: Folder<'a>,
    source: &'a Function,
    live: Vec<Vec<Reg>>,
    cycles: Vec<Option<Cycle>>,
    /// What each register of the source holds here.
    values: Vec<Value>,
    waiting: Vec<Vec<Edge>>,
    loops: Vec<Option<Loop>>,
}

impl Simplifier<'_> {
    fn run(mut self) -> Function {
        self.start_block();
        self.go_to(0);
        for (index, block) in self.source.blocks.iter().enumerate() {
            let mut edges = take(&mut self.waiting[index]);
            let meets_others = edges.len() > 1 || self.cycles[index].is_some();
            let is_threadable = meets_others && edges.len() <= MAX_THREADED && self.is_threadable(index);
            let target = if is_threadable { self.common_target(&edges, index) } else { None };
            if is_threadable && target.is_none() {
                edges.retain(|edge| !self.thread(edge, index));
            }
            if !edges.is_empty() {
                self.merge(&edges, index);
                self.write_insts(block);
                match target {
                    Some(target) => self.go_to(target),
                    None => self.write_exit(&block.exit),
                }
            }
        }
        self.folder.out.function
    }

    fn start_block(&mut self) -> usize {
        let out = &mut self.folder.out;
        out.block = out.function.blocks.len();
        out.function.blocks.push(Block::default());
        out.block
    }

    fn output(&mut self, block: usize) -> &mut Block {
        &mut self.folder.out.function.blocks[block]
    }

    fn arguments(&self, args: &[Value]) -> Args {
        args.iter().map(|&arg| arg.reg().map_or(arg, |reg| self.values[reg.index()])).collect()
    }

    fn is_threadable(&self, index: usize) -> bool {
        let Block { insts, exit } = &self.source.blocks[index];
        let worth_trying = match exit.kind {
            ExitKind::Branch | ExitKind::Switch => insts.iter().all(|inst| inst.op.is_pure()),
            ExitKind::Jump => exit.targets[0] > index && insts.iter().all(|inst| inst.op == Op::Copy),
            _ => false,
        };
        worth_trying && insts.len() <= MAX_THREADED
    }

    /// Where a long block goes, if every edge into it decides that alike. A copy for each edge would then gain nothing,
    /// and would make the arms before it too long to become selections.
    fn common_target(&mut self, edges: &[Edge], index: usize) -> Option<usize> {
        let block = &self.source.blocks[index];
        if self.cycles[index].is_some() || block.exit.kind == ExitKind::Jump || block.insts.len() < MIN_SHARED {
            return None;
        }
        let mut targets = edges.iter().map(|edge| {
            self.enter(edge, index);
            let written = self.output(edge.from).insts.len();
            self.write_insts(block);
            let is_long = self.output(edge.from).insts.drain(written..).count() >= MIN_SHARED;
            self.decided(&block.exit).filter(|_| is_long)
        });
        targets.next()?.filter(|&first| targets.all(|target| target == Some(first)))
    }

    /// Takes one edge through a block by itself, if that decides where the block goes. At the head of a loop, it
    /// must decide that the loop is skipped.
    fn thread(&mut self, edge: &Edge, index: usize) -> bool {
        let block = &self.source.blocks[index];
        self.enter(edge, index);
        let written = self.output(edge.from).insts.len();
        self.write_insts(block);
        let is_inside = |target: &usize| self.cycles[index].as_ref().is_some_and(|cycle| cycle.blocks.contains(target));
        match self.decided(&block.exit).filter(|target| !is_inside(target)) {
            Some(target) => self.go_to(target),
            None => {
                self.output(edge.from).insts.truncate(written);
                return false;
            }
        }
        true
    }

    fn enter(&mut self, edge: &Edge, index: usize) {
        self.folder.out.block = edge.from;
        self.folder.out.facts.clone_from(&edge.facts);
        self.live[index].iter().zip(&edge.values).for_each(|(reg, value)| self.values[reg.index()] = *value);
    }

    fn merge(&mut self, edges: &[Edge], index: usize) {
        let (first, others) = (&edges[0], &edges[1..]);
        self.enter(first, index);
        let carried = self.cycles[index].take().map(|cycle| cycle.carried);
        if others.is_empty() && carried.is_none() {
            return;
        }
        let merged = self.start_block();
        others.iter().for_each(|edge| self.folder.out.facts.join(&edge.facts));
        if carried.is_some() || others.iter().any(|edge| edge.facts.epoch != first.facts.epoch) {
            self.folder.out.cut();
        }
        let mut loop_regs = Vec::new();
        for (nth, old) in self.live[index].clone().into_iter().enumerate() {
            let is_carried = carried.as_ref().is_some_and(|carried| carried.contains(&old));
            if !is_carried && others.iter().all(|edge| edge.values[nth] == first.values[nth]) {
                continue;
            }
            let ranges = edges.iter().map(|edge| self.folder.range_given(&edge.facts, edge.values[nth]));
            let most = self.source.counters.get(&old).copied().filter(|_| is_carried);
            let counted = most.map(|most| Range::new(0, most.max(1).into()));
            let range = ranges.reduce(Range::hull).filter(|_| !is_carried).or(counted).unwrap_or(Range::ANY);
            let new = self.folder.out.fresh(range);
            self.folder.out.function.counters.extend(most.map(|most| (new, most)));
            edges.iter().for_each(|edge| self.output(edge.from).insts.push(Inst::copy(new, edge.values[nth])));
            self.values[old.index()] = Value::Reg(new);
            loop_regs.extend(is_carried.then_some((old, new)));
        }
        edges.iter().for_each(|edge| self.output(edge.from).exit = Exit::jump(merged));
        self.loops[index] = carried.map(|_| (merged, loop_regs));
    }

    fn write_insts(&mut self, block: &Block) {
        for inst in &block.insts {
            if let (Some(value), Some(to)) = (self.folder.inst(inst.op, &self.arguments(&inst.args)), inst.to) {
                self.values[to.index()] = value;
            }
        }
    }

    /// The one block that an exit can go to from here.
    fn decided(&self, exit: &Exit) -> Option<usize> {
        let known = || self.folder.range(self.arguments(&exit.args)[0]);
        let nth = match exit.kind {
            ExitKind::Jump => 0,
            ExitKind::Branch if known().low > 0 => 0,
            ExitKind::Branch => usize::from(known().only()? == 0),
            ExitKind::Switch => usize::try_from(known().only()?).unwrap_or(usize::MAX).min(exit.targets.len() - 1),
            _ => return None,
        };
        Some(exit.targets[nth])
    }

    fn write_exit(&mut self, exit: &Exit) {
        if let Some(target) = self.decided(exit) {
            return self.go_to(target);
        }
        let args: Args = self.arguments(&exit.args).into_iter().map(|arg| self.folder.sharpen(arg)).collect();
        let (from, facts) = (self.folder.out.block, take(&mut self.folder.out.facts));
        let mut targets = Vec::new();
        for (nth, &target) in exit.targets.iter().enumerate() {
            targets.push(self.start_block());
            self.folder.out.facts.clone_from(&facts);
            if exit.kind == ExitKind::Branch {
                self.folder.assume(args[0], nth == 0);
            } else if nth + 1 < exit.targets.len() {
                self.folder.narrow(args[0], Range::exactly(nth as i64));
            }
            self.go_to(target);
        }
        self.output(from).exit = Exit::new(exit.kind, &args, &targets);
    }

    fn go_to(&mut self, target: usize) {
        let from = self.folder.out.block;
        let Some((head, regs)) = self.loops[target].clone() else {
            let values = self.live[target].iter().map(|reg| self.values[reg.index()]).collect();
            return self.waiting[target].push(Edge { from, values, facts: take(&mut self.folder.out.facts) });
        };
        // The copies happen all at once, so a value that one of them overwrites is saved first.
        let mut copies = Vec::new();
        for &(old, new) in &regs {
            let mut value = self.values[old.index()];
            if value == Value::Reg(new) {
                continue;
            }
            if regs.iter().any(|carried| value == Value::Reg(carried.1)) {
                let saved = self.folder.out.fresh(Range::ANY);
                self.output(from).insts.push(Inst::copy(saved, replace(&mut value, Value::Reg(saved))));
            }
            copies.push(Inst::copy(new, value));
        }
        self.output(from).insts.extend(copies);
        self.output(from).exit = Exit::jump(head);
    }
}
