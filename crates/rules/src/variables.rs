//! The state of a fight under its public names, such as `unit[0].stat.hp`.
//!
//! Policies are saved under these names, so the names last while the arrays behind them are free to change. A policy
//! of format 1 names the arrays of that release, and is read through [`Variable::format_1_name`].

use turnwright_ir::ArrayId;

use crate::Legend;

/// One value of a fight's state.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its public name. A cell has none if it means nothing outside the program, and others determine it.
    pub name: Option<String>,
    /// What a policy of format 1 calls it.
    pub format_1_name: String,
    /// The array that holds it.
    pub array: ArrayId,
    /// Its cell there.
    pub index: usize,
    /// The slot of the unit that it belongs to, if it belongs to one.
    pub unit: Option<usize>,
    /// What its number stands for.
    pub meaning: Meaning,
    /// Whether it is part of a unit's declaration, which may be secret.
    pub is_declaration: bool,
}

/// What the number in a cell stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Itself, a flag or a slot.
    Number,
    /// An index into [`Legend::names`], or -1.
    Name,
    /// An index into [`Legend::skills`], or -1.
    Skill,
}

/// An array of state, as the lowering made it.
#[derive(Clone, Debug)]
pub(crate) struct StateArray {
    pub array: ArrayId,
    pub name: String,
    pub len: usize,
    /// How many cells each unit has, or 0 if it isn't laid out by unit.
    pub per_unit: usize,
    pub holds_names: bool,
    pub is_list: bool,
    /// Whether it says where a list that never changes is kept, or how long that is. Only a summons writes it.
    pub locates_a_list: bool,
    /// The skill of each of a unit's cells, if it is laid out by skill.
    pub skills: Vec<usize>,
}

impl StateArray {
    pub fn is_declaration(&self) -> bool {
        matches!(&*self.name, "declared skill" | "declared target" | "no move" | "declared count")
    }
}

impl Legend {
    /// All that the fight carries from round to round and that can steer it. Two may have one name and one value.
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.state.iter().flat_map(move |array| (0..array.len).map(move |index| self.variable(array, index)))
    }

    fn variable(&self, array: &StateArray, index: usize) -> Variable {
        let unit = index.checked_div(array.per_unit);
        let within = index.checked_rem(array.per_unit).unwrap_or(index);
        let name = (!array.locates_a_list).then(|| self.path(array, within)).map(|path| {
            let is_one_of_several = array.per_unit > 1 && !array.is_list && array.skills.is_empty();
            if is_one_of_several { format!("{path}[{within}]") } else { path }
        });
        Variable {
            name: name.map(|path| unit.map_or_else(|| path.clone(), |unit| format!("unit[{unit}].{path}"))),
            format_1_name: format!("{}[{index}]", array.name),
            array: array.array,
            index,
            unit,
            meaning: match &*array.name {
                "declared skill" | "cooling" => Meaning::Skill,
                _ if array.holds_names => Meaning::Name,
                _ => Meaning::Number,
            },
            is_declaration: array.is_declaration(),
        }
    }

    /// The public name of a cell, without the unit that it belongs to.
    fn path(&self, array: &StateArray, within: usize) -> String {
        let name = array.name.trim_end_matches(", as read");
        let skill = || &self.skills[array.skills[within]].name;
        match name.split_once('.').unwrap_or((name, "")) {
            ("stat" | "var", _) if array.is_list => format!("{name}[{within}]"),
            (part @ ("time" | "stacks" | "row" | "source" | "held" | "gaps" | "running" | "new status"), status) => {
                format!("status.{status}.{}", part.replace(' ', "_"))
            }
            ("field", field) => format!("status.{field}"),
            ("cooldown", _) => format!("skill.{}.cooldown", skill()),
            ("charges", _) => format!("skill.{}.charges_spent", skill()),
            ("declared skill", _) => "declared.skill".into(),
            ("declared target", _) => "declared.target".into(),
            ("no move", _) => "declared.nothing".into(),
            ("place", side) => format!("side.{side}.field[{within}]"),
            ("reserve", side) => format!("side.{side}.next_reserve"),
            ("living", side) => format!("side.{side}.living"),
            ("wave", side) => format!("side.{side}.wave"),
            ("max_rounds", _) => "rounds".into(),
            ("stat" | "var" | "measure" | "script", _) => name.into(),
            _ => name.replace(' ', "_"),
        }
    }
}
