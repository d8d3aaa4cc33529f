//! The page for an answer that the library gave.

use turnwright_report::{Document, html};

use super::{Runs, compare, odds, sim, solve, sweep, teams, versus};
use crate::Language;
use crate::lab::{Comparison, Meta, Simulation, Sweep, Teams};
use crate::odds::Odds;
use crate::solve::Solution;
use crate::versus::Versus;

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
    pub fn teams(&self, answer: &Teams) -> String {
        self.page(teams::teams(self.language, &Runs::default(), answer))
    }

    /// The page for `meta`.
    pub fn meta(&self, answer: &Meta) -> String {
        self.page(teams::meta(self.language, &Runs::default(), answer))
    }

    fn page(&self, document: Document) -> String {
        html::render(&Document { subject: self.game.into(), language: self.language, ..document }, self.command)
    }
}
