use crate::*;

fn saving() -> Question {
    Question { keep_policy: true, ..best(Objective::Win) }
}

fn riddle(script: &str) -> Game {
    duel([1, 1], &[("riddle", &format!("do = \"{script}\""))], "kill(target)", "")
}

#[test]
fn choices_that_look_alike_are_told_apart_by_those_before_them() {
    let game = riddle(
        "let a = choose(self, 'door', 1..2); let b = choose(self, 'door', 1..2); if a > b and d2 == 1 { kill(target) }",
    );
    let policy = odds(&game, &saving()).policy.unwrap();
    assert!(policy.to_json().contains(r#""remembers":true"#));
    assert_eq!(win(&followed(&game, &policy)), &fraction("1/2"));
}

#[test]
fn play_that_turns_on_a_hidden_roll_is_not_saved_wrongly() {
    let hidden = riddle("let roll = d2; if choose(self, 'guess', 1..2) == roll { kill(target) }");
    assert!(try_odds(&hidden, &saving()).unwrap_err().to_string().contains("look the same"));
    let shown = riddle("self.potions = d2; if choose(self, 'guess', 1..2) == self.potions { kill(target) }");
    assert_eq!(win(&followed(&shown, &odds(&shown, &saving()).policy.unwrap())), &fraction("1"));
}

#[test]
fn a_policy_says_what_it_lacks() {
    let ogre = |hp| builtin("ogre", &[("hero_hp", "13"), ("ogre_hp", hp), ("potions", "1")]);
    let question = Question { policy: odds(&ogre("9"), &saving()).policy, ..exact() };
    assert!(try_odds(&ogre("30"), &question).unwrap_err().to_string().contains("has no move for"));
}

#[test]
fn a_broken_file_is_refused() {
    let game = builtin("ogre", &[("hero_hp", "13"), ("ogre_hp", "9"), ("potions", "1")]);
    let json = odds(&game, &saving()).policy.unwrap().to_json();
    for (from, to, why) in [
        ("\"format\":2", "\"format\":3", "newer"),
        ("],0,0]", "],0,9]", "doesn't fit"),
        ("\"moves\"", "\"m\"", "moves"),
    ] {
        let error = Policy::from_json("p.json", json.replacen(from, to, 1).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}
