//! The tables that a game declares, and where each is to be read from. No table is read, so no wrong cell hides them.

use serde::Serialize;
use turnwright_number::Number;
use turnwright_syntax::{Datum, Mistakes};
use turnwright_tables::Request;

use super::{Item, ParamKind, ParamSpec, Spec};
use crate::Files;
use crate::file::{Folder, Node, Recovery, like};

/// A table that a game declares.
#[derive(Debug, Serialize)]
pub struct DeclaredTable {
    /// Its param.
    pub name: String,
    /// What the game says it is.
    pub about: Option<String>,
    /// Its columns.
    pub columns: Vec<DeclaredColumn>,
    /// Its spreadsheet, if it has one in the game's folder.
    #[serde(skip)]
    pub file: Option<TableFile>,
}

/// A column, with what its cells must hold.
#[derive(Debug, Serialize)]
pub struct DeclaredColumn {
    name: String,
    about: Option<String>,
    /// `number`, `whole`, `flag`, `name`, `skill`, `status` or `formula`.
    kind: &'static str,
    list: bool,
    required: bool,
    /// As the game file writes it.
    default: Option<String>,
    headers: Vec<String>,
    min: Option<String>,
    max: Option<String>,
    above: Option<String>,
    options: Vec<String>,
    #[serde(rename = "in")]
    within: Option<String>,
}

/// The spreadsheet of a table.
#[derive(Debug)]
pub struct TableFile {
    /// Its path, from where the game file's own path starts.
    pub path: String,
    /// Its path as the game file writes it, and so as mistakes name it.
    pub written: String,
    /// What is read from it.
    pub request: Request,
}

/// The tables of a game file, whose arguments are those of [`Rules::load`](crate::Rules::load).
pub fn declared_tables(name: &str, bytes: &[u8], files: &dyn Files) -> Result<Vec<DeclaredTable>, Mistakes> {
    let (mut folder, mut merged) = Folder::open(name, bytes, files, false)?;
    like::share_columns(&mut merged)?;
    let root = Node::read(&merged, folder.format, &mut Recovery::default())?;
    let params = ParamSpec::read_all(root.all("params"))?;
    let tables = params.iter().zip(root.all("params")).filter(|(param, _)| param.has_rows());
    let declared = tables.map(|(param, node)| DeclaredTable {
        name: param.name.clone(),
        about: node.text("about").map(String::from),
        columns: param.columns.iter().zip(node.all("columns")).map(|(spec, node)| column(spec, node)).collect(),
        file: file(param, &params, &mut folder),
    });
    Ok(declared.collect())
}

fn file(param: &ParamSpec, params: &[ParamSpec], folder: &mut Folder<'_>) -> Option<TableFile> {
    let (value, sheet): (&Datum, _) = match &param.kind {
        ParamKind::Sheet { book, sheet } => (params[*book].default.as_ref()?, sheet.clone()),
        _ => (param.default.as_ref()?, None),
    };
    let (written, request) = Request::of_path(value.text().filter(|text| !text.contains('\n'))?).ok()?;
    if [".json", ".toml"].iter().any(|extension| written.to_lowercase().ends_with(extension)) {
        return None;
    }
    // The folder lists the file that it has just read, under its own path for it.
    folder.read.clear();
    folder.table(written, &value.span).ok()?;
    let path = format!("{}{}", folder.prefix, folder.read.pop()?.0);
    let columns = param.columns.iter().map(Spec::request).collect();
    let request = Request { columns, sheet: sheet.or(request.sheet), ..request };
    Some(TableFile { path, written: written.into(), request })
}

fn column(spec: &Spec, node: &Node) -> DeclaredColumn {
    let text = |bound: &Option<Number>| bound.as_ref().map(Number::to_string);
    DeclaredColumn {
        name: spec.name.clone(),
        about: node.text("about").map(String::from),
        kind: match spec.item {
            Item::Number | Item::Unit if spec.whole => "whole",
            Item::Number | Item::Unit => "number",
            Item::Flag => "flag",
            Item::Name => "name",
            Item::Skill => "skill",
            Item::Status => "status",
            Item::Formula => "formula",
        },
        list: spec.list,
        required: spec.is_required(),
        default: spec.default.as_ref().map(|value| value.text().unwrap_or(value.span.text()).into()),
        headers: spec.headers.clone(),
        min: text(&spec.min),
        max: text(&spec.max),
        above: text(&spec.above),
        options: spec.options.clone(),
        within: spec.within.as_ref().map(|(table, _)| table.clone()),
    }
}
