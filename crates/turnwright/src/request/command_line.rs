//! A question as a line for a terminal.

use std::borrow::Cow;

use crate::Wide;

/// The command line, with the seed if it was drawn.
pub fn command_line(mut arguments: Vec<String>, seed: Option<Wide>) -> String {
    if let Some(Wide(seed)) = seed.filter(|_| !arguments.iter().any(|argument| argument.contains("--seed"))) {
        let end_of_flags = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
        arguments.splice(end_of_flags..end_of_flags, ["--seed".into(), seed.to_string()]);
    }
    arguments.iter().fold("turnwright".into(), |line, argument| line + " " + &quoted(argument))
}

/// `shlex` alone would quote every `name=value`, which no shell needs.
pub(super) fn quoted(argument: &str) -> Cow<'_, str> {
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
        let line =
            |arguments: &[&str]| command_line(arguments.iter().map(|it| it.to_string()).collect(), Some(Wide(7)));
        assert_eq!(line(&["sim", "my $game", "--set", "hp=1/2"]), "turnwright sim 'my $game' --set hp=1/2 --seed 7");
        assert_eq!(line(&["sweep", "--ask", "sim --seed 7"]), "turnwright sweep --ask 'sim --seed 7'");
    }
}
