//! Which heroes a line-up has, and the game that they make.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use serde_json::{Map, Value};
use turnwright_fight::words::{as_text, count, list};
use turnwright_fight::{Advice, Error, Result};
use turnwright_passes::splitmix;
use turnwright_rules::{Game, Mistakes, NoFiles, Params};

use super::{Lineups, roster_of};
use crate::sums::LineupSums;

/// Keeps the line-ups' numbers apart from the dice's.
const STREAM: u64 = u64::from_be_bytes(*b"line-ups");
/// A larger pool takes too long to try in every seat.
const MAX_SEATED_POOL: usize = 2048;

/// The index of the hero in each seat of each hand, hand after hand.
pub type Deal = Vec<usize>;

#[derive(Clone)]
pub struct Dealer {
    params: Params,
    pub hands: Vec<Hand>,
    /// Every hero of every pool, with its name.
    pub heroes: Vec<(String, Value)>,
    /// What people call each of them. No two are alike.
    pub labels: Vec<String>,
    /// How many fights each line-up gets.
    pub each: u64,
    key: u64,
}

/// A param whose line-up is to change, and the heroes that it may hold.
pub struct Pick<'a> {
    pub side: usize,
    pub param: &'a str,
    pub catalogue: Option<&'a str>,
    pub size: usize,
    pub pool: Vec<Value>,
    /// Whether heroes stand in the order of the pool.
    pub keeps_pool_order: bool,
}

/// The seats of one side.
#[derive(Clone)]
pub struct Hand {
    pub side: usize,
    pub param: String,
    pub size: usize,
    /// Each hero's place in the catalogue, if the param is kept in that order.
    ranks: Option<Vec<usize>>,
    /// Indices of heroes.
    pool: Vec<usize>,
    /// The side's own rows, if it is a table.
    seats: Vec<Map<String, Value>>,
}

impl Hand {
    /// Puts heroes in the order in which they would stand.
    fn sort(&self, heroes: &mut [usize]) {
        if let Some(ranks) = &self.ranks {
            heroes.sort_unstable_by_key(|&hero| ranks[hero]);
        }
    }

    /// A bare key takes over a row of the side's table, with its level, gear or whatever else it gives.
    fn seat(&self, place: usize, hero: &Value) -> Value {
        let Some(seat) = self.seats.iter().cycle().nth(place).filter(|_| hero.is_string()) else { return hero.clone() };
        let mut row = seat.clone();
        row.remove("name");
        row.insert("key".into(), hero.clone());
        row.into()
    }
}

impl Dealer {
    pub fn new(game: &Game, lineups: &Lineups, seed: u64) -> Result<Dealer> {
        if lineups.sides.is_empty() || lineups.each == 0 {
            return Err(Error::bad_input("random line-ups need a side to draw, and at least one fight each"));
        }
        let rosters = lineups.sides.iter().map(|(side, _)| roster_of(game, side)).collect::<Result<Vec<_>>>()?;
        let present = rosters.iter().map(|(_, param)| items(game, param)).collect::<Result<Vec<_>>>()?;
        let mut picks = Vec::<Pick<'_>>::new();
        for (((_, size), (side, param)), own) in lineups.sides.iter().zip(rosters).zip(&present) {
            if picks.iter().any(|pick| pick.param == param) {
                return Err(Error::BadInput(format!("`{param}` is drawn twice")));
            }
            let catalogue = game.sides()[side].catalogue.as_deref();
            let pool = match (&lineups.pool, catalogue) {
                (Some(pool), _) => pool.clone(),
                (None, Some(catalogue)) => game.params().row_names(catalogue)?.into_iter().map(Value::from).collect(),
                (None, None) => present.concat(),
            };
            picks.push(Pick { side, param, catalogue, size: size.unwrap_or(own.len()), pool, keeps_pool_order: false });
        }
        Ok(Dealer { each: lineups.each, key: splitmix::next(&mut (seed ^ STREAM)), ..Dealer::of(game, picks)? })
    }

    /// Heroes are numbered in the order of the pools.
    pub fn of(game: &Game, picks: Vec<Pick<'_>>) -> Result<Dealer> {
        let (mut hands, mut heroes, mut known, mut titles) = (Vec::new(), Vec::new(), HashMap::new(), HashMap::new());
        for Pick { side, param, catalogue, size, pool, keeps_pool_order } in picks {
            let number = |hero: Value| {
                *known.entry(hero.to_string()).or_insert_with(|| {
                    heroes.push(hero);
                    heroes.len() - 1
                })
            };
            let mut pool: Vec<usize> = pool.into_iter().map(number).collect();
            pool.sort_unstable();
            pool.dedup();
            if size == 0 || size > pool.len() {
                let (wanted, name, pool) = (count(size as u64, "unit"), &game.sides()[side].name, pool.len());
                let error = Error::BadInput(format!("can't draw {wanted} for `{name}` from {pool}"));
                return Err(error.advise(Advice::GiveSizeOrPool));
            }
            let seats = items(game, param)?.iter().filter_map(Value::as_object).cloned().collect();
            let ranks = game.order_of(param).map(|order| ranks(&heroes, order));
            let ranks = ranks.or_else(|| keeps_pool_order.then(|| (0..heroes.len()).collect()));
            hands.push(Hand { side, param: param.into(), size, ranks, pool, seats });
            titles.extend(catalogue.into_iter().flat_map(|catalogue| game.titles_in(catalogue)));
        }
        let heroes = named(heroes);
        let labels = labels(&heroes, &titles);
        Ok(Dealer { params: game.params().clone(), hands, heroes, labels, each: 1, key: STREAM })
    }

    /// The line-up that a fight belongs to, and all its fights.
    pub fn lineup_of(&self, fight: u64) -> (u64, Range<u64>) {
        let start = fight - fight % self.each;
        (fight / self.each, start..start.saturating_add(self.each))
    }

    pub fn deal(&self, lineup: u64) -> Deal {
        let mut deal = Vec::new();
        self.deal_into(lineup, &mut deal, &mut Vec::new());
        deal
    }

    /// No hero is drawn twice for a side, nor for two sides while the pool has others. `pool` is room to work in.
    #[inline]
    pub fn deal_into(&self, lineup: u64, deal: &mut Deal, pool: &mut Vec<usize>) {
        let mut state = splitmix::next(&mut self.key.wrapping_add(lineup));
        let mut below = |bound: usize| ((u128::from(splitmix::next(&mut state)) * bound as u128) >> 64) as usize;
        deal.clear();
        for hand in &self.hands {
            let taken = deal.len();
            pool.clone_from(&hand.pool);
            if taken > 0 {
                pool.retain(|hero| !deal.contains(hero));
            }
            if pool.len() < hand.size {
                pool.clone_from(&hand.pool);
            }
            deal.extend((0..hand.size).map(|_| pool.swap_remove(below(pool.len()))));
            hand.sort(&mut deal[taken..]);
        }
    }

    /// Deals that between them have every hero in every seat that it can be dealt, unless those would be too many.
    pub fn every_seating(&self) -> Option<Vec<Deal>> {
        // A run of neighbours moves along the pool. It wraps round, unless the hand is kept in order.
        let runs = |hand: &Hand| hand.pool.len() - if hand.ranks.is_some() { hand.size - 1 } else { 0 };
        let mut deals = vec![Vec::new(); self.hands.iter().map(runs).max().filter(|&most| most <= MAX_SEATED_POOL)?];
        let mut dealt = 0;
        for hand in &self.hands {
            let mut pool = hand.pool.clone();
            hand.sort(&mut pool);
            for (nth, deal) in deals.iter_mut().enumerate() {
                deal.extend(pool.iter().cycle().skip((nth + dealt) % runs(hand)).take(hand.size));
            }
            dealt += hand.size;
        }
        Some(deals)
    }

    /// Gives the names in these deals their numbers now, so that all line-ups number them alike.
    pub fn learn_names(&mut self, deals: &[Deal]) {
        for deal in deals.iter().filter(|deal| deal.iter().any(|&hero| !self.heroes[hero].1.is_string())) {
            if let Ok(params) = self.params_of(deal) {
                self.params = params;
            }
        }
    }

    /// The record of a deal whose fights had these outcomes.
    pub fn sums(&self, deal: &Deal, outcomes: Vec<u64>) -> LineupSums {
        let sides = self.hands.iter().flat_map(|hand| std::iter::repeat_n(hand.side, hand.size));
        let heroes = deal.iter().map(|&hero| self.heroes[hero].0.clone()).zip(sides).collect();
        LineupSums { heroes, numbers: deal.clone(), outcomes }
    }

    pub fn bind(&self, deal: &Deal) -> Result<Game> {
        self.try_bind(deal).map_err(|mistakes| self.blame(deal, &mistakes))
    }

    pub fn try_bind(&self, deal: &Deal) -> Result<Game, Mistakes> {
        self.params_of(deal)?.bind()
    }

    /// The error for a deal that can't be bound.
    pub fn blame(&self, deal: &Deal, mistakes: &Mistakes) -> Error {
        self.in_lineup(Error::bad_input(mistakes.to_string().trim_start_matches("error: ")), deal)
    }

    /// Says which line-up an error came from.
    pub fn in_lineup(&self, error: Error, deal: &Deal) -> Error {
        error.note(&format!("the line-up was {}", list(deal.iter().map(|&hero| &self.heroes[hero].0))))
    }

    /// Every hero, as the first hand's param would hold it.
    pub fn all_seated(&self) -> Vec<Value> {
        self.heroes.iter().map(|(_, hero)| self.hands[0].seat(0, hero)).collect()
    }

    fn params_of(&self, deal: &Deal) -> Result<Params, Mistakes> {
        let (mut heroes, mut settings) = (deal.iter().map(|&hero| &self.heroes[hero].1), Map::new());
        for hand in &self.hands {
            let seated = heroes.by_ref().take(hand.size).enumerate().map(|(place, hero)| hand.seat(place, hero));
            settings.insert(hand.param.clone(), seated.collect());
        }
        let mut params = self.params.clone();
        params.set_file("a random line-up", Value::from(settings).to_string().as_bytes(), &NoFiles)?;
        Ok(params)
    }
}

/// The keys or rows that a param holds now.
pub fn items(game: &Game, param: &str) -> Result<Vec<Value>> {
    Ok(game.params().get(param)?.as_array().cloned().unwrap_or_default())
}

/// Each hero's place in `order`. One that has none comes last, and binding reports it.
fn ranks(heroes: &[Value], order: Vec<&str>) -> Vec<usize> {
    let places: HashMap<&str, usize> = order.into_iter().zip(0..).collect();
    heroes.iter().map(|hero| places.get(&*as_text(hero)).copied().unwrap_or(usize::MAX)).collect()
}

/// Gives each hero its key or its name, with a number after it where heroes that differ share one.
pub fn named(heroes: Vec<Value>) -> Vec<(String, Value)> {
    let mut used = HashSet::new();
    let name = |(index, hero): (usize, Value)| {
        let own = [&hero, &hero["key"], &hero["name"]].into_iter().find_map(Value::as_str);
        let number = hero.as_number().map(ToString::to_string);
        let own = own.or(number.as_deref());
        let name = own.filter(|&own| used.insert(own.to_owned())).map(String::from);
        (name.unwrap_or_else(|| format!("{} ({})", own.unwrap_or("row"), index + 1)), hero)
    };
    heroes.into_iter().enumerate().map(name).collect()
}

/// Each hero's title in its catalogue, or else its key. Heroes that share a title have their keys after it.
fn labels(heroes: &[(String, Value)], titles: &HashMap<&str, &str>) -> Vec<String> {
    let own: Vec<&str> = heroes.iter().map(|(key, _)| titles.get(&**key).copied().unwrap_or(key)).collect();
    let mut uses = HashMap::<&str, usize>::new();
    own.iter().for_each(|title| *uses.entry(title).or_default() += 1);
    let label = |(&title, (key, _)): (&&str, &(String, Value))| match uses[title] {
        1 => title.to_owned(),
        _ => format!("{title} ({key})"),
    };
    own.iter().zip(heroes).map(label).collect()
}
