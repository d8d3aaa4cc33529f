//! The report of two versions of a game at each point of a grid.

use turnwright_report::{Colour, Document, Figure, Line, LineChart, Media, Section};

use super::shifts::{self, Scale};
use super::{changes, partial_warning, seed_fact};
use crate::lab::{GridComparison, PointShift};
use crate::words::{count, list, shown, thousands};

pub(super) fn document(comparison: &GridComparison) -> Document {
    let GridComparison { points, figure, .. } = comparison;
    let fights = points.iter().map(|point| point.fights).min().map(|least| {
        let at_least = if points.iter().all(|point| point.fights == least) { "" } else { "at least " };
        format!("{at_least}{} of each version at each point", count(least, "fight"))
    });
    let noun = list(points.iter().take(1).flat_map(|point| point.at.iter()).map(|(name, _)| name));
    let line = |point: &PointShift| (list(point.at.iter().map(|(_, value)| shown(value))), point.shift);
    let lines: Vec<_> = points.iter().map(line).collect();
    let tables = shifts::sections(&noun, &lines, Scale::of(figure), &format!("The figure is {figure}."));
    Document {
        kind: "Comparison",
        headline: changes::introduce(&comparison.changes, headline(comparison)),
        facts: fights.into_iter().chain(seed_fact(comparison.seed)).collect(),
        warning: partial_warning(comparison.partial, comparison.stopped),
        sections: [changes::section(&comparison.changes)]
            .into_iter()
            .chain(chart(comparison))
            .chain(tables.into_iter().flatten())
            .collect(),
        ..Document::default()
    }
}

fn headline(GridComparison { points, figure, .. }: &GridComparison) -> String {
    if points.is_empty() {
        return "No point was compared.".into();
    }
    let (all, scale) = (count(points.len() as u64, "point"), Scale::of(figure));
    let moved: Vec<&PointShift> = points.iter().filter(|point| point.shift.clear).collect();
    let Some(most) = moved.iter().max_by(|a, b| a.shift.change.abs().total_cmp(&b.shift.change.abs())) else {
        return format!("There is no clear change in {figure} at any of {all}.");
    };
    let rises = moved.iter().filter(|point| point.shift.change > 0.0).count() as u64;
    let ways = [("rise", rises), ("fall", moved.len() as u64 - rises)].into_iter().filter(|&(_, points)| points > 0);
    let ways: Vec<String> =
        ways.map(|(way, points)| format!("a clear {way} in {figure} at {}", thousands(points))).collect();
    let at = list(most.at.iter().map(|(name, value)| format!("{name} = {}", shown(value))));
    let [before, after] = [most.shift.before, most.shift.after].map(|value| scale.show(value));
    format!("There is {} of {all}. It moves most at {at}, from {before} to {after}.", ways.join(" and "))
}

/// Both versions along the axis, if there is only one and it holds numbers.
fn chart(GridComparison { points, figure, .. }: &GridComparison) -> Option<Section> {
    let [(axis, _)] = points.get(1)?.at.iter().collect::<Vec<_>>()[..] else { return None };
    let xs = points.iter().map(|point| Some(point.at.get(axis)?.number()?.to_f64())).collect::<Option<_>>()?;
    let line = |name: &str, colour, of: fn(&PointShift) -> f64| Line {
        name: name.into(),
        colour,
        values: points.iter().map(|point| Some(of(point))).collect(),
        intervals: vec![None; points.len()],
    };
    let lines = vec![
        line("before", Colour::Neutral, |it| it.shift.before),
        line("after", Colour::Series(2), |it| it.shift.after),
    ];
    let chart = LineChart { axis: axis.into(), xs, quantity: Scale::of(figure).quantity(), lines };
    Some(
        Section::new(format!("Each version's {figure} by {axis}"), "", Figure::LineChart(chart))
            .wide()
            .only_in(Media::PAGE),
    )
}
