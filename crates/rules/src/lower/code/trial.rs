//! Lowering code on trial, to see what it does before deciding whether to keep it.

use turnwright_ir::{BlockId, Terminator};

use crate::lower::{Lowered, Lowerer};

/// Code that nothing leads to. It neither rolls nor changes anything.
pub(in crate::lower) struct Trial<T> {
    pub first: BlockId,
    /// The block that it ends in.
    pub last: BlockId,
    pub value: T,
    size: usize,
}

impl Lowerer<'_> {
    /// Gives `None` if `body` has an effect or a mistake, or never gets to its end.
    pub(in crate::lower) fn trial<T>(&mut self, body: impl FnOnce(&mut Self) -> Lowered<T>) -> Option<Trial<T>> {
        let (here, size, effects, first) = (self.code.current, self.code.size, self.effects, self.code.block());
        self.code.current = first;
        let value = body(self);
        let (last, end) =
            (std::mem::replace(&mut self.code.current, here), std::mem::replace(&mut self.code.size, size));
        let value = value.ok().filter(|_| self.effects == effects);
        self.effects = effects;
        Some(Trial { first, last, value: value?, size: end - size })
    }

    /// Runs the code here after all.
    pub(in crate::lower) fn adopt<T>(&mut self, trial: Trial<T>) -> T {
        self.code.end(self.code.current, Terminator::Jump(trial.first));
        (self.code.current, self.code.size) = (trial.last, self.code.size + trial.size);
        trial.value
    }
}
