//! The message for each file in `broken/`. A new test is a new file, and `cargo insta review` accepts its message.

use std::fs;
use std::path::Path;

use turnwright_rules::{Files, Rules};

use crate::load;

struct Beside<'a>(&'a Path);

impl Files for Beside<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        fs::read(self.0.join(path)).map_err(|error| error.to_string())
    }
}

#[test]
fn each_mistake_has_its_place_and_its_cause() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules/broken");
    for entry in fs::read_dir(&folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let Some(stem) = name.strip_suffix(".toml") else { continue };
        let rules = Rules::load(name, &fs::read(&path).unwrap(), &Beside(&folder));
        match rules.and_then(|rules| rules.defaults().bind()?.check()) {
            Ok(()) => assert_eq!(stem, "base", "this should have been refused"),
            Err(mistakes) => insta::with_settings!(
                {snapshot_path => "broken", prepend_module_to_snapshot => false, omit_expression => true},
                { insta::assert_snapshot!(stem, mistakes) }
            ),
        }
    }
}

#[test]
fn functions_that_double_at_each_level_cost_no_more_than_their_text() {
    let mut text =
        include_str!("broken/base.toml").replace("power)", "f60(self.mana))") + "[functions]\n\"f0(x)\" = \"x * x\"\n";
    text.extend((1..=60).map(|level| format!("\"f{level}(x)\" = \"f{0}(x) + f{0}(x + 1)\"\n", level - 1)));
    let compiled = load(&text, &turnwright_rules::NoFiles).unwrap().compile(&Default::default()).unwrap();
    assert!(compiled.program.functions.len() < 200);
}
