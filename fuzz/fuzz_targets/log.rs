//! Any bytes as a file that the engine saves. A log starts with `{`. Any other first byte picks a game, and the rest
//! is a plan or a policy for it.
#![no_main]

use std::sync::LazyLock;

use turnwright_fight::log::Reader;
use turnwright_fight::{Control, Engine, Fight, Narrator, Plan, Record, Replay, Result, Setup, resume, verify};
use turnwright_odds::{Question, odds};
use turnwright_policy::{Follower, Policy};
use turnwright_rules::{Game, NoFiles, Rules};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/cli/tests/fixtures");

/// `seed.py` lists these in the same order.
static GAMES: LazyLock<[Game; 5]> = LazyLock::new(|| {
    ["0.1.0/remembers", "0.1.0/summons", "0.2.0/secrets", "0.2.0/statuses", "0.2.0/variables"].map(|folder| {
        let bytes = std::fs::read(format!("{FIXTURES}/release-{folder}/game.toml")).unwrap();
        Rules::load("game.toml", &bytes, &NoFiles).unwrap().defaults().bind().unwrap()
    })
});

fn narrate(mut replay: Replay<'_>) -> Result<()> {
    let mut narrator = Narrator::new(replay.header());
    while let Some(event) = replay.next_event()? {
        narrator.tell(&event);
    }
    replay.finish().map(drop)
}

fn read_log(bytes: &[u8], control: &Control) {
    let read = || Reader::new("log", bytes, control);
    let replayed = read().and_then(Replay::new).and_then(narrate);
    let resumed = read().and_then(|log| log.game().and_then(|game| resume(log, &game, control)));
    if read().and_then(|log| verify(log, control)).is_ok() {
        replayed.expect("a log that verifies must replay");
        resumed.expect("a log that verifies must resume");
    }
}

fn follow(game: &Game, setup: &Setup, plan: &Plan, control: &Control) -> Result<usize> {
    Fight::new(game, setup, Record::Nothing, control)?.follow(plan, &mut |_| Ok(()))
}

fn read_plan(game: &Game, bytes: &[u8], control: &Control) -> Result<usize> {
    let plan = Plan::parse("plan", &String::from_utf8_lossy(bytes))?;
    follow(game, &Setup::choosing([&game.sides()[0].name]).seeded(plan.seed().unwrap_or(1)), &plan, control)
}

fn read_policy(game: &Game, bytes: &[u8], control: &Control) -> Result<()> {
    let policy = Policy::from_json("policy", bytes)?;
    Policy::from_json("policy", policy.to_json().as_bytes()).expect("a policy that is saved again must open");
    let setup = policy.setup(&Setup::default().seeded(1))?;
    let plan = Follower::new(game, &setup, &policy, control)?.plan(control)?;
    assert_eq!(follow(game, &setup, &plan, control)?, 0, "a policy's moves must fit its fight");
    odds(game, &Setup::default(), &Question { policy: Some(policy), ..Question::default() }, control).map(drop)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let control = &turnwright_fuzz::control(Engine::Interpreter);
    match bytes {
        [] | [b'{', ..] => read_log(bytes, control),
        [choice, rest @ ..] => {
            let game = &GAMES[usize::from(*choice) % GAMES.len()];
            drop((read_plan(game, rest, control), read_policy(game, rest, control)));
        }
    }
});
