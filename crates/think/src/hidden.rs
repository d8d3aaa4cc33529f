//! What a chooser hasn't seen, and imagining it another way. The literature calls that determinization.
//!
//! A stored list is simply shuffled again. Secret declarations, and an order that a script holds in a local or a loop,
//! can't be changed in place. So the fight is played again from just before them with other outcomes, and a replay is
//! kept if it looks to the chooser as the real fight does.

use std::ops::Range;

use turnwright_fight::{Result, Watch};
use turnwright_ir::Pause;
use turnwright_machine::{Fuel, Machine, Watched};

use crate::Program;
use crate::random::Random;
use crate::stop::{Choice, Halt, Menu};

/// How many replays are tried in the hope of one that looks like the real fight.
const MOST_REPLAYS: usize = 32;
/// A shuffle's draws count as unseen if at least `FEWEST_FITS` of this many replays with other draws fit.
const TRIALS: usize = 8;
const FEWEST_FITS: usize = 2;

/// The real fight since the first thing in it that may still be hidden.
#[derive(Clone, Default)]
pub struct Past {
    /// The fight at the first of `stops`, if there are any.
    start: Option<Machine>,
    stops: Vec<Passed>,
    /// While declarations are secret: the stop at which they began, and the draws that tactics had made by then.
    concealed: Option<(usize, u64)>,
}

#[derive(Clone, Copy)]
enum Passed {
    Pause(Pause),
    Draw {
        drawn: usize,
        count: usize,
    },
    /// `menu` and `taken` are hashes.
    Choice {
        side: usize,
        menu: u64,
        taken: u64,
    },
}

impl Past {
    pub fn clear(&mut self) {
        self.stops.clear();
        self.concealed = None;
    }

    pub fn is_declaring(&self) -> bool {
        self.concealed.is_some()
    }

    pub fn note_pause(&mut self, pause: Pause, machine: &Machine) {
        let has_draws = || self.stops.iter().any(|stop| matches!(stop, Passed::Draw { .. }));
        match pause {
            Pause::Conceal => self.concealed = Some((self.stops.len(), machine.draws()[1])),
            Pause::Reveal if has_draws() => self.concealed = None,
            // No local outlasts its round.
            _ => return self.clear(),
        }
        self.push(Passed::Pause(pause), machine);
    }

    pub fn note_draw(&mut self, drawn: usize, count: usize, machine: &Machine) {
        self.push(Passed::Draw { drawn, count }, machine);
    }

    pub fn note_choice(&mut self, side: usize, menu: &Menu, option: usize) {
        if !self.stops.is_empty() {
            self.stops.push(Passed::Choice { side, menu: menu.key(), taken: menu.options[option] });
        }
    }

    fn push(&mut self, stop: Passed, machine: &Machine) {
        if self.stops.is_empty() {
            self.start.get_or_insert_with(|| machine.clone()).take_over_without_tallies(machine);
        }
        self.stops.push(stop);
    }

    /// The stop from which declarations are secret from `side`, if any that is could have gone another way.
    fn secret_from(&self, side: usize, now: &Machine) -> Option<usize> {
        let (at, draws) = self.concealed?;
        let is_rival = |stop: &Passed| matches!(stop, Passed::Choice { side: other, .. } if *other != side);
        (now.draws()[1] != draws || self.stops[at..].iter().any(is_rival)).then_some(at)
    }

    /// The stops of each shuffle. Each of its draws is from one item fewer than the last.
    fn shuffles(&self) -> Vec<Range<usize>> {
        let (mut shuffles, mut next_count) = (Vec::<Range<usize>>::new(), 0);
        for (at, stop) in self.stops.iter().enumerate() {
            let &Passed::Draw { count, .. } = stop else { continue };
            match shuffles.last_mut() {
                Some(last) if last.end == at && count == next_count => last.end += 1,
                _ => shuffles.push(at..at + 1),
            }
            next_count = count - 1;
        }
        shuffles
    }
}

/// A choice of the real fight.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub program: &'a Program,
    pub machine: &'a Machine,
    pub past: &'a Past,
    pub choice: Choice,
    pub menu: &'a Menu,
    pub max_steps: u64,
    pub max_memory: u64,
    pub watch: &'a Watch,
}

/// How a replay compares with the real fight, from worst to best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    /// It doesn't come to the same menu.
    Astray,
    /// It comes to the same menu, but something that the chooser sees differs.
    SameMenu,
    Same,
}

/// Draws fights that the chooser can't tell from the real one.
pub struct Sampler<'a> {
    now: Situation<'a>,
    /// What the chooser sees of the real fight, and room for what it would see of a replay.
    seen: [Watched; 2],
    secret_from: Option<usize>,
    /// For each stop of the past, whether it is a draw that the chooser hasn't seen.
    is_unseen: Vec<bool>,
    menu: Menu,
    /// The steps of the longest replay.
    pub longest: u64,
}

impl<'a> Sampler<'a> {
    /// `scratch` is any machine of the same program.
    pub fn new(now: Situation<'a>, scratch: &mut Machine, random: &mut Random) -> Result<Sampler<'a>> {
        let mut seen = [now.program.seen.clone(), now.program.seen.clone()];
        now.machine.look(&mut seen[0]);
        let is_unseen = vec![false; now.past.stops.len()];
        let mut sampler = Sampler { now, seen, secret_from: None, is_unseen, menu: Menu::default(), longest: 0 };
        let mut unseen = Vec::new();
        for shuffle in now.past.shuffles() {
            unseen.push(sampler.unseen_draws(shuffle, scratch, random)?);
        }
        unseen.into_iter().for_each(|draws| sampler.is_unseen[draws].fill(true));
        sampler.secret_from = now.past.secret_from(now.choice.side, now.machine);
        Ok(sampler)
    }

    /// Whether the real fight holds anything that the chooser hasn't seen, other than the dice to come.
    pub fn hides_anything(&self) -> bool {
        self.needs_replay() || self.now.program.has_shuffled_lists()
    }

    /// Makes `machine` a fight at the same choice, and gives whether it found one.
    ///
    /// If no replay looks the same, it settles for one with the same menu. The real fight would give secrets away.
    pub fn sample(&mut self, machine: &mut Machine, random: &mut Random) -> Result<bool> {
        if self.needs_replay() {
            let mut best = (Fit::Astray, 0);
            for _ in 0..MOST_REPLAYS {
                let seed = random.bits();
                let fit = self.replay(machine, seed)?;
                best = if fit > best.0 { (fit, seed) } else { best };
                if fit == Fit::Same {
                    break;
                }
            }
            match best {
                (Fit::Astray, _) => return Ok(false),
                (Fit::SameMenu, seed) => _ = self.replay(machine, seed)?,
                (Fit::Same, _) => {}
            }
        } else {
            machine.take_over_without_tallies(self.now.machine);
        }
        self.now.program.reshuffle(machine, random);
        Ok(true)
    }

    fn needs_replay(&self) -> bool {
        self.secret_from.is_some() || self.is_unseen.contains(&true)
    }

    /// The last draws of a shuffle: as many as can be changed without the chooser's noticing.
    fn unseen_draws(
        &mut self,
        mut draws: Range<usize>,
        scratch: &mut Machine,
        random: &mut Random,
    ) -> Result<Range<usize>> {
        self.is_unseen[draws.clone()].fill(true);
        while !draws.is_empty() && !self.often_fits(scratch, random)? {
            self.is_unseen[draws.start] = false;
            draws.start += 1;
        }
        self.is_unseen[draws.clone()].fill(false);
        Ok(draws)
    }

    fn often_fits(&mut self, scratch: &mut Machine, random: &mut Random) -> Result<bool> {
        let mut fits = 0;
        for _ in 0..TRIALS {
            fits += usize::from(self.replay(scratch, random.bits())? == Fit::Same);
            if fits == FEWEST_FITS {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays the past again. The rules roll as they did, and all that is hidden is drawn from `seed`.
    fn replay(&mut self, machine: &mut Machine, seed: u64) -> Result<Fit> {
        let Situation { program, past, choice: real, watch, .. } = self.now;
        let (Some(start), mut random) = (&past.start, Random::new(seed)) else { return Ok(Fit::Astray) };
        watch.check()?;
        machine.take_over_without_tallies(start);
        let mut fuel = Fuel::start(machine, self.now.max_steps, 0);
        let mut halt = match past.stops[0] {
            Passed::Pause(pause) => Halt::Pause(pause),
            Passed::Draw { drawn, count } => Halt::Draw { drawn, count },
            Passed::Choice { .. } => return Ok(Fit::Astray),
        };
        for (at, &passed) in past.stops.iter().enumerate() {
            let is_secret = self.secret_from.is_some_and(|from| at >= from);
            match (passed, halt) {
                (Passed::Pause(was), Halt::Pause(pause)) if was == pause && is_secret => {
                    machine.set_draws([machine.draws()[0], random.bits()]);
                }
                (Passed::Pause(was), Halt::Pause(pause)) if was == pause => {}
                (Passed::Draw { drawn, count: was }, Halt::Draw { count, .. }) if was == count => {
                    machine.answer(if self.is_unseen[at] { random.below(count) } else { drawn } as i64);
                }
                (Passed::Choice { side, .. }, Halt::Choice(choice)) if side != choice.side => return Ok(Fit::Astray),
                // A rival that chooses freely may not follow its tactics, so half the time it takes any option.
                (Passed::Choice { side, .. }, Halt::Choice(choice)) if is_secret && side != real.side => {
                    machine.answer(random.below(2 * choice.options).min(choice.options) as i64);
                }
                (Passed::Choice { side, menu, taken }, Halt::Choice(_))
                    if side != real.side || menu == self.menu.key() =>
                {
                    let Some(option) = self.menu.find(Some(taken)) else {
                        return Ok(Fit::Astray);
                    };
                    machine.answer(option as i64);
                }
                _ => return Ok(Fit::Astray),
            }
            halt = self.menu.run(program, machine, &mut fuel, |_| watch.check())?;
            self.longest = self.longest.max(fuel.spent(machine));
        }
        if !matches!(halt, Halt::Choice(choice) if choice == real) || self.menu.options != self.now.menu.options {
            return Ok(Fit::Astray);
        }
        machine.look(&mut self.seen[1]);
        let has_same_rolls = machine.draws()[0] == self.now.machine.draws()[0];
        Ok(if has_same_rolls && self.seen[0].words() == self.seen[1].words() { Fit::Same } else { Fit::SameMenu })
    }
}
