//! Binding rules to their params: the skills, the units and the checks across them.

mod bonus;
mod bounds;
mod checks;
mod game;
mod keys;
mod lineup;
mod open;
mod rolled;
mod roster;
mod shared_skills;
mod shuffles;
mod skills;
mod sorted;
mod starting;
mod stats;
mod statuses;
mod teams;
mod think;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use turnwright_budget::charge;
use turnwright_ir::Cells;
use turnwright_syntax::{Mistake, Mistakes, Span};

use crate::Params;
use crate::check::with_mistakes_of_scripts;
use crate::data::{Column, Names, ParamKind, ParamSpec, Table};
use crate::file::{Node, gather};
use crate::model::Model;
pub(crate) use bonus::Bonus;
pub use bonus::NumberStat;
pub use game::Game;
pub(crate) use keys::Keys;
pub use open::{Family, Inputs, Template};
pub(crate) use roster::Roster;
pub(crate) use shared_skills::SharedSkills;
pub(crate) use skills::{TARGETS, target_as_script};
pub(crate) use stats::Stat;
pub(crate) use statuses::StatusEntry;
pub use teams::TeamCondition;
pub use think::{Think, ThinkerAim};

/// All that is known before a fight starts.
pub(crate) struct World {
    pub params: Params,
    pub root: Arc<Node>,
    pub names: Arc<Names>,
    /// Each param, then the skills.
    pub tables: Vec<DeclaredTable>,
    /// The index of the skills among `tables`.
    pub skills: usize,
    /// The row of the skill that each name or label means, or -1. Index 0 is for none.
    pub skill_of_name: Cells,
    /// The names that scripts may write without quotes.
    pub words: HashSet<String>,
    /// The named tactics, and those written inside a side.
    pub tactics: Vec<(String, Arc<Node>)>,
    pub statuses: statuses::Statuses,
    pub vars: Vec<Stat>,
    pub roster: Roster,
    /// While starting stats are worked out, the index of the table that holds them.
    starting_units: Option<usize>,
    /// The steps that formulas worked out on loading may still take, all told.
    pub work_left: AtomicUsize,
    /// The free sides of the first lowering, and the arrays that it found a store to. A later lowering with the same
    /// sides starts from them, which saves it a pass.
    pub first_lowering: OnceLock<(Vec<usize>, HashMap<String, u64>)>,
    /// Whether a unit's list of skills can ever name one twice, once that has been asked.
    pub repeats_skills: OnceLock<bool>,
    shuffles: OnceLock<shuffles::Shuffles>,
}

/// A table with its declaration.
#[derive(Clone)]
pub(crate) struct DeclaredTable {
    pub spec: ParamSpec,
    pub table: Arc<Table>,
    pub keys: Option<Keys>,
}

impl DeclaredTable {
    fn new(spec: ParamSpec, table: Arc<Table>) -> Result<DeclaredTable, Mistake> {
        Ok(DeclaredTable { keys: Keys::build(&spec, &table)?, spec, table })
    }

    pub fn place(&self, row: usize, column: usize) -> Span {
        self.table.places.of(&self.spec, row, column)
    }

    /// Whether it is an optional param that has no value. An optional list or table is empty instead.
    pub fn is_unset(&self) -> bool {
        !self.spec.is_table
            && self.spec.columns[0].optional
            && !self.spec.columns[0].list
            && !self.table.fields[0].is_given(0)
    }

    /// The column that names its rows, if one does.
    pub fn naming(&self) -> Option<usize> {
        let key = if let [key] = self.spec.key[..] { Some(key) } else { None };
        let columns = &self.spec.columns;
        [key, self.spec.column("name")]
            .into_iter()
            .flatten()
            .find(|&at| columns[at].item.is_text() && !columns[at].list)
    }

    /// The name of each row.
    pub fn row_names<'a>(&'a self, names: &'a Names) -> impl Iterator<Item = &'a str> {
        let cells = self.naming().map(|at| self.table.fields[at].values.cells());
        (0..self.table.rows).filter_map(move |row| Some(names.text(Column::whole(cells?, row))))
    }
}

/// The steps that all the formulas worked out on loading may take together, so that loading always ends.
const LOADING_STEPS: usize = 4_000_000;
/// Each row of a param allows this many more, since a large table needs a formula for each row.
const LOADING_STEPS_PER_ROW: usize = 1_000;

const CLOCKS: [&str; 4] = ["round_start", "round_end", "turn_start", "turn_end"];

impl World {
    pub fn bind(params: &Params) -> Result<World, Mistakes> {
        let mut world = World::without_units(params)?;
        let mistakes = match world.build_state() {
            (references, Err(mistake)) if references.is_empty() => vec![mistake],
            (references, _) => references,
        };
        if mistakes.is_empty() { Ok(world) } else { Err(world.and_wrong_scripts(mistakes)) }
    }

    /// Looks for wrong scripts and references in a game that has stand-ins. If it can't be bound, that may be their
    /// fault, or that of a default which the user would have set. So that is not reported.
    pub(crate) fn check_with_stand_ins(params: &Params) -> Result<(), Mistakes> {
        let Ok(mut world) = World::without_units(params) else { return Ok(()) };
        let (references, _) = world.build_state();
        Err(world.and_wrong_scripts(references))
    }

    /// As much of a game as can be bound, for an editor. It fails only if the stats can't be known.
    pub(crate) fn bind_leniently(params: &Params) -> Result<World, Mistakes> {
        let mut world = World::without_units(params)?;
        match world.build_state() {
            (_, Err(mistake)) if world.roster.stats.is_empty() => Err(mistake.into()),
            _ => Ok(world),
        }
    }

    /// Builds the vars and the units, and gives the wrong references too. Any of those may be why the building failed.
    fn build_state(&mut self) -> (Vec<Mistake>, Result<(), Mistake>) {
        let mut references = self.wrong_cells(false);
        let built = self.build_vars().and_then(|()| self.build_roster());
        references.extend(built.is_ok().then(|| self.wrong_references()).into_iter().flatten());
        (references, built)
    }

    /// Scripts can be checked once the stats are known.
    fn and_wrong_scripts(&self, found: Vec<Mistake>) -> Mistakes {
        if self.roster.stats.is_empty() { Mistakes(found) } else { with_mistakes_of_scripts(self, found) }
    }

    fn without_units(params: &Params) -> Result<World, Mistakes> {
        let (loaded, root) = (&params.rules.0, params.rules.0.root.clone());
        let sheet = |(index, spec): (usize, &ParamSpec)| {
            let table = match spec.kind {
                // A log doesn't hold the path of a workbook, so no rule may depend on it.
                ParamKind::Book => Arc::new(Table::unset(spec)?),
                _ => params.value(index)?.clone(),
            };
            DeclaredTable::new(spec.clone(), table).map_err(Mistakes::from)
        };
        let tables = gather(loaded.params.iter().enumerate().map(sheet))?;
        let inline = root.all("sides").iter().filter_map(|side| Some((side.text("name")?, side.get("tactics")?)));
        let inline = inline
            .filter(|(_, node)| node.as_text().is_none())
            .map(|(side, node)| (format!("{side}.tactics"), node.clone()));
        let rows: usize = tables.iter().map(|sheet| sheet.table.rows).sum();
        let mut world = World {
            params: params.clone(),
            names: params.values.names.clone(),
            skills: tables.len(),
            tables,
            skill_of_name: Vec::new().into(),
            words: HashSet::new(),
            tactics: root.all("tactics").iter().map(|node| (node.name.clone(), node.clone())).chain(inline).collect(),
            statuses: Default::default(),
            vars: Vec::new(),
            roster: Roster::default(),
            starting_units: None,
            first_lowering: OnceLock::new(),
            repeats_skills: OnceLock::new(),
            shuffles: OnceLock::new(),
            work_left: (LOADING_STEPS + LOADING_STEPS_PER_ROW * rows).into(),
            root,
        };
        world.check_outline()?;
        world.sort_lists()?;
        world.build_or_share_skills()?;
        world.build_statuses()?;
        world.gather_words()?;
        gather(world.root.all("requires").iter().map(|requirement| world.require(requirement)))?;
        Ok(world)
    }

    fn gather_words(&mut self) -> Result<(), Mistake> {
        let (root, mut words) = (&self.root, HashSet::new());
        let statuses = root.all("statuses");
        let declared = ["stats", "vars"]
            .into_iter()
            .flat_map(|key| root.all(key))
            .chain(statuses.iter().flat_map(|it| it.all("fields")));
        words.extend(
            declared
                .flat_map(|node| node.texts("options"))
                .chain(self.status_words())
                .chain(self.clocks())
                .map(String::from),
        );
        words.extend(self.tactics.iter().map(|(name, _)| name.clone()));
        for sheet in &self.tables {
            words.extend(sheet.spec.columns.iter().flat_map(|column| column.options.iter().cloned()));
            for name in sheet.row_names(&self.names).take_while(|_| sheet.keys.is_some()) {
                if words.insert(name.into()) {
                    charge(3 * size_of::<String>() + name.len())?;
                }
            }
        }
        words.extend(self.skill_words().map(String::from));
        self.words = words;
        Ok(())
    }

    pub fn model(&self) -> &Model {
        &self.params.rules.0.model
    }

    pub fn format(&self) -> crate::Format {
        self.params.rules.format()
    }

    pub fn clocks(&self) -> impl Iterator<Item = &str> {
        CLOCKS
            .into_iter()
            .chain(statuses::SOURCE_CLOCKS.into_iter().filter(|_| self.format().statuses_have_sources()))
            .chain(self.root.texts("clocks"))
    }

    /// The statuses, and their tags.
    pub fn status_words(&self) -> impl Iterator<Item = &str> {
        self.statuses.entries.iter().flat_map(|entry| &entry.words).map(String::as_str)
    }

    pub fn side_names(&self) -> &[CompactString] {
        &self.names.texts()[..self.root.all("sides").len()]
    }

    pub fn has_side(&self, name: &str) -> bool {
        self.side_names().iter().any(|side| side == name)
    }

    pub fn param(&self, name: &str) -> Option<usize> {
        self.tables[..self.skills].iter().position(|sheet| sheet.spec.name == name)
    }

    /// Whether a table is the one that starting formulas see as their units.
    pub fn holds_starting_units(&self, table: usize) -> bool {
        self.starting_units == Some(table)
    }

    /// The table param that a word of the game file names.
    fn table_named(&self, name: &str, span: &Span) -> Result<usize, Mistake> {
        let tables =
            self.tables[..self.skills].iter().filter(|sheet| sheet.spec.has_rows()).map(|sheet| &sheet.spec.name);
        match self.param(name) {
            Some(at) if self.tables[at].spec.has_rows() => Ok(at),
            Some(_) => Err(Mistake::at(span, format!("the param `{name}` is no table")).help(format!(
                "give it `columns`, as in `{name} = {{ default = \"{name}.csv\", columns = {{ … }} }}`"
            ))),
            None => Err(Mistake::unknown(span, "table", name, tables)),
        }
    }
}
