//! The command still takes every released argument, and its JSON still has every released field.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

fn released(part: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../../../released/commands.json")).unwrap()[part].take()
}

fn items(list: &Value) -> impl Iterator<Item = &str> {
    list.as_str().unwrap().split(", ")
}

fn call(folder: &Path, line: &str, input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnwright"));
    command.args(line.split_whitespace()).current_dir(folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[track_caller]
fn assert_has_fields(question: &str, answer: &str, fields: &Value) {
    let answer: Value = serde_json::from_str(answer).unwrap_or_else(|_| panic!("`{question}` gave no answer"));
    let is_kept = |field: &&str| {
        let (pointer, kind) = field.rsplit_once(' ').unwrap();
        matches!(
            (answer.pointer(pointer), kind),
            (Some(Value::Bool(_)), "flag")
                | (Some(Value::Number(_)), "number")
                | (Some(Value::String(_)), "text")
                | (Some(Value::Array(_)), "list")
        )
    };
    let lost: Vec<&str> = items(fields).filter(|field| !is_kept(field)).collect();
    assert!(lost.is_empty(), "`{question}` has lost {lost:?}");
}

/// Arguments are parsed in order, so a last `--help` is reached only if those before it are accepted.
#[test]
fn every_released_argument_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let is_accepted = |line: &str| call(folder.path(), &format!("{line} --help"), "").status.success();
    assert!(!is_accepted("run --no-such-flag") && !is_accepted("run --engine=none") && !is_accepted("run --json=1"));
    for (command, arguments) in released("arguments").as_object().unwrap() {
        for argument in items(arguments) {
            assert!(is_accepted(&format!("{command} {argument}")), "`{command} {argument}` is refused");
        }
    }
}

#[test]
fn every_released_field_of_an_answer_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    for (line, fields) in released("answers").as_object().unwrap() {
        let output = call(folder.path(), &format!("{line} --json"), "");
        assert!(output.status.success(), "`{line}` failed: {}", String::from_utf8_lossy(&output.stderr));
        assert_has_fields(line, &String::from_utf8_lossy(&output.stdout), fields);
    }
}

#[test]
fn every_released_field_of_a_reply_is_kept() {
    let (folder, protocol) = (tempfile::tempdir().unwrap(), released("protocol"));
    let exchanges = protocol.as_array().unwrap();
    let requests: String = exchanges.iter().map(|exchange| format!("{}\n", exchange[0].as_str().unwrap())).collect();
    let replies = String::from_utf8(call(folder.path(), "play --json", &requests).stdout).unwrap();
    assert_eq!(replies.lines().count(), exchanges.len());
    for (exchange, reply) in exchanges.iter().zip(replies.lines()) {
        assert_has_fields(exchange[0].as_str().unwrap(), reply, &exchange[1]);
    }
}
