//! Lists of changes in one figure, such as at each stage or for each hero.

use turnwright_report::{Bar, Cell, Media, Quantity, Row, Section, Table, Tone};

use super::phrases::heads;
use crate::lab::Shift;
use crate::words::{estimate, is_chance, percent, signed};
use crate::{Language, say};

/// How a figure and its changes read.
#[derive(Clone, Copy)]
pub(super) enum Scale {
    Chance,
    Amount,
}

impl Scale {
    pub fn of(figure: &str) -> Scale {
        if is_chance(figure) { Scale::Chance } else { Scale::Amount }
    }

    pub fn quantity(self) -> Quantity {
        match self {
            Scale::Chance => Quantity::Chance,
            Scale::Amount => Quantity::Amount,
        }
    }

    pub fn show(self, value: f64) -> String {
        match self {
            Scale::Chance if (0.0..=1.0).contains(&value) => percent(value, 1),
            _ => estimate(value),
        }
    }

    pub fn cell(self, value: f64) -> Cell {
        Cell::number(value, self.show(value))
    }

    pub fn change(self, change: f64) -> String {
        match self {
            Scale::Chance => format!("{:+.1}%", 100.0 * change),
            Scale::Amount => signed(change),
        }
    }

    /// The change with its bar, its interval, and whether it is clear. `reach` is where bars end.
    pub fn change_cells(self, lang: Language, shift: &Shift, reach: f64) -> [Cell; 3] {
        let (clear, tone) = if shift.clear { ("common-yes", Tone::Strong) } else { ("common-no", Tone::Plain) };
        let bar = Bar { value: shift.change, range: [-reach, reach], interval: Some(shift.interval) };
        let change = Cell::number(shift.change, self.change(shift.change)).tone(tone).with_bar(bar);
        [change, lang.between(shift.interval, |end| self.change(end)).into(), lang.text(clear).into()]
    }
}

/// How far bars must reach to hold every interval.
pub(super) fn reach<'a>(shifts: impl Iterator<Item = &'a Shift>) -> f64 {
    1.05 * shifts.flat_map(|shift| shift.interval).map(f64::abs).fold(1e-9, f64::max)
}

/// The lines that clearly moved, and then all of them, which a terminal leaves out. `noun` is what a line is.
pub(super) fn sections(
    lang: Language,
    noun: &str,
    lines: &[(String, Shift)],
    scale: Scale,
    note: String,
) -> [Option<Section>; 2] {
    let reach = reach(lines.iter().map(|(_, shift)| shift));
    let table = |is_shown: fn(&Shift) -> bool| {
        let rows = lines.iter().filter(|(_, shift)| is_shown(shift)).map(|(name, shift)| {
            let cells = [scale.cell(shift.before), scale.cell(shift.after)];
            Row::new(name.as_str(), cells.into_iter().chain(scale.change_cells(lang, shift, reach)))
        });
        let figures = heads(lang, ["head-before", "head-after", "head-change", "head-interval", "head-clear"]);
        Table::new([noun.into()].into_iter().chain(figures), rows)
    };
    let note = lang.sentences([note, lang.text("common-clear-in-list")]);
    let moved = Section::table(lang.text("compare-moved"), &note, table(|shift| shift.clear));
    let all = Section::table(say!(lang, "compare-every", noun), &note, table(|_| true));
    let moved = lines.iter().any(|(_, shift)| shift.clear).then(|| moved.only_in(Media { csv: false, ..Media::ALL }));
    let all = (!lines.is_empty()).then(|| all.only_in(Media { terminal: false, ..Media::ALL }));
    [moved, all].map(|section| section.map(Section::wide))
}
