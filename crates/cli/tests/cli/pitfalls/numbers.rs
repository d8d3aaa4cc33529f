//! Numbers that wrap, round unasked, or hide a mistake.

use serde_json::{Value, json};

use super::Game;

/// One turn of a hero, whose stats the turn makes unknown on loading so that the back ends do the arithmetic.
fn one_turn(script: &str) -> Game {
    let rules = format!("max_rounds = 1\non.turn_start = 'self.attack += 7'\nskills.test = \"{script}\"");
    Game::new("by-speed", &rules, "{ name = 'Mage', skills = ['test'] }", "{ name = 'Orc' }")
}

#[track_caller]
fn hp_after(script: &str) -> Value {
    one_turn(script).fight("").hp()[0].clone()
}

#[test]
fn no_number_wraps() {
    for (script, hp) in [
        ("heal(self, 9223372036854775807)", "9223372036854775817"),
        ("self.hp = self.attack * 4611686018427387904", "36893488147419103232"),
        ("self.hp = 0 - (self.attack - 8 - 9223372036854775807 - 1)", "9223372036854775808"),
        ("self.hp = abs(self.attack - 9223372036854775816)", "9223372036854775808"),
        ("self.hp = (self.attack - 9223372036854775816) / (7 - self.attack)", "9223372036854775808"),
        ("self.hp = pow(self.attack, 22)", "73786976294838206464"),
        ("self.hp = sum(1..self.attack, 4611686018427387904)", "36893488147419103232"),
        ("self.hp = 1 / (self.attack * 4611686018427387904)", "1/36893488147419103232"),
    ] {
        assert_eq!(hp_after(script), hp, "{script}");
    }
    assert_eq!(
        one_turn("damage(target, 9223372036854775807 * self.attack)").fight("").hp()[1],
        "-73786976294838206446"
    );
}

#[test]
fn nothing_is_rounded_unless_a_rule_says_so() {
    for (formula, value) in [
        ("self.attack * 0.6 * 1.25", json!(6)),
        ("floor(self.attack * 60% * 125%)", json!(6)),
        ("self.attack / 3", json!("8/3")),
        ("ceil(self.attack / 49 * 49)", json!(8)),
        ("ceil((self.attack * 0.0125 + 0.2) * 10)", json!(3)),
        ("floor(sqrt(self.attack * 12500000000000000000000000000000 - 1))", json!("9999999999999999")),
        ("floor(pow(self.attack, 2/3))", json!(4)),
    ] {
        assert_eq!(hp_after(&format!("self.hp = {formula}")), value, "{formula}");
    }
    one_turn("self.hp = sqrt(self.attack)").fails(2, "").complains("floor");
}

#[test]
fn modifiers_and_triggers_round_nothing() {
    for (weak, keen) in [
        ("multiply.attack = 0.6", "multiply.attack = 1.25"),
        ("multiply.attack = 0.6", "increase.attack = '25%'"),
        ("on.outgoing_damage = 'amount *= 0.6'", "on.outgoing_damage = 'amount *= 1.25'"),
    ] {
        let rules = format!("max_rounds = 1\nstatuses = {{ weak = {{ {weak} }}, keen = {{ {keen} }} }}");
        let hero = "{ attack = 8, skills = ['strike'], statuses = ['weak', 'keen'] }";
        assert_eq!(Game::new("by-speed", &rules, hero, "{}").fight("").all("damage", "amount"), json!([6]), "{rules}");
    }
}

#[test]
fn a_misspelt_name_is_an_error_on_loading_wherever_it_stands() {
    for rules in [
        "skills.strike = 'damage(target, self.atack)'",
        "skills.unused = 'damage(target, self.atack)'",
        "skills.strike = 'if false { damage(target, self.atack) }'",
        "every_skill.when = 'self.atack > 0'",
        "every_skill.cost.hp = 'self.atack'",
        "every_skill.cost.atack = 1",
        "statuses.unused.on.tick = 'damage(self, self.atack)'",
        "statuses.unused.add.atack = 1",
        "statuses.unused.add.speed = 'self.atack'",
        "stats.unused.formula = 'self.atack'",
        "on.healed = 'self.atack += 1'",
        "tactics.unused.score = 'self.atack'",
        "measures.might = 'sum(living(), it.atack)'",
        "statuses.unused.on.apply = 'self.atack += 1'",
        "on.wave = 'front(side).atack += wave'",
    ] {
        let game = Game::new("by-speed", rules, "{ skills = ['strike'] }", "{}");
        let done = game.0.call("run game.toml");
        assert_eq!(done.status, Some(2), "{rules}");
        done.complains("game.toml:3:").complains("`attack`");
    }
}

#[test]
fn a_formula_that_fails_gives_its_place_round_and_units() {
    for (formula, cause) in [
        ("1 / (self.attack - 8)", "zero"),
        ("mod(1, self.attack - 8)", "zero"),
        ("pow(self.attack - 8, -1)", "zero"),
        ("floor(sqrt(7 - self.attack))", "below zero"),
        ("[1, 2][self.attack]", "8"),
        ("find(living(), it.attack > 8).hp", "no unit"),
        ("min(filter([1], self.attack > 8))", "empty"),
        ("dice(1, self.attack - 8)", "side"),
    ] {
        let done = one_turn(&format!("damage(target, {formula})")).fails(2, "--seed 1");
        for part in ["game.toml:5:", "round 1", "Mage", "Orc", cause] {
            assert!(done.err.contains(part), "no `{part}` in:\n{}", done.err);
        }
    }
}
