//! The report of two versions of a game at each point of a grid.

use turnwright_report::{Colour, Document, Figure, Line, LineChart, Media, Section};

use super::changes;
use crate::lab::{GridComparison, PointShift};
use crate::reports::phrases::{field_name, partial_warning, seed_fact};
use crate::reports::shifts::{self, Scale};
use crate::words::shown;
use crate::{Language, say};

pub fn document(lang: Language, comparison: &GridComparison) -> Document {
    let GridComparison { points, figure, .. } = comparison;
    let fights = points.iter().map(|point| point.fights).min().map(|least| {
        let is_even = points.iter().all(|point| point.fights == least);
        say!(lang, if is_even { "compare-fights-at-points" } else { "compare-least-fights-at-points" }, fights = least)
    });
    let noun = lang.list(points.iter().take(1).flat_map(|point| point.at.iter()).map(|(name, _)| name));
    let line = |point: &PointShift| (lang.list(point.at.iter().map(|(_, value)| shown(value))), point.shift);
    let lines: Vec<_> = points.iter().map(line).collect();
    let note = say!(lang, "compare-figure-note", figure = field_name(lang, figure));
    let tables = shifts::sections(lang, &noun, &lines, Scale::of(figure), note);
    Document {
        kind: lang.text("compare-kind"),
        headline: changes::introduce(lang, &comparison.changes, headline(lang, comparison)),
        facts: fights.into_iter().chain(seed_fact(lang, comparison.seed)).collect(),
        warning: partial_warning(lang, comparison.partial, comparison.stopped),
        sections: [changes::section(lang, &comparison.changes)]
            .into_iter()
            .chain(chart(lang, comparison))
            .chain(tables.into_iter().flatten())
            .collect(),
        ..Document::default()
    }
}

fn headline(lang: Language, GridComparison { points, figure, .. }: &GridComparison) -> String {
    if points.is_empty() {
        return lang.text("compare-no-points");
    }
    let (scale, figure) = (Scale::of(figure), field_name(lang, figure));
    let moved: Vec<&PointShift> = points.iter().filter(|point| point.shift.clear).collect();
    let Some(most) = moved.iter().max_by(|a, b| a.shift.change.abs().total_cmp(&b.shift.change.abs())) else {
        return say!(lang, "compare-no-point-moves", figure, points = points.len());
    };
    let rises = moved.iter().filter(|point| point.shift.change > 0.0).count();
    let ways = match (rises, moved.len() - rises, points.len()) {
        (rises, 0, points) => say!(lang, "compare-points-rise", figure, rises, points),
        (0, falls, points) => say!(lang, "compare-points-fall", figure, falls, points),
        (rises, falls, points) => say!(lang, "compare-points-rise-and-fall", figure, rises, falls, points),
    };
    let point = lang.list(most.at.iter().map(|(name, value)| format!("{name} = {}", shown(value))));
    let [before, after] = [most.shift.before, most.shift.after].map(|value| scale.show(value));
    lang.sentences([ways, say!(lang, "compare-moves-most", point, before, after)])
}

/// Both versions along the axis, if there is only one and it holds numbers.
fn chart(lang: Language, GridComparison { points, figure, .. }: &GridComparison) -> Option<Section> {
    let [(axis, _)] = points.get(1)?.at.iter().collect::<Vec<_>>()[..] else { return None };
    let xs = points.iter().map(|point| Some(point.at.get(axis)?.number()?.to_f64())).collect::<Option<_>>()?;
    let line = |id: &str, colour, of: fn(&PointShift) -> f64| Line {
        name: lang.text(id),
        colour,
        values: points.iter().map(|point| Some(of(point))).collect(),
        intervals: vec![None; points.len()],
    };
    let lines = vec![
        line("head-before", Colour::Neutral, |it| it.shift.before),
        line("head-after", Colour::Series(2), |it| it.shift.after),
    ];
    let chart = LineChart { axis: axis.into(), xs, quantity: Scale::of(figure).quantity(), lines };
    Some(
        Section::new(
            say!(lang, "compare-chart", figure = field_name(lang, figure), axis),
            "",
            Figure::LineChart(chart),
        )
        .wide()
        .only_in(Media::PAGE),
    )
}
