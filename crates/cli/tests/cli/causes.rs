//! A log and its narration say what caused each hit, and to whom a note refers.

use serde_json::json;

use crate::agreement::fight_every_way;
use crate::sandbox::{Sandbox, json_lines};

const GAME: &str = r#"
format = 2
extends = "sides-alternate"
max_rounds = 1
skills.hit = "let amount = 2; amount *= 2 because 'Critical!'; damage(target, amount); apply(target, burn, heat = 3); say('eyes {}', target)"

[statuses]
burn = { label = "Burning", fields = { heat = 0 }, on.tick = "together { damage(self, status.heat) }" }
thorns = { on.damaged = "if source != none { damage(source, 1) }" }

[[sides]]
name = "red"
units = [{ name = "Imp", hp = 20, skills = ["hit"] }]

[[sides]]
name = "blue"
units = [{ name = "Imp", hp = 20, statuses = ["thorns"] }]
"#;

#[test]
fn the_narration_names_statuses_critical_hits_and_units() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GAME);
    let mut done = sandbox.call("run game.toml --log fight.jsonl").exits(0);
    for line in [
        "Imp #1 takes 4 critical damage from Imp #0 (20 → 16)",
        "Imp #0 takes 1 damage from Imp #1's thorns (20 → 19)",
        "Imp #1 has Burning (heat 3)\n",
        "Imp #0: eyes Imp #1\n",
        "Imp #1 takes 3 damage from Burning (16 → 13)",
    ] {
        done = done.prints(line);
    }
    assert_eq!(sandbox.call("replay fight.jsonl").exits(0).out, done.out);
    fight_every_way(&sandbox, &["game.toml"]);
}

#[test]
fn only_a_log_of_format_2_has_causes() {
    let sandbox = Sandbox::new();
    for (format, expected) in
        [(2, json!([[1], [null, "thorns", "burn"], [1]])), (1, json!([null, [null, null, null], null]))]
    {
        sandbox.write("game.toml", GAME.replace("format = 2", &format!("format = {format}")));
        sandbox.ask("run game.toml --log fight.jsonl");
        let log = json_lines(&sandbox.read("fight.jsonl"));
        let events = |name: &'static str| log.iter().filter(move |event| event["event"] == name);
        let statuses: Vec<_> = events("damage").map(|hit| &hit["status"]).collect();
        assert_eq!(json!([log[0]["no_skills"], statuses, events("note").next().unwrap()["units"]]), expected);
    }
}

#[test]
fn the_built_in_games_say_why() {
    let sandbox = Sandbox::new();
    sandbox.call("run encounters").exits(0).prints("human #0 meets monster #1\n  monster #1 dies");
    sandbox.call("run duel").exits(0).prints("from Pebble, who has no skills");
    sandbox.call("run ogre --set per_side=2 --seed 1").exits(0).prints("Ogre 1: misses Hero 1");
}
