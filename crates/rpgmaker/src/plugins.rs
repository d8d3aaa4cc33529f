//! The project's plugins. All are left out, but a battle plugin's setting for speed is read.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::left_out::{Kind, excerpt};
use crate::tables::Tables;
use crate::{Error, PLUGINS_FILE};

#[derive(Deserialize)]
struct Plugin {
    name: String,
    status: bool,
    #[serde(default)]
    parameters: Map<String, Value>,
}

/// Lists the plugins that are on, and gives whether speed keeps its random part.
pub fn read(file: Option<&[u8]>, tables: &mut Tables<'_>) -> Result<bool, Error> {
    let Some(file) = file else {
        tables.notes.push("there is no js/plugins.js beside the data folder, so plugins were not looked for".into());
        return Ok(true);
    };
    tables.place = PLUGINS_FILE.into();
    let mut is_random = true;
    for plugin in parse(file)?.iter().filter(|plugin| plugin.status) {
        let name = excerpt(&plugin.name);
        tables.leave_out(Kind::Plugin, name.clone());
        if let Some(setting) = random_speed(plugin) {
            is_random = setting;
            tables.notes.push(format!("`random_speed` is {setting}, from the settings of {name}"));
        }
    }
    Ok(is_random)
}

/// The editor writes comments, then `var $plugins =`, then a JSON list.
fn parse(file: &[u8]) -> Result<Vec<Plugin>, Error> {
    let text = String::from_utf8_lossy(file);
    let start = text.find("$plugins").and_then(|name| Some(name + text[name..].find('[')?));
    let start = start.ok_or_else(|| Error::new(PLUGINS_FILE, None, "there is no list `$plugins`"))?;
    // Blank lines stand for what comes first, so that an error has the file's own line.
    let json = "\n".repeat(text[..start].matches('\n').count()) + &text[start..];
    Vec::deserialize(&mut serde_json::Deserializer::from_str(&json))
        .map_err(|error| Error::new(PLUGINS_FILE, None, error))
}

fn random_speed(plugin: &Plugin) -> Option<bool> {
    let setting = |name: &str| plugin.parameters.get(name)?.as_str();
    if plugin.name.ends_with("BattleEngineCore") {
        return Some(setting("Action Speed")?.contains("random"));
    }
    let mechanics = setting("Mechanics:struct").filter(|_| plugin.name.ends_with("BattleCore"))?;
    let mechanics: Value = serde_json::from_str(mechanics).ok()?;
    mechanics["AllowRandomSpeed:eval"].as_str()?.trim().parse().ok()
}
