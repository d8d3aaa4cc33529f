//! Room for a struct of options to grow.

/// The type of a hidden field. Users of the public crate can't name it, so they end a struct's literal with
/// `..Default::default()`, and a new field breaks nobody. `#[non_exhaustive]` would forbid such literals altogether.
#[derive(Clone, Copy, Debug, Default)]
pub struct NonExhaustive;
