//! Runs a program until it needs a choice or a roll.
//!
//! An [`Executable`] is built once and shared between threads. A [`Machine`] is one fight on it. Both back ends work
//! on the same memory, so a fight passes between them at will: the interpreter does every stop and every rare case,
//! and hands over to native code wherever there is some.

mod cells;
mod engine;
mod events;
mod executable;
mod fuel;
mod inputs;
mod interpreter;
mod machine;
mod memory;
mod positions;
mod stop;

pub use cells::{Cell, Watched};
pub use engine::Engine;
pub use events::{Argument, Arguments};
pub use executable::{BuildError, Executable};
pub use fuel::Fuel;
pub use inputs::Patch;
pub use interpreter::{Stretch, Trace};
pub use machine::Machine;
pub use positions::{Arrangement, FollowUpRole, FollowUps, Fork, Landing, Outline, Place, Reduction};
pub use stop::{Fault, Roll, RollTerms, Stop};
pub use turnwright_backend::{CompiledPacking, PackedLimb, PackedRun, Packing, difference};

/// The name of the seeded generator, for a log's header.
///
/// Call `first(x)` the first output of SplitMix64 from the state `x`. A stream (0 for the rules, 1 for tactics) is
/// SplitMix64 from the state `first(first(seed) + 2 * fight + stream)`.
pub const GENERATOR: &str = "splitmix64";

/// The most dice in one roll.
pub const MAX_DICE: i64 = 1 << 24;
