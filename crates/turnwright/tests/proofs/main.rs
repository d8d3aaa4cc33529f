//! Proofs are right: on games that once gave a wrong one, and on random games.

mod draw;
mod faults;
mod formulas;
mod games;
mod lemmas;
mod minimax;
mod odds;
mod open_inputs;
mod races;
mod random;
mod real_fights;
mod solving;
mod thinking;
mod versus;

use turnwright_fight::{Control, Setup};
use turnwright_rules::{Game, NoFiles, Rules};

fn load(text: &str) -> Game {
    let rules = Rules::load("game.toml", text.as_bytes(), &NoFiles).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    rules.defaults().bind().unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

fn heroes() -> Setup {
    Setup::choosing(["heroes"])
}

fn within(positions: u64) -> Control {
    Control { max_positions: Some(positions), max_steps: 1 << 14, ..Control::default() }
}
