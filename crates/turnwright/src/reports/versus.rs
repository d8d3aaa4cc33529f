//! The report of best play for both sides.

use turnwright_report::{Cell, Colour, Document, Look, Row, Section, SideColours, Table, Tone};

use super::odds::{long_fractions, short_fraction};
use super::phrases::{error_fact, heads, why_stopped};
use crate::odds::Figure;
use crate::versus::{OpeningMove, Versus};
use crate::words::{excerpt, percent};
use crate::{Language, say};

/// How many of a side's opening moves a terminal lists.
const MOST_MOVES: usize = 16;
/// The most moves that either side may have in the table of pairs.
const MOST_PAIRED: usize = 10;

pub(super) fn document(lang: Language, versus: &Versus) -> Document {
    let colours = SideColours::new(versus.sides.iter().map(String::as_str));
    let is_known = versus.error <= 1e-4;
    let bound = error_fact(lang, versus.error);
    let cut = versus.explosions_cut.then(|| lang.text("common-explosions-cut"));
    let fractions =
        long_fractions(lang, [(say!(lang, "versus-score-of", side = versus.sides[0]), &versus.value)].into_iter());
    let openings = versus.moves.iter().map(|(side, moves)| opening(lang, versus, side, moves, colours.of(side)));
    let scores = is_known.then(|| scores(lang, versus, &colours));
    let first = [scores].into_iter().chain(fractions).chain([replies(lang, versus, &colours)]);
    let partial = say!(lang, "versus-partial", why = why_stopped(lang, versus.stopped));
    Document {
        kind: lang.text("versus-kind"),
        headline: headline(lang, versus, is_known),
        facts: [say!(lang, "common-positions", positions = versus.states)]
            .into_iter()
            .chain(is_known.then_some(bound))
            .chain(cut)
            .collect(),
        warning: versus.partial.then_some(partial),
        sections: first.flatten().chain(openings).chain(pairs(lang, versus)).collect(),
        ..Document::default()
    }
}

fn headline(lang: Language, versus: &Versus, is_known: bool) -> String {
    let [low, high] = [&versus.bounds[0], &versus.bounds[1]].map(|bound| bound.to_f64() * 1e4);
    let [low, high] = [low.floor(), high.ceil()].map(|bound| percent(bound / 1e4, 2));
    match is_known {
        true => say!(lang, "versus-headline", side = versus.sides[0], score = share(&versus.value, 2)),
        false => say!(lang, "versus-headline-bounds", side = versus.sides[0], low, high),
    }
}

/// A float that is within its error of 0 or 1 is shown as that, since a score of 1 needn't be a certain win.
fn share(figure: &Figure, places: usize) -> String {
    match *figure {
        Figure::Near { value, error } if (value - value.round()).abs() <= error => percent(value.round(), places),
        _ => figure.percent(places),
    }
}

fn bar(figure: &Figure, places: usize) -> Cell {
    Cell::chance(figure.to_f64(), None, share(figure, places))
}

fn number(figure: &Figure, places: usize) -> Cell {
    Cell::number(figure.to_f64(), share(figure, places))
}

/// The score of a side, from that of the first.
fn score_of(side: &str, versus: &Versus, value: &Figure) -> Figure {
    match value {
        _ if side == versus.sides[0] => value.clone(),
        Figure::Exact(value) => Figure::Exact(&crate::Number::ONE - value),
        Figure::Near { value, error } => Figure::Near { value: 1.0 - value, error: *error },
        _ => value.clone(),
    }
}

fn scores(lang: Language, versus: &Versus, colours: &SideColours<'_>) -> Section {
    let rows = versus.sides.iter().map(|side| {
        let score = score_of(side, versus, &versus.value);
        Row::new(side.as_str(), [bar(&score, 4).tone(Tone::Strong), short_fraction(&score)]).coloured(colours.of(side))
    });
    let table =
        Table::new(heads(lang, ["head-side", "head-score", ""]), rows).look(Look::Gauges).without_empty_columns();
    Section::table(lang.text("versus-scores"), lang.text("versus-scores-note"), table)
}

/// The likeliest moves come first, and then the cheapest.
fn opening(lang: Language, versus: &Versus, side: &str, moves: &[OpeningMove], colour: Colour) -> Section {
    let mut moves: Vec<&OpeningMove> = moves.iter().collect();
    let rank = |it: &OpeningMove| it.cost.to_f64() - it.chance.to_f64();
    moves.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    let rows = moves.iter().map(|it| {
        let tone = if it.chance.to_f64() > 0.0 { Tone::Good } else { Tone::Plain };
        let cells = [bar(&it.chance, 2), number(&score_of(side, versus, &it.value), 4), number(&it.cost, 4)];
        Row::new(Cell::from(it.words.as_str()).tone(tone), cells).coloured(colour)
    });
    let mut note = say!(lang, "versus-opening-note", side);
    if !versus.after.is_empty() {
        note = lang.sentences([note, say!(lang, "common-dice-first", rolls = excerpt(&lang.list(&versus.after), 200))]);
    }
    let figures = heads(lang, ["head-played", "head-score", "head-cost"]);
    let table = Table::new([say!(lang, "versus-opens-with", side)].into_iter().chain(figures), rows);
    Section::table(say!(lang, "versus-opening", side), note, table.excerpt(MOST_MOVES, 0))
}

/// The matrix game of the opening, if both sides have a few moves in it.
fn pairs(lang: Language, versus: &Versus) -> Option<Section> {
    let [first, second] = &versus.sides;
    let fitting = |side| versus.moves.get(side).filter(|moves| (2..=MOST_PAIRED).contains(&moves.len()));
    let (rows, columns) = (fitting(first)?, fitting(second)?);
    let heads =
        [say!(lang, "versus-against", side = first)].into_iter().chain(columns.iter().map(|it| it.words.clone()));
    let rows = rows.iter().map(|it| Row::new(it.words.as_str(), it.against.iter().map(|value| number(value, 2))));
    let note = say!(lang, "versus-pairs-note", side = first);
    Some(Section::table(lang.text("versus-pairs"), note, Table::new(heads, rows)).wide())
}

fn replies(lang: Language, versus: &Versus, colours: &SideColours<'_>) -> Option<Section> {
    let rows = versus.replies.iter().map(|(side, reply)| {
        let (verdict, tone) = if reply.gain.to_f64() > 0.0 {
            (lang.text("versus-beatable"), Tone::Bad)
        } else {
            (lang.text("versus-best"), Tone::Good)
        };
        let cells =
            [bar(&score_of(side, versus, &reply.value), 4), number(&reply.gain, 4), Cell::from(verdict).tone(tone)];
        Row::new(side, cells).coloured(colours.of(side))
    });
    let table =
        Table::new(heads(lang, ["head-policy-of", "head-secures", "head-gives-up", ""]), rows).words_in(&[0, 3]);
    let note = lang.text("versus-policy-note");
    (!versus.replies.is_empty()).then(|| Section::table(lang.text("versus-policy"), note, table))
}
