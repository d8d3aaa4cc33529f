//! `compare`: two versions of a game on the same seeds.

use std::path::PathBuf;

use clap::{ArgGroup, ValueHint};
use turnwright::lab::{Comparison, Difference};
use turnwright::words::{between, count, estimate, percent, places, signed};
use turnwright::{Result, Setup};

use crate::ask::SizeFlags;
use crate::context::{Context, Exit};
use crate::figures::exit;
use crate::flags::{GameFlags, ParamFlags};
use crate::html::HtmlFlag;
use crate::terminal::{Screen, Table, Text};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("change").required(true).multiple(true))]
#[command(override_usage = "turnwright compare [OPTIONS] <GAME> <AFTER | --with NAME=VALUE | --with-params FILE>")]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// The second version's game file; --params and --set apply to both [default: the same game]
    #[arg(value_hint = ValueHint::AnyPath, group = "change")]
    after: Option<String>,
    /// Set one param in the second version only; may repeat
    #[arg(long, value_name = "NAME=VALUE", group = "change")]
    with: Vec<String>,
    /// Set params from a file in the second version only
    #[arg(long, value_name = "FILE", group = "change")]
    with_params: Vec<PathBuf>,
    #[command(flatten)]
    size: SizeFlags,
    #[command(flatten)]
    html: HtmlFlag,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let page = args.html.open()?;
    let before = args.game.load()?;
    let mut after = args.after.map_or_else(|| Ok(before.params()), |game| args.game.params.open(&game))?;
    ParamFlags { params: args.with_params, set: args.with }.apply(&mut after)?;
    let batch = args.size.batch(Setup { seed: context.flags.seed, ..Setup::default() }, None);
    let answer = before.compare(&after.bind()?, &batch, context.control())?;
    page.report(before.title(), answer.seed, |report| report.comparison(&answer))?;
    context.answer(&answer, |screen| print(&answer, screen))?;
    Ok(exit(answer.stopped, context))
}

fn print(answer: &Comparison, screen: &mut Screen) {
    let versions = [&answer.before, &answer.after];
    let seed = answer.seed.map(|seed| format!(", seed {}", seed.0)).unwrap_or_default();
    let partial = Text::from(if answer.partial { "  (partial)" } else { "" }).bad();
    screen.line(Text::from(format!("{} of each version{seed}", count(answer.fights, "fight"))) + partial);
    screen.blank();

    let mut table = Table::new(["", "before", "after", "change", "interval", "first"]).right([1, 2, 3, 5]);
    let places = answer.win.iter().map(|(_, change)| places(change.interval)).max().unwrap_or(1);
    let share = |share: f64| percent(share, places);
    let points = |change: f64| format!("{:+.places$}%", 100.0 * change);
    for (side, change) in answer.win.iter() {
        table.row(row(&format!("{side} win"), versions.map(|it| it.win.get(side).copied().map(share)), change, points));
    }
    if versions.iter().any(|version| version.draw > 0.0) {
        table.row(row("draw", versions.map(|it| Some(share(it.draw))), &answer.draw, points));
    }
    for (name, change) in answer.mean.iter() {
        table.row(row(name, versions.map(|it| it.mean.get(name).copied().flatten().map(estimate)), change, signed));
    }
    if versions.iter().any(|version| version.unfinished > 0.0) {
        table.row(["unfinished".into()].into_iter().chain(versions.map(|it| share(it.unfinished))));
    }
    screen.table(&table);
    screen.blank();
    screen.line(
        Text::from("* marks a change whose 95% interval leaves out 0. `first` is the first fight that differs.").dim(),
    );
}

fn row(name: &str, figures: [Option<String>; 2], difference: &Difference, show: impl Fn(f64) -> String) -> [Text; 6] {
    let [before, after] = figures.map(|figure| figure.unwrap_or_default().into());
    let change = Text::from(show(difference.change));
    let change = if difference.clear { change.bold() + "*" } else { change + " " };
    let first = Text::from(difference.example.map(|fight| format!("#{fight}")).unwrap_or_default()).dim();
    [name.into(), before, after, change, between(difference.interval, show).into(), first]
}
