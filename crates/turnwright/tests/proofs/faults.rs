//! Games on which a short cut once gave a wrong answer.

use std::time::Duration;

use turnwright::lab::Batch;
use turnwright::odds::{self, Odds};
use turnwright::solve::{Count, Luck, Objective, Question, Solution, Verdict};
use turnwright::{Basis, Budget, Control, Event, Game, Number, Setup};

fn open(name: &str) -> Game {
    Game::open(format!("{}/tests/proofs/games/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn solve(game: &Game, setup: &Setup, question: Question) -> Solution {
    game.solve(setup, &question, &Control::default()).unwrap()
}

fn exactly(game: &Game, setup: &Setup, question: odds::Question) -> Odds {
    game.odds(setup, &odds::Question { exact: true, ..question }, &Control::default()).unwrap()
}

fn best(objective: odds::Objective) -> odds::Question {
    odds::Question { best: Some(objective), ..Default::default() }
}

fn win(odds: &Odds, side: &str) -> String {
    odds.win.get(side).unwrap().exact().unwrap().to_string()
}

fn mean(odds: &Odds, name: &str) -> Number {
    odds.mean.as_ref().unwrap().get(name).unwrap().exact().unwrap().clone()
}

/// The rounds of a fight that takes the first option of each choice.
fn rounds_played(game: &Game, setup: &Setup) -> u64 {
    let mut fight = game.fight(setup, &Control::default()).unwrap();
    loop {
        fight.advance().unwrap();
        match fight.outcome() {
            Some(outcome) => return outcome.rounds,
            None => fight.choose(0).unwrap(),
        }
    }
}

#[test]
fn neither_side_can_see_the_other_throw() {
    let game = open("rock-paper-scissors");
    for side in ["red", "blue"] {
        let setup = Setup::choosing([side]);
        let saved = exactly(&game, &setup, odds::Question { keep_policy: true, ..best(odds::Objective::Win) });
        let followed = exactly(&game, &setup, odds::Question { policy: saved.policy.clone(), ..Default::default() });
        assert_eq!([win(&saved, side), win(&followed, side)], ["1/3", "1/3"]);
        let with = |luck| solve(&game, &setup, Question { luck: Some(luck), count: true, ..Question::default() });
        assert_eq!(with(Luck::Worst).status, Verdict::Impossible);
        assert_eq!(with(Luck::Best).count, Some(Count::Finite(Number::whole(3))));

        let mut fight = game.fight(&setup.seeded(1), &Control::default()).unwrap();
        fight.advance().unwrap();
        let hint = fight.hint().unwrap();
        assert!(hint.chances.len() == 3 && hint.chances.iter().all(|chance| (chance - 1.0 / 3.0).abs() < 1e-9));
    }
}

#[test]
fn a_throw_is_told_only_once_both_sides_have_thrown() {
    let throws = |events: Vec<Event>| events.iter().filter(|event| matches!(event, Event::Choice(_))).count();
    for sides in [&["blue"][..], &["red", "blue"]] {
        let setup = Setup::choosing(sides.iter().copied()).seeded(1);
        let mut fight = open("rock-paper-scissors").fight(&setup, &Control::default()).unwrap();
        for _ in sides {
            assert_eq!(throws(fight.advance().unwrap()), 0);
            fight.choose(0).unwrap();
        }
        assert_eq!(throws(fight.advance().unwrap()), 2);
    }
}

#[test]
fn a_wide_choice_stops_at_the_memory_budget() {
    let control = Control { max_memory: 30_000_000, ..Control::default() };
    let question = odds::Question { best: Some(odds::Objective::Win), ..Default::default() };
    let answer = open("wide-choice").odds(&Setup::default(), &question, &control);
    assert!(matches!(answer, Err(turnwright::Error::Budget(Budget::Memory, _))));
}

#[test]
fn a_sampled_hint_does_not_see_the_other_throw() {
    let control = Control { max_positions: Some(1), ..Control::default() };
    let mut fight = open("rock-paper-scissors").fight(&Setup::choosing(["blue"]).seeded(1), &control).unwrap();
    fight.advance().unwrap();
    let hint = fight.hint().unwrap();
    assert!(
        hint.basis == Basis::Samples && hint.chances.iter().all(|chance| (0.25..0.42).contains(chance)),
        "{hint:?}"
    );
}

#[test]
fn a_sampled_hint_plays_on_by_the_tactics() {
    let control = Control { max_positions: Some(100), max_time: Some(Duration::from_secs(600)), ..Control::default() };
    let mut fight = open("wolves").fight(&Setup::choosing(["heroes"]).seeded(1), &control).unwrap();
    fight.advance().unwrap();
    let hint = fight.hint().unwrap();
    assert!(hint.basis == Basis::Samples && hint.chances[hint.option.unwrap()] > 0.9, "{hint:?}");
}

#[test]
fn a_seeded_pick_tells_like_units_apart() {
    let game = open("like-rats");
    for seed in 1..7 {
        let ask =
            |plain| solve(&game, &Setup::default().seeded(seed), Question { plain, ..Question::default() }).rounds;
        assert_eq!(ask(false), ask(true));
        assert!(seed > 1 || ask(false).is_some());
    }
}

#[test]
fn a_course_of_luck_is_found_though_like_units_were_sorted() {
    let game = open("like-rats");
    for luck in [Luck::Best, Luck::Worst] {
        let (objective, goal) = (Objective::maximize("rounds"), Some("count(living(rats)) < 3".into()));
        let question = Question { luck: Some(luck), objective, goal, ..Question::default() };
        let plain = solve(&game, &Setup::default(), Question { plain: true, ..question.clone() });
        let sorted = solve(&game, &Setup::default(), question);
        assert_eq!((sorted.status, sorted.rounds), (Verdict::Optimal, plain.rounds));
        assert_eq!(Some(sorted.plan.unwrap().len() as u64), plain.rounds);
    }
}

#[test]
fn a_policy_changes_no_measure_or_goal_that_reads_the_rounds() {
    let (game, setup) = (open("score-by-rounds"), Setup::default());
    let question = odds::Question { keep_policy: true, ..best(odds::Objective::Maximize("score".into())) };
    let saved = exactly(&game, &setup, question);
    let followed = exactly(&game, &setup, odds::Question { policy: saved.policy.clone(), ..Default::default() });
    assert_eq!([mean(&saved, "score"), mean(&followed, "score")], [Number::whole(70), Number::whole(70)]);
    let batch = Batch { policy: saved.policy, ..Batch::of(10) };
    assert_eq!(serde_json::to_value(game.sim(&batch, &Control::default()).unwrap()).unwrap()["mean"]["score"], 70.0);

    let late = Question { goal: Some("rounds >= 5".into()), luck: Some(Luck::Worst), ..Question::default() };
    let policy = game.sure_policy(&setup, &late, &Control::default()).ok();
    assert_eq!(
        mean(&exactly(&game, &setup, odds::Question { policy, ..Default::default() }), "rounds"),
        Number::whole(5)
    );
}

#[test]
fn a_revived_unit_keeps_a_stat_that_was_once_huge() {
    assert_eq!(win(&exactly(&open("revival"), &Setup::default(), Default::default()), "red"), "1");
}

#[test]
fn a_stalemate_is_found_in_the_round_that_a_fight_finds_it() {
    let game = open("dead-summons");
    let question = Question { goal: Some("reason == stalemate".into()), exhaustive: true, ..Question::default() };
    let setup = Setup::choosing(["hero"]);
    assert_eq!(solve(&game, &setup, question).rounds, Some(rounds_played(&game, &setup)));

    let (game, setup) = (open("unread-var"), Setup::default());
    let rounds = Number::whole(rounds_played(&game, &setup) as i64);
    assert_eq!(mean(&exactly(&game, &setup, Default::default()), "rounds"), rounds);
}

#[test]
fn a_summons_and_a_stacking_status_can_be_searched() {
    let (game, setup) = (open("stacking-summons"), Setup::default());
    for luck in [None, Some(Luck::Best)] {
        assert_eq!(solve(&game, &setup, Question { luck, ..Question::default() }).rounds, Some(3));
    }
    assert_eq!(win(&exactly(&game, &setup, best(odds::Objective::Win)), "hero"), "1");
}

#[test]
fn summoned_units_are_sorted_in_a_game_with_no_stalemates() {
    let game = Game::open("patrons").unwrap();
    let [sorted, plain] =
        [false, true].map(|plain| exactly(&game, &Setup::default(), odds::Question { plain, ..Default::default() }));
    assert_eq!(mean(&sorted, "boss_damage"), mean(&plain, "boss_damage"));
    assert!(sorted.states * 4 < plain.states);
}

#[test]
fn a_policy_does_not_go_by_a_stat_that_no_rule_reads() {
    let (game, setup) = (open("secret-summons"), Setup::default());
    let saved = exactly(&game, &setup, odds::Question { keep_policy: true, ..best(odds::Objective::Win) });
    assert!(!saved.policy.as_ref().unwrap().to_json().contains("unread"));
    let followed = exactly(&game, &setup, odds::Question { policy: saved.policy.clone(), ..Default::default() });
    assert_eq!(win(&followed, "hero"), win(&saved, "hero"));
}

#[test]
fn a_policy_is_followed_through_wide_rolls() {
    let (game, setup) = (open("secret-wide-rolls"), Setup::choosing(["heroes"]));
    let plain = exactly(&game, &setup, odds::Question { plain: true, ..best(odds::Objective::Win) });
    let saved = exactly(&game, &setup, odds::Question { keep_policy: true, ..best(odds::Objective::Win) });
    let followed = exactly(&game, &setup, odds::Question { policy: saved.policy.clone(), ..Default::default() });
    assert_eq!([win(&saved, "heroes"), win(&followed, "heroes")], [win(&plain, "heroes"), win(&plain, "heroes")]);
}
