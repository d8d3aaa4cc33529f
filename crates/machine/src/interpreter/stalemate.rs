//! Brent's cycle detection, at no cost for each write: one word that differs shows that the state does.

use turnwright_passes::{Code, Slot, header};

use super::Fight;

impl Fight {
    pub(super) fn repeats(&mut self, code: &Code) -> bool {
        self.memory.words[header::REPEATS] += 1;
        let count = self.memory.words[header::REPEATS] as u64;
        let is_same = count > 2 && !self.witness_differs() && !self.find_witness(code);
        if count > 1 && count.is_power_of_two() {
            self.checkpoint.words.resize(code.compared.end, 0);
            self.checkpoint.copy_from(&self.memory, code.compared.clone());
            let last = self.memory.words[header::WITNESS] as usize;
            self.call_witness(code.compared.contains(&last).then_some(last));
        }
        is_same
    }

    fn witness_differs(&self) -> bool {
        let words = &self.memory.words;
        words[words[header::WITNESS] as usize] != words[header::WITNESS_VALUE]
    }

    /// With no witness, the header's word stands witness for itself, and so never differs.
    fn call_witness(&mut self, address: Option<usize>) {
        self.memory.words[header::WITNESS] = address.unwrap_or(header::WITNESS_VALUE) as i64;
        self.memory.words[header::WITNESS_VALUE] = address.map_or(0, |address| self.checkpoint.words[address]);
    }

    /// Gives whether the state differs. The search goes on from the last witness, so as not to swing between two.
    fn find_witness(&mut self, code: &Code) -> bool {
        let (start, end) = (code.compared.start, code.compared.end);
        let last = (self.memory.words[header::WITNESS] as usize).clamp(start, end);
        let (now, then) = (&self.memory, &self.checkpoint);
        let found = (last..end).chain(start..last).find(|&address| now.words[address] != then.words[address]);
        let mut bigs = now.bigs.range(start as Slot..end as Slot).chain(&then.bigs);
        let differs = found.is_some() || bigs.any(|(&slot, _)| now.big(slot) != then.big(slot));
        let scanned = found.map_or(end - start, |found| (found + (end - start) - last) % (end - start));
        self.spend(scanned as i64 / 64);
        self.call_witness(found);
        differs
    }
}
