//! The teams that a search may pick: listing them, sampling them, and stepping from one to the next.

use itertools::Itertools;
use turnwright_fight::words::thousands;
use turnwright_fight::{Control, Error, Result};
use turnwright_passes::splitmix;
use turnwright_rules::{Game, TeamCondition};

use super::heroes::Heroes;
use super::{Members, TeamSearch};

/// Keeps the search's numbers apart from the dice's.
const STREAM: u64 = u64::from_be_bytes(*b"teams   ");
/// All teams are raced if the budget has this many fights for each, or if there are only a few.
const FIGHTS_PER_RACED_TEAM: u64 = 16;
const ALWAYS_RACED: u64 = 64;
/// The most teams that are ever listed.
const MAX_LISTED: u64 = 1_000_000;
/// A condition may rule most teams out, so this many are looked at for each that is wanted.
const LOOKS_PER_TEAM: u64 = 8;
/// The most teams that are looked at in search of a first one that meets the condition.
const MAX_VAIN_LOOKS: u64 = 200_000;
/// A team with more neighbours than this gets a sample of them.
const MAX_NEIGHBOURS: usize = 512;
/// A search tries this many times fewer teams where each must be bound as a game of its own.
const COST_OF_BINDING: u64 = 8;

pub struct Space<'a> {
    pub heroes: Heroes,
    /// Every team, if there are few enough.
    pub listed: Option<Vec<Members>>,
    condition: Option<TeamCondition>,
    orders: bool,
    cost: u64,
    random: u64,
    control: &'a Control,
}

impl<'a> Space<'a> {
    /// The teams are listed if a search of `budget` fights may race them all.
    pub fn new(game: &Game, search: &TeamSearch, budget: u64, control: &'a Control) -> Result<Space<'a>> {
        let heroes = control.within(|| Heroes::new(game, search))?;
        let condition =
            search.condition.as_ref().map(|text| control.within(|| heroes.condition(game, text))).transpose()?;
        let random = splitmix::next(&mut (search.setup.seed.unwrap_or_default() ^ STREAM));
        let cost = if search.pick.iter().all(|param| game.only_lists_units(param)) { 1 } else { COST_OF_BINDING };
        let mut space = Space { heroes, listed: None, condition, orders: search.orders, cost, random, control };
        let most = space.most_raced(budget) * if space.condition.is_some() { LOOKS_PER_TEAM } else { 1 };
        let room = control.max_memory / space.bytes_per_team();
        if space.count_without_condition().is_some_and(|count| count <= most.min(MAX_LISTED).min(room)) {
            space.listed = Some(space.list()?);
        }
        Ok(space)
    }

    /// The most teams that a search of `budget` fights races all of.
    pub fn most_raced(&self, budget: u64) -> u64 {
        self.affordable(budget / FIGHTS_PER_RACED_TEAM).max(ALWAYS_RACED)
    }

    /// How many teams to try, where this many would be tried if they cost only their fights.
    pub fn affordable(&self, teams: u64) -> u64 {
        (teams / self.cost).min(MAX_LISTED)
    }

    /// How many teams there are, if that is known and a float can hold it.
    pub fn count(&self) -> Option<u64> {
        let listed = self.listed.as_ref().map(|listed| listed.len() as u64);
        listed.or(self.count_without_condition().filter(|_| self.condition.is_none()))
    }

    /// About how much a search holds for each team that it tries.
    pub fn bytes_per_team(&self) -> u64 {
        400 + 48 * self.heroes.size as u64
    }

    fn count_without_condition(&self) -> Option<u64> {
        let (size, pool) = (self.heroes.size as u128, self.heroes.optional.len() as u128);
        let picks = size - self.heroes.required.len() as u128;
        let sets =
            (0..picks.min(pool - picks)).try_fold(1u128, |sets, nth| Some(sets.checked_mul(pool - nth)? / (nth + 1)));
        let teams = (1..=size).filter(|_| self.orders).try_fold(sets?, u128::checked_mul)?;
        (teams < 1 << 53).then_some(teams as u64)
    }

    fn list(&self) -> Result<Vec<Members>> {
        let (Heroes { size, required, optional, .. }, mut all) = (&self.heroes, Vec::new());
        for picked in optional.iter().copied().combinations(size - required.len()) {
            let team: Members = picked.into_iter().chain(required.iter().copied()).sorted().collect();
            let teams = if self.orders { team.into_iter().permutations(*size).collect() } else { vec![team] };
            all.extend(self.allowed(teams)?);
        }
        if all.is_empty() { Err(Error::bad_input("no team meets the condition of `where`")) } else { Ok(all) }
    }

    /// Up to `wanted` teams at random, of which some may be alike. There is at least one.
    pub fn sample(&mut self, wanted: u64) -> Result<Vec<Members>> {
        if let Some(listed) = &self.listed {
            let picks = pick(&mut self.random, (0..listed.len()).collect(), wanted as usize);
            return Ok(picks.into_iter().map(|at| listed[at].clone()).collect());
        }
        let (mut found, mut looks) = (Vec::new(), 0);
        while (found.len() as u64) < wanted
            && looks < (wanted * LOOKS_PER_TEAM).max(if found.is_empty() { MAX_VAIN_LOOKS } else { 0 })
        {
            let Heroes { size, required, optional, .. } = &self.heroes;
            let mut team = pick(&mut self.random, optional.clone(), size - required.len());
            team.extend(required);
            team = if self.orders { pick(&mut self.random, team, *size) } else { team.into_iter().sorted().collect() };
            found.extend(self.allowed(vec![team])?);
            looks += 1;
        }
        if found.is_empty() {
            let help = "if only a few teams meet it, narrow the `pool` or `include` some members";
            return Err(Error::BadInput(format!(
                "none of {} random teams meets the condition of `where`\nhelp: {help}",
                thousands(looks)
            )));
        }
        Ok(found)
    }

    /// The teams that have another hero in one seat, or two heroes in each other's seats.
    pub fn neighbours(&mut self, team: &Members) -> Result<Vec<Members>> {
        let Heroes { required, optional, .. } = &self.heroes;
        let seats = (0..team.len()).filter(|&seat| !required.contains(&team[seat]));
        let changes = seats.cartesian_product(optional.iter().copied().filter(|hero| !team.contains(hero))).collect();
        let swaps = (0..team.len()).filter(|_| self.orders).tuple_combinations().collect();
        let changed =
            pick(&mut self.random, changes, MAX_NEIGHBOURS).into_iter().map(|(seat, hero): (usize, usize)| {
                let mut team = team.clone();
                team[seat] = hero;
                if self.orders { team } else { team.into_iter().sorted().collect() }
            });
        let swapped = pick(&mut self.random, swaps, MAX_NEIGHBOURS).into_iter().map(|(one, other): (usize, usize)| {
            let mut team = team.clone();
            team.swap(one, other);
            team
        });
        self.allowed(changed.chain(swapped).collect())
    }

    /// Whether two teams are alike in more than half of what the search can change.
    pub fn are_near(&self, one: &Members, other: &Members) -> bool {
        let (differences, seats) = match self.orders {
            true => (one.iter().zip(other).filter(|(a, b)| a != b).count(), one.len()),
            false => (one.iter().filter(|hero| !other.contains(hero)).count(), one.len() - self.heroes.required.len()),
        };
        2 * differences < seats
    }

    /// Those of some teams that meet the condition.
    fn allowed(&self, teams: Vec<Members>) -> Result<Vec<Members>> {
        let (mut allowed, watch) = (Vec::new(), self.control.watch());
        for team in teams {
            watch.check()?;
            if self.condition.as_ref().map_or(Ok(true), |it| self.control.within(|| Ok(it.holds(&team)?)))? {
                allowed.push(team);
            }
        }
        Ok(allowed)
    }
}

/// Up to `wanted` of some items, in a random order.
fn pick<T>(random: &mut u64, mut items: Vec<T>, wanted: usize) -> Vec<T> {
    let mut below = |bound: usize| ((u128::from(splitmix::next(random)) * bound as u128) >> 64) as usize;
    (0..wanted.min(items.len())).map(|_| items.swap_remove(below(items.len()))).collect()
}
