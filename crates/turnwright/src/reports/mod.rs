//! The report of each kind of answer, as a [`Document`]. It names no flag, since every interface shows it.

mod breakdown;
mod changes;
mod check;
mod compare;
mod compare_over;
mod course;
mod levels;
mod odds;
pub(crate) mod questions;
mod ranking;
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

use crate::lab::{Comparison, Simulation, Sweep, usual_figures};
use crate::odds::Odds;
use crate::request::{Answer, Body, Staged};
use crate::solve::Solution;
use crate::versus::Versus;
use crate::words::{between, field, list, percent, places};
use crate::{Budget, Control, Error, Named, ReplayPage, Result, Wide};

impl Answer {
    /// Its report. One fight has none, since it is told as a story.
    pub fn document(&self, control: &Control) -> Result<Document> {
        let document = match &self.body {
            Body::Solve(solved) => {
                let course = solved.staged.as_ref().map(|staged| course::table(staged, control)).transpose()?;
                solve::document(&solved.solution, solved.goal.as_deref(), course, solved.worth.as_deref())
            }
            Body::Odds { odds, followers } => odds::document(odds, followers),
            Body::Versus(versus) => versus::document(versus),
            Body::Sim(sim) => sim::document(sim),
            Body::Compare(comparison) => compare::document(comparison),
            Body::Sweep(sweep) => teams::with_matchups(sweep::document(sweep), sweep.matchups.as_ref()),
            Body::Tune { tuning, aim, values } => tune::document(tuning, aim, *values),
            Body::Fit(fit) => tune::of_fit(fit),
            Body::TuneRows(tuning) => tune_rows::document(tuning),
            Body::CompareOver(comparison) => compare_over::document(comparison),
            Body::Weights(weights) => weights::document(weights),
            Body::Levels(levels) => levels::document(levels),
            Body::Teams(answer) => teams::teams(answer),
            Body::Meta(answer) => teams::meta(answer),
            Body::Report(answers) => questions::document(answers),
            Body::Check(findings) => check::document(&self.title, findings),
            Body::Verify(verdicts) => verify::document(verdicts),
            Body::Run(_) | Body::Replay(_) | Body::Judge { .. } => Document::default(),
        };
        Ok(Document { subject: self.title.clone(), ..document })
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
}

impl<'a> Report<'a> {
    /// A report about the game with this title. It ends with `command`: what gives the same answer again.
    pub fn new(game: &'a str, command: &'a str) -> Report<'a> {
        Report { game, command }
    }

    /// The page for `solve`, with no replay.
    pub fn solution(&self, solution: &Solution) -> String {
        self.page(solve::document(solution, None, None, None))
    }

    /// The page for `odds`.
    pub fn odds(&self, odds: &Odds) -> String {
        self.page(odds::document(odds, &[]))
    }

    /// The page for `versus`.
    pub fn versus(&self, versus: &Versus) -> String {
        self.page(versus::document(versus))
    }

    /// The page for `sim`.
    pub fn simulation(&self, sim: &Simulation) -> String {
        self.page(sim::document(sim))
    }

    /// The page for `sweep`.
    pub fn sweep(&self, sweep: &Sweep) -> String {
        self.page(sweep::document(sweep))
    }

    /// The page for `compare`.
    pub fn comparison(&self, comparison: &Comparison) -> String {
        self.page(compare::document(comparison))
    }

    /// The page for `teams`.
    pub fn teams(&self, answer: &crate::lab::Teams) -> String {
        self.page(teams::teams(answer))
    }

    /// The page for `meta`.
    pub fn meta(&self, answer: &crate::lab::Meta) -> String {
        self.page(teams::meta(answer))
    }

    fn page(&self, document: Document) -> String {
        html::render(&Document { subject: self.game.into(), ..document }, self.command)
    }
}

/// A sampled chance and its interval, with enough decimals to tell the interval's ends apart.
fn rate(chance: f64, interval: Option<[f64; 2]>) -> [Cell; 2] {
    let show = |chance| percent(chance, interval.map_or(1, places));
    let ends = interval.map(|interval| between(interval, show)).unwrap_or_default();
    [Cell::chance(chance, interval, show(chance)).tone(Tone::Strong), ends.into()]
}

/// The index of a fight in its batch.
fn example(fight: Option<u64>) -> Cell {
    fight.map(|fight| Cell::number(fight, format!("#{fight}")).tone(Tone::Faint)).unwrap_or_default()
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

fn seed_fact(seed: Option<Wide>) -> Option<String> {
    seed.map(|Wide(seed)| format!("seed {seed}"))
}

/// The main figures of any answer, on one line.
fn gist(answer: &serde_json::Value) -> String {
    list(usual_figures(answer).into_iter().map(|(path, value)| format!("{path} {}", field(&path, &value))))
}

fn why_stopped(budget: Option<Budget>) -> &'static str {
    match budget {
        Some(Budget::Cancelled) => "the work was interrupted",
        Some(Budget::Time) => "the time budget ran out",
        Some(Budget::Memory) => "the memory budget ran out",
        Some(Budget::Positions) => "the budget of positions ran out",
        Some(Budget::Steps) => "fights ran out of steps",
        _ => "a budget ran out",
    }
}

/// Says that an answer is partial, and why.
fn partial_warning(is_partial: bool, stopped: Option<Budget>) -> Option<String> {
    is_partial
        .then(|| format!("This answer is partial: {}. The figures cover only what was finished.", why_stopped(stopped)))
}

/// The length of a stalemate is only the time that the engine took to notice it, so a mean that counts one says so.
fn stalemate_fact<T>(reasons: &Named<T>) -> Option<String> {
    reasons.get("stalemate").map(|_| "a stalemate counts the rounds until it is noticed".into())
}
