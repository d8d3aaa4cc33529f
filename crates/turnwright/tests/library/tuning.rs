//! Weights, rows and grids through the library.

use serde_json::json;
use turnwright::lab::{Axis, Batch, Goal, Question, Rows, Steps, Target};
use turnwright::{Control, Game, Params};

fn batch(fights: u64) -> Batch {
    let mut batch = Batch::of(fights);
    batch.setup.seed = Some(1);
    batch
}

#[test]
fn every_step_runs_on_one_program() {
    let game = Game::open("ogre").unwrap().leave_open(["potions"]).unwrap();
    let weights = game.weights(&Steps::default(), &batch(200), &Control::default()).unwrap();
    assert_eq!((weights.weights.len(), &*weights.weights[0].name), (6, "damage_dice"));
    assert_eq!(game.compilations(), Some(1));
}

#[test]
fn a_row_that_no_value_moves_keeps_its_present_one() {
    let rows = Rows::Listed(vec![json!({"ogre_hp": 1, "goal": "10%"})]);
    let goal = Goal::new(vec![Axis::parse("hero_hp=40..400").unwrap()], vec![Target::new("draw", "goal")]).unwrap();
    let params = Params::builtin("ogre").unwrap();
    let tuning = params.tune_rows(&rows, &goal, &Question::Sim(batch(600)), &Control::default()).unwrap();
    assert_eq!(tuning.to_csv(), "ogre_hp,goal,hero_hp,#draw,#verdict\n1,10%,44,0.0,too low\n");
}

#[test]
fn a_grid_is_compared_with_its_last_axis_varying_fastest() {
    let before = Params::builtin("ogre").unwrap();
    let mut after = before.clone();
    after.set("hero_hp", "90").unwrap();
    let axes = ["potions=0,1", "ogre_hp=1,60"].map(|text| Axis::parse(text).unwrap());
    let grid = before.compare_over(&after, &axes, None, &batch(200), &Control::default()).unwrap();
    assert_eq!(grid.points.iter().map(|point| point.shift.clear).collect::<Vec<_>>(), [false, true, false, true]);
}
