//! The vocabulary of combat, which is written in the game language.

use std::collections::HashMap;
use std::sync::LazyLock;

use turnwright_syntax::ast::Function;
use turnwright_syntax::{Source, parse_functions};

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../prelude/", $name, ".tw")))),*] };
}

pub(super) static PRELUDE: LazyLock<HashMap<String, Function, foldhash::fast::RandomState>> = LazyLock::new(|| {
    let files =
        files!("fight", "triggers", "health", "death", "field", "statuses", "skills", "turns", "choices", "maths");
    let parse = |(name, text)| {
        parse_functions(&Source::whole(name, text)).unwrap_or_else(|error| panic!("{}", error.render(false)))
    };
    files.into_iter().flat_map(parse).map(|function| (function.name.text.clone(), function)).collect()
});
