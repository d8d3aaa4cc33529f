//! Conditions on a command's answer, in the expressions of the game language.

use serde_json::Value as Json;
use turnwright_ir::BinaryOp;
use turnwright_number::Number;
use turnwright_syntax::ast::{Call, Expr, ExprKind, Operator};
use turnwright_syntax::{Mistake, Mistakes, Script, Source, Span, parse_script};

/// An expression over the fields of a JSON answer, such as `win.heroes >= 0.6`.
pub struct Condition(Expr);

/// What a part of a condition gives. A missing figure is `Null`, and no comparison of size holds for it.
#[derive(Clone, PartialEq)]
enum Term<'a> {
    Null,
    Flag(bool),
    Number(Number),
    Name(&'a str),
    List(Vec<Term<'a>>),
    Object(&'a serde_json::Map<String, Json>),
}

struct Scope<'a> {
    answer: &'a Json,
    names: &'a [String],
}

impl Condition {
    /// `origin` says where the text came from, such as `--first`.
    pub fn parse(origin: &str, text: &str) -> Result<Condition, Mistakes> {
        Ok(Condition(parse_script(Script { text, span: &Source::whole(origin, text) })?))
    }

    /// `names` are the bare words that stand for themselves, such as sides and statuses of an answer.
    pub fn holds(&self, answer: &Json, names: &[String]) -> Result<bool, Mistakes> {
        Ok(Scope { answer, names }.flag(&self.0)?)
    }

    /// The value of an expression that gives a number, or `None` where a field is null.
    pub fn number(&self, answer: &Json, names: &[String]) -> Result<Option<Number>, Mistakes> {
        Ok(Scope { answer, names }.number(&self.0)?)
    }
}

fn term(json: &Json) -> Term<'_> {
    match json {
        Json::Null => Term::Null,
        Json::Bool(flag) => Term::Flag(*flag),
        Json::Number(number) => number.to_string().parse().map_or(Term::Null, Term::Number),
        Json::String(text) => text.parse().map_or(Term::Name(text), Term::Number),
        Json::Array(items) => Term::List(items.iter().map(term).collect()),
        Json::Object(fields) => Term::Object(fields),
    }
}

impl<'a> Scope<'a> {
    fn flag(&self, expr: &'a Expr) -> Result<bool, Mistake> {
        match self.term(expr)? {
            Term::Flag(flag) => Ok(flag),
            _ => Err(Mistake::at(&expr.span, "expected a condition, such as `rounds >= 8`")),
        }
    }

    fn number(&self, expr: &'a Expr) -> Result<Option<Number>, Mistake> {
        match self.term(expr)? {
            Term::Number(number) => Ok(Some(number)),
            Term::Null => Ok(None),
            _ => Err(Mistake::at(&expr.span, "expected a number")),
        }
    }

    fn term(&self, expr: &'a Expr) -> Result<Term<'a>, Mistake> {
        Ok(match &expr.kind {
            ExprKind::Number(number) => Term::Number(number.clone()),
            ExprKind::Flag(flag) => Term::Flag(*flag),
            ExprKind::None => Term::Null,
            ExprKind::Text(text) => Term::Name(text),
            ExprKind::Name(name) => self.lookup(name, &expr.span)?,
            ExprKind::List(items) => Term::List(items.iter().map(|item| self.term(item)).collect::<Result<_, _>>()?),
            ExprKind::Not(inner) => Term::Flag(!self.flag(inner)?),
            ExprKind::Negate(inner) => self.number(inner)?.map_or(Term::Null, |number| Term::Number(-&number)),
            ExprKind::Field(owner, name) => field(self.term(owner)?, Term::Name(&name.text), &name.span)?,
            ExprKind::Index(owner, keys) if keys.len() == 1 => {
                field(self.term(owner)?, self.term(&keys[0])?, &keys[0].span)?
            }
            ExprKind::Binary(operator, a, b) => self.operation(*operator, a, b, &expr.span)?,
            ExprKind::Call(call) => self.call(call)?,
            _ => return Err(Mistake::at(&expr.span, "a condition on an answer can't do this")),
        })
    }

    /// A field of the answer, a measure, or a name that stands for itself.
    fn lookup(&self, name: &'a str, span: &Span) -> Result<Term<'a>, Mistake> {
        let objects =
            [Some(self.answer), self.answer.get("measures")].into_iter().flatten().filter_map(Json::as_object);
        let named = || self.names.iter().any(|other| other == name).then_some(Term::Name(name));
        let known = objects.clone().flat_map(|object| object.keys()).chain(self.names);
        let found = objects.clone().find_map(|object| object.get(name)).map(term);
        found.or_else(named).or((name == "null").then_some(Term::Null)).ok_or_else(|| {
            let mistake = Mistake::unknown(span, "field or name", name, known);
            match self.answer["mean"].get(name) {
                Some(_) => mistake.help(format!("did you mean `mean.{name}`?")),
                None => mistake,
            }
        })
    }

    fn operation(&self, operator: Operator, a: &'a Expr, b: &'a Expr, span: &Span) -> Result<Term<'a>, Mistake> {
        let (op, a, b) = match operator {
            // Both sides are read, so that a misspelling shows whatever the answer.
            Operator::And => return Ok(Term::Flag(self.flag(a)? & self.flag(b)?)),
            Operator::Or => return Ok(Term::Flag(self.flag(a)? | self.flag(b)?)),
            Operator::Equal | Operator::NotEqual => {
                return Ok(Term::Flag((self.term(a)? == self.term(b)?) == (operator == Operator::Equal)));
            }
            Operator::Otherwise => {
                return self.term(a).and_then(|first| if first == Term::Null { self.term(b) } else { Ok(first) });
            }
            Operator::In => return self.contains(a, b).map(Term::Flag),
            Operator::Range => return Err(Mistake::at(span, "a range goes after `in`")),
            Operator::Less => (BinaryOp::Lt, a, b),
            Operator::AtMost => (BinaryOp::Le, a, b),
            Operator::Greater => (BinaryOp::Lt, b, a),
            Operator::AtLeast => (BinaryOp::Le, b, a),
            Operator::Add => (BinaryOp::Add, a, b),
            Operator::Subtract => (BinaryOp::Sub, a, b),
            Operator::Multiply => (BinaryOp::Mul, a, b),
            Operator::Divide => (BinaryOp::Div, a, b),
        };
        let result = self
            .number(a)?
            .zip(self.number(b)?)
            .map(|(a, b)| op.apply(&a, &b).ok_or_else(|| Mistake::at(span, "this divides by zero")));
        Ok(match (op, result.transpose()?) {
            (BinaryOp::Lt | BinaryOp::Le, result) => Term::Flag(result == Some(Number::ONE)),
            (_, result) => result.map_or(Term::Null, Term::Number),
        })
    }

    fn contains(&self, item: &'a Expr, whole: &'a Expr) -> Result<bool, Mistake> {
        if let ExprKind::Binary(Operator::Range, low, high) = &whole.kind {
            let (item, low, high) = (self.number(item)?, self.number(low)?, self.number(high)?);
            return Ok(low.is_some() && low <= item && item <= high);
        }
        match self.term(whole)? {
            Term::List(items) => Ok(items.contains(&self.term(item)?)),
            _ => Err(Mistake::at(&whole.span, "expected a list or a range")),
        }
    }

    fn call(&self, call: &'a Call) -> Result<Term<'a>, Mistake> {
        if let ("count", [list]) = (&*call.name.text, &call.args[..]) {
            let Term::List(items) = self.term(list)? else { return Err(Mistake::at(&list.span, "expected a list")) };
            return Ok(Term::Number((items.len() as i64).into()));
        }
        let numbers: Option<Vec<Number>> = call.args.iter().map(|arg| self.number(arg)).collect::<Result<_, _>>()?;
        let result = match (&*call.name.text, numbers.as_deref()) {
            ("abs" | "floor" | "min" | "max", None) => None,
            ("abs", Some([x])) => Some(x.clone().max(-x)),
            ("floor", Some([x])) => Some(x.floor()),
            ("min", Some(all @ [_, ..])) => all.iter().min().cloned(),
            ("max", Some(all @ [_, ..])) => all.iter().max().cloned(),
            _ => {
                return Err(Mistake::at(
                    &call.name.span,
                    "a condition may call abs(x), floor(x), min(a, b), max(a, b) and count(list)",
                ));
            }
        };
        Ok(result.map_or(Term::Null, Term::Number))
    }
}

fn field<'a>(owner: Term<'a>, key: Term<'a>, span: &Span) -> Result<Term<'a>, Mistake> {
    match (owner, key) {
        (Term::Null, _) => Ok(Term::Null),
        (Term::Object(fields), Term::Name(name)) => {
            let stat = || fields.get("stats")?.get(name);
            fields.get(name).or_else(stat).map(term).ok_or_else(|| Mistake::unknown(span, "field", name, fields.keys()))
        }
        (Term::List(items), Term::Number(index)) => {
            let item = index.to_index().and_then(|index| items.get(index));
            item.cloned().ok_or_else(|| {
                Mistake::at(
                    span,
                    format!("there is no item {index} in this list of {}, which counts from 0", items.len()),
                )
            })
        }
        _ => Err(Mistake::at(span, "what comes before this has no such part")),
    }
}
