//! Work that is split among machines gives what one process does.

use std::sync::Arc;

use turnwright::lab::{Axis, Batch, Grid, Lineups, Question, Sums};
use turnwright::{Budget, Control, Game, Log, Params, Plan, Record, Setup};

/// Heroes from a catalogue, who are helpless without the level that their row of the party gives.
const GUILD: &str = r#"
format = 1
extends = "units-alternate"
stats = { level = 0, might = 0, hp = 20 }
skills.hit = "damage(target, self.level * self.might * 1d6)"
measures.share = "sum(units, it.hp) / 7"

[params.party]
columns = { key = "name", level = { default = 0 } }
default = "key,level\npage,1"

[params.guild]
key = "key"
columns = { key = "name", might = "number", skills = "skills" }
default = "key,might,skills\npage,1,hit\nsquire,2,hit\nchampion,9,hit"

[[sides]]
name = "heroes"
units = "party"
catalogue = "guild"
tactics = { priority = ["hit"] }

[[sides]]
name = "giants"
units = [{ name = "Giant", level = 1, might = 2, skills = ["hit"] }]
tactics = { priority = ["hit"] }
"#;

fn seeded(seed: u64, fights: std::ops::Range<u64>) -> Batch {
    Batch { fights, setup: Setup { seed: Some(seed), ..Setup::default() }, ..Batch::default() }
}

fn sent(game: &Game, batch: &Batch) -> Sums {
    let sums = game.sim_share(batch, &Control::default()).unwrap();
    serde_json::from_str(&serde_json::to_string(&sums).unwrap()).unwrap()
}

#[test]
fn shares_of_a_batch_merge_exactly_in_any_order() {
    let game = Params::from_text("guild.toml", GUILD).unwrap().bind().unwrap();
    for lineups in [None, Some(Lineups { sides: vec![("heroes".into(), Some(2))], ..Lineups::default() })] {
        let batch = |fights| Batch { lineups: lineups.clone(), ..seeded(1, fights) };
        let mut merged = sent(&game, &batch(33..60));
        merged.merge(sent(&game, &batch(0..7))).unwrap();
        merged.merge(sent(&game, &batch(7..33))).unwrap();
        assert_eq!(merged.summary(), game.sim(&batch(0..60), &Control::default()).unwrap());
    }
}

#[test]
fn heroes_are_drawn_from_the_catalogue_into_the_partys_rows() {
    let game = Params::from_text("guild.toml", GUILD).unwrap().bind().unwrap();
    let lineups = Some(Lineups { sides: vec![("heroes".into(), None)], ..Lineups::default() });
    let answer = game.sim(&Batch { lineups, ..seeded(1, 0..400) }, &Control::default()).unwrap();
    let ranking: Vec<&str> = answer.ranking.iter().map(|rank| rank.hero.as_str()).collect();
    assert_eq!(ranking, ["champion", "squire", "page"]);
    assert_eq!(answer.ranking.iter().map(|rank| rank.fights).sum::<u64>(), 400);
}

#[test]
fn shares_that_overlap_or_differ_do_not_merge() {
    let game = Game::open("ogre").unwrap();
    let mut params = game.params();
    params.set("hero_hp", "45").unwrap();
    let mut sums = sent(&game, &seeded(1, 0..10));
    let others = [(&game, seeded(1, 9..20)), (&game, seeded(2, 10..20)), (&params.bind().unwrap(), seeded(1, 10..20))];
    for (game, batch) in others {
        assert!(sums.merge(sent(game, &batch)).is_err());
    }
    assert_eq!(sums.fights(), 10);
}

#[test]
fn shares_that_begin_from_different_positions_do_not_merge() {
    let (game, control, mut log) = (Game::open("duel").unwrap(), Control::default(), Vec::new());
    game.run_logged(&Setup::default(), None, Record::Full, &mut log, &control).unwrap();
    let share = |round, fights| {
        let from = Log::read("log", &log[..], &control).unwrap().origin(&game, Some(round), &control).unwrap();
        sent(&game, &Batch { fights, setup: Setup { from: Some(from), ..Setup::default() }, ..Batch::default() })
    };
    assert!(share(2, 0..1).merge(share(2, 1..2)).is_ok());
    assert!(share(2, 0..1).merge(share(3, 1..2)).is_err());
}

#[test]
fn a_sweep_ends_at_a_share_that_was_cut_short() {
    let params = Game::open("ogre").unwrap().params();
    let grid = Grid::new(vec![Axis::parse("hero_hp=40..44").unwrap()], Vec::new()).unwrap();
    let question = Question::Sim(seeded(1, 0..5));
    let replies = [(0..1, false), (1..3, true), (3..5, false)].map(|(points, cancelled)| {
        let control = Control { cancel: Arc::new(cancelled.into()), ..Control::default() };
        params.sweep_share(&grid, points, &question, &control).unwrap()
    });
    let sweep = params.sweep_from_shares(&grid, &question, replies.concat()).unwrap();
    let stops: Vec<_> = sweep.points.iter().map(|point| point.stopped).collect();
    assert_eq!((sweep.partial, stops), (true, vec![None, Some(Budget::Cancelled)]));
}

#[test]
fn no_threads_is_one_thread() {
    let (params, setup) = (Game::open("boss").unwrap().params(), Setup::choosing(["player"]));
    let grid = Grid::new(vec![Axis::parse("boss_hp=30,40").unwrap()], Vec::new()).unwrap();
    let plan = Some(Plan::from_words(["reckless"; 3]));
    for question in [Question::Run(setup.clone(), plan), Question::Solve(setup, Default::default())] {
        let sweep = |threads| params.sweep(&grid, &question, &Control { threads, ..Control::default() }).unwrap();
        assert_eq!(sweep(0), sweep(1));
    }
}

#[test]
fn shares_of_a_sweep_make_the_whole() {
    let (params, control) = (Game::open("ogre").unwrap().params(), Control::default());
    let grid = Grid::new(vec![Axis::parse("hero_hp=40..44").unwrap()], Vec::new()).unwrap();
    let question = Question::Sim(seeded(1, 0..50));
    let replies = [0..2, 2..5].map(|points| params.sweep_share(&grid, points, &question, &control).unwrap()).concat();
    let whole = params.sweep(&grid, &question, &control).unwrap();
    assert_eq!(params.sweep_from_shares(&grid, &question, replies).unwrap(), whole);
}
