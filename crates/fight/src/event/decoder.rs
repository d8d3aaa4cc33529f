//! Takes the events that wait in a machine, and gathers its menus.

use turnwright_ir::EventId;
use turnwright_machine::Machine;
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
    pub args: &'a [Number],
    /// The items of all its lists, in order.
    pub items: &'a [Value],
}

impl Decoder {
    /// Takes one event. It keeps one that describes the coming choice, and drops any other.
    pub fn add_to_menu(&mut self, legend: &Legend, id: EventId, args: &[Number]) -> Result<()> {
        self.dispatch(legend, id, args, &mut |_| Ok(()))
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
        machine.drain_events(|id, args| {
            if let Err(error) = self.dispatch(legend, id, args, &mut each) {
                failure.get_or_insert(error);
            }
        });
        failure.map_or(Ok(()), Err)
    }

    #[inline]
    fn dispatch(
        &mut self,
        legend: &Legend,
        id: EventId,
        args: &[Number],
        each: &mut impl FnMut(RawEvent<'_>) -> Result<()>,
    ) -> Result<()> {
        let raw = RawEvent { id, args, items: &self.items };
        match legend.events[id.index()].name.as_str() {
            "item" => {
                let item = raw.decode_with(legend, |fields| fields.value("value"))?;
                self.items.push(item);
                return Ok(());
            }
            "option" => self.menu.options.push(raw.decode_with(legend, |fields| fields.step())?),
            "unavailable" => self.menu.unavailable.push(raw.decode_with(legend, |fields| fields.unavailable())?),
            _ => each(raw)?,
        }
        self.items.clear();
        Ok(())
    }
}

impl RawEvent<'_> {
    /// The event as a type.
    pub fn decode(self, legend: &Legend) -> Result<Event> {
        let name = legend.events[self.id.index()].name.as_str();
        self.decode_with(legend, |fields| match legend.log_events.contains(&name) {
            true => fields.event(name),
            false => Some(Event::Other(name.into(), fields.to_json())),
        })
    }

    fn decode_with<T>(self, legend: &Legend, build: impl FnOnce(&mut Fields<'_>) -> Option<T>) -> Result<T> {
        let shape = &legend.events[self.id.index()];
        Fields::new(legend, &shape.fields, &mut self.args.iter(), &mut self.items.iter())
            .and_then(|mut fields| build(&mut fields))
            .ok_or_else(|| bug(&format!("a `{}` event has a field of the wrong type", shape.name)))
    }
}
