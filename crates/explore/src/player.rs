//! Who answers the choices while a game is explored.

use turnwright_space::{Abort, NodeKind, State};

/// Narrows the options that are explored. Each thread has a clone.
pub trait Player: Clone + Send {
    /// [Opens](State::open) a position. At a choice, it may name the one option to take.
    fn open(&mut self, state: &mut State) -> Result<(NodeKind, Option<usize>), Abort>;
}

/// Lets every option be tried.
#[derive(Clone)]
pub(crate) struct EveryOption;

impl Player for EveryOption {
    #[inline]
    fn open(&mut self, state: &mut State) -> Result<(NodeKind, Option<usize>), Abort> {
        Ok((state.open()?, None))
    }
}
