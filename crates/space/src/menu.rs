//! Reading menus from a machine's events.

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};
use turnwright_fight::{Decoder, Result, Step};
use turnwright_ir::EventId;
use turnwright_machine::Machine;
use turnwright_number::Number;
use turnwright_rules::{Field, Kind, Legend};

/// Gathers the events of the coming choice. They are decoded only on demand, since most menus are only looked up.
#[derive(Clone)]
pub struct MenuEvents {
    /// For each event that is an option, whether each of its arguments is part of the key.
    keyed: Arc<[Option<Vec<bool>>]>,
    /// Each event, with how many arguments it has.
    events: Vec<(EventId, usize)>,
    arguments: Vec<Number>,
    key: Vec<Number>,
}

impl MenuEvents {
    /// For the machines of one program.
    pub fn new(legend: &Legend) -> MenuEvents {
        let keyed = |fields: &[(String, Field)]| {
            let arguments = fields.iter().filter(|(_, field)| matches!(field, Field::One(_) | Field::List));
            arguments.map(|(name, field)| is_keyed(legend, name, field)).collect()
        };
        let keyed = legend.events.iter().map(|shape| (shape.name == "option").then(|| keyed(&shape.fields))).collect();
        MenuEvents { keyed, events: Vec::new(), arguments: Vec::new(), key: Vec::new() }
    }

    /// Forgets the events so far.
    pub fn clear(&mut self) {
        self.events.clear();
        self.arguments.clear();
        self.key.clear();
    }

    /// Takes the machine's waiting events.
    pub fn listen(&mut self, machine: &mut Machine) {
        machine.drain_events(|event, arguments| {
            self.events.push((event, arguments.len()));
            self.arguments.extend_from_slice(arguments);
            if let Some(keyed) = &self.keyed[event.index()] {
                self.key.push(Number::whole(event.0.into()));
                self.key.extend(arguments.iter().zip(keyed).filter(|(_, keyed)| **keyed).map(|(it, _)| it.clone()));
            }
        });
    }

    /// The same for the same [`fields`](MenuEvents::fields), and quick to look up.
    pub fn key(&self) -> &[Number] {
        &self.key
    }

    /// The fields of each option, but for those that don't tell one move from another, such as the round.
    pub fn fields(&self, legend: &Legend) -> Vec<Map<String, Json>> {
        let fields = |(event, arguments): (EventId, &[Number])| {
            let mut arguments = arguments.iter();
            let field = |(name, field): &(String, Field)| {
                let value = match field {
                    Field::Text(text) => json!(text),
                    Field::One(kind) => shown(legend, *kind, arguments.next()?),
                    Field::List => json!(arguments.next()?),
                    Field::Record(_) => Json::Null,
                };
                is_keyed(legend, name, field).then(|| (name.clone(), value))
            };
            legend.events[event.index()].fields.iter().filter_map(field).collect()
        };
        self.each_event().filter(|(event, _)| self.keyed[event.index()].is_some()).map(fields).collect()
    }

    /// The options.
    pub fn steps(&self, legend: &Legend) -> Result<Vec<Step>> {
        let mut decoder = Decoder::default();
        self.each_event().try_for_each(|(event, arguments)| decoder.add_to_menu(legend, event, arguments))?;
        Ok(decoder.take_menu().options)
    }

    /// Each event with its arguments.
    pub fn each_event(&self) -> impl Iterator<Item = (EventId, &[Number])> {
        let mut rest = self.arguments.as_slice();
        self.events.iter().filter_map(move |&(event, count)| Some((event, rest.split_off(..count)?)))
    }
}

/// A summoned unit's id is no part of a position, so a game that summons has its units known by their order alone.
fn is_keyed(legend: &Legend, name: &str, field: &Field) -> bool {
    let is_loose_id = *field == Field::One(Kind::Unit) && legend.units.slots > legend.units.starting;
    !is_loose_id && !["round", "label", "of_units"].contains(&name)
}

/// A cell as a log would show it.
fn shown(legend: &Legend, kind: Kind, cell: &Number) -> Json {
    match kind {
        Kind::Number => json!(cell),
        Kind::Flag => json!(!cell.is_zero()),
        Kind::Name => json!(cell.to_index().and_then(|name| Some(legend.names.get(name)?.as_str()))),
        Kind::Unit => json!(cell.to_index()),
    }
}
