use crate::*;

pub const WAIT: (&str, &str) = ("wait", r#"target = "self", do = "heal(self, 0)""#);
const GAMBLE: (&str, &str) = ("attack", r#"do = "if chance(1/3) { kill(target) } else { kill(self) }""#);
const JAB: (&str, &str) = ("jab", r#"do = "damage(target, 1)""#);
const SWING: (&str, &str) = ("swing", r#"do = "if chance(3/5) { damage(target, 2) }""#);

fn opening(odds: &Odds) -> Vec<(String, Option<Figure>, bool)> {
    let moves = &odds.best.as_ref().unwrap().opening.as_ref().unwrap().moves;
    moves.iter().map(|it| (it.step.name(), it.value.clone(), it.best)).collect()
}

/// Pitfall 15.
#[test]
fn a_wait_that_ties_with_attacking_is_never_the_policy() {
    let game = duel([1, 1], &[WAIT, GAMBLE], "damage(target, 0)", "");
    for exact in [false, true] {
        let answer = odds(&game, &Question { exact, keep_policy: true, ..best(Objective::Win) });
        let played = followed(&game, answer.policy.as_ref().unwrap());
        assert_eq!(
            (win(&played), &played.endless, &answer.endless),
            (&fraction("1/3"), &fraction("0"), &fraction("0"))
        );
    }
}

#[test]
fn each_opening_move_has_its_mean() {
    let game = duel([1, 3], &[JAB, SWING], "damage(target, 0)", "");
    let fastest = odds(&game, &best(Objective::Minimize("rounds".into())));
    assert_eq!(
        opening(&fastest),
        [("jab".into(), Some(fraction("8/3")), true), ("swing".into(), Some(fraction("8/3")), true)]
    );
    let slowest = odds(&game, &best(Objective::Maximize("rounds".into())));
    assert_eq!(
        opening(&slowest),
        [("jab".into(), Some(fraction("11/3")), true), ("swing".into(), Some(fraction("52/15")), false)]
    );
}

#[test]
fn a_mean_with_no_best_is_refused() {
    let refusal = |skills, objective| {
        try_odds(&duel([1, 3], skills, "damage(target, 0)", ""), &best(objective)).unwrap_err().to_string()
    };
    assert!(refusal(&[WAIT, JAB], Objective::Maximize("rounds".into())).contains("without limit"));
    assert!(refusal(&[WAIT], Objective::Minimize("rounds".into())).contains("sure to end"));
    assert!(refusal(&[JAB], Objective::Minimize("round".into())).contains("did you mean `rounds`"));
}

#[test]
fn an_opening_after_dice_says_which() {
    let game = duel([9, 9], &[JAB, SWING], "damage(target, d2)", r#"on.fight_start = "damage(front(foes), 2d3)""#);
    let answer = odds(&game, &best(Objective::Win));
    let after = answer.best.unwrap().opening.unwrap().after;
    assert!(after.iter().map(|rolled| (rolled.roll.as_str(), rolled.outcome)).eq([("2d3", 4)]));
}

#[test]
fn healing_on_both_sides_makes_one_large_cycle_that_floats_and_fractions_agree_on() {
    let skills = [("hit", r#"do = "damage(target, d4 - 1)""#), ("mend", r#"target = "self", do = "heal(self, d3)""#)];
    let game = duel([9, 9], &skills, "if d4 == 1 { heal(self, d2) } else { damage(target, d4 - 1) }", "");
    let [truth, rough] = [true, false].map(|exact| odds(&game, &Question { exact, ..best(Objective::Win) }));
    assert!(truth.states > 300 && rough.error > 0.0 && rough.error < 1e-11);
    assert!((win(&truth).to_f64() - win(&rough).to_f64()).abs() <= rough.error);
}

#[test]
fn a_certain_win_is_certain_in_floats() {
    let game = duel([5, 3], &[JAB, SWING], "damage(target, d2)", "");
    let answer = odds(&game, &Question { exact: false, ..best(Objective::Win) });
    assert_eq!((win(&answer), &opening(&answer)[0].1), (&fraction("1"), &Some(fraction("1"))));
}

/// Keeping a policy takes every edge from a machine, one answer at a time, so it checks the search's short cuts.
fn assert_short_cuts_change_nothing(game: &Game) -> u64 {
    let [quick, plain] = [false, true].map(|keep_policy| odds(game, &Question { keep_policy, ..best(Objective::Win) }));
    assert_eq!(win(&quick), win(&plain));
    quick.states
}

#[test]
fn precedents_give_the_same_odds_though_words_are_swapped_and_copied() {
    let swap = ("swap", r#"do = "let ours = self.potions; self.potions = target.potions; target.potions = ours""#);
    let strike = ("strike", r#"do = "heat = pick([self.potions, target.potions, 0]); damage(target, d4 + heat)""#);
    let foe = "self.potions = if d2 == 1 { heat } else { mod(self.potions + 1, 3) }; damage(target, d4)";
    let states = assert_short_cuts_change_nothing(&duel([30, 40], &[swap, strike], foe, "vars.heat = 0"));
    assert!(states > 20_000, "{states} positions are too few to be studied");
}

#[test]
fn a_stretch_may_begin_at_a_position_that_needs_a_longer_key() {
    assert_short_cuts_change_nothing(&load(
        r#"format = 1
        extends = "sides-alternate"
        max_rounds = 4
        stats = { p = 0, max_hp = "hp", hp = { max = "max_hp" } }
        vars.heat = 0
        measures.left = "sum(living(), it.hp)"
        skills.a = "let k = self.p; if chance(1/2) { heat = k } else { heat = target.p }; self.p = heat; if d4 > 1 + heat { kill(target) }"
        skills.b = "damage(target, d2); self.p = pick([heat, target.p, 0]); damage(pick(enemies(self), 1 + it.p) ?? target, 1)"
        skills.c = "damage(target, d2); self.p = heat; for u in fallen(self.side) { if chance(1/3) { revive(u, 1) } }; damage(target, d2 + self.p)"
        [[sides]]
        name = "heroes"
        units = [{ hp = 5, p = 2, skills = ["a", "b"] }]
        [[sides]]
        name = "foes"
        tactics.priority = ["c"]
        units = [{ hp = 7, p = 1, skills = ["c"] }, { hp = 4, skills = ["c"] }]"#,
    ));
}
