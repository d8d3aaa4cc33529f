//! The tables of skills, items and their effects. An item is a skill that is paid for from the bag.

use crate::database::{Effect, Usable};
use crate::left_out::Kind;
use crate::tables::{Tables, cells, number};
use crate::{Error, formula};

pub fn write(tables: &mut Tables<'_>) -> Result<(), Error> {
    let database = tables.database;
    for (kind, rows) in [("skill", &database.skills), ("item", &database.items)] {
        for (id, row) in rows.iter() {
            let ranges =
                [("scope", row.scope, 14), ("hitType", row.hit_type, 2), ("damage.type", row.damage.r#type, 6)];
            if let Some((field, value, most)) = ranges.iter().find(|(_, value, most)| value > most) {
                return Err(rows.error(id, format!("`{field}` is {value}, and must be from 0 to {most}")));
            }
            tables.begin(rows.file, id, &row.name, &row.note);
            let name = format!("{kind}{id}");
            usable(tables, &name, row, kind == "item");
            if kind == "item" {
                tables.row("goods", cells![id, name]);
            }
        }
    }
    Ok(())
}

fn usable(tables: &mut Tables<'_>, name: &str, row: &Usable, is_item: bool) {
    let damage = &row.damage;
    let formula = if damage.r#type == 0 { "0".into() } else { formula::translate(&damage.formula, tables) };
    let effects: Vec<String> =
        (1..).zip(&row.effects).filter_map(|(place, found)| effect(tables, format!("{name}_{place}"), found)).collect();
    let weapon_types = [row.required_wtype_id1, row.required_wtype_id2];
    let weapon_types: Vec<String> = weapon_types.iter().filter(|&&id| id != 0).map(i64::to_string).collect();
    let cells = cells![
        name,
        tables.label("skills", &row.name, name),
        is_item,
        is_item && row.consumable,
        matches!(row.occasion, 0 | 1),
        row.stype_id,
        weapon_types.join("|"),
        number(row.mp_cost),
        number(row.tp_cost),
        row.scope,
        number(row.speed),
        number(row.success_rate),
        row.repeats,
        number(row.tp_gain),
        row.hit_type,
        damage.r#type,
        damage.element_id,
        number(damage.variance),
        damage.critical,
        formula,
        effects.join("|"),
    ];
    tables.row("skills", cells);
}

fn effect(tables: &mut Tables<'_>, key: String, effect: &Effect) -> Option<String> {
    let (mut state, mut skill) = (String::new(), String::new());
    match (effect.code, effect.data_id) {
        (11..=13 | 41, _) | (21, 0) | (31..=34 | 42, 0..8) => {}
        (21 | 22, id) => state = tables.state(id)?,
        (43, id) => skill = tables.skill(id)?,
        (44, id) => drop(tables.reference("common event", id, tables.database.common_events.get(id).is_some())?),
        (code, id) => {
            tables.leave_out(Kind::Entry, format!("there is no effect {code} with the data {id}"));
            return None;
        }
    }
    let (value1, value2) = (number(effect.value1), number(effect.value2));
    tables.row("effects", cells![key, effect.code, effect.data_id, value1, value2, state, skill]);
    Some(key)
}
