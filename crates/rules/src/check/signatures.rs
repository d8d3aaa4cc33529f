//! The signature of every function that a game can call, whether it is built in or written in the prelude.

use std::sync::LazyLock;

use super::HashMap;

/// Each has its head, what it gives, its effect, and which of the game's rules it runs.
///
/// In a head, `?` after a name marks a param that may be left out, and `…` one that may be repeated. [`Wanted`] has
/// the words for the types.
#[rustfmt::skip]
const SIGNATURES: &[(&str, Gives, Effect, Runs)] = {
    use Effect::*;
    &[
        // Numbers
        ("floor(x: root)", Gives::Number, Reads, Runs::Nothing),
        ("ceil(x: root)", Gives::Number, Reads, Runs::Nothing),
        ("round(x: root)", Gives::Number, Reads, Runs::Nothing),
        ("abs(x: number)", Gives::Number, Reads, Runs::Nothing),
        ("clamp(x: number, low: number, high: number)", Gives::Number, Reads, Runs::Nothing),
        ("mod(a: number, b: number)", Gives::Number, Reads, Runs::Nothing),
        ("pow(x: number, exponent: number)", Gives::Power, Reads, Runs::Nothing),
        ("sqrt(x: number)", Gives::Root, Reads, Runs::Nothing),
        ("min(a: number or list, b…: each number)", Gives::Number, Reads, Runs::Nothing),
        ("max(a: number or list, b…: each number)", Gives::Number, Reads, Runs::Nothing),
        // Lists
        ("count(list: list, condition?: each flag)", Gives::Number, Reads, Runs::Nothing),
        ("sum(list: list, value?: each number)", Gives::Number, Reads, Runs::Nothing),
        ("product(list: list, value?: each number)", Gives::Number, Reads, Runs::Nothing),
        ("any(list: list, condition?: each flag)", Gives::Flag, Reads, Runs::Nothing),
        ("all(list: list, condition: each flag)", Gives::Flag, Reads, Runs::Nothing),
        ("first(list: list)", Gives::Item, Reads, Runs::Nothing),
        ("last(list: list)", Gives::Item, Reads, Runs::Nothing),
        ("find(list: list, condition: each flag)", Gives::Item, Reads, Runs::Nothing),
        ("position(list: list, item: item)", Gives::Number, Reads, Runs::Nothing),
        ("filter(list: list, condition: each flag)", Gives::Items, Reads, Runs::Nothing),
        ("map(list: list, value: each plain)", Gives::Mapped, Reads, Runs::Nothing),
        ("flat_map(list: list, list_for_each: each list)", Gives::Mapped, Reads, Runs::Nothing),
        ("lowest(list: list, key…: each key)", Gives::Item, Reads, Runs::Nothing),
        ("highest(list: list, key…: each key)", Gives::Item, Reads, Runs::Nothing),
        ("sort(list: list, key…: each key)", Gives::Items, Reads, Runs::Nothing),
        ("reverse(list: list)", Gives::Items, Reads, Runs::Nothing),
        ("take(list: list, how_many: number)", Gives::Items, Reads, Runs::Nothing),
        ("drop(list: list, how_many: number)", Gives::Items, Reads, Runs::Nothing),
        ("unique(list: list)", Gives::Items, Reads, Runs::Nothing),
        ("without(list: list, item: item)", Gives::Items, Reads, Runs::Nothing),
        ("record(field: fields)", Gives::Record, Reads, Runs::Nothing),
        // Dice
        ("dice(count: number, sides: number)", Gives::Number, Rolls, Runs::Nothing),
        ("between(low: number, high: number)", Gives::Number, Rolls, Runs::Nothing),
        ("chance(probability: number)", Gives::Flag, Rolls, Runs::Nothing),
        ("successes(count: number, probability: number)", Gives::Number, Rolls, Runs::Nothing),
        ("pick(list: list, weight?: each weight)", Gives::Item, Rolls, Runs::Nothing),
        ("sample(list: list, how_many: number)", Gives::Items, Rolls, Runs::Nothing),
        ("shuffle(list: list)", Gives::Items, Rolls, Runs::Nothing),
        // Units and the field
        ("all_units()", Gives::Units, Reads, Runs::Nothing),
        ("living(side?: side)", Gives::Units, Reads, Runs::Nothing),
        ("allies(u: unit)", Gives::Units, Reads, Runs::Nothing),
        ("enemies(u: unit)", Gives::Units, Reads, Runs::Nothing),
        ("members(side: side)", Gives::Units, Reads, Runs::Nothing),
        ("fallen(side: side)", Gives::Units, Reads, Runs::Nothing),
        ("reserves(side: side)", Gives::Units, Reads, Runs::Nothing),
        ("neighbours(u: unit)", Gives::Units, Reads, Runs::Nothing),
        ("front(side: side)", Gives::Unit, Reads, Runs::Nothing),
        ("successor(u: unit, steps?: number)", Gives::Unit, Reads, Runs::Nothing),
        ("wave(side: side)", Gives::Number, Reads, Runs::Nothing),
        ("on_field(u: unit)", Gives::Flag, Reads, Runs::Nothing),
        ("switch(leaving: unit, entering: unit)", Gives::Flag, Changes, Runs::Nothing),
        ("enter(self: unit)", Gives::Flag, Changes, Runs::Nothing),
        ("leave(self: unit)", Gives::Flag, Changes, Runs::Nothing),
        ("summon(side: side, what: name, stats: fields)", Gives::Unit, Changes, Runs::Summon),
        // Health and death
        ("damage(target: unit, amount: number, kind?: name, source?: unit)", Gives::Number, Changes, Runs::Damage),
        ("heal(target: unit, amount: number, kind?: name, source?: unit)", Gives::Number, Changes, Runs::Healing),
        ("kill(u: unit)", Gives::Nothing, Changes, Runs::Nothing),
        ("revive(u: unit, hp?: number or none)", Gives::Flag, Changes, Runs::Revival),
        ("settle()", Gives::Nothing, Changes, Runs::Nothing),
        // Statuses
        ("has(u: unit, status: status)", Gives::Flag, Reads, Runs::Nothing),
        ("stacks(u: unit, status: status)", Gives::Number, Reads, Runs::Nothing),
        ("time_left(u: unit, status: status)", Gives::Number, Reads, Runs::Nothing),
        ("status(u: unit, status: status)", Gives::Held, Reads, Runs::Nothing),
        ("statuses(u: unit, status?: status)", Gives::HeldList, Reads, Runs::Nothing),
        ("is_stunned(u: unit)", Gives::Flag, Reads, Runs::Nothing),
        ("is_taunting(u: unit)", Gives::Flag, Reads, Runs::Nothing),
        ("apply(u: unit, status: status, lasts?: number or none, stacks?: number, fields: fields)",
            Gives::Flag, Changes, Runs::Apply),
        ("remove(u: unit, status: status, stacks?: number or none)", Gives::Nothing, Changes, Runs::Remove),
        ("cleanse(u: unit)", Gives::Nothing, MayChange, Runs::Remove),
        ("tick(clock: clock, u?: unit)", Gives::Nothing, MayChange, Runs::Tick),
        // Skills
        ("cooldown(u: unit, skill: skill)", Gives::Number, Reads, Runs::Nothing),
        ("charges(self: unit, skill: skill)", Gives::Number, Reads, Runs::Charges),
        ("can_use(self: unit, skill: skill)", Gives::Flag, Reads, Runs::Conditions),
        ("set_cooldown(u: unit, skill: skill, time: number)", Gives::Nothing, Changes, Runs::Nothing),
        ("set_charges(self: unit, skill: skill, left: number)", Gives::Nothing, Changes, Runs::Charges),
        ("refresh(u: unit)", Gives::Nothing, MayChange, Runs::Charges),
        ("use(self: unit, skill: skill, target?: unit)", Gives::Nothing, MayChange, Runs::Effect),
        // Turns and choices
        ("turn(u: unit)", Gives::Nothing, Changes, Runs::Turn),
        ("declare(u: unit, skill?: skill, target?: unit)", Gives::Nothing, Changes, Runs::Decision),
        ("resolve(u: unit)", Gives::Nothing, Changes, Runs::Turn),
        ("declared(u: unit)", Gives::Skill, Reads, Runs::Nothing),
        ("extra_turn(u: unit)", Gives::Nothing, Changes, Runs::Nothing),
        ("skip_turn(u: unit)", Gives::Nothing, Changes, Runs::Nothing),
        ("choose(self: unit, prompt: name, options: list)", Gives::Item, Changes, Runs::Answers),
        // The ending, and messages
        ("win(side: side, reason?: name)", Gives::Never, Decides, Runs::Nothing),
        ("draw(reason?: name)", Gives::Never, Decides, Runs::Nothing),
        ("last_side_standing()", Gives::Nothing, Decides, Runs::Tie),
        ("say(text: name, value…: plain)", Gives::Nothing, Says, Runs::Nothing),
        ("fail(message: plain, value…: plain)", Gives::Never, Reads, Runs::Nothing),
        ("print(value: plain)", Gives::Nothing, Prints, Runs::Nothing),
    ]
};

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
    LazyLock::new(|| SIGNATURES.iter().map(Signature::read).map(|it| (it.name, it)).collect());

pub(super) fn signature(name: &str) -> Option<&'static Signature> {
    BY_NAME.get(name)
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    BY_NAME.keys().copied()
}

impl Signature {
    fn read(&(head, gives, effect, runs): &(&'static str, Gives, Effect, Runs)) -> Signature {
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
