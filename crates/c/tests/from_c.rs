//! Compiles `boss.c` against the header and the library, and runs it.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

#[test]
fn a_c_program_plays_a_fight() {
    let this_test = std::env::current_exe().unwrap();
    let libraries = this_test.parent().unwrap().display();
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("boss-from-c");
    let compiled = Command::new(std::env::var("CC").unwrap_or("cc".into()))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-Iinclude", "tests/boss.c", "-lturnwright_c"])
        .args([format!("-L{libraries}"), format!("-Wl,-rpath,{libraries}"), format!("-o{}", program.display())])
        .status();
    assert!(compiled.expect("a C compiler is installed").success());

    let output = Command::new(program).env_remove("LD_LIBRARY_PATH").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), env!("CARGO_PKG_VERSION"));
}
