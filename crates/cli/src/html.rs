//! `--html`: the answer as a page.

use std::borrow::Cow;
use std::path::PathBuf;

use turnwright::{Control, Game, Plan, ReplayPage, Report, Result, Setup, Wide};

use crate::output_file::OutputFile;

#[derive(clap::Args)]
pub struct HtmlFlag {
    /// Also write the answer here, as one HTML file that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// Where the page goes, if one was asked for.
pub struct Page(Option<OutputFile>);

impl HtmlFlag {
    /// Call it before the work, so that a path that can't be written wastes none.
    pub fn open(&self) -> Result<Page> {
        self.html.as_deref().map(OutputFile::create).transpose().map(Page)
    }
}

impl Page {
    pub fn is_wanted(&self) -> bool {
        self.0.is_some()
    }

    /// Writes the replay of the fight that `setup` and `plan` give.
    pub fn replay(self, game: &Game, setup: &Setup, plan: Option<&Plan>, control: &Control) -> Result<()> {
        let Some(file) = self.0 else { return Ok(()) };
        file.fill(ReplayPage::of_run(game, setup, plan, control)?.html.as_bytes())
    }

    /// Writes a report about the game with this title. `seed` is the one that the answer used.
    pub fn report(self, game: &str, seed: Option<Wide>, make: impl FnOnce(Report<'_>) -> String) -> Result<()> {
        let Some(file) = self.0 else { return Ok(()) };
        let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
        file.fill(make(Report::new(game, &command(arguments.collect(), seed))).as_bytes())
    }
}

/// The command line, with the seed if it was drawn.
fn command(mut arguments: Vec<String>, seed: Option<Wide>) -> String {
    if let Some(Wide(seed)) = seed.filter(|_| !arguments.iter().any(|argument| argument.contains("--seed"))) {
        let end_of_flags = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
        arguments.splice(end_of_flags..end_of_flags, ["--seed".into(), seed.to_string()]);
    }
    arguments.iter().fold("turnwright".into(), |line, argument| line + " " + &quoted(argument))
}

/// `shlex` alone would quote every `name=value`, which no shell needs.
fn quoted(argument: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_=.,:/@%+".contains(letter);
    match !argument.is_empty() && argument.chars().all(is_plain) {
        true => argument.into(),
        false => shlex::try_quote(argument).unwrap_or(argument.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_can_be_pasted_and_keeps_its_seed() {
        let line = |arguments: &[&str]| command(arguments.iter().map(|it| it.to_string()).collect(), Some(Wide(7)));
        assert_eq!(line(&["sim", "my $game", "--set", "hp=1/2"]), "turnwright sim 'my $game' --set hp=1/2 --seed 7");
        assert_eq!(line(&["sweep", "--ask", "sim --seed 7"]), "turnwright sweep --ask 'sim --seed 7'");
    }
}
