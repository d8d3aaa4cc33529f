//! The vocabulary of combat, which is written in the game language.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use turnwright_syntax::ast::Function;
use turnwright_syntax::{Source, Span, parse_functions};

use crate::Format;

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../prelude/", $name, ".tw")))),*] };
}

/// Each function starts a line, and is parsed when it is first called, since a game uses few of them.
const START: &str = "\nfn ";

type Functions = HashMap<&'static str, (Span, OnceLock<Function>), foldhash::fast::RandomState>;

static PRELUDE: LazyLock<Functions> = LazyLock::new(|| {
    index(files!(
        "fight",
        "triggers",
        "health",
        "death",
        "field",
        "summons",
        "statuses",
        "instances",
        "clocks",
        "modifiers",
        "skills",
        "cooldowns",
        "turns",
        "declarations",
        "choices",
        "playouts",
        "breakdown",
        "maths"
    ))
});

static FORMAT_1: LazyLock<Functions> = LazyLock::new(|| index(files!("format-1")));

fn index(files: &[(&str, &'static str)]) -> Functions {
    let mut functions = Functions::default();
    for &(file, text) in files {
        let (whole, mut end) = (Source::whole(file, text), text.len());
        for (start, _) in text.rmatch_indices(START) {
            let name = text[start + START.len()..].split('(').next().unwrap_or_default();
            let earlier = functions.insert(name, (whole.at(start..end), OnceLock::new()));
            assert!(earlier.is_none(), "the prelude has two functions called `{name}`");
            end = start;
        }
    }
    functions
}

fn parsed(functions: &'static Functions, name: &str) -> Option<&'static Function> {
    let (text, parsed) = functions.get(name)?;
    let parse = || parse_functions(text).unwrap_or_else(|error| panic!("{}", error.render(false))).remove(0);
    Some(parsed.get_or_init(parse))
}

pub(crate) fn has(name: &str) -> bool {
    PRELUDE.contains_key(name)
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    PRELUDE.keys().copied()
}

pub(super) fn function(name: &str, format: Format) -> Option<&'static Function> {
    let replacement = match format {
        Format::One => parsed(&FORMAT_1, name),
        Format::Two => None,
    };
    replacement.or_else(|| parsed(&PRELUDE, name))
}

/// A function that the lowering itself calls.
pub(crate) fn known(name: &str, format: Format) -> &'static Function {
    function(name, format).unwrap_or_else(|| panic!("the prelude has no `{name}`"))
}

#[cfg(test)]
mod tests {
    use turnwright_syntax::ast::ExprKind;

    use super::*;
    use crate::lower::intrinsics::Intrinsic;

    #[test]
    fn format_1_only_replaces_private_functions() {
        for name in FORMAT_1.keys() {
            assert!(name.starts_with('_'), "{name}");
            assert_eq!(known(name, Format::One).params.len(), known(name, Format::Two).params.len(), "{name}");
        }
    }

    /// Most of the prelude is lowered only for a game that needs it, so a slip could otherwise lie hidden.
    #[test]
    fn every_private_call_fits_a_function_or_an_intrinsic() {
        for name in names() {
            let caller = known(name, Format::LATEST);
            assert_eq!(caller.name.text, name);
            caller.body.any(&mut |expr| {
                if let ExprKind::Call(call) = &expr.kind
                    && call.name.text.starts_with('_')
                {
                    let (callee, given) = (&call.name.text, call.args.len() + call.named.len());
                    let fits = match function(callee, Format::LATEST) {
                        Some(function) => {
                            let needed = function.params.iter().filter(|(_, default)| default.is_none()).count();
                            (needed..=function.params.len()).contains(&given)
                        }
                        None => Intrinsic::named(callee).is_some_and(|(_, arity)| arity.contains(&given)),
                    };
                    assert!(fits, "`{name}` calls `{callee}` with {given} arguments");
                }
                false
            });
        }
    }
}
