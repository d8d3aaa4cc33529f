//! A log with an event changed, dropped, repeated or swapped is rejected at the first line that differs from running
//! its own choices again.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use turnwright::{Control, Error, Fight, Game, Log, Moment, Record, Setup, Step};

use crate::stepping::{play, read, saved};

#[derive(Clone, Copy, Debug)]
enum Edit {
    Change,
    /// Puts another line of the log in this one's place, which may make another legal choice.
    Borrow,
    Drop,
    Repeat,
    Swap,
}

fn tamper(lines: &mut Vec<Value>, edit: Edit, line: Index, other: Index) {
    let [line, other_line] = [line, other].map(|index| 1 + index.index(lines.len() - 1));
    match edit {
        Edit::Change => {
            let fields = lines[line].as_object_mut().unwrap();
            let index = other.index(fields.len());
            let field = fields.values_mut().nth(index).unwrap();
            *field = field.as_i64().map_or(json!("changed"), |whole| json!(whole + 1));
        }
        Edit::Borrow => {
            let round = lines[line].get("round").cloned();
            lines[line] = lines[other_line].clone();
            if let (Some(round), Some(field)) = (round, lines[line].get_mut("round")) {
                *field = round;
            }
        }
        Edit::Drop => drop(lines.remove(line)),
        Edit::Repeat => lines.insert(line, lines[line].clone()),
        Edit::Swap => lines.swap(line, other_line),
    }
}

/// The number of the first wrong line, found plainly: write the whole log of these choices, and compare.
fn first_difference(mut fight: Fight, lines: &[Value]) -> Option<u64> {
    let mut genuine = vec![lines[0].clone()];
    let is_over = loop {
        let record = |moment: Moment<'_>| {
            genuine.push(serde_json::from_str(moment.json).unwrap());
            Ok(())
        };
        fight.advance_with(record).unwrap();
        let Some(menu) = fight.menu() else { break true };
        let chosen = lines.get(genuine.len()).and_then(|line| serde_json::from_value::<Step>(line.clone()).ok());
        match menu.options.iter().position(|option| Some(option) == chosen.as_ref()) {
            Some(option) => fight.choose(option).unwrap(),
            None => break false,
        }
    };
    let same = genuine.iter().zip(lines).take_while(|(genuine, line)| genuine == line).count();
    (!is_over || genuine != lines).then_some(same as u64 + 1)
}

fn begin(name: &str, is_free: bool, seed: u64) -> Fight {
    let game = Game::open(name).unwrap();
    let setup = Setup::choosing(game.sides().into_iter().take(is_free.into())).seeded(seed);
    game.fight(&setup, &Control::default()).unwrap()
}

fn fights() -> impl Strategy<Value = (&'static str, bool)> {
    select(vec![
        ("boss", true),
        ("duel", false),
        ("ogre", false),
        ("ogre", true),
        ("party", true),
        ("encounters", false),
    ])
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_tampered_log_is_rejected_at_its_first_wrong_line(
        (game, is_free) in fights(),
        seed: u64,
        edit in select(vec![Edit::Change, Edit::Borrow, Edit::Drop, Edit::Repeat, Edit::Swap]),
        line: Index,
        other: Index,
    ) {
        let start = begin(game, is_free, seed);
        let mut fight = start.clone();
        play(&mut fight, seed, 10_000);
        let mut lines: Vec<Value> = saved(&fight, Record::Full).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        tamper(&mut lines, edit, line, other);

        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let rejected_at = match read(&text).verify(&Control::default()) {
            Ok(_) => None,
            Err(Error::Rejected(rejection)) => Some(rejection.line),
            Err(error) => panic!("{error}"),
        };
        prop_assert_eq!(rejected_at, first_difference(start, &lines));
    }

    #[test]
    fn a_log_that_is_cut_off_anywhere_is_never_valid((game, is_free) in fights(), seed: u64, end: Index) {
        let (mut fight, control) = (begin(game, is_free, seed), Control::default());
        play(&mut fight, seed, 10_000);
        let text = saved(&fight, Record::Full);
        let cut = || Log::read("log", &text.as_bytes()[..end.index(text.len() - 1)], &control);
        prop_assert!(cut().and_then(|log| log.verify(&control)).is_err());
        prop_assert!(cut().and_then(|log| log.replay()?.finish()).is_err());
    }
}
