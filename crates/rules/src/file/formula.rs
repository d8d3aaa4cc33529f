//! A parsed script, with its text.

use turnwright_budget::charge;
use turnwright_syntax::ast::{Expr, ExprKind};
use turnwright_syntax::{Datum, DatumKind, Mistake, Script, Span, parse_script};

use super::Mode;

/// About how many bytes of tokens and tree each byte of a script becomes.
const TREE_BYTES_PER_BYTE: usize = 64;

/// A script, wherever it was written.
#[derive(Debug)]
pub(crate) struct Formula {
    pub body: Expr,
    pub text: String,
    pub mode: Mode,
    /// Whether it is the engine's own, and so means the prelude's names and not the game's.
    pub internal: bool,
}

impl Formula {
    pub fn parse(text: &str, span: &Span, mode: Mode) -> Result<Formula, Mistake> {
        charge(Formula::bytes_for(text))?;
        Ok(Formula { body: parse_script(Script { text, span })?, text: text.into(), mode, internal: false })
    }

    /// About how many bytes a formula with this text takes.
    pub fn bytes_for(text: &str) -> usize {
        size_of::<Formula>() + text.len() * TREE_BYTES_PER_BYTE
    }

    /// A string is a script. A number, a flag or a list of names stands for itself.
    pub fn from_datum(datum: &Datum, mode: Mode) -> Result<Formula, Mistake> {
        match &datum.kind {
            DatumKind::Text(text) => Formula::parse(text, &datum.span, mode),
            _ => {
                charge(size_of::<Formula>() + 2 * datum.bytes())?;
                Ok(Formula { body: literal(datum)?, text: plain_text(datum), mode, internal: false })
            }
        }
    }

    /// The same, where text that can only be a name stands for that name.
    pub(super) fn from_name_or_datum(datum: &Datum, mode: Mode) -> Result<Formula, Mistake> {
        match datum.text().filter(|text| is_only_a_name(text)) {
            Some(name) => Ok(Formula { body: literal(datum)?, text: name.into(), mode, internal: false }),
            None => Formula::from_datum(datum, mode),
        }
    }
}

/// Whether text is no word of a script, and has none of the marks that a formula which gives a name would need.
fn is_only_a_name(text: &str) -> bool {
    let is_word = !text.starts_with(|first: char| first.is_ascii_digit())
        && text.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    !is_word
        && !text.contains(['(', '[', '{', '.', '?', '+', '\'', '"', '#', ';', '\n'])
        && !text.starts_with("return ")
}

fn literal(datum: &Datum) -> Result<Expr, Mistake> {
    let kind = match &datum.kind {
        DatumKind::Number(number) => ExprKind::Number(number.clone()),
        DatumKind::Flag(flag) => ExprKind::Flag(*flag),
        DatumKind::Text(text) => ExprKind::Text(text.clone()),
        DatumKind::List(items) => ExprKind::List(items.iter().map(literal).collect::<Result<_, _>>()?),
        DatumKind::Null | DatumKind::Record(_) => return Err(datum.expected("a number, or a script in quotes")),
    };
    Ok(Expr { kind, span: datum.span.clone() })
}

pub(super) fn plain_text(datum: &Datum) -> String {
    match &datum.kind {
        DatumKind::Null => "none".into(),
        DatumKind::Flag(flag) => flag.to_string(),
        DatumKind::Number(number) => number.to_string(),
        DatumKind::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
        DatumKind::List(items) => format!("[{}]", items.iter().map(plain_text).collect::<Vec<_>>().join(",")),
        DatumKind::Record(members) => {
            members.iter().map(|it| format!("{}={};", it.key, plain_text(&it.value))).collect()
        }
    }
}
