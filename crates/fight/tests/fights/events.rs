//! Events and menus, as they are decoded from a machine.

use turnwright_fight::{Control, Decoder, Engine, Event, Fight, Record, Setup, executable, lower, options};
use turnwright_machine::{Machine, Stop};
use turnwright_rules::{Options, Purpose};

use crate::{decoded_events, fight, load};

const EVERY_EVENT: &str = r#"
format = 1
extends = "declared-by-speed"
max_rounds = 3
stats = { speed = 0, hand = { type = "numbers", most = 4 } }
vars.marked = { type = "unit" }
on.round_end = '''
say('1/2')
if round == 1 { kill(members(red)[3]) } else { revive(members(red)[3], 1) }
if any(reserves(red)) { switch(front(red), first(reserves(red))) }
'''

[statuses]
ward = { lasts = 2, fields.left = 0, on.incoming_damage = "status.left += 1; amount = amount / 3" }
stun = { stuns = true }

[skills.everything]
target = "self"
cooldown = 1
charges = 5
do = '''
marked = choose(self, 'who', enemies(self))
self.hand += [choose(self, 'how much', [1/2, 2, 99999999999999999999])]
apply(self, ward); apply(self, stun); damage(self, 1); heal(self, 5)
emit own(flag = true, hand = self.hand, who = enemies(self), nobody = none, name = 'x')
emit leave(unit = 'no unit')
if round == 1 { kill(summon(self.side, 'Imp')) } else if count(self.hand) == 2 { extra_turn(self) }
kill(marked)
'''

[skills]
hit = "damage(target, 1)"
stubborn = { if_gone = "retarget", do = "damage(target, 1)" }

[[sides]]
name = "red"
units = [
  { hp = 9, speed = 9, skills = ["everything"], immune_to = ["stun"] },
  { hp = 9, speed = 8, skills = ["hit"] },
  { hp = 9, speed = 7, skills = ["stubborn"] },
  { hp = 9, speed = 6, statuses = ["stun"] },
  { hp = 9 },
]
field = 4
room = 1
summons = [{ name = "Imp", hp = 1, hand = [1, 2] }]
tactics = { priority = "self.skills", aim = "first(targets)", answers = { who = "first(options)", "how much" = "first(options)" } }

[[sides]]
name = "blue"
units = [{ hp = 1 }, { hp = 1 }, { hp = 9 }, { hp = 9, wave = 2 }, { hp = 9, wave = 2 }]
"#;

#[test]
fn every_kind_of_event_is_decoded_as_its_line_is_parsed() {
    let (game, mut seen) = (load(EVERY_EVENT), String::new());
    let log_events = game.rules().format().log_events();
    for setup in [Setup::default(), Setup::choosing(["red"])] {
        for (event, line) in decoded_events(&game, &setup) {
            assert_eq!(event, Event::parse(line.as_bytes(), log_events).unwrap());
            seen += &line;
        }
    }
    for name in log_events.iter().chain(&["own", "leave"]) {
        assert!(seen.contains(&format!(r#"{{"event":"{name}""#)), "no {name} in {seen}");
    }
}

#[test]
fn a_bare_machine_gives_the_menu_that_a_fight_does() {
    let game = load(
        r#"
        format = 1
        round = "choose(front(a), 'which', 1..20000)"
        sides = [{ name = "a", units = [{ hp = 1 }] }, { name = "b", units = [{ hp = 1 }] }]
        "#,
    );
    let (setup, control) = (Setup::choosing(["a"]), Control::default());
    let compiled =
        lower(&game, &Options { purpose: Purpose::Log, ..options(&game, &setup).unwrap() }, &control).unwrap();
    let (mut machine, mut decoder) =
        (Machine::new(&executable(compiled.program, &control).unwrap()), Decoder::default());
    machine.set_fuel(control.max_steps);
    let mut refills = 0;
    while matches!(machine.run(), Stop::Events) {
        machine.drain_events(|id, args| decoder.add_to_menu(&compiled.legend, id, args).unwrap());
        refills += 1;
    }
    machine.drain_events(|id, args| decoder.add_to_menu(&compiled.legend, id, args).unwrap());
    let menu = decoder.take_menu();
    assert!(refills > 0 && menu.options.len() == 20_000 && menu.options[6].name() == "7");
    assert_eq!(Fight::new(&game, &setup, Record::Nothing, &control).unwrap().advance().unwrap(), Some(&menu));
}

#[test]
fn units_have_the_same_json_from_columns_as_from_a_list() {
    let game = load(
        r#"format = 2
        round = "damage(front(foes), 7/2); front(heroes).mark = front(foes); draw()"
        stats = { mood = { default = "3/4", type = "name" }, tags = { type = "names", default = [] }, mark = { type = "unit" } }
        sides = [
          { name = "heroes", units = [{ name = "Totem \"A\"", tags = ["wood", "tall"] }] },
          { name = "foes", units = [{ hp = 9, mood = "calm" }] },
        ]"#,
    );
    let (_, outcome) = fight(&game, &Setup::default(), Engine::Interpreter, Purpose::Result, false);
    let hps: Vec<_> = outcome.unwrap().units.into_iter().map(|unit| unit.hp.map(|hp| hp.to_string())).collect();
    assert_eq!(hps, [None, Some("11/2".into())]);
}
