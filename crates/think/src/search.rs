//! The search for one choice.
//!
//! The root uses sequential halving (Karnin, Koren and Somekh, 2013): the options that are left share a stage's
//! playouts evenly, and the worse half is dropped. They all meet the same dice, so most luck cancels out.

use turnwright_fight::{Budget, Error, Result};
use turnwright_ir::Pause;
use turnwright_machine::{Fuel, Machine, Stop};

use crate::hidden::{Sampler, Situation};
use crate::program::{Aim, Effort, number_in};
use crate::random::{Random, mix};
use crate::score::{Scale, Score, Tally, margin};
use crate::stop::{Halt, Menu};
use crate::tree::{Arm, Selection, Tree};

/// A playout that goes on for more rounds than this counts as one that never ends.
const HORIZON: u64 = 10_000;
/// The budgets are looked at once in this many playouts of an option.
const PLAYOUTS_PER_POLL: u64 = 16;

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// The index of the best option.
    pub option: usize,
    /// How each option did.
    pub estimates: Vec<Estimate>,
    /// The steps of the longest playout, and of them all.
    pub(crate) longest: u64,
    pub(crate) steps: u64,
}

/// How the playouts of one option went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// How many there were.
    pub playouts: u64,
    /// How many the chooser's side won.
    pub wins: u64,
}

/// Room for searching, which one choice leaves to the next.
pub struct Search {
    /// The fight as it is imagined for the playouts in hand.
    imagined: Machine,
    playout: Playout,
}

struct Playout {
    machine: Machine,
    menu: Menu,
    /// The menu at which it left the tree.
    last_menu: Menu,
    tree: Tree,
    /// The arms that it has taken, each with its side.
    path: Vec<(Arm, usize)>,
    /// For each side, a hash of the choices that it has made in secret.
    secrets: Vec<u64>,
    /// Each side's strength at the root, and at the end.
    strengths: [Vec<f64>; 2],
    scale: Scale,
    /// Whether anything is hidden, or the rules have rolled in any playout so far.
    is_noisy: bool,
    longest: u64,
    steps: u64,
}

/// Why a playout was left off.
enum Abandoned {
    PastHorizon,
    Stopped(Error),
}

impl Search {
    /// For fights of the same program as `machine`.
    pub fn new(machine: &Machine) -> Search {
        let (menu, last_menu, tree, path, secrets, strengths) = Default::default();
        let (imagined, machine, scale) = (machine.clone(), machine.clone(), Scale::Wins);
        Search {
            imagined,
            playout: Playout {
                machine,
                menu,
                last_menu,
                tree,
                path,
                secrets,
                strengths,
                scale,
                is_noisy: false,
                longest: 0,
                steps: 0,
            },
        }
    }

    /// Spends at most the playouts of `effort`.
    pub(crate) fn run(&mut self, now: Situation<'_>, effort: &Effort, seed: u64) -> Result<Verdict> {
        let (playout, random) = (&mut self.playout, &mut Random::new(seed));
        let mut sampler = Sampler::new(now, &mut self.imagined, random)?;
        let is_imagined = sampler.hides_anything();
        playout.begin(now, &effort.aim, is_imagined);
        let by_tactics = match is_imagined {
            true if sampler.sample(&mut self.imagined, random)? => {
                playout.ask_tactics(now, &self.imagined, random.bits())?
            }
            true => None,
            false => playout.ask_tactics(now, now.machine, random.bits())?,
        };
        let mut left = contenders(now.choice.options, by_tactics, effort.playouts, random);
        let (mut tallies, mut budget) = (vec![Tally::default(); now.choice.options], effort.playouts);
        while budget >= left.len() as u64 {
            let stages = u64::from(left.len().next_power_of_two().ilog2().max(1));
            let each = (budget / stages / left.len() as u64).max(1);
            budget -= each * left.len() as u64;
            for nth in 0..each {
                if nth % PLAYOUTS_PER_POLL == 0 {
                    now.watch.check()?;
                    if playout.tree.bytes() > now.max_memory {
                        return Err(Budget::Memory.into());
                    }
                }
                if is_imagined && !sampler.sample(&mut self.imagined, random)? {
                    continue;
                }
                let (start, dice) = (if is_imagined { &self.imagined } else { now.machine }, random.bits());
                for &option in &left {
                    tallies[option].add(playout.play(now, start, option, &effort.aim, dice)?);
                }
            }
            let (scale, playouts) = (playout.scale, tallies[left[0]].playouts.max(1));
            let merit = |option: usize| {
                let head_start =
                    if Some(option) == by_tactics { scale.head_start() / f64::from(playouts) } else { 0.0 };
                scale.merit(&tallies[option], scale.margin_weight(playouts)) + head_start
            };
            left.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
            if left.len() <= 2 {
                break;
            }
            left.truncate(left.len().div_ceil(2));
        }
        let estimate = |tally: &Tally| Estimate { playouts: tally.playouts.into(), wins: tally.wins.into() };
        Ok(Verdict {
            option: left[0],
            estimates: tallies.iter().map(estimate).collect(),
            longest: playout.longest + sampler.longest,
            steps: playout.steps,
        })
    }
}

/// The options to try, with that of tactics first. The others are in a random order, so that a tie favours none. Each
/// needs a playout, so there may be room for only some.
fn contenders(options: usize, by_tactics: Option<usize>, playouts: u64, random: &mut Random) -> Vec<usize> {
    let mut all: Vec<usize> = (0..options).collect();
    (1..options).rev().for_each(|last| all.swap(last, random.below(last + 1)));
    all.sort_by_key(|&option| Some(option) != by_tactics);
    all.truncate(usize::try_from(playouts).unwrap_or(usize::MAX).max(1));
    all
}

impl Playout {
    fn begin(&mut self, now: Situation<'_>, aim: &Aim, is_imagined: bool) {
        self.tree.clear();
        self.scale = if matches!(aim, Aim::Win) { Scale::Wins } else { Scale::NO_MEASURE_YET };
        (self.is_noisy, self.longest, self.steps) = (is_imagined, 0, 0);
        now.program.read_strengths(now.machine, &mut self.strengths[0]);
    }

    /// Goes to the choice, gives it `answer`, and starts new dice.
    #[inline]
    fn set_out(&mut self, now: Situation<'_>, start: &Machine, answer: usize, dice: u64) -> Fuel {
        self.machine.take_over_without_tallies(start);
        self.machine.seed(dice, 0);
        self.machine.answer(answer as i64);
        Fuel::start(&mut self.machine, now.max_steps, 0)
    }

    /// The option that the side's tactics take, if they take any.
    fn ask_tactics(&mut self, now: Situation<'_>, start: &Machine, dice: u64) -> Result<Option<usize>> {
        let mut fuel = self.set_out(now, start, now.choice.options, dice);
        self.menu.run(now.program, &mut self.machine, &mut fuel, |_| now.watch.check())?;
        self.longest = fuel.spent(&self.machine);
        Ok(now.menu.find(self.menu.by_tactics))
    }

    /// Plays one fight out after `option`: down the tree as far as that goes, and then by tactics.
    #[inline]
    fn play(&mut self, now: Situation<'_>, start: &Machine, option: usize, aim: &Aim, dice: u64) -> Result<Score> {
        let mut fuel = self.set_out(now, start, option, dice);
        let ending = match self.descend(now, option, &mut fuel) {
            Ok(stop) => stop,
            Err(Abandoned::PastHorizon) => Stop::OutOfFuel,
            Err(Abandoned::Stopped(error)) => return Err(error),
        };
        self.is_noisy = self.is_noisy || self.machine.draws()[0] != 0;
        let steps = fuel.spent(&self.machine);
        (self.longest, self.steps) = (self.longest.max(steps), self.steps + steps);
        let rounds = now.program.rounds(&self.machine).saturating_sub(now.program.rounds(start));
        // Fuel runs out in another round on another program, so the round alone says what is past the horizon.
        let ending = if rounds > HORIZON { Stop::OutOfFuel } else { ending };
        now.program.read_strengths(&self.machine, &mut self.strengths[1]);
        let score = self.score(now, &ending, rounds, now.choice.side, aim);
        self.scale.include(score);
        for &(arm, side) in &self.path {
            let score = if side == now.choice.side { score } else { self.score(now, &ending, rounds, side, &Aim::Win) };
            self.tree.credit(arm, score);
        }
        Ok(score)
    }

    #[inline]
    fn descend(&mut self, now: Situation<'_>, option: usize, fuel: &mut Fuel) -> Result<Stop, Abandoned> {
        let (program, last_round) = (now.program, now.program.rounds(now.machine).saturating_add(HORIZON));
        let between_slices = |machine: &Machine| match program.rounds(machine) > last_round {
            true => Err(Abandoned::PastHorizon),
            false => now.watch.check().map_err(Abandoned::Stopped),
        };
        self.path.clear();
        self.secrets.clear();
        self.secrets.resize(program.efforts.len(), 0);
        // `public` is a hash of the moves that every side has seen. The last is the one that has just been made.
        let (mut public, mut is_declaring, mut last) =
            (0, now.past.is_declaring(), Some((now.choice.side, option as u64)));
        let mut left_at = None;
        loop {
            if let Some((side, made)) = last.take() {
                let seen = if is_declaring { &mut self.secrets[side] } else { &mut public };
                *seen = mix(*seen, made);
            }
            let halt = self.menu.run(program, &mut self.machine, fuel, between_slices)?;
            if let Some((node, option)) = left_at.take().zip(self.last_menu.find(self.menu.by_tactics)) {
                self.tree.learn(node, option);
            }
            match halt {
                Halt::Over(stop) => return Ok(stop),
                Halt::Draw { drawn, .. } => self.machine.answer(drawn as i64),
                Halt::Pause(Pause::Conceal) => is_declaring = true,
                Halt::Pause(_) => {
                    public = self.secrets.iter_mut().map(std::mem::take).fold(public, mix);
                    is_declaring = false;
                }
                Halt::Choice(choice) => {
                    let seen = [self.secrets[choice.side], self.menu.key(), program.health(&self.machine)];
                    let key = seen.into_iter().fold(public, mix);
                    let scale = if choice.side == now.choice.side { self.scale } else { Scale::Wins };
                    match self.tree.select(key, choice.options, scale, self.is_noisy) {
                        Selection::Take { arm, option } => {
                            self.path.push((arm, choice.side));
                            self.machine.answer(option as i64);
                            last = Some((choice.side, mix(key, option as u64)));
                        }
                        Selection::Leave(node) => {
                            program.begin_playout(&mut self.machine);
                            // Tactics may pass, which a free side can't.
                            self.machine.answer(if choice.options == 1 { 0 } else { choice.options as i64 });
                            std::mem::swap(&mut self.menu, &mut self.last_menu);
                            left_at = node;
                        }
                    }
                }
            }
        }
    }

    #[inline]
    fn score(&self, now: Situation<'_>, ending: &Stop, rounds: u64, side: usize, aim: &Aim) -> Score {
        match (ending, aim) {
            (Stop::Ended, _) => {
                let is_win = now.program.winner(&self.machine) == Some(side);
                let value = match aim {
                    Aim::Win => f64::from(u8::from(is_win)),
                    Aim::Measure { cell, sign } => sign * number_in(&self.machine, cell),
                };
                let [before, after] = &self.strengths;
                Score { value: Some(value), margin: margin(side, before, after, is_win.then_some(rounds)), is_win }
            }
            (Stop::OutOfFuel, Aim::Win) => Score { value: Some(0.0), ..Score::default() },
            _ => Score::default(),
        }
    }
}
