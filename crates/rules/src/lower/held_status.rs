//! A status as one unit holds it. It is a record with hidden fields, so it can go wherever a plain value can.

use turnwright_ir::Operand;

use super::value::{Among, Type, Value};

const FIELDS: [&str; 3] = ["_holder", "_entry", "_at"];

#[derive(Clone)]
pub(super) struct HeldStatus {
    /// The status is none if this is.
    pub holder: Value,
    /// The index of its entry of `[statuses]`, if that is known on loading.
    pub entry: Option<usize>,
    pub entry_index: Operand,
    /// Its place in its holder's list.
    pub at: Operand,
}

impl HeldStatus {
    pub fn of(holder: Value, entry: usize, at: Operand) -> HeldStatus {
        HeldStatus { holder, entry: Some(entry), entry_index: (entry as i64).into(), at }
    }

    /// The type that holds every status, and none.
    pub fn any_type() -> Type {
        let types = [Type::Unit(Among::ANY), Type::Entry(None), Type::Number];
        Type::Record(FIELDS.map(String::from).into_iter().zip(types).collect())
    }
}

impl From<HeldStatus> for Value {
    fn from(status: HeldStatus) -> Value {
        let parts =
            [status.holder, Value::Scalar(Type::Entry(status.entry), status.entry_index), Value::number(status.at)];
        Value::Record(FIELDS.map(String::from).into_iter().zip(parts).collect())
    }
}

impl Value {
    pub fn as_status(&self) -> Option<HeldStatus> {
        let Value::Record(fields) = self else { return None };
        let [(_, holder), (_, Value::Scalar(Type::Entry(entry), index)), (_, Value::Scalar(_, at))] = &fields[..]
        else {
            return None;
        };
        let entry_index = entry.map_or_else(|| index.clone(), |entry| (entry as i64).into());
        Some(HeldStatus { holder: holder.clone(), entry: *entry, entry_index, at: at.clone() })
    }
}
