//! Compiles C programs against a header and the library, and runs them.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

/// What the program prints. The paths are from this crate's folder.
fn build_and_run(name: &str, source: &str, headers: &str) -> String {
    let this_test = std::env::current_exe().unwrap();
    let libraries = this_test.parent().unwrap().display();
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let compiled = Command::new(std::env::var("CC").unwrap_or("cc".into()))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-I", headers, source, "-lturnwright_c"])
        .args([format!("-L{libraries}"), format!("-Wl,-rpath,{libraries}"), format!("-o{}", program.display())])
        .status();
    assert!(compiled.expect("a C compiler is installed").success());

    let output = Command::new(program).env_remove("LD_LIBRARY_PATH").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().into()
}

#[test]
fn a_c_program_plays_a_fight() {
    assert_eq!(build_and_run("boss-from-c", "tests/boss.c", "include"), env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_released_program_runs_with_the_released_header() {
    build_and_run("released-with-its-header", "../../released/program.c", "../../released");
}

#[test]
fn a_released_program_runs_with_todays_header() {
    build_and_run("released-with-todays-header", "../../released/program.c", "include");
}
