//! The values of a message's variables.

use fluent_bundle::FluentValue;

/// Fluent's numbers are floats, which hold every whole number up to this.
const MOST_EXACT: u64 = 1 << 53;

/// Text stands as it is. A whole number is a count: it picks a plural, and has commas between its thousands. A flag is
/// `yes` or `no`.
pub trait Argument {
    /// The value as Fluent takes it.
    fn value(&self) -> FluentValue<'_>;
}

impl Argument for str {
    fn value(&self) -> FluentValue<'_> {
        self.into()
    }
}

impl Argument for String {
    fn value(&self) -> FluentValue<'_> {
        self.into()
    }
}

impl Argument for bool {
    fn value(&self) -> FluentValue<'_> {
        if *self { "yes" } else { "no" }.into()
    }
}

impl Argument for u64 {
    fn value(&self) -> FluentValue<'_> {
        count(*self)
    }
}

impl Argument for usize {
    fn value(&self) -> FluentValue<'_> {
        count(*self as u64)
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn value(&self) -> FluentValue<'_> {
        T::value(self)
    }
}

fn count(count: u64) -> FluentValue<'static> {
    if count <= MOST_EXACT { count.into() } else { thousands(count).into() }
}

/// A whole number with commas between its thousands.
pub fn thousands(whole: u64) -> String {
    match whole {
        0..1000 => whole.to_string(),
        _ => format!("{},{:03}", thousands(whole / 1000), whole % 1000),
    }
}
