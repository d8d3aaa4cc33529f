//! Builds typed events from the fields of a machine's events.

use std::slice::Iter;

use serde_json::{Map, json};
use turnwright_number::Number;
use turnwright_rules::{Field, Legend};

use super::{Event, Hit, Modifier};
use crate::{Action, Named, Step, Unavailable, Value};

/// The fields of one event, by name.
///
/// Each getter moves its field out, and gives `None` if the field has the wrong type. An absent field is null.
pub(super) struct Fields<'a>(Vec<(&'a str, Content<'a>)>);

enum Content<'a> {
    Value(Value),
    Record(Fields<'a>),
}

impl<'a> Fields<'a> {
    /// Fills the fields of `shape` in order, from `args` and from the `items` of its lists.
    pub fn new(
        legend: &Legend,
        shape: &'a [(String, Field)],
        args: &mut dyn Iterator<Item = Number>,
        items: &mut Iter<'_, Value>,
    ) -> Option<Fields<'a>> {
        let mut fields = Vec::with_capacity(shape.len());
        for (name, field) in shape {
            let content = match field {
                Field::One(kind) => Content::Value(Value::from_cell(legend, *kind, args.next()?)),
                Field::List => Content::Value(Value::List(items.take(args.next()?.to_index()?).cloned().collect())),
                Field::Text(text) => Content::Value(Value::from_text(text)),
                Field::Record(inner) => Content::Record(Fields::new(legend, inner, args, items)?),
            };
            fields.push((name.as_str(), content));
        }
        Some(Fields(fields))
    }

    /// The engine's event called `name`.
    pub fn event(&mut self, name: &str) -> Option<Event> {
        Some(match name {
            "round" => Event::Round { round: self.round()? },
            "choice" => Event::Choice(self.step()?),
            "damage" => Event::Damage(self.hit()?),
            "heal" => Event::Heal(self.hit()?),
            "modifier" => Event::Modifier(Modifier {
                by: self.value("by")?,
                unit: self.optional_unit("unit")?,
                before: self.number("before")?,
                after: self.number("after")?,
            }),
            "stat" => Event::Stat {
                unit: self.unit()?,
                stat: self.text("stat")?,
                before: self.value("before")?,
                after: self.value("after")?,
            },
            "status" => Event::Status {
                unit: self.unit()?,
                status: self.text("status")?,
                stacks: self.number("stacks")?,
                time: self.optional_number("time")?,
                instance: self.instance()?,
                source: self.optional_unit("source")?,
            },
            "status_field" => Event::StatusField {
                unit: self.unit()?,
                status: self.text("status")?,
                field: self.text("field")?,
                before: self.value("before")?,
                after: self.value("after")?,
                of_units: self.of_units(),
                instance: self.instance()?,
            },
            "cooldown" => {
                Event::Cooldown { unit: self.unit()?, skill: self.text("skill")?, time: self.number("time")? }
            }
            "charges" => Event::Charges { unit: self.unit()?, skill: self.text("skill")?, left: self.number("left")? },
            "death" => Event::Death { unit: self.unit()? },
            "revival" => Event::Revival { unit: self.unit()? },
            "replacement" => Event::Replacement { unit: self.unit()? },
            "withdrawal" => Event::Withdrawal { unit: self.unit()? },
            "leave" => Event::Leave { unit: self.unit()? },
            "wave" => Event::Wave { side: self.text("side")?, wave: self.number("wave")? },
            "extra_turn" => Event::ExtraTurn { unit: self.unit()? },
            "summon" => Event::Summon {
                unit: self.unit()?,
                name: self.text("name")?,
                side: self.text("side")?,
                stats: self.record("stats")?,
            },
            "var" => Event::Var {
                name: self.text("name")?,
                before: self.value("before")?,
                after: self.value("after")?,
                of_units: self.of_units(),
            },
            "fizzle" => {
                Event::Fizzle { unit: self.unit()?, skill: self.text("skill")?, target: self.optional_unit("target")? }
            }
            "retarget" => Event::Retarget {
                unit: self.unit()?,
                skill: self.text("skill")?,
                target: self.optional_unit("target")?,
            },
            "skip" => Event::Skip { unit: self.unit()?, why: self.value("why")? },
            "immune" => Event::Immune { unit: self.unit()?, status: self.text("status")? },
            "note" => Event::Note {
                unit: self.optional_unit("unit")?,
                text: self.value("text")?,
                values: self.list("values")?,
                units: self.list("units")?.iter().map(|id| id.number()?.to_index()).collect(),
            },
            _ => return None,
        })
    }

    /// A `choice` or an `option`.
    pub fn step(&mut self) -> Option<Step> {
        let action = if self.0.iter().any(|(name, _)| *name == "skill") {
            let (skill, target) = (self.text("skill")?, self.optional_unit("target")?);
            Action::Skill { label: self.text("label").unwrap_or_else(|| skill.clone()), skill, target }
        } else {
            Action::Answer { prompt: self.text("prompt")?, option: self.value("option")?, of_units: self.of_units() }
        };
        Some(Step { round: self.round()?, unit: self.optional_unit("unit")?, action })
    }

    pub fn unavailable(&mut self) -> Option<Unavailable> {
        Some(Unavailable { skill: self.text("skill")?, label: self.text("label")?, why: self.text("why")? })
    }

    pub fn value(&mut self, name: &str) -> Option<Value> {
        match self.take(name) {
            Content::Value(value) => Some(value),
            Content::Record(_) => None,
        }
    }

    fn hit(&mut self) -> Option<Hit> {
        Some(Hit {
            source: self.optional_unit("source")?,
            target: self.number("target")?.to_index()?,
            amount: self.number("amount")?,
            before: self.number("before")?,
            after: self.number("after")?,
            raw: self.optional_number("raw")?,
            status: self.text("status"),
        })
    }

    fn take(&mut self, name: &str) -> Content<'a> {
        let position = self.0.iter().position(|(other, _)| *other == name);
        position.map_or(Content::Value(Value::Null), |position| self.0.swap_remove(position).1)
    }

    fn record(&mut self, name: &str) -> Option<Named<Value>> {
        let Content::Record(Fields(fields)) = self.take(name) else { return None };
        let entry = |(name, content)| if let Content::Value(value) = content { Some((name, value)) } else { None };
        fields.into_iter().map(entry).collect()
    }

    fn list(&mut self, name: &str) -> Option<Vec<Value>> {
        match self.value(name)? {
            Value::Null => Some(Vec::new()),
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    fn instance(&mut self) -> Option<Option<u64>> {
        self.optional_number("instance")?.map_or(Some(None), |id| id.to_i64()?.try_into().ok().map(Some))
    }

    fn text(&mut self, name: &str) -> Option<String> {
        match self.value(name)? {
            Value::Name(text) => Some(text),
            // A name such as `1/2` is read as a number.
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    fn optional_number(&mut self, name: &str) -> Option<Option<Number>> {
        match self.value(name)? {
            Value::Null => Some(None),
            Value::Number(number) => Some(Some(number)),
            _ => None,
        }
    }

    fn number(&mut self, name: &str) -> Option<Number> {
        self.optional_number(name)?
    }

    fn optional_unit(&mut self, name: &str) -> Option<Option<usize>> {
        self.optional_number(name)?.map_or(Some(None), |id| id.to_index().map(Some))
    }

    fn unit(&mut self) -> Option<usize> {
        self.optional_unit("unit")?
    }

    fn round(&mut self) -> Option<u64> {
        self.number("round")?.to_i64()?.try_into().ok()
    }

    fn of_units(&mut self) -> bool {
        self.value("of_units") == Some(Value::Flag(true))
    }

    pub fn to_json(&self) -> Map<String, serde_json::Value> {
        let entry = |(name, content): &(&str, Content<'_>)| match content {
            Content::Value(value) => (name.to_string(), json!(value)),
            Content::Record(fields) => (name.to_string(), fields.to_json().into()),
        };
        self.0.iter().map(entry).collect()
    }
}
