//! The one intermediate representation that every game lowers to.
//!
//! A [`Program`] is a few functions over registers and arrays of exact numbers. It knows nothing of skills, statuses
//! or turns: flags, names and units are whole numbers here. It runs until it needs a choice or a roll.

mod code;
mod integers;
mod memory;
mod open;

pub use code::{BinaryOp, Block, Function, Inst, Operand, Pause, Pool, Roll, Stream, Terminator, UnaryOp};
pub use integers::Integers;
pub use memory::{Array, Cells, MAX_CELLS, Role, Roster};
pub use open::{Domain, OpenCells};

macro_rules! index_type {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            /// The place in the list that this indexes.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

index_type! {
    /// A register of one function. It may be assigned many times, and is 0 where no assignment reaches.
    Reg,
    /// A block of one function.
    BlockId,
    /// A function of the program.
    FunctionId,
    /// An array of the program.
    ArrayId,
    /// A shape of event. Only the front end knows what it means.
    EventId,
    /// A way for the rules to fail. Only the front end knows what it means.
    FailureId,
}

/// A whole fight.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The fight starts in the first function and ends at a [`Terminator::End`]. No function can reach itself.
    pub functions: Vec<Function>,
    /// All the data and the state.
    pub arrays: Vec<Array>,
    /// Arrays, each with a promise that no cell of it is ever larger in size than this.
    pub magnitudes: Vec<(ArrayId, i64)>,
    /// Who answers a roll.
    pub dice: Dice,
    /// What a search may leave out of a position, if the program is for a search.
    pub roster: Option<Roster>,
}

/// Who answers a roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dice {
    /// The seeded generator, without stopping. The number of draws so far is part of a position.
    #[default]
    Seeded,
    /// The caller: the program stops at each roll that has more than one outcome.
    Asked,
}
