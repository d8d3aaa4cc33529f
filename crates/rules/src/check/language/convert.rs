//! Taking a value as the type that is wanted.

use turnwright_syntax::ast::{ExprKind, Word};
use turnwright_syntax::{Mistake, Script, Source, Span, parse_script};

use crate::check::notes::Meaning;
use crate::check::types::{Rows, Type};
use crate::check::{Checker, Stage};
use crate::data::{Item, Spec};

const ANNOTATIONS: [&str; 11] =
    ["number", "flag", "name", "side", "unit", "skill", "status", "numbers", "names", "units", "skills"];

impl Checker<'_> {
    pub(in crate::check) fn describe(&self, of: &Type) -> String {
        match of {
            Type::Unknown | Type::Never => "a value",
            Type::Nothing(_) => "no value",
            Type::None => "none",
            Type::Number => "a number",
            Type::Flag => "true or false",
            Type::Name(_) => "a name",
            Type::Side => "a side",
            Type::Unit => "a unit",
            &Type::Row(table, _) if table == self.world.skills => "a skill",
            &Type::Row(table, _) => return format!("a row of `{}`", self.world.tables[table].spec.name),
            Type::Record(_) => "a record",
            Type::Held(_) => "a unit's status",
            Type::List(_) => "a list",
            Type::Table(_) => "a table",
            Type::Root => "a root that hasn't been rounded",
            Type::Base => "a unit's base stats",
        }
        .into()
    }

    pub(in crate::check) fn expected(&mut self, wanted: &str, found: &Type, span: &Span) -> Type {
        self.refuse(|this| {
            let mistake = Mistake::at(span, format!("expected {wanted}, but this gives {}", this.describe(found)));
            match (found, this.hidden_side(span)) {
                (_, Some(help)) if wanted == "a side" => mistake.help(help),
                (Type::Nothing(Some(why)), _) => mistake.help(&**why),
                (Type::Root, _) => {
                    mistake.help("put it straight inside `floor`, `ceil` or `round`, as in `floor(10 * sqrt(x))`")
                }
                (Type::Name(Some(name)), _) if ["a number", "true or false"].contains(&wanted) => {
                    Mistake { help: this.help_for_name_as_value(name, span), ..mistake }
                }
                (Type::List(list), _) if wanted == "a plain value" && list.item == Type::Unit => {
                    mistake.help("as a skill's `target`, a list goes in `one(…)` or `each(…)`")
                }
                _ if wanted == "a list" && found.is_plain() => mistake.help("a list of one item is written `[item]`"),
                _ => mistake,
            }
        })
    }

    /// A name may be meant as a stat, or be the text of a param or a cell that was meant as a value.
    fn help_for_name_as_value(&self, name: &str, span: &Span) -> Option<String> {
        if self.index.stats.contains_key(name) {
            Some(format!("a stat is written with its unit, as in `self.{name}`"))
        } else if self.notes.meaning(span) == Some(Meaning::Word) {
            Some("a stat is written with its unit, as in `self.attack`".into())
        } else {
            let mend = "write a number or a flag without them, and give a formula `type = \"formula\"`";
            let script = parse_script(Script { text: name, span: &Source::whole("", name) }).ok()?;
            (!matches!(script.kind, ExprKind::Name(_)))
                .then(|| format!("`{name}` is in quotes, so it is a name: {mend}"))
        }
    }

    /// Help for a name that is a side's, but means something else here.
    fn hidden_side(&self, span: &Span) -> Option<String> {
        let name = self.world.side_names().iter().find(|side| *side == span.text())?;
        let what = match self.notes.meaning(span)? {
            Meaning::Local => "local",
            Meaning::Measure => "measure",
            Meaning::Param => "param",
            Meaning::Var => "var",
            _ => return None,
        };
        Some(format!("the {what} `{name}` hides the side of that name: write `sides.{name}`"))
    }

    pub(in crate::check) fn any_skill(&self) -> Type {
        Type::Row(self.world.skills, Rows::All)
    }

    /// The type of a stat, a var, a field or a column that holds plain values.
    pub(in crate::check) fn type_of(&self, spec: &Spec) -> Type {
        let item = match spec.item {
            Item::Number | Item::Formula => Type::Number,
            Item::Flag => Type::Flag,
            Item::Name | Item::Status => Type::NAME,
            Item::Unit => Type::Unit,
            Item::Skill => self.any_skill(),
        };
        if spec.list { Type::list(item) } else { item }
    }

    /// The wanted type, with all that `found` shows of which name or row it is.
    pub(in crate::check) fn convert(&mut self, found: &Type, wanted: &Type, span: &Span) -> Type {
        let world = self.world;
        match (found, wanted) {
            (_, Type::Unknown | Type::Never) => found.clone(),
            (Type::Unknown | Type::Never, &Type::Row(table, _)) => Type::Row(table, Rows::Unsure),
            (Type::Unknown | Type::Never, _) => wanted.clone(),
            (_, Type::List(list)) => self.convert_items(found, &list.item, span),
            (Type::Record(fields), Type::Record(types))
                if fields.iter().map(|it| &it.0).eq(types.iter().map(|it| &it.0)) =>
            {
                fields.iter().zip(types.iter()).for_each(|((_, found), (_, of))| drop(self.convert(found, of, span)));
                wanted.clone()
            }
            (Type::Row(a, _), Type::Row(b, _)) if a == b => found.clone(),
            (Type::Name(_), Type::Name(_)) | (Type::Held(_), Type::Held(_)) => found.clone(),
            _ if found == wanted => found.clone(),
            (Type::None, &Type::Row(table, _)) => Type::Row(table, Rows::Unsure),
            (Type::None, _) if !matches!(wanted, Type::Number | Type::Flag) => wanted.general(),
            (Type::Side, Type::Name(_)) => Type::NAME,
            (Type::Held(status), Type::Name(_)) => self.status_name(status.as_ref()),
            (&Type::Row(table, ref rows), Type::Name(_)) if let Some(column) = world.tables[table].naming() => {
                self.shared_name(table, column, rows).map_or(Type::NAME, Type::spelt)
            }
            // A side may have the name of the table of its units.
            (&Type::Table(table), Type::Side) if world.has_side(&world.tables[table].spec.name) => Type::Side,
            (Type::Name(Some(name)), Type::Side) if !world.has_side(name) => {
                self.refuse(|_| Mistake::unknown(span, "side", name, world.side_names()))
            }
            (Type::Name(_), Type::Side) => Type::Side,
            (Type::Name(name), &Type::Row(table, _))
                if table == world.skills || world.tables[table].spec.key.len() == 1 =>
            {
                name.as_ref().map_or(Type::Row(table, Rows::All), |name| self.named_row(table, name, span))
            }
            _ => self.expected(&self.describe(wanted), found, span),
        }
    }

    /// The same for each item of a list.
    pub(in crate::check) fn convert_items(&mut self, found: &Type, wanted: &Type, span: &Span) -> Type {
        for name in spelt_items(found).filter(|_| matches!(wanted, Type::Side | Type::Row(..))) {
            self.convert(&name, wanted, span);
        }
        match self.item_of(found, span) {
            Type::None => Type::list(wanted.clone()),
            item => Type::list(self.convert(&item, wanted, span)),
        }
    }

    pub(in crate::check) fn item_of(&mut self, list: &Type, span: &Span) -> Type {
        match list {
            Type::Unknown | Type::Never => Type::Unknown,
            Type::List(list) => list.item.clone(),
            &Type::Table(table) => Type::Row(table, Rows::All),
            other => self.expected("a list", other, span),
        }
    }

    pub(super) fn plain(&mut self, found: Type, span: &Span) -> Type {
        if found.is_plain() { found } else { self.expected("a plain value", &found, span) }
    }

    /// What a list can be ranked by.
    pub(in crate::check) fn rank_by(&mut self, found: &Type, span: &Span) {
        if !found.is_unknown() && !matches!(found, Type::Number | Type::Flag | Type::Row(..)) {
            self.expected("a number, a skill or a row to rank by", found, span);
        }
    }

    pub(in crate::check) fn number_or_none(&mut self, found: &Type, span: &Span) -> Type {
        if *found == Type::None { Type::None } else { self.convert(found, &Type::Number, span) }
    }

    /// The name or the tag of a status.
    pub(super) fn status_word(&mut self, found: &Type, span: &Span) -> Type {
        let (name, index) = (self.convert(found, &Type::NAME, span), &self.index);
        match name.spelling() {
            Some(word) if !index.statuses.contains_key(&**word) && !index.tagged.contains_key(&**word) => {
                self.refuse(|this| Mistake::unknown(span, "status", word, this.world.status_words()))
            }
            _ => name,
        }
    }

    pub(super) fn clock(&mut self, found: &Type, span: &Span) -> Type {
        let (name, world) = (self.convert(found, &Type::NAME, span), self.world);
        match name.spelling() {
            Some(word) if world.clocks().all(|clock| clock != &**word) => {
                self.refuse(|_| Mistake::unknown(span, "clock", word, world.clocks()))
            }
            _ => name,
        }
    }

    /// The type of a local or a param that declares it. `span` is the place of its value.
    pub(super) fn annotated(&mut self, found: &Type, annotation: &Word, span: &Span) -> Type {
        let word = annotation.text.trim_end_matches('?');
        let wanted = match word {
            _ if annotation.text == "rest" => return found.clone(),
            _ if annotation.text == "status" => return self.status_word(found, span),
            _ if annotation.text == "clock" => return self.clock(found, span),
            "number" | "numbers" => Type::Number,
            "flag" => Type::Flag,
            "name" | "names" | "status" | "clock" => Type::NAME,
            "side" => Type::Side,
            "unit" | "units" => Type::Unit,
            "skill" | "skills" => self.any_skill(),
            _ => return self.refuse(|_| Mistake::unknown(&annotation.span, "type", word, ANNOTATIONS)),
        };
        let is_list = word.ends_with('s') && word != "status";
        if is_list { self.convert_items(found, &wanted, span) } else { self.convert(found, &wanted, span) }
    }

    /// Checks that two values can be compared.
    pub(in crate::check) fn compare(&mut self, a: &Type, b: &Type, span: &Span) {
        let mismatch =
            |this: &Self| Mistake::at(span, format!("this compares {} with {}", this.describe(a), this.describe(b)));
        match (a, b) {
            (Type::None, other) | (other, Type::None) if !matches!(other, Type::Nothing(_)) => {}
            // A name that is spelt out must be one that the other value can have.
            (of @ (Type::Side | Type::Row(..)), other @ (Type::Table(_) | Type::Name(Some(_))))
            | (other @ (Type::Table(_) | Type::Name(Some(_))), of @ (Type::Side | Type::Row(..))) => {
                self.convert(other, of, span);
            }
            // Rows of two tables pass for unequal where their places are known to differ.
            (Type::Row(a, _), Type::Row(b, _)) if a != b => drop(self.unreached(|this| this.refuse(mismatch))),
            _ if a.is_unknown() || b.is_unknown() || a.is_plain() && a.unify(b).is_some() => {}
            _ => drop(self.refuse(mismatch)),
        }
    }

    /// Checks that a value can be looked for in a list.
    pub(super) fn compare_with_items(&mut self, value: &Type, list: &Type, item: &Type, span: &Span) {
        for name in spelt_items(list).filter(|_| matches!(value, Type::Side | Type::Row(..))) {
            self.compare(value, &name, span);
        }
        self.reached_if(*item != Type::None, |this| this.compare(value, item, span));
    }

    /// The type of one of several branches. Values that can't be joined are a mistake only if the result is used.
    pub(super) fn join(&self, arms: &[Type]) -> Type {
        if arms.contains(&Type::Unknown) {
            return Type::Unknown;
        }
        arms.iter().try_fold(Type::Never, |all, arm| all.unify(arm)).unwrap_or_else(|| {
            // On loading, only the branch that is taken gives its type.
            if self.context.stage == Stage::Unused {
                return Type::Unknown;
            }
            let mut kinds: Vec<String> =
                arms.iter().filter(|it| !it.is_unknown()).map(|it| self.describe(it)).collect();
            kinds.dedup();
            Type::Nothing(
                kinds.get(1).map(|other| format!("one branch gives {}, and another {other}", kinds[0]).into()),
            )
        })
    }
}

/// The names that a list spells out.
fn spelt_items(list: &Type) -> impl Iterator<Item = Type> {
    let names = if let Type::List(list) = list { &list.spelt[..] } else { &[] };
    names.iter().map(|name| Type::Name(Some(name.clone())))
}
