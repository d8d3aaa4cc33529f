//! The vocabulary of combat, which is written in the game language.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use turnwright_syntax::ast::Function;
use turnwright_syntax::{Source, Span, parse_functions};

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../prelude/", $name, ".tw")))),*] };
}

/// Each function starts a line, and is parsed when it is first called, since a game uses few of them.
const START: &str = "\nfn ";

type Functions = HashMap<&'static str, (Span, OnceLock<Function>), foldhash::fast::RandomState>;

static PRELUDE: LazyLock<Functions> = LazyLock::new(|| {
    let mut functions = Functions::default();
    for (file, text) in
        files!("fight", "triggers", "health", "death", "field", "statuses", "skills", "turns", "choices", "maths")
    {
        let (whole, mut end) = (Source::whole(file, text), text.len());
        for (start, _) in text.rmatch_indices(START) {
            let name = text[start + START.len()..].split('(').next().unwrap_or_default();
            functions.insert(name, (whole.at(start..end), OnceLock::new()));
            end = start;
        }
    }
    functions
});

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    PRELUDE.keys().copied()
}

pub(super) fn function(name: &str) -> Option<&'static Function> {
    let (text, parsed) = PRELUDE.get(name)?;
    Some(
        parsed
            .get_or_init(|| parse_functions(text).unwrap_or_else(|error| panic!("{}", error.render(false))).remove(0)),
    )
}

/// A function that the lowering itself calls.
pub(super) fn known(name: &str) -> &'static Function {
    function(name).unwrap_or_else(|| panic!("the prelude has no `{name}`"))
}

#[test]
fn every_function_parses_under_its_own_name() {
    names().for_each(|name| assert_eq!(known(name).name.text, name));
}
