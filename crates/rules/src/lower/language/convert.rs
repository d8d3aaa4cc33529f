//! Taking a value as the type that is wanted.

use std::fmt::Display;

use turnwright_ir::{BinaryOp, Operand};
use turnwright_syntax::ast::Word;
use turnwright_syntax::{Mistake, Span};

use crate::lower::value::{Among, List, Run, Source, Type, Value};
use crate::lower::{Lowered, Lowerer};

const ANNOTATIONS: [&str; 11] =
    ["number", "flag", "name", "side", "unit", "skill", "status", "numbers", "names", "units", "skills"];

impl Lowerer<'_> {
    pub(in crate::lower) fn describe(&self, value: &Value) -> String {
        match value {
            Value::Nothing(_) => "no value".into(),
            Value::Scalar(of, _) => self.describe_type(of),
            Value::Record(_) if value.as_status().is_some() => "a unit's status".into(),
            Value::Record(_) => "a record".into(),
            Value::List(_) | Value::Pile(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
            Value::Root(..) => "a root that hasn't been rounded".into(),
            Value::Base(_) => "a unit's base stats".into(),
            Value::Node(_) | Value::Store(_) => "a part of the game".into(),
        }
    }

    fn describe_type(&self, of: &Type) -> String {
        match of {
            Type::None => "none".into(),
            Type::Number => "a number".into(),
            Type::Flag => "true or false".into(),
            Type::Name => "a name".into(),
            Type::Side => "a side".into(),
            Type::Unit(_) => "a unit".into(),
            &Type::Row(table, _) if table == self.world.skills => "a skill".into(),
            &Type::Row(table, _) => format!("a row of `{}`", self.world.tables[table].spec.name),
            Type::Record(_) if !of.is_status() => "a record".into(),
            Type::Record(_) | Type::Entry(_) => "a unit's status".into(),
        }
    }

    pub(in crate::lower) fn expected<T>(&self, wanted: &str, found: &Value, span: &Span) -> Lowered<T> {
        let mistake = self.mistake(span, format!("expected {wanted}, but this gives {}", self.describe(found)));
        Err(match found {
            Value::Nothing(Some(why)) => mistake.help(&**why),
            Value::Root(..) => {
                mistake.help("put it straight inside `floor`, `ceil` or `round`, as in `floor(10 * sqrt(x))`")
            }
            Value::Scalar(Type::Name, _) if self.known_text(found).is_some() && wanted == "a number" => {
                mistake.help("a stat is written with its unit, as in `self.attack`")
            }
            Value::Scalar(..) if wanted == "a list" => mistake.help("a list of one item is written `[item]`"),
            _ => mistake,
        }
        .into())
    }

    pub(in crate::lower) fn operand(&mut self, value: &Value, wanted: &Type, span: &Span) -> Lowered<Operand> {
        match (value, wanted) {
            (Value::Scalar(of, part), _) if of == wanted => Ok(part.clone()),
            _ => Ok(self.convert(value, wanted, span)?.part()),
        }
    }

    /// The registers of a value, in a type that holds it.
    pub(in crate::lower) fn parts_as(&mut self, value: &Value, wanted: &Type) -> Lowered<Vec<Operand>> {
        Ok(self.convert(value, wanted, &self.site.clone())?.parts())
    }

    /// The value as this sort of type, with all that is known of which unit or row it is.
    pub(in crate::lower) fn convert(&mut self, value: &Value, wanted: &Type, span: &Span) -> Lowered<Value> {
        let (world, known) = (self.world, value.known());
        match (value, wanted) {
            (Value::Record(fields), Type::Record(types))
                if fields.iter().map(|it| &it.0).eq(types.iter().map(|it| &it.0)) =>
            {
                let field = |((name, value), (_, of)): (&(String, Value), &(String, Type))| {
                    Ok((name.clone(), self.convert(value, of, span)?))
                };
                Ok(Value::Record(fields.iter().zip(types.iter()).map(field).collect::<Lowered<_>>()?))
            }
            (Value::Scalar(Type::Row(a, _), _), Type::Row(b, _)) if a == b => Ok(value.clone()),
            (Value::Scalar(Type::Unit(_), _), Type::Unit(_)) | (Value::Scalar(Type::Entry(_), _), Type::Entry(_)) => {
                Ok(value.clone())
            }
            (Value::Record(_), Type::Name) if value.as_status().is_some() => self.status_name(value),
            (Value::Scalar(of, _), _) if of == wanted => Ok(value.clone()),
            (Value::Scalar(Type::None, _), _) if !matches!(wanted, Type::Number | Type::Flag) => Ok(wanted.blank()),
            (Value::Scalar(Type::Side, side), Type::Name) => Ok(Value::Scalar(Type::Name, side.clone())),
            (&Value::Scalar(Type::Row(table, _), _), Type::Name) if world.tables[table].naming().is_some() => {
                Ok(self.row_name(value))
            }
            // A side may have the name of the table of its units.
            (&Value::Table(table), Type::Side) if world.has_side(&world.tables[table].spec.name) => {
                Ok(Value::Scalar(Type::Side, self.intern(&world.tables[table].spec.name).into()))
            }
            (Value::Scalar(Type::Name, name), Type::Side) => {
                if let Some(name) = known.filter(|&name| name >= world.side_names().len() as i64) {
                    return Err(
                        Mistake::unknown(&self.place(span), "side", self.text_of(name), world.side_names()).into()
                    );
                }
                let is_side = self.code.binary(BinaryOp::Lt, name.clone(), world.side_names().len() as i64);
                self.ensure(is_side, span, "{} is no side", std::slice::from_ref(value))?;
                Ok(Value::Scalar(Type::Side, name.clone()))
            }
            (Value::Scalar(Type::Name, _), &Type::Row(table, _))
                if table == world.skills || world.tables[table].spec.key.len() == 1 =>
            {
                self.named_row(table, value, span)
            }
            _ => self.expected(&self.describe_type(wanted), value, span),
        }
    }

    pub(in crate::lower) fn skill(&mut self, value: &Value, span: &Span) -> Lowered<Value> {
        self.convert(value, &Type::Row(self.world.skills, Among::ANY), span)
    }

    /// A unit, a row or a side that must not be none.
    pub(in crate::lower) fn required(&mut self, value: &Value, message: impl Display, span: &Span) -> Lowered<Value> {
        let missing = self.is_none(value);
        let there = self.code.not(missing);
        self.ensure(there, span, message, &[])?;
        self.some(value)
    }

    pub(in crate::lower) fn as_list(&mut self, value: Value, span: &Span) -> Lowered<List> {
        match value {
            Value::List(list) => Ok(list),
            Value::Node(node) => {
                Ok(List::plain(node.children().iter().map(|child| self.node_value(child)).collect::<Vec<_>>()))
            }
            Value::Pile(pile) => {
                let len = self.load(pile.used, 0.into(), Among::ANY);
                let list = self.filled(&pile, len, pile.item.sides());
                self.copied(&[list])
            }
            Value::Table(table) => {
                let rows = self.world.tables[table].table.rows;
                let item = Type::Row(table, Among { mask: u64::MAX, none: false });
                self.run(
                    item,
                    Run { source: Source::Counting, start: 0.into(), len: (rows as i64).into(), most: Some(rows) },
                )
            }
            other => self.expected("a list", &other, span),
        }
    }

    /// The type that an annotation names, and whether it is a list of them.
    pub(super) fn annotated_type(&self, annotation: &Word) -> Lowered<(Type, bool)> {
        let word = annotation.text.trim_end_matches('?');
        let of = match word {
            "number" | "numbers" => Type::Number,
            "flag" => Type::Flag,
            "name" | "names" | "status" | "clock" => Type::Name,
            "side" => Type::Side,
            "unit" | "units" => Type::Unit(Among::ANY),
            "skill" | "skills" => Type::Row(self.world.skills, Among::ANY),
            _ => return Err(Mistake::unknown(&annotation.span, "type", word, ANNOTATIONS).into()),
        };
        Ok((of, word.ends_with('s') && word != "status"))
    }

    /// A value for a local or a param that declares its type. `span` is the value's place.
    pub(super) fn annotated(&mut self, value: Value, name: &str, annotation: &Word, span: &Span) -> Lowered<Value> {
        let (of, is_list) = self.annotated_type(annotation)?;
        if is_list {
            let list = self.as_list(value, span)?;
            let converted =
                self.collect(&list, &mut |this, item| Ok(List::plain([this.convert(&item, &of, span)?])))?;
            return Ok(Value::List(if converted.item == Type::None {
                List { item: of, ..converted }
            } else {
                converted
            }));
        }
        let value = self.convert(&value, &of, span)?;
        let known: Vec<&str> = match &*annotation.text {
            "status" if self.known_text(&value).is_none_or(|name| self.world.statuses.is_word(name)) => {
                return Ok(value);
            }
            "status" => self.world.status_words().collect(),
            "clock" => self.world.clocks().collect(),
            "unit" | "skill" | "side" => {
                return self.required(
                    &value,
                    format_args!("what is given for `{name}` is none, but must be a {}", annotation.text),
                    span,
                );
            }
            _ => return Ok(value),
        };
        match self.known_text(&value) {
            Some(text) if !known.contains(&text) => {
                Err(Mistake::unknown(&self.place(span), &annotation.text, text, known).into())
            }
            None if annotation.text == "clock" => self.refuse(span, "the clock must be known on loading"),
            _ => Ok(value),
        }
    }
}
