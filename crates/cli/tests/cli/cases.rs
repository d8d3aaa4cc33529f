//! Runs the cases in `tests/cases`, a file for each built-in game, on both back ends.
//!
//! Each fight is also logged, verified and replayed, and each solver's plan is played back.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, json_lines};

macro_rules! games {
    ($($game:ident)*) => {$(
        #[test]
        fn $game() {
            check_all(stringify!($game), include_str!(concat!("../cases/", stringify!($game), ".json")));
        }
    )*};
}

games!(boss collector duel encounters immune knights ogre party patrons pig ring risk shop standoff wizard);

#[derive(Deserialize)]
struct Case {
    ask: Vec<String>,
    params: Box<serde_json::value::RawValue>,
    #[serde(default)]
    expect: Value,
    #[serde(default)]
    events: Vec<Value>,
    #[serde(default)]
    error: bool,
    tolerance: Option<f64>,
    stdin: Option<String>,
    #[serde(default)]
    stdout: String,
}

/// One case, with its params written to a file.
struct Trial<'a> {
    sandbox: Sandbox,
    game: [&'a str; 3],
    flags: Vec<&'a str>,
    case: &'a Case,
}

fn check_all(game: &str, cases: &str) {
    for (index, case) in serde_json::from_str::<Vec<Case>>(cases).unwrap().iter().enumerate() {
        println!("{game}, case {}", index + 1);
        let sandbox = Sandbox::new();
        sandbox.write("params.json", case.params.get());
        let flags = case.ask[1..].iter().map(String::as_str).collect();
        Trial { sandbox, game: [game, "--params", "params.json"], flags, case }.check();
    }
}

impl Trial<'_> {
    fn check(&self) {
        let (case, command) = (self.case, self.case.ask[0].as_str());
        if let Some(input) = &case.stdin {
            let judged = self.sandbox.feed(["judge", self.game[0]], input);
            assert_eq!(judged.exits(if case.error { 2 } else { 0 }).out, case.stdout);
        }
        let words = [&[command], &self.game[..], &self.flags].concat();
        if case.error {
            return assert_ne!(self.sandbox.feed(words, "").exits(2).err.trim(), "");
        }
        let [_, answer] = ["interpreter", "native"].map(|engine| {
            let log: &[&str] = if command == "run" { &["--log", engine] } else { &[] };
            let answer = self.ask(&[&words, &["--engine", engine], log]);
            assert_within(&case.expect, &answer, case.tolerance.unwrap_or(1e-9), engine);
            answer
        });
        match command {
            "run" => self.check_log(&answer),
            "solve" if answer["status"] == "optimal" => self.check_plan(&answer),
            _ => {}
        }
    }

    fn check_log(&self, answer: &Value) {
        let log = self.sandbox.read("native");
        assert_eq!(log, self.sandbox.read("interpreter"));
        assert_eq!(self.ask(&[&["replay", "native"]]), *answer);
        let seed = if self.flags.first() == Some(&"--seed") { &self.flags[..] } else { &[] };
        for against in [&[][..], &[&["--against"], &self.game[..], seed].concat()] {
            let verified = self.ask(&[&["verify", "native"], against]);
            assert_eq!(verified["valid"], true);
            assert_within(answer, &verified, 0.0, "verify");
        }
        let Some(first) = self.case.events.first() else { return };
        let events = json_lines(&log).into_iter();
        let found: Value = match first["event"] == "choice" {
            true => {
                events.filter(|event| event["event"] == "choice" && event["unit"] == first["unit"]).take(1).collect()
            }
            false => events
                .filter(|event| matches!(event["event"].as_str(), Some("damage" | "death" | "replacement")))
                .collect(),
        };
        assert_within(&json!(self.case.events), &found, 0.0, "events");
    }

    fn check_plan(&self, solved: &Value) {
        self.sandbox.write("plan.json", solved.to_string());
        let played = self.ask(&[&["run"], &self.game, &["--plan", "plan.json"]]);
        assert_eq!(played["rounds"], solved["rounds"]);
        if !self.flags.contains(&"--goal") {
            assert_eq!(played["winner"], played["units"][0]["side"]);
        }
        if let ["--minimize" | "--maximize", measure, ..] = self.flags[..] {
            assert_eq!(played["measures"][measure], solved["value"]);
        }
    }

    #[track_caller]
    fn ask(&self, words: &[&[&str]]) -> Value {
        self.sandbox.feed(words.concat().into_iter().chain(["--json"]), "").exits(0).json()
    }
}

/// Everything in `expected` must be in `found`.
fn assert_within(expected: &Value, found: &Value, tolerance: f64, place: &str) {
    match (expected, found) {
        (Value::Object(expected), Value::Object(found)) => expected.iter().for_each(|(key, value)| {
            let found = found.get(key).unwrap_or_else(|| panic!("{place} has no `{key}`"));
            assert_within(value, found, tolerance, &format!("{place}.{key}"));
        }),
        (Value::Array(expected), Value::Array(found)) if expected.len() == found.len() => {
            for (index, (expected, found)) in expected.iter().zip(found).enumerate() {
                assert_within(expected, found, tolerance, &format!("{place}[{index}]"));
            }
        }
        (Value::Number(float), Value::Number(near)) if float.is_f64() => {
            let distance = (float.as_f64().unwrap() - near.as_f64().unwrap()).abs();
            assert!(distance <= tolerance, "{place}: expected {float}, found {near}");
        }
        _ => assert_eq!(expected, found, "{place}"),
    }
}
