//! Intrinsics that look at values, and that declare the prelude's own state.

use turnwright_ir::BinaryOp;

use super::intrinsics;
use crate::lower::value::{Among, List, Type, Value};
use crate::lower::{Lowered, Lowerer};

intrinsics! {
    /// What the prelude can do with any value.
    OfValue {
        /// The same value, where the prelude vouches that it is not none, or that no item of it is.
        Some = _some(value);
        IsKnown = _is_known(value);
        IsFlag = _is_flag(value);
        IsList = _is_list(value);
        IsStatus = _is_status(value);
        IsEmpty = _is_empty(record);
        /// A list as it is, and any other value as a list of one.
        Listed = _listed(value);
        Numbered = _numbered(list);
        Item = _item(list, at);

        Var = _var(name);
        Alive = _alive();
        PerUnit = _per_unit(name, blank) [count];
        Cells = _cells(name, blank, count);
        /// Whether anything is ever stored in these cells.
        Ever = _ever(cells);
        Pile = _list(name, example, room);
        IsFull = _is_full(pile);
    }
}

impl Lowerer<'_> {
    pub(super) fn of_value(&mut self, intrinsic: OfValue, args: &[Value]) -> Lowered<Value> {
        let site = self.site.clone();
        Ok(match (intrinsic, args) {
            (OfValue::Some, _) => self.some(&args[0])?,
            (OfValue::IsKnown, _) => Value::truth(args[0].known().is_some()),
            (OfValue::IsFlag, _) => Value::truth(args[0].type_of() == Some(Type::Flag)),
            (OfValue::IsList, _) => Value::truth(matches!(args[0], Value::List(_))),
            (OfValue::IsStatus, _) => Value::truth(args[0].as_status().is_some()),
            (OfValue::IsEmpty, _) => Value::truth(matches!(&args[0], Value::Record(fields) if fields.is_empty())),
            (OfValue::Listed, _) => Value::List(self.listed(&args[0])?),
            (OfValue::Numbered, _) => {
                let list = self.as_list(args[0].clone(), &site)?;
                Value::List(self.numbered(&list)?)
            }
            (OfValue::Item, _) => {
                let list = self.as_list(args[0].clone(), &site)?;
                self.item(&list, args[1].part())?
            }

            (OfValue::Var, _) => self.read_var(self.var_named(&args[0])?, &site)?,
            (OfValue::Alive, _) => Value::Store(self.alive()),
            (OfValue::PerUnit | OfValue::Cells, [Value::List(name), blank, count @ ..]) => {
                let count = count.first().map_or(Ok(1), |count| self.known_index(count))?;
                Value::Store(self.prelude_store(name, blank, matches!(intrinsic, OfValue::PerUnit), count)?)
            }
            (OfValue::Ever, [Value::Store(store)]) => Value::truth(self.ever_changes(store.array)),
            (OfValue::Pile, _) => Value::Pile(self.pile(&self.word(&args[0]), &args[1], self.known_index(&args[2])?)),
            (OfValue::IsFull, [Value::Pile(pile)]) => {
                let used = self.load(pile.used, 0.into(), Among::ANY);
                Value::flag(self.code.binary(BinaryOp::Le, pile.room as i64, used))
            }
            (OfValue::PerUnit | OfValue::Cells | OfValue::Ever | OfValue::IsFull, _) => {
                return self.expected("a part of the prelude's state", &args[0], &site);
            }
        })
    }

    pub(super) fn listed(&mut self, value: &Value) -> Lowered<List> {
        match value.type_of() {
            Some(_) => Ok(List::plain([value.clone()])),
            None => self.as_list(value.clone(), &self.site.clone()),
        }
    }
}
