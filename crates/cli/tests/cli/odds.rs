//! `odds`, policies and luck.

use crate::sandbox::Sandbox;

const SMALL: &str = "ogre --set hero_hp=20 --set ogre_hp=25 --set potions=2";

#[test]
fn a_saved_policy_plays_in_odds_sim_and_run() {
    let sandbox = Sandbox::new();
    let best = sandbox.ask(&format!("odds {SMALL} --best --exact --save-policy best.json"));
    assert_eq!(sandbox.ask(&format!("odds {SMALL} --exact --policy best.json"))["win"], best["win"]);

    let chance = sandbox.ask(&format!("odds {SMALL} --best"))["win"]["heroes"].as_f64().unwrap();
    let sampled = sandbox.ask(&format!("sim {SMALL} -n 5000 --seed 1 --policy best.json"));
    let [low, high] = [0, 1].map(|end| sampled["interval"]["heroes"][end].as_f64().unwrap());
    assert!((low..high).contains(&chance), "{chance} is not in {low}..{high}");

    let fought = sandbox.ask(&format!("run {SMALL} --seed 3 --policy best.json --log fight.jsonl"));
    assert_eq!(sandbox.ask("verify fight.jsonl")["units"], fought["units"]);
}

#[test]
fn the_odds_from_the_middle_are_those_of_the_smaller_fight() {
    let sandbox = Sandbox::new();
    sandbox.ask("run risk --set attackers=9 --set defenders=9 --seed 1 --log fight.jsonl");
    let mut armies = [9, 9];
    let events = crate::sandbox::json_lines(&sandbox.read("fight.jsonl"));
    for event in events.iter().take_while(|event| event["round"] != 3).filter(|event| event["event"] == "damage") {
        armies[event["target"].as_u64().unwrap() as usize] -= 1;
    }
    let smaller =
        sandbox.ask(&format!("odds risk --exact --set attackers={} --set defenders={}", armies[0], armies[1]));
    assert_eq!(sandbox.ask("odds --from fight.jsonl --round 3 --exact")["win"], smaller["win"]);
}

#[test]
fn people_get_percentages_openings_and_charts() {
    let told = Sandbox::new().call(&format!("odds {SMALL} --best")).exits(0);
    told.prints("heroes win").prints("opening move").prints("mean rounds").prints("█").prints("the tail");
}

#[test]
fn too_large_a_fight_points_to_sim() {
    Sandbox::new().call("odds ogre --set per_side=3 --max-positions 5000").exits(3).complains("`sim`");
}

#[test]
fn luck_is_a_flag_of_solve() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ask("solve ogre --luck best")["rounds"], 4);
    sandbox.call("solve ogre --luck worst").exits(0).prints("no plan wins with the worst luck");
}

#[test]
fn a_mean_that_counts_a_stalemate_says_so() {
    let sandbox = Sandbox::new();
    let sides = "[{ name = 'a', units = [{ hp = 1, skills = ['wave'] }] }, { name = 'b', units = [{ hp = 1 }] }]";
    let wave = "{ cooldown = 5, do = 'damage(target, 0)' }";
    sandbox
        .write("game.toml", format!("format = 2\nextends = 'sides-alternate'\nskills.wave = {wave}\nsides = {sides}"));
    for question in ["odds game.toml --exact", "sim game.toml -n 2", "compare game.toml game.toml -n 2"] {
        sandbox.call(question).exits(0).prints("a stalemate counts the rounds until it is noticed");
    }
    assert!(!sandbox.call("odds risk").exits(0).out.contains("stalemate"));
}

#[test]
fn units_of_one_name_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rats.toml",
        "format = 2
        round = 'damage(front(rats), d2 - 1); damage(front(cats), d2 - 1)'
        sides = [
          { name = 'rats', units = [{ name = 'Rat', hp = 1 }, { name = 'Rat', hp = 2 }] },
          { name = 'cats', units = [{ name = 'Cat', hp = 1 }] },
        ]",
    );
    sandbox.call("odds rats.toml").exits(0).prints("Rat #0 · rats").prints("Rat #1 · rats").prints("Cat · cats");
}

#[test]
fn a_measure_that_reads_a_total_with_no_bound_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let odds = |skill: &str, more: &str, flags: &str| {
        let side = |name| format!("{{ name = '{name}', units = [{{ hp = 2, skills = ['s'] }}] }}");
        let (rules, sides) = (format!("skills.s = '{skill}'\n{more}"), [side("a"), side("b")].join(", "));
        let head = "format = 2\nextends = 'sides-alternate'\nmeasures.left = 'sum(units, it.hp)'";
        sandbox.write("game.toml", format!("{head}\n{rules}\nsides = [{sides}]"));
        sandbox.call(&format!("odds game.toml --max-positions 5000{flags}"))
    };
    let (may_miss, quick) = ("if chance(1/2) { damage(target, 1) }", "measures.quick = 'rounds <= 4'");
    for flags in ["", " --best", " --measure left --distribution quick"] {
        odds(may_miss, quick, flags).exits(2).complains("`quick` reads `rounds`").complains("`max_rounds`");
    }
    let counted = "measures.swings = { total = true }\nmeasures.few = 'swings < 9'";
    odds(&format!("swings += 1; {may_miss}"), counted, "").exits(2).complains("`few` reads `swings`");

    odds(may_miss, quick, " --measure left").exits(0);
    odds(may_miss, &format!("max_rounds = 9\n{quick}"), "").exits(0).prints("mean quick");
    odds("damage(target, d2)", quick, "").exits(0).prints("mean quick");
    odds("if chance(1/2) { damage(target, 1); swings += 1 }", counted, "").exits(0).prints("mean few");
}

#[test]
fn a_fraction_that_is_too_long_for_a_page_is_printed_and_the_page_says_where_it_is() {
    let sandbox = Sandbox::new();
    let sides = "[{ name = 'a', units = [{ hp = 1 }] }, { name = 'b', units = [{ hp = 1 }] }]";
    let round = "if all(1..400, chance(99/100)) { win(a) } else { win(b) }";
    sandbox.write("game.toml", format!("format = 2\nround = '{round}'\nsides = {sides}"));
    let chance = sandbox.ask("odds game.toml --exact")["win"]["a"].as_str().unwrap().to_owned();
    sandbox.call("odds game.toml --exact --html page.html").exits(0).prints(&chance);
    let page = sandbox.read("page.html");
    assert!(page.contains("The JSON answer has it") && !page.contains(&chance));
}
