//! Balancing: batches of fights, comparisons, sweeps and tuning.
//!
//! ```
//! use turnwright::lab::Batch;
//! use turnwright::{Control, Game};
//!
//! let mut batch = Batch::of(1000);
//! batch.setup.seed = Some(1);
//! let answer = Game::open("ogre")?.sim(&batch, &Control::default())?;
//! assert!(answer.win.get("heroes") < answer.win.get("ogres"));
//! # Ok::<(), turnwright::Error>(())
//! ```

mod teams;
mod tuning;

use std::ops::Range;
use std::path::Path;

use serde::Serialize;
#[doc(hidden)]
pub use turnwright_lab::number;
pub(crate) use turnwright_lab::usual_figures;
pub use turnwright_lab::{
    Aim, Axis, AxisValues, Batch, Comparison, Counts, Difference, Grid, HeroRank, Lineups, Point, Reply, Simulation,
    SkillFigures, Spread, Sums, Sweep, Trial, Tuning, UnitFigures,
};
use turnwright_lab::{Ask, Study};
pub use turnwright_lab::{Attainment, Fit, Goal, RowTuning, Rows, Target, TunedRow, Verdict};
pub use turnwright_lab::{Breakdown, Contribution, ContributionKind, StatusFigures};
pub use turnwright_lab::{Change, Changes, GridComparison, HeroShift, PointShift, Shift, Steps, Weight, Weights};
pub use turnwright_lab::{Counter, Effort, HeroPair, Matchups, Meta, MixedTeam, RankedTeam, Team, TeamSearch, Teams};
#[doc(hidden)]
pub use turnwright_lab::{Done, Executor, Kept, Share, Task};
pub use turnwright_lab::{Ladder, Level, Levels, SkillByLevel};

use crate::files::Anywhere;
use crate::game::seeded;
use crate::{Budget, Control, Error, Files, Game, Params, Plan, Result, Setup};

/// A question that can be put to any variant of a game. Give it a seed, and every variant gets the same dice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Question {
    /// How one fight ends, by tactics or by a plan.
    Run(Setup, Option<Plan>),
    /// How a batch of fights goes.
    Sim(Batch),
    /// What the best plan is.
    Solve(Setup, crate::solve::Question),
    /// What the odds are.
    Odds(Setup, crate::odds::Question),
    /// What best play by both sides makes of the fight.
    Versus(Setup, crate::versus::Question),
}

impl Game {
    /// Runs a batch of fights. If it has no seed, one is drawn, and the answer gives it. If it is cancelled or its time
    /// is up, the answer is partial.
    pub fn sim(&self, batch: &Batch, control: &Control) -> Result<Simulation> {
        self.sim_by(batch, control, None)
    }

    pub(crate) fn sim_by(&self, batch: &Batch, control: &Control, by: Option<&dyn Executor>) -> Result<Simulation> {
        Ok(turnwright_lab::sum_by(&self.edition_for(&batch.setup), &with_seed(batch), &threaded(control), by)?
            .summary())
    }

    /// Runs a range of fights as a share of a larger batch, which may be spread over many machines. Give each share
    /// the same seed, [merge](Sums::merge) the sums, and take their [summary](Sums::summary).
    pub fn sim_share(&self, batch: &Batch, control: &Control) -> Result<Sums> {
        Ok(turnwright_lab::sum(&self.edition_for(&batch.setup), &with_seed(batch), &threaded(control))?
            .signed(&self.0, batch))
    }

    /// The game and the set-up of one fight of a batch, to [run](Game::run) it again, with the batch's policy if any.
    pub fn fight_of(&self, batch: &Batch, fight: u64) -> Result<(Game, Setup)> {
        let seed = batch.setup.seed.ok_or_else(|| Error::bad_input("a fight of a batch needs the batch's seed"))?;
        let drawn = batch.lineups.as_ref().map(|lineups| lineups.game_of(&self.0, seed, fight)).transpose()?;
        Ok((drawn.map_or_else(|| self.clone(), Game), Setup { fight, ..batch.setup.clone() }))
    }

    /// The name of the param that holds a side's units.
    pub(crate) fn roster_param(&self, side: &str) -> Result<&str> {
        Ok(turnwright_lab::roster_of(&self.0, side)?.1)
    }

    /// Runs the same fights of this game and of `after`, and gives the differences.
    pub fn compare(&self, after: &Game, batch: &Batch, control: &Control) -> Result<Comparison> {
        let [before, after] = [self, after].map(|game| game.edition_for(&batch.setup));
        turnwright_lab::compare(&before, &after, &with_seed(batch), &threaded(control), None)
    }

    /// Runs the same fights with one side at each level of skill, from its tactics to deep thought.
    pub fn levels(&self, ladder: &Ladder, batch: &Batch, control: &Control) -> Result<Levels> {
        turnwright_lab::levels(&self.edition_for(&batch.setup), ladder, &with_seed(batch), &threaded(control))
    }

    /// The answer to a question, as the JSON of its command.
    pub(crate) fn ask(&self, question: &Question, control: &Control) -> Result<Reply> {
        match question {
            Question::Run(setup, plan) => reply(&self.run(setup, plan.as_ref(), control)?.outcome, None),
            Question::Sim(batch) => self.sim(batch, control).and_then(|answer| reply(&answer, answer.stopped)),
            Question::Odds(setup, question) => reply(&self.odds(setup, question, control)?, None),
            Question::Versus(setup, question) => {
                self.versus(setup, question, control).and_then(|answer| reply(&answer, answer.stopped))
            }
            Question::Solve(setup, question) => {
                self.solve(setup, question, control).and_then(|answer| reply(&answer, answer.budget))
            }
        }
    }
}

impl Params {
    /// Asks a question at every point of a grid.
    pub fn sweep(&self, grid: &Grid, question: &Question, control: &Control) -> Result<Sweep> {
        self.study(&Anywhere(Path::new("")), question, control, |study| grid.sweep(study, None))
    }

    /// Asks at a range of a grid's points, as a share of a sweep that is spread over many machines.
    pub fn sweep_share(
        &self,
        grid: &Grid,
        points: Range<u64>,
        question: &Question,
        control: &Control,
    ) -> Result<Vec<Reply>> {
        self.study(&Anywhere(Path::new("")), question, control, |study| grid.ask(study, points))
    }

    /// The sweep whose shares gave these replies, in the order of their points.
    pub fn sweep_from_shares(&self, grid: &Grid, question: &Question, replies: Vec<Reply>) -> Result<Sweep> {
        self.study(&Anywhere(Path::new("")), question, &Control::default(), |study| grid.assemble(study, replies))
    }

    /// Looks along an axis for the value whose answer is right.
    pub fn tune(&self, axis: &Axis, aim: &Aim, question: &Question, control: &Control) -> Result<Tuning> {
        self.study(&Anywhere(Path::new("")), question, control, |study| turnwright_lab::tune(study, axis, aim, None))
    }

    /// `files` reads the tables that the values of an axis name.
    pub(crate) fn study<T>(
        &self,
        files: &(dyn Files + Sync),
        question: &Question,
        control: &Control,
        work: impl FnOnce(Study<'_>) -> T,
    ) -> T {
        let ask = &question.with_seed();
        let family = &self.family.clone().unwrap_or_default();
        work(Study { params: &self.values, family, files, ask, control: &threaded(control) })
    }
}

impl Question {
    fn with_seed(&self) -> Question {
        match self {
            Question::Run(setup, plan) if plan.as_ref().is_none_or(|plan| plan.seed().is_none()) => {
                Question::Run(seeded(setup.clone()), plan.clone())
            }
            Question::Sim(batch) => Question::Sim(with_seed(batch)),
            other => other.clone(),
        }
    }
}

impl Ask for Question {
    fn ask(&self, game: &turnwright_rules::Game, control: &Control) -> Result<Reply> {
        Game(game.clone()).ask(self, control)
    }

    fn ask_thinking(&self, playouts: u64, game: &turnwright_rules::Game, control: &Control) -> Result<Reply> {
        self.thinking(playouts, game)?.ask(game, control)
    }

    fn is_light(&self) -> bool {
        matches!(self, Question::Run(..) | Question::Sim(_))
    }

    fn rough(&self) -> Option<Box<dyn Ask>> {
        let Question::Sim(batch) = self else { return None };
        Some(Box::new(Question::Sim(tuning::rough(batch)?)))
    }
}

fn reply(answer: &impl Serialize, stopped: Option<Budget>) -> Result<Reply> {
    Ok(Reply { json: serde_json::to_value(answer).map_err(|error| crate::bug(&error.to_string()))?, stopped })
}

pub(crate) fn with_seed(batch: &Batch) -> Batch {
    Batch { setup: seeded(batch.setup.clone()), ..batch.clone() }
}

pub(crate) fn threaded(control: &Control) -> Control {
    Control { threads: if cfg!(feature = "threads") { control.threads.max(1) } else { 1 }, ..control.started() }
}
