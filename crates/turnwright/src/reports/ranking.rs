//! The part of a batch's report that ranks the heroes of random line-ups.

use turnwright_report::{Cell, Look, Media, Row, Section, Table, Tone};

use super::rate;
use crate::lab::{HeroPair, HeroRank, Simulation};
use crate::words::{count, percent, thousands};

/// How many pairs a terminal or a page shows from each end.
const PAIRS_SHOWN: usize = 8;
/// More heroes than this are shown as rows, which take less room.
const MOST_GAUGES: usize = 12;

const PAIRS_TITLE: &str = "Better or worse together";
const PAIRS_NOTE: &str = "The gain is in points of win rate, over what their results apart would predict. \
                          Only pairs whose gain or loss is too large for chance are listed.";

/// It names only heroes whose rates are clear of the mean. It is `None` if no line-ups were drawn.
pub(super) fn headline(sim: &Simulation) -> Option<String> {
    let [best, .., worst] = &sim.ranking[..] else { return None };
    let [high, low] = [best, worst].map(|rank| percent(rank.win, 1));
    Some(match (best.clear, worst.clear) {
        (true, true) => {
            format!("Line-ups with {} win most often, at {high}, and with {} least, at {low}.", best.name, worst.name)
        }
        (true, false) => format!("Line-ups with {} win most often, at {high}.", best.name),
        (false, true) => format!("Line-ups with {} win least often, at {low}.", worst.name),
        (false, false) => {
            let each = sim.ranking.iter().map(|rank| rank.lineups).sum::<u64>() / sim.ranking.len() as u64;
            format!("No hero is clearly the best or the worst, with about {} for each.", count(each, "line-up"))
        }
    })
}

pub(super) fn heroes(sim: &Simulation) -> Option<Section> {
    let has_keys = sim.ranking.iter().any(|rank| rank.name != rank.hero);
    let row = |rank: &HeroRank| {
        let [share, ends] = rate(rank.win, Some(rank.interval));
        let lineups = Cell::number(rank.lineups, thousands(rank.lineups));
        let key = Cell::from(if has_keys { rank.hero.as_str() } else { "" }).tone(Tone::Faint);
        Row::new(rank.name.as_str(), [share, ends, lineups, key])
    };
    let table = Table::new(["hero", "wins", "interval", "line-ups", "key"], sim.ranking.iter().map(row));
    let note = "How often the line-ups with each hero won, with the 95% interval.";
    let table =
        table.look(if sim.ranking.len() > MOST_GAUGES { Look::Rows } else { Look::Gauges }).without_empty_columns();
    (!sim.ranking.is_empty()).then(|| Section::table("Heroes by win rate", note, table).wide())
}

/// Every pair, for a terminal or a spreadsheet.
pub(super) fn pairs(sim: &Simulation) -> Option<Section> {
    let table =
        Table::new(["pair", "gain", "wins", "expected", "interval", "line-ups"], sim.pairs.iter().map(pair_row));
    let section = Section::table(PAIRS_TITLE, PAIRS_NOTE, table.excerpt(PAIRS_SHOWN, PAIRS_SHOWN));
    (!sim.pairs.is_empty()).then(|| section.only_in(Media { page: false, ..Media::ALL }))
}

/// The pairs at each end, in few enough columns for a phone.
pub(super) fn pairs_on_page(sim: &Simulation) -> Option<Section> {
    let all = sim.pairs.len();
    let ends = sim.pairs.iter().enumerate().filter(|&(nth, _)| nth < PAIRS_SHOWN || nth + PAIRS_SHOWN >= all);
    let table = Table::new(["pair", "gain", "wins", "expected"], ends.map(|(_, pair)| pair_row(pair)));
    let more =
        if all > table.rows.len() { format!(" These are the best and the worst of {all}.") } else { String::new() };
    (all > 0).then(|| Section::table(PAIRS_TITLE, format!("{PAIRS_NOTE}{more}"), table).wide().only_in(Media::PAGE))
}

fn pair_row(HeroPair { names: [one, other], lineups, win, interval, expected, .. }: &HeroPair) -> Row {
    let ([share, ends], gain) = (rate(*win, Some(*interval)), win - expected);
    let gain =
        Cell::number(gain, format!("{:+.1}", 100.0 * gain)).tone(if gain > 0.0 { Tone::Good } else { Tone::Bad });
    let expected = Cell::number(expected, percent(*expected, 1));
    Row::new(format!("{one} + {other}"), [gain, share, expected, ends, Cell::number(lineups, thousands(*lineups))])
}
