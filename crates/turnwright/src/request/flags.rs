//! A request as text, such as `odds --best`. Game files hold such text in their checks, so it is a released format.
//! No flag names a file, so a stranger's check can't read or write one.

use serde_json::{Map, Value as Json};

use super::parse_playouts;
use crate::lab::number;
use crate::words::{list, suggest};
use crate::{Number, Wide};

/// How a flag's value becomes an option of a request.
#[derive(Clone, Copy)]
enum Takes {
    Nothing,
    Text,
    Whole,
    Count,
    Share,
    /// One name each time that the flag is given.
    Name,
    /// Names between commas, each time that the flag is given.
    Names,
    /// `SIDE` or `SIDE=SIZE`, each time that the flag is given.
    Draw,
    /// `N`, or `SIDE=N` each time that the flag is given.
    Playouts,
}

/// Each command, with its flags, the option that each sets, and what each takes. The empty command stands for all.
const FLAGS: &[(&str, &str, &str, Takes)] = &[
    ("", "--seed", "seed", Takes::Whole),
    ("", "--side", "sides", Takes::Name),
    ("", "--without", "without", Takes::Names),
    ("run", "--plan", "plan", Takes::Text),
    ("run", "--think", "think", Takes::Playouts),
    ("run", "--minimize", "minimize", Takes::Text),
    ("run", "--maximize", "maximize", Takes::Text),
    ("solve", "--minimize", "minimize", Takes::Text),
    ("solve", "--maximize", "maximize", Takes::Text),
    ("solve", "--then-minimize", "then_minimize", Takes::Text),
    ("solve", "--then-maximize", "then_maximize", Takes::Text),
    ("solve", "--goal", "goal", Takes::Text),
    ("solve", "--count", "count", Takes::Nothing),
    ("solve", "--exhaustive", "exhaustive", Takes::Nothing),
    ("solve", "--plain", "plain", Takes::Nothing),
    ("solve", "--luck", "luck", Takes::Text),
    ("odds", "--exact", "exact", Takes::Nothing),
    ("odds", "--best", "best", Takes::Nothing),
    ("odds", "--minimize", "minimize", Takes::Text),
    ("odds", "--maximize", "maximize", Takes::Text),
    ("odds", "--measure", "measures", Takes::Names),
    ("odds", "--distribution", "distributions", Takes::Names),
    ("odds", "--plain", "plain", Takes::Nothing),
    ("versus", "--exact", "exact", Takes::Nothing),
    ("versus", "--plain", "plain", Takes::Nothing),
    ("sim", "-n", "fights", Takes::Count),
    ("sim", "--fights", "fights", Takes::Count),
    ("sim", "--precision", "precision", Takes::Share),
    ("sim", "--breakdown", "breakdown", Takes::Nothing),
    ("sim", "--draw", "draw", Takes::Draw),
    ("sim", "--each", "each", Takes::Count),
    ("sim", "--think", "think", Takes::Playouts),
    ("sim", "--minimize", "minimize", Takes::Text),
    ("sim", "--maximize", "maximize", Takes::Text),
];

/// The fields of the request that this text spells.
pub(super) fn read(text: &str) -> Result<Map<String, Json>, String> {
    let words = shlex::split(text).ok_or("a quote is not closed")?;
    let mut words = words.iter().map(String::as_str).filter(|word| *word != "--");
    let (mut fields, mut command) = (Map::new(), "");
    while let Some(word) = words.next() {
        if !word.starts_with('-') {
            if !std::mem::replace(&mut command, word).is_empty() {
                return Err(format!("`{word}` follows no flag"));
            }
            fields.insert("do".into(), word.into());
            continue;
        }
        let (flag, attached) = split(word);
        let flags = FLAGS.iter().filter(|(owner, ..)| ["", command].contains(owner));
        let Some(&(_, _, option, takes)) = flags.clone().find(|(_, known, ..)| *known == flag) else {
            return Err(format!("there is no flag {flag} here: {}", suggest(flag, "flags", flags.map(|it| it.1))));
        };
        let value = match (takes, attached) {
            (Takes::Nothing, None) => "",
            (Takes::Nothing, Some(_)) => return Err(format!("{flag} takes no value")),
            (_, Some(value)) => value,
            (_, None) => words.next().filter(|next| !next.starts_with("--")).ok_or(format!("{flag} needs a value"))?,
        };
        set(fields.entry(option).or_insert(Json::Null), takes, value).map_err(|why| format!("{flag}: {why}"))?;
    }
    if command.is_empty() {
        Err(format!("it names none of {}", list(["run", "solve", "odds", "versus", "sim"])))
    } else {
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

fn set(option: &mut Json, takes: Takes, value: &str) -> Result<(), String> {
    let earlier = option.take();
    let and_earlier = |names: Vec<&str>| {
        earlier.as_array().into_iter().flatten().cloned().chain(names.into_iter().map(Json::from)).collect()
    };
    *option = match takes {
        Takes::Name => and_earlier(vec![value]),
        Takes::Names => and_earlier(value.split(',').collect()),
        Takes::Draw => {
            let ((side, size), mut sides) = (parse_draw(value)?, earlier.as_object().cloned().unwrap_or_default());
            if sides.insert(side, size.into()).is_some() {
                return Err("a side is given twice".into());
            }
            sides.into()
        }
        Takes::Playouts if let Some((side, playouts)) = value.rsplit_once('=').filter(|_| !earlier.is_number()) => {
            let mut sides = earlier.as_object().cloned().unwrap_or_default();
            if sides.insert(side.trim().into(), parse_playouts(playouts)?.into()).is_some() {
                return Err("a side is given twice".into());
            }
            sides.into()
        }
        _ if !earlier.is_null() => return Err("it is given twice".into()),
        Takes::Nothing => true.into(),
        Takes::Text => value.into(),
        Takes::Whole => value.parse::<u64>().map_err(|_| "expected a whole number from 0 up")?.into(),
        Takes::Count => parse_count(value)?.into(),
        Takes::Playouts => parse_playouts(value)?.into(),
        Takes::Share => number(value)?.to_f64().into(),
    };
    Ok(())
}

/// A side whose units are drawn, as `SIDE` or `SIDE=SIZE`.
pub fn parse_draw(text: &str) -> Result<(String, Option<usize>), String> {
    let Some((side, size)) = text.split_once('=') else { return Ok((text.into(), None)) };
    Ok((side.trim().into(), Some(size.trim().parse().map_err(|_| "expected a side and a size, such as heroes=3")?)))
}

/// A count above 0, which may be written as `2M` or `1e9`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let count = parse_quantity(text, &[("", 1), ("k", 1_000), ("m", 1_000_000), ("g", 1_000_000_000)]);
    let count = count.filter(Number::is_whole).ok_or("expected a count above 0, such as 5000, 2M or 1e9")?;
    Ok(saturated(&count))
}

/// A positive figure, times the worth of the unit that follows it. It is exact, since 4.1 million is not whole in floats.
pub fn parse_quantity(text: &str, units: &[(&str, i64)]) -> Option<Number> {
    let text = text.trim().replace('_', "").to_lowercase();
    let figure = text.trim_end_matches(char::is_alphabetic);
    let &(_, worth) = units.iter().find(|(unit, _)| *unit == &text[figure.len()..])?;
    figure.trim().parse::<Number>().ok().filter(|figure| *figure > Number::ZERO).map(|figure| &figure * &worth.into())
}

/// The whole part of a quantity, or the most that 64 bits hold.
pub fn saturated(quantity: &Number) -> u64 {
    Wide::try_from(quantity.floor()).map_or(u64::MAX, |whole| whole.0)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_released_spelling_is_read() {
        let sim = json!({"do": "sim", "fights": 2000, "seed": 7});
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
    fn a_count_with_decimals_is_exact() {
        for tenths in 1..1000 {
            for (unit, worth) in [("k", 100), ("M", 100_000), ("G", 100_000_000)] {
                assert_eq!(parse_count(&format!("{}.{}{unit}", tenths / 10, tenths % 10)), Ok(tenths * worth));
            }
        }
        assert_eq!(parse_count("9007199254740993"), Ok((1 << 53) + 1));
        assert_eq!(parse_count("1e30"), Ok(u64::MAX));
        assert!(parse_count("1.0005k").is_err() && parse_count("1.00000000000000000001").is_err());
    }

    #[test]
    fn a_wrong_flag_says_why() {
        let cases = [
            ("", "names none"),
            ("odds --bets", "did you mean `--best`"),
            ("sim --best", "no flag --best"),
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
