//! The order of blocks, and which registers are live between them.

use turnwright_ir::Reg;

use super::{Function, regs};

/// The nodes that node 0 reaches, each before its successors but for back edges. Of two successors, the one that is
/// listed last comes first.
pub fn reverse_postorder<I: Iterator<Item = usize>>(nodes: usize, successors: impl Fn(usize) -> I) -> Vec<usize> {
    let mut seen = vec![false; nodes];
    let mut order = Vec::new();
    let mut path = vec![(0, successors(0))];
    seen[0] = true;
    while let Some((node, rest)) = path.last_mut() {
        match rest.find(|&next| !seen[next]) {
            Some(next) => {
                seen[next] = true;
                path.push((next, successors(next)));
            }
            None => {
                order.push(*node);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

impl Function {
    /// The blocks that lead to each block, once for each edge.
    pub fn predecessors(&self) -> Vec<Vec<usize>> {
        let mut predecessors = vec![Vec::new(); self.blocks.len()];
        for (index, block) in self.blocks.iter().enumerate() {
            block.exit.targets.iter().for_each(|&target| predecessors[target].push(index));
        }
        predecessors
    }
}

/// The registers that are live at the start of each block, in order.
pub struct Liveness(pub Vec<Vec<Reg>>);

impl Liveness {
    /// Walks back from each use, which takes time in proportion to the answer.
    pub fn of(function: &Function, predecessors: &[Vec<usize>]) -> Liveness {
        const NONE: usize = usize::MAX;
        let (mut reads, mut writes) = (Vec::new(), Vec::new());
        let mut written_in = vec![NONE; function.regs as usize];
        for (index, block) in function.blocks.iter().enumerate() {
            let steps = block.insts.iter().map(|inst| (&inst.args, inst.to)).chain([(&block.exit.args, None)]);
            for (args, to) in steps {
                reads.extend(regs(args).filter(|reg| written_in[reg.index()] != index).map(|reg| (reg, index)));
                if let Some(to) = to {
                    written_in[to.index()] = index;
                    writes.push((to, index));
                }
            }
        }
        reads.sort_unstable();
        writes.sort_unstable();

        let mut live = vec![Vec::new(); function.blocks.len()];
        let mut writer_of = vec![None; function.blocks.len()];
        let mut work = Vec::new();
        for reads in reads.chunk_by(|a, b| a.0 == b.0) {
            let reg = reads[0].0;
            let first = writes.partition_point(|write| write.0 < reg);
            writes[first..].iter().take_while(|write| write.0 == reg).for_each(|write| writer_of[write.1] = Some(reg));
            work.extend(reads.iter().map(|read| read.1));
            while let Some(block) = work.pop() {
                if live[block].last() != Some(&reg) {
                    live[block].push(reg);
                    work.extend(predecessors[block].iter().filter(|&&from| writer_of[from] != Some(reg)));
                }
            }
        }
        Liveness(live)
    }

    /// The registers that are live at the end of a block, some of them more than once.
    pub fn after<'a>(&'a self, function: &'a Function, block: usize) -> impl Iterator<Item = Reg> + 'a {
        function.blocks[block].exit.targets.iter().flat_map(|&target| &self.0[target]).copied()
    }
}
