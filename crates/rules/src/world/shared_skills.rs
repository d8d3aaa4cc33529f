//! Building the skills once for all the variants of a game that have the same table of them.

use std::sync::{Arc, Mutex, PoisonError};

use turnwright_budget::{charge, measure};
use turnwright_ir::Cells;
use turnwright_syntax::Mistake;

use super::{DeclaredTable, World};
use crate::NameTexts;
use crate::data::{Names, Table};

/// Sharing the skills keeps copies of the names, which a game with more than this many can't afford.
const MAX_NAMES: usize = 1 << 14;

/// The skills that were last built for some rules.
#[derive(Default)]
pub(crate) struct SharedSkills(Mutex<Option<Arc<Built>>>);

/// The skills follow from the rules, the table that they name, and the numbers that names had by then.
struct Built {
    source: Option<Arc<Table>>,
    names_before: NameTexts,
    names: Arc<Names>,
    skills: DeclaredTable,
    skill_of_name: Cells,
    bytes: usize,
}

impl World {
    pub(super) fn build_or_share_skills(&mut self) -> Result<(), Mistake> {
        if self.names.texts().len() > MAX_NAMES {
            return self.build_skills();
        }
        let rules = self.params.rules.clone();
        let latest = || rules.0.skills.0.lock().unwrap_or_else(PoisonError::into_inner);
        let from = self.root.get("every_skill").and_then(|common| self.param(common.text("from")?));
        let (source, names_before) = (from.map(|at| self.tables[at].table.clone()), self.names.texts().clone());
        let address = |table: &Option<Arc<Table>>| table.as_ref().map(Arc::as_ptr);
        let known =
            latest().clone().filter(|it| address(&it.source) == address(&source) && it.names_before == names_before);
        if let Some(built) = known {
            self.tables.push(built.skills.clone());
            (self.names, self.skill_of_name) = (built.names.clone(), built.skill_of_name.clone());
            return Ok(charge(built.bytes)?);
        }
        let ((), bytes) = measure(|| self.build_skills())?;
        let (names, skills) = (self.names.clone(), self.tables[self.skills].clone());
        let skill_of_name = self.skill_of_name.clone();
        *latest() = Some(Arc::new(Built { source, names_before, names, skills, skill_of_name, bytes }));
        Ok(charge(bytes)?)
    }
}

#[test]
fn variants_share_their_skills_until_the_table_of_them_changes() {
    let defaults = crate::Rules::builtin("jrpg").unwrap().defaults();
    let skills_with = |name, text| {
        let mut params = defaults.clone();
        params.set_text(name, text, &crate::NoFiles).unwrap();
        let game = params.bind().unwrap();
        game.world().tables[game.world().skills].table.clone()
    };
    let first = skills_with("potions", "1");
    assert!(Arc::ptr_eq(&first, &skills_with("party.1.level", "20")));
    assert!(!Arc::ptr_eq(&first, &skills_with("skills.1.mp", "99")));
}
