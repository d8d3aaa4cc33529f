//! Dice that depend on something other than the seed.

use std::collections::HashSet;

use super::Game;

#[test]
fn one_seed_gives_one_log_in_every_process() {
    for (target, habit) in [
        ("random_enemy", "priority = ['strike']"),
        ("each(sample(enemies(self), 3))", "priority = ['strike']"),
        ("highest(shuffle(enemies(self)), it.hp)", "priority = ['strike']"),
        ("enemy", "aim = 'pick(targets)'"),
    ] {
        let rules = format!("max_rounds = 12\nevery_skill.target = '{target}'\ntactics.habit.{habit}");
        let game = Game::new("by-speed", &rules, "{ skills = ['strike'] }", "{ count = 10 }");
        // Each of these is fought in several processes, and their logs are compared.
        let [first, other] = ["--seed 5", "--seed 6"].map(|seed| game.fight(seed).all("damage", "target"));
        assert_ne!(first, other, "{target}");
        assert!(first.as_array().unwrap().iter().collect::<HashSet<_>>().len() > 3, "{target}");
    }
}

#[test]
fn random_tactics_leave_the_dice_alone() {
    for tactics in [
        "weights = { strike = 1, smash = 2 }",
        "weight = 'target.hp'",
        "score = 'd20'",
        "priority = [{ use = 'smash', when = 'chance(1/2)' }, 'strike']",
        "priority = ['smash'], aim = 'pick(targets)'",
        "priority = ['smash'], phases = [{ when = 'chance(1/2)', tactics = 'habit' }]",
    ] {
        let rules = format!(
            r#"
max_rounds = 10
skills = {{ strike = "damage(target, d100)", smash = "damage(target, 3d100)" }}
tactics.random = {{ {tactics} }}
"#
        );
        let hero = "{ skills = ['strike', 'smash'], tactics = 'random' }";
        let game = Game::new("by-speed", &rules, hero, "{ count = 2, hp = 9000 }");
        let by_tactics = game.fight("--seed 3");
        let choices: Vec<_> = by_tactics.events.iter().filter(|it| it["event"] == "choice").collect();
        let moves: HashSet<_> = choices.iter().map(|it| (&it["skill"], &it["target"])).collect();
        assert!(moves.len() > 1, "{tactics}");
        game.0.write("plan.json", serde_json::to_string(&choices).unwrap());
        assert_eq!(game.fight("--seed 3 --plan plan.json").events, by_tactics.events, "{tactics}");
    }
}

#[test]
fn random_tactics_that_no_unit_has_need_no_seed() {
    let rules = "max_rounds = 1\ntactics.random.weight = '1'\ntactics.other.priority = ['strike']";
    let game = Game::new("by-speed", rules, "{ skills = ['strike'], tactics = 'other' }", "{ count = 40 }");
    assert_eq!(game.fight("").answer.get("seed"), None);
}
