//! Takes the events that wait in a machine, and gathers its menus.

use turnwright_ir::EventId;
use turnwright_machine::{Argument, Arguments, Machine};
use turnwright_number::Number;
use turnwright_rules::Legend;

use super::fields::Fields;
use crate::{Event, Menu, Result, Value, bug};

/// Decodes the events of one machine.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    /// The items of the next event's lists.
    items: Vec<Value>,
    /// What has been seen of the coming choice.
    menu: Menu,
}

/// An event as the machine gives it.
#[derive(Clone, Copy)]
pub(crate) struct RawEvent<'a> {
    /// The index of its shape in [`Legend::events`].
    pub id: EventId,
    /// A number for each field. For a list, that is its length.
    pub args: Arguments<'a>,
    /// The items of all its lists, in order.
    pub items: &'a [Value],
}

impl Decoder {
    /// Takes one event. It keeps one that describes the coming choice, and drops any other.
    pub fn add_to_menu(&mut self, legend: &Legend, id: EventId, args: &[Number]) -> Result<()> {
        if !self.keep(legend, id, args.iter().cloned())? {
            self.items.clear();
        }
        Ok(())
    }

    /// The menu that has been read since the last call. It is empty if the program was lowered without menus.
    pub fn take_menu(&mut self) -> Menu {
        std::mem::take(&mut self.menu)
    }

    /// Takes the machine's waiting events. It keeps those of the coming choice, and hands the others to `each`.
    #[inline]
    pub(crate) fn read(
        &mut self,
        machine: &mut Machine,
        legend: &Legend,
        mut each: impl FnMut(RawEvent<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut failure = None;
        machine.drain_raw_events(|id, args| {
            let taken = self.keep(legend, id, args.map(Argument::number)).and_then(|is_kept| {
                if !is_kept {
                    each(RawEvent { id, args, items: &self.items })?;
                    self.items.clear();
                }
                Ok(())
            });
            if let Err(error) = taken {
                failure.get_or_insert(error);
            }
        });
        failure.map_or(Ok(()), Err)
    }

    /// Keeps an event if it is an item of a list or a part of a menu, and gives whether it was.
    #[inline]
    fn keep(&mut self, legend: &Legend, id: EventId, args: impl Iterator<Item = Number>) -> Result<bool> {
        let Decoder { items, menu } = self;
        match legend.events[id.index()].name.as_str() {
            "item" => {
                items.push(decode(legend, id, args, items, |fields| fields.value("value"))?);
                return Ok(true);
            }
            "option" => menu.options.push(decode(legend, id, args, items, |fields| fields.step())?),
            "unavailable" => menu.unavailable.push(decode(legend, id, args, items, |fields| fields.unavailable())?),
            _ => return Ok(false),
        }
        items.clear();
        Ok(true)
    }
}

impl RawEvent<'_> {
    /// The event as a type.
    pub fn decode(self, legend: &Legend) -> Result<Event> {
        let name = legend.events[self.id.index()].name.as_str();
        decode(legend, self.id, self.args.map(Argument::number), self.items, |fields| {
            match legend.log_events.contains(&name) {
                true => fields.event(name),
                false => Some(Event::Other(name.into(), fields.to_json())),
            }
        })
    }
}

#[inline(never)]
fn decode<T>(
    legend: &Legend,
    id: EventId,
    mut args: impl Iterator<Item = Number>,
    items: &[Value],
    build: impl FnOnce(&mut Fields<'_>) -> Option<T>,
) -> Result<T> {
    let shape = &legend.events[id.index()];
    Fields::new(legend, &shape.fields, &mut args, &mut items.iter())
        .and_then(|mut fields| build(&mut fields))
        .ok_or_else(|| bug(&format!("a `{}` event has a field of the wrong type", shape.name)))
}
