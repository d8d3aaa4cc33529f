//! On random games, a program with open inputs gives the logs and the sums that each variant's own program does.

use turnwright::lab::Batch;
use turnwright::{Control, Engine, Game, Params, Record, Setup};

use crate::draw::Draw;

const GAMES: u64 = 12;
const VARIANTS: usize = 3;

/// A random game, with params for a var, a stat, some damage and a chance.
fn game_with_params(draw: &mut Draw) -> Params {
    let mut text = crate::games::game(draw);
    for (plain, varying) in [
        ("ammo = 2", "ammo = 'shots'"),
        ("charm = 0 }", "charm = 'allure' }"),
        ("do = 'self.charm = 0'", "do = 'self.charm = if chance(luck) { bonus } else { 0 }'"),
        ("damage(pick(living(foes)), 1)", "damage(pick(living(foes)), 1 + bonus)"),
    ] {
        assert!(text.contains(plain), "the random games no longer have `{plain}`");
        text = text.replace(plain, varying);
    }
    text = text.replace("damage(target, ", "damage(target, bonus + ");
    text.insert_str(0, "params.shots = 2\nparams.allure = 0\nparams.bonus = 0.5\nparams.luck = 0.5\n");
    Params::from_text("game.toml", &text).unwrap()
}

/// A fight's log and a batch's answer, or their errors.
fn answers(game: &Game, seed: u64, engine: Engine) -> [String; 2] {
    let control = Control { max_steps: 1 << 14, threads: 1, engine, ..Control::default() };
    let (setup, mut log) = (Setup::default().seeded(seed), Vec::new());
    let log = match game.run_logged(&setup, None, Record::Full, &mut log, &control) {
        Ok(_) => String::from_utf8(log).unwrap(),
        Err(error) => error.to_string(),
    };
    let sums = game.sim_share(&Batch { setup, ..Batch::of(12) }, &control);
    [log, sums.map_or_else(|error| error.to_string(), |sums| serde_json::to_string(&sums).unwrap())]
}

#[test]
fn open_and_closed_programs_give_the_same_logs_and_sums() {
    let mut shared = 0;
    for seed in 0..GAMES {
        let draw = &mut Draw::new(seed);
        let mut closed = game_with_params(draw);
        let family = closed.bind().unwrap().leave_open(["shots", "allure", "bonus", "luck"]).unwrap();
        for _ in 0..VARIANTS {
            let mut open = family.params();
            for (name, values) in [
                ("shots", &["0", "1", "5"][..]),
                ("allure", &["0", "1", "1", "-2/3"]),
                ("bonus", &["0", "1/2", "1", "3"]),
                ("luck", &["0", "1/2", "1"]),
            ] {
                let value = draw.pick(values);
                [&mut open, &mut closed].into_iter().for_each(|params| params.set(name, value).unwrap());
            }
            // Only native code relies on the bounds of open cells.
            let engine = if seed % 2 == 0 { Engine::Native } else { Engine::Interpreter };
            let open = answers(&open.bind().unwrap(), seed, engine);
            let closed = answers(&closed.bind().unwrap(), seed, Engine::Interpreter);
            assert_eq!(open, closed, "game {seed}");
        }
        shared += u64::from(family.compilations() == Some(2));
    }
    assert!(shared >= GAMES / 4, "only {shared} games had one program for their logs and one for their batches");
}
