//! Every way of running a game writes the same log, and that log verifies and replays.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use turnwright_fight::log::Reader;
use turnwright_fight::{Control, Engine, Replay, Setup, verify};
use turnwright_rules::Purpose;

use crate::{decoded_events, fight, load, seeded};

const ORDERS: &[&str] = &[
    "front-line",
    "sides-alternate",
    "units-alternate",
    "by-speed",
    "declared-by-speed",
    "gauge",
    "settle-at-round-end",
    "simultaneous",
];

/// Fractions, dice, and numbers at and past the edge of 64 bits.
const AMOUNTS: &[&str] = &[
    "3",
    "7/2",
    "0.1 * self.power",
    "2d4",
    "self.power * 3/4",
    "floor(self.power / 3)",
    "self.hp / 7",
    "self.power / (1 + self.speed)",
    "between(1, 3) * self.power",
    "9223372036854775807",
    "self.power * 4611686018427387904 - 4611686018427387904 * self.power + 2",
    "count(living())",
    "floor(sqrt(abs(self.power)))",
    "heat",
];

const EFFECTS: &[&str] = &[
    "damage(@, #)",
    "damage(@, #)",
    "damage(@, #)",
    "heal(@, #)",
    "apply(@, first)",
    "apply(@, second, lasts = 3)",
    "remove(@, first)",
    "@.power += #",
    "@.power *= 1000003",
    "heat = mod(heat + 1, 4)",
    "if chance(1/3) { damage(@, #) }",
    "spent += 1",
    "skip_turn(@)",
    "if chance(1/4) { extra_turn(@) }",
    "if any(fallen(self.side)) and chance(1/2) { revive(pick(fallen(self.side)), 4) }",
    "summon(red, 'Imp')",
    "damage(@, choose(self, 'force', [1, 2]))",
    "for near in neighbours(@) { damage(near, 1) }",
    "@.hand = take(shuffle(@.hand + [count(@.hand)]), 3)",
    "if any(reserves(@.side)) { switch(@, first(reserves(@.side))) }",
];

const TARGETS: &[&str] =
    &["enemy", "enemy", "ally", "self", "all_enemies", "random_enemy", "lowest(enemies(self), it.hp)"];
const LIMITS: &[&str] = &[
    "",
    "",
    "cooldown = 2",
    "charges = 2",
    "hits = 2",
    "cost.speed = 1",
    "if_gone = 'retarget'",
    "when = 'self.hp > 4'",
];
const TRAITS: &[&str] = &[
    "",
    "stuns = true",
    "taunts = true",
    "add.power = 2",
    "multiply.speed = 0.5",
    "silences = ['b']",
    "stacking = 'stack'",
    "stacking = 'replace'",
    "on.incoming_damage = 'amount *= 2/3'",
    "on.outgoing_damage = 'amount += stacks'",
];
const HOOKS: &[&str] =
    &["tick", "expire", "damaged", "dealt_damage", "healed", "turn_start", "round_end", "death", "kill"];
const CLOCKS: &[&str] = &["round_start", "round_end", "turn_start", "turn_end"];
const TACTICS: &[&str] = &[
    "priority = 'self.skills'",
    "weight = 1",
    "weights = { a = 2, b = 1 }\naim = 'pick(targets)'",
    "script = ['a', 'b', 'c']\nrepeat = true",
    "score = 'if target == none { 0 } else { -target.hp }'",
];

fn script(on: &'static str) -> impl Strategy<Value = String> {
    let effect = (select(EFFECTS), select(AMOUNTS))
        .prop_map(move |(effect, amount)| effect.replace('@', on).replace('#', amount));
    vec(effect, 1..3).prop_map(|effects| effects.join("; "))
}

fn game() -> impl Strategy<Value = String> {
    let skill = (select(TARGETS), select(LIMITS), script("target"))
        .prop_map(|(target, limit, effect)| format!("target = '{target}'\n{limit}\ndo = \"{effect}\""));
    let status =
        (select(CLOCKS), select(TRAITS), select(HOOKS), script("self")).prop_map(|(clock, traits, hook, effect)| {
            format!("lasts = 2\nclock = '{clock}'\n{traits}\non.{hook} = \"{effect}\"")
        });
    let unit = (5..30, 1..9, 1..60, select(&["", "'first'", "'second'"][..]), 1..3).prop_map(|(hp, power, speed, status, wave)| {
        format!("{{ hp = {hp}, power = {power}, speed = {speed}, skills = ['a', 'b', 'c'], statuses = [{status}], wave = {wave} }}")
    });
    // Nine a side is past the size at which a roster is kept differently.
    let units = prop_oneof![4 => vec(unit.clone(), 1..4), 1 => vec(unit, 9)].prop_map(|units| units.join(", "));
    (select(ORDERS), vec(skill, 3), vec(status, 2), vec(units, 2), select(TACTICS)).prop_map(|(order, skills, statuses, units, tactics)| {
        let ([a, b, c], [first, second], [red, blue]) = (&skills[..], &statuses[..], &units[..]) else { unreachable!() };
        format!(
            "format = 1\nextends = '{order}'\nmax_rounds = 6\n\
             stats = {{ power = 1, speed = {{ default = 1, min = 0 }}, hand = {{ type = 'numbers', most = 3 }} }}\n\
             vars.heat = 0\nmeasures.spent.total = true\n\
             [skills.a]\n{a}\n[skills.b]\n{b}\n[skills.c]\n{c}\n[statuses.first]\n{first}\n[statuses.second]\n{second}\n\
             [tactics.habit]\n{tactics}\nanswers.force = 'pick(options)'\n\
             [[sides]]\nname = 'red'\nunits = [{red}]\ntactics = 'habit'\nroom = 1\nsummons = [{{ name = 'Imp', hp = 3, skills = ['a', 'b', 'c'] }}]\n\
             [[sides]]\nname = 'blue'\nunits = [{blue}]\ntactics = 'habit'\n"
        )
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_way_of_running_agrees(text in game(), is_free: bool, seed in 0..99u64) {
        let (game, control) = (load(&text), Control::default());
        let setup = Setup::choosing(is_free.then_some("red")).seeded(seed);
        let (log, outcome) = fight(&game, &setup, Engine::Interpreter, Purpose::Log, false);
        let outcome = outcome.map_err(|error| TestCaseError::fail(error.to_string()))?;
        let events = |log: &str| log.lines().skip(1).map(String::from).collect::<Vec<_>>();
        prop_assert_eq!(&fight(&game, &setup, Engine::Native, Purpose::Log, false).0, &log);
        for engine in [Engine::Interpreter, Engine::Native] {
            prop_assert_eq!(events(&fight(&game, &setup, engine, Purpose::Log, true).0), events(&log));
        }
        let read = || Reader::new("log", log.as_bytes(), &control).unwrap();
        let (mut reader, mut parsed) = (read(), Vec::new());
        while let Some(event) = reader.next_event().unwrap() {
            parsed.push((event, String::from_utf8(reader.text().into()).unwrap()));
        }
        prop_assert_eq!(decoded_events(&game, &setup), parsed);
        let unlogged = fight(&game, &setup, Engine::Interpreter, Purpose::Result, false).1;
        for other in [verify(read(), &control), Replay::new(read()).and_then(Replay::finish), unlogged] {
            prop_assert_eq!(serde_json::to_value(other.unwrap()).unwrap(), serde_json::to_value(&outcome).unwrap());
        }
    }
}
