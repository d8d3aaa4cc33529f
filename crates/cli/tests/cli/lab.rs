//! `sim`, `sweep`, `tune`, `compare` and a game's checks.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// One unit hits another, who heals it all back unless the first roll of the fight is below `mortal`.
const TROLL: &str = r#"
format = 1
round = "for unit in units { turn(unit) }"

[params]
mortal = 0

[stats]
hp = 10

[vars]
doomed = false

[on]
fight_start = "doomed = 1d100 <= mortal"

[skills]
hit = "if doomed { damage(target, 1d4) } else { damage(target, 0 * 1d4) }"
rest = { target = "self", do = "heal(self, 0)" }

[[sides]]
name = "hero"
units = [{ name = "Hero", skills = ["hit", "rest"] }]
tactics = { priority = ["hit", "rest"] }

[[sides]]
name = "troll"
units = [{ name = "Troll", skills = ["rest"] }]
"#;

const MONSTERS: &str = "name,hp,attack\nTitan,90,30\nWolf,20,6\nBear,30,5\nRat,5,1\nImp,12,8\nBat,8,3\n";

fn float(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
fn assert_within(interval: &Value, truth: f64) {
    assert!(float(&interval[0]) <= truth && truth <= float(&interval[1]), "{truth} is outside {interval}");
}

#[test]
fn threads_and_engines_change_no_result() {
    let sandbox = Sandbox::new();
    sandbox.write("all.csv", MONSTERS);
    for line in [
        "sim ogre --set per_side=2 -n 5000",
        "sim ogre --precision 2%",
        "sim duel --draw A=2 --draw B=2 --pool all.csv -n 50 --each 3",
        "compare ogre --with hero_hp=50 -n 5000",
        "sweep ogre --over hero_hp=40..43 --ask run",
    ] {
        let with = |flags: &str| sandbox.call(&format!("{line} --seed 5 --json {flags}")).exits(0).out;
        let alone = with("--threads 1");
        for flags in ["--threads 2", "--threads 7", "--engine interpreter"] {
            assert_eq!(with(flags), alone, "{line} {flags}");
        }
    }
}

#[test]
fn the_exact_odds_lie_within_the_intervals_with_tactics_and_with_a_policy() {
    let sandbox = Sandbox::new();
    let game = "ogre --set potions=1 --set hero_hp=20 --set ogre_hp=25";
    let mut shares = Vec::new();
    for (odds, sim) in [("", ""), (" --best --save-policy best.json", " --policy best.json")] {
        let exact = sandbox.ask(&format!("odds {game}{odds}"));
        let batch = sandbox.ask(&format!("sim {game}{sim} -n 20000 --seed 1"));
        assert_within(&batch["interval"]["heroes"], float(&exact["win"]["heroes"]));
        assert_within(&batch["spread"]["rounds"]["interval"], float(&exact["mean"]["rounds"]));
        shares.push(batch["unused_skills"].as_array().unwrap().len());
    }
    assert_eq!(shares, [1, 0], "only the policy drinks the potion");
}

#[test]
fn a_batch_adds_up_its_own_fights() {
    let sandbox = Sandbox::new();
    let batch = sandbox.ask("sim ogre -n 12 --seed 9");
    let (mut wins, mut rounds, mut dealt) = (0, Vec::new(), 0.0);
    for index in 0..12 {
        let fight = sandbox.ask(&format!("sim ogre --seed 9 --fight {index} --log fight.jsonl"));
        assert_eq!(sandbox.ask("verify fight.jsonl")["units"], fight["units"]);
        wins += u64::from(fight["winner"] == "heroes");
        rounds.push(fight["rounds"].as_u64().unwrap());
        dealt += 59.0 - float(&fight["units"][1]["hp"]);
    }
    assert_eq!(batch["counts"]["win"]["heroes"], wins);
    assert_eq!(batch["mean"]["rounds"], rounds.iter().sum::<u64>() as f64 / 12.0);
    assert_eq!(rounds[float(&batch["spread"]["rounds"]["most_at"]) as usize], *rounds.iter().max().unwrap());
    assert_eq!(batch["units"][0]["damage"], dealt / 12.0);
    assert_eq!(batch["units"][0]["survival"], wins as f64 / 12.0);
}

#[test]
fn a_precision_is_reached_by_a_plain_batch_of_that_size() {
    let sandbox = Sandbox::new();
    let batch = sandbox.ask("sim ogre --precision 1% --seed 2");
    let width = float(&batch["interval"]["heroes"][1]) - float(&batch["interval"]["heroes"][0]);
    assert!((0.015..=0.02).contains(&width), "{width}");
    assert_eq!(sandbox.ask(&format!("sim ogre -n {} --seed 2", batch["fights"])), batch);
    assert_eq!(sandbox.ask("sim ogre --precision 0.1% -n 1500")["fights"], 1500);
    sandbox.call("sim ogre --precision 5").exits(2).complains("0.5%");
}

#[test]
fn work_that_is_cut_short_gives_its_first_fights() {
    let sandbox = Sandbox::new();
    let mut partial =
        sandbox.call("sim ogre -n 1e15 --seed 3 --max-time 1s --json").exits(3).complains("partial").json();
    assert_eq!(partial.as_object_mut().unwrap().remove("stopped"), Some(json!("time")));
    assert_eq!(std::mem::replace(&mut partial["partial"], json!(false)), true);
    assert_eq!(sandbox.ask(&format!("sim ogre -n {} --seed 3", partial["fights"])), partial);
}

#[test]
fn fights_that_never_end_are_counted_and_then_given_up_on() {
    let sandbox = Sandbox::new();
    sandbox.write("troll.toml", TROLL);
    let batch = sandbox.ask("sim troll.toml --set mortal=50 -n 400 --max-steps 2000 --seed 1");
    assert_within(&batch["interval"]["hero"], 0.5);
    assert_eq!(float(&batch["win"]["hero"]) + float(&batch["unfinished"]), 1.0);
    assert_eq!(batch["units"][0]["skills"][1]["uses"], 0.0);

    let given_up = sandbox.call("sim troll.toml -n 1e9 --json").exits(3).complains("max_rounds").json();
    assert_eq!((&given_up["unfinished"], &given_up["mean"]["rounds"]), (&json!(1.0), &Value::Null));
}

#[test]
fn a_rule_that_fails_names_the_first_fight_that_shows_it() {
    let sandbox = Sandbox::new();
    sandbox.write("troll.toml", TROLL.replace("damage(target, 1d4)", "damage(target, 10 / (1d500 - 1) + 5)"));
    let line = "sim troll.toml --set mortal=100 --seed 1";
    let failed = sandbox.call(line).exits(2).complains("zero");
    let index: u64 = failed.err.split("this was fight ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    sandbox.call(&format!("{line} --fight {index}")).exits(2).complains("zero");
    sandbox.call(&format!("{line} -n {index}")).exits(0);
}

#[test]
fn random_lineups_find_the_overpowered_hero() {
    let sandbox = Sandbox::new();
    sandbox.write("all.csv", MONSTERS);
    let line = "sim duel --draw A=2 --draw B=2 --pool all.csv -n 60 --each 1 --seed 1";
    let batch = sandbox.ask(line);
    let ranking = batch["ranking"].as_array().unwrap();
    assert_eq!((&ranking[0]["hero"], &ranking[0]["win"]), (&json!("Titan"), &json!(1.0)));
    assert_eq!(ranking.iter().map(|hero| float(&hero["lineups"])).sum::<f64>(), 240.0);
    for side in ["A", "B"] {
        assert_eq!(sandbox.ask(&format!("{line} --fight {}", batch["examples"]["win"][side]))["winner"], side);
    }
    sandbox.call("sim duel --draw A=7 --pool all.csv").exits(2).complains("7 units");
    sandbox.call("sim ogre --draw heroes").exits(2).complains("not a param");
}

#[test]
fn a_sweep_gives_what_each_point_gives_alone() {
    let sandbox = Sandbox::new();
    for ask in ["run", "sim", "odds"] {
        let sweep = sandbox.ask(&format!("sweep ogre --over hero_hp=5..9:4 --over ogre_hp=6,7,8 --ask {ask} --seed 4"));
        assert_eq!(sweep["points"][4]["at"], json!({"hero_hp": 9, "ogre_hp": 7}));
        assert_eq!(
            sweep["points"][4]["result"],
            sandbox.ask(&format!("{ask} ogre --set hero_hp=9 --set ogre_hp=7 --seed 4"))
        );
    }
    let line = "sweep boss --set script=strike --set repeat=true --over boss_hp=20,35 --ask solve --show status";
    let csv = "boss_hp,status,value\n20,optimal,1\n35,optimal,2\n";
    assert_eq!(sandbox.call(&format!("{line} --show value --csv -")).exits(0).out, csv);
    sandbox.call(&format!("{line} --show valeu")).exits(2).complains("value");
    sandbox.call("sweep ogre --over hero_ph=1..2").exits(2).complains("hero_hp");
}

#[test]
fn a_matchup_matrix_pits_every_team_against_every_other() {
    let sandbox = Sandbox::new();
    sandbox.write("=big.csv", "name,hp,attack\nTitan,90,30\n");
    sandbox.write("small.csv", "name,hp,attack\nRat,5,1\n");
    let shown = sandbox.call("sweep duel --ask run --csv out.csv --matchups =big.csv small.csv").exits(0);
    assert!(shown.out.lines().any(|line| line.split_whitespace().eq(["small.csv", "B", "A"])), "{}", shown.out);
    assert!(sandbox.read("out.csv").contains("\nsmall.csv,'=big.csv,B\n"));
}

#[test]
fn tuning_finds_the_least_value_where_the_answers_are_jagged() {
    let sandbox = Sandbox::new();
    sandbox.write("armies.json", include_str!("jagged_armies.json"));
    let game = "immune --params armies.json";
    let winners = [2, 3].map(|boost| sandbox.ask(&format!("run {game} --set boost={boost}"))["winner"].clone());
    assert!(winners[0] == "immune_system" && winners[1] != "immune_system");
    let tune = |aim: &str| sandbox.ask(&format!("tune {game} --ask run --over boost={aim} winner==immune_system"));
    assert_eq!(tune("0..400 --first")["value"], 2);
    assert_eq!(tune("0..3 --last")["value"], 2);
    assert_eq!(tune("0..1 --first")["value"], Value::Null);
}

#[test]
fn closing_in_on_a_target_finds_what_trying_everything_does() {
    let sandbox = Sandbox::new();
    let line = "tune ogre --set ogre_hp=30 --over hero_hp=1..120 --closest win.heroes=60% --seed 1 --ask";
    let tune = |more: &[&str]| sandbox.feed(line.split(' ').chain(["sim -n 200", "--json"]).chain(more.to_vec()), "");
    let [quick, whole] = [tune(&[]), tune(&["--exhaustive"])].map(|done| done.exits(0).json());
    assert_eq!((&quick["value"], &quick["result"]), (&whole["value"], &whole["result"]));
    assert!(float(&quick["tried"]) < 40.0 && whole["tried"] == 120 && quick["exhaustive"] == false);
}

#[test]
fn tuning_does_not_step_over_a_value_that_has_no_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("troll.toml", TROLL);
    let line = "tune troll.toml --over mortal=0,100 --ask run --first winner==hero --max-steps 5000 --json";
    let answer = sandbox.call(line).exits(3).json();
    assert_eq!((&answer["value"], &answer["stopped_at"]), (&Value::Null, &json!(0)));
}

#[test]
fn a_comparison_is_sharper_than_two_batches() {
    let sandbox = Sandbox::new();
    let exact = |hp| float(&sandbox.ask(&format!("odds ogre --set hero_hp={hp}"))["win"]["heroes"]);
    let answer = sandbox.ask("compare ogre --with hero_hp=45 --seed 1");
    let change = &answer["win"]["heroes"];
    assert_within(&change["interval"], exact(45) - exact(44));
    assert_eq!(change["clear"], true);
    assert!(float(&answer["after"]["interval"]["heroes"][0]) < float(&answer["before"]["interval"]["heroes"][1]));
    assert_eq!(answer["before"], sandbox.ask("sim ogre --seed 1"));

    let same = sandbox.ask("compare ogre ogre -n 100");
    assert_eq!((&same["win"]["heroes"]["clear"], &same["mean"]["rounds"]["change"]), (&json!(false), &json!(0.0)));
}

#[test]
fn a_games_checks_guard_its_balance() {
    let sandbox = Sandbox::new();
    let with_check = |ask: &str| {
        let check = format!("name = 'fair'\nask = '{ask}'\nset = {{ ogre_hp = 40 }}\nexpect = 'win.heroes > 0.45'");
        sandbox.write("game.toml", format!("format = 1\nextends = 'ogre'\n[[checks]]\n{check}"));
    };
    with_check("sim -n 2000");
    assert_eq!(sandbox.ask("check game.toml"), sandbox.ask("check game.toml"));
    sandbox.call("check game.toml --set hero_hp=10").exits(1).prints("FAILED  fair").prints("found:");
    with_check("odds");
    sandbox.call("check game.toml --max-positions 5").exits(3).prints("UNDECIDED");
    with_check("run --log written.jsonl");
    sandbox.call("check game.toml").exits(2).complains("game.toml:").complains("--log");
    assert!(!sandbox.path("written.jsonl").exists());
}

#[test]
fn each_side_has_its_own_line_of_summoned_units() {
    let sandbox = Sandbox::new();
    let side = |name, power| {
        let imp = format!("{{ name = 'Imp', hp = 50, power = {power}, skills = ['hit'] }}");
        format!("[[sides]]\nname = '{name}'\nunits = [{{ name = 'Post', hp = 50 }}]\nroom = 2\nsummons = [{imp}]\n")
    };
    let rules = r#"
        format = 1
        round = "for side in [a, b, b] { use(summon(side, 'Imp'), hit, living(a)[0]) }; draw()"
        stats.power = 0
        skills.hit = { target = "self", do = "damage(units[0], self.power)" }
    "#;
    sandbox.write("game.toml", format!("{rules}\n{}{}", side("a", 1), side("b", 5)));
    let answer = sandbox.ask("sim game.toml -n 4");
    let lines = answer["units"].as_array().unwrap()[2..].iter().map(|unit| json!([unit["side"], unit["damage"]]));
    assert_eq!(lines.collect::<Vec<_>>(), [json!(["a", 1.0]), json!(["b", 10.0])]);
}

#[test]
fn a_slip_in_a_flag_is_told_in_the_words_that_were_typed() {
    let sandbox = Sandbox::new();
    for (line, words) in [
        ("sweep ogre --over potions=1 --show rounds", "did you mean `mean.rounds`"),
        ("sweep ogre --over potions=1 --ask run --show mean.rounds", "did you mean `rounds`"),
        ("tune ogre --over potions=1 --closest heroes=60%", "did you mean `win.heroes`"),
        ("sweep ogre --over potions=1 -n 300", "--ask 'sim -n 300'"),
        ("--seed 1 tune ogre --exact --over potions=1", "--ask 'odds --exact'"),
        ("compare ogre --with nope=2", "--> --with:1:1"),
        ("compare ogre --with potions", "write --with potions=VALUE"),
        ("sweep ogre --over potions=x", "--> --over potions:1:1"),
        ("weights ogre --step potions=0.5", "--> --step potions:1:1"),
    ] {
        sandbox.call(line).exits(2).complains(words);
    }
}
