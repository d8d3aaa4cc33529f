//! The questions of the JSON protocol.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, json_lines};

fn send<const N: usize>(sandbox: &Sandbox, flags: &str, requests: [Value; N]) -> [Value; N] {
    let lines = requests.map(|request| request.to_string()).join("\n");
    json_lines(&sandbox.feed(format!("play --json {flags}").split_whitespace(), &lines).exits(0).out)
        .try_into()
        .unwrap()
}

#[test]
fn every_question_gets_the_answer_that_the_command_gives() {
    let sandbox = Sandbox::new();
    sandbox.ask("run risk --set attackers=6 --set defenders=6 --seed 1 --log fight.jsonl");
    let log = sandbox.read("fight.jsonl");
    let (boss, risk) = (json!({"boss_hp": 35}), json!({"attackers": 3, "defenders": 2}));
    let cases = [
        (
            "run boss --set boss_hp=35 --plan reckless,reckless --explain",
            json!({"params": boss, "plan": ["reckless", "reckless"], "explain": true}),
        ),
        (
            "solve boss --set boss_hp=35 --count --worth --plain",
            json!({"params": boss, "count": true, "worth": true, "plain": true}),
        ),
        (
            "odds risk --set attackers=3 --set defenders=2 --exact --plain",
            json!({"params": risk, "exact": true, "plain": true}),
        ),
        ("odds --from fight.jsonl --round 2", json!({"from_log": log, "from_round": 2})),
        ("sim risk -n 50 --seed 18446744073709551615", json!({"fights": 50, "seed": u64::MAX})),
        (
            "compare risk --with attackers=9 -n 50 --seed 1",
            json!({"after": {"params": {"attackers": 9}}, "fights": 50, "seed": 1}),
        ),
        (
            "sweep risk --over attackers=1..3 --ask odds",
            json!({"over": {"attackers": [1, 2, 3]}, "ask": {"do": "odds"}}),
        ),
        (
            "tune risk --over attackers=1..9 --ask odds --closest win.attacker=60%",
            json!({"over": {"attackers": "1..9"}, "ask": "odds", "closest": {"win.attacker": 0.6}}),
        ),
        (
            "tune risk --rows defenders=1,2 --over attackers=1..9 --ask odds --closest win.attacker=60%",
            json!({"rows": [{"defenders": 1}, {"defenders": 2}], "over": {"attackers": "1..9"}, "ask": "odds",
                "closest": {"win.attacker": 0.6}}),
        ),
        (
            "weights risk --step attackers=2 --step defenders -n 50 --seed 1",
            json!({"step": {"attackers": 2, "defenders": null}, "fights": 50, "seed": 1}),
        ),
        (
            "compare risk --with attackers=9 --over defenders=1,5 -n 50 --seed 1",
            json!({"after": {"params": {"attackers": 9}}, "over": {"defenders": [1, 5]}, "fights": 50, "seed": 1}),
        ),
        ("check duel", json!({})),
        ("verify fight.jsonl", json!({"logs": [log]})),
        ("replay fight.jsonl", json!({"log": log})),
    ];
    for (line, mut request) in cases {
        let words: Vec<_> = line.split(' ').collect();
        request["do"] = words[0].into();
        if !line.contains("fight.jsonl") {
            request["game"] = words[1].into();
        }
        let [reply] = send(&sandbox, "", [request]);
        assert_eq!(reply["answer"], sandbox.ask(line), "{line}: {reply}");
    }

    let input = "2 1\nhuman 5\nmonster 3\n1 2 N Y\n";
    let [judged] = send(&sandbox, "", [json!({"do": "judge", "game": "encounters", "input": input})]);
    assert_eq!(judged["answer"]["output"], sandbox.feed(["judge", "encounters"], input).exits(0).out);
}

#[test]
fn logs_policies_and_pages_travel_as_text_and_the_fight_goes_on() {
    let sandbox = Sandbox::new();
    let start =
        json!({"do": "start", "game": "ogre", "seed": 1, "params": {"hero_hp": 12, "ogre_hp": 12, "potions": 1}});
    let best = json!({"do": "odds", "best": true, "exact": true, "keep_policy": true, "html": true});
    let [started, best, state] = send(&sandbox, "", [start.clone(), best, json!({"do": "state"})]);
    assert_eq!((&state["menu"], &state["units"]), (&started["menu"], &started["units"]));
    assert!(best["html"].as_str().unwrap().contains("Opening moves"));

    let followed = json!({"do": "odds", "exact": true, "policy": best["policy"]});
    let [_, followed, ran] =
        send(&sandbox, "", [start, followed, json!({"do": "run", "policy": best["policy"], "record": "full"})]);
    assert_eq!(followed["answer"]["win"], best["answer"]["win"]);
    sandbox.write("fight.jsonl", ran["log"].as_str().unwrap());
    assert_eq!(sandbox.ask("verify fight.jsonl")["units"], ran["answer"]["units"]);
}

#[test]
fn a_question_opens_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("team.csv", "name,hp,attack\nSecret,5,1\nHidden,6,1\n");
    sandbox.write("game.toml", "format = 1\nextends = 'duel'\ntitle = 'Secret'");
    sandbox.ask("run risk --set attackers=6 --set defenders=6 --seed 1 --log fight.jsonl");
    sandbox.ask("odds ogre --set hero_hp=5 --set ogre_hp=5 --best --save-policy policy.json");
    let log = json!({"path": "fight.jsonl"});
    let requests = [
        json!({"do": "run", "game": "game.toml"}),
        json!({"do": "run", "text": "format = 1\nextends = 'game.toml'"}),
        json!({"do": "run", "game": "duel", "params": {"team_a": "team.csv"}}),
        json!({"do": "compare", "game": "duel", "after": {"game": "game.toml"}}),
        json!({"do": "sweep", "game": "duel", "over": {"team_a": ["team.csv"]}}),
        json!({"do": "sweep", "game": "duel", "matchups": ["team.csv", "team.csv"]}),
        json!({"do": "tune", "game": "duel", "over": {"team_a": "team.csv"}, "first": "fights > 0"}),
        json!({"do": "tune", "game": "duel", "rows": "team.csv", "over": {"wounded": "1..2"}, "closest": {"draw": 0}}),
        json!({"do": "compare", "game": "duel", "after": {}, "over": {"team_a": ["team.csv"]}}),
        json!({"do": "sim", "game": "duel", "draw": {"A": 1}, "pool": "team.csv"}),
        json!({"do": "run", "game": "ogre", "params": {"hero_hp": 5, "ogre_hp": 5}, "policy": {"path": "policy.json"}}),
        json!({"do": "run", "from_log": log}),
        json!({"do": "verify", "logs": [log]}),
        json!({"do": "replay", "log": log}),
        json!({"do": "run", "game": "duel", "html": "page.html"}),
    ];
    for (reply, request) in send(&sandbox, "", requests.clone()).iter().zip(requests) {
        assert_eq!(reply["error"]["kind"], "bad_input", "{request}");
        assert!(!reply.to_string().contains("Secret"), "{reply}");
    }
}

#[test]
fn an_error_is_data_and_names_no_flag() {
    let requests = [
        json!({"do": "odds", "game": "ogre", "limits": {"max_positions": 1000000}}),
        json!({"do": "run", "game": "boss"}),
        json!({"do": "solve", "game": "boss", "maximise": "rounds"}),
        json!({"do": "sim", "game": "risk", "fights": -1}),
        json!({"do": "slove"}),
        json!({"do": "check", "text": "format = 1\ntitle = "}),
    ];
    let errors = send(&Sandbox::new(), "--max-positions 5", requests).map(|mut reply| reply["error"].take());
    let [budget, no_plan, misspelt, negative, unknown, mistake] = &errors;
    assert_eq!((&budget["budget"], &budget["advice"]), (&json!("positions"), &json!(["raise_positions"])));
    assert_eq!((&no_plan["advice"], &mistake["mistakes"][0]["line"]), (&json!(["choose_moves"]), &json!(2)));
    for (error, words) in
        [(misspelt, "did you mean `maximize`"), (negative, "`fights` can't be -1"), (unknown, "`solve`")]
    {
        assert!(error["message"].as_str().unwrap().contains(words), "{error}");
    }
    assert!(![budget, no_plan].iter().any(|error| error["message"].as_str().unwrap().contains(" --")), "{errors:?}");
}

#[test]
fn a_move_whose_rule_fails_changes_nothing() {
    let game = r#"
        format = 1
        extends = "sides-alternate"
        skills.hit = "damage(target, 1)"
        skills.boom = "damage(target, 1); damage(target, 1 / (self.hp - 3))"
        sides = [
          { name = "red", units = [{ hp = 3, skills = ["hit", "boom"] }] },
          { name = "blue", units = [{ hp = 3 }] },
        ]"#;
    let (start, choose) = (json!({"do": "start", "text": game}), |option| json!({"do": "choose", "option": option}));
    let (sandbox, save) = (Sandbox::new(), json!({"do": "save"}));
    let [_, failed, hit, log] = send(&sandbox, "", [start.clone(), choose("boom"), choose("hit"), save.clone()]);
    assert_eq!(failed["error"]["kind"], "bad_input");
    assert_eq!([hit, log], send(&sandbox, "", [start, choose("hit"), save])[1..]);
}
