//! Laying a game file over one that it extends.

use turnwright_budget::poll;
use turnwright_syntax::{Datum, DatumKind, Member, Mistake};

use super::Format;
use super::format::GAME;
use super::shape::Shape;

/// The keys that make a declaration another kind of thing, for which an inherited plain value would make no sense.
const OTHER_KINDS: [&str; 6] = ["formula", "total", "columns", "fields", "like", "book"];

/// Records merge key by key, and anything else is replaced. A declaration's short form stands for one of its keys.
/// `keys` lead from the top of the file to `base`.
pub(super) fn overlay(base: &mut Datum, over: Datum, format: Format, keys: &mut Vec<String>) -> Result<(), Mistake> {
    let is_record = |datum: &Datum| matches!(datum.kind, DatumKind::Record(_));
    let short_key = short_key(keys, format).filter(|_| !has_any(base, &["formula"]) && !has_any(&over, &OTHER_KINDS));
    if let Some(key) = short_key.filter(|_| !is_record(base) && is_record(&over)) {
        base.kind = DatumKind::Record(vec![member(key, base.clone())]);
    }
    let takes_default = short_key == Some("default") || takes_default_in_every_format(base, keys);
    match (&mut base.kind, over.kind) {
        (DatumKind::Record(members), DatumKind::Record(added)) => {
            let inherited = members.len();
            for member in added {
                poll()?;
                match members[..inherited].iter_mut().find(|other| other.key == member.key) {
                    Some(other) => {
                        keys.push(member.key);
                        overlay(&mut other.value, member.value, format, keys)?;
                        keys.pop();
                    }
                    None => members.push(member),
                }
            }
        }
        (DatumKind::Record(members), kind) if takes_default => {
            members.retain(|member| member.key != "default");
            members.push(member("default", Datum { kind, span: over.span }));
        }
        (_, kind) => *base = Datum { kind, span: over.span },
    }
    Ok(())
}

/// The key that a plain value stands for here.
fn short_key(keys: &[String], format: Format) -> Option<&'static str> {
    match keys.iter().try_fold(GAME, |shape, key| shape.child(key, format))? {
        Shape::Short(key, _) if format.merges_short_forms() => Some(key),
        _ => None,
    }
}

fn takes_default_in_every_format(base: &Datum, keys: &[String]) -> bool {
    match keys.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["params", _] => has_any(base, &["default", "columns", "optional", "like", "fields"]),
        ["params", _, "fields", _] => true,
        [_, _] => has_any(base, &["default", "columns"]),
        _ => false,
    }
}

fn has_any(datum: &Datum, keys: &[&str]) -> bool {
    keys.iter().any(|key| datum.get(key).is_some())
}

fn member(key: &str, value: Datum) -> Member {
    Member { key: key.into(), span: value.span.clone(), value }
}
