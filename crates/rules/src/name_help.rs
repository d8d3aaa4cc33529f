//! Help for a name that means nothing where it stands. The checker and the lowering both meet such names.

use turnwright_syntax::Mistake;

use crate::model::Ambient;
use crate::world::{World, target_as_script};

/// What is known of such a name.
pub(crate) struct UnknownName<'a> {
    pub name: &'a str,
    pub is_stat: bool,
    pub is_function: bool,
    /// The [`Ambient`] names that its script does see.
    pub seen: Vec<&'a str>,
}

impl UnknownName<'_> {
    /// Gives the mistake of reading it the best help that there is.
    pub fn explain(&self, mistake: Mistake, world: &World) -> Mistake {
        match self.meaning_elsewhere() {
            Some(help) => mistake.help(help),
            None if world.names.find(self.name).is_some() || mistake.help.is_none() => {
                mistake.help(format!("a name that no `options` declares goes in quotes, as '{}'", self.name))
            }
            None => mistake,
        }
    }

    /// Help for a name that means something in another form, another place or another language.
    pub fn meaning_elsewhere(&self) -> Option<String> {
        let name = self.name;
        Some(if self.is_stat {
            format!("a stat is written with its unit, as in `self.{name}`")
        } else if self.is_function {
            format!("call the function as `{name}()`")
        } else if let Some(script) = target_as_script(name) {
            format!("that word is for a skill's `target`; a script says `{script}`")
        } else if Ambient::NAMES.contains(&name) {
            let seen: Vec<String> = self.seen.iter().map(|name| format!("`{name}`")).collect();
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
}
