//! Edges, turned round.

/// For each of some items, those that lead to it.
#[derive(Default)]
pub struct Predecessors {
    ends: Vec<u32>,
    sources: Vec<u32>,
}

impl Predecessors {
    /// Replaces what it holds with the `(from, to)` edges, which it goes through twice.
    pub fn fill<I: Iterator<Item = (u32, u32)>>(&mut self, items: usize, edges: impl Fn() -> I) {
        self.ends.clear();
        self.ends.resize(items + 1, 0);
        edges().for_each(|(_, to)| self.ends[to as usize + 1] += 1);
        let mut total = 0;
        for end in &mut self.ends {
            total += std::mem::replace(end, total);
        }
        self.sources.resize(total as usize, 0);
        edges().for_each(|(from, to)| {
            let end = &mut self.ends[to as usize + 1];
            self.sources[*end as usize] = from;
            *end += 1;
        });
    }

    /// A source comes once for each of its edges.
    pub fn of(&self, item: u32) -> &[u32] {
        &self.sources[self.ends[item as usize] as usize..self.ends[item as usize + 1] as usize]
    }
}
