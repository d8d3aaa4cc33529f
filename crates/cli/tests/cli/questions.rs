//! `report`: the questions that a game file holds.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, json_lines};

/// A game of `ogre` with these lines under `[questions]`. The first is line 5.
fn asking(questions: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", format!("format = 2\nextends = 'ogre'\nparams.ogre_hp = 9\n[questions]\n{questions}"));
    sandbox
}

fn answers(report: &Value) -> Vec<&Value> {
    report["questions"].as_array().unwrap().iter().map(|question| &question["answer"]).collect()
}

#[test]
fn each_question_gets_the_answer_of_its_command() {
    let sandbox = asking(
        r#"
        text = "sim -n 50 --set hero_hp=7"
        "own seed" = { ask = "run --seed 9", set = { hero_hp = 6 } }
        table.ask = { do = "sweep", over = { hero_hp = [4, 8] }, ask = "odds" }
        patch = "compare --with hero_hp=3 -n 40"
        luck = "solve --luck best"
        "#,
    );
    let report = sandbox.ask("report game.toml --seed 2");
    let commands = [
        "sim game.toml -n 50 --set hero_hp=7 --seed 2",
        "run game.toml --set hero_hp=6 --seed 9",
        "sweep game.toml --over hero_hp=4,8 --ask odds",
        "compare game.toml --with hero_hp=3 -n 40 --seed 2",
        "solve game.toml --luck best",
    ];
    assert_eq!(
        answers(&report),
        commands.map(|command| sandbox.ask(&format!("{command} --html page.html"))).each_ref()
    );
    assert_eq!((&report["seed"], &report["partial"]), (&json!(2), &json!(false)));

    let some = sandbox.ask("report game.toml --seed 2 --only patch --only 1 --threads 1");
    assert_eq!(answers(&some), [0, 3].map(|index| answers(&report)[index]));
    sandbox.call("report game.toml --only pach").exits(2).complains("did you mean `patch`");
    sandbox.call("report ogre").exits(2).complains("has no questions");

    let request = json!({"do": "report", "text": sandbox.read("game.toml"), "seed": 2, "html": true});
    let reply = json_lines(&sandbox.feed(["play", "--json"], &request.to_string()).exits(0).out).remove(0);
    assert_eq!(reply["answer"], report);
    assert!(reply["html"].as_str().unwrap().contains("href=\"#question-5\""));
}

#[test]
fn check_and_report_give_the_place_of_a_question_that_cannot_be_read() {
    for (question, words) in [
        ("'sim --fihgts 5'", "did you mean `--fights`"),
        ("'simm'", "did you mean `sim`"),
        ("'sim --set hero_ph=3'", "hero_hp"),
        ("{ ask = 'sim', set = { hero_hp = -1 } }", "hero_hp"),
        ("'sweep --over hero_ph=1..3'", "hero_hp"),
        ("{ ask = { do = 'sim', fights = 0 } }", "`fights` can't be 0"),
        ("'compare'", "needs --with"),
        ("'report'", "can't be a part of a report"),
        ("3", "expected a command"),
    ] {
        let sandbox = asking(&format!("first = 'sim -n 1e15'\nsecond = {question}"));
        for command in ["check game.toml", "report game.toml"] {
            sandbox.call(command).exits(2).complains(words).complains("game.toml:6:");
        }
    }
}

#[test]
fn a_mistake_that_shows_only_in_its_turn_names_its_question_and_loses_no_answer() {
    for (question, words) in [("odds --best --without potion", "`potion`"), ("sim --think 1 --side elves", "elves")] {
        let sandbox = asking(&format!("first = 'sim -n 1'\nsecond = '{question}'"));
        let done = sandbox.call("report game.toml --json --html page.html").exits(2);
        let report = done.complains(words).complains("`second`").complains("game.toml:6:").json();
        assert_eq!((&report["partial"], &answers(&report)[0]["fights"]), (&json!(true), &json!(1)));
        assert!(sandbox.read("page.html").contains("1 of 2 questions answered in full"));
    }
}

#[test]
fn a_question_reads_and_writes_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("team.csv", "name,hp,attack\nSecret,5,1\nHidden,6,1\n");
    sandbox.ask("run duel --log fight.jsonl");
    for question in [
        "'run --set team_a=team.csv'",
        "{ ask = 'run', set = { team_a = 'team.csv' } }",
        "'compare --with team_a=team.csv'",
        "'sweep --over team_a=team.csv'",
        "'sweep --matchups team.csv team.csv'",
        "'tune --over team_a=team.csv --first \"fights > 0\"'",
        "'sim --draw A=1 --pool team.csv'",
        "{ ask = { do = 'run', from_log = { path = 'fight.jsonl' } } }",
        "{ ask = { do = 'sweep', over = { wounded = '0' }, ask = { do = 'run', from_log = { path = 'fight.jsonl' } } } }",
        "{ ask = { do = 'verify', logs = [{ path = 'fight.jsonl' }] } }",
        "'run --log out'",
        "'sim --html out'",
    ] {
        sandbox.write("game.toml", format!("format = 2\nextends = 'duel'\nquestions.q = {question}"));
        let done = sandbox.call("report game.toml").exits(2);
        assert!(
            !done.out.contains("Secret") && !done.err.contains("Secret") && !sandbox.path("out").exists(),
            "{question}"
        );
    }
}

#[test]
fn a_question_that_runs_out_of_positions_leaves_the_others_their_answers() {
    let sandbox = asking("large = 'odds --set ogre_hp=200'\nsmall = 'sim -n 20'");
    let report = sandbox.call("report game.toml --max-positions 50 --json --html page.html").exits(3).json();
    assert_eq!((&report["partial"], &report["questions"][0]["stopped"]), (&json!(true), &json!("positions")));
    assert_eq!((answers(&report)[0], &answers(&report)[1]["fights"]), (&Value::Null, &json!(20)));
    assert!(sandbox.read("page.html").contains("1 of 2 questions answered in full"));
}

#[test]
fn a_sweep_at_levels_of_skill_gives_what_each_level_gives_alone() {
    let sandbox = Sandbox::new();
    let ask = |think: &str| {
        let line = format!("sweep ogre --set potions=1 --over hero_hp=20,30 --think {think} --seed 1 --json --ask");
        let sweep = sandbox.feed(line.split(' ').chain(["sim -n 40"]), "").exits(0).json();
        sweep["points"].as_array().unwrap().iter().map(|point| point["result"].clone()).collect::<Vec<_>>()
    };
    let (tactics, thinker) = (ask("0"), ask("20"));
    assert_ne!(tactics, thinker);
    assert_eq!(ask("0,20"), [tactics, thinker].concat());
    sandbox.call("sweep ogre --over hero_hp=1,2 --think 0,5 --ask odds").exits(2).complains("`run` and `sim`");
}

#[test]
fn a_headline_keeps_the_even_point_and_leaves_out_points_that_were_cut_short() {
    let sandbox = Sandbox::new();
    let sweep = "sweep risk --set defenders=2 --ask odds --over";
    sandbox.call(&format!("{sweep} attackers=3,1,4,2")).exits(0).prints("from 1 to 4").prints("50% between 2 and 3");
    let cut = sandbox.call(&format!("{sweep} attackers=1,2,3,500 --max-positions 2000")).exits(3);
    cut.prints("from 1 to 3").prints("50% between 2 and 3. Only 3 of 4 points finished.");
    sandbox.call(&format!("{sweep} attackers=400,500 --max-positions 2000")).exits(3).prints("No point");
}
