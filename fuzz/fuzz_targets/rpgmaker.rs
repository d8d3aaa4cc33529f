//! A sound RPG Maker project, with any bytes as the file that the first byte picks, or as a damage formula.
#![no_main]

use std::collections::BTreeMap;
use std::sync::LazyLock;

use turnwright_rpgmaker::{FILES, GAME_FILE, PLUGINS_FILE, Project, import};
use turnwright_rules::{Files, Rules};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/cli/tests/rpgmaker/data");

static SOUND: LazyLock<BTreeMap<&str, Vec<u8>>> =
    LazyLock::new(|| FILES.into_iter().map(|name| (name, std::fs::read(format!("{DATA}/{name}")).unwrap())).collect());

struct Folder(Project);

impl Files for Folder {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.files.iter().find(|(name, _)| name == path).map(|(_, text)| text.clone().into()).ok_or_else(String::new)
    }
}

fn skills_with_formula(formula: &[u8]) -> Vec<u8> {
    let mut skills: serde_json::Value = serde_json::from_slice(&SOUND["Skills.json"]).unwrap();
    skills[1]["damage"]["formula"] = String::from_utf8_lossy(formula).into();
    skills.to_string().into()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let picked = FILES.into_iter().chain([PLUGINS_FILE]).nth(choice.into());
    let (changed, bytes) =
        picked.map_or_else(|| ("Skills.json", skills_with_formula(bytes)), |name| (name, bytes.into()));
    match import(&|name| if name == changed { Some(&bytes[..]) } else { SOUND.get(name).map(Vec::as_slice) }) {
        Err(error) => assert!(!error.message.is_empty()),
        Ok(project) => {
            let folder = Folder(project);
            let game =
                Rules::load(GAME_FILE, &folder.read(GAME_FILE).unwrap(), &folder).and_then(|it| it.defaults().bind());
            // No formula may become a script that the engine refuses.
            assert!(picked.is_some() || game.is_ok());
        }
    }
});
