//! The generated game file: the project's defaults, the room that its lists need, and its questions.

use std::collections::BTreeSet;

use crate::battlers::MAX_LEVEL;
use crate::database::{Database, Gear, Rows, Trait};
use crate::left_out::excerpt;
use crate::tables::{COLUMNS, Tables};
use crate::{Error, troops};

pub fn text(tables: &Tables<'_>, random_speed: bool) -> Result<String, Error> {
    let (database, system) = (tables.database, &tables.database.system);
    let (actors, levels): (Vec<i64>, Vec<i64>) = party(database)?.into_iter().unzip();
    let troops: Vec<i64> = troops::with_members(database).map(|(id, _)| id).collect();
    let troop = troops.iter().find(|&&id| id == system.test_troop_id).or(troops.first());
    let troop = troop.ok_or_else(|| Error::new(database.troops.file, None, "no troop has an enemy"))?;

    let mut lines = vec![
        "# Written by `turnwright import rpgmaker`. Put your own changes in the game file that extends this one."
            .into(),
        "format = 2\nextends = \"rpgmaker\"\n".into(),
    ];
    lines.extend(rooms(tables).map(|(list, room)| format!("{list}.most = {}", room.clamp(1, 10_000))));
    // A state that has ended keeps its place until the turn is over.
    lines.push(format!("statuses.state.most = {}", (2 * database.states.iter().count()).clamp(24, 64)));
    if !tables.left_out.is_empty() {
        lines.push(format!("measures.left_out = \"{}\"", tables.left_out.len()));
    }
    lines.push(format!("\n[params]\nactors = {actors:?}\nlevels = {levels:?}\ntroop = {troop}"));
    lines.push(format!("version = \"{}\"\nslip_death = {}", system.version(), system.opt_slip_death));
    lines.push(format!("random_speed = {random_speed}"));
    lines.extend(COLUMNS.map(|(table, _)| format!("{table} = \"{table}.csv\"")));
    lines.push(question(database, &troops, &levels));
    Ok(lines.join("\n"))
}

/// Each actor's id and level: the test party, or else the starting one.
fn party(database: &Database) -> Result<Vec<(i64, i64)>, Error> {
    let system = &database.system;
    let tested = system.test_battlers.iter().map(|battler| (battler.actor_id, battler.level));
    let mut party: Vec<(i64, i64)> = tested.filter(|&(id, _)| database.actors.get(id).is_some()).collect();
    if party.is_empty() {
        party.extend(system.party_members.iter().filter_map(|&id| Some((id, database.actors.get(id)?.initial_level))));
    }
    let mut seen = BTreeSet::new();
    party.retain(|&(id, _)| seen.insert(id));
    if party.is_empty() {
        return Err(Error::new("System.json", None, "neither `testBattlers` nor `partyMembers` names an actor"));
    }
    Ok(party.into_iter().take(4).map(|(id, level)| (id, level.clamp(1, MAX_LEVEL))).collect())
}

fn question(database: &Database, troops: &[i64], levels: &[i64]) -> String {
    let highest = levels.iter().copied().max().unwrap_or(1);
    let near = [2, 4, 6, 8, 12, 16].map(|eighths| (highest * eighths / 8).clamp(1, MAX_LEVEL));
    let levels: BTreeSet<i64> = near.into_iter().chain([1, 5, 10, 20, 40, 70]).collect();
    let list = |values: &mut dyn Iterator<Item = &i64>| values.map(i64::to_string).collect::<Vec<_>>().join(",");
    let names = troops::with_members(database).map(|(id, troop)| format!("{id} {}", excerpt(&troop.name)));
    let names = names.collect::<Vec<_>>().join(", ");
    // A JSON string is a TOML string too.
    let about = serde_json::json!(format!("The party is on auto-battle, with no items. The troops are: {names}."));
    format!(
        "\n[questions.\"How often does the party beat each troop, at each level?\"]\n\
         about = {about}\n\
         set = {{ equipment = \"test\" }}\n\
         ask = \"sweep --over troop={} --over level={} --show win.party --ask 'sim -n 200'\"\n",
        list(&mut troops.iter()),
        list(&mut levels.iter()),
    )
}

/// The greatest length of each list that the rules keep. A fight's cost grows with these.
fn rooms(tables: &Tables<'_>) -> [(&'static str, usize); 16] {
    let database = tables.database;
    let slots = database.system.equip_types.len();
    let count = |codes: &'static [i64]| most_held(database, move |found| usize::from(codes.contains(&found.code)));
    let usable = || database.skills.iter().chain(database.items.iter()).map(|(_, row)| row);
    let taught = usable().flat_map(|row| &row.effects).filter(|effect| effect.code == 43).count();
    let learnt = most(database.classes.iter().map(|(_, class)| class.learnings.len())) + taught;
    let extra_repeats =
        most_held(database, |found| if found.code == 34 { found.value.clamp(0.0, 99.0).ceil() as usize } else { 0 });
    let repeats = most(usable().map(|row| usize::from(row.repeats))) + extra_repeats;
    let fighters = 4 + most(database.troops.iter().map(|(_, troop)| troop.members.len()));
    let actions = 1 + count(&[61]);
    // These also hold what the user sets.
    let spare = 32;
    [
        ("stats.worn", slots),
        ("stats.learnt", learnt),
        ("stats.known", learnt + count(&[43])),
        ("stats.skill_types", count(&[41])),
        ("stats.attack_elements", 1 + count(&[31])),
        ("stats.element_traits", count(&[11])),
        ("stats.other_traits", count(&[12, 13, 14, 32, 35, 42, 43, 44, 53, 54, 55, 61, 62, 63, 64])),
        ("stats.plan", actions),
        ("stats.aims", actions),
        ("vars.victims", fighters * repeats),
        ("vars.lost_states", database.states.iter().count().min(64)),
        ("vars.stock", database.items.iter().count()),
        ("vars.switches_on", spare + tables.switches.len()),
        ("vars.variable_ids", spare + tables.variables.len()),
        ("vars.variable_values", spare + tables.variables.len()),
        ("vars.spent_pages", most(database.troops.iter().map(|(_, troop)| troop.pages.len()))),
    ]
}

/// A bound on the total weight of one unit's traits, if it holds up to a dozen states.
fn most_held(database: &Database, weight: impl Fn(&Trait) -> usize) -> usize {
    let total = |traits: &[Trait]| traits.iter().map(&weight).sum::<usize>();
    let heaviest = |mut totals: Vec<usize>, how_many: usize| {
        totals.sort_unstable();
        totals.iter().rev().take(how_many).sum::<usize>()
    };
    let gear = |rows: &Rows<Gear>| rows.iter().map(|(_, row)| total(&row.traits)).collect();
    let actor = most(database.actors.iter().map(|(_, row)| total(&row.traits)))
        + most(database.classes.iter().map(|(_, row)| total(&row.traits)))
        + 2 * heaviest(gear(&database.weapons), 1)
        + heaviest(gear(&database.armors), database.system.equip_types.len());
    let enemy = most(database.enemies.iter().map(|(_, row)| total(&row.traits)));
    actor.max(enemy) + heaviest(database.states.iter().map(|(_, row)| total(&row.traits)).collect(), 12)
}

fn most(lengths: impl Iterator<Item = usize>) -> usize {
    lengths.max().unwrap_or(0)
}
