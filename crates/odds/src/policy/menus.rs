//! Reading menus from a machine's events.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use serde_json::{Map, Value as Json, json};
use turnwright_fight::{Result, Step, bug};
use turnwright_machine::Machine;
use turnwright_number::Number;
use turnwright_rules::{Field, Kind, Legend};

/// A menu as a policy knows it: the fields of each option, but for those that don't tell one menu from another.
pub(crate) type Menu = Vec<Map<String, Json>>;

/// Gathers the options of the coming choice.
#[derive(Clone)]
pub(crate) struct Listener {
    /// For each event that is an option, whether a policy goes by each of its arguments.
    keyed: Vec<Option<Vec<bool>>>,
    /// Each option's event, and then its arguments.
    heard: Vec<Number>,
    /// The same with 0 for what a policy doesn't go by.
    key: Vec<Number>,
}

impl Listener {
    pub fn new(legend: &Legend) -> Listener {
        let keyed = |fields: &[(String, Field)]| {
            let arguments = fields.iter().filter(|(_, field)| matches!(field, Field::One(_) | Field::List));
            arguments.map(|(name, field)| is_keyed(legend, name, field)).collect()
        };
        let keyed = legend.events.iter().map(|shape| (shape.name == "option").then(|| keyed(&shape.fields))).collect();
        Listener { keyed, heard: Vec::new(), key: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.heard.clear();
        self.key.clear();
    }

    /// Takes the machine's waiting events.
    pub fn listen(&mut self, machine: &mut Machine) {
        machine.drain_events(|event, arguments| {
            let Some(keyed) = &self.keyed[event.index()] else { return };
            let event = Number::whole(event.0.into());
            self.heard.push(event.clone());
            self.heard.extend_from_slice(arguments);
            self.key.push(event);
            let key = |(argument, &keyed): (&Number, _)| if keyed { argument.clone() } else { Number::ZERO };
            self.key.extend(arguments.iter().zip(keyed).map(key));
        });
    }

    /// The same for the same [`Menu`], and quick to look up.
    pub fn key(&self) -> &[Number] {
        &self.key
    }

    pub fn menu(&self, legend: &Legend) -> Menu {
        self.options(legend, |name, field| is_keyed(legend, name, field))
    }

    pub fn steps(&self, legend: &Legend) -> Result<Vec<Step>> {
        let steps = self.options(legend, |_, _| true).into_iter().map(|option| serde_json::from_value(option.into()));
        steps.collect::<Result<_, _>>().map_err(|error| bug(&format!("a menu can't be read: {error}")))
    }

    fn options(&self, legend: &Legend, wanted: impl Fn(&str, &Field) -> bool) -> Menu {
        let (mut heard, mut menu) = (self.heard.iter(), Vec::new());
        while let Some(event) = heard.next().and_then(Number::to_index) {
            let fields = legend.events[event].fields.iter().filter_map(|(name, field)| {
                let value = match field {
                    Field::Text(text) => json!(text),
                    Field::One(kind) => shown(legend, *kind, heard.next()?),
                    Field::List => json!(heard.next()?),
                    Field::Record(_) => Json::Null,
                };
                wanted(name, field).then(|| (name.clone(), value))
            });
            menu.push(fields.collect());
        }
        menu
    }
}

/// A summoned unit's id is no part of a position, so a game that summons has its units known by their order alone.
fn is_keyed(legend: &Legend, name: &str, field: &Field) -> bool {
    let is_loose_id = *field == Field::One(Kind::Unit) && legend.units.slots > legend.units.starting;
    !is_loose_id && !["round", "label", "of_units"].contains(&name)
}

/// A cell as a log would show it.
pub(super) fn shown(legend: &Legend, kind: Kind, cell: &Number) -> Json {
    match kind {
        Kind::Number => json!(cell),
        Kind::Flag => json!(!cell.is_zero()),
        Kind::Name => json!(cell.to_index().and_then(|name| legend.names.get(name))),
        Kind::Unit => json!(cell.to_index()),
    }
}

/// The menus that any thread has met. Their numbers depend on timing, and are only compared.
#[derive(Default)]
pub(crate) struct Menus(Mutex<(Vec<Menu>, MenuNumbers)>);

/// By [`Listener::key`].
type MenuNumbers = HashMap<Vec<Number>, u32>;

/// Numbers the menus of one machine.
#[derive(Clone)]
pub(crate) struct MenuReader<'a> {
    legend: &'a Legend,
    menus: &'a Menus,
    listener: Listener,
    known: MenuNumbers,
}

impl<'a> MenuReader<'a> {
    pub fn new(legend: &'a Legend, menus: &'a Menus) -> MenuReader<'a> {
        MenuReader { legend, menus, listener: Listener::new(legend), known: HashMap::default() }
    }

    /// Takes the waiting events, and gives the number of the menu at a choice, from 1, or else 0.
    pub fn read(&mut self, machine: &mut Machine, is_choice: bool) -> u32 {
        self.listener.listen(machine);
        if !is_choice {
            return 0;
        }
        let key = self.listener.key();
        let number = self.known.get(key).copied().unwrap_or_else(|| {
            let (menus, numbers) = &mut *self.menus.0.lock().unwrap_or_else(PoisonError::into_inner);
            let number = *numbers.entry(key.to_vec()).or_insert_with(|| {
                menus.push(self.listener.menu(self.legend));
                menus.len() as u32
            });
            *self.known.entry(key.to_vec()).or_insert(number)
        });
        self.listener.clear();
        number
    }

    pub fn menu(&self, number: u32) -> Menu {
        self.menus.0.lock().unwrap_or_else(PoisonError::into_inner).0[number as usize - 1].clone()
    }
}
