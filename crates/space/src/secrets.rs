//! Choices that are made at the same time.
//!
//! The program takes declarations one after another, so by the time that it asks a free side, it knows what random
//! tactics have declared. The side must not. So the state stays at the first secret roll, and runs ahead from there down
//! every outcome. The courses that look the same to the side make one information set, at which it chooses once.
//! Only when the declarations are revealed does a chance pick the course that the fight goes on from.
//!
//! A position on the way is that first roll, with a history: which information set came, which option was taken there,
//! which set came next, and so on.

use foldhash::HashMap;
use turnwright_fight::{Budget, Error, bug};
use turnwright_ir::{Pause, Stream};
use turnwright_machine::{Place, Roll, Stop};
use turnwright_number::Number;

use crate::{Abort, Arrival, Choice, NodeKind, Outcomes, State};

/// The most courses that are followed at once.
const MOST_COURSES: usize = 1 << 18;

/// Fewer courses than this are quicker to follow apart than to merge.
const FEW_COURSES: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Secrets {
    /// The digits of the history from the lowest bit up, and above them a 1. It is 0 where nothing is secret.
    history: i64,
    /// What the open position holds, with its history, if it is secret.
    open: Option<(i64, Stage)>,
}

#[derive(Clone)]
enum Stage {
    /// The side is about to learn what it can see. A chance picks one of the sets, or one of the courses that have come
    /// into the open.
    Chance { sets: Vec<InformationSet>, revealed: Vec<Course> },
    /// The side chooses among so many options.
    Choice { options: usize },
}

/// Courses that have come to a free choice, and that the side can't tell apart.
#[derive(Clone)]
struct InformationSet {
    observation: Observation,
    courses: Vec<Course>,
}

/// One way that the fight may have gone since the first secret roll.
#[derive(Clone)]
struct Course {
    chance: Number,
    /// Every outcome and option, in the program's order.
    answers: Vec<i64>,
    /// The outcomes of the rolls that everybody sees.
    public_rolls: Vec<i64>,
}

/// All that a side can see while declarations are secret.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Observation {
    /// `None` for a cell that was left out of the position.
    cells: Vec<Option<Number>>,
    totals: Vec<Number>,
    menu: Vec<Number>,
    pub public_rolls: Vec<i64>,
}

impl Secrets {
    pub fn after(history: i64) -> Secrets {
        Secrets { history, open: None }
    }

    pub fn history(&self) -> i64 {
        self.history
    }

    /// Notes that the machine has come to a new position. A secret roll begins a history.
    #[inline]
    pub fn arrive(&mut self, is_secret_roll: bool) {
        self.history = is_secret_roll.into();
    }

    /// Forgets the last open position, and gives whether the one that is being opened is secret.
    #[inline]
    pub fn is_pending(&mut self) -> bool {
        if self.open.is_some() {
            self.open = None;
        }
        self.history != 0
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn real_answers(&self, answer: usize) -> Vec<i64> {
        self.revealed(answer).map(|course| course.answers.clone()).unwrap_or_default()
    }

    /// The answer to the open chance after which the side sees `observation`.
    pub fn set_seeing(&self, observation: &Observation) -> Option<usize> {
        let (_, Stage::Chance { sets, .. }) = self.open.as_ref()? else { return None };
        sets.iter().position(|set| set.observation == *observation)
    }

    fn revealed(&self, answer: usize) -> Option<&Course> {
        let (_, Stage::Chance { sets, revealed }) = self.open.as_ref()? else { return None };
        revealed.get(answer.checked_sub(sets.len())?)
    }
}

/// How many bits a digit takes that is below `count`.
fn width(count: usize) -> u32 {
    count.next_power_of_two().trailing_zeros().max(1)
}

/// Removes the oldest digit of a history, unless it has none.
fn pop_digit(history: &mut i64, count: usize) -> Option<usize> {
    (*history > 1).then(|| {
        let digit = *history & ((1 << width(count)) - 1);
        *history >>= width(count);
        digit as usize
    })
}

fn with_digit(history: i64, digit: usize, count: usize) -> Result<i64, Abort> {
    let used = history.ilog2();
    if used + width(count) > 62 {
        return Err(too_many());
    }
    Ok(history ^ 1 << used | (digit as i64) << used | 1 << (used + width(count)))
}

fn too_many() -> Abort {
    Error::Budget(Budget::Size, "the declarations of one round can fall in too many ways to follow".into()).into()
}

impl State {
    /// Whether declarations are being made, which are secret from other sides.
    pub fn is_declaring(&self) -> bool {
        self.space.declaring.as_ref().is_some_and(|cell| self.machine.read_whole(cell) == Some(1))
    }

    /// Whether tactics are rolling for a declaration.
    pub(crate) fn is_at_secret_roll(&self) -> bool {
        self.machine.stream() == Some(Stream::Tactics) && self.is_declaring()
    }

    /// What a side sees at the stop that the machine is at.
    pub(crate) fn observe(&self, public_rolls: &[i64]) -> Observation {
        Observation {
            cells: self.space.public_cells.iter().map(|cell| self.machine.recall(cell).ok()).collect(),
            totals: self.space.read_every_total(&self.machine),
            menu: self.menu().key().to_vec(),
            public_rolls: public_rolls.to_vec(),
        }
    }

    /// Follows the history from the first secret roll, which has just been forked.
    pub(crate) fn open_secret(&mut self) -> Result<NodeKind, Abort> {
        let mut history = self.secrets.history;
        let mut courses = vec![Course { chance: Number::ONE, answers: Vec::new(), public_rolls: Vec::new() }];
        let (stage, node) = loop {
            let (mut sets, revealed) = self.run_ahead(courses)?;
            let Some(seen) = pop_digit(&mut history, sets.len()) else {
                let chance_of =
                    |set: &InformationSet| set.courses.iter().fold(Number::ZERO, |sum, it| &sum + &it.chance);
                let weights = sets.iter().map(chance_of).chain(revealed.iter().map(|course| course.chance.clone()));
                let roll = Roll::Weighted(weights.collect());
                break (Stage::Chance { sets, revealed }, NodeKind::Chance(roll));
            };
            courses = sets.swap_remove(seen).courses;
            self.follow(&courses[0].answers)?;
            let choice = Choice { is_simultaneous: true, ..self.run_to_choice()? };
            let Some(option) = pop_digit(&mut history, choice.options) else {
                break (Stage::Choice { options: choice.options }, NodeKind::Choice(choice));
            };
            courses.iter_mut().for_each(|course| course.answers.push(option as i64));
        };
        self.secrets.open = Some((self.secrets.history, stage));
        Ok(node)
    }

    pub(crate) fn take_secret(&mut self, answer: usize) -> Result<Arrival, Abort> {
        if let Some(course) = self.secrets.revealed(answer) {
            let stop = self.follow(&course.answers.clone())?;
            return self.arrive(stop, self.fuel, false);
        }
        self.secrets.history = match &self.secrets.open {
            Some((history, Stage::Chance { sets, .. })) => with_digit(*history, answer, sets.len())?,
            Some((history, Stage::Choice { options })) => with_digit(*history, answer, *options)?,
            None => return Err(bug("a secret was answered before it was opened").into()),
        };
        self.machine.go_back(&self.fork);
        self.settle_memory();
        Ok(Arrival::Position)
    }

    /// Runs courses down every outcome, until each comes to a free choice or into the open.
    ///
    /// The sets are in the order in which they are first met, which no short cut changes.
    fn run_ahead(&mut self, mut courses: Vec<Course>) -> Result<(Vec<InformationSet>, Vec<Course>), Abort> {
        let (mut sets, mut revealed, mut places) = (Vec::<InformationSet>::new(), Vec::new(), HashMap::default());
        let mut followed = 0;
        while !courses.is_empty() {
            self.limits.watch.check()?;
            for course in self.merged(std::mem::take(&mut courses))? {
                match self.follow(&course.answers)? {
                    Stop::Roll => courses.extend(self.outcomes_of(&course)?),
                    Stop::Pause(Pause::Offer) => {
                        let place = self.machine.capture(&mut Vec::new())?;
                        self.run_to_choice()?;
                        let observation = self.observe(&course.public_rolls);
                        self.check_forgotten(sets.first().map(|set| &set.observation), &observation)?;
                        let set = *places.entry((place, observation.clone())).or_insert(sets.len());
                        sets.extend((set == sets.len()).then(|| InformationSet { observation, courses: Vec::new() }));
                        sets[set].courses.push(course);
                        followed += 1;
                    }
                    _ => revealed.push(course),
                }
                if courses.len() + revealed.len() + followed > MOST_COURSES {
                    return Err(too_many());
                }
            }
        }
        Ok((sets, revealed))
    }

    /// The courses that go on from the roll that the machine is at.
    fn outcomes_of(&self, course: &Course) -> Result<Vec<Course>, Abort> {
        let roll = self.machine.roll().ok_or_else(|| bug("a roll has no description"))?;
        let (outcomes, is_public) = (Outcomes::of(&roll)?, !self.is_at_secret_roll());
        let longer = |(answer, chance): (i64, Number)| Course {
            chance: &course.chance * &chance,
            answers: course.answers.iter().copied().chain([answer]).collect(),
            public_rolls: course.public_rolls.iter().copied().chain(is_public.then_some(answer)).collect(),
        };
        Ok(outcomes.chances().map(longer).collect())
    }

    /// Makes one course of those that have come to the same state, as most outcomes of a d100 do.
    fn merged(&mut self, courses: Vec<Course>) -> Result<Vec<Course>, Abort> {
        if courses.len() < FEW_COURSES {
            return Ok(courses);
        }
        let (mut merged, mut met) = (Vec::<Course>::new(), HashMap::<(Place, Vec<i64>, Observation), usize>::default());
        for course in courses {
            let mut index = merged.len();
            if self.follow(&course.answers)? != Stop::Ended {
                let mut words = Vec::new();
                let place = self.machine.capture(&mut words)?;
                let observation = Observation { menu: Vec::new(), ..self.observe(&course.public_rolls) };
                index = *met.entry((place, words, observation)).or_insert(index);
            }
            match merged.get_mut(index) {
                Some(first) => first.chance = &first.chance + &course.chance,
                None => merged.push(course),
            }
        }
        Ok(merged)
    }

    /// A forgotten cell that one course has written and another hasn't may or may not tell them apart.
    fn check_forgotten(&self, first: Option<&Observation>, other: &Observation) -> Result<(), Abort> {
        let cells = first.iter().flat_map(|first| first.cells.iter().zip(&other.cells)).zip(&self.space.public_cells);
        let mut doubted = cells.filter(|((first, other), _)| first.is_some() != other.is_some());
        doubted.next().map_or(Ok(()), |(_, cell)| Err(Abort::Forgot(cell.array())))
    }

    /// Goes back to the first secret roll and gives these answers. It stops at the next roll, offer, reveal or end.
    fn follow(&mut self, answers: &[i64]) -> Result<Stop, Abort> {
        self.machine.go_back(&self.fork);
        let mut stop = Stop::Roll;
        for &answer in answers {
            if stop != Stop::Roll {
                self.run_to_choice()?;
            }
            self.machine.answer(answer);
            stop = self.run_to_stop()?;
        }
        Ok(stop)
    }
}
