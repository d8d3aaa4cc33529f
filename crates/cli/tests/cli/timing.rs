//! Faults of timing from other engines' bug reports. Format 2 gets each right, and format 1 stays as it was released.

use std::path::Path;

use serde_json::{Map, Value, json};

use crate::agreement::fight_every_way;
use crate::sandbox::Sandbox;

/// Each game's name and text, and its [`summary`] in each format. A null is a fight that fails.
pub fn cases() -> Vec<(String, String, Value)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/timing");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let cases: Map<String, Value> = serde_json::from_str(&read("expected.json")).unwrap();
    cases.into_iter().map(|(name, expected)| (name.clone(), read(&name), expected)).collect()
}

/// The winner, the rounds, each unit's HP and the measures.
pub fn summary(answer: &Value) -> Value {
    let hp: Vec<&Value> = answer["units"].as_array().unwrap().iter().map(|unit| &unit["hp"]).collect();
    json!([answer["winner"], answer["rounds"], hp, answer["measures"]])
}

fn check_format(format: &str) {
    let (sandbox, cases) = (Sandbox::new(), cases());
    for (name, text, _) in &cases {
        sandbox.write(name, text.replace("format = 2", &format!("format = {format}")));
    }
    for (name, _, expected) in &cases {
        let done = sandbox.call(&format!("run {name} --seed 1 --json"));
        if expected[format].is_null() {
            done.exits(2);
            continue;
        }
        assert_eq!(summary(&done.exits(0).json()), expected[format], "{name}");
        if format == "2" {
            fight_every_way(&sandbox, &[name, "--seed", "1"]);
        }
    }
}

#[test]
fn format_2_has_none_of_the_faults() {
    check_format("2");
}

#[test]
fn format_1_keeps_its_timing() {
    check_format("1");
}
