//! `teams`, `meta`, the ranking of random line-ups, and matchups.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, json_lines};

const GAME: &str = include_str!("known_odds.toml");
const POOL: &str = "h7,h6,h5,h4,h3,h2,h1";

/// Hero `hN` has power N. Together `h2` and `h3` have 30 more, and `h7` has 12 more in front.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let hero = |n| format!("h{n},Hero {n},{n},{},{},plain,nothing\n", if n == 7 { 12 } else { 0 }, n == 2 || n == 3);
    let cycle = "rock,Rock,5,0,false,rock,scissors\npaper,Paper,0,0,false,paper,rock\nscissors,Scissors,0,0,false,scissors,paper\n";
    sandbox.write(
        "heroes.csv",
        format!("key,name,power,lead,twin,kind,beats\n{}{cycle}", (0..24).map(hero).collect::<String>()),
    );
    sandbox.write("game.toml", GAME);
    sandbox
}

fn is_near(figure: &Value, expected: f64, reach: f64) -> bool {
    figure.as_f64().is_some_and(|figure| (figure - expected).abs() <= reach)
}

#[test]
fn the_best_team_is_found_and_measured_on_the_dice_of_sim() {
    let (sandbox, line) = (sandbox(), format!("teams game.toml --pick team --pool {POOL} --top 3 --seed 1"));
    let answer = sandbox.ask(&line);
    let best = &answer["teams"][0];
    assert_eq!((&best["members"], &best["names"][0]), (&json!(["h2", "h3", "h7"]), &json!("Hero 2")));
    assert!(is_near(&best["win"], 0.77, 0.015) && answer["exhaustive"] == true && answer["candidates"] == 35);
    let sim = sandbox.ask(&format!("sim game.toml --set team=h2,h3,h7 -n {} --seed 1", best["fights"]));
    assert_eq!((&sim["win"]["red"], &sim["interval"]["red"]), (&best["win"], &best["interval"]));
    assert_eq!(sandbox.ask(&format!("{line} --threads 3 --engine interpreter")), answer);
    sandbox.call(&format!("{line} --csv -")).exits(0).prints("\"h2,h3,h7\"");
}

#[test]
fn a_search_finds_the_best_of_too_many_to_list() {
    let answer = sandbox().ask("teams game.toml --pick team --size 5 --set seat=-110 -n 300k --seed 1");
    assert!(answer["candidates"] == 80_730 && answer["tried"].as_u64() < Some(20_000));
    // The best wins 30%, and most teams never do.
    assert!(answer["teams"][0]["win"].as_f64() > Some(0.28), "{answer}");
}

#[test]
fn constraints_narrow_the_teams() {
    let sandbox = sandbox();
    let best = |more: &[&str]| {
        let line = format!("teams game.toml --pick team --pool {POOL} --precision 0.3% --top 2 --seed 1 --json");
        let answer = sandbox.feed(line.split(' ').chain(more.iter().copied()), "").exits(0).json();
        (answer["teams"][0]["members"].clone(), answer["candidates"].clone())
    };
    assert_eq!(best(&["--include", "Hero 1"]), (json!(["h1", "h2", "h3"]), json!(15)));
    assert_eq!(best(&["--where", "not any(members, it.twin)"]), (json!(["h5", "h6", "h7"]), json!(10)));
    let (members, candidates) = best(&["--orders"]);
    assert!(members[0] == "h7" && candidates == 210, "{members}");

    let requires = "requires = [{ that = 'count(team, heroes[it].twin) < 2', message = 'no twins' }]\n";
    sandbox.write("game.toml", requires.to_owned() + &GAME.replace("\"h2\", \"h3\"", "\"h2\", \"h4\""));
    assert_eq!(best(&[]).0, json!(["h5", "h6", "h7"]));
}

#[test]
fn a_line_up_may_be_one_entry_of_a_side() {
    let answer = sandbox().ask(&format!("teams game.toml --pick rivals --pool {POOL} --top 2 --seed 1"));
    assert_eq!((&answer["side"], &answer["teams"][0]["members"]), (&json!("blue"), &json!(["h2", "h3", "h7"])));
    assert!(is_near(&answer["teams"][0]["win"], 0.56, 0.015), "{answer}");
}

#[test]
fn a_game_with_no_dice_has_exact_rates() {
    let answer = Sandbox::new().ask("teams duel --pick team_a --orders --top 1 --seed 1");
    let best = &answer["teams"][0];
    assert!(best["fights"] == 1 && best["interval"] == json!([best["win"], best["win"]]), "{answer}");
}

#[test]
fn thinkers_are_measured_as_sim_measures_them() {
    let sandbox = Sandbox::new();
    let answer = sandbox.ask("teams party --pick heroes --orders --think 5 --precision 20% --seed 1");
    let own = answer["teams"].as_array().unwrap().iter().find(|team| team["members"][0] == "knight").unwrap();
    let sim = sandbox.ask(&format!("sim party --think 5 -n {} --seed 1", own["fights"]));
    assert_eq!(own["win"], sim["win"]["heroes"]);
}

#[test]
fn both_sides_of_a_meta_think() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", "format = 2\nextends = 'party'\nmax_rounds = 12");
    let counters = |think: &str| {
        let line = "meta game.toml --pick heroes --pick foes --against knight,witch -n 40 --precision 30% --seed 1";
        sandbox.ask(&format!("{line}{think}"))["counters"].take()
    };
    let both = counters(" --think 3");
    assert_eq!(both, counters(" --think heroes=3 --think foes=3"));
    assert_ne!(both, counters(" --think heroes=3"));
}

#[test]
fn the_meta_of_a_cycle_is_its_known_mix() {
    let sandbox = sandbox();
    let line = "meta game.toml --pick team --pick rivals --size 1 --pool rock,paper,scissors,h0 --set seat=10 --seed 1";
    let answer = sandbox.ask(&format!("{line} --set heroes.h0.power=-20"));
    let mix = answer["mix"].as_array().unwrap();
    assert!(mix.len() == 3 && answer["settled"] == true && is_near(&answer["exploitability"], 0.0, 0.02), "{answer}");
    for (hero, share) in [("rock", 25.0), ("paper", 30.0), ("scissors", 20.0)] {
        assert!(
            mix.iter().any(|team| team["members"][0] == hero && is_near(&team["share"], share / 75.0, 0.04)),
            "{answer}"
        );
    }
    let counter = &sandbox.ask(&format!("{line} --against rock"))["counters"][0];
    assert!(counter["members"][0] == "paper" && is_near(&counter["score"], 0.7, 0.015), "{counter}");
}

#[test]
fn the_meta_grows_by_best_replies() {
    let line = "meta game.toml --pick team --pick rivals --size 3 -n 400k --precision 2% --seed 1 --threads";
    let [answer, again] = [1, 3].map(|threads| sandbox().ask(&format!("{line} {threads}")));
    assert_eq!(answer, again);
    let power = |member: &Value| member.as_str().and_then(|key| key[1..].parse::<u64>().ok()).unwrap_or(0);
    let leader: u64 = answer["mix"][0]["members"].as_array().unwrap().iter().map(power).sum();
    assert!(leader >= 62 && answer["settled"] == true, "{answer}");
}

#[test]
fn the_ranking_names_heroes_and_finds_the_one_pair() {
    let (sandbox, line) = (sandbox(), "sim game.toml --draw red --pool h1,h2,h3,h4,h5,h6,h8,h9 --each 2 --seed 1");
    let answer = sandbox.ask(&format!("{line} -n 12000"));
    let pair = &answer["pairs"][0];
    assert!(pair["names"] == json!(["Hero 2", "Hero 3"]) && pair["win"].as_f64() > pair["expected"].as_f64(), "{pair}");
    assert_eq!(sandbox.ask(&format!("{line} -n 12000 --threads 3")), answer);
    sandbox.call(&format!("{line} -n 12000")).exits(0).prints("Line-ups with Hero 3 win most often");
    sandbox.call(&format!("{line} -n 40")).exits(0).prints("No hero is clearly");
    let apart = sandbox.ask(&format!("{line} -n 12000 --set heroes.h2.twin=false"));
    assert_eq!(apart["pairs"], Value::Null);
}

#[test]
fn matchups_swap_seats_and_point_out_an_advantage() {
    let (sandbox, line) = (sandbox(), "sweep game.toml --matchups h1 h9 --ask odds");
    let matchups = &sandbox.ask(&format!("{line} --set seat=-10"))["matchups"];
    assert!(
        is_near(&matchups["scores"][1][0], 0.58, 1e-9) && is_near(&matchups["first_seat"], 0.4, 1e-9),
        "{matchups}"
    );
    assert_eq!(matchups["advantage"], "blue");
    sandbox.call(line).exits(0).prints("Neither seat has a clear advantage");
}

#[test]
fn the_protocol_gives_what_the_command_does() {
    let (sandbox, request) =
        (Sandbox::new(), json!({"do": "teams", "game": "duel", "pick": "team_a", "size": 2, "seed": 1}));
    let replies = json_lines(&sandbox.feed(["play", "--json"], &format!("{request}\n")).exits(0).out);
    assert_eq!(replies.last().unwrap()["answer"], sandbox.ask("teams duel --pick team_a --size 2 --seed 1"));
}

#[test]
fn a_wrong_search_says_why() {
    let sandbox = sandbox();
    for (flags, words) in [
        ("teams game.toml --pick taem", "team"),
        ("teams game.toml --pick seat", "not the line-up of a side"),
        ("teams game.toml --pick team --pool h1,h2", "from a pool of 2"),
        ("teams game.toml --pick team --pool h1,h2,rok", "did you mean `rock`"),
        ("teams game.toml --pick team --include h1,h1", "twice"),
        ("teams game.toml --pick team --include h1,h2 --size 1", "can't include 2"),
        ("teams game.toml --pick team --where false", "no team meets"),
        ("teams game.toml --pick team --where count(members)", "true or false"),
        ("teams game.toml --pick team --where any(members,it.twn)", "twin"),
        ("teams game.toml --pick team --top 0", "from 1"),
        ("meta game.toml --pick team", "two params"),
        ("meta game.toml --pick team --pick team", "both params"),
        ("meta game.toml --pick team --pick rivals --size 2 --against h1", "1 member"),
    ] {
        sandbox.call(flags).exits(2).complains(words);
    }
}

#[test]
fn a_condition_on_the_present_line_up_is_refused() {
    let words = ["teams", "game.toml", "--pick", "team", "--where", "any(team, it == h1)"];
    sandbox().feed(words, "").exits(2).complains("use `members`");
}

#[test]
fn a_hero_is_named_as_its_report_names_it_and_may_come_from_any_catalogue() {
    let sandbox = Sandbox::new();
    let game = |params: &str, catalogue: &str| {
        let side = |name| format!("{{ name = '{name}', units = '{name}_team'{catalogue} }}");
        let round = "if sum(living(red), it.hp) > sum(living(blue), it.hp) { win(red) } else { win(blue) }";
        sandbox.write(
            "game.toml",
            format!("format = 2\nround = '{round}'\nsides = [{}, {}]\n[params]\n{params}", side("red"), side("blue")),
        );
    };
    let table =
        |name, rows| format!("{name} = {{ columns = {{ name = 'name', hp = 'number' }}, default = [{rows}] }}\n");
    game(&(table("red_team", "{ name = 'Ogre', hp = 9 }") + &table("blue_team", "{ name = 'Ogre', hp = 2 }")), "");
    let score = |against| {
        let words = "meta game.toml --pick red_team --pick blue_team --json --against".split(' ');
        sandbox.feed(words.chain([against]), "").exits(0).json()["counters"][0]["score"].clone()
    };
    assert_eq!((score("Ogre"), score("Ogre (2)")), (json!(0.5), json!(1.0)));

    let keyed = |name, key, hp| {
        format!(
            "{name} = {{ key = 'key', columns = {{ key = 'name', hp = 'number' }}, default = [{{ key = '{key}', hp = {hp} }}] }}\n"
        )
    };
    let params = format!(
        "red_team = ['elf']\nblue_team = ['elf']\n{}{}",
        keyed("heroes", "elf", 3),
        keyed("monsters", "Dr. Rat", 5)
    );
    game(&params, ", catalogue = ['heroes', 'monsters']");
    let words = ["teams", "game.toml", "--pick", "red_team", "--pool", "elf,Dr. Rat", "--json"];
    assert_eq!(sandbox.feed(words, "").exits(0).json()["teams"][0]["members"], json!(["Dr. Rat"]));
}
