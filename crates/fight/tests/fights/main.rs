//! Properties of whole fights, mostly on games that are made up at random.

mod arithmetic;
mod events;
#[cfg(target_family = "wasm")]
#[path = "../../../machine/tests/machine/in_node.rs"]
mod in_node;
mod narration;
mod random_games;
mod unrolled;

use proptest::test_runner::{Config, RngSeed};
use turnwright_fight::{CompiledGame, Control, Engine, Event, Fight, Outcome, Record, Result, Setup};
use turnwright_rules::{Game, NoFiles, Options, Purpose, Rules};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}

fn load(text: &str) -> Game {
    let game = Rules::load("game.toml", text.as_bytes(), &NoFiles).and_then(|rules| rules.defaults().bind());
    game.and_then(|game| game.check().map(|()| game)).unwrap_or_else(|mistakes| panic!("{mistakes}\n{text}"))
}

/// A fight's log and its ending, where a free side takes each option in turn.
fn fight(game: &Game, setup: &Setup, engine: Engine, purpose: Purpose, compact: bool) -> (String, Result<Outcome>) {
    let (control, mut log) = (Control { engine, ..Control::default() }, Vec::new());
    let record = if purpose == Purpose::Log { Record::Full } else { Record::Nothing };
    let options = Options { purpose, compact: Some(compact), ..turnwright_fight::options(game, setup).unwrap() };
    let compiled = CompiledGame::with_options(game, setup, &options, &control).unwrap();
    let mut fight = Fight::begin(&compiled, setup.dice(), record, &control).unwrap();
    let sink = &mut |text: &[u8]| {
        log.extend_from_slice(text);
        Ok(())
    };
    let outcome = (|| {
        fight.write_header(sink)?;
        let mut choices = 0;
        while let Some(menu) = fight.advance_into(sink)? {
            choices += 1;
            let option = choices % menu.options.len();
            fight.choose(option)?;
        }
        let listed = fight.outcome()?;
        assert_eq!(
            serde_json::to_string(&fight.outcome_in_columns()?).unwrap(),
            serde_json::to_string(&listed).unwrap()
        );
        Ok(listed)
    })();
    (String::from_utf8(log).unwrap(), outcome)
}

/// The events of the same fight as they are decoded from the machine, each with its line.
fn decoded_events(game: &Game, setup: &Setup) -> Vec<(Event, String)> {
    let (mut fight, mut events) = (Fight::new(game, setup, Record::Full, &Control::default()).unwrap(), Vec::new());
    let listener = &mut |event: &Event, line: &str| {
        events.push((event.clone(), line.to_owned()));
        Ok(())
    };
    let mut choices = 0;
    while let Some(menu) = fight.advance_with(listener).unwrap() {
        choices += 1;
        let option = choices % menu.options.len();
        fight.choose(option).unwrap();
    }
    events
}
