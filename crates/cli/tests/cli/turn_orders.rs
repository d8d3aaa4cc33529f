//! The turn orders that go by speed. Their recipes test the rest.

use serde_json::Value;

use crate::sandbox::{Sandbox, json_lines};

fn game(order: &str, rules: &str, red: &str, blue: &str) -> Sandbox {
    let (sandbox, side) =
        (Sandbox::new(), |name, units| format!("{{ name = '{name}', tactics = 'habit', units = [{units}] }}"));
    let common = "stats.hp = 2\nstats.speed = 100\ntactics.habit.priority = 'self.skills'";
    let sides = format!("sides = [{}, {}]", side("red", red), side("blue", blue));
    sandbox.write("game.toml", format!("format = 2\nextends = {order}\n{common}\n{sides}\n{rules}"));
    sandbox
}

#[test]
fn a_mirror_match_with_random_ties_is_exactly_even() {
    let (team, strike) = ("{ count = 2, skills = ['strike'] }", "skills.strike = 'damage(target, d2)'");
    let orders =
        ["by-speed", "declared-by-speed", "by-current-speed", "declared-by-current-speed", "gauge", "timeline"];
    let ultimate = "functions = { 'can_interrupt(u)' = 'any(units, it.hp == 1)', 'interrupt(u)' = 'damage(first(enemies(u)), 1)' }";
    let games = orders.map(|order| (format!("'{order}'"), strike.to_owned()));
    for (order, rules) in
        games.into_iter().chain([("['by-speed', 'interrupts']".into(), format!("{strike}\n{ultimate}"))])
    {
        let sandbox = game(&order, &rules, team, team);
        let red = |ties| sandbox.ask(&format!("odds game.toml --exact --set speed_ties={ties}"))["win"]["red"].clone();
        assert_eq!(red("random"), "1/2", "{order}");
        assert_ne!(red("listed"), "1/2", "{order}");
    }
}

#[test]
fn only_the_current_speed_orders_follow_a_change_within_the_round() {
    let rules = "max_rounds = 1\nskills = { slow = 'target.speed = 1', mark = 'damage(self, 1)' }";
    let (red, blue) =
        ("{ speed = 9, skills = ['slow'] }, { speed = 3, skills = ['mark'] }", "{ speed = 5, skills = ['mark'] }");
    let cases = [
        ("by-speed", [2, 1]),
        ("declared-by-speed", [2, 1]),
        ("by-current-speed", [1, 2]),
        ("declared-by-current-speed", [1, 2]),
    ];
    for (order, expected) in cases {
        let sandbox = game(&format!("'{order}'"), rules, red, blue);
        sandbox.ask("run game.toml --set speed_ties=random --seed 1 --log fight.jsonl");
        let events = json_lines(&sandbox.read("fight.jsonl"));
        let marked: Vec<Value> =
            events.iter().filter(|it| it["event"] == "damage").map(|it| it["target"].clone()).collect();
        assert_eq!(marked, expected, "{order}");
    }
}
