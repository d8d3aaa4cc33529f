//! A request as text, such as `odds --best`. Game files hold such text, so it is a released format.
//!
//! No question lists its flags here. `--some-name` sets the option `some_name`, and the option's type says how its
//! value is read.

use serde_json::{Map, Value as Json};

use super::flag_types::{Field, Shape};
use crate::request::Ask;
use crate::words::{excerpt, suggest};

/// A command as text, split into its name and its flags.
pub struct CommandLine {
    pub command: String,
    /// The other words, in order.
    words: Vec<String>,
}

/// The fields of the request that this text spells.
pub fn read(text: &str) -> Result<Map<String, Json>, String> {
    CommandLine::new(text)?.fields()
}

impl CommandLine {
    pub fn new(text: &str) -> Result<CommandLine, String> {
        let mut words = shlex::split(text).ok_or("a quote is not closed")?;
        words.retain(|word| word != "--");
        // Each flag that may come before the command has a value.
        let mut at = 0;
        while let Some(flag) = words.get(at).filter(|word| word.starts_with('-')) {
            at += if split(flag).1.is_some() { 1 } else { 2 };
        }
        if at >= words.len() {
            return Err("it names no command".into());
        }
        Ok(CommandLine { command: words.remove(at), words })
    }

    /// Takes out a flag that is no option of the request, and gives each `NAME=VALUE` that followed it.
    pub fn take_settings(&mut self, flag: &str) -> Result<Vec<(String, String)>, String> {
        let (mut words, mut settings) = (std::mem::take(&mut self.words).into_iter(), Vec::new());
        while let Some(word) = words.next() {
            let setting = match split(&word) {
                (found, attached) if found == flag => attached.map(String::from).or_else(|| words.next()),
                _ => {
                    self.words.push(word);
                    continue;
                }
            };
            let pair = setting.as_deref().and_then(|setting| setting.split_once('='));
            let (name, value) = pair.ok_or(format!("{flag} needs NAME=VALUE"))?;
            settings.push((name.trim().into(), value.into()));
        }
        Ok(settings)
    }

    pub fn fields(&self) -> Result<Map<String, Json>, String> {
        let options = Field::all_of(&self.command)?;
        let mut given: Vec<(&str, Vec<&str>)> = vec![("", Vec::new()); options.len()];
        let mut words = self.words.iter().map(String::as_str).peekable();
        while let Some(word) = words.next() {
            if !word.starts_with('-') {
                return Err(format!("`{}` follows no flag", excerpt(word, 80)));
            }
            let (flag, attached) = split(word);
            let Some(index) = options.iter().position(|option| option.flags.iter().any(|known| known == flag)) else {
                let flags = options.iter().flat_map(|option| &option.flags).map(String::as_str);
                let asks = options.iter().any(|option| option.name == "ask");
                let help = asks.then(|| Ask::help_with(word, words.peek().copied())).flatten();
                let help = help.unwrap_or_else(|| suggest(flag, "flags", flags));
                return Err(format!("there is no flag {} here: {help}", excerpt(flag, 80)));
            };
            let (option, (spelling, values)) = (&options[index], &mut given[index]);
            *spelling = flag;
            values.push(match (option.shape, attached) {
                (Shape::Switch, None) => "",
                (Shape::Switch, Some(_)) => return Err(format!("{flag} takes no value")),
                (_, Some(value)) => value,
                (_, None) => words.next_if(|next| !next.starts_with("--")).ok_or(format!("{flag} needs a value"))?,
            });
            if option.name == "matchups" {
                values.extend(std::iter::from_fn(|| words.next_if(|next| !next.starts_with('-'))));
            }
        }
        let mut fields = Map::from_iter([("do".into(), self.command.as_str().into())]);
        for (option, (flag, values)) in options.iter().zip(given).filter(|(_, (_, values))| !values.is_empty()) {
            fields.insert(option.name.clone(), option.read(&values).map_err(|why| format!("{flag}: {why}"))?);
        }
        Ok(fields)
    }
}

/// A flag, and the value that is joined to it, as in `--seed=1` or `-n500`.
fn split(word: &str) -> (&str, Option<&str>) {
    match word.strip_prefix("-n").filter(|value| !value.is_empty()) {
        Some(value) => ("-n", Some(value.strip_prefix('=').unwrap_or(value))),
        None => word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_released_spelling_is_read() {
        let sim = json!({"do": "sim", "fights": 2000, "seed": "7"});
        let cases = [
            ("sim -n 2k --seed 7", sim.clone()),
            ("--seed=7 sim -n2000", sim.clone()),
            ("sim -n=2_000 --seed 7 --", sim.clone()),
            ("sim --fights 2e3 --seed 7", sim),
            (
                "sim --draw a=3 --draw b --precision 1%",
                json!({"do": "sim", "draw": {"a": 3, "b": null}, "precision": 0.01}),
            ),
            ("odds --best --without a,b --without c", json!({"do": "odds", "best": true, "without": ["a", "b", "c"]})),
            ("solve --goal 'winner == a' --side a,b", json!({"do": "solve", "goal": "winner == a", "sides": ["a,b"]})),
        ];
        for (text, fields) in cases {
            assert_eq!(read(text).map(Json::from), Ok(fields), "{text}");
        }
    }

    #[test]
    fn a_flag_is_read_as_its_option_needs() {
        let cases = [
            ("levels --think 0,1k --side a", json!({"do": "levels", "think": [0, 1000], "side": "a"})),
            ("sim --think 5 --pool 1,2", json!({"do": "sim", "think": 5, "pool": "1,2"})),
            ("run --think a=0 --think b=9 --plan 1", json!({"do": "run", "think": {"a": 0, "b": 9}, "plan": "1"})),
            ("solve --then-minimize x --luck best", json!({"do": "solve", "then_minimize": "x", "luck": "best"})),
            ("tune --closest 'a >= 1=60%'", json!({"do": "tune", "closest": {"a >= 1": "60%"}})),
            (
                "sweep --matchups a,b c,d --over hp=1..=3 --ask 'sim -n 5' --show 'max(a, b)'",
                json!({"do": "sweep", "matchups": ["a,b", "c,d"], "over": {"hp": "1..=3"}, "ask": "sim -n 5", "show": ["max(a, b)"]}),
            ),
        ];
        for (text, fields) in cases {
            assert_eq!(read(text).map(Json::from), Ok(fields), "{text}");
        }
    }

    #[test]
    fn a_wrong_flag_says_why() {
        let cases = [
            ("", "names no command"),
            ("simm", "did you mean `sim`"),
            ("sim --policy p.json", "no flag --policy"),
            ("sweep --over hp", "NAME=VALUE"),
            ("sim --think a=1 --think a=2", "twice"),
            ("odds --bets", "did you mean `--best`"),
            ("sim --best", "no flag --best"),
            ("tune --think 5 --over hp=1,2", "--ask 'sim --think 5'"),
            ("run --log a.jsonl", "no flag --log"),
            ("odds --best=no", "takes no value"),
            ("solve --goal --count", "needs a value"),
            ("sim -n 1 --fights 2", "twice"),
            ("sim -n 0", "above 0"),
            ("sim ogre", "follows no flag"),
            ("solve --goal 'a", "not closed"),
        ];
        for (text, words) in cases {
            assert!(read(text).unwrap_err().contains(words), "{text}");
        }
    }
}
