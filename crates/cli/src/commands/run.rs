//! `run`: one fight, by tactics or a plan.

use std::path::{Path, PathBuf};

use serde::Serialize;
use turnwright::words::count;
use turnwright::{Budget, Error, Event, Game, Moment, Narrator, Outcome, Plan, Record, Result, Run, Setup, Working};

use crate::context::{Context, Exit};
use crate::flags::FightFlags;
use crate::html::{HtmlFlag, Page};
use crate::output_file::OutputFile;
use crate::story::{Story, StoryFlags};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
    /// The moves: names or labels between commas (skill@target to aim), or a file of them or of solve's JSON
    #[arg(long, value_name = "STEPS")]
    plan: Option<String>,
    /// Have a saved policy play its sides, in place of their tactics
    #[arg(long, value_name = "FILE", conflicts_with = "plan")]
    policy: Option<PathBuf>,
    /// Run this fight of the batch that `sim` runs with --seed, counting from 0
    #[arg(long = "fight", value_name = "INDEX", requires = "seed")]
    index: Option<u64>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    html: HtmlFlag,
}

/// How one fight is logged and told.
#[derive(clap::Args)]
pub struct OutputFlags {
    /// Write the fight's log here
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Make the log compact: only the line-ups, the seed, the free choices and the result
    #[arg(long, requires = "log")]
    compact: bool,
    #[command(flatten)]
    story: StoryFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let page = args.html.open()?;
    let (game, setup) = args.fight.load(context)?;
    let mut setup = Setup { fight: args.index.unwrap_or(0), ..setup };
    let mut plan = args.plan.as_deref().map(read_plan).transpose()?;
    if let Some(path) = &args.policy {
        let followed = game.follow(&super::odds::open_policy(path, &game, context)?, &setup, context.control())?;
        (setup, plan) = (followed.0, Some(followed.1));
    }
    if plan.is_none() && !setup.sides.is_empty() {
        return Err(Error::bad_input("--side names the sides that --plan chooses for, and there is no --plan"));
    }
    fight(game, &setup, plan, &args.output, page, context)
}

/// Runs one fight, and puts out all that the flags ask for.
pub fn fight(
    game: Game,
    setup: &Setup,
    plan: Option<Plan>,
    args: &OutputFlags,
    page: Page,
    context: &Context,
) -> Result<Exit> {
    let (setup, control) = (&game.settle(setup, plan.as_ref()), context.control());
    let mut log = args.log.as_deref().map(OutputFile::create).transpose()?;
    let record = if args.compact { Record::Compact } else { Record::Full };
    let ran = match &mut log {
        None => game.run(setup, plan.as_ref(), control),
        Some(file) => game.run_logged(setup, plan.as_ref(), record, file, control),
    };
    // A fight that ran out of time or steps would only do so again, and more slowly.
    let has_failed = matches!(ran, Err(Error::BadInput(_) | Error::Budget(Budget::Size, _)));
    if has_failed && !context.flags.json && !log.as_ref().is_some_and(OutputFile::has_failed) {
        tell_until_failure(&game, setup, plan.as_ref().unwrap_or(&Plan::default()), args.story, context);
    }
    let run = ran?;
    log.map(OutputFile::commit).transpose()?;
    if run.unused_steps > 0 {
        context.note(format!("the fight ended with {} of the plan left over", count(run.unused_steps as u64, "step")));
    }
    page.replay(&game, &run.setup, plan.as_ref(), context.control())?;
    let plan = plan.unwrap_or_default();
    match (context.flags.json, args.story.explain) {
        (true, false) => context.answer(&run.outcome, |_| {})?,
        (true, true) => explain_as_json(&game, &run, &plan, context)?,
        (false, _) => tell(&game, &run, &plan, args.story, context)?,
    }
    // Freeing a large roster unit by unit takes longer than printing it, and the process is about to end.
    std::mem::forget((game, run));
    Ok(Exit::Answered)
}

fn read_plan(steps: &str) -> Result<Plan> {
    let path = Path::new(steps);
    let is_named_like_a_file =
        path.extension().is_some_and(|end| ["json", "txt", "plan"].iter().any(|known| end == *known));
    if !is_named_like_a_file && (!path.exists() || path.is_dir()) {
        return Plan::parse("--plan", steps);
    }
    let text = String::from_utf8(turnwright::read_file(path)?);
    Plan::parse(steps, &text.map_err(|_| Error::bad_input(format!("{steps} is not UTF-8 text")))?)
}

/// Fights again, with events. The first run had none, so a long fight costs no more than the part that is told.
fn tell(game: &Game, run: &Run, plan: &Plan, flags: StoryFlags, context: &Context) -> Result<()> {
    let mut fight = game.fight(&run.setup, context.control())?;
    let (mut story, mut screen) = (Story::new(fight.header(), flags), context.screen());
    let told = fight.follow(plan, |moment| {
        story.tell(moment.event, moment.board, &mut screen);
        if story.wants_more(&screen) { Ok(()) } else { Err(Budget::Cancelled.into()) }
    });
    if story.wants_more(&screen) {
        told?;
    }
    story.finish(&run.outcome, &mut screen);
    screen.finish()
}

/// Tells what led up to a failure. The caller reports that failure, so no error here may take its place.
fn tell_until_failure(game: &Game, setup: &Setup, plan: &Plan, flags: StoryFlags, context: &Context) {
    let Ok(mut fight) = game.fight(setup, context.control()) else { return };
    let (mut story, mut screen) = (Story::new(fight.header(), flags), context.screen());
    let _ = fight.follow(plan, |moment| {
        story.tell(moment.event, moment.board, &mut screen);
        story.skip_middle();
        if screen.is_closed() { Err(Budget::Cancelled.into()) } else { Ok(()) }
    });
    story.break_off(fight.header().seed, &mut screen);
    let _ = screen.finish();
}

#[derive(Serialize)]
struct Explained<'a> {
    #[serde(flatten)]
    outcome: &'a Outcome,
    explained: Vec<Figure>,
}

#[derive(Serialize)]
struct Figure {
    round: u64,
    event: &'static str,
    source: Option<usize>,
    target: usize,
    #[serde(flatten)]
    working: Working,
}

fn explain_as_json(game: &Game, run: &Run, plan: &Plan, context: &Context) -> Result<()> {
    let mut fight = game.fight(&run.setup, context.control())?;
    let (mut narrator, mut explained) = (Narrator::new(fight.header()), Vec::new());
    let most = context.control().max_memory / (4 * size_of::<Figure>() as u64);
    fight.follow(plan, |Moment { event, board, .. }| {
        narrator.tell(event);
        if let (Event::Damage(hit) | Event::Heal(hit), Some(working)) = (event, narrator.working().cloned()) {
            let (round, event) =
                (board.round().unwrap_or(0), if let Event::Heal(_) = event { "heal" } else { "damage" });
            explained.push(Figure { round, event, source: hit.source, target: hit.target, working });
        }
        if explained.len() as u64 > most { Err(Budget::Memory.into()) } else { Ok(()) }
    })?;
    context.answer(&Explained { outcome: &run.outcome, explained }, |_| {})
}
