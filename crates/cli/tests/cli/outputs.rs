//! Output files: none replaces an input, and none is left half written.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Stdio;

use crate::sandbox::Sandbox;

const SMALL: &str = "ogre --set hero_hp=9 --set ogre_hp=9 --set potions=1";

fn contents(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let files = sandbox.path("").read_dir().unwrap().map(|entry| entry.unwrap());
    files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap())).collect()
}

#[test]
fn no_output_replaces_a_file_that_the_command_reads() {
    let sandbox = Sandbox::new();
    for table in ["own.csv", "set.csv", "named.csv"] {
        sandbox.write(table, "name,hp,attack\nRat,5,1\nBat,8,3\n");
    }
    sandbox.write("base.toml", "format = 1\nextends = 'duel'\nparams.team_a.default = 'own.csv'");
    sandbox.write("game.toml", "format = 1\nextends = 'base.toml'");
    sandbox.write("params.json", r#"{"team_b": "named.csv"}"#);
    sandbox.write("plan.txt", "attack");
    sandbox.ask(&format!("odds {SMALL} --best --save-policy policy.json"));
    sandbox.ask(&format!("run {SMALL} --log log.jsonl"));
    sandbox.ask("run game.toml");
    std::os::unix::fs::symlink("game.toml", sandbox.path("soft")).unwrap();
    fs::hard_link(sandbox.path("base.toml"), sandbox.path("hard")).unwrap();

    let before = contents(&sandbox);
    let policy = |command: &str| format!("{command} {SMALL} --policy policy.json --html policy.json");
    let lines = [
        "run game.toml --log game.toml",
        "run game.toml --log ./game.toml",
        "run game.toml --log soft",
        "run soft --html game.toml",
        "run game.toml --log base.toml",
        "run game.toml --log hard",
        "sim game.toml --csv own.csv",
        "solve game.toml --set team_b=set.csv --html set.csv",
        "odds game.toml --params params.json --html params.json",
        "odds game.toml --params params.json --best --save-policy named.csv",
        "sweep game.toml --ask run --over team_b=own.csv,set.csv,named.csv --csv set.csv",
        "sim duel --draw A=1 --pool set.csv --html set.csv",
        "compare duel game.toml --csv base.toml",
        "run boss --plan plan.txt --log plan.txt",
        "run --from log.jsonl --log log.jsonl",
        "view log.jsonl --html log.jsonl",
        "play game.toml --log own.csv",
        &policy("run"),
        &policy("sim"),
    ];
    for line in lines {
        sandbox.call(line).exits(2).complains("give the output another name");
        assert!(contents(&sandbox) == before, "{line}");
    }

    let mut view = sandbox.command("view - --html log.jsonl".split(' '));
    assert_eq!(view.stdin(File::open(sandbox.path("log.jsonl")).unwrap()).output().unwrap().status.code(), Some(2));
    sandbox.call("run duel --log both --html ./both").exits(2).complains("two outputs");
    assert!(contents(&sandbox) == before);
}

#[test]
fn the_file_behind_standard_output_is_added_to() {
    let sandbox = Sandbox::new();
    for name in ["/dev/stdout", "kept.txt"] {
        sandbox.write("kept.txt", "precious\n");
        let kept = File::options().append(true).open(sandbox.path("kept.txt")).unwrap();
        assert!(sandbox.command(["run", "duel", "--json", "--log", name]).stdout(kept).status().unwrap().success());
        let text = sandbox.read("kept.txt");
        assert!(text.starts_with("precious\n") && text.contains(r#""event":"result""#), "{text}");
        assert!(text.lines().last().unwrap().starts_with(r#"{"winner""#), "{text}");
    }
}

#[test]
fn a_failure_leaves_the_old_output_and_no_draft() {
    let sandbox = Sandbox::new();
    sandbox.write("old.jsonl", "old");
    let before = contents(&sandbox);
    sandbox.call("run boss --plan attack --log old.jsonl --html new.html").exits(2);
    sandbox.call("odds ogre --max-positions 5 --csv old.jsonl").exits(3);
    assert!(contents(&sandbox) == before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_that_is_killed_while_it_writes_leaves_no_draft() {
    let sandbox = Sandbox::new();
    let game = "format = 1\nround = 'ticks += 1'\nvars.ticks = 0\n\
                sides = [{ name = 'a', units = [{ hp = 1 }] }, { name = 'b', units = [{ hp = 1 }] }]";
    sandbox.write("endless.toml", game);
    let before = contents(&sandbox);
    let mut child = sandbox.command("run endless.toml --max-steps 1e18 --log fight.jsonl".split(' ')).spawn().unwrap();
    let has_written = |io: String| !io.contains("wchar: 0\n");
    while !fs::read_to_string(format!("/proc/{}/io", child.id())).map(has_written).unwrap() {
        std::thread::yield_now();
    }
    assert_eq!(child.try_wait().unwrap(), None);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(contents(&sandbox) == before);
}

#[test]
fn a_terminal_gets_no_control_character_from_a_file_that_is_printed() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", "format = 1\nextends = 'duel'\nparams.word = 'a'\n# \u{9b}31m");
    for line in [
        "sweep game.toml --over word=\x1b[31mX,plain --ask run --csv -",
        "sweep game.toml --over word=\x1b[31mX,plain --ask run --json --csv /dev/stdout",
        "show game.toml",
    ] {
        let pty = nix::pty::openpty(None, None).unwrap();
        let mut command = sandbox.command(line.split(' ').chain(["--color", "never"]));
        assert!(command.stdout(pty.slave.try_clone().unwrap()).stderr(Stdio::null()).status().unwrap().success());
        // The terminal stays open, so a mark shows where its output ends.
        let (mut slave, master) = (File::from(pty.slave), std::io::BufReader::new(File::from(pty.master)));
        slave.write_all(b"\0").unwrap();
        let shown =
            String::from_utf8(master.bytes().map(Result::unwrap).take_while(|byte| *byte != 0).collect()).unwrap();
        assert!(shown.contains("31m") && !shown.contains(['\x1b', '\u{9b}']), "{shown:?}");
    }
}
