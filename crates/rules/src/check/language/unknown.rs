//! The mistake of a name that means nothing, with help for what was likely meant.

use turnwright_syntax::unfinished::is_in_name;
use turnwright_syntax::{Mistake, Span, did_you_mean};

use super::names::BUILT_IN;
use crate::check::Checker;
use crate::check::notes::Meaning;
use crate::check::signatures::signature;
use crate::model::Ambient;
use crate::world::target_as_script;

impl Checker<'_> {
    pub(super) fn unknown_name(&self, name: &str, span: &Span) -> Mistake {
        let declared = [Meaning::Param, Meaning::Var, Meaning::Measure, Meaning::Side].map(|it| self.declared(it));
        let locals = self.frame.scope.locals.iter().map(|local| local.name);
        let known = locals.chain(declared.concat()).chain(self.own_words()).chain(BUILT_IN.map(|(name, _)| name));
        let mistake = Mistake::unknown(span, "name", name, known);
        match self.meaning_elsewhere(name) {
            Some(help) => mistake.help(help),
            None if self.world.names.find(name).is_some() || mistake.help.is_none() => {
                mistake.help(format!("a name that no `options` declares goes in quotes, as '{name}'"))
            }
            None => mistake,
        }
    }

    /// The same for a name that is assigned to.
    pub(super) fn unknown_place(&self, name: &str, span: &Span) -> Mistake {
        let locals = self.frame.scope.locals.iter().map(|local| local.name);
        let totals = self.model.measures.iter().filter(|measure| measure.is_total).map(|measure| &*measure.name.text);
        let help = (self.meaning_elsewhere(name))
            .or_else(|| did_you_mean(name, locals.chain(self.declared(Meaning::Var)).chain(totals)))
            .unwrap_or_else(|| format!("`let {name} = …` makes a local, and a value that lasts goes under `[vars]`"));
        Mistake::at(span, format!("there is no name `{name}`")).help(help)
    }

    /// Help for a name that means something in another form, another place or another language.
    fn meaning_elsewhere(&self, name: &str) -> Option<String> {
        let is_function = self.world.params.rules.0.functions.contains_key(name)
            || signature(name).is_some_and(|function| function.params.is_empty());
        Some(if self.index.stats.contains_key(name) {
            format!("a stat is written with its unit, as in `self.{name}`")
        } else if is_function {
            format!("call the function as `{name}()`")
        } else if let Some(script) = target_as_script(name) {
            format!("that word is for a skill's `target`; a script says `{script}`")
        } else if Ambient::NAMES.contains(&name) {
            let seen: Vec<String> =
                self.frame.ambient().scope.locals.iter().map(|it| format!("`{}`", it.name)).collect();
            let seen = if seen.is_empty() { "only the game's own names".into() } else { seen.join(", ") };
            format!("only some scripts have `{name}`; this one sees {seen}")
        } else {
            match &*name.to_lowercase() {
                flag @ ("true" | "false") => format!("write `{flag}`"),
                "none" | "null" | "nil" => "write `none`".into(),
                _ => return None,
            }
        })
    }

    /// The words that the game declares and a script can write without quotes, in order. The engine's are left out.
    fn own_words(&self) -> Vec<&str> {
        let world = self.world;
        let clocks = world.clocks().filter(|clock| world.root.texts("clocks").all(|own| own != *clock));
        let if_gone = world.tables[world.skills].spec.columns.iter().filter(|column| column.name == "if_gone");
        let built_in: Vec<&str> = clocks.chain(if_gone.flat_map(|it| &it.options).map(String::as_str)).collect();
        let words = world.words.iter().map(String::as_str);
        let mut words: Vec<&str> = words.filter(|it| it.chars().all(is_in_name) && !built_in.contains(it)).collect();
        words.sort_unstable();
        words
    }
}
