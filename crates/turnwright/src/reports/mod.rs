//! The report of each kind of answer, as a [`Document`]. It names no flag, since every interface shows it.

mod breakdown;
mod changes;
mod check;
mod compare;
mod compare_over;
mod course;
mod levels;
mod odds;
mod phrases;
pub(crate) mod questions;
mod ranking;
mod run;
mod runs;
mod shifts;
mod sim;
mod solve;
mod sweep;
mod teams;
mod tune;
mod tune_rows;
mod verify;
mod versus;
mod weights;

use std::collections::HashMap;

use turnwright_report::{Cell, Document, SideColours, Tone, html};

pub(crate) use self::runs::Runs;
use crate::lab::{Comparison, Simulation, Sweep};
use crate::odds::Odds;
use crate::request::{Answer, Body, Staged};
use crate::solve::Solution;
use crate::versus::Versus;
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
                let course = solved.staged.as_ref().map(|staged| course::table(staged, control)).transpose()?;
                solve::document(lang, &solved.solution, solved.goal.as_deref(), course, solved.worth.as_deref())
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
            Body::TuneRows(tuning) => tune_rows::document(lang, tuning),
            Body::CompareOver(comparison) => compare_over::document(lang, comparison),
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

    /// Its page: a report that ends with `command`, a replay, or for a plan both.
    pub fn page(&self, command: &str, control: &Control) -> Result<String> {
        let replay = |Staged { game, setup, plan }: &Staged, report, control: &Control| {
            Ok(ReplayPage::of_run_with(game, setup, plan.as_ref(), report, control)?.html)
        };
        match &self.body {
            Body::Run(ran) => replay(&ran.staged, None, control),
            Body::Solve(solved) if let Some(staged) = &solved.staged => {
                replay(staged, Some(html::content(&self.document(control)?, command)), &control.unhurried())
            }
            Body::Check(_) | Body::Verify(_) | Body::Replay(_) | Body::Judge { .. } => {
                Err(Error::bad_input("this answer has no page"))
            }
            _ => Ok(html::render(&self.document(control)?, command)),
        }
    }
}

/// Makes the page for an answer: one HTML file that works offline.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    game: &'a str,
    command: &'a str,
    language: Language,
}

impl<'a> Report<'a> {
    /// A report about the game with this title. It ends with `command`: what gives the same answer again.
    pub fn new(game: &'a str, command: &'a str) -> Report<'a> {
        Report { game, command, language: Language::ENGLISH }
    }

    /// The same, for pages in another language than English.
    pub fn in_language(self, language: Language) -> Report<'a> {
        Report { language, ..self }
    }

    /// The page for `solve`, with no replay.
    pub fn solution(&self, solution: &Solution) -> String {
        self.page(solve::document(self.language, solution, None, None, None))
    }

    /// The page for `odds`.
    pub fn odds(&self, odds: &Odds) -> String {
        self.page(odds::document(self.language, odds, &[]))
    }

    /// The page for `versus`.
    pub fn versus(&self, versus: &Versus) -> String {
        self.page(versus::document(self.language, versus))
    }

    /// The page for `sim`.
    pub fn simulation(&self, sim: &Simulation) -> String {
        self.page(sim::document(self.language, &Runs::default(), sim))
    }

    /// The page for `sweep`.
    pub fn sweep(&self, sweep: &Sweep) -> String {
        self.page(sweep::document(self.language, &Runs::default(), sweep))
    }

    /// The page for `compare`.
    pub fn comparison(&self, comparison: &Comparison) -> String {
        self.page(compare::document(self.language, &Runs::default(), comparison))
    }

    /// The page for `teams`.
    pub fn teams(&self, answer: &crate::lab::Teams) -> String {
        self.page(teams::teams(self.language, &Runs::default(), answer))
    }

    /// The page for `meta`.
    pub fn meta(&self, answer: &crate::lab::Meta) -> String {
        self.page(teams::meta(self.language, &Runs::default(), answer))
    }

    fn page(&self, document: Document) -> String {
        html::render(&Document { subject: self.game.into(), language: self.language, ..document }, self.command)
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
