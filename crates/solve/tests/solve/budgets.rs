//! A search that is cut short says so, and the way that it is run changes nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use turnwright_fight::{Budget, Control, Engine, Progress};
use turnwright_solve::{Objective, Question, Verdict};

use crate::{boss, builtin, exhaustive, gist, moves, positions, sandbox, solve, solve_under};

#[test]
fn a_limit_gives_a_bound_that_holds() {
    let game = boss("100", "100");
    for most in [1, 10, 1000] {
        let found = solve_under(&game, &exhaustive(), &positions(most));
        assert_eq!((found.status, found.budget, found.states), (Verdict::Limit, Some(Budget::Positions), most));
        assert!(found.bound.is_some_and(|bound| bound >= 1.into() && bound <= 13.into()));
    }
}

#[test]
fn a_limit_gives_the_best_plan_so_far() {
    // Training for ever would make the fight as long as you like, but no loop shows it.
    let longest = Question { objective: Objective::maximize("rounds"), ..Question::default() };
    let found = solve_under(&sandbox("hit,train"), &longest, &positions(50));
    assert_eq!((found.status, found.bound.clone()), (Verdict::Limit, None));
    assert_eq!(moves(&found).last().map(String::as_str), Some("hit"));
}

#[test]
fn a_limit_comes_with_a_plan_that_is_found_without_a_proof() {
    let found = solve_under(&boss("200", "400"), &exhaustive(), &positions(8000));
    let best = solve(&boss("200", "400"), &Question::default()).value.unwrap();
    assert_eq!(found.status, Verdict::Limit);
    assert!(found.bound.unwrap() < best && found.value.unwrap() >= best);
}

#[test]
fn a_search_without_end_is_never_called_impossible() {
    let no_win = Question { goal: Some("winner == yard".into()), count: true, ..Question::default() };
    let found = solve_under(&sandbox("hit,train"), &no_win, &Control { max_memory: 1 << 20, ..Control::default() });
    assert_eq!((found.status, found.budget, found.count), (Verdict::Limit, Some(Budget::Memory), None));
}

#[test]
fn a_move_without_end_matters_only_if_it_might_win_sooner() {
    let control = Control { max_steps: 100_000, ..Control::default() };
    assert_eq!(gist(&solve_under(&sandbox("doze,hit"), &Question::default(), &control)), (Verdict::Optimal, Some(3)));
    let found = solve_under(&sandbox("doze,wait"), &Question::default(), &control);
    assert_eq!((found.status, found.budget), (Verdict::Limit, Some(Budget::Steps)));
}

#[test]
fn cancelling_stops_the_search() {
    let cancel = Arc::new(AtomicBool::new(false));
    let flag = cancel.clone();
    let progress = Arc::new(move |_: &Progress<'_>| flag.store(true, Ordering::Relaxed));
    let control = Control { cancel, progress: Some(progress), ..Control::default() };
    let found = solve_under(&boss("300", "2000"), &exhaustive(), &control);
    assert_eq!((found.status, found.budget), (Verdict::Limit, Some(Budget::Cancelled)));
    assert!(found.states > 1000 && found.bound.is_some());
}

#[test]
fn memory_to_spare_changes_nothing() {
    let hero = |hp| format!("{{ hp = {hp}, skills = ['hit', 'wild', 'charge', 'rest'] }}");
    let text = format!(
        r#"
        format = 1
        extends = "sides-alternate"
        prefer = [{{ more = "hp", of = "player" }}, {{ less = "hp", of = "boss" }}]
        params.boss_hp = 1
        stats.rage = 0
        skills.hit = "damage(target, 7 + self.rage)"
        skills.wild = "damage(target, 13 + 2 * self.rage); damage(self, 5)"
        skills.charge = {{ target = "self", do = "self.rage = mod(self.rage + 3, 11)" }}
        skills.rest = {{ target = "self", do = "heal(self, 4)" }}
        sides = [
          {{ name = "player", units = [{}] }},
          {{ name = "boss", units = [{{ hp = "boss_hp", skills = ["hit"] }}], tactics.priority = ["hit"] }},
        ]
        "#,
        [60, 47, 33].map(hero).join(", ")
    );
    for (boss_hp, question) in [("260", Question::default()), ("170", exhaustive())] {
        let game = crate::load(&text, &[("boss_hp", boss_hp)]);
        let under = |max_memory| solve_under(&game, &question, &Control { max_memory, ..Control::default() });
        let (tight, ample) = (under(300 << 20), under(8 << 30));
        assert_eq!(tight.status, Verdict::Optimal);
        assert_eq!(format!("{tight:?}"), format!("{ample:?}"));
    }
}

#[test]
fn threads_and_back_ends_give_the_same_plan() {
    let tied = Question { count: true, tie_break: Some(Objective::maximize("hp_left")), ..Question::default() };
    let cheapest = Question { objective: Objective::minimize("mana_spent"), ..Question::default() };
    let cases = [(boss("150", "200"), exhaustive()), (boss("150", "200"), tied), (builtin("wizard", &[]), cheapest)];
    for (game, question) in cases {
        let alone = format!("{:?}", solve(&game, &question));
        for (threads, engine) in [(2, Engine::Interpreter), (7, Engine::Auto)] {
            let control = Control { threads, engine, ..Control::default() };
            assert_eq!(format!("{:?}", solve_under(&game, &question, &control)), alone);
        }
    }
}
