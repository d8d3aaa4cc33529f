//! Intrinsics for statuses. `entry` is one of `[statuses]`, and `status` is one as a unit holds it.

use turnwright_ir::BinaryOp;

use super::game::nodes;
use super::intrinsics;
use crate::file::{Node, NodeKind};
use crate::lower::value::{Among, HeldStatus, Run, Source, Type, Value};
use crate::lower::{Lowered, Lowerer};
use crate::world::StatusEntry;

intrinsics! {
    /// What the prelude can ask about statuses, and do to the parts of them that it doesn't keep itself.
    OfStatus {
        All = _statuses();
        WithTrigger = _statuses_with(hook);
        /// The entries that give a key, or a stat under a key.
        Giving = _statuses_that(key) [stat];

        IsListed = _is_listed(entry);
        Room = _room(entry);
        KeepsSource = _keeps_source(entry);
        HasColumn = _has_column(entry, name);
        MayUseClock = _may_use_clock(entry, clock);
        Clocks = _clocks_of(entry);
        IsSummed = _is_summed(entry, key) [stat];
        LinkFields = _link_fields(entry);
        /// Whether the entry has these fields. It is taken to if the status's name is known, so that a slip is reported.
        HasFields = _has_fields(entry, fields, name);
        RowNamed = _row_named(entry, name);
        /// False only where a name is known to be neither a row's nor a tag's.
        AnyRowMayBe = _any_row_may_be(entry, name);

        Holding = _holding(unit, entry, at);
        Holdings = _holdings(unit, entry, count);
        Entry = _entry(status);
        IsOf = _is_of(status, entry);
        SetFields = _set_fields(status, fields);
        ResetFields = _reset_fields(status);
        CopyFields = _copy_fields(from, to);
        /// These two change nothing that a script or a log can see.
        MoveFields = _move_fields(from, to);
        ClearFields = _clear_fields(status);
        NumberInstance = _number_instance(status);
        InstanceNumber = _instance_number(status);
        Credit = _credit(step, status);
        KeepInBounds = _keep_in_bounds(unit, entry);
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn of_status(&mut self, intrinsic: OfStatus, args: &[Value]) -> Lowered<Value> {
        let (statuses, site) = (&self.world.statuses, self.site.clone());
        let all = || statuses.entries.iter().map(|entry| &entry.node);
        match intrinsic {
            OfStatus::All => return Ok(nodes(all())),
            OfStatus::WithTrigger => {
                let hook = self.word(&args[0]);
                return Ok(nodes(all().filter(|node| gives(node, &["on", &hook]))));
            }
            OfStatus::Giving => {
                let path: Vec<String> = args.iter().map(|arg| self.word(arg)).collect();
                return Ok(nodes(all().filter(|node| gives(node, &path))));
            }

            OfStatus::IsListed => return Ok(Value::truth(self.entry(&args[0])?.is_listed)),
            OfStatus::Room => return Ok(Value::count(self.entry(&args[0])?.room)),
            OfStatus::KeepsSource => return Ok(Value::truth(self.entry(&args[0])?.keeps_source)),
            OfStatus::HasColumn => {
                let table = self.entry(&args[0])?.table.as_ref().map(|table| &self.world.tables[table.index]);
                return Ok(Value::truth(table.is_some_and(|table| table.spec.column(&self.word(&args[1])).is_some())));
            }
            OfStatus::MayUseClock => {
                return Ok(Value::truth(self.entry(&args[0])?.clocks.contains(&self.word(&args[1]))));
            }
            OfStatus::Clocks => return Ok(self.known_names(self.entry(&args[0])?.clocks.iter().map(String::as_str))),
            OfStatus::IsSummed => {
                let path: Vec<String> = args[1..].iter().map(|arg| self.word(arg)).collect();
                return Ok(Value::truth(self.entry(&args[0])?.summed.contains(&path.join("."))));
            }
            OfStatus::LinkFields => {
                let fields = self.entry(&args[0])?.node.all("fields").iter();
                return Ok(self.known_names(fields.filter(|it| it.text("type") == Some("unit")).map(|it| &*it.name)));
            }
            OfStatus::HasFields => {
                let own = self.entry(&args[0])?.node.all("fields");
                let has_all = fields(&args[1]).iter().all(|(name, _)| own.iter().any(|field| field.name == *name));
                return Ok(Value::truth(has_all || args[2].known().is_some()));
            }
            OfStatus::RowNamed => return self.status_row(self.entry(&args[0])?, &args[1]),
            OfStatus::AnyRowMayBe => {
                let (entry, name) = (self.entry(&args[0])?, self.known_text(&args[1]));
                return Ok(Value::truth(name.is_none_or(|name| entry.words.iter().any(|word| word == name))));
            }

            OfStatus::Holding => {
                let (holder, entry) = (self.some(&args[0])?, self.entry(&args[1])?.index);
                return Ok(HeldStatus::of(holder, entry, args[2].part()).into());
            }
            OfStatus::Holdings => {
                let (holder, entry) = (self.some(&args[0])?, self.entry(&args[1])?);
                let first = Value::from(HeldStatus::of(holder, entry.index, 0.into()));
                let source = Source::Numbering(first.parts()[..2].to_vec());
                let run = Run { source, start: 0.into(), len: args[2].part(), most: Some(entry.room) };
                return self.run(first.type_of().unwrap_or(Type::None), run).map(Value::List);
            }
            OfStatus::Entry => return Ok(Value::Node(self.held(&args[0])?.0.node.clone())),
            OfStatus::IsOf => {
                let wanted = self.entry(&args[1])?.index as i64;
                let entry = args[0].as_status().map_or((-1).into(), |status| status.entry_index);
                return Ok(Value::flag(self.code.binary(BinaryOp::Eq, entry, wanted)));
            }
            OfStatus::InstanceNumber => return self.instance_number(&args[0]),
            OfStatus::SetFields => {
                for (field, value) in fields(&args[1]) {
                    self.write_status_field(&args[0], field, value.clone(), &site)?;
                }
            }
            OfStatus::ResetFields => self.reset_status_fields(&args[0])?,
            OfStatus::CopyFields => {
                for field in self.held(&args[0])?.0.node.all("fields") {
                    let value = self.status_field(&args[0], &field.name, &site)?;
                    self.write_status_field(&args[1], &field.name, value, &site)?;
                }
            }
            OfStatus::MoveFields => self.move_status_cells(Some(&args[0]), &args[1])?,
            OfStatus::ClearFields => self.move_status_cells(None, &args[0])?,
            OfStatus::NumberInstance => self.number_instance(&args[0])?,
            OfStatus::Credit => self.credit(&self.word(&args[0]), &args[1])?,
            OfStatus::KeepInBounds => {
                let node = &self.entry(&args[1])?.node;
                let layers = ["add", "increase", "multiply", "set"].map(|layer| node.all(layer));
                let changed: Vec<&str> = layers.into_iter().flatten().map(|stat| &*stat.name).collect();
                self.keep_in_bounds(&args[0], &changed, &site)?;
            }
        }
        Ok(Value::NOTHING)
    }

    fn entry(&self, value: &Value) -> Lowered<&'a StatusEntry> {
        match self.world.statuses.entry(&self.node(value)?.name) {
            Some(entry) => Ok(entry),
            None => self.expected("an entry of `[statuses]`", value, &self.site),
        }
    }

    /// The row of an entry's table that has this name, or none.
    fn status_row(&mut self, entry: &StatusEntry, name: &Value) -> Lowered<Value> {
        let Some(table) = &entry.table else { return Ok(Value::none()) };
        let index = self.code.binary(BinaryOp::Add, name.part(), 1);
        let row = self.clamped_cell(&format!("row of name.{}", entry.node.name), &table.row_of_name, index);
        Ok(self.narrowed(Value::Scalar(Type::Row(table.index, Among::ANY), row)))
    }
}

fn fields(record: &Value) -> &[(String, Value)] {
    if let Value::Record(fields) = record { fields } else { &[] }
}

/// Whether a key is a formula, or true, or has entries.
fn gives(entry: &Node, path: &[impl AsRef<str>]) -> bool {
    let part = path.iter().try_fold(entry, |node, key| node.get(key.as_ref()).map(|it| &**it));
    part.is_some_and(|part| {
        matches!(part.kind, NodeKind::Formula(_) | NodeKind::Flag(true)) || !part.children().is_empty()
    })
}
