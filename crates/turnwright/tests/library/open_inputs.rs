//! Variants of a game share one compiled program, and answer just as each would alone.

use serde_json::{Value, json};
use turnwright::lab::{Axis, Batch, Grid, Lineups, Question, Simulation};
use turnwright::{Control, Game, Log, Params, Record, Referee, Setup};

/// Heroes who differ in their numbers, their fractions, and how many skills they have.
const ARENA: &str = r#"
format = 2
extends = "units-alternate"
max_rounds = 30
stats = { might = 0, crit = 0, hp = "floor(8 * toughness)" }
skills.hit = "damage(target, if chance(self.crit) { 2 * self.might } else { self.might })"
skills.mend = { target = "self", cooldown = 3, do = "heal(self, 3/2)" }
tactics.plain.priority = ["mend", "hit"]

[params]
toughness = 1
ogre_crit = 0
team = { default = ["page", "monk"], in = "heroes" }

[params.heroes]
key = "key"
columns = { key = "name", might = "number", crit = "number", skills = "skills" }
default = [
  { key = "page", might = 1, crit = 0, skills = ["hit"] },
  { key = "monk", might = 2, crit = 0, skills = ["mend", "hit"] },
  { key = "thief", might = 1.5, crit = 0.25, skills = ["hit"] },
  { key = "knight", might = 3, crit = "1/3", skills = ["hit", "hit"] },
]

[[sides]]
name = "us"
units = "team"
catalogue = "heroes"
tactics = "plain"

[[sides]]
name = "foes"
units = [{ name = "Ogre", hp = 20, might = 3, crit = "ogre_crit", skills = ["hit"] }]
tactics = "plain"
"#;

fn arena(from: &str, to: &str) -> Game {
    assert!(ARENA.contains(from));
    Params::from_text("arena.toml", &ARENA.replace(from, to)).and_then(|params| params.bind()).unwrap()
}

fn variant(game: &Game, settings: Value) -> Game {
    let mut params = game.params();
    params.set_json(&settings.to_string()).unwrap();
    params.bind().unwrap()
}

fn batch(fights: u64) -> Batch {
    Batch { setup: Setup::default().seeded(7), ..Batch::of(fights) }
}

fn drawn(fights: u64, each: u64) -> Batch {
    Batch { lineups: Some(Lineups { sides: vec![("us".into(), None)], each, ..Lineups::default() }), ..batch(fights) }
}

fn sim(game: &Game, batch: &Batch) -> Simulation {
    game.sim(batch, &Control::default()).unwrap()
}

fn log_of(game: &Game) -> Vec<u8> {
    let mut log = Vec::new();
    game.run_logged(&Setup::default().seeded(7), None, Record::Full, &mut log, &Control::default()).unwrap();
    log
}

/// Checks the wins of a drawn batch against each of its fights, run alone on a program of its own.
fn assert_agrees_with_single_fights(game: &Game, batch: &Batch) {
    let answer = sim(game, batch);
    let alone = |fight| {
        let (game, setup) = game.fight_of(batch, fight).unwrap();
        let has_won = game.run(&setup, None, &Control::default()).unwrap().outcome.winner.as_deref() == Some("us");
        (game.params().get("team").unwrap(), has_won)
    };
    let fights: Vec<(Value, bool)> = batch.fights.clone().map(alone).collect();
    assert!(fights.iter().any(|fight| fight.1) && !fights.iter().all(|fight| fight.1));
    for rank in &answer.ranking {
        let own: Vec<_> =
            fights.iter().filter(|(team, _)| team.as_array().unwrap().contains(&json!(rank.hero))).collect();
        let wins = own.iter().filter(|fight| fight.1).count();
        assert_eq!((rank.fights, rank.win), (own.len() as u64, wins as f64 / own.len() as f64), "{}", rank.hero);
    }
}

#[test]
fn a_referee_checks_every_team_with_one_compilation() {
    let (closed, control) = (arena("", ""), Control::default());
    let game = closed.leave_open(["team"]).unwrap();
    let referee = Referee::new(&game, &Setup::default(), &control).unwrap();
    let teams = [["page", "monk"], ["thief", "knight"], ["knight", "monk"]].map(|team| json!({ "team": team }));
    let verify = |team: &Value, log: &[u8]| {
        referee.verify_variant(&variant(&game, team.clone()), Log::read("log", log, &control).unwrap(), Some(7))
    };
    // The first team never rolls, so its log has no seed, though the shared program has dice.
    for team in &teams {
        verify(team, &log_of(&variant(&closed, team.clone()))).unwrap();
    }
    assert!(verify(&teams[1], &log_of(&variant(&closed, teams[2].clone()))).is_err());
    assert_eq!(game.compilations(), Some(1));
}

#[test]
fn teams_with_names_of_their_own_share_a_program() {
    let closed = Game::open("party").unwrap();
    let game = closed.leave_open(["heroes"]).unwrap();
    for names in [["Ada", "Bo"], ["Bo", "fight_start"], ["Cy", "Di"]] {
        let mut heroes = closed.params().get("heroes").unwrap();
        names.iter().enumerate().for_each(|(row, name)| heroes[row]["name"] = json!(name));
        let [open, closed] = [&game, &closed].map(|game| log_of(&variant(game, json!({ "heroes": heroes }))));
        assert_eq!(String::from_utf8(open), String::from_utf8(closed));
    }
    assert_eq!(game.compilations(), Some(1));
}

#[test]
fn a_sweep_compiles_once_and_each_point_is_that_variants_own_answer() {
    let closed = arena("", "");
    let game = closed.leave_open::<&str>([]).unwrap();
    let axes = ["ogre_crit=0..0.5:0.25", "heroes.monk.might=1,7/3"].map(|text| Axis::parse(text).unwrap());
    let grid = Grid::new(axes.into(), Vec::new()).unwrap();
    let sweep = game.params().sweep(&grid, &Question::Sim(batch(20)), &Control::default()).unwrap();
    let settings = ["0", "1/4", "1/2"].into_iter().flat_map(|crit| ["1", "7/3"].map(|might| (crit, might)));
    for (point, (crit, might)) in sweep.points.iter().zip(settings) {
        let own = sim(&variant(&closed, json!({ "ogre_crit": crit, "heroes.monk.might": might })), &batch(20));
        assert_eq!((&point.result, own.seed.is_some()), (&json!(own), crit != "0"));
    }
    assert_eq!((sweep.points.len(), game.compilations()), (6, Some(1)));
}

#[test]
fn a_variant_of_another_shape_is_compiled_again() {
    let closed = arena("", "");
    let game = closed.leave_open(["toughness"]).unwrap();
    let larger = json!({ "team": ["page", "monk", "thief"] });
    for (settings, compilations) in
        [(json!({ "toughness": 2 }), 1), (larger.clone(), 2), (json!({ "toughness": 3 }), 2), (larger, 2)]
    {
        assert_eq!(log_of(&variant(&game, settings.clone())), log_of(&variant(&closed, settings)));
        assert_eq!(game.compilations(), Some(compilations));
    }
    for toughness in ["1e9", "1e30"] {
        let settings = json!({ "toughness": toughness });
        assert_eq!(log_of(&variant(&game, settings.clone())), log_of(&variant(&closed, settings)));
    }
}

#[test]
fn a_fight_that_fails_or_never_ends_does_so_as_on_its_own_program() {
    let control = Control { max_steps: 600, ..Control::default() };
    for rule in
        ["on.round_end = 'heal(pick(living()), 1 / (d20 - toughness))'", "on.round_end = 'for i in 1..d2 * d200 {}'"]
    {
        let closed = arena("max_rounds = 30", &rule.replace("{}", "{ heal(pick(living()), 0) }"));
        let open = closed.leave_open(["toughness"]).unwrap();
        let [open, closed] = [open, closed].map(|game| {
            let answer = variant(&game, json!({ "toughness": 2 })).sim(&batch(30), &control);
            answer.map(|answer| json!(answer)).map_err(|error| error.to_string())
        });
        assert!(closed.as_ref().map_or(true, |answer| answer["unfinished"] != 0.0), "{closed:?}");
        assert_eq!(open, closed);
    }
}

#[test]
fn drawn_lineups_share_one_program() {
    let game = arena("", "").leave_open::<&str>([]).unwrap();
    assert_agrees_with_single_fights(&game, &drawn(14, 1));
    assert_eq!(game.compilations(), Some(1));
}

#[test]
fn copying_each_heros_cells_gives_what_binding_each_lineup_does() {
    let bound = arena("max_rounds = 30", "max_rounds = 30\nrequires = [{ that = 'any(team, true)' }]");
    for each in [1, 7] {
        assert_eq!(json!(sim(&arena("", ""), &drawn(90, each))), json!(sim(&bound, &drawn(90, each))));
    }
}

#[test]
fn a_stat_may_depend_on_the_whole_lineup() {
    let game = arena("floor(8 * toughness)", "if 'thief' in team and 'page' in team { 90 } else { 4 }");
    assert_agrees_with_single_fights(&game, &drawn(14, 1));
}

#[test]
fn the_sums_of_many_lineups_stay_small_and_merge_exactly() {
    let game = arena("max_rounds = 30", "max_rounds = 4");
    let share = |fights| game.sim_share(&Batch { fights, ..drawn(0, 2) }, &Control::default()).unwrap();
    let (whole, mut merged) = (share(10_000..10_600), share(10_301..10_600));
    merged.merge(share(10_000..10_301)).unwrap();
    assert_eq!(merged, whole);
    assert_eq!(whole.summary().ranking.iter().map(|rank| rank.lineups).sum::<u64>(), 2 * 300);
    assert!(!json!(whole).to_string().contains("5100"));
}

#[test]
fn a_sorted_list_stands_in_the_order_of_its_table() {
    let game = arena(r#"in = "heroes" }"#, r#"in = "heroes", sorted = true }"#);
    let run = variant(&game, json!({ "team": ["knight", "page"] })).run(&Setup::default(), None, &Control::default());
    let names: Vec<String> = run.unwrap().outcome.units.into_iter().map(|unit| unit.name).collect();
    assert_eq!(names, ["page", "knight", "Ogre"]);
    assert_agrees_with_single_fights(&game, &drawn(14, 1));

    let unsortable = ARENA.replace("toughness = 1", "toughness = { default = 1, sorted = true }");
    let error = Params::from_text("arena.toml", &unsortable).and_then(|params| params.bind()).err().unwrap();
    assert!(error.to_string().contains("only a list of a table's keys can be `sorted`"), "{error}");
}
