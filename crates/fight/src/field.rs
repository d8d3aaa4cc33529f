//! Who is on the field, who waits to enter it and who has left, as a log shows it.

use std::collections::{BTreeMap, BTreeSet};

use turnwright_number::Number;

use crate::{CompiledGame, Event, Unit};

/// The units on the field, for each side whose `field` limits them.
pub(crate) type Places = BTreeMap<String, BTreeSet<usize>>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Field {
    pub places: Places,
    /// The latest wave of each side to have entered, if the game has waves.
    waves: BTreeMap<String, Number>,
    /// The units that are out of the fight until a `replacement` event brings them in.
    pub absent: BTreeSet<usize>,
    /// Those of them that were in it before.
    departed: BTreeSet<usize>,
}

impl Field {
    /// The field as a fight begins with these units.
    pub fn new(places: Places, units: &[Unit]) -> Field {
        let mut waves = BTreeMap::<String, Number>::new();
        for (unit, wave) in units.iter().filter(|unit| unit.alive).map_while(|unit| Some((unit, wave_of(unit)?))) {
            if waves.get(&unit.side).is_none_or(|earliest| wave < earliest) {
                waves.insert(unit.side.clone(), wave.clone());
            }
        }
        Field { places, waves, ..Field::default() }
    }

    pub fn is_waiting(&self, id: usize, unit: &Unit) -> bool {
        let has_place = self.places.get(&unit.side).map_or_else(|| self.has_arrived(unit), |ids| ids.contains(&id));
        unit.alive && (!has_place || self.absent.contains(&id))
    }

    pub fn has_left(&self, id: usize) -> bool {
        self.departed.contains(&id)
    }

    /// A unit that leaves before the fight `has_begun` has yet to enter it.
    pub fn apply(&mut self, event: &Event, units: &[Unit], has_begun: bool) {
        match event {
            Event::Wave { side, wave } => {
                self.waves.entry(side.clone()).and_modify(|latest| latest.clone_from(wave));
            }
            Event::Replacement { unit } => {
                self.absent.remove(unit);
                self.departed.remove(unit);
                self.places_of(*unit, units).into_iter().for_each(|ids| _ = ids.insert(*unit));
            }
            Event::Withdrawal { unit } | Event::Death { unit } | Event::Leave { unit } => {
                self.places_of(*unit, units).into_iter().for_each(|ids| _ = ids.remove(unit));
                if matches!(event, Event::Leave { .. }) {
                    self.absent.insert(*unit);
                    self.departed.extend(has_begun.then_some(*unit));
                }
            }
            _ => {}
        }
    }

    fn places_of(&mut self, unit: usize, units: &[Unit]) -> Option<&mut BTreeSet<usize>> {
        self.places.get_mut(&units.get(unit)?.side)
    }

    fn has_arrived(&self, unit: &Unit) -> bool {
        self.waves.get(&unit.side).is_none_or(|latest| wave_of(unit).is_none_or(|wave| wave <= latest))
    }
}

fn wave_of(unit: &Unit) -> Option<&Number> {
    unit.stats.get("wave")?.number()
}

impl CompiledGame {
    /// Who is on the field at the start, which no event says. A side with nobody alive is left out.
    pub(crate) fn starting_places(&self, units: &[Unit]) -> Places {
        if let Some(origin) = &self.setup.from {
            return origin.board().field.places.clone();
        }
        let unlimited = Field::new(Places::new(), units);
        let places = |side: &String| {
            // The prelude's `_places` has a cell for each place on the field.
            let (_, array) = self.saved.iter().find(|(name, _)| name.strip_prefix("place.") == Some(side))?;
            let is_ready =
                |&id: &usize| units[id].side == *side && units[id].alive && unlimited.has_arrived(&units[id]);
            let ids: BTreeSet<usize> = (0..units.len()).filter(is_ready).take(self.executable.len_of(*array)).collect();
            (!ids.is_empty()).then(|| (side.clone(), ids))
        };
        self.legend.sides.iter().filter_map(|side| places(&side.name)).collect()
    }
}
