//! Statuses that gain or lose time.

use serde_json::json;

use super::{Game, TURN_ORDERS};

#[test]
fn an_opening_status_of_three_rounds_is_in_force_for_three() {
    let ways = [
        ("", "statuses = ['might'],"),
        ("on.fight_start = 'apply(front(heroes), might)'", ""),
        ("on.enter = 'apply(self, might)'", ""),
    ];
    for (order, (trigger, own)) in TURN_ORDERS.into_iter().flat_map(|order| ways.map(|way| (order, way))) {
        let rules = format!("max_rounds = 4\nstatuses.might = {{ lasts = 3, add.attack = 1 }}\n{trigger}");
        let fought = Game::new(order, &rules, &format!("{{ {own} skills = ['strike'] }}"), "{}").fight("");
        assert_eq!(fought.all("damage", "amount"), json!([2, 2, 2, 1]), "{order}: {rules}");
    }
}

#[test]
fn an_opening_status_ticks_as_often_as_it_lasts_on_every_clock() {
    for clock in ["round_start", "round_end", "turn_start", "turn_end"] {
        let rules = format!(
            "max_rounds = 5\nstatuses.poison = {{ lasts = 3, clock = '{clock}', on.tick = 'damage(self, round)' }}"
        );
        let fought = Game::new("by-speed", &rules, "{ statuses = ['poison'] }", "{}").fight("");
        assert_eq!(fought.all("damage", "amount"), json!([1, 2, 3]), "{clock}");
    }
}

#[test]
fn a_free_action_does_not_age_a_status_of_rounds() {
    for free_action in ["extra_turn(self)", "use(self, strike, target)"] {
        let rules = format!(
            r#"
max_rounds = 3
statuses.might = {{ lasts = 2, add.attack = 1 }}
skills.rush = {{ charges = 1, do = "damage(target, self.attack); {free_action}" }}
"#
        );
        for order in TURN_ORDERS {
            let fought =
                Game::new(order, &rules, "{ skills = ['rush', 'strike'], statuses = ['might'] }", "{}").fight("");
            assert_eq!(fought.all("damage", "amount"), json!([2, 2, 2, 1]), "{order}: {free_action}");
        }
    }
}

#[test]
fn a_status_that_the_ending_applies_is_new_in_the_last_turn() {
    for (waits, damage) in [(true, json!([10])), (false, json!([10, 7]))] {
        let rules = format!(
            "timing.new_statuses_wait = {waits}
             statuses.burn = {{ lasts = 2, clock = 'turn_end', on.tick = 'damage(self, 7)' }}
             on.fight_end = 'for u in living() {{ apply(u, burn); tick(turn_end, u) }}'"
        );
        let game = Game::new("sides-alternate", &rules, "{ attack = 10, skills = ['strike'] }", "{}");
        game.0.write("game.toml", game.0.read("game.toml").replace("format = 1", "format = 2"));
        game.0.write("common.toml", game.0.read("common.toml").replace("format = 1", "format = 2"));
        assert_eq!(game.fight("").all("damage", "amount"), damage);
    }
}
