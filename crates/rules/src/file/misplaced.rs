//! Keys of the whole game that stand below a `[section]`, where TOML makes them names of the user's own.
//!
//! Many of them are good names too: a var `field`, a measure `deaths`, a table `skills`. So one is refused only if its
//! value is what the game's key would hold, and the game has no use for the name.

use turnwright_syntax::{Datum, DatumKind, Member, Mistake, Mistakes, canonical_tokens};

use super::extends::is_path;
use super::format::GAME;
use super::shape::Shape;
use super::{Format, gather};

pub(super) const MOVE_IT: &str = "move it above the first `[section]`";

pub(super) fn refuse_keys_below_sections(game: &Datum, format: Format) -> Result<(), Mistakes> {
    let mut suspects = Vec::new();
    if format.refuses_what_has_no_effect() {
        find_suspects(game, GAME, format, &mut Vec::new(), &mut suspects);
    }
    let judged = suspects.iter().map(|suspect| suspect.mistake(game, format).map_or(Ok(()), Err));
    gather(judged).map(drop)
}

/// A name of the user's that starts a line, and is also a key of the whole game.
struct Suspect<'a> {
    member: &'a Member,
    section: String,
    /// The shape that its value has where it stands.
    here: Shape,
    /// The shape that it would have at the top of the file.
    at_top: Shape,
}

fn find_suspects<'a>(
    datum: &'a Datum,
    shape: Shape,
    format: Format,
    path: &mut Vec<&'a str>,
    found: &mut Vec<Suspect<'a>>,
) {
    if matches!(shape, Shape::Data) {
        return;
    }
    if let DatumKind::List(items) = &datum.kind {
        items.iter().for_each(|item| find_suspects(item, shape, format, path, found));
    }
    for member in datum.members() {
        let Some(here) = shape.child(&member.key, format) else { continue };
        if let Some(top) = GAME.key(&member.key, format)
            && shape.key(&member.key, format).is_none()
            && member.span.source.text[..member.span.range().start].trim_end_matches([' ', '\t']).ends_with('\n')
        {
            found.push(Suspect { member, section: path.join("."), here, at_top: top.shape });
        }
        path.push(&member.key);
        find_suspects(&member.value, here, format, path, found);
        path.pop();
    }
}

impl Suspect<'_> {
    fn mistake(&self, game: &Datum, format: Format) -> Option<Mistake> {
        let Member { key, span, value } = self.member;
        let is_misplaced = match &value.kind {
            DatumKind::Record(members) => self.has_only_keys_of_top(members, format),
            // Scripts that read the round say nothing about this name.
            _ if key == "round" => value.text().is_some_and(is_turn_order),
            _ => self.has_value_of_top(game, format) && !self.is_used(game),
        };
        let help = match (self.here, &value.kind) {
            (Shape::Short(main, _), DatumKind::Number(_) | DatumKind::Text(_)) => {
                format!("{MOVE_IT}; for a name of your own, write `{key} = {{ {main} = … }}`")
            }
            _ => MOVE_IT.into(),
        };
        let message = || format!("`{key}` is a key of the whole game, but here it is a part of `{}`", self.section);
        is_misplaced.then(|| Mistake::at(span, message()).help(help))
    }

    /// As in `timing.scripts_finish = false`, or `params.power = 3`.
    fn has_only_keys_of_top(&self, members: &[Member], format: Format) -> bool {
        let span = &self.member.span;
        let is_dotted = span.source.text[span.range().end..].starts_with('.');
        let keys_in = |shape: Shape| members.iter().filter(|it| shape.key(&it.key, format).is_some()).count();
        match self.at_top {
            Shape::Record(_) => !members.is_empty() && keys_in(self.at_top) == members.len(),
            Shape::Map(_) => is_dotted && keys_in(self.here) == 0,
            _ => false,
        }
    }

    fn has_value_of_top(&self, game: &Datum, format: Format) -> bool {
        let value = &self.member.value;
        let items = if let DatumKind::List(items) = &value.kind { items } else { std::slice::from_ref(value) };
        let Some(first) = items.first() else { return false };
        let text = first.text().unwrap_or_default();
        let says = |words: &[&str]| has_token(text, words);
        match (&*self.member.key, &first.kind) {
            (_, DatumKind::Record(members)) => members.iter().any(|it| self.at_top.key(&it.key, format).is_some()),
            ("max_rounds" | "declarations" | "field", DatumKind::Number(count)) => !count.is_zero(),
            // A measure of this name tells whether the limit was reached.
            ("max_rounds", _) => !says(&["round", "rounds", "reason", "winner"]),
            ("field" | "declarations", _) => game.get("params").is_some_and(|params| params.get(text).is_some()),
            ("title", _) => text.contains(' ') && !text.contains('('),
            ("extends", _) => is_path(text) || format.builtin(text).is_some(),
            ("requires", _) => says(&["==", "!=", "<", "<=", ">", ">=", "in"]),
            ("dead_when", _) => says(&["self"]),
            ("ending", _) => text == "none" || calls(text, &["win", "draw", "last_side_standing"]),
            ("tie", _) => side_names(game).any(|side| side == text.trim_matches('\'')),
            _ => matches!(self.at_top, Shape::Word(words) if words.contains(&text)),
        }
    }

    /// No fight runs a question or a check, so what those name is still of no use.
    fn is_used(&self, game: &Datum) -> bool {
        let mut sections = game.members().iter().filter(|it| !["title", "questions", "checks"].contains(&&*it.key));
        sections.any(|section| self.is_named_in(&section.value))
    }

    fn is_named_in(&self, datum: &Datum) -> bool {
        let name = &*self.member.key;
        match &datum.kind {
            DatumKind::Text(text) => text.contains(name) && has_token(text, &[name]),
            DatumKind::List(items) => items.iter().any(|item| self.is_named_in(item)),
            _ => {
                let mut others = datum.members().iter().filter(|it| !std::ptr::eq(*it, self.member));
                others.any(|other| other.key == name || other.key != "about" && self.is_named_in(&other.value))
            }
        }
    }
}

/// A turn order gives turns, or calls a function that does. Unlike a skill, it has no `self` or `target`.
fn is_turn_order(script: &str) -> bool {
    let is_bare_call = matches!(canonical_tokens(script)[..], [_, "(", ")"]);
    (is_bare_call || calls(script, &["turn", "resolve"])) && !has_token(script, &["self", "target"])
}

fn calls(script: &str, functions: &[&str]) -> bool {
    canonical_tokens(script).windows(2).any(|pair| functions.contains(&pair[0]) && pair[1] == "(")
}

fn has_token(script: &str, tokens: &[&str]) -> bool {
    canonical_tokens(script).iter().any(|token| tokens.contains(token))
}

fn side_names(game: &Datum) -> impl Iterator<Item = &str> {
    let sides = if let Some(DatumKind::List(sides)) = game.get("sides").map(|it| &it.kind) { &sides[..] } else { &[] };
    sides.iter().filter_map(|side| side.get("name")?.text())
}
