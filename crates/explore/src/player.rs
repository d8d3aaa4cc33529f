//! Who answers the choices while a game is explored.

use turnwright_number::Number;
use turnwright_space::{Abort, NodeKind, State};

/// Narrows the options that are explored. Each thread has a clone.
pub trait Player: Clone + Send {
    /// [Opens](State::open) a position. At a choice, it may say what to take.
    fn open(&mut self, state: &mut State) -> Result<(NodeKind, Option<Pick>), Abort>;
}

/// What a player takes at a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The option with this index.
    Pure(usize),
    /// An option at random, by a weight for each.
    Mixed(Box<[Number]>),
}

/// Lets every option be tried.
#[derive(Clone)]
pub(crate) struct EveryOption;

impl Player for EveryOption {
    #[inline]
    fn open(&mut self, state: &mut State) -> Result<(NodeKind, Option<Pick>), Abort> {
        Ok((state.open()?, None))
    }
}
