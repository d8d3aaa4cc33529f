//! What a function takes, gives and does.

use std::sync::LazyLock;

use super::HashMap;
use super::functions::FUNCTIONS;
use super::symbol::Symbol;
use crate::file::shape::Sort;

pub(super) struct Signature {
    pub name: &'static str,
    /// Those that can be given by position.
    pub params: Vec<Param>,
    /// Whether the last may be repeated.
    pub repeats_last: bool,
    /// Whether it takes further arguments, under any names.
    pub takes_fields: bool,
    pub gives: Gives,
    pub effect: Effect,
    pub runs: Runs,
}

pub(super) struct Param {
    pub name: &'static str,
    pub wanted: Wanted,
    pub is_optional: bool,
}

/// What an argument must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Number,
    NumberOrNone,
    /// A number, or a root to round.
    Root,
    NumberOrList,
    Name,
    Side,
    Unit,
    Skill,
    /// The name or the tag of a status, or a held one.
    Status,
    Clock,
    Plain,
    List,
    /// What can be compared with the items of the list.
    Item,
    // These are worked out for each item of the list.
    EachFlag,
    /// If it is left out, the items must be numbers.
    EachNumber,
    EachWeight,
    /// If it is left out, the items must be keys.
    EachKey,
    EachPlain,
    EachList,
}

/// The type of a function's result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gives {
    Nothing,
    Never,
    Number,
    Root,
    /// A number, or a root if the exponent isn't whole.
    Power,
    Flag,
    Unit,
    Units,
    Skill,
    Held,
    HeldList,
    /// A record of the fields that it is given.
    Record,
    /// An item of its list.
    Item,
    /// A list of such items.
    Items,
    /// A list of what it works out for each item.
    Mapped,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Reads,
    Rolls,
    Changes,
    /// It changes the fight, unless the game has nothing for it to work on.
    MayChange,
    /// It can end the fight.
    Decides,
    /// It writes a note, whose text has a gap for each value.
    Says,
    Prints,
}

/// Which of the game's rules a function runs, beside those that every fight does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Runs {
    Nothing,
    Damage,
    Healing,
    Revival,
    Summon,
    Apply,
    Remove,
    Tick,
    /// A skill's `charges`.
    Charges,
    /// All that decides whether a skill can be used.
    Conditions,
    /// A skill's `do`.
    Effect,
    Decision,
    Turn,
    Answers,
    Tie,
}

static BY_NAME: LazyLock<HashMap<&str, Signature>> =
    LazyLock::new(|| FUNCTIONS.iter().map(Signature::read).map(|it| (it.name, it)).collect());

pub(super) fn signature(name: &str) -> Option<&'static Signature> {
    BY_NAME.get(name)
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    BY_NAME.keys().copied()
}

/// Each function, with its head and its help.
pub(crate) fn built_in_functions() -> impl Iterator<Item = Symbol> {
    FUNCTIONS.iter().map(|&(head, gives, _, _, about)| {
        let (name, params) = head.split_at(head.find('(').expect("a head has brackets"));
        let result = gives.word().map_or(String::new(), |word| format!(" → {word}"));
        Symbol::new(Sort::Function, name, format!("{params}{result}")).with_help(Some(about))
    })
}

impl Gives {
    fn word(self) -> Option<&'static str> {
        Some(match self {
            Gives::Nothing | Gives::Never => return None,
            Gives::Number | Gives::Power => "number",
            Gives::Root => "root",
            Gives::Flag => "flag",
            Gives::Unit => "unit",
            Gives::Units => "units",
            Gives::Skill => "skill",
            Gives::Held => "status",
            Gives::HeldList => "statuses",
            Gives::Record => "record",
            Gives::Item => "item",
            Gives::Items | Gives::Mapped => "list",
        })
    }
}

impl Signature {
    pub fn only_gives_a_value(&self) -> bool {
        matches!(self.effect, Effect::Reads | Effect::Rolls) && self.gives != Gives::Never
    }

    fn read(&(head, gives, effect, runs, _): &(&'static str, Gives, Effect, Runs, &str)) -> Signature {
        let (name, params) = head.trim_end_matches(')').split_once('(').expect("a head has brackets");
        let params: Vec<(&str, &str)> = params.split(", ").filter_map(|param| param.split_once(": ")).collect();
        let param = |&(name, wanted): &(&'static str, &str)| Param {
            name: name.trim_end_matches(['?', '…']),
            wanted: Wanted::named(wanted),
            is_optional: name.ends_with(['?', '…']),
        };
        Signature {
            name,
            params: params.iter().filter(|(_, wanted)| *wanted != "fields").map(param).collect(),
            repeats_last: params.iter().any(|(name, _)| name.ends_with('…')),
            takes_fields: params.iter().any(|(_, wanted)| *wanted == "fields"),
            gives,
            effect,
            runs,
        }
    }
}

impl Wanted {
    pub fn is_for_each_item(self) -> bool {
        use Wanted::*;
        matches!(self, EachFlag | EachNumber | EachWeight | EachKey | EachPlain | EachList)
    }

    fn named(word: &str) -> Wanted {
        match word {
            "number" => Wanted::Number,
            "number or none" => Wanted::NumberOrNone,
            "root" => Wanted::Root,
            "number or list" => Wanted::NumberOrList,
            "name" => Wanted::Name,
            "side" => Wanted::Side,
            "unit" => Wanted::Unit,
            "skill" => Wanted::Skill,
            "status" => Wanted::Status,
            "clock" => Wanted::Clock,
            "plain" => Wanted::Plain,
            "list" => Wanted::List,
            "item" => Wanted::Item,
            "each flag" => Wanted::EachFlag,
            "each number" => Wanted::EachNumber,
            "each weight" => Wanted::EachWeight,
            "each key" => Wanted::EachKey,
            "each plain" => Wanted::EachPlain,
            "each list" => Wanted::EachList,
            _ => panic!("a signature has the unknown type `{word}`"),
        }
    }
}

#[test]
fn every_public_function_of_the_prelude_has_a_signature_with_its_params() {
    use crate::lower::prelude;
    for name in prelude::names().filter(|name| !name.starts_with('_')) {
        let signature = signature(name).unwrap_or_else(|| panic!("`{name}` has no signature"));
        let is_rest = |annotation: &turnwright_syntax::ast::Word| ["rest", "values"].contains(&&*annotation.text);
        let written = prelude::known(name, crate::Format::LATEST)
            .params
            .iter()
            .filter(|it| !it.0.annotation.as_ref().is_some_and(is_rest));
        let written: Vec<_> = written.map(|(param, default)| (&*param.name.text, default.is_some())).collect();
        let plain = &signature.params[..signature.params.len() - usize::from(signature.repeats_last)];
        let listed: Vec<_> = plain.iter().map(|param| (param.name, param.is_optional)).collect();
        assert_eq!(listed, written, "the params of `{name}`");
    }
}
