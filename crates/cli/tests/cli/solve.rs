//! `solve`, and the hunt that `check` makes for a wrong `prefer`.

use crate::sandbox::Sandbox;

#[test]
fn a_plan_is_a_table_of_moves_and_hp() {
    let table = "\
round  move      name      other moves  Hero  Boss
                                         100    35
    1  搏命一击  reckless  普通攻击       75    15
    2  搏命一击  reckless  普通攻击       50    -2

What was proved
optimal  2 rounds
No other plan is as good.
";
    let sandbox = Sandbox::new();
    sandbox.call("solve boss --set script=strike --set repeat=true --set boss_hp=35 --count").exits(0).prints(table);
    sandbox.call("solve boss --without reckless").exits(0).prints("impossible  no plan wins");
    sandbox.call("solve wizard --minimize mana_spent --worth").exits(0).prints("mana_spent 900, in 8 rounds");
}

#[test]
fn a_lucky_course_names_its_moves() {
    let sandbox = Sandbox::new();
    let game = r#"
        format = 1
        round = "turn(units[0])"
        skills.hit = { label = "Smite", do = "damage(target, 1d6)" }
        sides = [
          { name = "a", units = [{ name = "Monk", hp = 9, skills = ["hit"] }] },
          { name = "b", units = [{ name = "Post", hp = 6 }] },
        ]"#;
    sandbox.write("game.toml", game);
    sandbox.call("solve game.toml --luck best --html page.html").exits(0).prints("Smite (hit) on #1");
    assert!(sandbox.read("page.html").contains("Smite (hit) on #1"));
}

#[test]
fn a_plan_from_the_middle_of_a_log_can_be_run() {
    let sandbox = Sandbox::new();
    sandbox.call("run boss --plan attack,attack,attack,attack --log lost.jsonl").exits(0);
    let answer = sandbox.ask("solve --from lost.jsonl --round 3");
    assert_eq!((&answer["rounds"], &answer["plan"][0]["round"]), (&20.into(), &3.into()));
    sandbox.write("plan.json", answer.to_string());
    assert_eq!(sandbox.ask("run --from lost.jsonl --round 3 --plan plan.json")["winner"], "player");
}

#[test]
fn a_limit_exits_with_its_bound() {
    let answer = Sandbox::new().call("solve boss --exhaustive --max-positions 100 --json").exits(3).json();
    assert_eq!((&answer["status"], &answer["budget"]), (&"limit".into(), &"positions".into()));
    assert!(answer["bound"].as_u64().is_some_and(|bound| (1..=17).contains(&bound)));
}

#[test]
fn check_rejects_a_wrong_preference() {
    let sandbox = Sandbox::new();
    let game = sandbox.call("show boss").exits(0).out;
    sandbox.write("wrong.toml", game.replace(r#"{ less = "hp", of = "boss" }"#, r#"{ more = "hp", of = "boss" }"#));
    sandbox.call("check wrong.toml --set boss_hp=40").exits(1).prints("wrong  prefer more hp of boss");
    sandbox.call("check boss --set boss_hp=40").exits(0).prints("prefer less hp of boss: no counter-example");
}

#[test]
fn the_names_in_a_party_plan_can_be_run_and_its_rows_fit_a_terminal() {
    let sandbox = Sandbox::new();
    let game = r#"
        format = 2
        extends = "sides-alternate"
        skills.hit = "damage(target, 1)"
        [[sides]]
        name = "heroes"
        units = [{ name = "Paladin", count = 4, hp = 9, skills = ["hit"] }]
        [[sides]]
        name = "foes"
        units = [{ name = "Hobgoblin", count = 4, hp = 2, skills = ["hit"] }]
        tactics = { priority = ["hit"] }"#;
    sandbox.write("game.toml", game.replace("skills.hit =", "skills.hit.label = 'A mighty blow'\nskills.hit.do ="));
    let told = sandbox.call("solve game.toml").exits(0).out;
    let plan: Vec<&str> = told.split_whitespace().filter(|word| word.starts_with("hit")).collect();
    assert_eq!(sandbox.ask(&format!("run game.toml --plan {}", plan.join(",")))["winner"], "heroes");
    assert!(told.lines().all(|line| line.chars().count() <= 110), "{told}");
}

#[test]
fn a_goal_may_name_only_a_reason_that_the_game_has() {
    let sandbox = Sandbox::new();
    let game =
        "format = 2\nextends = 'sides-alternate'\nskills = { hit = 'damage(target, 1)', flee = \"draw('fled')\" }
        sides = [{ name = 'a', units = [{ hp = 2, skills = ['hit', 'flee'] }] }, { name = 'b', units = [{ hp = 2 }] }]";
    sandbox.write("game.toml", game);
    sandbox.call("solve game.toml --goal reason=='fled'").exits(0);
    sandbox.call("solve game.toml --goal reason=='last_side_standing'").exits(0);
    sandbox.call("solve game.toml --goal reason=='feld'").exits(2).complains("did you mean `fled`?");
    sandbox.call("solve game.toml --goal reason=='last_side_stnding'").exits(2).complains("there is no reason");
}
