//! Better help than clap's own for a wrong command line.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Error};
use turnwright::request::Ask;

/// The same error. If it is of a flag that belongs inside the command's `--ask`, it says so.
pub fn with_help(mut error: Error) -> Error {
    if let Some(help) = help_with_ask(&error) {
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![help.into()]));
    }
    error
}

fn help_with_ask(error: &Error) -> Option<String> {
    let (ErrorKind::UnknownArgument, ContextValue::String(flag)) = (error.kind(), error.get(ContextKind::InvalidArg)?)
    else {
        return None;
    };
    let words: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let cli = crate::Cli::command();
    let command = words.iter().find_map(|word| cli.find_subcommand(word))?;
    command.get_arguments().find(|argument| argument.get_id() == "ask")?;
    let at = words.iter().position(|word| word.starts_with(flag))?;
    Ask::help_with(&words[at], words.get(at + 1).map(String::as_str))
}
