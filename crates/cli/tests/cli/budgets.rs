//! The budgets hold for a whole command, and the command works in a process that is already large.

use std::io::Write;
use std::time::Duration;

use crate::sandbox::Sandbox;

#[test]
fn every_command_loads_its_game_within_the_memory_budget() {
    let (sandbox, crowd) = (Sandbox::new(), "{ hp = 1, count = 100000 },".repeat(400));
    let sides = format!("[{{ name = 'red', units = [{{ hp = 3 }}] }}, {{ name = 'blue', units = [{crowd}] }}]");
    sandbox.write("game.toml", format!("format = 1\nextends = 'sides-alternate'\nparams.n = 1\nsides = {sides}"));
    for command in ["run", "solve", "odds", "sim", "check", "play", "compare --with n=2", "verify - --against"] {
        sandbox.call(&format!("{command} game.toml --max-memory 5MB")).exits(3).complains("memory budget");
    }
}

#[test]
fn time_spent_reading_counts_against_the_whole_command() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(["judge", "encounters", "--max-time", "200ms"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // This is more than a pipe holds, so the command has begun by the time it is written. It may stop reading early.
    let _ = input.write_all(&vec![b' '; 1 << 19]);
    std::thread::sleep(Duration::from_millis(250));
    drop(input);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(3));
}

/// A large mapping splits the free address space, so that pages taken one at a time could be out of a call's range.
#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn native_code_compiles_in_a_process_that_holds_gigabytes() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "host.c",
        "#include <sys/mman.h>\n\
         __attribute__((constructor)) static void hold(void) {\n\
             mmap(0, 3ul << 30, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);\n\
         }",
    );
    let mut compile = std::process::Command::new("cc");
    compile.args(["-shared", "-fPIC", "host.c", "-o", "host.so"]).current_dir(sandbox.path(""));
    assert!(compile.status().unwrap().success());
    let question = "run jrpg --engine native --seed 1 --json";
    let alone = sandbox.call(question).exits(0).out;
    // Addresses differ from run to run.
    for _ in 0..8 {
        let output = sandbox.command(question.split(' ')).env("LD_PRELOAD", sandbox.path("host.so")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), alone, "{}", String::from_utf8_lossy(&output.stderr));
    }
}
