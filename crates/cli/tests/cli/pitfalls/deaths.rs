//! What a death leaves behind.

use serde_json::json;

use super::{Game, TURN_ORDERS};

const SLOW_STRIKER: &str = "{ speed = 1, skills = ['strike'] }";

#[test]
fn a_declared_action_does_not_outlive_its_unit() {
    for (removal, foes_acting) in [
        ("damage(target, 10); revive(target, 10)", json!([])),
        ("kill(target); revive(target)", json!([])),
        ("target.hp = 0; revive(target, 10)", json!([])),
        ("extra_turn(target); kill(target); revive(target)", json!([])),
        ("let other = reserves(foes)[0]; switch(target, other); switch(other, target)", json!([])),
        ("damage(target, 9)", json!([1])),
    ] {
        let rules = format!("max_rounds = 1\nskills.undo = '{removal}'");
        let game =
            Game::new("declared-by-speed", &rules, "{ skills = ['undo'] }", &format!("{SLOW_STRIKER}, {{}}, {{}}"));
        let fought = game.with_foes("field = 2").fight("");
        let mut sources = fought.all("damage", "source");
        sources.as_array_mut().unwrap().retain(|source| source != 0);
        assert_eq!(sources, foes_acting, "{removal}");
    }
}

#[test]
fn a_summoned_unit_inherits_nothing_from_the_last_in_its_slot() {
    let rules = r#"
max_rounds = 2
on.fight_start = "apply(summon(foes, 'Imp'), doomed)"
statuses.doomed = { add.attack = 5 }
skills.swap = { charges = 1, target = "self", do = "kill(living(foes)[1]); summon(foes, 'Imp')" }
skills.snipe = { target = "one(drop(enemies(self), 1))", do = "damage(target, 3)" }
"#;
    let imps = "room = 1\nsummons = [{ name = 'Imp', speed = 1, skills = ['strike'] }]";
    // The first imp is unit 2, and the second, which has the same slot, is unit 3.
    for (order, hp) in [("by-speed", json!([9, 10, 10, 4])), ("declared-by-speed", json!([9, 10, 10, 7]))] {
        let game = Game::new(order, rules, "{ speed = 50, skills = ['snipe'] }", "{ skills = ['swap'] }");
        assert_eq!(game.with_foes(imps).fight("").hp(), hp, "{order}");
    }
}

#[test]
fn a_place_holds_one_unit() {
    for (script, fielded) in [
        ("kill(a); revive(a)", 1),
        ("kill(a); revive(a); kill(b)", 0),
        ("kill(a); kill(b); revive(b); revive(a)", 2),
        ("switch(a, b); switch(a, c)", 1),
        ("switch(a, a)", 0),
        ("kill(b); switch(a, b)", 0),
        ("summon(foes, 'Imp')", 0),
        ("summon(foes, 'Imp'); kill(a); kill(b); kill(c); revive(a)", 9),
        ("settle_after { kill(a); kill(b) }; revive(b)", 2),
    ] {
        let rules = format!(
            r#"
max_rounds = 1
round = "let a = members(foes)[0]; let b = members(foes)[1]; let c = members(foes)[2]; {script}"
measures = {{ fielded = "count(living(foes))", front = "front(foes).attack" }}
"#
        );
        let game = Game::new("front-line", &rules, "{}", "{ count = 3, attack = 'it - 1' }");
        let fought = game.with_foes("room = 1\nsummons = [{ name = 'Imp', attack = 9 }]").fight("");
        assert_eq!(fought.answer["measures"], json!({ "fielded": 1, "front": fielded }), "{script}");
    }
}

#[test]
fn a_double_knock_out_goes_to_the_tie_rule() {
    let striker = "{ attack = 10, skills = ['strike'], statuses = ['curse'] }";
    let poison = "statuses.curse = { clock = 'turn_end', on.tick = 'damage(self, 10)' }";
    for (order, rules, foe) in [
        ("by-speed", &*format!("deaths = 'turn_end'\n{poison}"), "{}"),
        ("settle-at-round-end", poison, "{}"),
        ("by-speed", "statuses.curse.on.dealt_damage = 'damage(self, amount)'", "{}"),
        ("by-speed", "statuses.curse.on.kill = 'kill(self)'", "{}"),
        ("by-speed", "statuses.curse = {}\non.death = 'for u in living() { damage(u, 10) }'", "{}"),
        ("by-speed", "statuses.curse.on.round_start = 'damage(self, 10)'", striker),
        ("by-speed", "statuses.curse = { clock = 'round_start', on.tick = 'damage(self, 10)' }", striker),
        ("simultaneous", "statuses.curse = {}", striker),
    ] {
        for (tie, winner) in [("", json!(null)), ("tie = 'foes'", json!("foes"))] {
            let fought = Game::new(order, &format!("{tie}\n{rules}"), striker, foe).fight("");
            assert_eq!(fought.ending(), json!([winner, "tie", 1]), "{rules}");
        }
    }
}

#[test]
fn a_skill_whose_target_has_died_fizzles_or_turns_to_another() {
    for (if_gone, event, hp) in [("fizzle", "fizzle", 10), ("retarget", "retarget", 8)] {
        // The second attack comes from another unit, or from the same skill.
        for (order, hits, heroes, hp) in
            [("declared-by-speed", 1, 2, hp.max(9)), ("declared-by-speed", 3, 1, hp), ("by-speed", 3, 1, hp)]
        {
            let rules = format!("max_rounds = 1\nevery_skill = {{ if_gone = '{if_gone}', hits = {hits} }}");
            let heroes = format!("{{ count = {heroes}, skills = ['strike'] }}");
            let fought = Game::new(order, &rules, &heroes, "{ hp = 1 }, {}").fight("");
            assert_eq!(fought.all(event, "skill"), json!(["strike"]), "{rules}");
            assert_eq!(fought.hp().as_array().unwrap().last().unwrap(), hp, "{rules}");
        }
    }
}

#[test]
fn a_skill_turns_only_to_a_target_that_meets_its_condition() {
    let rules = "max_rounds = 1\nevery_skill = { if_gone = 'retarget', hits = 2, when = 'target.hp < 10' }";
    let fought = Game::new("by-speed", rules, "{ skills = ['strike'] }", "{ hp = 1 }, {}, { hp = 5 }").fight("");
    assert_eq!(fought.hp(), json!([10, 0, 10, 4]));
}

#[test]
fn nothing_touches_the_dead() {
    let rules = r#"
max_rounds = 1
statuses.mark = {}
skills.overkill = "kill(target); settle(); damage(target, 5); heal(target, 5); apply(target, mark); kill(target); extra_turn(target)"
"#;
    for order in TURN_ORDERS {
        let fought = Game::new(order, rules, "{ skills = ['overkill'] }", "{}, {}").fight("");
        assert_eq!((fought.hp(), fought.all("death", "unit")), (json!([10, 10, 10]), json!([1])), "{order}");
        assert_eq!([fought.all("status", "unit"), fought.all("extra_turn", "unit")], [json!([]), json!([])], "{order}");
    }
}
