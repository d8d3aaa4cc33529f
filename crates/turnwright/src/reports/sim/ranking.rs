//! The part of a batch's report that ranks the heroes of random line-ups.

use turnwright_report::{Cell, Look, Media, Row, Section, Table, Tone};

use crate::lab::{HeroPair, HeroRank, Simulation};
use crate::reports::phrases::heads;
use crate::reports::rate;
use crate::words::{percent, thousands};
use crate::{Language, say};

/// How many pairs a terminal or a page shows from each end.
const PAIRS_SHOWN: usize = 8;
/// More heroes than this are shown as rows, which take less room.
const MOST_GAUGES: usize = 12;

/// It names only heroes whose rates are clear of the mean. It is `None` if no line-ups were drawn.
pub(super) fn headline(lang: Language, sim: &Simulation) -> Option<String> {
    let [best, .., worst] = &sim.ranking[..] else { return None };
    let [high, low] = [best, worst].map(|rank| percent(rank.win, 1));
    Some(match (best.clear, worst.clear) {
        (true, true) => {
            say!(lang, "sim-best-and-worst", best = best.name, high, worst = worst.name, low)
        }
        (true, false) => say!(lang, "sim-best", best = best.name, high),
        (false, true) => say!(lang, "sim-worst", worst = worst.name, low),
        (false, false) => {
            let each = sim.ranking.iter().map(|rank| rank.lineups).sum::<u64>() / sim.ranking.len() as u64;
            say!(lang, "sim-no-best", lineups = each)
        }
    })
}

pub(super) fn heroes(lang: Language, sim: &Simulation) -> Option<Section> {
    let has_keys = sim.ranking.iter().any(|rank| rank.name != rank.hero);
    let row = |rank: &HeroRank| {
        let [share, ends] = rate(lang, rank.win, Some(rank.interval));
        let lineups = Cell::number(rank.lineups, thousands(rank.lineups));
        let key = Cell::from(if has_keys { rank.hero.as_str() } else { "" }).tone(Tone::Faint);
        Row::new(rank.name.as_str(), [share, ends, lineups, key])
    };
    let table = Table::new(
        heads(lang, ["head-hero", "head-wins", "head-interval", "head-line-ups", "head-key"]),
        sim.ranking.iter().map(row),
    );
    let note = lang.text("sim-heroes-note");
    let table =
        table.look(if sim.ranking.len() > MOST_GAUGES { Look::Rows } else { Look::Gauges }).without_empty_columns();
    (!sim.ranking.is_empty()).then(|| Section::table(lang.text("sim-heroes"), note, table).wide())
}

/// Every pair, for a terminal or a spreadsheet.
pub(super) fn pairs(lang: Language, sim: &Simulation) -> Option<Section> {
    let table = Table::new(
        heads(lang, ["head-pair", "head-gain", "head-wins", "head-expected", "head-interval", "head-line-ups"]),
        sim.pairs.iter().map(|pair| pair_row(lang, pair)),
    );
    let section =
        Section::table(lang.text("sim-pairs"), lang.text("sim-pairs-note"), table.excerpt(PAIRS_SHOWN, PAIRS_SHOWN));
    (!sim.pairs.is_empty()).then(|| section.only_in(Media { page: false, ..Media::ALL }))
}

/// The pairs at each end, in few enough columns for a phone.
pub(super) fn pairs_on_page(lang: Language, sim: &Simulation) -> Option<Section> {
    let all = sim.pairs.len();
    let ends = sim.pairs.iter().enumerate().filter(|&(nth, _)| nth < PAIRS_SHOWN || nth + PAIRS_SHOWN >= all);
    let table = Table::new(
        heads(lang, ["head-pair", "head-gain", "head-wins", "head-expected"]),
        ends.map(|(_, pair)| pair_row(lang, pair)),
    );
    let more =
        if all > table.rows.len() { say!(lang, "sim-pairs-ends", pairs = all.to_string()) } else { String::new() };
    let note = lang.sentences([lang.text("sim-pairs-note"), more]);
    (all > 0).then(|| Section::table(lang.text("sim-pairs"), note, table).wide().only_in(Media::PAGE))
}

fn pair_row(lang: Language, HeroPair { names: [one, other], lineups, win, interval, expected, .. }: &HeroPair) -> Row {
    let ([share, ends], gain) = (rate(lang, *win, Some(*interval)), win - expected);
    let gain =
        Cell::number(gain, format!("{:+.1}", 100.0 * gain)).tone(if gain > 0.0 { Tone::Good } else { Tone::Bad });
    let expected = Cell::number(expected, percent(*expected, 1));
    Row::new(format!("{one} + {other}"), [gain, share, expected, ends, Cell::number(lineups, thousands(*lineups))])
}
