//! The cells of a fight's state that a policy may go by.

use turnwright_fight::Value;
use turnwright_ir::Role;
use turnwright_machine::Cell;
use turnwright_number::Number;
use turnwright_rules::Legend;

use crate::explore::Arena;

#[derive(Clone)]
pub(super) struct Sight {
    /// Such as `stat.hp[0]`.
    pub name: String,
    pub cell: Cell,
    is_name: bool,
}

impl Sight {
    /// All that the fight carries from round to round and that can steer it.
    pub fn all(arena: &Arena) -> impl Iterator<Item = Sight> {
        arena.legend.saved.iter().flat_map(move |&id| {
            let array = &arena.program.arrays[id.index()];
            let cells = if matches!(array.role, Role::State | Role::Clock) { array.cells.len() } else { 0 };
            let is_name = arena.legend.naming.contains(&id);
            let sight =
                move |at| Sight { name: format!("{}[{at}]", array.name), cell: arena.executable.cell(id, at), is_name };
            (0..cells).map(sight)
        })
    }

    /// What a file calls the cell's contents.
    pub fn value(&self, legend: &Legend, cell: Number) -> Value {
        match cell.to_index().and_then(|name| legend.names.get(name)) {
            Some(name) if self.is_name => Value::Name(name.clone()),
            _ => Value::Number(cell),
        }
    }

    /// The contents that a file means, if this game can have them.
    pub fn cell_of(&self, legend: &Legend, value: &Value) -> Option<Number> {
        match value {
            Value::Number(number) => Some(number.clone()),
            Value::Name(name) => Some(Number::whole(legend.names.iter().position(|known| known == name)? as i64)),
            _ => None,
        }
    }
}

/// Such as `stat.hp[0] = 12, stat.hp[1] = 3`.
pub(super) fn describe(legend: &Legend, sights: &[Sight], cells: &[Number]) -> String {
    let each =
        sights.iter().zip(cells).map(|(sight, cell)| format!("{} = {}", sight.name, sight.value(legend, cell.clone())));
    turnwright_fight::words::excerpt(&turnwright_fight::words::list(each), 400)
}
