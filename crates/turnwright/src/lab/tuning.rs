//! Tuning to several targets or row by row, stat weights, and comparing over a grid.

use std::path::Path;

use crate::files::Anywhere;
use crate::lab::{Axis, Batch, Fit, Goal, GridComparison, Question, RowTuning, Rows, Steps, Weights};
use crate::lab::{threaded, with_seed};
use crate::{Control, Game, Params, Result};

/// The fights of a batch that only shows roughly where to look.
const ROUGH_FIGHTS: u64 = 150;

impl Params {
    /// Looks for the values of several params that come closest to several targets.
    ///
    /// ```
    /// use turnwright::lab::{Axis, Batch, Goal, Question, Target};
    /// use turnwright::{Control, Params};
    ///
    /// let axes = vec![Axis::parse("hero_hp=10..120")?, Axis::parse("ogre_hp=10..120")?];
    /// let goal = Goal::new(axes, vec![Target::new("win.heroes", "60%"), Target::new("mean.rounds", "8")])?;
    /// let mut batch = Batch::of(2000);
    /// batch.setup.seed = Some(1);
    /// let fit = Params::builtin("ogre")?.fit(&goal, &Question::Sim(batch), &Control::default())?;
    /// assert!(fit.reached);
    /// # Ok::<(), turnwright::Error>(())
    /// ```
    pub fn fit(&self, goal: &Goal, question: &Question, control: &Control) -> Result<Fit> {
        self.study(&Anywhere(Path::new("")), question, control, |study| turnwright_lab::fit(study, goal, None))
    }

    /// Tunes each row to its own targets. An axis may name a table's column, as `table.*.column`.
    pub fn tune_rows(&self, rows: &Rows, goal: &Goal, question: &Question, control: &Control) -> Result<RowTuning> {
        let files = &Anywhere(Path::new(""));
        self.study(files, question, control, |study| turnwright_lab::tune_rows(study, rows, goal, None))
    }

    /// Compares these params with `after` at every point of some axes, and says at which a figure clearly moved.
    /// Without a `figure`, such as `mean.rounds`, it is the first side's win rate.
    pub fn compare_over(
        &self,
        after: &Params,
        axes: &[Axis],
        figure: Option<&str>,
        batch: &Batch,
        control: &Control,
    ) -> Result<GridComparison> {
        let (versions, files) = ([&self.values, &after.values], &Anywhere(Path::new("")));
        turnwright_lab::compare_over(versions, (axes, files), figure, &with_seed(batch), &threaded(control), None)
    }
}

impl Game {
    /// The change in a figure for a step in each of some stats, params or cells, on the same dice.
    pub fn weights(&self, steps: &Steps, batch: &Batch, control: &Control) -> Result<Weights> {
        turnwright_lab::weights(&self.0, steps, &with_seed(batch), &threaded(control), None)
    }
}

/// The first few fights of a batch, if that saves most of its work.
pub(super) fn rough(batch: &Batch) -> Option<Batch> {
    let (start, end) = (batch.fights.start, batch.fights.end);
    let few = batch.lineups.as_ref().map_or(1, |lineups| lineups.each).saturating_mul(ROUGH_FIGHTS);
    (end.saturating_sub(start) / 4 >= few).then(|| Batch {
        fights: start..start + few,
        precision: None,
        ..batch.clone()
    })
}
