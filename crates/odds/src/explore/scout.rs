//! Finding the edges of positions, on any thread.

use std::ops::Range;

use turnwright_machine::Place;
use turnwright_number::Number;
use turnwright_search::{Halt, Keys};

use super::arena::Ending;
use super::catalogue::{Catalogue, Novelty, Pattern};
use super::recent::{Recent, same};
use super::stepper::Stepper;
use crate::graph::{Node, RewardId, ShapeId, Target};

/// The edges of some positions, in order.
#[derive(Default)]
pub(super) struct Survey {
    /// Each position's shape and how many edges it has, or `None` if it has to be done again.
    pub shapes: Vec<Option<(ShapeId, usize)>>,
    /// A position here is an index into `keys`.
    pub targets: Vec<Target>,
    pub keys: Keys,
    /// The number of each key's position, or 0 if the store lacked it. No edge leads to position 0.
    pub nodes: Vec<Node>,
}

#[derive(Clone)]
pub(super) struct Scout<'a> {
    stepper: Stepper<'a>,
    start: Stepper<'a>,
    /// The position whose edges are being found.
    words: Vec<i64>,
    /// Where the last answer led, and the one before it.
    reached: [Vec<i64>; 2],
    /// The place of the last edge, unless it led to an ending.
    last_place: Option<Place>,
    ending: Ending,
    /// The last reward that was read, and its number if it has one.
    totals: Vec<Number>,
    reward: Option<RewardId>,
    pattern: Pattern,
    recent: Recent,
}

impl<'a> Scout<'a> {
    pub fn new(stepper: Stepper<'a>) -> Scout<'a> {
        let (words, reached, last_place, ending, totals, reward, pattern, recent) = Default::default();
        Scout { start: stepper.clone(), stepper, words, reached, last_place, ending, totals, reward, pattern, recent }
    }

    /// Finds the edges of some positions. It stops at one that fails, and notes what was new about the last.
    pub fn survey(
        &mut self,
        catalogue: &Catalogue,
        mut nodes: Range<usize>,
        novelties: &mut Vec<Novelty>,
    ) -> (Survey, Result<(), Halt>) {
        let mut survey = Survey::default();
        self.recent.forget();
        let went = nodes.try_for_each(|node| {
            novelties.clear();
            self.expand(catalogue, node as Node, &mut survey, novelties)
        });
        // Looking up many at once hides the wait for memory.
        catalogue.store.warm(survey.keys.iter());
        survey.nodes.extend(survey.keys.iter().map(|key| catalogue.store.find(key).unwrap_or(0)));
        (survey, went)
    }

    /// Adds a position's edges to the survey, unless it meets something new.
    fn expand(
        &mut self,
        catalogue: &Catalogue,
        node: Node,
        survey: &mut Survey,
        novelties: &mut Vec<Novelty>,
    ) -> Result<(), Halt> {
        let targets = survey.targets.len();
        self.pattern.runs.clear();
        (self.pattern.roll, self.last_place) = (None, None);
        let tried = self.try_answers(catalogue, node, survey, novelties);
        let is_whole = tried.is_ok() && novelties.is_empty();
        let shape = catalogue.shape_ids.get(&self.pattern).filter(|_| is_whole);
        survey.shapes.push(shape.map(|&shape| (shape, self.pattern.runs.len())));
        if shape.is_none() {
            survey.targets.truncate(targets);
            novelties.extend(is_whole.then(|| Novelty::Pattern(self.pattern.clone())));
        }
        tried
    }

    fn try_answers(
        &mut self,
        catalogue: &Catalogue,
        node: Node,
        survey: &mut Survey,
        novelties: &mut Vec<Novelty>,
    ) -> Result<(), Halt> {
        if node == 0 {
            self.stepper = self.start.clone();
            return self.follow(None, catalogue, survey, novelties);
        }
        let place = catalogue.store.get(node, &mut self.words);
        self.stepper.restore(place, &self.words);
        if self.stepper.is_between_rounds() {
            return self.follow(None, catalogue, survey, novelties);
        }
        if let Some(options) = self.stepper.options()? {
            for option in options.clone() {
                if option > options.start {
                    self.stepper.restore(place, &self.words);
                    self.stepper.options()?;
                }
                self.follow(Some(option as i64), catalogue, survey, novelties)?;
            }
            return Ok(());
        }
        let roll = self.stepper.machine.roll();
        self.pattern.roll = catalogue.roll_ids.get(&roll).copied();
        let Some(id) = self.pattern.roll else {
            novelties.push(Novelty::Roll(roll));
            return Ok(());
        };
        for (tried, &answer) in catalogue.outcomes[id as usize].answers.iter().enumerate() {
            if tried > 0 {
                self.stepper.restore(place, &self.words);
            }
            self.follow(Some(answer), catalogue, survey, novelties)?;
        }
        Ok(())
    }

    /// Runs on from an answer, and adds its edge, or joins it to the last if that is the same way.
    #[inline(always)]
    fn follow(
        &mut self,
        answer: Option<i64>,
        catalogue: &Catalogue,
        survey: &mut Survey,
        novelties: &mut Vec<Novelty>,
    ) -> Result<(), Halt> {
        let goes_on = if let Some(answer) = answer { self.stepper.answer(answer)? } else { self.stepper.advance()? };
        let (arena, machine) = (self.stepper.arena, &self.stepper.machine);
        let same_reward = arena.read_totals(machine, &mut self.totals);
        if !same_reward || self.reward.is_none() {
            self.reward = catalogue.reward_ids.get(&self.totals).copied();
            novelties.extend(self.reward.is_none().then(|| Novelty::Reward(self.totals.clone())));
        }
        let may_join = same_reward && self.pattern.roll.is_some() && !self.pattern.runs.is_empty();
        let target = if goes_on {
            let (this, last) = (self.pattern.runs.len() % 2, (self.pattern.runs.len() + 1) % 2);
            let place = self.stepper.capture(&mut self.reached[this]);
            if self.last_place.replace(place) == Some(place)
                && may_join
                && same(&self.reached[this], &self.reached[last])
            {
                self.join();
                return Ok(());
            }
            self.number(place, this, catalogue, &mut survey.keys, novelties)
        } else {
            self.last_place = None;
            arena.read_ending(machine, &mut self.ending);
            let ending = catalogue.ending_ids.get(&self.ending).map(|&id| Target::ending(id));
            if may_join && ending.is_some() && ending.as_ref() == survey.targets.last() {
                self.join();
                return Ok(());
            }
            novelties.extend(ending.is_none().then(|| Novelty::Ending(self.ending.clone())));
            ending.unwrap_or(Target::ending(0))
        };
        survey.targets.push(target);
        self.pattern.runs.push((1, self.reward.unwrap_or_default()));
        Ok(())
    }

    #[inline]
    fn join(&mut self) {
        self.pattern.runs.last_mut().into_iter().for_each(|(length, _)| *length += 1);
    }

    /// The index in `keys` of a position that has been reached.
    #[inline(always)]
    fn number(
        &mut self,
        place: Place,
        reached: usize,
        Catalogue { store, .. }: &Catalogue,
        keys: &mut Keys,
        novelties: &mut Vec<Novelty>,
    ) -> Target {
        let (words, next) = (&self.reached[reached], keys.len());
        let known = self.recent.meet(place, words, next);
        if known.is_none() && !store.pack(place, words, keys) {
            self.recent.forget();
            novelties.push(Novelty::Position(place, words.clone()));
        }
        Target::node(known.unwrap_or(next) as Node)
    }
}
