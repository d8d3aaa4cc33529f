//! `verify` and `replay`.

use serde_json::{Value, json};

use crate::sandbox::{BOSS_WIN, Sandbox, json_lines};

/// Writes `fight.jsonl` again as `changed.jsonl`.
fn change(sandbox: &Sandbox, edit: impl FnOnce(&mut Vec<Value>)) {
    let mut lines = json_lines(&sandbox.read("fight.jsonl"));
    edit(&mut lines);
    sandbox.write("changed.jsonl", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
}

fn ogre_log() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ask("run ogre --seed 7 --log fight.jsonl");
    sandbox
}

#[test]
fn verify_and_replay_name_the_first_wrong_line() {
    let sandbox = ogre_log();
    let lines = json_lines(&sandbox.read("fight.jsonl"));
    let hit = lines.iter().position(|line| line["event"] == "damage").unwrap();
    change(&sandbox, |lines| lines[hit]["after"] = json!(1000));
    let verdict = sandbox.call("verify changed.jsonl --json").exits(1).json();
    assert_eq!((&verdict["valid"], &verdict["line"]), (&json!(false), &json!(hit + 1)));
    assert_eq!((&verdict["expected"], &verdict["found"]["after"]), (&lines[hit], &json!(1000)));
    sandbox.call("replay changed.jsonl").exits(1).prints(&format!("line {}", hit + 1));

    change(&sandbox, |lines| drop(lines.pop()));
    for command in ["verify", "replay"] {
        assert_eq!(sandbox.call(&format!("{command} changed.jsonl --json")).exits(1).json()["line"], lines.len());
    }
}

#[test]
fn a_log_that_another_program_wrote_out_again_is_still_valid() {
    let sandbox = ogre_log();
    change(&sandbox, |lines| lines.iter_mut().for_each(Value::sort_all_objects));
    let text = sandbox.read("changed.jsonl").replace("\"event\":", "\"event\": ").replace('\n', "\r\n");
    sandbox.write("changed.jsonl", format!("\u{feff}{text}\r\n"));
    assert_eq!(sandbox.ask("verify changed.jsonl"), sandbox.ask("verify fight.jsonl"));
    assert_eq!(sandbox.ask("verify changed.jsonl --against ogre --seed 7")["valid"], true);
    sandbox.feed(["verify", "-"], &text).exits(0);
}

#[test]
fn a_key_that_stands_twice_is_rejected() {
    let sandbox = ogre_log();
    sandbox.write("changed.jsonl", sandbox.read("fight.jsonl").replace("\"winner\":", "\"winner\":\"me\",\"winner\":"));
    sandbox.call("verify changed.jsonl").exits(1);
}

#[test]
fn an_unknown_or_doubled_key_anywhere_in_a_header_is_rejected() {
    let sandbox = Sandbox::new();
    sandbox.ask("run duel --log whole.jsonl");
    sandbox.ask("run --from whole.jsonl --round 2 --log late.jsonl");
    sandbox.ask("run duel --compact --log compact.jsonl");
    let edits = [
        ("whole", "\"units\":[{", "\"statuses\":[\"blessed\"],"),
        ("whole", "\"units\":[{", "\"alive\":false,"),
        ("whole", "\"stats\":{", "\"luck\":7,"),
        ("whole", "\"stats\":{", "\"h\\u0070\":7,"),
        ("whole", "\"caps\":{", "\"hp\":\"attack\","),
        ("whole", "\"field\":{", "\"A\":[2],"),
        ("whole", "\"game\":{", "\"cheats\":true,"),
        ("whole", "\"game\":{", "\"params\":{},"),
        ("whole", "\"params\":{", "\"wounded\":9,"),
        ("whole", "\"team_a\":[{", "\"hp\":999,"),
        ("late", "\"from\":[{", "\"note\":1,"),
        ("compact", "\"lineup\":[{", "\"hp\":999,"),
    ];
    for (log, after, added) in edits {
        let text = sandbox.read(&format!("{log}.jsonl"));
        assert!(text.contains(after), "{after}");
        sandbox.write("changed.jsonl", text.replacen(after, &format!("{after}{added}"), 1));
        let checks = [("verify changed.jsonl", "compact"), ("verify changed.jsonl --against duel", "late")];
        for (line, _) in checks.into_iter().filter(|(_, unfit)| log != *unfit) {
            assert_eq!(sandbox.call(&format!("{line} --json")).exits(1).json()["line"], 1, "{after}{added}");
        }
    }
    sandbox.ask("run duel --log fight.jsonl");
    change(&sandbox, |lines| lines[0]["game"]["files"]["spare.toml"] = json!("format = 1"));
    sandbox.call("verify changed.jsonl").exits(1).prints("spare.toml");
    sandbox.call("verify changed.jsonl --against duel").exits(1).prints("spare.toml");
}

#[test]
fn a_copy_of_the_game_is_compared_without_being_built() {
    let sandbox = ogre_log();
    let with_text = |from: &str, to: &str| {
        change(&sandbox, |lines| {
            let file = &mut lines[0]["game"]["files"]["ogre.toml"];
            assert!(file.as_str().unwrap().contains(from));
            *file = file.as_str().unwrap().replace(from, to).into();
        });
        sandbox.call("verify changed.jsonl --against ogre --seed 7 --max-memory 50MB --json")
    };
    with_text("[stats]", "# Comments and layout don't count.\n[ stats ]").exits(0);
    with_text("A tabletop", "A retitled").exits(1).prints("`title`");
    with_text("armour = 11", "armour = 1").exits(1).prints("fingerprint");
    // Building this game would fail with a mistake of its own.
    with_text("count = \"per_side\"", "count = 1e12").exits(1).prints("fingerprint");
    sandbox.call("play ogre --resume changed.jsonl").exits(1).complains("fingerprint");
}

#[test]
fn against_trusts_nothing_in_the_header() {
    let sandbox = ogre_log();
    let rejected_for = |line: &str, key: &str| {
        let verdict = sandbox.call(&format!("verify {line} --json")).exits(1).json();
        assert!(verdict["line"] == 1 && verdict["found"].get(key).is_some(), "{verdict}");
    };
    sandbox.call("verify fight.jsonl --against ogre").exits(2).complains("--seed");
    rejected_for("fight.jsonl --against ogre --seed 8", "seed");
    rejected_for("fight.jsonl --against ogre --seed 7 --set hero_hp=45", "fingerprint");

    sandbox.ask("run ogre --seed 7 --fight 3 --log picked.jsonl");
    rejected_for("picked.jsonl --against ogre --seed 7", "fight");
    sandbox.ask("run --from fight.jsonl --round 2 --log late.jsonl");
    rejected_for("late.jsonl --against ogre --seed 7", "from");

    sandbox.ask("run ogre --seed 7 --set hero_hp=99 --log other.jsonl");
    change(&sandbox, |lines| lines[0]["game"] = json_lines(&sandbox.read("other.jsonl"))[0]["game"].take());
    rejected_for("changed.jsonl --against ogre --seed 7", "fingerprint");
    change(&sandbox, |lines| lines[0]["units"][1]["hp"] = json!(1));
    rejected_for("changed.jsonl --against ogre --seed 7", "unit");

    sandbox.ask("run boss --side boss --side player --set player_hp=40 --plan attack,execute --log both.jsonl");
    rejected_for("both.jsonl --against boss --set player_hp=40", "free");
    sandbox.ask("verify both.jsonl --against boss --set player_hp=40 --side boss");
}

#[test]
fn a_compact_log_gives_nothing_away_and_verifies_against_its_game() {
    let (sandbox, (game, _)) = (Sandbox::new(), BOSS_WIN.split_once(" --plan").unwrap());
    let answer = sandbox.ask(&format!("run {BOSS_WIN} --compact --log fight.jsonl"));
    let text = sandbox.read("fight.jsonl");
    assert!(text.lines().count() == 4 && !text.contains("strike") && !text.contains("\"hp\""), "{text}");
    assert_eq!(sandbox.ask(&format!("verify fight.jsonl --against {game}"))["units"], answer["units"]);
    sandbox.call("verify fight.jsonl").exits(2).complains("--against");
    change(&sandbox, |lines| lines[3]["rounds"] = json!(1));
    sandbox.call(&format!("verify changed.jsonl --against {game}")).exits(1).prints("line 4");
}

#[test]
fn many_logs_are_checked_in_one_call() {
    let sandbox = ogre_log();
    sandbox.ask("run ogre --seed 8 --compact --log second.jsonl");
    assert_eq!(sandbox.ask("verify fight.jsonl second.jsonl --against ogre --seeds 7,8")["valid"], true);
    let answer = sandbox.call("verify fight.jsonl second.jsonl gone --against ogre --seed 7 --json").exits(1).json();
    assert_eq!([0, 1, 2].map(|index| &answer["logs"][index]["valid"]), [true, false, false]);
    assert!(answer["logs"][2]["error"].as_str().unwrap().contains("can't read gone"));
}

#[test]
fn a_log_cannot_outrun_the_budgets() {
    let sandbox = ogre_log();
    sandbox.call("verify fight.jsonl --max-steps 1").exits(3);
    sandbox.write("long.jsonl", sandbox.read("fight.jsonl") + &"x".repeat(2_000_000));
    sandbox.call("verify long.jsonl --max-memory 10MB").exits(3).complains("too long");
}

#[test]
fn what_is_no_log_is_bad_input() {
    let sandbox = Sandbox::new();
    for text in [&b""[..], b"format = 1", b"\xff\xfe{\0", b"[1]", b"{}"] {
        sandbox.write("not.jsonl", text);
        sandbox.call("verify not.jsonl").exits(2).complains("not a log");
    }
}

#[test]
fn a_compact_log_verifies_when_only_some_units_have_a_key() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        "format = 2
        round = 'draw()'
        params.heroes = { key = 'key', columns = { key = 'name', hp = 'number' }, default = [{ key = 'elf', hp = 3 }] }
        sides = [{ name = 'us', units = [{ key = 'elf' }], catalogue = 'heroes' }, { name = 'foes', units = [{ hp = 1 }] }]",
    );
    sandbox.ask("run game.toml --log fight.jsonl --compact");
    sandbox.call("verify fight.jsonl --against game.toml").exits(0);
    change(&sandbox, |lines| lines[0]["lineup"][1]["key"] = Value::Null);
    sandbox.call("verify changed.jsonl --against game.toml").exits(0);
}
