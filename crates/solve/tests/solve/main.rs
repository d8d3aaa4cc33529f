//! The solver, on game files.

mod budgets;
mod lemmas;
mod naive;
mod objectives;
mod pruning;
mod random_games;
mod shifted_moves;

use turnwright_fight::{Control, Setup};
use turnwright_number::Number;
use turnwright_rules::{Game, NoFiles, Rules};
use turnwright_solve::{Question, Solution, Verdict};

fn bind(rules: Rules, params: &[(&str, &str)]) -> Game {
    let mut values = rules.defaults();
    params.iter().for_each(|(name, text)| values.set_text(name, text, &NoFiles).unwrap());
    values.bind().unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

fn load(text: &str, params: &[(&str, &str)]) -> Game {
    bind(Rules::load("test.toml", text.as_bytes(), &NoFiles).unwrap_or_else(|mistakes| panic!("{mistakes}")), params)
}

fn builtin(name: &str, params: &[(&str, &str)]) -> Game {
    bind(Rules::builtin(name).unwrap(), params)
}

/// A boss that repeats the fourth standard script.
fn boss(player_hp: &str, boss_hp: &str) -> Game {
    let script = ("script", "strike,crush,strike,execute,crush");
    builtin("boss", &[("player_hp", player_hp), ("boss_hp", boss_hp), script, ("repeat", "true")])
}

/// A hero with some of a set of skills that test the solver's corners.
fn sandbox(skills: &str) -> Game {
    load(include_str!("games/sandbox.toml"), &[("kit", skills)])
}

fn first_side(game: &Game) -> Setup {
    Setup { sides: vec![game.sides()[0].name.clone()], seed: Some(1), ..Setup::default() }
}

fn solve(game: &Game, question: &Question) -> Solution {
    solve_under(game, question, &Control::default())
}

fn solve_under(game: &Game, question: &Question, control: &Control) -> Solution {
    turnwright_solve::solve(game, &first_side(game), question, control).unwrap_or_else(|error| panic!("{error}"))
}

/// A budget of positions. Pruning begins at a quarter of it, so this also lets a small fight be pruned.
fn positions(most: u64) -> Control {
    Control { max_positions: Some(most), ..Control::default() }
}

fn exhaustive() -> Question {
    Question { exhaustive: true, ..Question::default() }
}

fn gist(solution: &Solution) -> (Verdict, Option<i64>) {
    (solution.status, solution.value.as_ref().and_then(Number::to_i64))
}

fn moves(solution: &Solution) -> Vec<String> {
    solution.plan.iter().flatten().map(|step| step.name()).collect()
}
