//! The fields of the database that battles use, under RPG Maker's own names.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct System {
    #[serde(default)]
    pub game_title: String,
    pub opt_slip_death: bool,
    pub equip_types: Vec<Value>,
    pub party_members: Vec<i64>,
    #[serde(default)]
    pub test_battlers: Vec<TestBattler>,
    #[serde(default)]
    pub test_troop_id: i64,
    pub battle_system: Option<i64>,
    pub advanced: Option<Value>,
}

impl System {
    pub fn version(&self) -> &'static str {
        if self.battle_system.is_some() || self.advanced.is_some() { "mz" } else { "mv" }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct TestBattler {
    pub actor_id: i64,
    pub level: i64,
    #[serde(default)]
    pub equips: Vec<Option<i64>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Trait {
    pub code: i64,
    pub data_id: i64,
    pub value: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Actor {
    pub name: String,
    #[serde(default)]
    pub note: String,
    pub class_id: i64,
    pub initial_level: i64,
    pub equips: Vec<Option<i64>>,
    pub traits: Vec<Trait>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Class {
    pub name: String,
    #[serde(default)]
    pub note: String,
    pub params: [Vec<Option<f64>>; 8],
    pub learnings: Vec<Learning>,
    pub traits: Vec<Trait>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Learning {
    pub level: i64,
    pub skill_id: i64,
    #[serde(default)]
    pub note: String,
}

/// A skill or an item.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Usable {
    pub name: String,
    #[serde(default)]
    pub note: String,
    pub scope: u8,
    pub occasion: i64,
    pub speed: f64,
    pub success_rate: f64,
    pub repeats: u8,
    pub tp_gain: f64,
    pub hit_type: u8,
    pub damage: Damage,
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub mp_cost: f64,
    #[serde(default)]
    pub tp_cost: f64,
    #[serde(default)]
    pub stype_id: i64,
    #[serde(default)]
    pub required_wtype_id1: i64,
    #[serde(default)]
    pub required_wtype_id2: i64,
    #[serde(default)]
    pub consumable: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Damage {
    pub r#type: u8,
    pub element_id: i64,
    pub formula: String,
    pub variance: f64,
    pub critical: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Effect {
    pub code: i64,
    pub data_id: i64,
    pub value1: f64,
    pub value2: f64,
}

/// A weapon or a piece of armour.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Gear {
    pub name: String,
    #[serde(default)]
    pub note: String,
    pub etype_id: i64,
    #[serde(default)]
    pub wtype_id: i64,
    #[serde(default)]
    pub atype_id: i64,
    pub params: Vec<f64>,
    pub traits: Vec<Trait>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Enemy {
    pub name: String,
    #[serde(default)]
    pub note: String,
    pub params: Vec<f64>,
    pub actions: Vec<Pattern>,
    pub traits: Vec<Trait>,
}

/// One of an enemy's actions.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Pattern {
    pub skill_id: i64,
    pub rating: i64,
    pub condition_type: i64,
    pub condition_param1: f64,
    pub condition_param2: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct State {
    pub name: String,
    #[serde(default)]
    pub note: String,
    pub restriction: u8,
    pub auto_removal_timing: u8,
    pub min_turns: u16,
    pub max_turns: u16,
    pub remove_by_damage: bool,
    pub chance_by_damage: f64,
    pub remove_by_restriction: bool,
    pub traits: Vec<Trait>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Troop {
    pub name: String,
    pub members: Vec<Member>,
    pub pages: Vec<Page>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Member {
    pub enemy_id: i64,
    pub hidden: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Page {
    pub span: u8,
    pub conditions: Conditions,
    pub list: Vec<Command>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Conditions {
    pub turn_ending: bool,
    pub turn_valid: bool,
    pub turn_a: i64,
    pub turn_b: i64,
    pub enemy_valid: bool,
    pub enemy_index: i64,
    pub enemy_hp: f64,
    pub actor_valid: bool,
    pub actor_id: i64,
    pub actor_hp: f64,
    pub switch_valid: bool,
    pub switch_id: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct CommonEvent {
    pub name: String,
    pub list: Vec<Command>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Command {
    pub code: i64,
    pub indent: Option<i64>,
    pub parameters: Vec<Value>,
}
