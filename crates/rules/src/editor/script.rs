//! The words that can come next in a script.

use std::collections::{HashMap, HashSet};

use turnwright_syntax::ast::{Expr, ExprKind};
use turnwright_syntax::unfinished::{CURSOR, is_in_name};
use turnwright_syntax::{KEYWORDS, Span};

use super::declared::declared;
use super::{Sort, Symbol};
use crate::check::{Surroundings, built_in_functions, symbols_at_cursor};
use crate::model::FormulaKey;
use crate::world::{TARGETS, World};

/// The sorts of name that stand for themselves, with or without quotes.
const WORDS: [Sort; 5] = [Sort::Skill, Sort::Status, Sort::Tactics, Sort::Clock, Sort::Name];

/// What can stand for the cursor in a script under the keys `path`, which was written at `place`.
pub(super) fn symbols_in_script(
    world: Option<&World>,
    script: &Expr,
    path: &[&str],
    place: Option<Span>,
) -> Vec<Symbol> {
    let is_field = script.any(&mut |part| matches!(&part.kind, ExprKind::Field(_, field) if field.text == CURSOR));
    let is_target = matches!(path, ["skills", _, "target"] | ["every_skill", "target"] | ["targets", _]);
    let mut found = Vec::new();
    if is_target && matches!(script.kind, ExprKind::Name(_)) {
        found.extend(target_words(world));
    }
    if let Some(world) = world {
        // The loader takes the list out of `one(list)` and `each(list)`.
        let script = match &script.kind {
            ExprKind::Call(call) if is_target && ["one", "each"].contains(&&*call.name.text) => {
                call.args.first().unwrap_or(script)
            }
            _ => script,
        };
        let around = match path {
            _ if is_target => Surroundings::Rule(FormulaKey::Candidates),
            ["skills" | "every_skill", ..] => Surroundings::Rule(FormulaKey::Do),
            ["stats", ..] => Surroundings::Stat,
            ["sides", "units" | "summons", key] if !["count", "each"].contains(key) => Surroundings::Unit,
            _ => Surroundings::Game,
        };
        found.extend(with_declarations(world, symbols_at_cursor(world, script, place, around)));
        if !is_field {
            let is_bare = |word: &Symbol| word.name.chars().all(is_in_name) && !word.name.starts_with(char::is_numeric);
            found.extend(names_in_quotes(world).into_iter().filter(is_bare));
            found.extend(declared(world, Sort::Function));
        }
    }
    if !is_field {
        found.extend(built_in_functions());
        found.extend(KEYWORDS.map(|word| Symbol::new(Sort::Keyword, word, "")));
        found.extend(BLOCKS.map(|(word, about)| Symbol::new(Sort::Keyword, word, "").with_help(Some(about))));
    }
    // A function and a value may share a name, as `stacks` does.
    let mut seen = HashSet::new();
    found.retain(|symbol| seen.insert((symbol.name.clone(), symbol.kind == Sort::Function)));
    found
}

const BLOCKS: [(&str, &str); 3] = [
    ("together", "In `together { … }`, damage, healing and statuses are worked out at once, and land at the end."),
    ("settle_after", "In `settle_after { … }`, deaths wait for the end."),
    ("acting", "In `acting(unit) { … }`, the unit is `self`, and the source of damage and healing."),
];

/// Every name that the game declares.
pub(super) fn names_in_quotes(world: &World) -> Vec<Symbol> {
    let mut seen = HashSet::new();
    let words = [Sort::Side].into_iter().chain(WORDS).flat_map(|sort| declared(world, sort));
    words.filter(|word| seen.insert(word.name.clone())).collect()
}

/// The functions that a call may name.
pub(super) fn functions(world: Option<&World>) -> Vec<Symbol> {
    world.into_iter().flat_map(|world| declared(world, Sort::Function)).chain(built_in_functions()).collect()
}

fn target_words(world: Option<&World>) -> impl Iterator<Item = Symbol> {
    let own = world.into_iter().flat_map(|world| &world.model().targets).map(|it| (&*it.name.text, &*it.formula.text));
    let word = |(name, script): (&str, &str)| Symbol {
        value: Some(script.trim().into()),
        ..Symbol::new(Sort::Setting, name, "target")
    };
    let blocks =
        [("one", "One of the list is chosen."), ("each", "Every unit of the list, as it is when the skill lands.")];
    let blocks = blocks.map(|(name, about)| Symbol::new(Sort::Function, name, "(list: units)").with_help(Some(about)));
    own.chain(TARGETS).map(word).chain(blocks)
}

/// The checker knows each symbol's type, and its declaration has the help and the value.
fn with_declarations(world: &World, mut found: Vec<Symbol>) -> Vec<Symbol> {
    let all = [Sort::Param, Sort::Stat, Sort::Var, Sort::Measure].into_iter().flat_map(|sort| declared(world, sort));
    let mut all: HashMap<(Sort, String), Symbol> = all.map(|it| ((it.kind, it.name.clone()), it)).collect();
    for symbol in &mut found {
        if let Some(declaration) = all.remove(&(symbol.kind, symbol.name.clone())) {
            (symbol.help, symbol.value) = (declaration.help, declaration.value);
        }
    }
    found
}
