//! The tables of troops, their pages, and the common events that skills queue.

use std::collections::BTreeSet;

use crate::database::{Conditions, Database, Troop};
use crate::tables::{Tables, cells, number, shown_name};
use crate::{Error, events};

/// The troops that have anyone to fight.
pub fn with_members(database: &Database) -> impl Iterator<Item = (i64, &Troop)> {
    let has_members =
        |troop: &Troop| troop.members.iter().any(|member| database.enemies.get(member.enemy_id).is_some());
    database.troops.iter().filter(move |(_, troop)| has_members(troop))
}

pub fn write(tables: &mut Tables<'_>) -> Result<(), Error> {
    let (database, mut commands_left) = (tables.database, events::MAX_COMMANDS);
    for (id, troop) in with_members(database) {
        tables.begin(database.troops.file, id, &troop.name, "");
        members(tables, id, troop);
        let mut pages = Vec::new();
        for (place, page) in (1..).zip(&troop.pages) {
            let Some(condition) = condition(&page.conditions) else { continue };
            let script = events::translate(&page.list, tables, &mut commands_left)
                .map_err(|why| database.troops.error(id, format!("page {place}: {why}")))?;
            if let Some(script) = script {
                let key = format!("troop{id}_page{place}");
                tables.row("pages", cells![key, page.span, condition, script]);
                pages.push(key);
            }
        }
        tables.row("troops", cells![id, shown_name(&troop.name, &format!("troop{id}")), pages.join("|")]);
    }

    let usable = database.skills.iter().chain(database.items.iter()).filter(|(_, row)| matches!(row.occasion, 0 | 1));
    let effects = usable.flat_map(|(_, row)| &row.effects);
    let queued: BTreeSet<i64> = effects.filter(|effect| effect.code == 44).map(|effect| effect.data_id).collect();
    for (id, event) in database.common_events.iter().filter(|(id, _)| queued.contains(id)) {
        tables.begin(database.common_events.file, id, &event.name, "");
        let script = events::translate(&event.list, tables, &mut commands_left)
            .map_err(|why| database.common_events.error(id, why))?;
        tables.row("common_events", cells![id, script.as_deref().unwrap_or("0")]);
    }
    Ok(())
}

/// Enemies of one kind are told apart by a letter, as in the game.
fn members(tables: &mut Tables<'_>, id: i64, troop: &Troop) {
    for (place, member) in troop.members.iter().enumerate() {
        let enemy = tables.database.enemies.get(member.enemy_id);
        let Some((key, enemy)) = tables.reference("enemy", member.enemy_id, enemy.is_some()).zip(enemy) else {
            continue;
        };
        let alike = |end: usize| troop.members[..end].iter().filter(|other| other.enemy_id == member.enemy_id).count();
        let letter = ('A'..='Z').nth(alike(place)).filter(|_| alike(troop.members.len()) > 1);
        let name = shown_name(&enemy.name, &key) + &letter.map(|letter| format!(" {letter}")).unwrap_or_default();
        tables.row("troop_members", cells![id, name, member.enemy_id, member.hidden]);
    }
}

/// A formula that gives 1 when the page is due. A page with no condition never runs.
fn condition(page: &Conditions) -> Option<String> {
    let hurt = |units: String, percent: f64| format!("any({units}, 100 * it.hp <= {} * it.max_hp)", number(percent));
    let tests = [
        page.turn_ending.then(|| "turn_ending".to_owned()),
        page.turn_valid.then(|| format!("is_turn(turn_count, {}, {})", page.turn_a, page.turn_b)),
        page.enemy_valid.then(|| hurt(format!("enemies_at({})", page.enemy_index), page.enemy_hp)),
        page.actor_valid.then(|| hurt(format!("actors_with({})", page.actor_id), page.actor_hp)),
        page.switch_valid.then(|| format!("{} in switches_on", page.switch_id)),
    ];
    let tests: Vec<String> = tests.into_iter().flatten().collect();
    (!tests.is_empty()).then(|| format!("if {} {{ 1 }} else {{ 0 }}", tests.join(" and ")))
}
