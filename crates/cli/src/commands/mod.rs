//! One module for each command.

mod check;
mod compare;
mod completions;
mod import;
mod judge;
mod levels;
mod list;
mod new;
mod odds;
mod play;
mod replay;
mod report;
mod run;
mod schema;
mod show;
mod sim;
mod solve;
mod sweep;
mod tables;
mod teams;
mod tune;
mod upgrade;
mod verify;
mod versus;
mod view;
mod weights;

use clap::Subcommand;
use turnwright::Result;

use crate::context::{Context, Exit};

#[derive(Subcommand)]
pub enum Command {
    /// Run one fight, by tactics or a plan
    Run(run::Args),
    /// Find the best plan, with a proof
    Solve(solve::Args),
    /// Work out the exact odds of a fight with dice, or the best way to play it
    Odds(odds::Args),
    /// Find the best play for both sides, with a proof
    Versus(versus::Args),
    /// Play a fight in the terminal, or from another program with --json
    Play(play::Args),
    /// Check that a log is genuine, by running its fight again
    Verify(verify::Args),
    /// Tell a log's fight, from its events alone
    Replay(replay::Args),
    /// Make a log into a replay for the browser, as one HTML file
    View(view::Args),
    /// Read a contest's input, and print its output, in the layout that the game declares
    Judge(judge::Args),
    /// Run many fights, and report who wins and how
    Sim(sim::Args),
    /// Ask one question over a grid of params
    Sweep(sweep::Args),
    /// Find the values of params that make a fight right
    Tune(tune::Args),
    /// Find what a step in each stat or cell is worth
    Weights(weights::Args),
    /// Run two versions of a game on the same seeds
    Compare(compare::Args),
    /// Find a side's win rate at each level of skill, from its tactics to deep thought
    Levels(levels::Args),
    /// Find the best teams for one side
    Teams(teams::TeamsArgs),
    /// Find the mix of teams that two sides settle on, or the counters to one team
    Meta(teams::MetaArgs),
    /// Answer all the questions that a game file holds, in one report
    Report(report::Args),
    /// Look for mistakes in a game, and run its checks
    Check(check::Args),
    /// Show each table as it was read, with the rows and columns that were left out
    Tables(tables::Args),
    /// List the built-in games and turn orders
    List,
    /// Print a game file, ready to copy and change
    Show(show::Args),
    /// Start a game of your own, as a copy of another with its tables
    New(new::Args),
    /// Make a game from an RPG Maker project
    Import(import::Args),
    /// Move a game file to the latest format, and list the rules that change for it
    Upgrade(upgrade::Args),
    /// Print the JSON Schema of game files
    Schema,
    /// Print a shell's completion script
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Command::Run(args) => run::run(args, context),
            Command::Odds(args) => odds::run(args, context),
            Command::Versus(args) => versus::run(args, context),
            Command::Solve(args) => solve::run(args, context),
            Command::Play(args) => play::run(args, context),
            Command::Verify(args) => verify::run(args, context),
            Command::Replay(args) => replay::run(args, context),
            Command::View(args) => view::run(args, context),
            Command::Judge(args) => judge::run(args, context),
            Command::Sim(args) => sim::run(args, context),
            Command::Sweep(args) => sweep::run(args, context),
            Command::Tune(args) => tune::run(args, context),
            Command::Weights(args) => weights::run(args, context),
            Command::Compare(args) => compare::run(args, context),
            Command::Levels(args) => levels::run(args, context),
            Command::Teams(args) => teams::teams(args, context),
            Command::Meta(args) => teams::meta(args, context),
            Command::Report(args) => report::run(args, context),
            Command::Check(args) => check::run(args, context),
            Command::Tables(args) => tables::run(args, context),
            Command::List => list::run(context),
            Command::Show(args) => show::run(args, context),
            Command::New(args) => new::run(args, context),
            Command::Import(args) => import::run(args, context),
            Command::Upgrade(args) => upgrade::run(args, context),
            Command::Schema => schema::run(context),
            Command::Completions(args) => completions::run(args, context),
        }
    }
}
