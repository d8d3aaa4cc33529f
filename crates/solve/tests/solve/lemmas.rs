//! The solver prunes by what it proves from the rules, and by the lower bounds that a game declares.

use turnwright_fight::{Control, Engine};
use turnwright_rules::Game;
use turnwright_solve::{Lemma, Objective, Question, Verdict, audit, hunt};
use turnwright_space::ShortCuts;

use crate::{boss, exhaustive, first_side, gist, load, positions, solve, solve_under};

fn weeds(params: &[(&str, &str)]) -> Game {
    load(include_str!("games/weeds.toml"), params)
}

fn never_worse(text: &str) -> Lemma {
    Lemma::NeverWorse(text.into())
}

fn by_declared_bounds() -> Question {
    Question { short_cuts: ShortCuts { lower_bound: false, ..ShortCuts::ALL }, eager: true, ..Question::default() }
}

#[test]
fn a_long_fight_needs_no_declaration() {
    let found = solve(&boss("1000", "10000"), &Question::default());
    assert_eq!((gist(&found), found.assumes.len()), ((Verdict::Optimal, Some(1861)), 0));
    assert_eq!(found.lemmas, ["more hp of Hero", "less hp of Boss"].map(never_worse));
    assert!(found.states < 250_000);
}

#[test]
fn proved_dominance_keeps_the_count_and_the_tie_break() {
    let (game, tie_break) = (boss("120", "160"), Some(Objective::maximize("hp_left")));
    let question = Question { count: true, tie_break, ..Question::default() };
    let [pruned, whole] = [false, true].map(|exhaustive| solve(&game, &Question { exhaustive, ..question.clone() }));
    assert!(pruned.states < whole.states && pruned.assumes.is_empty() && whole.lemmas.is_empty());
    let [pruned, whole] = [pruned, whole].map(|it| (gist(&it), it.count, it.tie_break.map(|it| it.value)));
    assert_eq!(pruned, whole);
}

#[test]
fn what_is_not_always_better_is_not_proved() {
    let games = [
        (include_str!("games/desperate.toml"), "more hp of Hero"),
        (include_str!("games/enraging.toml"), "less hp of Boss"),
        (include_str!("games/decoy.toml"), "more hp of Knight"),
    ];
    for (text, wrong) in games {
        let game = load(text, &[]);
        let audited = audit(&game, &first_side(&game), &Question::default(), &Control::default()).unwrap();
        assert!(!audited.proved.contains(&never_worse(wrong)) && audited.refuted.is_empty(), "{audited:?}");
    }
}

#[test]
fn weeds_are_not_pulled_in_every_order() {
    for (power, rounds) in [("1", 115), ("3", 42)] {
        let game = weeds(&[("power", power)]);
        let found = solve_under(&game, &Question::default(), &positions(1_000_000));
        assert_eq!((gist(&found), found.assumes.len()), ((Verdict::Optimal, Some(rounds)), 0));
        assert!(found.states < 10_000 && matches!(found.lemmas[..], [.., Lemma::LowerBound(_)]), "{found:?}");
        let control = Control { threads: 3, engine: Engine::Interpreter, ..positions(1_000_000) };
        assert_eq!(format!("{:?}", solve_under(&game, &Question::default(), &control)), format!("{found:?}"));
    }
}

#[test]
fn a_win_that_spares_the_enemy_is_not_bounded_by_its_hp() {
    let question = Question { objective: Objective::minimize("effort"), ..Question::default() };
    assert_eq!(solve(&load(include_str!("games/mercy.toml"), &[]), &question).value, Some(25.into()));
}

#[test]
fn a_limit_gives_what_the_lower_bound_shows() {
    let found = solve_under(&weeds(&[]), &Question { count: true, ..Question::default() }, &positions(8_000));
    assert_eq!((gist(&found), found.bound), ((Verdict::Limit, Some(115)), Some(115.into())));
}

#[test]
fn a_declared_bound_is_listed_if_it_was_leaned_on() {
    let found = solve_under(&weeds(&[]), &by_declared_bounds(), &positions(2_000));
    assert_eq!(gist(&found), (Verdict::Optimal, Some(115)));
    assert_eq!(found.assumes, ["hp of weeds at 1 a round"]);
    assert!(solve(&weeds(&[("plants", "2")]), &by_declared_bounds()).assumes.is_empty());
}

#[test]
fn the_hunt_refutes_only_a_wrong_bound() {
    for (claimed, is_wrong) in [("3", false), ("2", true)] {
        let game = weeds(&[("plants", "2"), ("power", "3"), ("claimed", claimed)]);
        let hunted = hunt(&game, &first_side(&game), &Control::default()).unwrap();
        assert_eq!((hunted.lower_bounds.len(), hunted.is_refuted()), (1, is_wrong));
    }
}

#[test]
fn a_count_does_without_a_bound_that_it_finds_to_be_wrong() {
    let game = weeds(&[("plants", "4"), ("power", "3")]);
    let whole = solve(&game, &Question { count: true, ..exhaustive() });
    let found = solve_under(&game, &Question { count: true, ..by_declared_bounds() }, &positions(whole.states + 1));
    assert_eq!((gist(&found), found.count.clone(), found.assumes.len()), (gist(&whole), whole.count, 0));
}
