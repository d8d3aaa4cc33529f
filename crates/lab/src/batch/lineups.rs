//! Random line-ups. A line-up depends on the seed and its own index alone.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use serde_json::{Map, Value};
use turnwright_fight::words::{count, list};
use turnwright_fight::{Advice, Error, NonExhaustive, Result, Setup, options};
use turnwright_passes::splitmix;
use turnwright_rules::{Game, NoFiles, Params};

/// Keeps the line-ups' numbers apart from the dice's.
const STREAM: u64 = u64::from_be_bytes(*b"line-ups");

/// Which sides get random line-ups.
#[derive(Clone, Debug)]
pub struct Lineups {
    /// Each side, and how many heroes it gets, if not as many as it has.
    pub sides: Vec<(String, Option<usize>)>,
    /// The heroes to draw from: keys or rows, as a side's units are given. Without it, they are the side's catalogue,
    /// or else the units of all the sides that are drawn.
    pub pool: Option<Vec<Value>>,
    /// How many fights each line-up gets.
    pub each: u64,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

/// No sides yet, with 20 fights for each line-up.
impl Default for Lineups {
    fn default() -> Lineups {
        Lineups { sides: Vec::new(), pool: None, each: 20, non_exhaustive: NonExhaustive }
    }
}

impl Lineups {
    /// The game that fight number `fight` of a batch is fought in.
    #[doc(hidden)]
    pub fn game_of(&self, game: &Game, seed: u64, fight: u64) -> Result<Game> {
        let dealer = Dealer::new(game, self, seed)?;
        Ok(dealer.deal(dealer.lineup_of(fight).0)?.game)
    }
}

/// The index of a side, and the param that holds its units.
pub fn roster_of<'a>(game: &'a Game, side: &str) -> Result<(usize, &'a str)> {
    let index = options(game, &Setup { sides: vec![side.into()], ..Setup::default() })?.free[0];
    let param = game.sides()[index].roster.as_deref().ok_or_else(|| {
        let help = "give the side `units = \"PARAM\"`, where PARAM is a table, or a list of keys of its `catalogue`";
        Error::BadInput(format!("the units of `{side}` are not a param, so they can't be changed\nhelp: {help}"))
    })?;
    Ok((index, param))
}

pub struct Dealer {
    params: Params,
    hands: Vec<Hand>,
    /// Every hero of every pool, with its name.
    heroes: Vec<(String, Value)>,
    each: u64,
    key: u64,
}

struct Hand {
    side: usize,
    param: String,
    size: usize,
    /// Indices of heroes.
    pool: Vec<usize>,
    /// The side's own rows, if it is a table.
    seats: Vec<Map<String, Value>>,
}

impl Hand {
    /// A bare key takes over a row of the side's table, with its level, gear or whatever else it gives.
    fn seat(&self, place: usize, hero: &Value) -> Value {
        let Some(seat) = self.seats.iter().cycle().nth(place).filter(|_| hero.is_string()) else { return hero.clone() };
        let mut row = seat.clone();
        row.remove("name");
        row.insert("key".into(), hero.clone());
        row.into()
    }
}

pub struct Deal {
    pub game: Game,
    /// Each hero that was drawn, with its side.
    pub heroes: Vec<(String, usize)>,
}

impl Dealer {
    pub fn new(game: &Game, lineups: &Lineups, seed: u64) -> Result<Dealer> {
        if lineups.sides.is_empty() || lineups.each == 0 {
            return Err(Error::bad_input("random line-ups need a side to draw, and at least one fight each"));
        }
        let params = game.params().clone();
        let items = |param: &str| Ok(params.get(param)?.as_array().cloned().unwrap_or_default());
        let rosters = lineups.sides.iter().map(|(side, _)| roster_of(game, side)).collect::<Result<Vec<_>>>()?;
        let present = rosters.iter().map(|(_, param)| items(param)).collect::<Result<Vec<Vec<Value>>>>()?;
        let (mut hands, mut heroes, mut known) = (Vec::<Hand>::new(), Vec::new(), HashMap::new());
        for (((name, size), (side, param)), own) in lineups.sides.iter().zip(rosters).zip(&present) {
            if hands.iter().any(|hand| hand.param == param) {
                return Err(Error::BadInput(format!("`{param}` is drawn twice")));
            }
            let pool = match (&lineups.pool, &game.sides()[side].catalogue) {
                (Some(pool), _) => pool.clone(),
                (None, Some(catalogue)) => params.row_names(catalogue)?.into_iter().map(Value::from).collect(),
                (None, None) => present.concat(),
            };
            let number = |hero: Value| {
                *known.entry(hero.to_string()).or_insert_with(|| {
                    heroes.push(hero);
                    heroes.len() - 1
                })
            };
            let mut pool: Vec<usize> = pool.into_iter().map(number).collect();
            pool.sort_unstable();
            pool.dedup();
            let size = size.unwrap_or(own.len());
            if size == 0 || size > pool.len() {
                let (wanted, pool) = (count(size as u64, "unit"), pool.len());
                let error = Error::BadInput(format!("can't draw {wanted} for `{name}` from {pool}"));
                return Err(error.advise(Advice::GiveSizeOrPool));
            }
            let seats = own.iter().filter_map(Value::as_object).cloned().collect();
            hands.push(Hand { side, param: param.into(), size, pool, seats });
        }
        let key = splitmix::next(&mut (seed ^ STREAM));
        Ok(Dealer { params, hands, heroes: named(heroes), each: lineups.each, key })
    }

    /// The line-up that a fight belongs to, and all its fights.
    pub fn lineup_of(&self, fight: u64) -> (u64, Range<u64>) {
        let start = fight - fight % self.each;
        (fight / self.each, start..start.saturating_add(self.each))
    }

    /// No hero is drawn twice for a side, nor for two sides while the pool has others.
    pub fn deal(&self, lineup: u64) -> Result<Deal> {
        let mut state = splitmix::next(&mut self.key.wrapping_add(lineup));
        let mut below = |bound: usize| ((u128::from(splitmix::next(&mut state)) * bound as u128) >> 64) as usize;
        let (mut taken, mut heroes, mut settings) = (Vec::new(), Vec::new(), Map::new());
        for hand in &self.hands {
            let mut pool: Vec<usize> = hand.pool.iter().copied().filter(|hero| !taken.contains(hero)).collect();
            if pool.len() < hand.size {
                pool.clone_from(&hand.pool);
            }
            let drawn: Vec<usize> = (0..hand.size).map(|_| pool.swap_remove(below(pool.len()))).collect();
            heroes.extend(drawn.iter().map(|&hero| (self.heroes[hero].0.clone(), hand.side)));
            let seated = drawn.iter().enumerate().map(|(place, &hero)| hand.seat(place, &self.heroes[hero].1));
            settings.insert(hand.param.clone(), seated.collect());
            taken.extend(drawn);
        }
        let mut params = self.params.clone();
        let set = params.set_file("a random line-up", Value::from(settings).to_string().as_bytes(), &NoFiles);
        let game = set.and_then(|()| params.bind()).map_err(|mistakes| {
            let names = list(heroes.iter().map(|(name, _)| name));
            Error::bad_input(mistakes.to_string().trim_start_matches("error: "))
                .note(&format!("the line-up was {names}"))
        })?;
        Ok(Deal { game, heroes })
    }
}

/// Gives each hero its key or its name, with a number after it where heroes that differ share one.
fn named(heroes: Vec<Value>) -> Vec<(String, Value)> {
    let mut used = HashSet::new();
    let name = |(index, hero): (usize, Value)| {
        let own = [&hero, &hero["key"], &hero["name"]].into_iter().find_map(Value::as_str);
        let name = own.filter(|&own| used.insert(own.to_owned())).map(String::from);
        (name.unwrap_or_else(|| format!("{} ({})", own.unwrap_or("row"), index + 1)), hero)
    };
    heroes.into_iter().enumerate().map(name).collect()
}
