//! The report of what a step in each stat or cell is worth.

use turnwright_report::{Cell, Document, Row, Section, Statement, Table};

use super::phrases::{field_name, heads, partial_warning, seed_fact};
use super::shifts::{Scale, reach};
use crate::lab::{Weight, Weights};
use crate::words::{estimate, figure};
use crate::{Language, Number, say};

pub(super) fn document(lang: Language, answer: &Weights) -> Document {
    let scale = Scale::of(&answer.figure);
    let base = answer.weights.first().map(|it| {
        say!(lang, "weights-base", figure = field_name(lang, &answer.figure), value = scale.show(it.shift.before))
    });
    let fights = say!(lang, "weights-fights", fights = answer.fights);
    let skipped = answer.skipped.iter().map(|(name, why)| Statement::new(name).with_details([why.clone()]));
    let skipped = (!answer.skipped.is_empty()).then(|| Section::statements(lang.text("weights-skipped"), skipped));
    Document {
        kind: lang.text("weights-kind"),
        headline: headline(lang, answer, scale),
        facts: [fights].into_iter().chain(base).chain(seed_fact(lang, answer.seed)).collect(),
        warning: partial_warning(lang, answer.partial, answer.stopped),
        sections: [table(lang, answer, scale)].into_iter().chain(skipped).collect(),
        ..Document::default()
    }
}

fn headline(lang: Language, Weights { weights, figure, fights, .. }: &Weights, scale: Scale) -> String {
    let figure = field_name(lang, figure);
    let clear = weights.iter().filter(|weight| weight.shift.clear);
    let Some(most) = clear.max_by(|a, b| a.shift.change.abs().total_cmp(&b.shift.change.abs())) else {
        return say!(lang, "weights-no-change", fights, figure);
    };
    let [before, after] = [most.shift.before, most.shift.after].map(|value| scale.show(value));
    let (step, name) = (step(most), &most.name);
    match per_point(most, scale).filter(|_| most.step != Number::ONE) {
        _ if weights.len() > 1 => {
            say!(lang, "weights-greatest", steps = weights.len().to_string(), step, name, figure, before, after)
        }
        Some(worth) => say!(lang, "weights-one-per-point", step, name, figure, before, after, worth),
        None => say!(lang, "weights-one", step, name, figure, before, after),
    }
}

fn step(weight: &Weight) -> String {
    format!("{}{}", if weight.step > Number::ZERO { "+" } else { "" }, figure(&weight.step))
}

/// A whole point of a chance or a factor would be far beyond what was measured.
fn per_point(weight: &Weight, scale: Scale) -> Option<String> {
    (weight.step.to_f64().abs() >= 1.0).then(|| match scale {
        Scale::Chance => Scale::Amount.change(100.0 * weight.per_point) + "%",
        Scale::Amount => scale.change(weight.per_point),
    })
}

fn table(lang: Language, Weights { weights, figure, side, .. }: &Weights, scale: Scale) -> Section {
    let reach = reach(weights.iter().map(|weight| &weight.shift));
    let row = |weight: &Weight| {
        let from = if weight.from.fract() == 0.0 { weight.from.to_string() } else { estimate(weight.from) };
        let [from, step] = [Cell::number(weight.from, from), Cell::number(weight.step.to_f64(), step(weight))];
        let worth = Cell::number(weight.per_point, per_point(weight, scale).unwrap_or_default());
        let [change, interval, clear] = scale.change_cells(lang, &weight.shift, reach);
        Row::new(weight.name.as_str(), [step, change, worth, interval, clear, from])
    };
    let table = Table::new(
        heads(
            lang,
            ["head-name", "head-step", "head-change", "head-a-point", "head-interval", "head-clear", "head-from"],
        ),
        weights.iter().map(row),
    );
    let note = lang.sentences([say!(lang, "weights-table-note", side), lang.text("common-clear-in-list")]);
    Section::table(say!(lang, "weights-table", figure = field_name(lang, figure)), note, table).wide()
}
