//! Runs the examples of the manual, and the pages of rule tests under `tests/rules`, which are written the same way.

mod links;
mod page;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use page::{Example, examples, plain_lines, shows};

use crate::agreement::fight_every_way;
use crate::sandbox::Sandbox;

/// The pages of `docs` that have a test of their own, because they are slow or need other files.
const TESTED_APART: [&str; 3] = ["balancing.md", "recipes.md", "rpgmaker.md"];

#[test]
fn the_readmes_work() {
    for page in pages_in("").into_iter().filter(|page| name_of(page).starts_with("README")) {
        assert_ne!(follow(&[page]), 0);
    }
}

#[test]
fn the_manual_works() {
    let pages = [pages_in("docs"), pages_in("docs/rules")].concat();
    let pages = pages.into_iter().filter(|page| !TESTED_APART.contains(&name_of(page)));
    assert_ne!(pages.map(|page| follow(&[page])).sum::<usize>(), 0);
}

#[test]
fn the_recipes_work() {
    for topic in pages_in("docs/recipes") {
        assert_ne!(follow(&[in_repository("docs/recipes.md"), topic]), 0);
    }
}

#[test]
fn the_guide_to_balancing_works() {
    assert_ne!(follow(&[in_repository("docs/balancing.md")]), 0);
}

#[test]
fn the_guide_to_rpg_maker_works() {
    let sandbox = Sandbox::new();
    let data = sandbox.path("MyProject/data");
    std::fs::create_dir_all(&data).unwrap();
    for file in in_repository("crates/cli/tests/rpgmaker/data").read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), data.join(file.file_name())).unwrap();
    }
    assert_ne!(follow_in(&sandbox, &[in_repository("docs/rpgmaker.md")]), 0);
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

fn name_of(page: &Path) -> &str {
    page.file_name().unwrap().to_str().unwrap()
}

fn follow(pages: &[PathBuf]) -> usize {
    follow_in(&Sandbox::new(), pages)
}

/// Follows some pages in one folder, as a reader would, and gives the number of commands. Every failure is reported.
fn follow_in(sandbox: &Sandbox, pages: &[PathBuf]) -> usize {
    let (mut unused, mut failed, mut commands) = (Vec::new(), Vec::new(), 0);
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
                if catch_unwind(AssertUnwindSafe(|| call(sandbox, &line, &shown))).is_err() {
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
            "--log" | "--html" | "--engine" | "--lang" => drop(arguments.next()),
            _ => kept.push(argument),
        }
    }
    kept
}
