//! The rules that differ between the formats, and what in a game file can meet each.
//!
//! The tests are by the text of the game alone, and err toward listing a change.

use std::sync::Arc;

use turnwright_syntax::Span;
use turnwright_syntax::ast::{Call, Expr, ExprKind};

use crate::Rules;
use crate::file::Node;

/// A rule that differs between the formats.
#[derive(Clone, Debug)]
pub struct Change {
    /// What holds now.
    pub rule: &'static str,
    /// The key of `[timing]` that brings the old rule back when it is false, if there is one.
    pub setting: Option<&'static str>,
    /// The first part of the game that it may affect, as `file:line:column`.
    pub place: String,
}

type Search = fn(&Outline<'_>) -> Option<Span>;

const CHANGES: [(&str, Option<&str>, Search); 16] = [
    (
        "A skill or a trigger runs to its end before replacements, death triggers and the ending.",
        Some("scripts_finish"),
        |game| game.long_script(),
    ),
    ("A status doesn't age in the turn or the tick that applied it.", Some("new_statuses_wait"), |game| {
        game.status(|status| {
            status.text("clock").is_some_and(|clock| clock.starts_with("turn_"))
                || ["tick", "expire", "remove"].iter().any(|hook| has_trigger(status, hook))
        })
        .or_else(|| game.trigger(&["status_removed"]))
    }),
    ("Applying a status again never shortens it.", Some("refresh_keeps_longer"), |game| {
        let varies = |status: &Node| status.formula("lasts").is_some_and(|it| !is_number(&it.body));
        let gives_time = |call: &Call| call.args.len() > 2 || call.named.iter().any(|(name, _)| name.text == "lasts");
        let call = || game.status(|_| true).and(game.call(&|call| call.name.text == "apply" && gives_time(call)));
        game.status(varies).or_else(call)
    }),
    ("A status's `on.remove` runs when its holder dies.", Some("remove_on_death"), |game| {
        game.status(|status| has_trigger(status, "remove"))
    }),
    ("A unit that is stunned in the middle of a skill makes no more hits.", Some("stun_stops_hits"), |game| {
        game.status(|status| status.flag("stuns")).and(game.skill_key("hits"))
    }),
    ("A taunt draws an attack that was declared before it.", Some("taunt_redirects"), |game| {
        game.call(&|call| call.name.text == "declare").and(game.status(|status| status.flag("taunts")))
    }),
    (
        "Damage or healing that is dealt as a reflection isn't reflected, unless the trigger says `chain = true`.",
        None,
        |game| {
            let hooks = ["incoming_damage", "outgoing_damage", "incoming_healing", "outgoing_healing"];
            let triggers = game.owners().flat_map(|owner| hooks.map(|hook| owner.get("on")?.get(hook))).flatten();
            triggers.into_iter().find_map(|trigger| in_formulas(trigger, &|part| game.may_deal(part)))
        },
    ),
    (
        "Inside `together`, `damage` and `heal` give what HP would change by, and `declared` lasts to the end.",
        None,
        |game| game.call(&|call| call.name.text == "together"),
    ),
    ("`dead_when` is tested when a unit loses a status.", None, |game| {
        game.status(|_| true).and(game.root.get("dead_when").map(|it| it.span.clone()))
    }),
    ("A dead summon keeps its place while anything links to it, so the next may stand elsewhere.", None, |game| {
        game.root.all("sides").iter().find_map(|side| Some(side.get("room")?.span.clone()))
    }),
    ("A rule that reads `round` turns stalemates off, though no fight may reach it.", None, |game| {
        let reads_round =
            |part: &Expr| matches!(&part.kind, ExprKind::Name(name) if name == "round" || name == "rounds");
        let counts =
            |rules: &Rules| Some(rules.defaults().bind().ok()?.checked().ok()?.read_by_rules.contains("rounds"));
        in_formulas(game.root, &reads_round)
            .filter(|_| counts(game.old).is_none_or(|old| Some(old) != counts(game.new)))
    }),
    ("The stat `enters` is the round in which a unit comes onto the field.", None, |game| game.stat("enters")),
    ("In a stat's starting formula, a name means the unit's stat before it means a param.", None, |game| {
        let is_param = |name: &str| game.root.get("params").is_some_and(|params| params.get(name).is_some());
        game.root.all("stats").iter().find(|stat| is_param(&stat.name)).map(|stat| stat.key_span.clone())
    }),
    ("The turn order has a function or a param of this name now, which the game's own replaces.", None, |game| {
        game.clash()
    }),
    ("A default such as \"15%\" or \"1/3\" is a number, unless it has `type = \"name\"`.", None, |game| {
        // A stat's text is a formula in both formats.
        ["params", "every_skill", "statuses"].into_iter().find_map(|key| implied_type(game.new.0.root.get(key)?))
    }),
    ("A plain value and a table of keys for one name are merged, where one file extends another.", None, |game| {
        game.merged_declaration()
    }),
];

pub(super) fn that_may_affect(old: &Rules, new: &Rules) -> Vec<Change> {
    let game = Outline { old, new, root: &old.0.root };
    let change =
        |(rule, setting, search): (_, _, Search)| Some(Change { rule, setting, place: search(&game)?.to_string() });
    CHANGES.into_iter().filter_map(change).collect()
}

/// A game as its files give it, before any param is set.
struct Outline<'a> {
    old: &'a Rules,
    new: &'a Rules,
    root: &'a Arc<Node>,
}

impl Outline<'_> {
    fn status(&self, test: impl Fn(&Node) -> bool) -> Option<Span> {
        self.root.all("statuses").iter().find(|status| test(status)).map(|status| status.key_span.clone())
    }

    /// The game and its statuses.
    fn owners(&self) -> impl Iterator<Item = &Arc<Node>> {
        std::iter::once(self.root).chain(self.root.all("statuses"))
    }

    fn trigger(&self, hooks: &[&str]) -> Option<Span> {
        let mut triggers = self.owners().flat_map(|owner| owner.all("on"));
        triggers.find(|hook| hooks.contains(&&*hook.name) && !hook.children().is_empty()).map(|hook| hook.span.clone())
    }

    /// Such a call, or else a column of effects, which could be given one.
    fn call(&self, test: &dyn Fn(&Call) -> bool) -> Option<Span> {
        let is_it = |part: &Expr| matches!(&part.kind, ExprKind::Call(call) | ExprKind::Within(call, _) if test(call));
        in_formulas(self.root, &is_it).or_else(|| self.column("do"))
    }

    fn skills(&self) -> impl Iterator<Item = &Arc<Node>> {
        self.root.all("skills").iter().chain(self.root.get("every_skill"))
    }

    /// A column of this name, in any table.
    fn column(&self, name: &str) -> Option<Span> {
        let mut columns = self.old.0.params.iter().filter(|param| param.is_table).flat_map(|param| &param.columns);
        columns.find(|column| column.name == name).map(|column| column.span.clone())
    }

    fn skill_key(&self, key: &str) -> Option<Span> {
        self.skills().find_map(|skill| Some(skill.get(key)?.span.clone())).or_else(|| self.column(key))
    }

    /// A script that can go on after a unit has died in it.
    fn long_script(&self) -> Option<Span> {
        let is_single = |body: &Expr| {
            let statement = if let ExprKind::Block(body) = &body.kind { &body[..] } else { std::slice::from_ref(body) };
            matches!(statement, [Expr { kind: ExprKind::Call(call), .. }] if !self.is_own(call))
        };
        let is_long = |script: &Node| script.formula("do").is_some_and(|it| !is_single(&it.body));
        let has_many_targets = |skill: &Node| {
            let target = skill.formula("target").map(|target| target.text.trim());
            target.is_some_and(|it| it.starts_with("all_") || it.starts_with("each") || it == "everyone")
        };
        let triggers = self.owners().flat_map(|owner| owner.all("on")).flat_map(|hook| hook.children());
        (self.skills().find(|skill| is_long(skill) || has_many_targets(skill)).map(|skill| skill.key_span.clone()))
            .or_else(|| triggers.into_iter().find(|it| is_long(it)).map(|trigger| trigger.span.clone()))
            .or_else(|| self.skill_key("hits"))
            .or_else(|| self.trigger(&["use", "death", "kill", "damaged", "dealt_damage"]))
            .or_else(|| self.column("do").or_else(|| self.column("target")))
    }

    fn is_own(&self, call: &Call) -> bool {
        self.old.0.functions.contains_key(&call.name.text)
    }

    fn may_deal(&self, part: &Expr) -> bool {
        matches!(&part.kind, ExprKind::Call(call) if ["damage", "heal", "use"].contains(&&*call.name.text) || self.is_own(call))
    }

    fn stat(&self, name: &str) -> Option<Span> {
        self.root.get("stats").and_then(|stats| Some(stats.get(name)?.key_span.clone())).or_else(|| self.column(name))
    }

    /// A declaration of the game's own that inherits more keys in the new format.
    fn merged_declaration(&self) -> Option<Span> {
        let written_keys = |node: &Node| node.children().iter().filter(|key| key.in_fingerprint).count();
        let mut pairs = ["params", "stats", "vars", "skills"].into_iter().flat_map(|section| {
            let own =
                self.root.all(section).iter().filter(|it| self.old.format().builtin(&it.span.source.name).is_none());
            own.filter_map(move |old| Some((old, self.new.0.root.get(section)?.get(&old.name)?)))
        });
        pairs.find(|(old, new)| written_keys(old) != written_keys(new)).map(|(old, _)| old.span.clone())
    }

    /// A function or a param of the game's that a built-in file has only in the new format.
    fn clash(&self) -> Option<Span> {
        let built_in = |rules: &Rules| {
            let texts = rules.0.texts.iter().filter(|(name, _)| rules.format().builtin(name).is_some());
            texts.map(|(_, text)| &**text).collect::<String>()
        };
        let (old, new) = (built_in(self.old), built_in(self.new));
        let is_new = |start: &str| new.contains(start) && !old.contains(start);
        let functions = self.old.0.functions.values().map(|function| &function.name);
        let function = functions.filter(|name| is_new(&format!("\n\"{}(", name.text))).min_by_key(|name| &name.text);
        let mut params = self.root.all("params").iter();
        (function.map(|name| name.span.clone()))
            .or_else(|| params.find(|it| is_new(&format!("\n{} = {{", it.name))).map(|it| it.key_span.clone()))
    }
}

fn has_trigger(owner: &Node, hook: &str) -> bool {
    owner.get("on").is_some_and(|on| !on.all(hook).is_empty())
}

/// The first declaration below `node` whose `type` was not written, but follows from its default.
fn implied_type(node: &Node) -> Option<Span> {
    let own = node.get("type").filter(|it| !it.in_fingerprint).map(|_| node.span.clone());
    own.or_else(|| node.children().iter().find_map(|child| implied_type(child)))
}

fn is_number(expr: &Expr) -> bool {
    !expr.any(&mut |part| !matches!(part.kind, ExprKind::Number(_) | ExprKind::Block(_)))
}

/// The place of the first part of a formula below `node` that passes a test.
fn in_formulas(node: &Node, test: &dyn Fn(&Expr) -> bool) -> Option<Span> {
    let mut found = None;
    if let Some(formula) = node.as_formula() {
        formula.body.any(&mut |part| {
            found = test(part).then(|| part.span.clone());
            found.is_some()
        });
    }
    found.or_else(|| node.children().iter().find_map(|child| in_formulas(child, test)))
}
