//! Earlier states of a fight, from which an undo can start instead of from the beginning.

use std::sync::Arc;

use crate::Board;

/// How many choices lie between one checkpoint and the next.
const INTERVAL: usize = 32;

/// A fight that waits for a choice.
pub(super) struct Checkpoint {
    /// How many choices had been made.
    pub choices: usize,
    pub inner: turnwright_fight::Fight,
    pub board: Board,
}

/// The checkpoints of one fight, oldest first. The gaps between them double with their age, so n choices leave about
/// log n of them, and going back k choices repeats about k log k.
#[derive(Clone, Default)]
pub(super) struct Checkpoints(Vec<Arc<Checkpoint>>);

impl Checkpoints {
    /// Keeps the state after `choices` choices, if a checkpoint is due. Together they take at most `max_bytes`.
    pub fn offer(&mut self, choices: usize, inner: &turnwright_fight::Fight, board: &Board, max_bytes: u64) {
        if !choices.is_multiple_of(INTERVAL) || choices <= self.0.last().map_or(0, |last| last.choices) {
            return;
        }
        // A checkpoint at a multiple of 2^k lasts for twice that many choices.
        self.0.retain(|old| choices - old.choices <= 2 << old.choices.trailing_zeros());
        // A fight with summons has a board of its own.
        let room = max_bytes / (inner.machine_bytes() + 2 * board.bytes()).max(1) as u64;
        if room > 0 {
            self.0.drain(..(self.0.len() as u64 + 1).saturating_sub(room) as usize);
            self.0.push(Arc::new(Checkpoint { choices, inner: inner.clone(), board: board.clone() }));
        }
    }

    /// Those that were taken after at most `choices` choices.
    pub fn up_to(&self, choices: usize) -> Checkpoints {
        Checkpoints(self.0.iter().filter(|checkpoint| checkpoint.choices <= choices).cloned().collect())
    }

    pub fn latest(&self) -> Option<&Checkpoint> {
        self.0.last().map(Arc::as_ref)
    }
}
