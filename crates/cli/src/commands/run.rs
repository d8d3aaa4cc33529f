//! `run`: one fight, by tactics or a plan.

use std::path::{Path, PathBuf};

use turnwright::request::{Body, LogKind, PlanText, Ran, Request, Run, Source, Staged};
use turnwright::{Budget, Error, Result};

use super::sim::DrawFlags;
use crate::context::{Context, Exit};
use crate::flags::{FightFlags, ThinkFlags};
use crate::output_file::OutputFile;
use crate::report::HtmlFlag;
use crate::story::{Story, StoryFlags};

const DRAW_HELP: &str = "Draw this side's units at random, as `sim` does for the same --seed and --fight; may repeat";

#[derive(clap::Args)]
#[command(mut_arg("draw", |flag| flag.help(DRAW_HELP)))]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
    /// The moves: names or labels between commas (skill@target to aim), or a file of them or of solve's JSON
    #[arg(long, value_name = "STEPS")]
    plan: Option<String>,
    /// Have a saved policy play its sides, in place of their tactics
    #[arg(long, value_name = "FILE", conflicts_with = "plan")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    think: ThinkFlags,
    /// Run this fight of the batch that `sim` runs with --seed, counting from 0
    #[arg(long = "fight", value_name = "INDEX", requires = "seed")]
    index: Option<u64>,
    #[command(flatten)]
    draw: DrawFlags,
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
    pub story: StoryFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request = Run {
        start: args.fight.start(context),
        plan: args.plan.as_deref().map(|steps| read_plan(steps, context)).transpose()?,
        policy: args.policy.map(|path| Source::File { path }),
        thinking: args.think.thinking()?,
        fight: args.index,
        lineups: args.draw.lineups(),
        ..Run::default()
    };
    fight(&args.fight, request, &args.output, &args.html, context)
}

/// Runs one fight, and puts out all that the flags ask for.
pub fn fight(game: &FightFlags, request: Run, args: &OutputFlags, html: &HtmlFlag, context: &Context) -> Result<Exit> {
    let (page, mut log) = (html.open()?, args.log.as_deref().map(OutputFile::create).transpose()?);
    let record = log.as_ref().map(|_| if args.compact { LogKind::Compact } else { LogKind::Full });
    let request = Request::Run(Run { record, explain: args.story.explain && context.flags.json, ..request });
    let mut env = context.environment(game.subject()?);
    env.log = log.as_mut().map(|file| file as _);
    let (answer, begun) = (request.answer(&mut env), env.begun.take());
    drop(env);

    // A fight that ran out of time or steps would only do so again, and more slowly.
    let has_failed = matches!(answer, Err(Error::BadInput(_) | Error::Budget(Budget::Size, _)));
    if has_failed && !context.flags.json && !log.as_ref().is_some_and(OutputFile::has_failed) {
        begun.iter().for_each(|staged| tell_until_failure(staged, args.story, context));
    }
    let answer = answer?;
    log.map(OutputFile::commit).transpose()?;
    answer.notes.iter().for_each(|note| context.note(note));
    // The page of one fight is its replay, and has no report.
    page.write(&answer, &Default::default(), context)?;
    match &answer.body {
        Body::Run(ran) if !context.flags.json => tell(ran, args.story, context)?,
        _ => context.answer(&answer, |_| {})?,
    }
    Ok(Exit::Answered)
}

fn read_plan(steps: &str, context: &Context) -> Result<PlanText> {
    let path = Path::new(steps);
    let is_named_like_a_file =
        path.extension().is_some_and(|end| ["json", "txt", "plan"].iter().any(|known| end == *known));
    if !is_named_like_a_file && (!path.exists() || path.is_dir()) {
        return Ok(PlanText { name: "--plan".into(), text: steps.into() });
    }
    let (text, note) = turnwright::read_text(path)?;
    note.into_iter().for_each(|note| context.note(note));
    Ok(PlanText { name: steps.into(), text })
}

/// Fights again, with events. The first run had none, so a long fight costs no more than the part that is told.
fn tell(Ran { staged, outcome, .. }: &Ran, flags: StoryFlags, context: &Context) -> Result<()> {
    let mut fight = staged.game.fight(&staged.setup, context.control())?;
    let (mut story, mut screen) = (Story::new(fight.header(), flags, context.flags.lang), context.screen());
    let told = staged.follow(&mut fight, |moment| {
        story.tell(moment.event, moment.board, &mut screen);
        if story.wants_more(&screen) { Ok(()) } else { Err(Budget::Cancelled.into()) }
    });
    if story.wants_more(&screen) {
        told?;
    }
    story.finish(&outcome.listed(context.control())?, &mut screen);
    screen.finish()
}

/// Tells what led up to a failure. The caller reports that failure, so no error here may take its place.
fn tell_until_failure(staged: &Staged, flags: StoryFlags, context: &Context) {
    let Ok(mut fight) = staged.game.fight(&staged.setup, context.control()) else { return };
    let (mut story, mut screen) = (Story::new(fight.header(), flags, context.flags.lang), context.screen());
    let _ = staged.follow(&mut fight, |moment| {
        story.tell(moment.event, moment.board, &mut screen);
        story.skip_middle();
        if screen.is_closed() { Err(Budget::Cancelled.into()) } else { Ok(()) }
    });
    story.break_off(fight.header().seed, &mut screen);
    let _ = screen.finish();
}
