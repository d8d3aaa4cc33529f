//! Restoring a position from a copy of another that differs from it in a few words.

use turnwright_machine::Fork;

use crate::State;
use crate::rivals::Declarations;

/// A state just after it was [restored](State::restore).
#[derive(Clone)]
pub struct Snapshot {
    fork: Fork,
    declarations: Option<Declarations>,
}

impl State {
    /// Copies a state that has just been restored, unless restoring it took more than writing its words to memory.
    ///
    /// It also gives each word that restoring writes and doesn't look at, with its address. Two positions that differ
    /// only in those are restored to memories that do.
    pub fn snapshot(&mut self) -> Option<(Snapshot, Vec<(usize, u32)>)> {
        let has_clock = self.space.dropped_clock.is_some();
        let (arrangement, _) = self.arrangement().filter(|_| !has_clock)?;
        let (arranging, mut fork) = (self.machine.arranging_words(), Fork::default());
        let addresses = self.addresses(arrangement).into_iter().enumerate();
        let addresses = addresses.filter_map(|(word, address)| Some((word, address?)));
        let written = addresses.filter(|(_, address)| arranging.iter().all(|(other, _)| other != address)).collect();
        self.machine.fork(&mut fork);
        Some((Snapshot { fork, declarations: self.declarations }, written))
    }

    /// Goes to the position of a snapshot, with some bits flipped at each of some addresses that came with it.
    #[inline(always)]
    pub fn restore_near(&mut self, snapshot: &Snapshot, flips: impl Iterator<Item = (u32, i64)>) {
        self.machine.go_back(&snapshot.fork);
        self.declarations = snapshot.declarations;
        flips.for_each(|(address, bits)| self.machine.flip(address, bits));
    }
}

impl Snapshot {
    /// About how many bytes it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Snapshot>() + self.fork.bytes()
    }
}
