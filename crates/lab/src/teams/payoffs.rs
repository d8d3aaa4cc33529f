//! The scores of some teams against each other, and the equilibrium of that game.

use microlp::{ComparisonOp, OptimizationDirection, Problem};
use turnwright_fight::{Error, Result, bug};

use super::Members;
use super::race::first_fight;
use super::rounds::{Round, Rounds};
use crate::batch::Tally;
use crate::intervals::Z;

/// The fights that any two teams have.
const FIRST_FIGHTS: u64 = 8;
/// A team gets more fights while it may be within this many deviations of breaking even against the mix.
const DOUBT: f64 = 2.5;
/// A smaller share is only noise.
const LEAST_SHARE: f64 = 0.002;
/// The most that the score of one fight can vary.
const VARIANCE: f64 = 0.25;
/// The set of dice for these fights.
pub const DICE: u64 = 1;

#[derive(Default)]
pub struct Payoffs {
    pub teams: Vec<Members>,
    /// How each team did against each earlier one.
    tallies: Vec<Vec<Tally>>,
}

impl Payoffs {
    pub fn add(&mut self, team: Members) {
        self.tallies.push(vec![Tally::default(); self.teams.len()]);
        self.teams.push(team);
    }

    /// What one team scores against another, over both seats.
    pub fn score(&self, team: usize, rival: usize) -> f64 {
        match self.tally(team, rival) {
            Some(tally) if team > rival => tally.score(),
            Some(tally) => 1.0 - tally.score(),
            None => 0.5,
        }
    }

    fn tally(&self, team: usize, rival: usize) -> Option<&Tally> {
        self.tallies[team.max(rival)].get(team.min(rival))
    }

    /// The teams of an equilibrium with their shares, largest first. The score against it of each team that matters is
    /// known to within `precision`, so most fights go to pairs in which a much played team meets a close rival.
    pub fn equilibrium(&mut self, precision: f64, rounds: &mut Rounds<'_>) -> Result<Vec<(usize, f64)>> {
        let pairs = (0..self.teams.len()).flat_map(|team| (0..team).map(move |rival| (team, rival, FIRST_FIGHTS)));
        self.top_up(pairs.collect(), rounds)?;
        let enough = VARIANCE * (Z / precision).powi(2);
        loop {
            let mix = self.solve()?;
            let wanted = (0..self.teams.len()).flat_map(|team| self.wanted(team, &mix, enough));
            if !self.top_up(wanted.collect(), rounds)? {
                return Ok(mix);
            }
        }
    }

    /// The fights that a team should have against each team of the mix, if more would be of use.
    fn wanted(&self, team: usize, mix: &[(usize, f64)], enough: f64) -> Vec<(usize, usize, u64)> {
        let score: f64 = mix.iter().map(|&(rival, share)| share * self.score(team, rival)).sum();
        let random = mix
            .iter()
            .filter_map(|&(rival, share)| Some((rival, share, self.tally(team, rival).filter(|it| it.is_random)?)));
        // As many fights against the mix itself would tell as much.
        let as_many = 1.0 / random.clone().map(|(_, share, tally)| share * share / tally.fights as f64).sum::<f64>();
        if as_many >= enough || score + DOUBT * (VARIANCE / as_many).sqrt() < 0.5 {
            return Vec::new();
        }
        let next = (3.0 * as_many).min(1.1 * enough);
        random.map(|(rival, share, _)| (team, rival, (share * next).ceil() as u64)).collect()
    }

    /// Plays each pair until it has had the fights beside it. It says whether any had fewer.
    fn top_up(&mut self, mut wanted: Vec<(usize, usize, u64)>, rounds: &mut Rounds<'_>) -> Result<bool> {
        wanted.iter_mut().for_each(|(team, rival, _)| (*team, *rival) = ((*team).max(*rival), (*team).min(*rival)));
        wanted.sort_unstable_by(|a, b| b.cmp(a));
        wanted.dedup_by_key(|&mut (team, rival, _)| (team, rival));
        let mut round = Round::default();
        for (number, &(team, rival, fights)) in wanted.iter().enumerate() {
            let (start, so_far) = (first_fight(DICE), self.tallies[team][rival].fights);
            let fights = start + so_far..start + fights.next_multiple_of(2).max(so_far);
            round.add_both_seats(number, &self.teams[team], &self.teams[rival], fights);
        }
        let has_fights = !round.is_empty();
        rounds.play(round, |number, tally| self.tallies[wanted[number].0][wanted[number].1].merge(tally))?;
        if self.tallies.iter().flatten().any(|tally| tally.is_illegal) {
            return Err(Error::bad_input(
                "the game's `requires` keeps some teams from meeting, so they have no equilibrium",
            ));
        }
        Ok(has_fights)
    }

    /// The mix whose worst score against any team is the greatest.
    fn solve(&self) -> Result<Vec<(usize, f64)>> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let shares: Vec<_> = self.teams.iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
        let worst = problem.add_var(1.0, (0.0, 2.0));
        problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, 1.0);
        for rival in 0..shares.len() {
            // Adding 1 changes no mix, and keeps the coefficients of one size.
            let scores = shares.iter().enumerate().map(|(team, &share)| (share, 1.0 + self.score(team, rival)));
            problem.add_constraint(scores.chain([(worst, -1.0)]), ComparisonOp::Ge, 0.0);
        }
        let solution = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
        let solution = solution.ok_or_else(|| bug("the linear program of a meta has no solution"))?;
        let mut mix: Vec<(usize, f64)> = shares.iter().map(|&share| solution.var_value(share)).enumerate().collect();
        mix.retain(|&(_, share)| share >= LEAST_SHARE.min(0.5 / shares.len() as f64));
        mix.sort_by(|a, b| b.1.total_cmp(&a.1));
        let whole: f64 = mix.iter().map(|(_, share)| share).sum();
        Ok(mix.into_iter().map(|(team, share)| (team, share / whole)).collect())
    }
}
