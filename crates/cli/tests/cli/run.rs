//! `run`: plans, narration, output and budgets.

use std::io::Read;

use serde_json::json;

use crate::sandbox::{BOSS_WIN, Sandbox};

/// A duel of one unit a side, which lasts `hp` rounds.
fn duel(sandbox: &Sandbox, name: &str, hp: u32) {
    let teams =
        json!({"team_a": [{"name": name, "hp": hp, "attack": 1}], "team_b": [{"name": "b", "hp": hp, "attack": 1}]});
    sandbox.write("duel.json", teams.to_string());
}

#[test]
fn a_plan_may_be_words_labels_a_list_or_a_file() {
    let sandbox = Sandbox::new();
    let expected = sandbox.ask(&format!("run {BOSS_WIN}"));
    assert_eq!((&expected["winner"], &expected["rounds"]), (&json!("player"), &json!(2)));
    sandbox.write("lines.txt", "\u{feff}reckless\r\n搏命一击\r\n");
    sandbox.write("list.json", r#"["reckless", {"round": 2, "unit": 0, "skill": "reckless", "target": 1}]"#);
    for plan in ["搏命一击，reckless@1", "['搏命一击','reckless@Boss']", "lines.txt", "list.json"] {
        assert_eq!(sandbox.ask(&format!("run {}", BOSS_WIN.replace("reckless,reckless", plan))), expected);
    }
}

#[test]
fn a_bad_plan_says_where_and_why() {
    let sandbox = Sandbox::new();
    sandbox.call("run boss").exits(2).complains("--plan").complains("solve").complains("play");
    sandbox.call("run boss --plan attack").exits(2).complains("runs out in round 2");
    sandbox.call("run boss --plan attack,atack").exits(2).complains("step 2").complains("did you mean `attack`");
    sandbox.call("run boss --plan attack@0").exits(2).complains("can't be aimed");
    sandbox.call("run boss --plan heal --without heal").exits(2).complains("step 1");
    sandbox.call("run boss --plan attack --side plaer").exits(2).complains("did you mean `player`");
    sandbox.call("run boss --plan missing.json").exits(2).complains("can't read missing.json");
    sandbox.call(&format!("run {BOSS_WIN},heal,heal")).exits(0).complains("2 steps of the plan left over");
}

#[test]
fn a_plan_may_choose_for_both_sides() {
    let answer = Sandbox::new().ask("run boss --side boss --side player --set player_hp=40 --plan attack,execute");
    assert_eq!((&answer["winner"], &answer["units"][0]["hp"]), (&json!("boss"), &json!(-5)));
}

#[test]
fn a_fight_is_told_round_by_round_and_replayed_in_the_same_words() {
    let sandbox = Sandbox::new();
    let told = sandbox.call(&format!("run {BOSS_WIN} --log fight.jsonl")).exits(0).prints("Round 2");
    let told = told
        .prints("Hero uses 搏命一击 on Boss")
        .prints("Hero 75/100  Boss 15/35")
        .prints("Victory for player after 2 rounds");
    assert_eq!(sandbox.call("replay fight.jsonl").out, told.out);
}

#[test]
fn a_long_fight_is_summed_up_unless_asked() {
    let sandbox = Sandbox::new();
    duel(&sandbox, "a", 500);
    let short = sandbox.call("run duel --params duel.json").prints("--full").prints("after 500 rounds");
    assert!(short.out.lines().count() < 50);
    sandbox.call("run duel --params duel.json --full").prints("Round 500");
}

#[test]
fn explain_shows_each_change_to_a_figure() {
    let (sandbox, line) = (Sandbox::new(), BOSS_WIN.replace("--plan ", "--explain --plan dodge,"));
    sandbox.call(&format!("run {line}")).exits(0).prints("base").prints("Hero's dodging").prints("(-15)");
    let answer = sandbox.ask(&format!("run {line}"));
    let dodged = answer["explained"].as_array().unwrap().iter().find(|figure| figure["target"] == 0).unwrap();
    assert_eq!([&dodged["base"], &dodged["steps"][0]["after"], &dodged["applied"]], [15, 0, 0]);
}

#[test]
fn only_a_game_with_dice_has_a_seed_and_a_drawn_one_is_printed() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ask("run duel --seed 5").get("seed"), None);
    let drawn = sandbox.ask("run ogre");
    assert_eq!(sandbox.ask(&format!("run ogre --seed {}", drawn["seed"])), drawn);
    assert_eq!(sandbox.ask("run ogre --seed 18446744073709551615")["seed"], "18446744073709551615");
    sandbox.call("run ogre --seed 5").prints("Seed: 5");
}

#[test]
fn a_fight_goes_on_from_any_round_of_a_log() {
    let sandbox = Sandbox::new();
    let whole = sandbox.ask("run ogre --set per_side=2 --seed 3 --fight 9 --log whole.jsonl");
    assert_eq!(sandbox.ask("run --from whole.jsonl --round 3 --log rest.jsonl"), whole);
    assert_eq!(sandbox.ask("run --from rest.jsonl --round 4"), whole);
    assert_eq!(sandbox.ask("replay rest.jsonl"), whole);
    assert_eq!(sandbox.ask("verify rest.jsonl")["valid"], true);
    assert_ne!(sandbox.ask("run --from whole.jsonl --round 3 --seed 4")["units"], whole["units"]);
    sandbox.call("run --from whole.jsonl --round 999").exits(2).complains("has no round 999");
    sandbox.call("run ogre --from whole.jsonl").exits(2).complains("another game, or other params");
}

#[test]
fn a_failed_run_leaves_the_old_log_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("fight.jsonl", "old");
    sandbox.call("run boss --plan attack --log fight.jsonl").exits(2);
    assert_eq!(sandbox.read("fight.jsonl"), "old");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
    sandbox.call("run duel --log no/such/folder").exits(2).complains("can't write");
}

#[test]
fn a_budget_stops_a_fight_and_never_decides_it() {
    let sandbox = Sandbox::new();
    duel(&sandbox, "a", 1_000_000);
    let stopped = sandbox.call("run duel --params duel.json --max-steps 1000 --json").exits(3).complains("--max-steps");
    assert_eq!(stopped.out, "");
}

#[test]
fn colour_is_asked_for_and_names_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    duel(&sandbox, "\x1b[2J\x07\u{9b}", 1);
    let plain = sandbox.call("run duel --params duel.json").prints("\\u{1b}[2J").out;
    assert!(!plain.contains(['\x1b', '\x07', '\u{9b}']));
    let coloured = sandbox.call("run duel --params duel.json --color always").prints("\x1b[1m").out;
    assert!(!coloured.contains("\x1b[2J"));
    assert!(!sandbox.call("run duel --set \x1b[2J=1 --color always").exits(2).err.contains("\x1b[2J"));
}

#[test]
fn a_closed_pipe_is_not_a_crash() {
    let sandbox = Sandbox::new();
    duel(&sandbox, "a", 20_000);
    let mut child = sandbox.command("run duel --params duel.json --full".split(' ')).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 5]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

/// A game of two idle units, with this round.
fn game_of(sandbox: &Sandbox, round: &str) {
    let side = |name| format!("[[sides]]\nname = '{name}'\nunits = [{{ name = 'Sir {name}', hp = 10 }}]\n");
    sandbox.write("game.toml", format!("format = 1\nround = \"{round}\"\nstats.x = 2\n{}{}", side("a"), side("b")));
}

#[test]
fn a_unit_is_chosen_by_its_id_or_its_name() {
    let sandbox = Sandbox::new();
    game_of(&sandbox, "kill(choose(units[0], 'victim', living()))");
    for (plan, winner) in [("1", "a"), ("Sir b", "a"), ("Sir a", "b")] {
        assert_eq!(sandbox.feed(["run", "game.toml", "--json", "--plan", plan], "").exits(0).json()["winner"], winner);
    }
    sandbox.call("play game.toml").prints("2  Sir b");
    sandbox.call("run game.toml --plan 1").prints("Sir a chooses Sir b (victim)");
    sandbox.call("solve game.toml").prints("victim: Sir b");

    sandbox.write("plan.json", r#"[{"round": 1, "unit": 0, "prompt": "victim", "option": 1}]"#);
    assert_eq!(sandbox.ask("run game.toml --plan plan.json")["winner"], "a");
}

#[test]
fn a_stat_that_holds_a_unit_is_told_by_its_name() {
    let sandbox = Sandbox::new();
    game_of(&sandbox, "units[0].rival = units[1]; units[0].x = 1; draw()");
    sandbox.write("game.toml", sandbox.read("game.toml").replace("stats.x", "stats.rival.type = 'unit'\nstats.x"));
    for line in ["run game.toml --log fight.jsonl", "replay fight.jsonl"] {
        sandbox.call(line).exits(0).prints("Sir a's rival: none → Sir b").prints("Sir a's x: 2 → 1");
    }
}

#[test]
fn what_the_end_of_a_round_does_is_not_told_under_the_last_choice() {
    let sandbox = Sandbox::new();
    let game = r#"
        format = 1
        round = "turn(units[0])"
        max_rounds = 1
        params.status = "mending"
        skills.pray = { target = "self", do = "damage(self, 2); apply(self, status)" }
        statuses.mending = { clock = "round_end", on.tick = "heal(self, 1)" }
        statuses.calm = { clock = "round_end", lasts = 1 }
        sides = [
          { name = "a", units = [{ name = "Monk", hp = 9, skills = ["pray"] }] },
          { name = "b", units = [{ name = "Post", hp = 9 }] },
        ]"#;
    sandbox.write("game.toml", game);
    sandbox.call("run game.toml").exits(0).prints("\n    Monk has mending\n  Monk regains 1 HP");
    sandbox.call("run game.toml --set status=calm").prints("\n    Monk has calm (1 left)\n  Monk loses calm");
}

#[test]
fn a_fight_that_fails_or_runs_away_says_in_which_round() {
    let sandbox = Sandbox::new();
    game_of(&sandbox, "for u in units { u.x = u.x * u.x }");
    sandbox.call("run game.toml").exits(3).complains("round 16").complains("bits");
    game_of(&sandbox, "for u in units { u.x -= 1; damage(u, 1 / u.x) }");
    sandbox.call("run game.toml").exits(2).complains("round 2").complains("game.toml:2");
    game_of(&sandbox, "for u in units { u.x += 1 }");
    sandbox.call("run game.toml --max-steps 1e18 --max-time 50ms").exits(3).complains("--max-time");
}

#[test]
fn a_fight_is_told_up_to_its_failure() {
    let sandbox = Sandbox::new();
    game_of(&sandbox, "for u in units { u.x -= 1; damage(u, 1d2 / u.x) }");
    sandbox.write("fight.jsonl", "old");
    let told = sandbox.call("run game.toml --log fight.jsonl").exits(2).complains("game.toml:2");
    let told = told.prints("Round 2\n  Sir a's x: 1 → 0\nSeed: ");
    assert_eq!(sandbox.read("fight.jsonl"), "old");
    let seed = told.out.split_whitespace().last().unwrap();
    assert_eq!(sandbox.call(&format!("run game.toml --full --seed {seed}")).exits(2).out, told.out);
    assert_eq!(sandbox.call("run game.toml --json").exits(2).out, "");
}

#[test]
fn a_long_fight_that_fails_is_told_by_its_start_and_its_end() {
    let sandbox = Sandbox::new();
    game_of(&sandbox, "units[0].x += 1; units[1].x = 1 / (1000 - units[0].x)");
    let told = sandbox.call("run game.toml").exits(2).prints("Round 1\n").prints("--full").prints("999 → 1000");
    assert!(told.out.lines().count() < 70);
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_that_cannot_be_written_is_no_failure_of_the_fight() {
    assert_eq!(Sandbox::new().call("run duel --log /dev/full").exits(2).complains("can't write").out, "");
}

#[test]
fn a_long_list_is_told_by_what_it_gains_and_loses() {
    let sandbox = Sandbox::new();
    game_of(&sandbox, "pile = filter(pile, it != 'bash'); draw()");
    let pile = "vars.pile = { default = ['jab', 'bash', 'jab', 'kick'], most = 4 }\nstats.x";
    sandbox.write("game.toml", sandbox.read("game.toml").replace("stats.x", pile));
    sandbox.call("run game.toml").exits(0).prints("pile: -bash\n");
}

#[test]
fn a_summons_changes_no_name() {
    let sandbox = Sandbox::new();
    game_of(&sandbox, "summon(b, 'Ram'); summon(b, 'Ram'); summon(b, 'Sir b'); kill(units[1]); draw()");
    let summons = "room = 3\nsummons = [{ name = 'Ram', hp = 1 }, { name = 'Sir b', hp = 1 }]\n";
    sandbox.write("game.toml", sandbox.read("game.toml") + summons);
    sandbox.call("run game.toml").exits(0).prints("Ram #2 joins b").prints("Sir b #4 joins b").prints("Sir b dies");
}

#[test]
fn a_script_that_names_another_units_skill_is_pointed_to() {
    let sandbox = Sandbox::new();
    let game =
        "format = 2\nextends = 'sides-alternate'\nskills = { hit = 'damage(target, 1)', kick = 'damage(target, 2)' }
[[sides]]\nname = 'a'\nunits = [{ hp = 2, skills = ['hit'] }]\ntactics.script = ['kick', 'hit']\ntactics.repeat = true
[[sides]]\nname = 'b'\nunits = [{ hp = 2 }]";
    sandbox.write("game.toml", game);
    sandbox.call("run game.toml").exits(2).complains("the script names `kick`").complains("game.toml:7:");
}
