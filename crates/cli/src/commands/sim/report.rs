//! A batch's answer, for people.

use turnwright::lab::{Simulation, UnitFigures};
use turnwright::words::{between, count, estimate, figure, list, percent, places, thousands};

use crate::figures::bar;
use crate::terminal::{Screen, Table, Text};

/// A longer table shows its start, and leaves the rest to `--json`.
const MOST_ROWS: usize = 40;
const BAR: usize = 20;

pub fn print(title: &str, answer: &Simulation, screen: &mut Screen) {
    let dice = answer.seed.map_or("all alike, since nothing is random".into(), |seed| format!("seed {}", seed.0));
    let partial = Text::from(if answer.partial { "  (partial)" } else { "" }).bad();
    screen.line(Text::from(title).bold() + format!(": {}, {dice}", count(answer.fights, "fight")) + partial);
    let units = if answer.ranking.is_empty() { units(answer) } else { ranking(answer) };
    for table in [Some(outcomes(answer)), spreads(answer), Some(units)].into_iter().flatten() {
        screen.blank();
        screen.table(&table);
    }
    if !answer.unused_skills.is_empty() {
        screen.blank();
        screen.line(Text::from("never used").bad() + format!(": {}", list(&answer.unused_skills)));
    }
    if answer.seed.is_some() {
        screen.blank();
        screen.line(Text::from("Intervals are at 95%. To see fight #N, give this seed and --fight N.").dim());
    }
}

fn outcomes(answer: &Simulation) -> Table {
    let mut table = Table::new(["", "share", "interval", "fights", "first", ""]).right([1, 3, 4]);
    let places = answer.interval.iter().map(|(_, &interval)| places(interval)).max().unwrap_or(1);
    let (counts, examples) = (&answer.counts, &answer.examples);
    let wins = answer.interval.iter().zip(counts.win.iter()).zip(examples.win.iter());
    let wins = wins
        .map(|(((side, &interval), (_, &fights)), (_, &first))| (format!("{side} win"), Some(interval), fights, first));
    let others = [("draw", counts.draw, examples.draw), ("unfinished", counts.unfinished, examples.unfinished)];
    let others =
        others.into_iter().filter(|other| other.1 > 0).map(|(name, fights, first)| (name.into(), None, fights, first));
    for (name, interval, fights, first) in wins.chain(others) {
        let share = fights as f64 / answer.fights as f64;
        let interval = interval.filter(|_| answer.seed.is_some());
        table.row([
            Text::from(name),
            Text::from(percent(share, places)).bold(),
            interval.map(|interval| between(interval, |end| percent(end, places))).unwrap_or_default().into(),
            thousands(fights).into(),
            Text::from(first.map(|first| format!("#{first}")).unwrap_or_default()).dim(),
            bar(share, BAR).into(),
        ]);
    }
    table
}

fn spreads(answer: &Simulation) -> Option<Table> {
    let mut table = Table::new(["", "mean", "interval", "deviation", "least", "", "most", ""]).right([1, 3, 4, 6]);
    for (name, spread) in answer.spread.iter() {
        table.row([
            Text::from(name),
            Text::from(estimate((*answer.mean.get(name)?)?)).bold(),
            between(spread.interval, estimate).into(),
            estimate(spread.deviation).into(),
            figure(&spread.least).into(),
            Text::from(format!("#{}", spread.least_at)).dim(),
            figure(&spread.most).into(),
            Text::from(format!("#{}", spread.most_at)).dim(),
        ]);
    }
    (!answer.spread.is_empty()).then_some(table)
}

fn units(answer: &Simulation) -> Table {
    let mut table = Table::new(["in an average fight", "side", "survives", "uses", "damage", "healing"]).right(2..6);
    for unit in answer.units.iter().take(MOST_ROWS) {
        let UnitFigures { name, side, survival, damage, healing, .. } = unit;
        let survives = survival.map(|share| percent(share, 1)).unwrap_or_default();
        let cells = [side.clone().unwrap_or_default(), survives, String::new(), amount(*damage), amount(*healing)];
        table.row([Text::from(name).bold()].into_iter().chain(cells.map(Text::from)));
        for skill in &unit.skills {
            let uses = if skill.uses > 0.0 { estimate(skill.uses).into() } else { Text::from("never").bad() };
            let [damage, healing] = [skill.damage, skill.healing].map(|figure| amount(figure).into());
            table.row([format!("  {}", skill.label).into(), Text::default(), Text::default(), uses, damage, healing]);
        }
    }
    with_rest(table, answer.units.len())
}

fn ranking(answer: &Simulation) -> Table {
    let mut table = Table::new(["hero", "wins", "interval", "line-ups", ""]).right([1, 3]);
    for rank in &answer.ranking {
        let interval = between(rank.interval, |end| percent(end, 1));
        table.row([rank.hero.clone(), percent(rank.win, 1), interval, thousands(rank.lineups), bar(rank.win, BAR)]);
    }
    table
}

fn with_rest(mut table: Table, rows: usize) -> Table {
    if rows > MOST_ROWS {
        table.row([Text::from(format!("{} more in --json", thousands((rows - MOST_ROWS) as u64))).dim()]);
    }
    table
}

fn amount(figure: f64) -> String {
    if figure == 0.0 { String::new() } else { estimate(figure) }
}
