//! The mistake of a name that means nothing, with help for what was likely meant.

use turnwright_syntax::unfinished::is_in_name;
use turnwright_syntax::{Mistake, Span, did_you_mean};

use super::names::BUILT_IN;
use crate::check::Checker;
use crate::check::notes::Meaning;
use crate::check::signatures::signature;
use crate::name_help::UnknownName;

impl Checker<'_> {
    pub(super) fn unknown_name(&self, name: &str, span: &Span) -> Mistake {
        let declared = [Meaning::Param, Meaning::Var, Meaning::Measure, Meaning::Side].map(|it| self.declared(it));
        let locals = self.frame.scope.locals.iter().map(|local| local.name);
        let known = locals.chain(declared.concat()).chain(self.own_words()).chain(BUILT_IN.map(|(name, _)| name));
        self.describe_unknown(name).explain(Mistake::unknown(span, "name", name, known), self.world)
    }

    /// The same for a name that is assigned to.
    pub(super) fn unknown_place(&self, name: &str, span: &Span) -> Mistake {
        let locals = self.frame.scope.locals.iter().map(|local| local.name);
        let totals = self.model.measures.iter().filter(|measure| measure.is_total).map(|measure| &*measure.name.text);
        let help = (self.describe_unknown(name).meaning_elsewhere())
            .or_else(|| did_you_mean(name, locals.chain(self.declared(Meaning::Var)).chain(totals)))
            .unwrap_or_else(|| format!("`let {name} = …` makes a local, and a value that lasts goes under `[vars]`"));
        Mistake::at(span, format!("there is no name `{name}`")).help(help)
    }

    fn describe_unknown<'n>(&'n self, name: &'n str) -> UnknownName<'n> {
        let is_function = self.world.params.rules.0.functions.contains_key(name)
            || signature(name).is_some_and(|function| function.params.is_empty());
        let seen = self.frame.ambient().scope.locals.iter().map(|local| local.name).collect();
        UnknownName { name, is_stat: self.index.stats.contains_key(name), is_function, seen }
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
