//! Numbers each path through the calls to a stop, as Ball and Larus number the paths through a graph.

use turnwright_passes::{Code, Op, Pc};

/// A place holds a path's number and one bit more.
const MAX_PATHS: u64 = u64::MAX >> 1;

pub struct Numbering {
    /// For each operation, how many paths go through the earlier ones of its function.
    shares: Vec<u64>,
    paths: u64,
}

impl Numbering {
    pub fn of(code: &Code) -> Numbering {
        let mut shares = vec![0; code.ops.len()];
        let mut paths = vec![0u64; code.functions.len()];
        for (index, function) in code.functions.iter().enumerate().rev() {
            for pc in function.ops.clone() {
                shares[pc as usize] = paths[index];
                paths[index] = paths[index].saturating_add(match code.ops[pc as usize] {
                    Op::Call { function, .. } => paths[function as usize],
                    op => code.is_stop(op).into(),
                });
            }
        }
        Numbering { shares, paths: paths[0] }
    }

    pub fn has_overflowed(&self) -> bool {
        self.paths > MAX_PATHS
    }

    /// What a call or a stop adds to the number of a path through it.
    #[inline]
    pub fn share(&self, pc: Pc) -> u64 {
        self.shares[pc as usize]
    }

    /// The calls of a path, the outermost first, and then its stop.
    pub fn pcs(&self, code: &Code, mut path: u64) -> Vec<Pc> {
        assert!(path < self.paths && !self.has_overflowed(), "the place is not one of this program's");
        let mut pcs = Vec::new();
        let mut ops = &code.functions[0].ops;
        loop {
            let passed = self.shares[ops.start as usize..ops.end as usize].partition_point(|&share| share <= path);
            let pc = ops.start + passed as Pc - 1;
            pcs.push(pc);
            path -= self.share(pc);
            match code.ops[pc as usize] {
                Op::Call { function, .. } => ops = &code.functions[function as usize].ops,
                _ => return pcs,
            }
        }
    }
}
