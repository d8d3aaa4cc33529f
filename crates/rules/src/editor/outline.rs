//! What a game declares, for forms and sliders. A game with mistakes gives what it can.

use serde::Serialize;

use super::declared::declared;
use super::draft::{Draft, Mended};
use super::param::outline_params;
use super::{ParamOutline, Project, Sort};
use crate::check::has_dice;
use crate::data::Column;
use crate::file::Node;
use crate::world::World;
use crate::{Params, Rules};

/// The parts of a game that a question can name.
#[derive(Default, Serialize)]
pub struct Outline {
    pub title: String,
    pub params: Vec<ParamOutline>,
    pub sides: Vec<SideOutline>,
    pub measures: Vec<String>,
    pub skills: Vec<String>,
    /// The stats that are stored numbers.
    pub stats: Vec<String>,
    /// The names under `[tactics]`.
    pub tactics: Vec<String>,
    pub has_dice: bool,
    /// The rules as far as they could be read. Only their questions may be used.
    #[serde(skip)]
    rules: Option<Rules>,
}

/// A side.
#[derive(Serialize)]
pub struct SideOutline {
    pub name: String,
    /// The param that holds its units, or their keys, if one does.
    pub lineup: Option<String>,
    /// How many units it starts with. It is 0 where a mistake hides that.
    pub size: usize,
    /// The tables that its units are entries of.
    pub catalogue: Vec<String>,
    pub has_tactics: bool,
}

impl Project<'_> {
    /// `loaded` is the game's default params, if the caller has them.
    pub fn outline(&self, loaded: Option<&Params>) -> Outline {
        let draft = loaded.map(Draft::of).filter(|draft| draft.world.is_some());
        let draft = draft.unwrap_or_else(|| Mended::new(*self).draft());
        let Some(params) = &draft.params else { return Outline { title: self.name.into(), ..Outline::default() } };
        let (root, world) = (&params.rules.0.root, draft.world.as_ref());
        let keys = |section| root.all(section).iter().map(|node| node.name.clone()).collect();
        let stats = world.iter().flat_map(|world| &world.roster.stats);
        let stats = stats.filter(|stat| stat.given && stat.is_number() && !stat.is_derived());
        let sides = root.all("sides").iter().filter(|side| !side.span.source.name.is_empty());
        Outline {
            title: params.rules.title().into(),
            params: outline_params(params, &draft),
            sides: sides.map(|side| side_outline(side, params, world)).collect(),
            measures: keys("measures"),
            skills: world.iter().flat_map(|world| declared(world, Sort::Skill)).map(|skill| skill.name).collect(),
            stats: stats.map(|stat| stat.spec.name.clone()).filter(|name| !name.starts_with('_')).collect(),
            tactics: keys("tactics"),
            has_dice: params.values.checked.get().map_or_else(|| world.is_some_and(has_dice), |known| known.has_dice),
            rules: Some(params.rules.clone()),
        }
    }
}

impl Outline {
    /// The game's saved questions.
    pub fn questions(&self) -> impl Iterator<Item = crate::Question<'_>> {
        self.rules.iter().flat_map(Rules::questions)
    }
}

fn side_outline(side: &Node, params: &Params, world: Option<&World>) -> SideOutline {
    let name = side.text("name").unwrap_or_default();
    let units = side.formula("units").map(|units| units.text.trim());
    let lineup = params.rules.0.params.iter().find(|param| Some(&*param.name) == units && !param.is_record());
    let built = world.filter(|world| world.roster.side.len() == world.roster.slots && world.roster.slots > 0);
    let (mut size, mut has_tactics) = (0, side.get("tactics").is_some());
    if let Some((World { roster, .. }, index)) =
        built.and_then(|it| Some((it, it.side_names().iter().position(|other| other == name)?)))
    {
        let members = roster.members(index);
        let starting = || members.iter().map(|&slot| slot as usize).filter(|&slot| slot < roster.starting);
        size = starting().count();
        if let Some(tactics) = roster.stat("tactics").filter(|_| size > 0) {
            has_tactics = starting().any(|slot| Column::whole(tactics.values.cells(), slot) >= 0);
        }
    }
    SideOutline {
        name: name.into(),
        lineup: lineup.map(|param| param.name.clone()),
        size,
        catalogue: side.one_or_more_texts("catalogue").map(String::from).collect(),
        has_tactics,
    }
}
