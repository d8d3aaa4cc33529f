//! The functions that can't be written in the language itself.

mod blocks;
mod dice;
mod exploding;
mod extremes;
mod first;
mod lists;
mod numbers;
mod sorting;
mod stops;

use turnwright_syntax::Span;
use turnwright_syntax::ast::{Call, Expr};

use super::value::{Type, Value};
use super::{Lowered, Lowerer};

/// Each public function: how it is written, and the least and the most arguments that it takes.
const SIGNATURES: [(&str, &str, usize, usize); 32] = [
    ("floor", "x", 1, 1),
    ("ceil", "x", 1, 1),
    ("round", "x", 1, 1),
    ("mod", "a, b", 2, 2),
    ("pow", "x, exponent", 2, 2),
    ("sqrt", "x", 1, 1),
    ("min", "a, b, …", 1, usize::MAX),
    ("max", "a, b, …", 1, usize::MAX),
    ("count", "list, condition", 1, 2),
    ("sum", "list, value", 1, 2),
    ("product", "list, value", 1, 2),
    ("any", "list, condition", 1, 2),
    ("all", "list, condition", 2, 2),
    ("first", "list", 1, 1),
    ("find", "list, condition", 2, 2),
    ("position", "list, item", 2, 2),
    ("filter", "list, condition", 2, 2),
    ("map", "list, value", 2, 2),
    ("flat_map", "list, list_for_each", 2, 2),
    ("lowest", "list, key, …", 1, usize::MAX),
    ("highest", "list, key, …", 1, usize::MAX),
    ("sort", "list, key, …", 1, usize::MAX),
    ("dice", "count, sides", 2, 2),
    ("between", "low, high", 2, 2),
    ("chance", "probability", 1, 1),
    ("successes", "tries, probability", 2, 2),
    ("pick", "list, weight", 1, 2),
    ("status", "unit, status", 2, 2),
    ("record", "field = value, …", 0, 0),
    ("fail", "message, value, …", 1, usize::MAX),
    ("print", "value", 1, 1),
    ("together", "", 0, 0),
];

pub(super) const BUILT_IN: [&str; SIGNATURES.len()] = {
    let (mut names, mut at) = ([""; SIGNATURES.len()], 0);
    while at < names.len() {
        names[at] = SIGNATURES[at].0;
        at += 1;
    }
    names
};

impl Lowerer<'_> {
    /// `None` if there is no such function.
    pub(super) fn built_in(&mut self, call: &Call, span: &Span) -> Lowered<Option<Value>> {
        let (name, args) = (&*call.name.text, &call.args[..]);
        if name.starts_with('_') {
            return self.intrinsic(name, args, span);
        }
        let Some(&(_, params, least, most)) = SIGNATURES.iter().find(|signature| signature.0 == name) else {
            return Ok(None);
        };
        if !(least..=most).contains(&args.len()) || name != "record" && !call.named.is_empty() {
            return Err(self
                .mistake(span, format!("`{name}` doesn't take these arguments"))
                .help(format!("it is `{name}({params})`"))
                .into());
        }
        Ok(Some(match name {
            "floor" | "ceil" | "round" | "mod" | "pow" | "sqrt" | "min" | "max" => self.arithmetic(name, args, span)?,
            "lowest" | "highest" | "sort" => self.ranking(name, args, span)?,
            "dice" | "between" | "chance" | "successes" | "pick" => self.random(name, args, span)?,
            "status" => {
                let (unit, status) = (self.expr(&args[0])?, self.expr(&args[1])?);
                self.status_named(&unit, &status, span)?
            }
            "record" => self.record(call)?,
            "fail" => self.scripted_failure(args, span)?,
            "print" => {
                let value = self.expr(&args[0])?;
                self.print(value, span)?
            }
            "together" => return self.refuse(span, "this takes a block, as in `together { … }`"),
            _ => self.list_function(name, args, span)?,
        }))
    }

    fn record(&mut self, call: &Call) -> Lowered<Value> {
        let field = |(name, expr): &(turnwright_syntax::ast::Word, Expr)| {
            let value = self.expr(expr)?;
            if value.type_of().is_some() {
                Ok((name.text.clone(), value))
            } else {
                self.expected("a plain value", &value, &expr.span)
            }
        };
        call.named.iter().map(field).collect::<Lowered<_>>().map(Value::Record)
    }

    fn scripted_failure(&mut self, args: &[Expr], span: &Span) -> Lowered<Value> {
        let values = args.iter().map(|arg| self.expr(arg)).collect::<Lowered<Vec<_>>>()?;
        match self
            .known_text(&values[0])
            .filter(|_| matches!(values[0], Value::Scalar(Type::Name, _)))
            .map(String::from)
        {
            Some(message) => self.fail(span, &message, &values[1..]),
            None => self.fail(span, "{}", &values[..1]),
        }
    }
}
