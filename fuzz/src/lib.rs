//! What the fuzz targets share. Any input may be refused, but none may panic, hang or make two answers disagree.

use turnwright_fight::{Control, Engine, Fight, Record, Result, Setup};
use turnwright_odds::{Question, odds};
use turnwright_rules::{Game, Mistakes};

/// Small budgets, so that a long fight isn't taken for a hang.
pub fn control(engine: Engine) -> Control {
    Control { engine, max_steps: 20_000, max_memory: 256 << 20, max_positions: Some(500), ..Control::default() }
}

/// Fights a game, or renders what is wrong with it.
pub fn fight(game: Result<Game, Mistakes>) {
    let game = match game {
        Ok(game) => game,
        Err(mistakes) => return assert!(!mistakes.to_string().is_empty()),
    };
    let interpreted = log(&game, Engine::Interpreter).map_err(|error| error.to_string());
    if cfg!(feature = "native") {
        assert_eq!(log(&game, Engine::Native).ok(), interpreted.ok());
    }
    if let Ok(false) = is_foreseen(&game) {
        panic!("a fight ended in a way that the odds give no chance");
    }
}

/// Whether the odds give some chance to how one fight ends, with each side following its tactics.
fn is_foreseen(game: &Game) -> Result<bool> {
    let (setup, control) = (Setup::default().seeded(1), control(Engine::Interpreter));
    let mut fight = Fight::new(game, &setup, Record::Nothing, &control)?;
    fight.advance()?;
    let outcome = fight.outcome()?;
    let distributions = outcome.measures.iter().map(|(name, _)| name.into()).collect();
    let odds = odds(game, &setup, &Question { distributions, ..Question::default() }, &control)?;
    let ending = outcome.winner.and_then(|side| odds.win.get(&side)).unwrap_or(&odds.draw);
    let has_its_measures = outcome.measures.iter().all(|(name, value)| {
        let chart = odds.distributions.get(name).expect("every measure was asked for");
        !chart.tail.is_zero() || chart.bins.iter().any(|bin| bin.value == *value)
    });
    Ok(!ending.is_zero() && has_its_measures)
}

fn log(game: &Game, engine: Engine) -> Result<Vec<u8>> {
    let setup = Setup::choosing(game.sides().iter().filter(|side| !side.has_tactics).map(|side| &side.name)).seeded(1);
    let (mut fight, mut log) = (Fight::new(game, &setup, Record::Full, &control(engine))?, Vec::new());
    let mut sink = |text: &[u8]| {
        log.extend_from_slice(text);
        Ok(())
    };
    for choice in 0..100 {
        let Some(menu) = fight.advance_into(&mut sink)? else { break };
        let option = choice % menu.options.len();
        fight.choose(option)?;
    }
    Ok(log)
}
