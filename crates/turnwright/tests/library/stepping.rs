//! Stepping, cloning, saving and restoring a fight of every built-in game.

use std::sync::atomic::Ordering;

use turnwright::{Budget, Control, Error, Event, Fight, Game, Log, Params, Record, Referee, Setup, builtin_games};

/// Advances, making up to `most` choices that depend on `taste` and the round alone.
pub fn play(fight: &mut Fight, taste: u64, most: usize) {
    fight.advance().unwrap();
    for _ in 0..most {
        let Some(menu) = fight.menu() else { return };
        let mixed = (taste ^ menu.round()).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        fight.choose(mixed as usize % menu.options.len()).unwrap();
        fight.advance().unwrap();
    }
}

pub fn saved(fight: &Fight, record: Record) -> String {
    let mut log = Vec::new();
    fight.save(record, &mut log).unwrap();
    String::from_utf8(log).unwrap()
}

pub fn read(text: &str) -> Log<'_> {
    Log::read("log", text.as_bytes(), &Control::default()).unwrap()
}

#[test]
fn a_clone_a_restored_fight_and_an_undone_one_all_end_alike() {
    let control = Control::default();
    for builtin in builtin_games().filter(|builtin| !builtin.is_turn_order) {
        let game = Params::builtin(builtin.name).unwrap().bind().unwrap();
        let setup = Setup::choosing(game.sides().into_iter().take(1)).seeded(11);
        let mut fight = game.fight(&setup, &control).unwrap();
        play(&mut fight, 5, 2);
        let mut copies = [Record::Full, Record::Compact]
            .map(|record| game.restore(read(&saved(&fight, record)), &control).unwrap())
            .to_vec();
        copies.push(fight.clone());
        if fight.menu().is_some() {
            let mut strayed = fight.clone();
            play(&mut strayed, 6, 1);
            assert!(strayed.undo().unwrap());
            copies.push(strayed);
        }

        play(&mut fight, 5, 10_000);
        let (outcome, log) = (fight.outcome().unwrap(), saved(&fight, Record::Full));
        for mut copy in copies {
            play(&mut copy, 5, 10_000);
            assert_eq!((saved(&copy, Record::Full), copy.board()), (log.clone(), fight.board()), "{}", builtin.name);
        }
        assert_eq!(read(&log).verify(&control).unwrap(), outcome);
        assert_eq!(read(&log).replay().unwrap().finish().unwrap(), outcome);
        let mut referee = Referee::new(&game, &setup, &control).unwrap();
        assert_eq!(referee.verify(read(&saved(&fight, Record::Compact)), Some(11)).unwrap(), outcome);
    }
}

#[test]
fn every_undo_of_a_long_fight_goes_back_to_the_same_state() {
    let mut params = Params::builtin("ogre").unwrap();
    ["hero_hp", "ogre_hp"].into_iter().for_each(|name| params.set(name, "100000").unwrap());
    let mut fight = params.bind().unwrap().fight(&Setup::choosing(["heroes"]).seeded(3), &Control::default()).unwrap();
    fight.advance().unwrap();
    let mut boards = Vec::new();
    for (forward, back) in [(300, 120), (70, 250)] {
        for _ in 0..forward {
            boards.push(fight.board().clone());
            play(&mut fight, 0, 1);
        }
        for _ in 0..back {
            assert!(fight.undo().unwrap());
            assert_eq!(Some(fight.board()), boards.pop().as_ref());
        }
    }
    assert!(!fight.undo().unwrap());
}

#[test]
fn a_saved_fight_that_stops_in_the_middle_of_a_line_is_restored_from_its_whole_lines() {
    let (game, control) = (Game::open("boss").unwrap(), Control::default());
    let mut fight = game.fight(&Setup::choosing(["player"]), &control).unwrap();
    play(&mut fight, 1, 2);
    let log = saved(&fight, Record::Full);
    let restored = |text: &[u8]| {
        let fight = game.restore(Log::read("log", text, &control)?, &control)?;
        Ok::<_, Error>(saved(&fight, Record::Full))
    };
    for end in (log.find('\n').unwrap() + 2..log.len()).step_by(7).filter(|&end| log.as_bytes()[end] != b'\n') {
        let text = &log.as_bytes()[..end];
        let whole_lines = &text[..=text.iter().rposition(|&byte| byte == b'\n').unwrap()];
        assert_eq!(restored(text).unwrap(), restored(whole_lines).unwrap());
    }
    assert!(matches!(restored(format!("{}\n", &log[..log.len() - 3]).as_bytes()), Err(Error::Rejected(_))));
}

/// Each round, the rules give their own word on who waits. Units switch, fall, rise and are summoned.
const RELAY: &str = r#"
format = 1
max_rounds = 12
params.width = 0
round = """
for u in all_units() { emit roll_call(unit = u, waiting = u.alive and not on_field(u)) }
if any(reserves(a)) { switch(pick(living(a)), pick(reserves(a))) }
if chance(1/4) and any(fallen(b)) { revive(first(fallen(b)), 1) }
if chance(1/4) { summon(a, 'Imp') }
kill(pick(living()))
"""

[[sides]]
name = "a"
field = "width"
room = 1
summons = [{ name = "Imp", hp = 1, wave = 1 }]
units = [{ hp = 1, wave = 2 }, { hp = 1, wave = 1 }, { hp = 1, wave = 1 }, { hp = 1, wave = 1 }]

[[sides]]
name = "b"
field = "width"
units = [{ hp = 1, wave = 1 }, { hp = 1, wave = 1 }, { hp = 1, wave = 1 }, { hp = 1, wave = 3 }]
"#;

#[test]
fn the_board_knows_who_waits_just_as_the_rules_do() {
    let (control, mut params, mut waited) = (Control::default(), Params::from_text("relay.toml", RELAY).unwrap(), 0);
    for (width, seed) in ["0", "1", "2"].into_iter().flat_map(|width| (0..4).map(move |seed| (width, seed))) {
        params.set("width", width).unwrap();
        let game = params.bind().unwrap();
        let whole = saved(&game.fight(&Setup::default().seeded(seed), &control).unwrap(), Record::Full);
        let from = Some(read(&whole).origin(&game, Some(3), &control).unwrap());
        let rest = saved(&game.fight(&Setup { from, ..Setup::default() }, &control).unwrap(), Record::Full);
        for log in [whole, rest] {
            read(&log).verify(&control).unwrap();
            let mut replay = read(&log).replay().unwrap();
            while let Some(event) = replay.next_event().unwrap() {
                let Event::Other(_, call) = event else { continue };
                let is_waiting = replay.board().is_waiting(call["unit"].as_u64().unwrap() as usize);
                assert_eq!(call["waiting"], is_waiting, "{call:?}, with width {width} and seed {seed}");
                waited += u32::from(is_waiting);
            }
        }
    }
    assert!(waited > 100);
}

#[test]
fn the_cancel_flag_stops_a_fight() {
    let control = Control::default();
    control.cancel.store(true, Ordering::Relaxed);
    let stopped = Game::open("duel").unwrap().run(&Setup::default(), None, &control);
    assert!(matches!(stopped, Err(Error::Budget(Budget::Cancelled, _))));
}

#[test]
fn a_fight_whose_events_were_refused_goes_no_further() {
    let mut fight = Game::open("duel").unwrap().fight(&Setup::default(), &Control::default()).unwrap();
    for result in [fight.advance_with(|_| Err(Error::bad_input("enough"))), fight.advance().map(drop)] {
        assert_eq!(result.unwrap_err().to_string(), "enough");
    }
}

#[test]
fn a_fight_may_be_finished_on_another_thread() {
    let mut fight = Game::open("ogre").unwrap().fight(&Setup::default(), &Control::default()).unwrap();
    let finished = std::thread::spawn(move || fight.advance().map(|_| fight.outcome()));
    assert!(finished.join().unwrap().unwrap().is_some_and(|outcome| outcome.seed.is_some()));
}
