//! Some fights of one line-up, and how they went.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::dealer::Deal;
use crate::tasks::Task;

/// A margin of 1, in the whole units that are added up.
pub const WHOLE_MARGIN: f64 = 10_000.0;

/// Some fights of one line-up.
#[derive(Clone, Debug)]
pub struct Job {
    pub deal: Deal,
    /// The hand whose results are counted.
    pub hand: usize,
    pub fights: Range<u64>,
    /// Whether sides that would think follow their tactics.
    pub by_tactics: bool,
}

impl Job {
    pub fn to_task(&self) -> Task {
        let head = [self.hand as u64, self.fights.start, self.fights.end, self.by_tactics.into()];
        head.into_iter().chain(self.deal.iter().map(|&hero| hero as u64)).collect()
    }

    pub fn of_task(task: &Task) -> Job {
        let deal = task[4..].iter().map(|&hero| hero as usize).collect();
        Job { hand: task[0] as usize, fights: task[1]..task[2], by_tactics: task[3] != 0, deal }
    }
}

/// How one side did in some fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub fights: u64,
    pub wins: u64,
    /// The fights that the other hand won, if there is one.
    pub losses: u64,
    /// The sum of the share of its HP that the side had left, less that of its opponents.
    pub margin: i64,
    /// How many fights were run. A fight with no luck in it stands for all of its job.
    pub played: u64,
    /// How many of those ran out of steps.
    pub unfinished: u64,
    /// Whether any of them had luck in it.
    pub is_random: bool,
    /// Whether the line-up breaks the game's `requires`, and so didn't fight.
    pub is_illegal: bool,
}

impl Tally {
    pub fn merge(&mut self, other: &Tally) {
        self.fights += other.fights;
        self.wins += other.wins;
        self.losses += other.losses;
        self.margin += other.margin;
        self.played += other.played;
        self.unfinished += other.unfinished;
        self.is_random |= other.is_random;
        self.is_illegal |= other.is_illegal;
    }

    /// The same, as if each fight had been fought this many times.
    pub fn repeated(self, times: u64) -> Tally {
        let (fights, wins, losses) = (self.fights * times, self.wins * times, self.losses * times);
        Tally { fights, wins, losses, margin: self.margin * times as i64, ..self }
    }

    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.fights.max(1) as f64
    }

    /// The mean of 1 for a win, 0 for a loss, and a half for anything else.
    pub fn score(&self) -> f64 {
        0.5 + (self.wins as f64 - self.losses as f64) / (2 * self.fights.max(1)) as f64
    }

    /// From -1 to 1.
    pub fn mean_margin(&self) -> f64 {
        self.margin as f64 / WHOLE_MARGIN / self.fights.max(1) as f64
    }
}
