//! Finding the best teams: race all of them or a sample, climb from several of the best, and race the peaks.

use std::collections::HashSet;

use itertools::Itertools;
use turnwright_fight::Result;

use super::Members;
use super::race::Race;
use super::rounds::Rounds;
use super::space::Space;

/// A rung of the last race takes this part of the budget. A sample has as many teams as that rung has fights.
const PARTS: u64 = 64;
/// The rungs of the earlier races are this many times smaller.
const QUICKER: u64 = 4;
/// With this many fights in the first rung, a good team is seldom dropped by bad luck.
const SAFE_FIRST_RUNG: u64 = 16;
/// How many leaders the earlier races tell apart, and how many teams they hand on.
const LEADERS: usize = 8;
const HANDED_ON: usize = 256;
/// The most climbs, and how many of the best neighbours at each step go on to race the peaks.
const MAX_CLIMBS: usize = 64;
const KEPT_FROM_A_STEP: usize = 4;
/// The first fights of each neighbour in a climb, and of each neighbour of the leaders. Neighbours are much alike, so
/// with fewer the best is often dropped.
const CLIMBING_FIGHTS: u64 = 4;
const POLISHING_FIGHTS: u64 = 8;

/// Gives teams in order, best first, after about `budget` fights at most. It takes most care over the first `keep`.
/// `known` teams are raced with the rest.
pub fn search(
    space: &mut Space<'_>,
    race: &mut Race,
    known: &[Members],
    (keep, budget): (usize, u64),
    rounds: &mut Rounds<'_>,
) -> Result<Vec<Members>> {
    let rung = (budget / PARTS).max(2);
    let all = space.listed.clone().filter(|all| all.len() as u64 <= space.most_raced(budget));
    let (is_listed, sample) = (all.is_some(), space.affordable(rung).max(2 * keep as u64));
    let first = all.map_or_else(|| rounds.require_room(sample).and_then(|()| space.sample(sample)), Ok)?;
    let mut ranking: Vec<Members> = known.iter().cloned().chain(first).unique().collect();
    if !is_listed || ranking.len() as u64 * SAFE_FIRST_RUNG > rung && ranking.len() > 2 * keep {
        let end = rounds.total.fights + budget.saturating_sub(4 * rung);
        let (leaders, visited) = (keep.max(LEADERS), HashSet::new());
        let mut climbing = Climbing { space, race, rounds, visited, leaders, rung, end, most_teams: sample as usize };
        climbing.race.rank(&mut ranking, leaders, rung / QUICKER, climbing.rounds)?;
        if !is_listed {
            ranking = climbing.climb_apart(ranking)?;
        }
        ranking = climbing.polish(ranking)?;
    }
    race.rank(&mut ranking, keep, rung, rounds)?;
    Ok(ranking)
}

struct Climbing<'a, 's, 'r> {
    space: &'a mut Space<'s>,
    race: &'a mut Race,
    rounds: &'a mut Rounds<'r>,
    /// The teams whose neighbours have been raced.
    visited: HashSet<Members>,
    leaders: usize,
    rung: u64,
    /// The count of fights at which to stop.
    end: u64,
    /// About the most teams that one step may try.
    most_teams: usize,
}

impl Climbing<'_, '_, '_> {
    /// Hill climbing from good teams that are unlike each other. Each climb races only its own neighbours, since a
    /// team on the way to the highest peak may be far behind one that is near a lower peak already.
    fn climb_apart(&mut self, mut ranking: Vec<Members>) -> Result<Vec<Members>> {
        let (mut starts, mut groups, mut teams) = (Vec::<&Members>::new(), Vec::new(), 0);
        for team in &ranking {
            if teams >= self.most_teams || starts.len() >= MAX_CLIMBS {
                break;
            }
            if !starts.iter().any(|other| self.space.are_near(team, other)) {
                starts.push(team);
                groups.extend(self.visit(team)?.inspect(|group| teams += group.len()));
            }
        }
        ranking.truncate(HANDED_ON);
        while !groups.is_empty() && self.rounds.total.fights < self.end {
            let rung = CLIMBING_FIGHTS * groups[0].len() as u64;
            self.race.rank_each(&mut groups, KEPT_FROM_A_STEP / 2, rung, self.rounds)?;
            ranking.extend(groups.iter().flat_map(|group| group.iter().take(KEPT_FROM_A_STEP).cloned()));
            // A climb ends at a peak, or where another has been.
            let next = groups.iter().filter_map(|group| self.visit(group.first()?).transpose());
            groups = next.collect::<Result<_>>()?;
        }
        self.ranked(ranking, self.rung / QUICKER)
    }

    /// Races the leaders' neighbours with them, until the best is one of the former leaders. That finds the runners-up,
    /// and gives a second chance to a team that was unlucky.
    fn polish(&mut self, mut ranking: Vec<Members>) -> Result<Vec<Members>> {
        ranking.truncate(HANDED_ON.max(2 * self.leaders));
        self.visited.clear();
        while self.rounds.total.fights < self.end {
            let leaders: Vec<Members> = ranking.iter().take(self.leaders).cloned().collect();
            let before = ranking.len();
            for leader in &leaders {
                if ranking.len() - before < self.most_teams {
                    ranking.extend(self.visit(leader)?.into_iter().flatten());
                }
            }
            let rung = (POLISHING_FIGHTS * ranking.len() as u64).min(2 * self.rung);
            ranking = self.ranked(ranking, rung)?;
            if leaders.contains(&ranking[0]) {
                break;
            }
        }
        Ok(ranking)
    }

    /// A team with its neighbours, unless it has been visited.
    fn visit(&mut self, team: &Members) -> Result<Option<Vec<Members>>> {
        if !self.visited.insert(team.clone()) {
            return Ok(None);
        }
        let neighbours = self.space.neighbours(team)?;
        self.rounds.require_room(neighbours.len() as u64)?;
        Ok(Some([team.clone()].into_iter().chain(neighbours).collect()))
    }

    /// The best of some teams, in order.
    fn ranked(&mut self, teams: Vec<Members>, rung: u64) -> Result<Vec<Members>> {
        let mut teams = teams.into_iter().unique().collect();
        self.race.rank(&mut teams, self.leaders, rung, self.rounds)?;
        teams.truncate(HANDED_ON.max(2 * self.leaders));
        Ok(teams)
    }
}
