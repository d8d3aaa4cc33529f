//! The report of each kind of answer, as a [`Document`]. It names no flag, since every interface shows it.

mod check;
mod compare;
mod levels;
mod odds;
mod page;
mod phrases;
pub(crate) mod questions;
mod run;
mod runs;
mod shifts;
mod sim;
mod solve;
mod sweep;
mod teams;
mod tune;
mod verify;
mod versus;
mod weights;

use std::collections::HashMap;

use turnwright_report::{Cell, Document, SideColours, Tone, html};

pub use self::page::Report;
pub(crate) use self::runs::Runs;
use crate::request::{Answer, Body, Staged};
use crate::words::{percent, places};
use crate::{Control, Error, Language, Named, ReplayPage, Result};

impl Answer {
    /// Its report, in the control's language. That of one fight only says how it ended.
    pub fn document(&self, control: &Control) -> Result<Document> {
        self.document_with(&self.runs, control)
    }

    fn document_with(&self, runs: &Runs, control: &Control) -> Result<Document> {
        let lang = control.language;
        let document = match &self.body {
            Body::Solve(solved) => {
                let plan = solved.staged.as_ref().map_or(Ok(None), |staged| solve::plan::table(staged, control))?;
                solve::document(lang, &solved.solution, solved.goal.as_deref(), plan, solved.worth.as_deref())
            }
            Body::Odds { odds, followers } => odds::document(lang, odds, followers),
            Body::Versus(versus) => versus::document(lang, versus),
            Body::Sim(sim) => sim::document(lang, runs, sim),
            Body::Compare(comparison) => compare::document(lang, runs, comparison),
            Body::Sweep(sweep) => {
                teams::with_matchups(lang, sweep::document(lang, runs, sweep), sweep.matchups.as_ref())
            }
            Body::Tune { tuning, aim, values } => tune::document(lang, tuning, aim, *values),
            Body::Fit(fit) => tune::of_fit(lang, fit),
            Body::TuneRows(tuning) => tune::rows::document(lang, tuning),
            Body::CompareOver(comparison) => compare::over::document(lang, comparison),
            Body::Weights(weights) => weights::document(lang, weights),
            Body::Levels(levels) => levels::document(lang, runs, levels),
            Body::Teams(answer) => teams::teams(lang, runs, answer),
            Body::Meta(answer) => teams::meta(lang, runs, answer),
            Body::Report(answers) => questions::document(answers),
            Body::Check(findings) => check::document(lang, &self.title, findings),
            Body::Verify(verdicts) => verify::document(lang, verdicts),
            Body::Run(ran) => run::document(lang, &ran.outcome),
            Body::Replay(_) | Body::Judge { .. } => Document::default(),
        };
        Ok(Document { subject: self.title.clone(), language: lang, ..document })
    }

    /// Its page: its [`document`](Answer::document), ending with `command`; or a replay; or for a plan both.
    pub fn page(&self, document: &Document, command: &str, control: &Control) -> Result<String> {
        let replay = |Staged { game, setup, plan }: &Staged, report, control: &Control| {
            Ok(ReplayPage::of_run_with(game, setup, plan.as_ref(), report, control)?.html)
        };
        match &self.body {
            Body::Run(ran) => replay(&ran.staged, None, control),
            Body::Solve(solved) if let Some(staged) = &solved.staged => {
                replay(staged, Some(html::content(document, command)), &control.unhurried())
            }
            Body::Check(_) | Body::Verify(_) | Body::Replay(_) | Body::Judge { .. } => {
                Err(Error::bad_input("this answer has no page"))
            }
            _ => Ok(html::render(document, command)),
        }
    }
}

/// A sampled chance and its interval, with enough decimals to tell the interval's ends apart.
fn rate(lang: Language, chance: f64, interval: Option<[f64; 2]>) -> [Cell; 2] {
    let show = |chance| percent(chance, interval.map_or(1, places));
    let ends = interval.map(|interval| lang.between(interval, show)).unwrap_or_default();
    [Cell::chance(chance, interval, show(chance)).tone(Tone::Strong), ends.into()]
}

/// The index of a fight in its batch.
fn example(runs: &Runs, fight: Option<u64>) -> Cell {
    let cell = |fight| Cell::number(fight, format!("#{fight}")).tone(Tone::Faint).running(runs.fight(fight));
    fight.map(cell).unwrap_or_default()
}

/// The colours of the sides, from any figure that each of them has.
fn side_colours<T>(by_side: &Named<T>) -> SideColours<'_> {
    SideColours::new(by_side.iter().map(|(side, _)| side))
}

/// `Ogre · foes` for each unit, from its id, name and side. If that doesn't tell it from another, it has its id too, as
/// in a fight's narration.
fn unit_labels<'a>(
    units: impl Iterator<Item = (usize, &'a str, Option<&'a str>)> + Clone,
) -> impl Iterator<Item = String> {
    let mut bearers = HashMap::<_, usize>::new();
    units.clone().for_each(|(_, name, side)| *bearers.entry((name, side)).or_default() += 1);
    units.map(move |(id, name, side)| {
        let side_part = side.map(|side| format!(" · {side}")).unwrap_or_default();
        match bearers[&(name, side)] {
            1 => format!("{name}{side_part}"),
            _ => format!("{name} #{id}{side_part}").trim_start().into(),
        }
    })
}
