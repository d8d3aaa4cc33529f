//! Pruning changes no answer, unless the game declares something false, and then it says so.

use turnwright_fight::Control;
use turnwright_solve::{Objective, Question, Verdict, hunt};
use turnwright_space::ShortCuts;

use crate::{boss, exhaustive, first_side, gist, load, positions, solve, solve_under};

const DESPERATE: &str = include_str!("games/desperate.toml");

#[test]
fn more_hp_is_not_always_better() {
    let games = [
        (DESPERATE, "more hp of player"),
        (include_str!("games/enraging.toml"), "less hp of boss"),
        (include_str!("games/decoy.toml"), "more hp of heroes"),
    ];
    for (text, wrong) in games {
        let game = load(text, &[]);
        let (found, truth) = (solve(&game, &Question::default()), solve(&game, &exhaustive()));
        assert_eq!((truth.status, gist(&found), found.assumes.len()), (Verdict::Optimal, gist(&truth), 0));

        let hunted = hunt(&game, &first_side(&game), &Control::default()).unwrap();
        let [example] = &hunted.counter_examples[..] else { panic!("{hunted:?}") };
        assert_eq!(example.refutes, [wrong]);
        let (preferred, other) = (example.preferred.rounds_left, example.other.rounds_left.unwrap());
        assert!(preferred.is_none_or(|rounds| rounds > other));
    }
}

#[test]
fn an_answer_that_leaned_on_a_wrong_declaration_names_it() {
    let game = load(DESPERATE, &[]);
    let (truth, misled) = (solve(&game, &exhaustive()), solve_under(&game, &Question::default(), &positions(60)));
    assert!(misled.status == Verdict::Optimal && misled.rounds > truth.rounds, "{misled:?}");
    assert!(misled.assumes.contains(&"more hp of player".into()));
}

#[test]
fn a_true_declaration_survives_the_hunt() {
    let game = boss("100", "100");
    for (control, is_complete) in [(Control::default(), true), (positions(5000), false)] {
        let hunted = hunt(&game, &first_side(&game), &control).unwrap();
        assert_eq!((hunted.declared.len(), hunted.complete, hunted.counter_examples.len()), (3, is_complete, 0));
    }
}

#[test]
fn a_true_declaration_keeps_the_optimum_the_count_and_the_tie_break() {
    let game = boss("120", "160");
    let tie_break = Some(Objective::maximize("hp_left"));
    let short_cuts = ShortCuts { monotone_stats: false, lower_bound: false, ..ShortCuts::ALL };
    let plain = Question { short_cuts, ..Question::default() };
    for question in [Question { count: true, ..plain.clone() }, Question { tie_break, ..plain.clone() }, plain] {
        let whole = solve(&game, &Question { exhaustive: true, ..question.clone() });
        let pruned = solve_under(&game, &question, &positions(whole.states));
        assert!(pruned.states < whole.states && !pruned.assumes.is_empty() && whole.assumes.is_empty());
        let [whole, pruned] = [whole, pruned].map(|it| (gist(&it), it.count, it.tie_break.map(|it| it.value)));
        assert_eq!(pruned, whole);
    }
}

#[test]
fn a_declaration_speaks_only_of_the_fastest_win() {
    let loss = Question { goal: Some("winner == boss".into()), ..Question::default() };
    let found = solve_under(&load(DESPERATE, &[]), &loss, &positions(200));
    assert_eq!((gist(&found), found.assumes.len()), ((Verdict::Optimal, Some(7)), 0));
}

#[test]
fn a_limit_on_rounds_adds_no_positions() {
    let limited = |rounds: u32| {
        let text =
            include_str!("games/sandbox.toml").replace("format = 1", &format!("format = 1\nmax_rounds = {rounds}"));
        load(&text, &[("kit", "hit,nudge,wait"), ("post_hp", "20")])
    };
    let [found, whole] = [Question::default(), exhaustive()].map(|question| solve(&limited(20), &question));
    assert_eq!((gist(&found), gist(&whole)), ((Verdict::Optimal, Some(20)), (Verdict::Optimal, Some(20))));
    assert!(found.states <= 40 && whole.states > 200 && found.assumes.is_empty(), "{found:?}");
    assert_eq!(solve(&limited(19), &Question::default()).status, Verdict::Impossible);

    // The cheapest way to a position may be too slow, so a dearer one that is sooner has to be kept.
    let cheapest = Question { objective: Objective::minimize("effort"), ..Question::default() };
    let whole = solve(&limited(30), &Question { exhaustive: true, ..cheapest.clone() });
    let found = solve_under(&limited(30), &cheapest, &positions(whole.states));
    assert_eq!((gist(&found), gist(&whole)), ((Verdict::Optimal, Some(30)), (Verdict::Optimal, Some(30))));
    assert!(found.states < whole.states && found.assumes.is_empty());
}
