//! Finding a stalemate by Brent's cycle detection.
//!
//! One cell that differs from the checkpoint shows that the state does. So the cell that differed last time, the probe,
//! is compared first, and the whole state is scanned only if that cell agrees.

use turnwright_passes::{FORGOTTEN, Slot, header};

use super::Interpreter;
use crate::{Executable, Fault};

impl Interpreter {
    pub(super) fn repeats(&mut self, executable: &Executable) -> Result<bool, Fault> {
        let code = &executable.code;
        let count = self.memory.words[header::REPEATS] as u64 + 1;
        let is_same = count > 2 && !self.probe_differs() && !self.scan_differs(executable)?;
        self.memory.words[header::REPEATS] += 1;
        if count > 1 && count.is_power_of_two() {
            self.checkpoint.words.resize(code.compared.end, 0);
            self.checkpoint.copy_from(&self.memory, code.compared.clone());
            let last = self.memory.words[header::PROBE] as usize;
            self.set_probe(Some(last).filter(|last| code.compared.contains(last)));
        }
        Ok(is_same)
    }

    fn probe_differs(&self) -> bool {
        let words = &self.memory.words;
        words[words[header::PROBE] as usize] != words[header::PROBE_VALUE]
    }

    /// A forgotten cell proves no difference, so it is never the probe. With no cell to probe, the probe points at its
    /// own expected value, and always agrees.
    fn set_probe(&mut self, address: Option<usize>) {
        let address = address.filter(|&address| self.checkpoint.words[address] != FORGOTTEN);
        self.memory.words[header::PROBE] = address.unwrap_or(header::PROBE_VALUE) as i64;
        self.memory.words[header::PROBE_VALUE] = address.map_or(0, |address| self.checkpoint.words[address]);
    }

    /// Whether the state differs from the checkpoint. The scan starts at the last probe, so as not to swing between two.
    ///
    /// A cell that was forgotten at the checkpoint may have been written with the value that it truly had. If only
    /// such cells differ, the answer turns on what was forgotten, which counts as reading it.
    fn scan_differs(&mut self, executable: &Executable) -> Result<bool, Fault> {
        let (start, end) = (executable.code.compared.start, executable.code.compared.end);
        let last = (self.memory.words[header::PROBE] as usize).clamp(start, end);
        let (now, then) = (&self.memory, &self.checkpoint);
        let mut doubted = None;
        let found = (last..end).chain(start..last).find(|&address| {
            let differs = now.words[address] != then.words[address];
            let forgotten =
                (differs && then.words[address] == FORGOTTEN).then(|| executable.code.array_at(address as Slot));
            let forgotten = forgotten.flatten().filter(|array| executable.positions.may_forget(array));
            doubted = doubted.or(forgotten);
            differs && forgotten.is_none()
        });
        let mut bigs = now.bigs.range(start as Slot..end as Slot).chain(&then.bigs);
        let is_other_big =
            |(&slot, _): (&Slot, _)| then.words[slot as usize] != FORGOTTEN && now.big(slot) != then.big(slot);
        let differs = found.is_some() || bigs.any(is_other_big);
        if let Some(array) = doubted.filter(|_| !differs) {
            return Err(Fault::ReadForgotten(array.source));
        }
        let scanned = found.map_or(end - start, |found| (found + (end - start) - last) % (end - start));
        self.spend(scanned as i64 / 64);
        self.set_probe(found);
        Ok(differs)
    }
}
