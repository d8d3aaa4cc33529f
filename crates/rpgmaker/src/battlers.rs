//! The tables of actors, classes, gear, states and enemies.

use crate::Error;
use crate::database::{Actor, Class, Gear, Rows};
use crate::tables::{Tables, cells, number, shown_name};

pub const MAX_LEVEL: i64 = 99;

pub fn write(tables: &mut Tables<'_>) -> Result<(), Error> {
    let database = tables.database;
    states(tables);
    gear(tables, "weapon", &database.weapons)?;
    gear(tables, "armor", &database.armors)?;
    let mut class_traits = std::collections::BTreeMap::new();
    for (id, row) in database.classes.iter() {
        class_traits.insert(id, class(tables, id, row)?);
    }
    for (id, actor) in database.actors.iter() {
        let is_listed = database.system.party_members.contains(&id)
            || database.system.test_battlers.iter().any(|battler| battler.actor_id == id);
        if is_listed || !actor.name.is_empty() {
            let missing = || database.actors.error(id, format!("there is no class {}", actor.class_id));
            hero(tables, id, actor, class_traits.get(&actor.class_id).ok_or_else(missing)?);
        }
    }
    enemies(tables)
}

fn states(tables: &mut Tables<'_>) {
    let states = &tables.database.states;
    for (id, state) in states.iter() {
        tables.begin(states.file, id, &state.name, &state.note);
        let name = format!("state{id}");
        let (label, traits) = (tables.label("states", &state.name, &name), tables.traits(&name, &state.traits));
        let by_damage = if state.remove_by_damage { number(state.chance_by_damage) } else { 0.0 };
        let timing = cells![state.auto_removal_timing, state.min_turns, state.max_turns];
        let ending = cells![by_damage, state.remove_by_restriction, traits.join("|")];
        tables.row("states", cells![name, label, state.restriction].iter().chain(&timing).chain(&ending));
    }
}

fn gear(tables: &mut Tables<'_>, kind: &str, rows: &Rows<Gear>) -> Result<(), Error> {
    for (id, item) in rows.iter() {
        tables.begin(rows.file, id, &item.name, &item.note);
        let (key, is_weapon) = (format!("{kind}{id}"), kind == "weapon");
        let params = parameters(&item.params).map_err(|why| rows.error(id, why))?;
        let gear_type = if is_weapon { item.wtype_id } else { item.atype_id };
        let head = cells![key, shown_name(&item.name, &key), is_weapon, gear_type, item.etype_id];
        let traits = tables.traits(&key, &item.traits).join("|");
        tables.row("gear", head.into_iter().chain(params).chain([traits]));
    }
    Ok(())
}

/// Gives the keys of the class's traits.
fn class(tables: &mut Tables<'_>, id: i64, class: &Class) -> Result<Vec<String>, Error> {
    let classes = &tables.database.classes;
    tables.begin(classes.file, id, &class.name, &class.note);
    for level in 1..=MAX_LEVEL {
        let values: Vec<f64> = class.params.iter().filter_map(|curve| *curve.get(level as usize)?).collect();
        let params = parameters(&values).map_err(|_| classes.error(id, format!("`params` lacks level {level}")))?;
        tables.row("curves", cells![id, level].into_iter().chain(params));
    }
    for learning in &class.learnings {
        tables.leave_out_tags(&learning.note);
        if let Some(skill) = tables.skill(learning.skill_id) {
            tables.row("learnings", cells![id, learning.level, skill]);
        }
    }
    Ok(tables.traits(&format!("class{id}"), &class.traits))
}

fn hero(tables: &mut Tables<'_>, id: i64, actor: &Actor, class_traits: &[String]) {
    let database = tables.database;
    tables.begin(database.actors.file, id, &actor.name, &actor.note);
    let key = format!("actor{id}");
    let traits = [&tables.traits(&key, &actor.traits), class_traits].concat().join("|");
    let tested = database.system.test_battlers.iter().find(|battler| battler.actor_id == id);
    let equips = worn(tables, actor, &actor.equips);
    let test_equips = tested.map_or_else(|| equips.clone(), |battler| worn(tables, actor, &battler.equips));
    let test_level = tested.map_or(0, |battler| battler.level.clamp(1, MAX_LEVEL));
    let name = shown_name(&actor.name, &key);
    tables.row("heroes", cells![id, name, id, actor.class_id, traits, equips, test_level, test_equips]);
}

/// The keys of the items that fit their slots. An id means a weapon or an armour by its slot.
fn worn(tables: &mut Tables<'_>, actor: &Actor, equips: &[Option<i64>]) -> String {
    let database = tables.database;
    let class_traits = database.classes.get(actor.class_id).into_iter().flat_map(|class| &class.traits);
    let wields_two = class_traits.chain(&actor.traits).any(|found| (found.code, found.data_id) == (55, 1));
    let slots =
        (1..database.system.equip_types.len() as i64).map(|slot| if slot == 2 && wields_two { 1 } else { slot });
    let key = |(slot, id): (i64, &Option<i64>)| {
        let id = id.filter(|&id| id != 0)?;
        let (kind, rows) = if slot == 1 { ("weapon", &database.weapons) } else { ("armor", &database.armors) };
        let key = tables.reference(kind, id, rows.get(id).is_some())?;
        (rows.get(id)?.etype_id == slot).then_some(key)
    };
    slots.zip(equips).filter_map(key).collect::<Vec<_>>().join("|")
}

fn enemies(tables: &mut Tables<'_>) -> Result<(), Error> {
    let enemies = &tables.database.enemies;
    for (id, enemy) in enemies.iter() {
        tables.begin(enemies.file, id, &enemy.name, &enemy.note);
        let (owner, mut patterns) = (format!("enemy{id}"), Vec::new());
        for (place, action) in (1..).zip(&enemy.actions) {
            let Some(skill) = tables.skill(action.skill_id) else { continue };
            let (first, second) = (number(action.condition_param1), number(action.condition_param2));
            let state = (action.condition_type == 4).then(|| tables.state(first as i64)).flatten().unwrap_or_default();
            let key = format!("{owner}_action{place}");
            tables.row("patterns", cells![key, skill, action.rating, action.condition_type, first, second, state]);
            patterns.push(key);
        }
        let params = parameters(&enemy.params).map_err(|why| enemies.error(id, why))?;
        let lists = [tables.traits(&owner, &enemy.traits).join("|"), patterns.join("|")];
        tables.row("monsters", cells![id, shown_name(&enemy.name, &owner)].into_iter().chain(params).chain(lists));
    }
    Ok(())
}

fn parameters(values: &[f64]) -> Result<Vec<String>, String> {
    let eight = values.get(..8).ok_or_else(|| format!("`params` has {} numbers, and needs 8", values.len()))?;
    Ok(eight.iter().map(|value| number(value.round()).to_string()).collect())
}
