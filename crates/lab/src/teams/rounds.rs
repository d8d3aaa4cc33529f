//! Has a search's jobs played, a round at a time, and keeps its accounts.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use turnwright_fight::{Budget, Control, Error, Progress, Result, Setup, Wide};
use turnwright_rules::Game;

use super::Members;
use super::space::Space;
use crate::Effort;
use crate::batch::{Evaluator, Job, Tally, is_wasteful};
use crate::tasks::{Done, Executor, Task, delegate, kept};

/// The most fights in one job, so that a few line-ups can keep many threads busy.
const FIGHTS_PER_JOB: u64 = 128;

pub struct Rounds<'a> {
    /// What the search is doing, for the progress bar.
    pub stage: String,
    /// Whether sides that would think follow their tactics, for now.
    pub by_tactics: bool,
    /// All the fights so far.
    pub total: Tally,
    evaluator: Arc<Evaluator>,
    executor: Option<&'a dyn Executor>,
    control: &'a Control,
    tried: HashSet<Members>,
    /// How many teams the memory budget has room for.
    room: u64,
}

/// The jobs of one round, each with the number of the tally that it adds to.
#[derive(Default)]
pub struct Round(Vec<(usize, Job)>);

impl Round {
    /// Adds some fights of a team, alone or in one seat against another.
    pub fn add(&mut self, tally: usize, teams: &[&Members], hand: usize, fights: Range<u64>) {
        for start in fights.clone().step_by(FIGHTS_PER_JOB as usize) {
            let (deal, fights) =
                (teams.iter().copied().flatten().copied().collect(), start..fights.end.min(start + FIGHTS_PER_JOB));
            self.0.push((tally, Job { deal, hand, fights, by_tactics: false }));
        }
    }

    /// Adds some fights of a team against another, half in each seat.
    pub fn add_both_seats(&mut self, tally: usize, team: &Members, rival: &Members, fights: Range<u64>) {
        let middle = fights.start.midpoint(fights.end);
        self.add(tally, &[team, rival], 0, fights.start..middle);
        self.add(tally, &[rival, team], 1, middle..fights.end);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'a> Rounds<'a> {
    pub fn new(
        game: &Game,
        setup: Setup,
        executor: Option<&'a dyn Executor>,
        space: &Space<'_>,
        control: &'a Control,
    ) -> Result<Self> {
        let (stage, by_tactics, total, tried) = Default::default();
        let evaluator = kept(executor, || Ok(Evaluator::new(game, space.heroes.dealer.clone(), setup)))?;
        let room = control.max_memory / space.bytes_per_team();
        Ok(Rounds { stage, by_tactics, total, evaluator, executor, control, tried, room })
    }

    /// Fails unless the memory budget has room for this many more teams.
    pub fn require_room(&self, teams: u64) -> Result<()> {
        if self.tried.len() as u64 + teams <= self.room { Ok(()) } else { Err(Budget::Memory.into()) }
    }

    /// Plays a round, and gives each result to `take`. If a budget runs out, it fails after giving what it has.
    pub fn play(&mut self, Round(mut round): Round, mut take: impl FnMut(usize, &Tally)) -> Result<()> {
        self.control.watch().check()?;
        // A round that is cut short then has some fights of every team.
        round.sort_by_key(|(_, job)| job.fights.start);
        round.iter_mut().for_each(|(_, job)| job.by_tactics = self.by_tactics);
        let (numbers, jobs): (Vec<usize>, Vec<Job>) = round.into_iter().unzip();
        let (control, before, stage) = (self.control, self.total.played, &self.stage);
        let progress = |played: u64| control.report(Progress::new("fights", before + played, None).noting(stage));
        let play = |tasks: &[Task]| {
            self.evaluator.play(&tasks.iter().map(Job::of_task).collect::<Vec<_>>(), control, &progress)
        };
        let tasks: Vec<Task> = jobs.iter().map(Job::to_task).collect();
        let Done { results, stopped } = delegate(self.executor.filter(|_| !tasks.is_empty()), &tasks, play)?;
        for ((number, job), tally) in numbers.into_iter().zip(&jobs).zip(&results) {
            let size = job.deal.len() / self.evaluator.hands();
            let team = &job.deal[job.hand * size..][..size];
            if !self.tried.contains(team) {
                self.tried.insert(team.to_vec());
            }
            take(number, tally);
            self.total.merge(tally);
            if is_wasteful(&self.total, control) {
                return Err(Budget::Steps.into());
            }
        }
        progress(self.total.played - before);
        stopped.map_or(Ok(()), |budget| Err(budget.into()))
    }

    /// What has been done so far.
    pub fn effort(&self, space: &Space<'_>, seed: u64, stopped: Option<Budget>) -> Effort {
        let is_whole = |listed: &Vec<Members>| listed.iter().all(|team| self.tried.contains(team));
        let (candidates, tried) = (space.count(), self.tried.len() as u64);
        Effort {
            candidates,
            tried: candidates.map_or(tried, |candidates| tried.min(candidates)),
            exhaustive: space.listed.as_ref().is_some_and(is_whole),
            fights: self.total.played,
            unfinished: self.total.unfinished,
            seed: Wide(seed),
            partial: stopped.is_some(),
            stopped,
        }
    }
}

/// The budget that stopped some work, if it is one that leaves a partial answer.
pub fn stop_of(result: Result<()>) -> Result<Option<Budget>> {
    match result {
        Err(Error::Budget(budget @ (Budget::Time | Budget::Cancelled | Budget::Steps | Budget::Memory), _)) => {
            Ok(Some(budget))
        }
        result => result.map(|()| None),
    }
}
