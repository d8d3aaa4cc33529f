//! `teams` and `meta`: searching for line-ups.

use std::num::NonZeroU64;

use turnwright::Result;
use turnwright::lab::number;
use turnwright::request::{Meta, Names, Picking, Request, Teams, parse_count};

use crate::context::{Context, Exit};
use crate::flags::{GameFlags, ThinkFlags, ThinkerFlags};
use crate::report::ReportFlags;

const THINK_HELP: &str =
    "Have both sides look ahead, with at most N playouts for a choice. SIDE=N is for one side, and may repeat";

#[derive(clap::Args)]
pub struct TeamsArgs {
    #[command(flatten)]
    game: GameFlags,
    /// The list or the table that holds the side's line-up
    #[arg(long, value_name = "PARAM")]
    pick: String,
    #[command(flatten)]
    picking: PickingFlags,
    #[command(flatten)]
    thinkers: ThinkerFlags,
    #[command(flatten)]
    report: ReportFlags,
}

#[derive(clap::Args)]
#[command(mut_arg("think", |flag| flag.help(THINK_HELP)))]
pub struct MetaArgs {
    #[command(flatten)]
    game: GameFlags,
    /// The list or the table that holds a side's line-up; give it for each of two sides
    #[arg(long, value_name = "PARAM", required = true)]
    pick: Vec<String>,
    /// Find the best counters to this team, in place of an equilibrium
    #[arg(long, value_name = "KEYS")]
    against: Option<String>,
    #[command(flatten)]
    picking: PickingFlags,
    #[command(flatten)]
    think: ThinkFlags,
    #[command(flatten)]
    report: ReportFlags,
}

#[derive(clap::Args)]
struct PickingFlags {
    /// How many heroes a team has [default: as many as it has now]
    #[arg(long, value_name = "K")]
    size: Option<usize>,
    /// The heroes to pick from: keys or names between commas, or a file if the param is a table [default: the whole catalogue]
    #[arg(long, value_name = "KEYS")]
    pool: Option<String>,
    /// Heroes that every team must have; may repeat
    #[arg(long, value_name = "KEYS", value_delimiter = ',')]
    include: Vec<String>,
    /// What every team must meet, such as 'count(members, it.role == healer) == 1'
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Search the orders in which the members stand, too
    #[arg(long)]
    orders: bool,
    /// How many of the best to report [default: 10 teams, or 5 counters]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// About how many fights the search may take [default: 600k for `teams`, 2M for `meta`; far fewer for thinkers]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count)]
    fights: Option<u64>,
    /// Measure the winner to within this [default: 1%, or 5% for thinkers]
    #[arg(long, value_name = "SHARE", value_parser = |text: &str| number(text).map(|share| share.to_f64()))]
    precision: Option<f64>,
}

impl PickingFlags {
    fn picking(self, pick: Vec<String>, context: &Context) -> Picking {
        let PickingFlags { size, pool, include, condition, orders, top, fights, precision } = self;
        let (pool, include, fights) = (pool.map(Into::into), Some(include.into()), fights.and_then(NonZeroU64::new));
        Picking {
            pick: Names(pick),
            size,
            pool,
            include,
            condition,
            orders,
            top,
            fights,
            precision,
            seed: context.seed(),
        }
    }
}

pub fn teams(TeamsArgs { game, pick, picking, thinkers, report }: TeamsArgs, context: &Context) -> Result<Exit> {
    let (outputs, picking) = (report.open()?, picking.picking(vec![pick], context));
    let request = Request::Teams(Teams { picking, thinking: thinkers.think.thinking()?, sides: Names(thinkers.sides) });
    let answer = outputs.ask(game.subject()?, &request, context)?;
    outputs.write(&answer, context)
}

pub fn meta(MetaArgs { game, pick, against, picking, think, report }: MetaArgs, context: &Context) -> Result<Exit> {
    let (outputs, picking) = (report.open()?, picking.picking(pick, context));
    let request = Request::Meta(Meta { picking, against: against.map(Into::into), thinking: think.thinking()? });
    let answer = outputs.ask(game.subject()?, &request, context)?;
    outputs.write(&answer, context)
}
