//! `meta`: the equilibrium between two sides' line-ups, by the double oracle method.
//!
//! It solves the game among a few teams, adds the best replies to that mix, and starts again until none beats it.

use itertools::Itertools;
use turnwright_fight::{Control, Error, Result};
use turnwright_rules::Game;

use super::payoffs::{self, Payoffs};
use super::race::{Mix, Race};
use super::rounds::{Round, Rounds, stop_of};
use super::search::search;
use super::space::Space;
use super::{Members, TeamSearch};
use crate::tasks::Executor;
use crate::{Counter, Meta, MixedTeam};

const USUAL_TOP: usize = 5;
const USUAL_FIGHTS: u64 = 2_000_000;
const USUAL_FIGHTS_WITH_THOUGHT: u64 = 10_000;
/// The parts of the budget that a thorough search for replies may take, and a quick one.
const THOROUGH: u64 = 4;
const QUICK: u64 = 40;
/// How many times coarser the scores behind a quick search's mix may be.
const ROUGHNESS: f64 = 3.0;
/// How many random teams are looked at for the first mix, and how many it gets.
const FIRST_SAMPLE: u64 = 256;
const FIRST_TEAMS: usize = 6;
/// The most replies that are added at once.
const NEW_TEAMS: usize = 6;

/// Finds the equilibrium, or the counters to a given team. Its fights are played by `executor`, if there is one.
///
/// # Errors
/// If the options are wrong, for the first fight whose rules fail, or if it is stopped before it has any answer.
pub fn meta(game: &Game, options: &TeamSearch, executor: Option<&dyn Executor>, control: &Control) -> Result<Meta> {
    if options.pick.len() != 2 {
        return Err(Error::bad_input("`meta` needs two params to `pick`: the line-ups of two sides"));
    }
    let (setup, top) = (options.setup_for(game)?, options.top.unwrap_or(USUAL_TOP));
    let (thinks, given) = (setup.thinkers().next().is_some(), !options.against.is_empty());
    let usual = if thinks { USUAL_FIGHTS_WITH_THOUGHT } else { USUAL_FIGHTS };
    let budget = options.fights.unwrap_or(if given { usual / THOROUGH } else { usual });
    let space = Space::new(game, options, if given { budget } else { budget / THOROUGH }, control)?;
    let rounds = Rounds::new(game, setup, executor, &space, control)?;
    let (mix, scores, counters) = (Vec::new(), Vec::new(), Race::new(Vec::new(), 0));
    let precision = options.precision(thinks);
    let mut solver = Solver { space, rounds, top, budget, precision, mix, scores, counters };
    let stopped = stop_of(if given { solver.counter_given_team() } else { solver.settle() })?;

    let Solver { space, rounds, mix, scores, counters, .. } = &solver;
    let counter = |team: &Members| Counter {
        team: space.heroes.team(team),
        score: counters.rate(team),
        interval: counters.interval(team),
        fights: counters.tally(team).fights,
    };
    let counters: Vec<Counter> = counters.best(top).iter().map(counter).collect();
    if let (Some(budget), true) = (stopped, mix.is_empty() || given && counters.is_empty()) {
        return Err(budget.into());
    }
    let mixed = |((team, share), scores): (&(Members, f64), &Vec<f64>)| MixedTeam {
        team: space.heroes.team(team),
        share: *share,
        scores: scores.clone(),
    };
    Ok(Meta {
        mix: mix.iter().zip(scores).map(mixed).collect(),
        exploitability: solver.exploitability(),
        counters,
        settled: stopped.is_none() && solver.is_settled(),
        given,
        effort: rounds.effort(space, options.setup.seed.unwrap_or_default(), stopped),
    })
}

struct Solver<'a> {
    space: Space<'a>,
    rounds: Rounds<'a>,
    top: usize,
    budget: u64,
    precision: f64,
    /// The latest mix, and the scores of its teams against each other.
    mix: Mix,
    scores: Vec<Vec<f64>>,
    /// The best replies to it on fresh dice, once they have been measured.
    counters: Race,
}

impl Solver<'_> {
    fn counter_given_team(&mut self) -> Result<()> {
        (self.mix, self.scores) = (vec![(self.space.heroes.against.clone(), 1.0)], vec![vec![0.5]]);
        self.rounds.stage = "racing".into();
        let mut race = Race::new(self.mix.clone(), 1);
        let replies = search(&mut self.space, &mut race, &[], (self.top, self.budget), &mut self.rounds)?;
        self.measure(&replies, 0)
    }

    fn settle(&mut self) -> Result<()> {
        let mut payoffs = Payoffs::default();
        self.first_teams()?.into_iter().for_each(|team| payoffs.add(team));
        let (mut known, mut is_thorough) = (Vec::new(), false);
        for step in 1.. {
            let is_last = self.rounds.total.fights + self.budget / THOROUGH >= self.budget;
            is_thorough |= is_last;
            self.rounds.stage = format!("{} teams in play", payoffs.teams.len());
            let precision = self.precision * if is_thorough { 1.0 } else { ROUGHNESS };
            let mix = payoffs.equilibrium(precision, &mut self.rounds)?;
            self.mix = mix.iter().map(|&(team, share)| (payoffs.teams[team].clone(), share)).collect();
            self.scores = mix.iter().map(|a| mix.iter().map(|b| payoffs.score(a.0, b.0)).collect()).collect();
            self.counters = Race::new(Vec::new(), 0);

            let (dice, keep) =
                (payoffs::DICE + 2 * step, if is_thorough { self.top.max(NEW_TEAMS) } else { NEW_TEAMS });
            let mut race = Race::new(self.mix.clone(), dice);
            known.extend(self.mix.iter().map(|(team, _)| team.clone()));
            let budget = self.budget / if is_thorough { THOROUGH } else { QUICK };
            known = search(&mut self.space, &mut race, &known, (keep, budget), &mut self.rounds)?;
            known.truncate(FIRST_SAMPLE as usize + keep);
            let is_new = |team: &&Members| !payoffs.teams.contains(team) && race.interval(team)[1] > 0.5;
            let new: Vec<Members> = known.iter().take(keep).filter(is_new).take(NEW_TEAMS).cloned().collect();
            if is_thorough {
                self.measure(&known, dice + 1)?;
                if is_last || new.is_empty() || self.is_settled() {
                    break;
                }
            }
            // Quick searches go on while they find a team that surely beats the mix.
            is_thorough = !is_thorough && new.iter().all(|team| race.interval(team)[0] <= 0.5);
            new.into_iter().for_each(|team| payoffs.add(team));
        }
        Ok(())
    }

    /// A few random teams that the game allows.
    fn first_teams(&mut self) -> Result<Vec<Members>> {
        let sample: Vec<Members> = self.space.sample(FIRST_SAMPLE)?.into_iter().unique().collect();
        let mut teams = Vec::new();
        for some in sample.chunks(FIRST_TEAMS) {
            let mut round = Round::default();
            some.iter().enumerate().for_each(|(number, team)| round.add(number, &[team, team], 0, 0..1));
            self.rounds.play(round, |number, tally| teams.extend((!tally.is_illegal).then(|| some[number].clone())))?;
            if !teams.is_empty() {
                return Ok(teams);
            }
        }
        Err(Error::bad_input("no team that was tried meets the game's `requires` when it fights itself"))
    }

    fn measure(&mut self, replies: &[Members], dice: u64) -> Result<()> {
        self.rounds.stage = "measuring the counters".into();
        self.counters = Race::new(self.mix.clone(), dice);
        self.counters.measure(&replies[..self.top.min(replies.len())], self.precision, &mut self.rounds)
    }

    fn exploitability(&self) -> Option<f64> {
        self.counters.best(1).first().map(|best| (self.counters.rate(best) - 0.5).max(0.0))
    }

    fn is_settled(&self) -> bool {
        self.exploitability().is_some_and(|gain| gain <= 2.0 * self.precision)
    }
}
