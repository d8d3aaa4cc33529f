//! The heroes that a search's options name.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde_json::Value;
use turnwright_fight::words::{count, excerpt, suggest, thousands};
use turnwright_fight::{Error, Result};
use turnwright_rules::{Game, TeamCondition};

use super::{Members, TeamSearch};
use crate::Team;
use crate::batch::{Dealer, Pick, items, named};

const MAX_SIZE: usize = 100;
const MAX_POOL: usize = 10_000;

/// Heroes are numbered in the order of their catalogue, or else of the pool.
pub struct Heroes {
    /// It has a hand for each param that is picked.
    pub dealer: Dealer,
    pub size: usize,
    /// Those that every team has.
    pub required: Members,
    /// The rest of the pool.
    pub optional: Vec<usize>,
    /// The team to counter, or none.
    pub against: Members,
    catalogue: Option<String>,
}

impl Heroes {
    pub fn new(game: &Game, search: &TeamSearch) -> Result<Heroes> {
        let present = search.pick.iter().map(|param| present(game, param)).collect::<Result<Vec<_>>>()?;
        let (sides, present): (Vec<usize>, Vec<Vec<Value>>) = present.into_iter().unzip();
        let param = search.pick.first().ok_or_else(|| Error::bad_input("`pick` names no param"))?;
        if let [first, second] = sides[..]
            && first == second
        {
            let side = &game.sides()[first].name;
            return Err(Error::BadInput(format!("both params of `pick` are line-ups of `{side}`")));
        }
        if let Some(sorted) = search.pick.iter().find(|param| search.orders && game.order_of(param).is_some()) {
            return Err(Error::BadInput(format!("`{sorted}` is `sorted`, so it has no orders to search")));
        }
        let catalogue = game.catalogue_of(param).or(game.sides()[sides[0]].catalogue.as_deref());
        let mut index = match catalogue {
            Some(table) => {
                Index::new(game.params().row_names(table)?.into_iter().map(Value::from), game.titles_in(table))
            }
            None => Index::new(present.concat(), Vec::new()),
        };
        let usual_pool = 0..index.heroes.len();
        for table in game.catalogues_of_side(sides[0]).skip(1).filter(|_| game.catalogue_of(param).is_none()) {
            game.params().row_names(table)?.into_iter().for_each(|key| _ = index.add(key.into()));
        }
        // A list with no catalogue can hold any value.
        let takes_any = catalogue.is_none() && present.iter().flatten().any(|item| !item.is_object());
        let pool = match &search.pool {
            Some(pool) => pool.iter().map(|hero| index.admit(hero, takes_any)).collect::<Result<_>>()?,
            None => usual_pool.collect::<Vec<_>>(),
        };
        let required = index.team("include", &search.include)?;
        let against = index.team("against", &search.against)?;

        let mut used: Vec<usize> = pool.iter().chain(&required).chain(&against).copied().unique().collect();
        if catalogue.is_some() {
            used.sort_unstable();
        }
        let numbers: HashMap<usize, usize> = used.iter().copied().zip(0..).collect();
        let renumber = |heroes: &[usize]| heroes.iter().map(|hero| numbers[hero]).collect();
        let [mut optional, required, mut against]: [Vec<usize>; 3] =
            [&pool, &required, &against].map(|it| renumber(it));
        optional.sort_unstable();
        optional.dedup();
        optional.retain(|hero| !required.contains(hero));
        if !search.orders {
            against.sort_unstable();
        }
        let usual = present.iter().map(Vec::len).chain([against.len()]).find(|&size| size > 0).unwrap_or(0);
        let size = search.size.unwrap_or(if against.is_empty() { usual } else { against.len() });
        check_sizes(size, required.len(), optional.len(), against.len())?;

        let pool: Vec<Value> = used.iter().map(|&hero| index.heroes[hero].clone()).collect();
        let picks = search.pick.iter().zip(sides).map(|(param, side)| Pick {
            side,
            param,
            catalogue,
            size,
            pool: pool.clone(),
            keeps_pool_order: !search.orders,
        });
        let dealer = Dealer::of(game, picks.collect())?;
        Ok(Heroes { dealer, size, required, optional, against, catalogue: catalogue.map(String::from) })
    }

    /// Reads a condition on teams of these heroes.
    pub fn condition(&self, game: &Game, text: &str) -> Result<TeamCondition> {
        let source = (&*self.dealer.hands[0].param, self.catalogue.as_deref());
        Ok(TeamCondition::new(game, source, &self.dealer.all_seated(), ("where", text))?)
    }

    pub fn team(&self, members: &[usize]) -> Team {
        Team {
            members: members.iter().map(|&hero| self.dealer.heroes[hero].0.clone()).collect(),
            names: members.iter().map(|&hero| self.dealer.labels[hero].clone()).collect(),
        }
    }
}

/// The side that a param is the line-up of, and what it holds now.
fn present(game: &Game, param: &str) -> Result<(usize, Vec<Value>)> {
    let is_list = game.params().get(param)?.is_array();
    let side = game.side_using(param).filter(|_| is_list).ok_or_else(|| {
        let help = "pick a list or a table that a side's `units` are made from, as in `units = \"team\"`";
        Error::BadInput(format!("`{param}` is not the line-up of a side\nhelp: {help}"))
    })?;
    Ok((side, items(game, param)?))
}

fn check_sizes(size: usize, required: usize, optional: usize, against: usize) -> Result<()> {
    let (team, pool) = (format!("a team of {}", thousands(size as u64)), required + optional);
    Err(Error::BadInput(if !(1..=MAX_SIZE).contains(&size) {
        format!("can't pick {team}\nhelp: give a `size` from 1 to {MAX_SIZE}")
    } else if pool > MAX_POOL {
        format!("the pool has {} heroes, and the limit is {}", thousands(pool as u64), thousands(MAX_POOL as u64))
    } else if size > pool {
        format!("can't pick {team} from a pool of {pool}\nhelp: give a smaller `size`, or a larger `pool`")
    } else if required > size {
        format!("{team} can't include {}", count(required as u64, "member"))
    } else if against > 0 && against != size {
        format!("`against` has {}, and is to be {team}", count(against as u64, "member"))
    } else {
        return Ok(());
    }))
}

/// Finds heroes by their keys and their names.
struct Index {
    heroes: Vec<Value>,
    by_json: HashMap<String, usize>,
    /// A name that several heroes have stands for none of them.
    by_name: HashMap<String, Option<usize>>,
}

impl Index {
    fn new(heroes: impl IntoIterator<Item = Value>, titles: Vec<(&str, &str)>) -> Index {
        let mut index = Index { heroes: Vec::new(), by_json: HashMap::new(), by_name: HashMap::new() };
        heroes.into_iter().for_each(|hero| _ = index.add(hero));
        index.by_name =
            named(index.heroes.clone()).into_iter().zip(0..).map(|((name, _), at)| (name, Some(at))).collect();
        let mut by_title = HashMap::<String, Option<usize>>::new();
        for (key, title) in titles {
            by_title
                .entry(title.into())
                .and_modify(|hero| *hero = None)
                .or_insert(index.by_name.get(key).copied().flatten());
        }
        by_title.extend(index.by_name);
        Index { by_name: by_title, ..index }
    }

    /// The newest hero of a name takes it over, so that a row of the pool comes before the game's own.
    fn add(&mut self, hero: Value) -> usize {
        let (name, next) = (name_of(&hero), self.heroes.len());
        let number = *self.by_json.entry(hero.to_string()).or_insert(next);
        self.heroes.extend((number == next).then_some(hero));
        self.by_name.insert(name, Some(number));
        number
    }

    /// The number of a hero of the pool. A row is a hero of its own.
    fn admit(&mut self, hero: &Value, takes_any: bool) -> Result<usize> {
        match self.find("pool", &name_of(hero)) {
            _ if hero.is_object() => Ok(self.add(hero.clone())),
            Err(_) if takes_any => Ok(self.add(hero.clone())),
            found => found,
        }
    }

    fn find(&self, option: &str, name: &str) -> Result<usize> {
        let shown = excerpt(name, 80);
        match self.by_name.get(name) {
            Some(&Some(hero)) => Ok(hero),
            Some(None) => {
                Err(Error::BadInput(format!("`{option}`: several heroes are called `{shown}`\nhelp: give a key")))
            }
            None => {
                let names: Vec<String> = self.heroes.iter().map(name_of).collect();
                let help = suggest(name, "heroes", names.iter().map(String::as_str));
                Err(Error::BadInput(format!("`{option}`: there is no hero `{shown}`\nhelp: {help}")))
            }
        }
    }

    fn team(&self, option: &str, names: &[String]) -> Result<Members> {
        let mut seen = HashSet::new();
        let find = |name: &String| match self.find(option, name.trim())? {
            hero if seen.insert(hero) => Ok(hero),
            _ => Err(Error::BadInput(format!("`{option}` has `{}` twice", excerpt(name, 80)))),
        };
        names.iter().map(find).collect()
    }
}

fn name_of(hero: &Value) -> String {
    let name = [hero, &hero["key"], &hero["name"]].into_iter().find_map(Value::as_str);
    name.map_or_else(|| hero.to_string(), String::from)
}
