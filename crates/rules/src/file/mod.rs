//! Game files: their format, and reading one into [`Rules`].

mod amend;
mod differences;
mod edition;
pub(crate) mod extends;
pub(crate) mod format;
mod formula;
mod from_log;
pub(crate) mod like;
mod misplaced;
mod no_effect;
mod node;
mod overlay;
mod questions;
mod reader;
mod recovery;
pub(crate) mod shape;
pub(crate) mod text;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use turnwright_budget::{measure, poll};
use turnwright_syntax::ast::Function;
use turnwright_syntax::{Datum, Mistake, Mistakes, Script, parse_signature};

use crate::data::{Names, ParamSpec, Values};
use crate::model::Model;
use crate::world::World;
use crate::{Params, builtins};
pub use edition::Format;
pub(crate) use extends::Folder;
pub(crate) use formula::Formula;
pub(crate) use node::{Node, NodeKind};
pub use questions::Question;
pub(crate) use reader::is_quoted_fraction;
pub(crate) use recovery::Recovery;
pub(crate) use shape::Mode;
pub(crate) use text::text_file;

/// Checking stops after this many mistakes. Each costs a search for a near name and for its line.
pub(crate) const MAX_MISTAKES: usize = 100;

/// Reads the files that a game or a setting names. The crate does no I/O of its own.
pub trait Files {
    /// The bytes at `path`, or why they can't be read.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    /// The same for a table whose path is absolute, or leads out of the game's folder. `None`, the default, refuses it.
    fn read_outside(&self, _path: &str) -> Option<Result<Vec<u8>, String>> {
        None
    }
}

/// No files at all.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Err("there are no files to read here".into())
    }
}

/// A `[[checks]]` entry of a game file.
#[derive(Clone, Debug)]
pub struct Check {
    /// What it guards.
    pub name: String,
    /// A command and its flags, such as `sim -n 10000 --seed 1`.
    pub ask: String,
    /// A [`Condition`](crate::Condition) on the answer.
    pub expect: String,
    /// `file:line:column`
    pub place: String,
    pub(crate) set: Option<Datum>,
    node: Arc<Node>,
}

impl Check {
    /// A mistake in one of its keys, such as `ask`.
    pub fn mistake(&self, key: &str, message: String) -> Mistake {
        Mistake::at(&self.node.get(key).unwrap_or(&self.node).span, message)
    }
}

/// The JSON Schema of game files.
pub fn schema() -> &'static str {
    static SCHEMA: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", format::GAME.schema()));
    &SCHEMA
}

/// A game file, with all that it extends and its default params. Cheap to clone.
#[derive(Clone)]
pub struct Rules(pub(crate) Arc<Loaded>);

pub(crate) struct Loaded {
    pub format: Format,
    pub root: Arc<Node>,
    pub model: Model,
    pub functions: HashMap<String, Arc<Function>, foldhash::fast::RandomState>,
    pub params: Vec<ParamSpec>,
    pub defaults: Values,
    /// The text of each game file, the main one first.
    pub texts: Vec<(String, String)>,
    files: Vec<(String, Vec<u8>)>,
    checks: Vec<Check>,
    pub skills: crate::world::SharedSkills,
    /// Whether it was read from a log, which gives the values of the params in place of the defaults.
    pub is_from_log: bool,
    /// About how many bytes all of this takes.
    pub bytes: usize,
}

impl Rules {
    /// The names of the sides, in order.
    pub fn side_names(&self) -> impl Iterator<Item = &str> {
        self.0.root.all("sides").iter().filter_map(|side| side.text("name"))
    }

    /// Reads a game file. `name` is for messages. `folder` reads paths relative to the game file's folder: a path that
    /// leaves the folder by its text is refused here, and one that leaves it by a link is for `folder` to refuse.
    pub fn load(name: &str, bytes: &[u8], folder: &dyn Files) -> Result<Rules, Mistakes> {
        Rules::read(name, bytes, folder, false)
    }

    /// Reads a built-in game.
    pub fn builtin(name: &str) -> Result<Rules, Mistakes> {
        let Some(builtin) = builtins().iter().find(|builtin| builtin.name == name) else {
            let help = turnwright_syntax::suggest(name, builtins().iter().map(|builtin| builtin.name));
            return Err(Mistake { help, ..Mistake::new(format!("there is no built-in game `{name}`")) }.into());
        };
        builtin.load()
    }

    /// A self-contained game is one from a log. It takes every file from `files`, built-in ones too. Its default tables
    /// are not read, since the log gives every param.
    pub(crate) fn read(name: &str, bytes: &[u8], files: &dyn Files, self_contained: bool) -> Result<Rules, Mistakes> {
        Recovery::strictly(|recovery| {
            let (loaded, bytes) = measure(|| {
                let (folder, merged) = Folder::open(name, bytes, files, self_contained)?;
                Rules::parse(folder, merged, recovery)
            })?;
            let rules = Rules(Arc::new(Loaded { bytes, ..loaded }));
            if recovery.is_needed() && !self_contained {
                measure(|| World::check_with_stand_ins(&rules.defaults()))?;
            }
            Ok(rules)
        })
    }

    /// Reads a merged game file, and the tables that it names.
    pub(crate) fn parse(
        mut folder: Folder<'_>,
        mut merged: Datum,
        recovery: &mut Recovery,
    ) -> Result<Loaded, Mistakes> {
        like::share_columns(&mut merged)?;
        let format = folder.format;
        misplaced::refuse_keys_below_sections(&merged, format)?;
        let root = Node::read(&merged, format, recovery)?;
        recovery.note(no_effect::declarations(&root, format))?;
        let names = Names::of_sides(&root)?;
        let params = ParamSpec::read_all(root.all("params"))?;
        let defaults = recovery.defaults(&params, &names, &mut folder)?;
        let functions = gather(root.all("functions").iter().filter_map(|node| function(node)))?.into_iter().collect();
        let checks = root.all("checks").iter().map(check).collect();
        let (texts, files, is_from_log) = (folder.texts, folder.read, folder.self_contained);
        let (model, skills) = (Model::read(&root), Default::default());
        Ok(Loaded {
            format,
            root,
            model,
            functions,
            params,
            defaults,
            texts,
            files,
            checks,
            skills,
            is_from_log,
            bytes: 0,
        })
    }

    /// The names under `stats` or `vars` that have a flag such as `quiet`.
    pub fn flagged(&self, group: &str, flag: &str) -> std::collections::BTreeSet<String> {
        self.0.root.all(group).iter().filter(|node| node.flag(flag)).map(|node| node.name.clone()).collect()
    }

    /// The fields of statuses that are `quiet`.
    pub fn quiet_fields(&self) -> std::collections::BTreeSet<String> {
        let fields = self.0.root.all("statuses").iter().flat_map(|status| status.all("fields"));
        fields.filter(|field| field.flag("quiet")).map(|field| field.name.clone()).collect()
    }

    /// The format of its main file.
    pub fn format(&self) -> Format {
        self.0.format
    }

    /// What the game is, in a line, or else the name of its file.
    pub fn title(&self) -> &str {
        self.0.root.text("title").unwrap_or(&self.0.texts[0].0)
    }

    /// The files that the game was read from, itself first, without built-in turn orders.
    pub fn files(&self) -> &[(String, Vec<u8>)] {
        &self.0.files
    }

    /// The game with its default params.
    pub fn defaults(&self) -> Params {
        Params { rules: self.clone(), values: self.0.defaults.clone() }
    }

    /// The checks written in the game file.
    pub fn checks(&self) -> &[Check] {
        &self.0.checks
    }
}

/// All the values, or all the mistakes.
pub(crate) fn gather<T>(results: impl Iterator<Item = Result<T, impl Into<Mistakes>>>) -> Result<Vec<T>, Mistakes> {
    let (mut values, mut mistakes) = (Vec::new(), Vec::new());
    for result in results {
        poll()?;
        match result {
            Ok(value) => values.push(value),
            Err(found) => mistakes.extend(found.into().0),
        }
        if mistakes.len() >= MAX_MISTAKES {
            mistakes.truncate(MAX_MISTAKES);
            break;
        }
    }
    if mistakes.is_empty() { Ok(values) } else { Err(Mistakes(mistakes)) }
}

fn function(node: &Node) -> Option<Result<(String, Arc<Function>), Mistake>> {
    let function = parse_signature(Script { text: &node.name, span: &node.key_span }, node.as_formula()?.body.clone());
    Some(function.map(|function| (function.name.text.clone(), Arc::new(function))))
}

fn check(node: &Arc<Node>) -> Check {
    let text = |key| node.text(key).unwrap_or_default().to_owned();
    Check {
        name: text("name"),
        ask: text("ask"),
        expect: text("expect"),
        place: node.span.to_string(),
        set: node.data("set").cloned(),
        node: node.clone(),
    }
}
