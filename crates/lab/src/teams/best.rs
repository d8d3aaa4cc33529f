//! `teams`: the best line-ups for one side, against the game's own opponents.

use turnwright_fight::{Control, Error, Result};
use turnwright_rules::Game;

use super::race::Race;
use super::rounds::{Rounds, stop_of};
use super::search::search;
use super::space::Space;
use super::{Members, TeamSearch};
use crate::tasks::Executor;
use crate::{RankedTeam, Teams};

const USUAL_TOP: usize = 10;
const USUAL_FIGHTS: u64 = 600_000;
/// A fight with thought takes about a thousand times as long.
const USUAL_FIGHTS_WITH_THOUGHT: u64 = 1_500;
/// Thinkers get this many teams from tactics, or four for each that is to be reported if that is more.
const SHORT_LIST: usize = 32;

/// Finds the best teams. Its fights are played by `executor`, if there is one.
///
/// # Errors
/// If the options are wrong, for the first fight whose rules fail, or if it is stopped before any fight is done.
pub fn teams(game: &Game, options: &TeamSearch, executor: Option<&dyn Executor>, control: &Control) -> Result<Teams> {
    if options.pick.len() != 1 || !options.against.is_empty() {
        return Err(Error::bad_input("`teams` needs one param to `pick`, and meets only the game's own opponents"));
    }
    let (setup, top) = (options.setup_for(game)?, options.top.unwrap_or(USUAL_TOP));
    let thinks = setup.thinkers().next().is_some();
    let has_tactics = |name: &str| game.sides().iter().any(|side| side.name == name && side.has_tactics);
    let screens = thinks && setup.thinkers().all(|think| has_tactics(&think.side));
    let budget = options.fights.unwrap_or(if thinks { USUAL_FIGHTS_WITH_THOUGHT } else { USUAL_FIGHTS });
    let (keep, first_budget) = if screens { (SHORT_LIST.max(4 * top), USUAL_FIGHTS) } else { (top, budget) };

    let mut space = Space::new(game, options, first_budget, control)?;
    let mut rounds = Rounds::new(game, setup, executor, &space, control)?;
    let [mut fresh, mut race, mut thinkers] = [0, 1, 2].map(|dice| Race::new(Vec::new(), dice));
    let (mut finalists, mut screened) = (Vec::new(), false);
    let stopped = stop_of((|| {
        (rounds.stage, rounds.by_tactics) = ("racing".into(), screens);
        let mut ranking = search(&mut space, &mut race, &[], (keep, first_budget), &mut rounds)?;
        rounds.by_tactics = false;
        if screens {
            screened = ranking.len() > keep;
            ranking.truncate(keep);
            if ranking.len() > top {
                rounds.stage = "racing with thought".into();
                thinkers.rank(&mut ranking, top, budget / 2, &mut rounds)?;
            }
        }
        finalists = ranking.into_iter().take(top).collect();
        rounds.stage = "measuring the winners".into();
        fresh.measure(&finalists, options.precision(thinks), &mut rounds)
    })())?;

    let is_fresh = !fresh.best(1).is_empty();
    // What tactics won says nothing of what thinkers would, so it is never the answer.
    let (race, best) = match (is_fresh, screens) {
        (true, _) => (&fresh, fresh.best(top)),
        (false, true) => (&thinkers, thinkers.surest(top)),
        (false, false) => (&race, race.surest(top)),
    };
    if let (Some(budget), true) = (stopped, best.is_empty()) {
        return Err(budget.into());
    }
    let ranked = |team: &Members| {
        let tally = race.tally(team);
        RankedTeam {
            team: space.heroes.team(team),
            win: tally.win_rate(),
            interval: race.interval(team),
            fights: if tally.is_random { tally.fights } else { 1 },
            margin: tally.mean_margin(),
        }
    };
    Ok(Teams {
        side: game.sides()[space.heroes.dealer.hands[0].side].name.clone(),
        teams: best.iter().map(ranked).collect(),
        fresh: is_fresh,
        screened,
        effort: rounds.effort(&space, options.setup.seed.unwrap_or_default(), stopped),
    })
}
