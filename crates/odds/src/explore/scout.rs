//! Finding the edges of positions, on any thread.

use std::mem::swap;
use std::ops::Range;

use turnwright_machine::Place;
use turnwright_number::Number;
use turnwright_search::{Halt, Keys};

use super::arena::Ending;
use super::catalogue::{Catalogue, Novelty, Pattern};
use super::stepper::Stepper;
use crate::graph::{Node, RewardId, ShapeId, Target};

/// Stands for a position whose number is not known yet.
pub(super) const UNNUMBERED: Target = Target::node(Target::LIMIT - 1);

/// The edges of some positions, in order.
#[derive(Default)]
pub(super) struct Survey {
    /// Each position's shape and how many edges it has, or `None` if it has to be done again.
    pub shapes: Vec<Option<(ShapeId, usize)>>,
    pub targets: Vec<Target>,
    /// A key for each target that is [`UNNUMBERED`].
    pub keys: Keys,
}

/// Where an answer leads.
#[derive(Clone, Default)]
struct Arrival {
    /// `None` at an ending.
    place: Option<Place>,
    words: Vec<i64>,
    ending: Ending,
    reward: RewardId,
}

#[derive(Clone)]
pub(super) struct Scout<'a> {
    pub stepper: Stepper<'a>,
    start: Stepper<'a>,
    words: Vec<i64>,
    arrival: Arrival,
    previous: Arrival,
    /// The last reward that was read, and its number if it has one.
    totals: Vec<Number>,
    reward: Option<RewardId>,
    pattern: Pattern,
    keys: Keys,
}

impl<'a> Scout<'a> {
    pub fn new(stepper: Stepper<'a>) -> Scout<'a> {
        let (words, arrival, previous, totals, pattern, keys) = Default::default();
        Scout { start: stepper.clone(), stepper, words, arrival, previous, totals, reward: None, pattern, keys }
    }

    /// A position that fails is left to be done again, so that the first failure is the same on any threads.
    pub fn survey(&mut self, catalogue: &Catalogue, nodes: Range<usize>) -> Survey {
        let (mut survey, mut novelties) = (Survey::default(), Vec::new());
        for node in nodes {
            novelties.clear();
            if self.expand(catalogue, node as Node, &mut survey, &mut novelties).is_err() {
                break;
            }
        }
        self.number(catalogue, &mut survey);
        survey
    }

    /// Looks up the positions that have been met. Doing many at once hides the wait for memory.
    pub fn number(&mut self, catalogue: &Catalogue, survey: &mut Survey) {
        catalogue.store.warm(self.keys.iter());
        let unnumbered = survey.targets.iter_mut().filter(|target| **target == UNNUMBERED);
        for (target, key) in unnumbered.zip(self.keys.iter()) {
            match catalogue.store.find(key) {
                Some(node) => *target = Target::node(node),
                None => survey.keys.push(key),
            }
        }
        self.keys.truncate(0);
    }

    /// Adds a position's edges to the survey, unless it meets something new.
    pub fn expand(
        &mut self,
        catalogue: &Catalogue,
        node: Node,
        survey: &mut Survey,
        novelties: &mut Vec<Novelty>,
    ) -> Result<(), Halt> {
        let (targets, keys) = (survey.targets.len(), self.keys.len());
        self.pattern.runs.clear();
        self.pattern.roll = None;
        let tried = self.try_answers(catalogue, node, &mut survey.targets, novelties);
        let is_whole = tried.is_ok() && novelties.is_empty();
        let shape = catalogue.shape_ids.get(&self.pattern).filter(|_| is_whole);
        survey.shapes.push(shape.map(|&shape| (shape, self.pattern.runs.len())));
        if shape.is_none() {
            survey.targets.truncate(targets);
            self.keys.truncate(keys);
            novelties.extend(is_whole.then(|| Novelty::Pattern(self.pattern.clone())));
        }
        tried
    }

    fn try_answers(
        &mut self,
        catalogue: &Catalogue,
        node: Node,
        targets: &mut Vec<Target>,
        novelties: &mut Vec<Novelty>,
    ) -> Result<(), Halt> {
        if node == 0 {
            self.stepper = self.start.clone();
            return self.follow(None, catalogue, targets, novelties);
        }
        let place = catalogue.store.get(node, &mut self.words);
        self.stepper.restore(place, &self.words);
        if self.stepper.is_between_rounds() {
            return self.follow(None, catalogue, targets, novelties);
        }
        if let Some(options) = self.stepper.options()? {
            for option in options.clone() {
                if option > options.start {
                    self.stepper.restore(place, &self.words);
                    self.stepper.options()?;
                }
                self.follow(Some(option as i64), catalogue, targets, novelties)?;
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
            self.follow(Some(answer), catalogue, targets, novelties)?;
        }
        Ok(())
    }

    /// Runs on from an answer, and adds its edge, or joins it to the last if that is the same way.
    #[inline]
    fn follow(
        &mut self,
        answer: Option<i64>,
        catalogue: &Catalogue,
        targets: &mut Vec<Target>,
        novelties: &mut Vec<Novelty>,
    ) -> Result<(), Halt> {
        swap(&mut self.arrival, &mut self.previous);
        let (arena, Scout { stepper, arrival, previous, .. }) = (self.stepper.arena, &mut *self);
        let goes_on = if let Some(answer) = answer { stepper.answer(answer)? } else { stepper.advance()? };
        arrival.place = goes_on.then(|| stepper.capture(&mut arrival.words));
        let same_way = arrival.place == previous.place;
        let same_way = match arrival.place {
            Some(_) => same_way && arrival.words.iter().eq(&previous.words),
            None => {
                arena.read_ending(&stepper.machine, &mut arrival.ending);
                same_way && arrival.ending == previous.ending
            }
        };
        if !arena.read_totals(&self.stepper.machine, &mut self.totals) || self.reward.is_none() {
            self.reward = catalogue.reward_ids.get(&self.totals).copied();
            novelties.extend(self.reward.is_none().then(|| Novelty::Reward(self.totals.clone())));
        }
        self.arrival.reward = self.reward.unwrap_or_default();
        let joins = same_way && self.pattern.roll.is_some() && self.arrival.reward == self.previous.reward;
        if let Some((length, _)) = self.pattern.runs.last_mut().filter(|_| joins) {
            *length += 1;
            return Ok(());
        }
        let Arrival { place, words, ending, reward } = &self.arrival;
        self.pattern.runs.push((1, *reward));
        match *place {
            Some(place) if catalogue.store.pack(place, words, &mut self.keys) => targets.push(UNNUMBERED),
            Some(place) => novelties.push(Novelty::Position(place, words.clone())),
            None => match catalogue.ending_ids.get(ending) {
                Some(&id) => targets.push(Target::ending(id)),
                None => novelties.push(Novelty::Ending(ending.clone())),
            },
        }
        Ok(())
    }
}
