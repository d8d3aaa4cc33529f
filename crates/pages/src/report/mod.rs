//! Reports: the answer in a sentence, then its figures, then the command that makes it again.

mod compare;
mod odds;
mod sim;
mod solution;
mod sweep;

use askama::Template;
use turnwright_fight::words::{between, percent, places};
use turnwright_fight::{Budget, Named, Wide};

use crate::figure::{Colour, Gauge, SideColours};
use crate::frame::{Assets, Frame, render};

/// Makes the page for an answer.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    game: &'a str,
    command: &'a str,
}

/// What a report says.
#[derive(Default)]
struct Content {
    answer: String,
    facts: Vec<String>,
    warning: Option<String>,
    sections: Vec<Section>,
}

struct Section {
    title: String,
    note: String,
    is_wide: bool,
    figure: String,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    frame: Frame,
    sections: Vec<Section>,
    command: &'a str,
}

impl<'a> Report<'a> {
    /// A report about the game with this title. It ends with `command`: what gives the same answer again.
    pub fn new(game: &'a str, command: &'a str) -> Report<'a> {
        Report { game, command }
    }

    fn page(&self, kind: &'static str, Content { answer, facts, warning, mut sections }: Content) -> String {
        // Narrow sections go in pairs, so an odd one out takes the whole width.
        for run in sections.split_mut(|section| section.is_wide).filter(|run| run.len() % 2 == 1) {
            run[run.len() - 1].is_wide = true;
        }
        let frame = Frame { kind, game: self.game.into(), answer, facts, warning, assets: Assets::REPORT };
        render(&Page { frame, sections, command: self.command })
    }
}

impl Section {
    fn new(title: impl Into<String>, note: impl Into<String>, figure: impl Template) -> Section {
        Section { title: title.into(), note: note.into(), is_wide: false, figure: render(&figure) }
    }

    fn wide(self) -> Section {
        Section { is_wide: true, ..self }
    }
}

/// A chance, with its interval if it is an estimate.
fn rate(label: &str, colour: Colour, chance: f64, interval: Option<[f64; 2]>) -> Gauge {
    let show = |chance| percent(chance, interval.map_or(1, places));
    let note = interval.map(|interval| between(interval, show)).unwrap_or_default();
    Gauge { label: label.into(), reading: show(chance), note, colour, range: [0.0, 1.0], value: chance, interval }
}

/// The colours of the sides, from any figure that each of them has.
fn side_colours<T>(by_side: &Named<T>) -> SideColours<'_> {
    SideColours::new(by_side.iter().map(|(side, _)| side))
}

fn seed_fact(seed: Option<Wide>) -> Option<String> {
    seed.map(|Wide(seed)| format!("seed {seed}"))
}

/// Says that an answer is partial, and why.
fn partial_warning(is_partial: bool, stopped: Option<Budget>) -> Option<String> {
    let why = match stopped {
        Some(Budget::Cancelled) => "the work was interrupted",
        Some(Budget::Time) => "the time budget ran out",
        Some(Budget::Memory) => "the memory budget ran out",
        _ => "a budget ran out",
    };
    is_partial.then(|| format!("This answer is partial: {why}. The figures cover only what was finished."))
}
