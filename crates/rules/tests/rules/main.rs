//! Loading and checking games, without running them.

mod broken;
mod checking;
mod conditions;
mod extending;
mod identity;
mod params;
mod slips;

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
fn a_sum_of_modifiers_is_promised_a_bound_only_if_its_stacks_have_one() {
    let promised = |most: &str| {
        let text = format!(
            r#"
            format = 2
            round = "apply(front(a), rage); damage(front(b), front(a).might)"
            sides = [{{ name = "a", units = [{{ hp = 5 }}] }}, {{ name = "b", units = [{{ hp = 900 }}] }}]
            stats.might = 1
            params.all = {{ columns = {{ name = "name", max_stacks = "whole", might = "number" }}, default = [
              {{ name = "rage", max_stacks = {most}, might = 3 }}, {{ name = "fear", max_stacks = 2, might = -99.5 }}] }}
            statuses.buff = {{ from = "all", most = 7, stacking = "stack", add.might = "status.might * stacks" }}
            "#
        );
        let program = load(&text, &Folder(&[])).unwrap().compile(&Options::default()).unwrap().program;
        let is_sum = |name: &str| name == "sum.buff.add.might";
        program.magnitudes.iter().find(|(array, _)| is_sum(&program.arrays[array.index()].name)).map(|it| it.1)
    };
    assert_eq!(promised("9"), Some(7 * 9 * 100));
    assert_eq!(promised("0"), None);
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
