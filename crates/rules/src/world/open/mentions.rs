//! Whether a param does nothing but list the units of one side.

use std::sync::Arc;

use turnwright_syntax::{Datum, DatumKind, canonical_tokens};

use crate::data::{Column, Item};
use crate::file::{Node, NodeKind};
use crate::world::{Game, World};

/// Keys whose text is for people, or declares a name, and so can't use a param.
const PROSE_KEYS: [&str; 5] = ["name", "label", "title", "about", "message"];

impl Game {
    /// Whether a param is the `units` of one side, or the `each` of one entry there, and nothing else depends on which
    /// units those are, as long as they are as many and all differ. Each of them then follows from its own row or key,
    /// and from its place.
    pub fn only_lists_units(&self, param: &str) -> bool {
        self.world().only_lists_units(param)
    }

    /// How many of its side's starting units come after those that a param lists.
    pub fn units_after(&self, param: &str) -> usize {
        let world = self.world();
        let later = world
            .root
            .all("sides")
            .iter()
            .flat_map(|side| side.all("units").iter().skip_while(|entry| !names(entry, "each", param)).skip(1));
        later.map(|entry| world.count_copies(entry)).sum()
    }

    /// The param that is a side's `units`, or else the `each` of its first entry that has a list or a table for that.
    pub fn lineup_param(&self, side: usize) -> Option<&str> {
        let world = self.world();
        let listed = |entry: &Arc<Node>| {
            let spec = &world.tables[world.param(entry.formula("each")?.text.trim())?].spec;
            Some(spec.name.as_str())
        };
        self.sides()[side]
            .roster
            .as_deref()
            .or_else(|| world.root.all("sides")[side].all("units").iter().find_map(listed))
    }

    /// The side whose units a param lists, or else the first whose `units` mention it.
    pub fn side_using(&self, param: &str) -> Option<usize> {
        let sides = self.world().root.all("sides");
        let search = Search { param, can_count: false, can_test: false, is_side: false };
        let mentions = |side: &Arc<Node>| side.get("units").is_some_and(|units| search.in_node(units) > 0);
        sides.iter().position(|side| listings(side, param) > 0).or_else(|| sides.iter().position(mentions))
    }
}

/// Whether the formula under `key` is just a param's name.
fn names(node: &Node, key: &str, param: &str) -> bool {
    node.formula(key).is_some_and(|formula| formula.text.trim() == param)
}

/// How many times a side makes a unit of each item of a param.
fn listings(side: &Node, param: &str) -> usize {
    usize::from(names(side, "units", param)) + side.all("units").iter().filter(|it| names(it, "each", param)).count()
}

impl World {
    /// It counts every word that could mean the param, so a doubt gives false.
    pub(super) fn only_lists_units(&self, param: &str) -> bool {
        let Some(spec) = self.param(param).map(|at| &self.tables[at].spec) else { return false };
        let functions = &self.params.rules.0.functions;
        let search = Search {
            param,
            can_count: !functions.contains_key("count") && !functions.contains_key("unique"),
            can_test: !functions.contains_key("any") && spec.columns.iter().any(|column| column.item != Item::Flag),
            is_side: spec.is_table && self.has_side(param),
        };
        let fields = self.tables[..self.skills].iter().flat_map(|sheet| &sheet.table.fields);
        let mut cells = fields.flat_map(|field| match &field.values {
            Column::Formulas { distinct, .. } => &distinct[..],
            _ => &[],
        });
        // A table with a key also requires that no two of its rows share one.
        spec.key.is_empty()
            && self.root.all("sides").iter().map(|side| listings(side, param)).sum::<usize>() == 1
            && search.in_node(&self.root) == 1
            && cells.all(|formula| search.in_text(&formula.text) == 0)
    }
}

/// Counts the mentions of a param.
struct Search<'a> {
    param: &'a str,
    /// Whether `count` and `unique` are the built-in functions.
    can_count: bool,
    /// Whether `any` of it asks only if it is empty.
    can_test: bool,
    /// Whether it is a table with the name of a side, which it stands for in a comparison.
    is_side: bool,
}

impl Search<'_> {
    fn in_node(&self, node: &Node) -> usize {
        match &node.kind {
            // These are asked of the game, and no fight runs them.
            _ if node.path == "questions" || node.path == "checks" => 0,
            NodeKind::Text(text) => usize::from(text == self.param && !PROSE_KEYS.contains(&&*node.name)),
            NodeKind::Flag(_) => 0,
            NodeKind::Formula(formula) => self.in_text(&formula.text),
            NodeKind::Data(datum) => self.in_datum(datum),
            // A param's default holds no formula that its table doesn't. A function's name holds its params' defaults.
            _ => {
                let is_default = |child: &Node| node.path.starts_with("params.") && child.name == "default";
                let in_name = |child: &Node| if node.path == "functions" { self.in_text(&child.name) } else { 0 };
                node.children().iter().filter(|it| !is_default(it)).map(|it| in_name(it) + self.in_node(it)).sum()
            }
        }
    }

    fn in_datum(&self, datum: &Datum) -> usize {
        match &datum.kind {
            DatumKind::Text(text) => self.in_text(text),
            DatumKind::List(items) => items.iter().map(|item| self.in_datum(item)).sum(),
            _ => datum.members().iter().map(|member| self.in_datum(&member.value)).sum(),
        }
    }

    fn in_text(&self, text: &str) -> usize {
        if !text.contains(self.param) {
            return 0;
        }
        let tokens = canonical_tokens(text);
        let is_harmless = |at: usize| match (&tokens[..at], &tokens[at + 1..]) {
            ([.., "count", "("], [")", ..]) | ([.., "count", "(", "unique", "("], [")", ")", ..]) => self.can_count,
            ([.., "any", "("], [")", ..]) => self.can_test,
            ([.., owner, "."], _) => *owner != "params",
            (_, ["[" | ".", ..]) => false,
            ([.., "side", "==" | "!="], _) => self.is_side,
            _ => false,
        };
        (0..tokens.len()).filter(|&at| tokens[at] == self.param && !is_harmless(at)).count()
    }
}

#[test]
fn only_counting_a_lineup_leaves_its_units_independent() {
    let only_lists_units = |more: &str| {
        let text = format!(
            "format = 1\nround = 'draw()'\n{more}
            params.team = {{ default = ['a'], in = 'heroes', about = 'team' }}
            params.heroes = {{ key = 'key', columns = {{ key = 'name', hp = 'formula' }}, default = [{{ key = 'a', hp = 'HP' }}] }}
            sides = [{{ name = 'us', units = 'team', catalogue = 'heroes' }}, {{ name = 'foes', units = [{{ hp = 1 }}] }}]"
        );
        let text = text.replace("HP", if more == "# in a cell" { "if any(team, true) { 1 } else { 2 }" } else { "1" });
        let rules = crate::Rules::load("game.toml", text.as_bytes(), &crate::NoFiles).unwrap();
        rules.defaults().bind().unwrap().only_lists_units("team")
    };
    for more in [
        "",
        "vars.n = 'count(team)'",
        "vars.n = 'if any(team) { 1 } else { 2 }'",
        "requires = [{ that = 'count(unique(team)) == 1', message = 'team' }]",
    ] {
        assert!(only_lists_units(more), "{more}");
    }
    for more in [
        "# in a cell",
        "stats.bonus = 'count(filter(team, true))'",
        "vars.n = 'count(filter(params.team, true))'",
        "functions.'leader()' = 'team[0]'",
        "functions.'count(list)' = '1'\nvars.n = 'count(team)'",
    ] {
        assert!(!only_lists_units(more), "{more}");
    }
}

#[test]
fn a_question_that_names_a_lineup_leaves_its_units_independent() {
    let game = crate::Rules::builtin("collector").unwrap().defaults().bind().unwrap();
    assert!(game.rules().questions().any(|question| question.ask().to_string().contains("--pick team")));
    assert!(game.only_lists_units("team") && game.only_lists_units("rivals"));
}
