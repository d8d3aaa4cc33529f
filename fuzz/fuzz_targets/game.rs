//! Any bytes as a game file. If they hold a cursor, they are a file that is being edited.
#![no_main]

use turnwright_rules::editor::{Cursor, Project};
use turnwright_rules::{NoFiles, Rules, declared_tables};

/// No game file may hold this byte.
const CURSOR: u8 = 1;

const NAME: &str = "game.toml";

fn ask_as_an_editor(before: &[u8], after: &[u8]) {
    let (bytes, before) = ([before, after].concat(), String::from_utf8_lossy(before));
    let project = Project { name: NAME, bytes: &bytes, folder: &NoFiles };
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    let cursor = Cursor { file: NAME, line: before.matches('\n').count() + 1, column };
    if let Ok(completions) = project.complete(cursor) {
        assert!((1..=column).contains(&completions.column));
    }
    if let Ok(Some(hover)) = project.hover(cursor) {
        assert!((hover.column..=hover.end_column).contains(&column));
    }
    project.outline(None);
    drop(declared_tables(NAME, &bytes, &NoFiles));
    for name in Rules::load(NAME, &bytes, &NoFiles).iter().flat_map(|rules| rules.defaults().names().pop()) {
        drop(project.with_defaults(&[(name, "3".into())]));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(cursor) = bytes.iter().position(|&byte| byte == CURSOR) {
        return ask_as_an_editor(&bytes[..cursor], &bytes[cursor + 1..]);
    }
    let rules = Rules::load(NAME, bytes, &NoFiles);
    if let Ok(rules) = &rules {
        drop(rules.upgrade(NAME, &NoFiles));
    }
    turnwright_fuzz::fight(rules.and_then(|rules| rules.defaults().bind()));
});
