//! Chains and fights that would never end.

use serde_json::json;

use super::{Game, TURN_ORDERS};

const STRIKER: &str = "{ hp = 1000, skills = ['strike'], statuses = ['echo'] }";
const BYSTANDER: &str = "{ hp = 1000, statuses = ['echo'] }";

/// A trigger that feeds itself, what first sets it off, and the HP of both units once it has run once.
const ECHOES: [(&str, &str, &str, [i64; 2]); 5] = [
    ("damaged", "damage(source, amount)", "damage(target, 1)", [999, 999]),
    ("damaged", "use(self, strike, source)", "damage(target, 1)", [999, 999]),
    ("dealt_damage", "damage(target, amount)", "damage(target, 1)", [1000, 998]),
    ("healed", "heal(self, amount)", "heal(target, 1)", [1000, 1002]),
    ("status_applied", "if changed == mark { damage(self, 1); apply(self, mark) }", "apply(target, mark)", [1000, 999]),
];

fn echoing(hook: &str, script: &str, strike: &str, chain: bool) -> Game {
    let rules = format!(
        "max_rounds = 1\nskills.strike = '{strike}'\nstatuses.mark = {{}}\nstatuses.echo.on.{hook} = {{ do = '{script}', chain = {chain} }}"
    );
    Game::new("by-speed", &rules, STRIKER, BYSTANDER)
}

#[test]
fn a_reaction_sets_off_no_reaction() {
    for (hook, script, strike, hp) in ECHOES {
        assert_eq!(echoing(hook, script, strike, false).fight("").hp(), json!(hp), "{script}");
    }
}

#[test]
fn a_chain_that_dies_down_runs_to_its_end() {
    let game = echoing("damaged", "if amount > 1 { damage(source, amount / 2) }", "damage(target, 8)", true);
    assert_eq!(game.fight("").all("damage", "amount"), json!([8, 4, 2, 1]));
}

#[test]
fn an_endless_chain_is_an_error_that_names_it() {
    for (hook, script, strike, _) in ECHOES {
        echoing(hook, script, strike, true).fails(2, "").complains(&format!("`strike` → `echo.on.{hook}` → "));
    }
}

#[test]
fn every_other_endless_loop_is_an_error() {
    for (rules, named) in [
        ("statuses.echo.on.apply = 'apply(self, echo)'", "`echo.on.apply` → `echo.on.apply`"),
        (
            "statuses.echo.on.incoming_damage = 'damage(self, 1)'",
            "`echo.on.incoming_damage` → `echo.on.incoming_damage`",
        ),
        ("statuses.echo = {}\nskills.strike = 'use(self, strike, target)'", "`strike` → `strike`"),
        ("statuses.echo.on.turn_end = 'extra_turn(self)'", "extra turns"),
        ("statuses.echo.on.damaged = 'kill(self)'\non.death = 'revive(self, 0)'", "deaths keep"),
    ] {
        Game::new("by-speed", rules, STRIKER, "{ hp = 9000, statuses = ['echo'] }").fails(2, "").complains(named);
    }
}

fn regenerating(order: &str, rules: &str) -> Game {
    let rules = format!("statuses.regrowth.on.round_end = 'self.hp = 10'\n{rules}");
    Game::new(order, &rules, "{ attack = 5, skills = ['strike'] }", "{ statuses = ['regrowth'] }")
}

#[test]
fn a_fight_that_repeats_itself_is_a_stalemate() {
    for order in TURN_ORDERS {
        assert_eq!(regenerating(order, "").fight("").answer["reason"], "stalemate", "{order}");
    }
    for rules in [
        "every_skill.cooldown = 7",
        "on.turn_end = 'self.attack = mod(self.attack + 1, 9)'",
        "measures.dealt.total = true\non.damaged = 'dealt += amount'",
        "tactics.habit.phases = [{ tactics = 'drill' }]\ntactics.drill = { script = '[strike, strike, strike]', repeat = true }",
    ] {
        let fought = regenerating("by-speed", rules).fight("");
        assert_eq!(
            [&fought.answer["winner"], &fought.answer["reason"]],
            [&json!(null), &json!("stalemate")],
            "{rules}"
        );
    }
}

#[test]
fn a_fight_that_never_repeats_stops_at_max_rounds_or_at_the_budget() {
    for rules in ["skills.strike = 'damage(target, d4)'", "on.turn_end = 'self.speed += 1'"] {
        let limited = regenerating("by-speed", &format!("max_rounds = 50\n{rules}"));
        assert_eq!(limited.fight("--seed 1").ending(), json!([null, "max_rounds", 50]), "{rules}");
        regenerating("by-speed", rules).fails(3, "--seed 1 --max-steps 10000").complains("max_rounds");
    }
}
