//! What a narrator remembers of the statuses that units hold.

use std::collections::{BTreeMap, HashMap};

use crate::Status;

/// A status's holder, its name and its instance.
pub(crate) type Holding<'a> = (usize, &'a str, Option<u64>);

#[derive(Clone, Debug, Default)]
pub(crate) struct HeldStatuses(HashMap<(usize, String, Option<u64>), Entry>);

#[derive(Clone, Debug, Default)]
struct Entry {
    /// There is none until the status lands, which is after `apply` has set its fields.
    status: Option<Status>,
    /// The fields that have been set, in words.
    fields: BTreeMap<String, String>,
}

impl HeldStatuses {
    pub fn get(&self, holding: Holding<'_>) -> Option<&Status> {
        self.0.get(&key(holding))?.status.as_ref()
    }

    /// Gives the status as it was. With no stacks it is gone, along with its fields.
    pub fn set(&mut self, holding: Holding<'_>, status: Status) -> Option<Status> {
        match status.stacks.is_zero() {
            true => self.0.remove(&key(holding))?.status,
            false => self.0.entry(key(holding)).or_default().status.replace(status),
        }
    }

    pub fn set_field(&mut self, holding: Holding<'_>, field: &str, value: String) {
        self.0.entry(key(holding)).or_default().fields.insert(field.into(), value);
    }

    /// Each field that has been set, as in `points 8`.
    pub fn fields(&self, holding: Holding<'_>) -> Vec<String> {
        let fields = self.0.get(&key(holding)).into_iter().flat_map(|entry| &entry.fields);
        fields.map(|(field, value)| format!("{field} {value}")).collect()
    }
}

fn key((unit, status, instance): Holding<'_>) -> (usize, String, Option<u64>) {
    (unit, status.into(), instance)
}
