//! The report of what a step in each stat or cell is worth.

use turnwright_report::{Cell, Document, Row, Section, Statement, Table};

use super::shifts::{CLEAR, Scale, reach};
use super::{partial_warning, seed_fact};
use crate::Number;
use crate::lab::{Weight, Weights};
use crate::words::{count, estimate, figure};

pub(super) fn document(answer: &Weights) -> Document {
    let scale = Scale::of(&answer.figure);
    let base =
        answer.weights.first().map(|it| format!("{} is {} with no step", answer.figure, scale.show(it.shift.before)));
    let fights = format!("{} for each step", count(answer.fights, "fight"));
    let skipped = answer.skipped.iter().map(|(name, why)| Statement::new(name).with_details([why.clone()]));
    let skipped = (!answer.skipped.is_empty()).then(|| Section::statements("Stats that can't take a step", skipped));
    Document {
        kind: "Stat weights",
        headline: headline(answer, scale),
        facts: [fights].into_iter().chain(base).chain(seed_fact(answer.seed)).collect(),
        warning: partial_warning(answer.partial, answer.stopped),
        sections: [table(answer, scale)].into_iter().chain(skipped).collect(),
        ..Document::default()
    }
}

fn headline(Weights { weights, figure, fights, .. }: &Weights, scale: Scale) -> String {
    let clear = weights.iter().filter(|weight| weight.shift.clear);
    let Some(most) = clear.max_by(|a, b| a.shift.change.abs().total_cmp(&b.shift.change.abs())) else {
        return format!("In {}, no step clearly changes {figure}.", count(*fights, "fight"));
    };
    let [before, after] = [most.shift.before, most.shift.after].map(|value| scale.show(value));
    let does = format!("{} {} takes {figure} from {before} to {after}", step(most), most.name);
    match per_point(most, scale).filter(|_| most.step != Number::ONE) {
        _ if weights.len() > 1 => format!("Of {} steps, the greatest change is that {does}.", weights.len()),
        Some(worth) => format!("{does}, or {worth} a point."),
        None => format!("{does}."),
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

fn table(Weights { weights, figure, side, .. }: &Weights, scale: Scale) -> Section {
    let reach = reach(weights.iter().map(|weight| &weight.shift));
    let row = |weight: &Weight| {
        let from = if weight.from.fract() == 0.0 { weight.from.to_string() } else { estimate(weight.from) };
        let [from, step] = [Cell::number(weight.from, from), Cell::number(weight.step.to_f64(), step(weight))];
        let worth = Cell::number(weight.per_point, per_point(weight, scale).unwrap_or_default());
        let [change, interval, clear] = scale.change_cells(&weight.shift, reach);
        Row::new(weight.name.as_str(), [step, change, worth, interval, clear, from])
    };
    let table = Table::new(["name", "step", "change", "a point", "interval", "clear", "from"], weights.iter().map(row));
    let note = format!("A stat is stepped for every unit of {side}, and “from” is their mean. {CLEAR}");
    Section::table(format!("Change in {figure}"), note, table).wide()
}
