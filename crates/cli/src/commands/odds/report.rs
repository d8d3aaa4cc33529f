//! The odds, for people.

use turnwright::odds::{Best, Figure, Objective, Odds, Opening, Question, Survivors};
use turnwright::words::{count, excerpt, list};

use super::chart::{self, Row};
use crate::figures::bar;
use crate::terminal::{Screen, Table, Text};

const BAR: usize = 30;

/// A longer table shows its likeliest rows, and leaves the rest to `--json`.
const MOST_ROWS: usize = 12;

/// A longer fraction has a line of its own.
const SHORT_FRACTION: usize = 24;

pub fn print(title: &str, odds: &Odds, question: &Question, screen: &mut Screen) {
    let play = match (&odds.best, &question.policy) {
        (Some(best), _) => format!(", with {} playing {}", list(&best.sides), aim(&best.objective)),
        (None, Some(policy)) => format!(", with {} following the policy", list(policy.sides())),
        (None, None) => String::new(),
    };
    screen.line(Text::from(title).bold() + play);
    let wins = odds.win.iter().map(|(side, chance)| (format!("{side} win"), chance));
    let others = [("draw", &odds.draw), ("never ends", &odds.endless)].map(|(name, chance)| (name.to_owned(), chance));
    let outcomes: Vec<_> = wins.chain(others.into_iter().filter(|(_, chance)| !chance.is_zero())).collect();
    figures(&outcomes, |chance| [Text::from(chance.percent(4)).bold(), bar(chance.to_f64(), BAR).into()], screen);
    if let Some(mean) = &odds.mean {
        let means: Vec<_> = mean.iter().map(|(name, mean)| (format!("mean {name}"), mean)).collect();
        figures(&means, |mean| [Text::from(mean.to_string()).bold(), Text::default()], screen);
    }
    if let Some((best, opening)) = odds.best.as_ref().and_then(|best| Some((best, best.opening.as_ref()?))) {
        screen.blank();
        openings(best, opening, odds, screen);
    }
    let charts = odds.distributions.iter().map(|(name, distribution)| chart::distribution(name, distribution));
    for table in [survivors(odds), units(odds)].into_iter().flatten().chain(charts) {
        screen.blank();
        screen.table(&table);
    }
    let bound = if odds.error == 0.0 { "exact".into() } else { format!("within {:.0e}", odds.error * 1.5) };
    let more = if question.distributions.is_empty() { " --distribution charts rounds or a measure." } else { "" };
    screen.blank();
    screen.line(Text::from(format!("From {}, {bound}.{more}", count(odds.states, "position"))).dim());
}

fn aim(objective: &Objective) -> String {
    let way = if matches!(objective, Objective::Minimize(_)) { "least" } else { "most" };
    objective.measure().map_or("to win".into(), |measure| format!("for the {way} {measure}"))
}

/// A table of figures, each with its fraction if it has one.
fn figures(rows: &[(String, &Figure)], show: impl Fn(&Figure) -> [Text; 2], screen: &mut Screen) {
    let fraction = |figure: &Figure| figure.exact().filter(|exact| !exact.is_whole()).map(ToString::to_string);
    let longest = rows.iter().filter_map(|(_, figure)| fraction(figure)).map(|text| text.len()).max().unwrap_or(0);
    let are_short = longest <= SHORT_FRACTION;
    let mut table = Table::default().right([1]);
    for (name, figure) in rows {
        let [shown, bar] = show(figure);
        let fraction = (longest > 0 && are_short).then(|| fraction(figure).unwrap_or_default().into());
        table.row([Text::from(name), shown].into_iter().chain(fraction).chain([bar]));
    }
    screen.blank();
    for (line, (_, figure)) in table.lines().zip(rows) {
        screen.line(line);
        fraction(figure).filter(|_| !are_short).into_iter().for_each(|fraction| screen.line(format!("  = {fraction}")));
    }
}

fn openings(best: &Best, opening: &Opening, odds: &Odds, screen: &mut Screen) {
    let measure = best.objective.measure();
    let (heading, is_chance) = (measure.map_or("wins".into(), |measure| format!("mean {measure}")), measure.is_none());
    let name = |id: usize| odds.units.iter().find(|unit| unit.unit == id).map(|unit| format!(" ({})", unit.name));
    let mut table = Table::new(["opening move", &heading, ""]).right([1]);
    for one in &opening.moves {
        let has_rivals = opening.moves.iter().filter(|other| other.step.name() == one.step.name()).count() > 1;
        let (target, label) = (one.step.target().filter(|_| has_rivals), one.step.label());
        let words = match (one.step.prompt(), target) {
            (Some(prompt), _) => format!("{prompt}: {label}"),
            (None, Some(target)) => format!("{label}@{target}"),
            (None, None) => label,
        } + &target.or(one.step.chosen_unit()).and_then(name).unwrap_or_default();
        let value = one.value.as_ref().map(|value| if is_chance { value.percent(4) } else { value.to_string() });
        let mark = Text::from(if one.best { "best" } else { "" }).good();
        table.row([words.into(), value.unwrap_or("may never end".into()).into(), mark]);
    }
    screen.table(&table);
    if !opening.after.is_empty() {
        let rolls = list(opening.after.iter().map(|rolled| format!("{} = {}", rolled.roll, rolled.outcome)));
        screen.line(Text::from(format!("Dice come first. This is the choice after {}.", excerpt(&rolls, 200))).dim());
    }
}

/// Nothing if it would only repeat who wins.
fn survivors(odds: &Odds) -> Option<Table> {
    let mut likeliest: Vec<&Survivors> = odds.survivors.iter().collect();
    likeliest.sort_by(|a, b| b.chance.to_f64().total_cmp(&a.chance.to_f64()));
    let row = |survivors: &&Survivors| {
        let sides = survivors.alive.iter().filter(|(_, alive)| **alive > 0);
        let label = list(sides.map(|(side, alive)| format!("{alive} of {side}")));
        let label = if label.is_empty() { "nobody".into() } else { label };
        Row { label, chance: survivors.chance.to_f64(), shown: survivors.chance.percent(2) }
    };
    let mut table = chart::bars("survivors", &likeliest.iter().take(MOST_ROWS).map(row).collect::<Vec<_>>());
    if likeliest.len() > MOST_ROWS {
        table.row([Text::from(format!("{} more in --json", likeliest.len() - MOST_ROWS)).dim()]);
    }
    (likeliest.len() > odds.win.iter().count()).then_some(table)
}

fn units(odds: &Odds) -> Option<Table> {
    let mut table = Table::new(["unit", "side", "survives"]).right([2]);
    odds.units.iter().for_each(|unit| table.row([&unit.name, &unit.side, &unit.survives.percent(2)]));
    (odds.units.len() > odds.win.iter().count()).then_some(table)
}
