//! The skills as one table: those written out, then the rows of `every_skill.from`.

use std::sync::Arc;

use turnwright_budget::{Lease, charge};
use turnwright_syntax::ast::{Expr, ExprKind};
use turnwright_syntax::{Datum, DatumKind, Mistake, Span};
use turnwright_tables::Cell;

use super::{DeclaredTable, World};
use crate::data::{Column, ColumnBuilder, Field, Item, Names, ParamSpec, Places, Spec, Table, cell_of};
use crate::file::format::SKILL;
use crate::file::{Formula, Mode, Node};

/// The most skills of one game.
const MAX_SKILLS: usize = 10_000;

/// The words that `target` may be.
pub(crate) const TARGETS: [(&str, &str); 10] = [
    ("enemy", "one(enemies(self))"),
    ("ally", "one(allies(self))"),
    ("other_ally", "one(filter(allies(self), it != self))"),
    ("dead_ally", "one(fallen(self.side))"),
    ("reserve", "one(reserves(self.side))"),
    ("anyone", "one(living())"),
    ("all_enemies", "each(enemies(self))"),
    ("all_allies", "each(allies(self))"),
    ("everyone", "each(living())"),
    ("random_enemy", "pick(enemies(self))"),
];

/// The expression for the units that a word of `target` stands for.
pub(crate) fn target_as_script(word: &str) -> Option<&'static str> {
    let (_, script) = TARGETS.iter().find(|(name, _)| *name == word)?;
    let inner = script.strip_prefix("one(").or(script.strip_prefix("each(")).and_then(|rest| rest.strip_suffix(')'));
    Some(inner.unwrap_or(script))
}

/// What one skill says under one key.
#[derive(Clone)]
enum Given {
    Cell(Cell, Span),
    Data(Datum),
    Formula(Arc<Formula>),
}

impl Given {
    fn of(node: &Node) -> Option<Given> {
        let text = |node: &Node| node.as_text().map(|text| Cell::Text(text.into()));
        let list = || {
            (!node.children().is_empty())
                .then(|| Cell::List(node.children().iter().filter_map(|it| text(it)).collect()))
        };
        (node.as_formula().cloned().map(Given::Formula))
            .or_else(|| node.as_data().cloned().map(Given::Data))
            .or_else(|| text(node).or_else(list).map(|cell| Given::Cell(cell, node.span.clone())))
    }

    fn bytes(&self) -> usize {
        match self {
            Given::Cell(cell, _) => cell.bytes(),
            Given::Data(datum) => datum.bytes(),
            Given::Formula(_) => 0,
        }
    }

    fn formula(self) -> Result<Arc<Formula>, Mistake> {
        let datum = |kind, span| Datum { kind, span };
        let datum = match self {
            Given::Formula(formula) => return Ok(formula),
            Given::Data(datum) => datum,
            Given::Cell(Cell::Number(number), span) => datum(DatumKind::Number(number), span),
            Given::Cell(Cell::Flag(flag), span) => datum(DatumKind::Flag(flag), span),
            Given::Cell(Cell::Text(text), span) => datum(DatumKind::Text(text.into()), span),
            Given::Cell(_, span) => return Err(Mistake::at(&span, "expected a number or a formula")),
        };
        Formula::from_datum(&datum, Mode::Script).map(Arc::new)
    }
}

struct Skills<'a> {
    common: &'a Node,
    written: &'a [Arc<Node>],
    /// The game's own words for targets.
    targets: &'a [Arc<Node>],
    sheet: Option<DeclaredTable>,
    names: &'a mut Names,
    columns: Vec<(Spec, Field)>,
}

impl Skills<'_> {
    fn count(&self) -> usize {
        self.written.len() + self.sheet.as_ref().map_or(0, |sheet| sheet.table.rows)
    }

    /// What a skill says itself, or else what every skill does. `path` is a key, or a key within one.
    fn given(&self, skill: usize, path: &[&str]) -> Option<Given> {
        let within = |node: &Node| Given::of(path.iter().try_fold(node, |node, key| node.get(key).map(|it| &**it))?);
        let own = match (self.written.get(skill), &self.sheet) {
            (Some(node), _) if path == ["name"] => {
                Some(Given::Cell(Cell::Text(node.name.as_str().into()), node.key_span.clone()))
            }
            (Some(node), _) => within(node),
            (None, Some(sheet)) => sheet.spec.column(&path.join(".")).and_then(|at| {
                let (field, row) = (&sheet.table.fields[at], skill - self.written.len());
                let cell = || Given::Cell(field.cell(&sheet.spec.columns[at], row, self.names), sheet.place(row, at));
                field.is_given(row).then(|| field.values.formula(row).cloned().map_or_else(cell, Given::Formula))
            }),
            (None, None) => None,
        };
        own.or_else(|| within(self.common))
    }

    fn all(&self, path: &[&str]) -> Result<Vec<Option<Given>>, Mistake> {
        let mut lease = Lease::default();
        let given = (0..self.count()).map(|skill| self.given(skill, path));
        given.map(|given| Ok(lease.grow(given.as_ref().map_or(0, Given::bytes)).map(|()| given)?)).collect()
    }

    fn add(&mut self, spec: Spec, values: Vec<Option<Given>>) -> Result<(), Mistake> {
        let mut column = ColumnBuilder::new(&spec, values.len())?;
        for value in values {
            match value {
                None => column.push(&Cell::Empty, self.names, &|| spec.span.clone())?,
                Some(value) if spec.item == Item::Formula => column.push_formula(value.formula()?),
                Some(Given::Cell(cell, span)) => column.push(&cell, self.names, &|| span.clone())?,
                Some(Given::Data(datum)) => {
                    column.push(&cell_of(&datum, spec.cell_kind())?, self.names, &|| datum.span.clone())?
                }
                Some(Given::Formula(formula)) => {
                    return Err(Mistake::at(&formula.body.span, format!("`{}` can't be a formula", spec.name)));
                }
            }
        }
        let field = column.finish()?;
        self.columns.push((spec, field));
        Ok(())
    }

    fn spec(&self, name: &str, item: Item, default: &str) -> Spec {
        let default = Some(Datum { kind: DatumKind::Text(default.into()), span: self.common.span.clone() });
        Spec { default, ..Spec::plain(name, &self.common.span, item, name == "tags") }
    }

    fn add_standard(&mut self) -> Result<(), Mistake> {
        let names = self.all(&["name"])?;
        let labels =
            self.all(&["label"])?.into_iter().zip(&names).map(|(label, name)| label.or(name.clone())).collect();
        self.add(Spec::plain("name", &self.common.span, Item::Name, false), names)?;
        self.add(self.spec("label", Item::Name, ""), labels)?;
        self.add(Spec { default: None, ..self.spec("tags", Item::Name, "") }, self.all(&["tags"])?)?;
        let options = vec!["fizzle".into(), "retarget".into()];
        self.add(Spec { options, ..self.spec("if_gone", Item::Name, "fizzle") }, self.all(&["if_gone"])?)?;
        for (key, default) in
            [("cooldown", "0"), ("charges", "0"), ("when", "true"), ("hits", "1"), ("priority", "0"), ("do", "")]
        {
            self.add(self.spec(key, Item::Formula, default), self.all(&[key])?)?;
        }
        for key in ["cooldown", "charges"] {
            self.add_index(key)?;
        }
        self.add_costs()?;
        self.add_targets()
    }

    /// A column `cost.NAME` for each stat or var that any skill takes from.
    fn add_costs(&mut self) -> Result<(), Mistake> {
        let written = self.written.iter().map(|it| &**it).chain([self.common]).flat_map(|node| node.all("cost"));
        let columns = self.sheet.iter().flat_map(|sheet| &sheet.spec.columns);
        let in_table = columns.filter_map(|column| Some((column.name.strip_prefix("cost.")?, &column.span)));
        let resources = written.map(|node| (&*node.name, &node.key_span)).chain(in_table);
        for (resource, span) in resources.map(|(name, span)| (name.to_owned(), span.clone())).collect::<Vec<_>>() {
            let name = format!("cost.{resource}");
            if self.columns.iter().all(|(spec, _)| spec.name != name) {
                self.add(Spec { span, ..self.spec(&name, Item::Formula, "0") }, self.all(&["cost", &resource])?)?;
            }
        }
        Ok(())
    }

    /// Numbers the skills that have a cooldown, or charges, so that only those take up state.
    fn add_index(&mut self, key: &str) -> Result<(), Mistake> {
        let (mut indices, mut count) = (Vec::new(), 0);
        for given in self.all(&[key])? {
            let has = given.map(Given::formula).transpose()?.is_some_and(|formula| formula.text != "0");
            indices.push(if has { count } else { -1 });
            count += i64::from(has);
        }
        let field = Field { values: Column::Plain(indices.into()), given: None };
        self.columns.push((self.spec(&format!("_{key}_index"), Item::Number, "0"), field));
        Ok(())
    }

    /// A skill is aimed at one of its candidates, at its user, or at victims that it finds as it lands.
    fn add_targets(&mut self) -> Result<(), Mistake> {
        let (mut aiming, mut candidates, mut victims) = (Vec::new(), Vec::new(), Vec::new());
        for given in self.all(&["target"])? {
            let written = given.map(Given::formula).transpose()?.map(|written| {
                let own = self.targets.iter().find(|own| own.name == written.text.trim());
                own.and_then(|own| own.as_formula().cloned()).unwrap_or(written)
            });
            let (word, span) =
                written.as_ref().map_or(("enemy", &self.common.span), |it| (it.text.trim(), &it.body.span));
            let meaning = TARGETS
                .iter()
                .find(|(name, _)| *name == word)
                .map(|(_, text)| Formula::parse(text, span, Mode::Script))
                .transpose()?;
            let Some(target) = meaning.as_ref().or(written.as_deref()) else { continue };
            let (how, body) = match &target.body.kind {
                ExprKind::Name(name) if name == "self" => ("self", target.body.clone()),
                ExprKind::Name(name) if meaning.is_none() => {
                    return Err(Mistake::unknown(
                        span,
                        "kind of target",
                        name,
                        TARGETS
                            .iter()
                            .map(|(name, _)| *name)
                            .chain(["self"])
                            .chain(self.targets.iter().map(|own| &*own.name)),
                    ));
                }
                ExprKind::Call(call) if call.name.text == "one" && call.args.len() == 1 => {
                    ("one", call.args[0].clone())
                }
                ExprKind::Call(call) if call.name.text == "each" && call.args.len() == 1 => {
                    ("each", call.args[0].clone())
                }
                _ => ("each", Expr { kind: ExprKind::List(vec![target.body.clone()]), span: span.clone() }),
            };
            charge(Formula::bytes_for(word))?;
            let list = |mode| {
                Given::Formula(Arc::new(Formula {
                    body: body.clone(),
                    text: word.into(),
                    mode,
                    internal: meaning.is_some(),
                }))
            };
            aiming.push(Some(Given::Cell(Cell::Text(how.into()), span.clone())));
            candidates.push((how == "one").then(|| list(Mode::Pure)));
            victims.push((how == "each").then(|| list(Mode::Script)));
        }
        self.add(self.spec("_aiming", Item::Name, ""), aiming)?;
        self.add(self.spec("_candidates", Item::Formula, "[]"), candidates)?;
        self.add(self.spec("_victims", Item::Formula, "[]"), victims)
    }

    /// The game's own fields. A number may be a formula.
    fn add_fields(&mut self) -> Result<(), Mistake> {
        let is_standard =
            |name: &str| name == "name" || name.starts_with("cost.") || SKILL.iter().any(|key| key.name == name);
        let mut fields = self
            .common
            .all("fields")
            .iter()
            .map(|field| Spec::read(field, Item::Name))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(field) = fields.iter().find(|field| is_standard(&field.name)) {
            return Err(Mistake::at(&field.span, format!("every skill has `{}` already", field.name)));
        }
        for column in
            self.sheet.iter().flat_map(|sheet| &sheet.spec.columns).filter(|column| !is_standard(&column.name))
        {
            if fields.iter().all(|field| field.name != column.name) {
                fields.push(column.clone());
            }
        }
        let known = || SKILL.iter().map(|key| key.name).chain(fields.iter().map(|field| field.name.as_str()));
        if let Some(stray) =
            self.written.iter().flat_map(|it| it.children()).find(|it| known().all(|name| name != it.name))
        {
            let mut mistake = Mistake::unknown(&stray.key_span, "key", &stray.name, known());
            if !mistake.help.as_ref().is_some_and(|help| help.starts_with("did")) {
                mistake.help = Some(format!(
                    "declare a field of your own under `[every_skill]`, as `fields = {{ {} = 0 }}`",
                    stray.name
                ));
            }
            return Err(mistake);
        }
        for field in fields {
            let item = if field.item == Item::Number && !field.list { Item::Formula } else { field.item };
            let values = self.all(&[&field.name])?;
            self.add(Spec { item, optional: true, ..field }, values)?;
        }
        Ok(())
    }
}

impl World {
    pub(super) fn build_skills(&mut self) -> Result<(), Mistake> {
        let root = self.root.clone();
        let common = root.get("every_skill").unwrap_or(&root);
        let from = common
            .get("from")
            .map(|from| self.table_named(from.as_text().unwrap_or_default(), &from.span))
            .transpose()?;
        let (sheet, written) = (from.map(|table| self.tables[table].clone()), root.all("skills"));
        if let Some(sheet) = sheet.as_ref().filter(|sheet| sheet.spec.column("name").is_none()) {
            return Err(Mistake::at(&sheet.spec.span, "a table of skills needs the column `name`"));
        }
        if let Some(column) = sheet.iter().flat_map(|sheet| &sheet.spec.columns).find(|column| column.name == "cost") {
            return Err(Mistake::at(&column.span, "a cost must say which stat or var it takes")
                .help("name the column after it, as in `\"cost.mana\" = { headers = [\"cost\"] }`"));
        }
        let mut skills = Skills {
            common,
            written,
            targets: root.all("targets"),
            sheet,
            names: Arc::make_mut(&mut self.names),
            columns: Vec::new(),
        };
        let rows = skills.count();
        if rows > MAX_SKILLS {
            return Err(Mistake::at(&common.span, format!("a game may have at most {MAX_SKILLS} skills")));
        }
        skills.add_standard()?;
        skills.add_fields()?;
        let places = skills.all(&["name"])?.into_iter().filter_map(|name| match name {
            Some(Given::Cell(_, span)) => Some(Datum { kind: DatumKind::Null, span }),
            _ => None,
        });
        let places = Places::Written(Arc::new(places.collect()));
        let (columns, fields) = skills.columns.into_iter().unzip();
        let spec = ParamSpec::table("skills", &common.span, columns, vec![0]);
        self.tables.push(DeclaredTable::new(spec, Arc::new(Table { rows, fields, places }))?);
        self.index_skill_names();
        Ok(())
    }

    /// A name wins over a label, and the first label over a later one.
    fn index_skill_names(&mut self) {
        let (table, mut rows) = (&self.tables[self.skills].table, vec![-1]);
        for (field, row) in [1, 0].into_iter().flat_map(|field| (0..table.rows).rev().map(move |row| (field, row))) {
            let at = (Column::whole(table.fields[field].values.cells(), row) + 1) as usize;
            rows.resize(rows.len().max(at + 2), -1);
            rows[at] = row as i64;
        }
        self.skill_of_name = rows.into();
    }

    /// The row of the skill with this name or label.
    pub fn skill_named(&self, name: i64) -> Option<usize> {
        usize::try_from(Column::whole(&self.skill_of_name, (name + 1) as usize)).ok()
    }

    pub fn skill_column(&self, name: &str) -> impl Iterator<Item = i64> {
        let sheet = &self.tables[self.skills];
        sheet
            .spec
            .column(name)
            .into_iter()
            .flat_map(|at| sheet.table.fields[at].values.cells().iter())
            .filter_map(|id| id.to_i64())
    }

    pub fn skill_names_and_labels(&self) -> impl Iterator<Item = &str> {
        let labels = self.skill_column("label").zip(self.skill_column("name")).filter(|(label, name)| label != name);
        self.skill_column("name").chain(labels.map(|(label, _)| label)).map(|id| self.names.text(id))
    }

    /// The skills, and their tags.
    pub fn skill_words(&self) -> impl Iterator<Item = &str> {
        self.skill_column("name").chain(self.skill_column("tags")).map(|id| self.names.text(id))
    }
}
