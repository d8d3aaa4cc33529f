//! The variables of a fight that a policy goes by.

use foldhash::HashMap;
use turnwright_fight::words::{excerpt, list};
use turnwright_fight::{Error, Result, Value};
use turnwright_machine::Cell;
use turnwright_number::Number;
use turnwright_rules::{Legend, Meaning, Variable};
use turnwright_space::{Abort, Space, State};

use crate::Policy;

/// One entry of a policy's `state`.
#[derive(Clone)]
pub(crate) struct Column {
    pub name: String,
    pub variable: Variable,
    cell: Cell,
    /// Whether it is null while its unit is dead.
    ignores_the_dead: bool,
    /// Whether it is null while it is another side's secret.
    may_be_secret: bool,
}

impl Column {
    /// For a policy that is being saved, unless the variable has no public name.
    pub fn new(variable: Variable, space: &Space) -> Option<Column> {
        Some(Column {
            name: variable.name.clone()?,
            cell: space.executable.cell(variable.array, variable.index),
            ignores_the_dead: variable.is_declaration || space.forgets_the_dead(variable.array),
            may_be_secret: variable.is_declaration,
            variable,
        })
    }

    /// Those of a saved policy.
    pub fn of_policy(policy: &Policy, space: &Space) -> Result<Vec<Column>> {
        let (heading, mut by_name) = (&policy.file.heading, HashMap::default());
        for mut variable in space.legend.variables() {
            if heading.format == 1 {
                variable.name = Some(variable.format_1_name.clone());
                variable.is_declaration = false;
                variable.meaning = if variable.meaning == Meaning::Name { Meaning::Name } else { Meaning::Number };
            }
            by_name.entry(variable.name.clone()).or_insert(variable);
        }
        let column = |(at, name): (usize, &String)| {
            let found = by_name.get(&Some(name.clone())).and_then(|variable| Column::new(variable.clone(), space));
            let unfit =
                || format!("{} goes by `{name}`, which this game lacks: it was made for {}", policy.name, heading.game);
            let column = found.ok_or_else(|| Error::BadInput(unfit()))?;
            let has_null = policy.file.moves.iter().any(|entry| entry.0[at] == Value::Null);
            Ok(Column { ignores_the_dead: has_null || column.may_be_secret, ..column })
        };
        heading.state.iter().enumerate().map(column).collect()
    }

    /// Its number at the open choice, or `None` for null.
    #[inline]
    pub fn read(&self, state: &State) -> Result<Option<Number>, Abort> {
        let (space, machine) = (state.space(), state.machine());
        let is_hidden = |unit| {
            self.ignores_the_dead && !space.is_alive(machine, unit)
                || self.may_be_secret && state.hides_declaration_of(unit)
        };
        if self.variable.unit.is_some_and(is_hidden) { Ok(None) } else { Ok(Some(machine.recall(&self.cell)?)) }
    }

    /// How a file writes one of its numbers.
    pub fn value(&self, legend: &Legend, number: Option<Number>) -> Value {
        let Some(number) = number else { return Value::Null };
        let name = number.to_index().and_then(|index| match self.variable.meaning {
            Meaning::Number => None,
            Meaning::Name => legend.names.get(index).map(|name| name.as_str()),
            Meaning::Skill => legend.skills.get(index).map(|skill| skill.name.as_str()),
        });
        name.map_or(Value::Number(number), |name| Value::Name(name.into()))
    }

    /// What [`read`](Column::read) gives for a value of a file, if this game can have that value.
    pub fn number(&self, legend: &Legend, value: &Value) -> Option<Option<Number>> {
        let index = match (value, self.variable.meaning) {
            (Value::Null, _) => return Some(None),
            (Value::Number(number), _) => return Some(Some(number.clone())),
            (Value::Name(name), Meaning::Skill) => legend.skills.iter().position(|skill| skill.name == *name),
            (Value::Name(name), _) => legend.names.iter().position(|known| known == name),
            _ => None,
        };
        Some(Some(Number::whole(index? as i64)))
    }
}

/// The counter that a column may be, such as `rounds`. A program holds one as state only if something reads it.
pub(crate) fn counter(name: &str) -> Option<String> {
    let name = name.strip_suffix(", as read[0]").unwrap_or(name);
    (!name.contains('[')).then(|| name.into())
}

/// Such as `unit[0].stat.hp = 12, unit[1].stat.hp = 3`.
pub(crate) fn describe(legend: &Legend, columns: &[Column], numbers: &[Option<Number>]) -> String {
    let known = columns.iter().zip(numbers).filter(|(_, number)| number.is_some());
    excerpt(
        &list(known.map(|(column, number)| format!("{} = {}", column.name, column.value(legend, number.clone())))),
        400,
    )
}
