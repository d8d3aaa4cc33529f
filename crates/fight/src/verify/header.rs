//! Compares a log's header with that of its fight.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use turnwright_rules::{Game, Rules};

use super::blame_header;
use crate::log::{Header, json_problem, means_the_same};
use crate::words::excerpt;
use crate::{Budget, Control, Error, Fight, Named, Result, Unit};

/// The most memory that a byte of a game file takes once it is parsed.
const PARSED_BYTES_PER_BYTE: u64 = 200;

/// The `game` of a header.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object of `files` and `params`")]
struct GameCopy<'a> {
    files: Named<String>,
    #[serde(borrow)]
    params: &'a RawValue,
}

/// Rejects a header that is not the one that `fight` writes. Its copy of the game may be laid out or titled
/// differently, and no more.
pub(super) fn check_header(found: &Header, fight: &Fight, control: &Control) -> Result<()> {
    let mut expected = fight.header();
    match (&found.game, expected.compact) {
        (Some(copy), false) => expected.title = check_copy(copy, fight.compiled().game(), control)?,
        (Some(_), true) => return Err(wrong_game("a compact log holds no game".into())),
        (None, false) => return Err(wrong_game("a full log holds its game, and this one doesn't".into())),
        (None, true) => {}
    }
    check_fields(found, &expected)?;
    check_units(found.units.as_deref(), expected.units.as_deref())
}

pub(super) fn check_fingerprint(found: &str, game: &Game) -> Result<()> {
    let expected = game.fingerprint();
    if found == expected {
        return Ok(());
    }
    Err(Error::wrong_header("fingerprint", &expected, &found, "the rules or the params are not the same".into()))
}

/// Checks that a header's copy of the game has the fingerprint of `game`, and gives the copy's title.
///
/// The copy is never built, since a few bytes of it can ask for millions of units. A fingerprint needs only the parsed
/// rules and the JSON of the params.
fn check_copy(copy: &RawValue, game: &Game, control: &Control) -> Result<String> {
    let malformed = |error| wrong_game(format!("the header's `game` is malformed: {}", json_problem(&error)));
    let GameCopy { files, params } = serde_json::from_str(copy.get()).map_err(malformed)?;
    let files: Vec<_> = files.iter().map(|(name, text)| (name, text.as_str())).collect();
    let rules = read_rules(&files, game, control)?;
    let (params, own_params) = (params.get().as_bytes(), game.params_json());
    let params = if means_the_same(params, &own_params) { &own_params } else { params };
    check_fingerprint(&rules.fingerprint_with(params), game)?;
    Ok(rules.title().into())
}

fn read_rules(files: &[(&str, &str)], game: &Game, control: &Control) -> Result<Rules> {
    if game.rules().texts().iter().map(|(name, text)| (name.as_str(), text.as_str())).eq(files.iter().copied()) {
        return Ok(game.rules().clone());
    }
    let length: usize = files.iter().map(|(_, text)| text.len()).sum();
    if length as u64 * PARSED_BYTES_PER_BYTE > control.max_memory {
        return Err(Budget::Memory.into());
    }
    let rules = Rules::from_texts(files).map_err(|mistakes| blame_header(mistakes.into()))?;
    match files.iter().find(|(name, _)| rules.texts().iter().all(|(read, _)| read != name)) {
        Some((name, _)) => Err(wrong_game(format!("the header's game doesn't use its file `{}`", excerpt(name, 80)))),
        None => Ok(rules),
    }
}

fn wrong_game(why: String) -> Error {
    Error::wrong_header("game", &"the game as the engine writes it", &"…", why)
}

/// Compares every field but `units` and `game`.
fn check_fields(found: &Header, expected: &Header) -> Result<()> {
    let [found, expected] = [found, expected].map(|header| json!(header.without_bulk()));
    let mut keys = [&expected, &found].into_iter().filter_map(Value::as_object).flat_map(|header| header.keys());
    match keys.find(|&key| found[key] != expected[key]) {
        Some(key) => {
            Err(Error::wrong_header(key, &expected[key], &found[key], format!("the header's `{key}` is wrong")))
        }
        None => Ok(()),
    }
}

/// There may be very many units, so only the first that differs is shown.
fn check_units(found: Option<&[Unit]>, expected: Option<&[Unit]>) -> Result<()> {
    let (is_listed_alike, found, expected) =
        (found.is_some() == expected.is_some(), found.unwrap_or_default(), expected.unwrap_or_default());
    // As JSON values, units are equal whatever the order of their stats.
    let is_same = |(found, expected): &(&Unit, &Unit)| found == expected || json!(found) == json!(expected);
    let id = found.iter().zip(expected).take_while(is_same).count();
    if is_listed_alike && id == found.len().max(expected.len()) {
        return Ok(());
    }
    Err(Error::wrong_header("unit", &expected.get(id), &found.get(id), format!("the header's unit {id} is wrong")))
}
