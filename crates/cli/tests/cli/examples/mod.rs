//! Runs the examples of the manual, and the pages of rule tests under `tests/rules`, which are written the same way.

mod page;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use page::{Example, examples, plain_lines, shows};

use crate::agreement::fight_every_way;
use crate::sandbox::Sandbox;

#[test]
fn the_tutorial_works() {
    assert_ne!(follow(&[in_repository("docs/tutorial.md")]), 0);
}

#[test]
fn the_recipes_work() {
    for topic in pages_in("docs/recipes") {
        assert_ne!(follow(&[in_repository("docs/recipes.md"), topic]), 0);
    }
}

#[test]
fn the_readme_and_the_references_work() {
    for page in
        ["README.md", "docs/language.md", "docs/vocabulary.md", "docs/formats.md", "docs/think.md", "docs/teams.md"]
    {
        follow(&[in_repository(page)]);
    }
}

#[test]
fn the_pages_on_tuning_and_comparing_work() {
    for page in ["docs/tuning.md", "docs/comparing.md"] {
        assert_ne!(follow(&[in_repository(page)]), 0);
    }
}

#[test]
fn the_guides_to_balancing_sim_and_reports_work() {
    for page in ["docs/balancing.md", "docs/sim.md", "docs/report.md"] {
        assert_ne!(follow(&[in_repository(page)]), 0);
    }
}

#[test]
fn the_rules_keep_their_timing() {
    for page in pages_in("crates/cli/tests/rules") {
        assert_ne!(follow(&[in_repository("crates/cli/tests/rules.md"), page]), 0);
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn pages_in(folder: &str) -> Vec<PathBuf> {
    let files = in_repository(folder).read_dir().unwrap().map(|file| file.unwrap().path());
    let mut pages: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "md")).collect();
    pages.sort();
    pages
}

/// Follows some pages in one folder, as a reader would, and gives the number of commands. Every failure is reported.
fn follow(pages: &[PathBuf]) -> usize {
    let (sandbox, mut unused, mut failed, mut commands) = (Sandbox::new(), Vec::new(), Vec::new(), 0);
    for example in pages.iter().flat_map(|page| examples(&std::fs::read_to_string(page).unwrap())) {
        match example {
            Example::File { name, text, continues } => {
                unused.retain(|other| !text.contains(&format!("\"{other}\"")));
                sandbox.write(&name, if continues { sandbox.read(&name) + &text } else { text });
                unused.extend(name.ends_with(".toml").then_some(name));
            }
            Example::Command { line, shown } => {
                unused.retain(|name| !line.split(' ').any(|word| word == name));
                commands += 1;
                if catch_unwind(AssertUnwindSafe(|| call(&sandbox, &line, &shown))).is_err() {
                    eprintln!("that was: {line}");
                    failed.push(line);
                }
            }
        }
    }
    for name in unused {
        sandbox.call(&format!("check {name}")).exits(0);
    }
    assert!(failed.is_empty(), "in {pages:?}, these failed: {failed:#?}");
    commands
}

fn call(sandbox: &Sandbox, line: &str, shown: &[String]) {
    let words = shlex::split(line).unwrap();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (words, redirected) = match &words[..] {
        ["turnwright", words @ .., ">", file] => (words, Some(file)),
        ["turnwright", words @ ..] => (words, None),
        _ => panic!("only `turnwright` is run: put other commands in an `sh` block"),
    };
    let done = sandbox.feed(words.iter().copied(), "");
    let (printed, fails) = (format!("{}{}", done.out, done.err), shown.iter().any(|line| line.starts_with("error")));
    assert!(shown.is_empty() || shows(shown, &plain_lines(&printed)), "it printed:\n{printed}");
    assert_eq!(done.status == Some(0), !fails, "it printed:\n{printed}");
    if let Some(file) = redirected {
        sandbox.write(file, &done.out);
    }
    if words[0] == "run" && !fails && !words.contains(&"--from") {
        fight_every_way(sandbox, &shaping(&words[1..]));
    }
}

/// The arguments of `run` that shape the fight, without those that say how to tell it.
fn shaping<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    let (mut arguments, mut kept) = (arguments.iter().copied(), Vec::new());
    while let Some(argument) = arguments.next() {
        match argument {
            "--json" | "--explain" | "--full" | "--compact" => {}
            "--log" | "--html" | "--engine" => drop(arguments.next()),
            _ => kept.push(argument),
        }
    }
    kept
}
