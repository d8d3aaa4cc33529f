//! Text for people, in each language. The messages are the Fluent files of `locales`, which has a folder for each.
//!
//! ```
//! use turnwright_messages::{Language, say};
//!
//! let (chinese, unit) = ("zh".parse::<Language>().unwrap(), "Ogre");
//! assert_eq!(say!(Language::ENGLISH, "narration-death", unit), "Ogre dies");
//! assert_eq!(say!(chinese, "common-fights", fights = 2000u64), "2,000 场战斗");
//! ```
#![warn(missing_docs)]

mod argument;
mod language;
mod locale;
mod spacing;
#[cfg(test)]
mod tests;

pub use argument::{Argument, thousands};
pub use language::Language;

/// A message in a language. Its variables follow its id, each as `name = value`, or as `name` for a local of that name.
#[macro_export]
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($language:expr, $id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $language.format($id, &[$((stringify!($name), &$crate::say!(@value $name $($value)?) as &dyn $crate::Argument)),*])
    };
}
