//! What can be asked, and the corners of each question.

use turnwright_fight::{Control, Setup, origin_at};
use turnwright_number::Number;
use turnwright_solve::{Count, Objective, Question, Verdict, worth};

use crate::{boss, builtin, first_side, gist, load, moves, sandbox, solve};

fn asking(objective: Objective) -> Question {
    Question { objective, count: true, ..Question::default() }
}

fn plans(count: i64) -> Option<Count> {
    Some(Count::Finite(count.into()))
}

#[test]
fn the_standard_boss_scripts_are_proved_outright() {
    let last = "crush,strike,crush,execute,crush,execute,strike,crush,execute,strike";
    let scripts = ["strike", "strike,strike,crush", "strike,crush,execute", "strike,crush,strike,execute,crush", last];
    for (script, (rounds, count)) in scripts.into_iter().zip([(9, 39), (10, 56), (17, 8), (13, 99), (18, 7)]) {
        let found = solve(&builtin("boss", &[("script", script), ("repeat", "true")]), &asking(Objective::default()));
        assert_eq!((gist(&found), found.count), ((Verdict::Optimal, Some(rounds)), plans(count)));
        assert!(found.assumes.is_empty());
    }
    let hopeless = builtin("boss", &[("script", "execute"), ("repeat", "true")]);
    let found = solve(&hopeless, &asking(Objective::default()));
    assert_eq!((gist(&found), found.count, found.assumes), ((Verdict::Impossible, None), plans(0), vec![]));
}

#[test]
fn the_puzzles_have_their_published_answers() {
    let value = |game, params: &[_], question| gist(&solve(&builtin(game, params), &question)).1;
    assert_eq!(value("wizard", &[("hard", "true")], asking(Objective::minimize("mana_spent"))), Some(1216));
    assert_eq!(value("shop", &[], asking(Objective::minimize("gold"))), Some(91));
    let dearest_loss = Question { goal: Some("winner == boss".into()), ..asking(Objective::maximize("gold")) };
    assert_eq!(value("shop", &[], dearest_loss), Some(158));
}

#[test]
fn a_gaining_loop_is_unbounded_only_if_the_goal_lies_beyond_it() {
    let longest = asking(Objective::maximize("rounds"));
    assert_eq!(gist(&solve(&sandbox("hit,wait"), &longest)), (Verdict::Unbounded, None));
    assert_eq!(gist(&solve(&sandbox("wait"), &longest)), (Verdict::Impossible, None));
    assert_eq!(gist(&solve(&sandbox("hit,nudge"), &longest)), (Verdict::Optimal, Some(6)));
    // Training has no end of positions, so the loop has to be seen on the way.
    assert_eq!(gist(&solve(&sandbox("hit,wait,train"), &longest)), (Verdict::Unbounded, None));
}

#[test]
fn a_loop_that_costs_nothing_makes_the_count_infinite() {
    let cheapest = solve(&sandbox("wait,hit,nudge"), &asking(Objective::minimize("effort")));
    assert_eq!((gist(&cheapest), moves(&cheapest).len()), ((Verdict::Optimal, Some(3)), 6));
    assert_eq!(cheapest.count, Some(Count::Infinite));
    let tie_broken = |tie_break| Question { tie_break: Some(tie_break), ..asking(Objective::minimize("effort")) };
    assert_eq!(solve(&sandbox("wait,hit,nudge"), &tie_broken(Objective::default())).count, plans(1));
    let endless = solve(&sandbox("wait,hit,nudge"), &tie_broken(Objective::maximize("rounds")));
    assert_eq!(gist(&endless), (Verdict::Unbounded, Some(3)));
}

#[test]
fn a_count_may_pass_64_bits() {
    let text = include_str!("games/sandbox.toml").replace("damage(target, 1/2)", "damage(target, 1)");
    let found = solve(&load(&text, &[("kit", "hit,nudge"), ("post_hp", "100")]), &asking(Objective::default()));
    assert_eq!(found.count, Some(Count::Finite("1267650600228229401496703205376".parse().unwrap())));
}

#[test]
fn a_measure_may_end_below_zero() {
    assert_eq!(
        gist(&solve(&sandbox("hit,spend"), &asking(Objective::minimize("purse")))),
        (Verdict::Optimal, Some(-2))
    );
}

#[test]
fn a_measure_that_reads_a_total_sees_all_of_it() {
    let found = solve(&sandbox("hit,nudge"), &asking(Objective::maximize("pace")));
    assert_eq!((found.value, found.count), (Some(Number::whole(2)), plans(1)));
}

#[test]
fn endless_state_still_gives_the_shortest_win() {
    let game = load(include_str!("games/sandbox.toml"), &[("kit", "hit,train"), ("post_hp", "100")]);
    assert_eq!(gist(&solve(&game, &Question::default())), (Verdict::Optimal, Some(19)));
    let game = load(include_str!("games/sandbox.toml"), &[("kit", "hit,double"), ("post_hp", "1e50")]);
    assert_eq!(moves(&solve(&game, &Question::default())), ["double", "double", "double", "hit"]);
}

#[test]
fn a_fight_is_solved_from_its_middle() {
    let (game, control) = (boss("100", "100"), Control::default());
    let dodges = [2; 5];
    let opened = solve(&game, &Question { opening: dodges.into(), ..Question::default() });
    assert_eq!(opened.rounds, Some(5 + 13));
    let origin = origin_at(&game, &first_side(&game), &dodges.map(|option| option as u32), 6, &control).unwrap();
    let setup = Setup { from: Some(origin), ..first_side(&game) };
    let resumed = turnwright_solve::solve(&game, &setup, &Question::default(), &control).unwrap();
    assert_eq!((resumed.rounds, moves(&resumed)), (opened.rounds, moves(&opened)[5..].to_vec()));
}

#[test]
fn each_skill_is_weighed() {
    let (game, question) = (sandbox("hit,nudge,wait"), Question::default());
    let plan = solve(&game, &question).plan.unwrap();
    let skills = worth(&game, &first_side(&game), &question, &plan, &Control::default()).unwrap();
    let found: Vec<_> = skills.iter().map(|skill| (skill.skill.as_str(), skill.uses, skill.value.clone())).collect();
    assert_eq!(found, [("hit", 3, Some(6.into())), ("nudge", 0, Some(3.into())), ("wait", 0, Some(3.into()))]);
}

#[test]
fn bad_questions_and_broken_rules_are_bad_input() {
    let message = |game, seed, question| {
        let setup = Setup { seed, ..first_side(&game) };
        let error = turnwright_solve::solve(&game, &setup, &question, &Control::default()).unwrap_err();
        assert!(error.is_bad_input());
        error.to_string()
    };
    assert!(message(sandbox("hit"), None, asking(Objective::minimize("efort"))).contains("did you mean `effort`?"));
    assert!(message(builtin("ogre", &[]), None, Question::default()).contains("has dice"));
    assert!(message(sandbox("hit"), None, Question { opening: vec![1], ..Question::default() }).contains("opening"));
    let broken = message(sandbox("divide,hit"), None, asking(Objective::default()));
    assert!(broken.contains("round 3") && broken.contains("by the moves hit@1, divide@1, divide@1"), "{broken}");
}
