//! Reads scripts, TOML and JSON into trees that remember their places. It knows nothing of what they mean.

mod datum;
mod mistake;
pub mod scan;
mod script;
mod source;

pub use datum::{Datum, DatumKind, Member};
pub use mistake::{Mistake, Mistakes, did_you_mean, suggest};
pub use script::{KEYWORDS, Script, canonical_tokens, parse_functions, parse_script, parse_signature};
pub use script::{ast, unfinished};
pub use source::{Source, Span};

/// How deeply brackets, blocks and operators may nest, so that no reader runs out of stack.
pub const MAX_NESTING: usize = 64;
