//! Versions of a game, fight for fight. Luck that they share cancels out of the difference.

mod drawn;
mod paired;

use turnwright_fight::{Control, Error, Result};
use turnwright_rules::Game;

use self::paired::{Paired, Pairing, Players};
use super::fallback::Fallback;
use super::schedule::Schedule;
use super::{Batch, add_up, in_blocks};
use crate::Comparison;
use crate::changes::changes;
use crate::tasks::Executor;

/// Runs the same fights of both games. A precision is that of the change in each side's share of wins.
///
/// # Errors
/// As [`sum`](crate::sum), or if the games have no side in common.
pub fn compare(
    before: &Game,
    after: &Game,
    batch: &Batch,
    control: &Control,
    executor: Option<&dyn Executor>,
) -> Result<Comparison> {
    let games = in_one_family(vec![before.clone(), after.clone()]);
    let comparison = match &batch.lineups {
        Some(lineups) => drawn::compare([&games[0], &games[1]], batch, lineups.each, control, executor)?,
        None => compare_each(&games, batch, control, executor)?.remove(0),
    };
    Ok(Comparison { changes: changes(before.params(), after.params(), control)?, ..comparison })
}

/// The games, sharing their programs. They join the first one's family, if it has one.
pub fn in_one_family(games: Vec<Game>) -> Vec<Game> {
    let family = games.first().and_then(Game::family).cloned().unwrap_or_default();
    games.iter().inspect(|game| _ = family.expect(game)).map(|game| game.in_family(&family)).collect()
}

/// Compares each later game with the first, whose fights are run only once. The answers list no changes.
pub fn compare_each(
    games: &[Game],
    batch: &Batch,
    control: &Control,
    executor: Option<&dyn Executor>,
) -> Result<Vec<Comparison>> {
    if batch.lineups.is_some() {
        return Err(Error::bad_input("this question can't have random line-ups"));
    }
    let schedules = games.iter().map(|game| Schedule::new(game, batch, control)).collect::<Result<Vec<_>>>()?;
    let pairing = |other: &Schedule<'_>| Pairing::new(&schedules[0].program.identity, &other.program.identity);
    let pairings = schedules[1..].iter().map(pairing).collect::<Result<Vec<_>>>()?;
    let total: Paired = in_blocks(batch, control, executor, |part| {
        let hire_open = || Players::new(schedules.iter().collect(), &pairings);
        let hire_closed =
            || Ok(Players::new(schedules.iter().map(Schedule::closed).collect::<Result<_>>()?, &pairings));
        let hire_closed = schedules.iter().any(Schedule::is_open).then_some(hire_closed);
        add_up(part, control, || Fallback::new(hire_open, hire_closed))
    })?;
    Ok(total.comparisons(&pairings))
}
