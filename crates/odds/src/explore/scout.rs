//! Finding the edges of positions, on any thread.

use std::ops::Range;

use turnwright_machine::{Place, Roll, Stretch};
use turnwright_search::{Excerpt, Halt, Keys, Table};

use super::arena::Ending;
use super::catalogue::{Catalogue, Novelty, Pattern, run};
use super::pace::Pace;
use super::precedents::{Case, Precedents};
use super::rewards::Rewards;
use super::stepper::{Choices, Stepper};
use crate::graph::{Instalment, Node, RewardId, ShapeId, Target};

/// The edges of some positions, in order.
#[derive(Default)]
pub(super) struct Survey {
    /// Each position's shape and how many edges it has, or `None` if it has to be done again.
    pub shapes: Vec<Option<(ShapeId, u32)>>,
    /// Where each edge leads. An ending has the key of position 0, to which no edge does.
    pub keys: Keys,
    /// The edges that lead to endings.
    pub endings: Vec<(usize, Target)>,
}

impl Survey {
    /// Whether no position has to be done again.
    pub fn is_whole(&self) -> bool {
        self.shapes.iter().all(Option::is_some)
    }

    /// Numbers the targets of a run of whole positions, in order from the edge `first`.
    pub fn number(&self, whole: &[Option<(ShapeId, u32)>], first: usize, table: &mut Table) -> Instalment {
        let (positions, mut nodes) = (whole.iter().flatten().copied().collect::<Vec<_>>(), Vec::new());
        let edges = first..first + positions.iter().map(|&(_, edges)| edges as usize).sum::<usize>();
        table.insert_all(&self.keys, edges.clone(), &mut nodes);
        let mut targets: Vec<Target> = nodes.into_iter().map(Target::node).collect();
        let endings = &self.endings[self.endings.partition_point(|(edge, _)| *edge < first)..];
        for &(edge, ending) in endings.iter().take_while(|(edge, _)| edges.contains(edge)) {
            targets[edge - first] = ending;
        }
        Instalment { positions, targets }
    }
}

#[derive(Clone)]
pub(super) struct Scout<'a> {
    stepper: Stepper<'a>,
    start: Stepper<'a>,
    rewards: Rewards<'a>,
    precedents: Precedents,
    pace: Pace,
    stretch: Stretch,
    /// The position last captured or restored, and how its words rise along a stretch.
    words: Vec<i64>,
    slopes: Vec<i64>,
    ending: Ending,
    /// That of the position in hand.
    pattern: Pattern,
    /// The reward of its last edge and its ending, if the next outcome may join that edge.
    open_edge: Option<(RewardId, Option<Target>)>,
    /// How many edges to make room for, going by the last survey.
    edges_each: usize,
}

/// What a scout reads, and what it has found.
struct Notes<'a> {
    catalogue: &'a Catalogue,
    positions: &'a Excerpt<'a>,
    survey: Survey,
    novelties: &'a mut Vec<Novelty>,
}

impl<'a> Scout<'a> {
    /// Its precedents may take `room` bytes.
    pub fn new(stepper: Stepper<'a>, room: usize) -> Scout<'a> {
        let (pace, stretch, words, slopes, ending, pattern, open_edge) = Default::default();
        let (start, rewards) = (stepper.clone(), Rewards::new(stepper.arena));
        let precedents = Precedents::holding(room);
        Scout {
            stepper,
            start,
            rewards,
            precedents,
            pace,
            stretch,
            words,
            slopes,
            ending,
            pattern,
            open_edge,
            edges_each: 0,
        }
    }

    /// Finds the edges of some positions. It stops at one that fails, and notes what was new about the last.
    pub fn survey(
        &mut self,
        (catalogue, positions): (&Catalogue, &Excerpt<'_>),
        mut nodes: Range<usize>,
        novelties: &mut Vec<Novelty>,
    ) -> (Survey, Result<(), Halt>) {
        let keys = Keys::with_capacity(nodes.len() * self.edges_each);
        let survey = Survey { shapes: Vec::with_capacity(nodes.len()), keys, endings: Vec::new() };
        let mut notes = Notes { catalogue, positions, survey, novelties };
        let went = nodes.try_for_each(|node| self.expand(node as Node, &mut notes));
        self.edges_each = notes.survey.keys.len().div_ceil(notes.survey.shapes.len().max(1)) + 1;
        (notes.survey, went)
    }

    /// Adds a position's edges to the survey, unless it meets something new.
    fn expand(&mut self, node: Node, notes: &mut Notes<'_>) -> Result<(), Halt> {
        let (edges, endings) = (notes.survey.keys.len(), notes.survey.endings.len());
        notes.novelties.clear();
        let place = notes.positions.get(node, &mut self.words);
        if let Some(shape) = self.precedents.follow((place, &self.words), notes.positions, &mut notes.survey.keys) {
            notes.survey.shapes.push(Some(shape));
            return Ok(());
        }
        self.pattern.runs.clear();
        (self.pattern.roll, self.open_edge) = (None, None);
        let tried = self.try_answers(node, place, notes);
        let is_whole = tried.is_ok() && notes.novelties.is_empty();
        let shape = notes.catalogue.shape_ids.get(&self.pattern).filter(|_| is_whole);
        notes.survey.shapes.push(shape.map(|&shape| (shape, self.pattern.runs.len() as u32)));
        if shape.is_none() {
            notes.survey.keys.truncate(edges);
            notes.survey.endings.truncate(endings);
            notes.novelties.extend(is_whole.then(|| Novelty::Pattern(self.pattern.clone())));
        }
        // In any other search, a position has words that the machine doesn't know of.
        let is_plain = node > 0 && matches!(self.stepper.choices, Choices::Paused);
        if let Some(&shape) = shape.filter(|_| is_plain && notes.survey.endings.len() == endings)
            && self.precedents.wants(place)
        {
            self.study(node, shape, notes);
        }
        tried
    }

    #[cold]
    fn study(&mut self, node: Node, shape: ShapeId, notes: &Notes<'_>) {
        let (place, pattern) = (notes.positions.get(node, &mut self.words), &self.pattern);
        let options: Vec<i64> = (0..pattern.runs.len() as i64).collect();
        let answers = pattern.roll.map_or(&options, |roll| &notes.catalogue.outcomes[roll as usize].answers);
        let case = Case { position: (place, &self.words), answers, pattern, shape, keys: &notes.survey.keys };
        self.precedents.study(&mut self.stepper, &case);
    }

    fn try_answers(&mut self, node: Node, place: Place, notes: &mut Notes<'_>) -> Result<(), Halt> {
        match node {
            0 => self.stepper = self.start.clone(),
            _ => self.stepper.restore(place, &self.words),
        }
        if node == 0 || self.stepper.is_between_rounds() {
            let goes_on = self.stepper.advance()?;
            self.add_edge(goes_on, 1, notes);
            return Ok(());
        }
        let Some(roll) = self.stepper.machine.roll() else { return self.try_options(notes) };
        self.pattern.roll = notes.catalogue.roll_ids.get(&roll).copied();
        let Some(id) = self.pattern.roll else {
            notes.novelties.push(Novelty::Roll(roll));
            return Ok(());
        };
        let mut answers = notes.catalogue.outcomes[id as usize].answers.as_slice();
        self.stepper.fork();
        if matches!(roll, Roll::Dice { .. }) && self.pace.favours_stretches(place) {
            while answers.len() > 1 {
                answers = &answers[self.try_stretch(place, answers, notes)?..];
            }
        }
        answers.iter().try_for_each(|&answer| self.try_answer(answer, notes))
    }

    fn try_options(&mut self, notes: &mut Notes<'_>) -> Result<(), Halt> {
        let options = self.stepper.options()?;
        self.stepper.fork();
        for option in options {
            self.try_answer(option as i64, notes)?;
            self.open_edge = None;
        }
        Ok(())
    }

    fn try_answer(&mut self, answer: i64, notes: &mut Notes<'_>) -> Result<(), Halt> {
        let goes_on = self.stepper.take(answer)?;
        self.add_edge(goes_on, 1, notes);
        Ok(())
    }

    /// Adds the edges of the first of some answers in a row, and gives how many of them that was.
    fn try_stretch(&mut self, from: Place, answers: &[i64], notes: &mut Notes<'_>) -> Result<usize, Halt> {
        let goes_on = self.stepper.take_stretch((answers[0], answers.len()), &mut self.stretch, &mut self.slopes)?;
        self.pace.note(from, &self.stretch);
        let len = self.stretch.len;
        if len == 1 || self.slopes.is_empty() {
            self.add_edge(goes_on, len, notes);
            return Ok(len);
        }
        let (Some(place), Some((reward, _))) = (self.add_edge(goes_on, 1, notes), self.open_edge) else { return Ok(1) };
        // After a novelty, the last key may be only a placeholder.
        let has_key = notes.novelties.is_empty();
        if !has_key || !notes.positions.pack_more(place, &self.words, &self.slopes, len - 1, &mut notes.survey.keys) {
            for _ in 1..len {
                self.words.iter_mut().zip(&self.slopes).for_each(|(word, slope)| *word += slope);
                notes.add_key(place, &self.words);
            }
        }
        self.pattern.runs.extend(std::iter::repeat_n(run(reward, 1), len - 1));
        Ok(len)
    }

    /// Adds the edge of so many answers to where the stepper is, or joins them to the last if that is the same way.
    /// Gives the place, unless it is an ending.
    #[inline(always)]
    fn add_edge(&mut self, goes_on: bool, answers: usize, notes: &mut Notes<'_>) -> Option<Place> {
        let reward = self.rewards.of(&self.stepper.machine, notes.catalogue, notes.novelties);
        let (place, ending) = if goes_on {
            let place = self.stepper.capture(&mut self.words);
            notes.add_key(place, &self.words);
            (Some(place), None)
        } else {
            notes.survey.keys.push(&[]);
            (None, Some(self.ending(notes)))
        };
        let Survey { keys, endings, .. } = &mut notes.survey;
        let is_alike = self.open_edge.replace((reward, ending)) == Some((reward, ending));
        match self.pattern.runs.last_mut() {
            Some(last) if is_alike && keys.ends_in_a_repeat() => {
                *last += run(0, answers);
                keys.truncate(keys.len() - 1);
            }
            _ => {
                endings.extend(ending.map(|ending| (keys.len() - 1, ending)));
                self.pattern.runs.push(run(reward, answers));
            }
        }
        place
    }

    fn ending(&mut self, notes: &mut Notes<'_>) -> Target {
        self.stepper.arena.read_ending(&self.stepper.machine, &mut self.ending);
        let ending = notes.catalogue.ending_ids.get(&self.ending).copied();
        notes.novelties.extend(ending.is_none().then(|| Novelty::Ending(self.ending.clone())));
        Target::ending(ending.unwrap_or_default())
    }
}

impl Notes<'_> {
    #[inline(always)]
    fn add_key(&mut self, place: Place, words: &[i64]) {
        if !self.positions.pack(place, words, &mut self.survey.keys) {
            self.novelties.push(Novelty::Position(place, words.to_vec()));
            self.survey.keys.push(&[]);
        }
    }
}
