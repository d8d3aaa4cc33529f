use turnwright_solve::{Luck, Solution, Verdict, sure_policy};

use crate::best_play::WAIT;
use crate::*;

const STEADY: (&str, &str) = ("steady", r#"do = "damage(target, d2 + 1)""#);
const WILD: (&str, &str) = ("wild", r#"do = "damage(target, d6 - 1)""#);

pub fn solve(game: &Game, question: &turnwright_solve::Question, luck: Luck) -> Solution {
    let question = turnwright_solve::Question { luck: Some(luck), ..question.clone() };
    turnwright_solve::solve(game, &heroes(), &question, &Control::default()).unwrap_or_else(|error| panic!("{error}"))
}

fn course(solution: &Solution) -> (Vec<String>, Vec<i64>) {
    let plan = solution.plan.iter().flatten().map(|step| step.name());
    (plan.collect(), solution.rolls.iter().map(|rolled| rolled.outcome).collect())
}

#[test]
fn good_luck_gambles_and_bad_luck_does_not() {
    let game = duel([9, 10], &[WILD, STEADY], "damage(target, 2)", "");
    assert_eq!(course(&solve(&game, &Default::default(), Luck::Best)), (vec!["wild".into(); 2], vec![6; 2]));
    assert_eq!(course(&solve(&game, &Default::default(), Luck::Worst)), (vec!["steady".into(); 5], vec![1; 5]));
    let policy = sure_policy(&game, &heroes(), &Default::default(), &Control::default()).unwrap();
    assert_eq!(win(&followed(&game, &policy)), &fraction("1"));
}

#[test]
fn a_win_that_is_certain_may_still_be_put_off_for_ever() {
    let game = duel([1, 5], &[WILD], "damage(target, 0)", "");
    assert_eq!(win(&odds(&game, &exact())), &fraction("1"));
    assert_eq!(solve(&game, &Default::default(), Luck::Worst).status, Verdict::Impossible);
}

#[test]
fn a_game_with_no_end_of_positions_still_gives_its_fastest_win() {
    let train = ("train", r#"target = "self", do = "self.potions += d2""#);
    let game = duel([1, 12], &[train, ("strike", r#"do = "damage(target, self.potions)""#)], "damage(target, 0)", "");
    let rounds = [Luck::Best, Luck::Worst].map(|luck| solve(&game, &Default::default(), luck).rounds);
    assert_eq!(rounds, [Some(5), Some(6)]);
}

#[test]
fn the_longest_win_is_bounded_only_without_a_wait() {
    let longest =
        turnwright_solve::Question { objective: turnwright_solve::Objective::maximize("rounds"), ..Default::default() };
    let ask = |skills, luck| solve(&duel([1, 12], skills, "damage(target, 0)", ""), &longest, luck);
    assert_eq!([Luck::Best, Luck::Worst].map(|luck| ask(&[STEADY], luck).rounds), [Some(6), Some(4)]);
    assert_eq!(ask(&[STEADY, WAIT], Luck::Worst).status, Verdict::Unbounded);
}

#[test]
fn a_goal_stands_in_for_a_win() {
    let to_lose = turnwright_solve::Question { goal: Some("winner == foes".into()), ..Default::default() };
    let solution = solve(&duel([6, 4], &[WILD], "damage(target, d3)", ""), &to_lose, Luck::Best);
    assert_eq!((solution.rounds, solution.winner.as_deref()), (Some(2), Some("foes")));
}
