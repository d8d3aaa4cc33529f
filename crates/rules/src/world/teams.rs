//! What picking a team asks of a game: its catalogue, its requirements, and a condition on the members.

use std::sync::atomic::Ordering;

use serde_json::{Value as Json, json};
use turnwright_budget::measure;
use turnwright_syntax::{Mistake, Mistakes, Source, canonical_tokens};
use turnwright_tables::Cell;

use super::{DeclaredTable, Game, LOADING_STEPS, World};
use crate::NoFiles;
use crate::data::Column;
use crate::file::{Formula, Mode};
use crate::lower::{Known, evaluate};

impl Game {
    /// The table whose keys a param holds, as a list or in its column `key`.
    pub fn catalogue_of(&self, param: &str) -> Option<&str> {
        let spec = &self.world().tables[self.world().param(param)?].spec;
        let column = if spec.is_table { spec.column("key")? } else { 0 };
        spec.columns.get(column)?.within.as_ref().map(|(table, _)| table.as_str())
    }

    /// The tables that a side's units may be taken from.
    pub fn catalogues_of_side(&self, side: usize) -> impl Iterator<Item = &str> {
        super::lineup::catalogues(&self.world().root.all("sides")[side]).into_iter().map(|(table, _)| table)
    }

    /// The key of each row of a table, with its `label` or else its `name`, where it has one.
    pub fn titles_in(&self, table: &str) -> Vec<(&str, &str)> {
        let world = self.world();
        let Some(sheet) = world.param(table).map(|at| &world.tables[at]) else { return Vec::new() };
        let holds_a_name = |&at: &usize| sheet.spec.columns[at].item.is_text() && !sheet.spec.columns[at].list;
        let columns = ["label", "name"].map(|name| sheet.spec.column(name).filter(holds_a_name));
        let title = |row: usize| {
            let given = columns.iter().flatten().map(|&at| &sheet.table.fields[at]).filter(|it| it.is_given(row));
            given.map(|field| Column::whole(field.values.cells(), row)).find(|&name| name >= 0)
        };
        let rows = sheet.row_names(&world.names).enumerate();
        rows.filter_map(|(row, key)| Some((key, world.names.text(title(row)?)))).collect()
    }

    /// Whether all that is wrong with a variant of the game is that it doesn't meet its `requires`.
    pub fn is_unmet_requirement(&self, mistakes: &Mistakes) -> bool {
        let requirements = self.world().root.all("requires").iter().filter_map(|it| it.formula("that"));
        mistakes.0.iter().all(|mistake| {
            let Some(span) = &mistake.span else { return false };
            let mut places = requirements.clone().map(|that| &that.body.span);
            places.any(|place| place.source.name == span.source.name && place.range() == span.range())
        })
    }
}

/// A condition on a team, in the game language. `members` is the list of their rows.
pub struct TeamCondition {
    world: World,
    formula: Formula,
    /// What each hero is among the `members`.
    heroes: Vec<Known>,
}

impl TeamCondition {
    /// `heroes` are keys of `catalogue`, or else anything that `param` can hold. `origin` says where the text is from.
    pub fn new(
        game: &Game,
        (param, catalogue): (&str, Option<&str>),
        heroes: &[Json],
        (origin, text): (&str, &str),
    ) -> Result<TeamCondition, Mistakes> {
        let formula = Formula::parse(text, &Source::whole(origin, text), Mode::Pure)?;
        let tokens = canonical_tokens(text);
        if tokens.contains(&param) && !tokens.contains(&"members") {
            let why = format!("here `{param}` is the present line-up, whichever team is tried");
            let help = "use `members`, as in `count(members, it.role == healer) == 1`";
            return Err(Mistake::at(&formula.body.span, why).help(help).into());
        }
        let (world, heroes) = measure(|| match catalogue {
            Some(catalogue) => rows_of_catalogue(game, catalogue, heroes),
            None => items_of_param(game, param, heroes),
        })?
        .0;
        Ok(TeamCondition { world, formula, heroes })
    }

    /// Whether it holds for the team of these heroes, given by their indices.
    pub fn holds(&self, team: &[usize]) -> Result<bool, Mistakes> {
        self.world.work_left.store(LOADING_STEPS, Ordering::Relaxed);
        let members = Known::List(team.iter().map(|&hero| self.heroes[hero].clone()).collect());
        let (value, _) = measure(|| evaluate(&self.world, &self.formula, &[("members", members)]))?;
        let Known::Cell(Cell::Flag(holds)) = value else {
            let mistake = Mistake::at(&self.formula.body.span, "a condition on a team must be true or false");
            return Err(mistake.help("write one such as `count(members, it.role == healer) == 1`").into());
        };
        Ok(holds)
    }
}

fn rows_of_catalogue(game: &Game, catalogue: &str, heroes: &[Json]) -> Result<(World, Vec<Known>), Mistakes> {
    let (world, span) = (World::bind(game.params())?, Source::whole("the pool", catalogue));
    let table = world.table_named(catalogue, &span)?;
    let rows: std::collections::HashMap<&str, usize> = world.tables[table].row_names(&world.names).zip(0..).collect();
    let row = |hero: &Json| {
        let key = hero.as_str().or(hero["key"].as_str()).unwrap_or_default();
        let row = rows.get(key).ok_or_else(|| Mistake::unknown(&span, "hero", key, rows.keys()))?;
        Ok(Known::Row(table, *row))
    };
    let heroes = heroes.iter().map(row).collect::<Result<_, Mistake>>()?;
    Ok((world, heroes))
}

/// The game may not allow the whole pool as one line-up. So it is bound as it is, and then given the pool's rows.
fn items_of_param(game: &Game, param: &str, heroes: &[Json]) -> Result<(World, Vec<Known>), Mistakes> {
    let mut params = game.params().clone();
    let at = params.index_of(param, &Source::whole("the param", param))?;
    if !game.world().tables[at].spec.is_table {
        let cell = |hero: &Json| {
            let text = hero.as_str().map_or_else(|| hero.to_string(), String::from);
            let is_name = game.world().tables[at].spec.columns[0].item.is_text();
            Known::Cell(text.parse().ok().filter(|_| !is_name).map_or(Cell::Text(text.into()), Cell::Number))
        };
        return Ok((World::bind(&params)?, heroes.iter().map(cell).collect()));
    }
    let present = params.get(param)?;
    params.set_file("the pool", json!({param: heroes}).to_string().as_bytes(), &NoFiles)?;
    let pool = params.value(at)?.clone();
    params.set_file("the line-up", json!({param: present}).to_string().as_bytes(), &NoFiles)?;
    let mut world = World::bind(&params)?;
    world.tables[at] = DeclaredTable::new(world.tables[at].spec.clone(), pool)?;
    Ok((world, (0..heroes.len()).map(|row| Known::Row(at, row)).collect()))
}
