//! The report of best play for both sides.

use turnwright_report::{Cell, Colour, Document, Look, Row, Section, SideColours, Table, Tone};

use super::odds::{long_fractions, short_fraction};
use super::why_stopped;
use crate::odds::Figure;
use crate::versus::{OpeningMove, Versus};
use crate::words::{count, excerpt, list, percent};

/// How many of a side's opening moves a terminal lists.
const MOST_MOVES: usize = 16;
/// The most moves that either side may have in the table of pairs.
const MOST_PAIRED: usize = 10;

pub(super) fn document(versus: &Versus) -> Document {
    let colours = SideColours::new(versus.sides.iter().map(String::as_str));
    let is_known = versus.error <= 1e-4;
    let bound = if versus.error == 0.0 { "exact".into() } else { format!("within {:.0e}", versus.error * 1.5) };
    let cut = versus.explosions_cut.then(|| "with exploding dice cut off at a chance of 2^-64".into());
    let fractions = long_fractions([(format!("the score of {}", versus.sides[0]), &versus.value)].into_iter());
    let openings = versus.moves.iter().map(|(side, moves)| opening(versus, side, moves, colours.of(side)));
    let first = [is_known.then(|| scores(versus, &colours)), fractions, replies(versus, &colours)];
    let partial = format!("This answer is partial: {}. What it gives is proved.", why_stopped(versus.stopped));
    Document {
        kind: "Versus",
        headline: headline(versus, is_known),
        facts: [count(versus.states, "position")].into_iter().chain(is_known.then_some(bound)).chain(cut).collect(),
        warning: versus.partial.then_some(partial),
        sections: first.into_iter().flatten().chain(openings).chain(pairs(versus)).collect(),
        ..Document::default()
    }
}

fn headline(versus: &Versus, is_known: bool) -> String {
    let [low, high] = [&versus.bounds[0], &versus.bounds[1]].map(|bound| bound.to_f64() * 1e4);
    let score = match is_known {
        true => share(&versus.value, 2),
        false => format!("from {} to {}", percent(low.floor() / 1e4, 2), percent(high.ceil() / 1e4, 2)),
    };
    format!("With best play by both sides, the expected score of {} is {score}.", versus.sides[0])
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

fn scores(versus: &Versus, colours: &SideColours<'_>) -> Section {
    let rows = versus.sides.iter().map(|side| {
        let score = score_of(side, versus, &versus.value);
        Row::new(side.as_str(), [bar(&score, 4).tone(Tone::Strong), short_fraction(&score)]).coloured(colours.of(side))
    });
    let table = Table::new(["side", "score", ""], rows).look(Look::Gauges).without_empty_columns();
    Section::table("Expected score", "A win scores 1, and a draw or an endless fight 1/2.", table)
}

/// The likeliest moves come first, and then the cheapest.
fn opening(versus: &Versus, side: &str, moves: &[OpeningMove], colour: Colour) -> Section {
    let mut moves: Vec<&OpeningMove> = moves.iter().collect();
    let rank = |it: &OpeningMove| it.cost.to_f64() - it.chance.to_f64();
    moves.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    let rows = moves.iter().map(|it| {
        let tone = if it.chance.to_f64() > 0.0 { Tone::Good } else { Tone::Plain };
        let cells = [bar(&it.chance, 2), number(&score_of(side, versus, &it.value), 4), number(&it.cost, 4)];
        Row::new(Cell::from(it.words.as_str()).tone(tone), cells).coloured(colour)
    });
    let mut note =
        format!("How often best play makes each move, and what {side} scores by it if all other play is best.");
    if !versus.after.is_empty() {
        note += &format!(" Dice come first: this is the choice after {}.", excerpt(&list(&versus.after), 200));
    }
    let table = Table::new([format!("{side} opens with"), "played".into(), "score".into(), "cost".into()], rows);
    Section::table(format!("The opening of {side}"), note, table.excerpt(MOST_MOVES, 0))
}

/// The matrix game of the opening, if both sides have a few moves in it.
fn pairs(versus: &Versus) -> Option<Section> {
    let [first, second] = &versus.sides;
    let fitting = |side| versus.moves.get(side).filter(|moves| (2..=MOST_PAIRED).contains(&moves.len()));
    let (rows, columns) = (fitting(first)?, fitting(second)?);
    let heads = [format!("{first}, against")].into_iter().chain(columns.iter().map(|it| it.words.clone()));
    let rows = rows.iter().map(|it| Row::new(it.words.as_str(), it.against.iter().map(|value| number(value, 2))));
    let note = format!("What {first} scores after each pair of moves. Neither side sees the other's.");
    Some(Section::table("Move against move", note, Table::new(heads, rows)).wide())
}

fn replies(versus: &Versus, colours: &SideColours<'_>) -> Option<Section> {
    let rows = versus.replies.iter().map(|(side, reply)| {
        let (verdict, tone) =
            if reply.gain.to_f64() > 0.0 { ("can be beaten", Tone::Bad) } else { ("best", Tone::Good) };
        let cells =
            [bar(&score_of(side, versus, &reply.value), 4), number(&reply.gain, 4), Cell::from(verdict).tone(tone)];
        Row::new(side, cells).coloured(colours.of(side))
    });
    let table = Table::new(["policy of", "secures", "gives up", ""], rows).words_in(&[0, 3]);
    let note = "What each side scores by the policy, against a rival who knows it and makes the best reply.";
    (!versus.replies.is_empty()).then(|| Section::table("The policy", note, table))
}
