//! Loading and checking games, without running them.

mod broken;
mod checking;
mod conditions;
mod identity;
mod params;

use std::path::Path;

use turnwright_budget::{Exhausted, enforce};
use turnwright_rules::{Files, Game, Mistakes, Options, Rules, builtins};

/// Files by name.
struct Folder<'a>(&'a [(&'a str, &'a str)]);

impl Files for Folder<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.iter().find(|(name, _)| *name == path).map(|(_, text)| (*text).into()).ok_or("no such file".into())
    }
}

fn load(text: &str, files: &dyn Files) -> Result<Game, Mistakes> {
    Rules::load("game.toml", text.as_bytes(), files)?.defaults().bind()
}

#[test]
fn every_built_in_game_is_sound_and_so_is_a_copy() {
    for builtin in builtins().iter().filter(|builtin| !builtin.is_turn_order) {
        let game = Rules::builtin(builtin.name).unwrap().defaults().bind().unwrap();
        game.check().unwrap();
        assert_eq!(
            load(str::from_utf8(builtin.files[0].1).unwrap(), builtin).unwrap().fingerprint(),
            game.fingerprint()
        );
    }
}

#[test]
fn code_does_not_grow_with_the_roster() {
    let size = |units: usize| {
        let team =
            "name,hp,attack\n".to_owned() + &(0..units).map(|at| format!("m{at},{},2\n", 5 + at)).collect::<String>();
        let mut params = Rules::builtin("duel").unwrap().defaults();
        for side in ["team_a", "team_b"] {
            params.set_text(side, "team.csv", &Folder(&[("team.csv", &team)])).unwrap();
        }
        let program = params.bind().unwrap().compile(&Options::default()).unwrap().program;
        program.functions.iter().flat_map(|function| &function.blocks).map(|block| block.insts.len()).sum::<usize>()
    };
    assert_eq!(size(200), size(20_000));
}

#[test]
fn the_published_schema_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../schema/game.schema.json");
    let is_current = std::fs::read_to_string(path).unwrap() == turnwright_rules::schema();
    assert!(is_current, "run `turnwright schema > schema/game.schema.json`");
}

#[test]
fn an_interrupted_lowering_leaves_the_game_fit_to_lower_again() {
    let game = Rules::builtin("party").unwrap().defaults().bind().unwrap();
    let cancelled = enforce(u64::MAX, || Some(Exhausted::Cancelled), || game.compile(&Options::default()).is_ok());
    assert_eq!(cancelled, Err(Exhausted::Cancelled));
    game.compile(&Options::default()).unwrap();
}
