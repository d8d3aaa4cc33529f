//! Reads scripts, TOML and JSON into trees that remember their places. It knows nothing of what they mean.

mod datum;
mod mistake;
mod script;
mod source;

pub use datum::{Datum, DatumKind, Member};
pub use mistake::{Mistake, Mistakes, suggest};
pub use script::ast;
pub use script::{Script, canonical_tokens, parse_functions, parse_script, parse_signature};
pub use source::{Source, Span};

/// How deeply brackets, blocks and operators may nest, so that no reader runs out of stack.
pub const MAX_NESTING: usize = 64;
