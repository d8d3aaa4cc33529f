//! Tactics that think.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use turnwright_syntax::Mistake;
use turnwright_tables::Cell;

use super::World;
use crate::data::Column;
use crate::file::Node;
use crate::lower::{Known, evaluate};

/// What a thinker plays for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ThinkerAim {
    /// The greatest chance of a win.
    #[default]
    Win,
    /// The least mean of `rounds` or of a measure.
    Minimize(String),
    /// The greatest mean of `rounds` or of a measure.
    Maximize(String),
}

/// A side that chooses by Monte-Carlo tree search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Think {
    /// The side's name.
    pub side: String,
    /// The most playouts that it spends on a choice. With 0 it follows its tactics, even if they say to think.
    pub playouts: u64,
    /// What it plays for.
    #[serde(default)]
    pub aim: ThinkerAim,
}

impl Think {
    /// The most playouts that a choice may be given.
    pub const MAX_PLAYOUTS: u64 = 100_000_000;

    /// A thinker that plays to win.
    pub fn new(side: impl Into<String>, playouts: u64) -> Think {
        Think { side: side.into(), playouts, aim: ThinkerAim::Win }
    }

    /// The same thinker, with another aim.
    pub fn aiming(self, aim: ThinkerAim) -> Think {
        Think { aim, ..self }
    }
}

impl World {
    /// How a side thinks, if its tactics say that it does.
    pub(super) fn think_of(&self, side: &Node) -> Option<Think> {
        let think = self.think_in(self.tactics_of_side(side)?, side.text("name")?);
        think.ok().flatten().filter(|think| think.playouts > 0)
    }

    /// A whole side thinks or doesn't, so tactics that think can't be a phase, or a unit's alone.
    pub(super) fn check_think(&self, name: &str, tactics: &Arc<Node>) -> Result<(), Mistake> {
        self.think_in(tactics, "")?;
        let Some(think) = tactics.get("think") else { return Ok(()) };
        let misused = |what: String| {
            Err(Mistake::at(&think.key_span, format!("only a side's own tactics can think, and these are {what}"))
                .help("give them to the side; its units' own tactics and its phases then guide the playouts"))
        };
        let mut phases = self.tactics.iter().flat_map(|(_, other)| other.all("phases"));
        if phases.any(|phase| phase.text("tactics") == Some(name)) {
            return misused("a phase".into());
        }
        let (Some(stat), Some(id)) = (self.roster.stat("tactics"), self.names.find(name)) else { return Ok(()) };
        let sides = self.root.all("sides");
        let stray = (0..self.roster.starting).find(|&slot| {
            let own = || self.tactics_of_side(&sides[Column::whole(&self.roster.side, slot) as usize]);
            Column::whole(stat.values.cells(), slot) == id && own().is_none_or(|own| !Arc::ptr_eq(own, tactics))
        });
        stray.map_or(Ok(()), |slot| misused(format!("those of unit {slot}")))
    }

    fn tactics_of_side<'a>(&'a self, side: &'a Node) -> Option<&'a Arc<Node>> {
        let given = side.get("tactics")?;
        let Some(word) = given.as_text() else { return Some(given) };
        let held = |param: usize| self.names.text(Column::whole(self.tables[param].table.fields[0].values.cells(), 0));
        let name = self.param(word).map_or(word, held);
        self.tactics.iter().find(|(other, _)| other == name).map(|(_, node)| node)
    }

    fn think_in(&self, tactics: &Node, side: &str) -> Result<Option<Think>, Mistake> {
        let (aim, measure) = match (tactics.get("minimize"), tactics.get("maximize")) {
            (Some(_), Some(other)) => return Err(Mistake::at(&other.key_span, "a thinker has only one aim")),
            (Some(node), None) => (node.as_text().map(|name| ThinkerAim::Minimize(name.into())), Some(node)),
            (None, Some(node)) => (node.as_text().map(|name| ThinkerAim::Maximize(name.into())), Some(node)),
            (None, None) => (None, None),
        };
        let Some(formula) = tactics.formula("think") else {
            let stray =
                |node: &Arc<Node>| Mistake::at(&node.key_span, "this is a thinker's aim").help("add `think = 100`");
            return measure.map_or(Ok(None), |node| Err(stray(node)));
        };
        let measures = self.root.all("measures").iter().map(|measure| measure.name.as_str()).chain(["rounds"]);
        if let Some((node, name)) = measure.and_then(|node| Some((node, node.as_text()?)))
            && !measures.clone().any(|known| known == name)
        {
            return Err(Mistake::unknown(&node.span, "measure", name, measures));
        }
        let playouts = match evaluate(self, formula, &[])? {
            Known::Cell(Cell::Number(number)) => number.to_index().map(|playouts| playouts as u64),
            _ => None,
        };
        let playouts = playouts.filter(|&playouts| playouts <= Think::MAX_PLAYOUTS).ok_or_else(|| {
            let most = Think::MAX_PLAYOUTS;
            Mistake::at(&formula.body.span, format!("`think` is a whole number of playouts, from 0 to {most}"))
        })?;
        Ok(Some(Think::new(side, playouts).aiming(aim.unwrap_or_default())))
    }
}
