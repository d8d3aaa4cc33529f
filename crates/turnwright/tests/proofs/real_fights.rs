//! Every way that a fight can go, played out on the program that `run` uses. Nothing is merged or left out.

use std::collections::BTreeMap;

use turnwright_fight::{Control, Setup, seed_machine};
use turnwright_ir::{Dice, Pause, Stream};
use turnwright_machine::{Executable, Machine, Stop};
use turnwright_number::Number;
use turnwright_rules::{Compiled, Game, Legend, Options, Purpose};
use turnwright_space::Outcomes;

/// The most stops that are played in all, and on the way to one ending.
const MOST_STOPS: usize = 8_000;
const LONGEST: usize = 60;

pub enum Tree {
    Choice(Vec<Tree>),
    Chance(Vec<(Number, Tree)>),
    End(End),
    /// It was followed no further.
    Cut,
}

pub struct End {
    pub winner: Option<String>,
    pub reason: String,
    /// The rounds and the measures.
    pub totals: BTreeMap<String, Number>,
}

/// A fight, and its chance among those that the chooser can't tell it from.
#[derive(Clone)]
struct Course {
    chance: Number,
    machine: Machine,
    is_secret: bool,
}

struct Builder {
    legend: Legend,
    stops: usize,
}

impl Tree {
    pub fn of(game: &Game, setup: &Setup, dice: Dice) -> Tree {
        let options = Options { purpose: Purpose::Log, dice, ..turnwright_fight::options(game, setup).unwrap() };
        let Compiled { program, legend } = game.compile(&options).unwrap();
        let mut machine = Machine::new(&Executable::new(program, Control::default().engine).unwrap());
        seed_machine(&mut machine, setup);
        Builder { legend, stops: 0 }.tree(vec![Course { chance: Number::ONE, machine, is_secret: false }], 0)
    }

    pub fn is_whole(&self) -> bool {
        match self {
            Tree::Choice(options) => options.iter().all(Tree::is_whole),
            Tree::Chance(outcomes) => outcomes.iter().all(|(_, tree)| tree.is_whole()),
            Tree::End(_) => true,
            Tree::Cut => false,
        }
    }

    /// Works back from the endings. Where the tree is cut, it gives what `cut` does.
    pub fn fold<T>(&self, by: &Fold<'_, T>) -> T {
        match self {
            Tree::Choice(options) => (by.choice)(options.iter().map(|tree| tree.fold(by)).collect()),
            Tree::Chance(outcomes) => (by.chance)(outcomes.iter().map(|(it, tree)| (it, tree.fold(by))).collect()),
            Tree::End(end) => (by.end)(Some(end)),
            Tree::Cut => (by.end)(None),
        }
    }
}

/// Each outcome's chance and worth.
type Weighted<'a, T> = Vec<(&'a Number, T)>;

/// What a tree's nodes are worth.
pub struct Fold<'a, T> {
    pub choice: &'a dyn Fn(Vec<T>) -> T,
    pub chance: &'a dyn Fn(Weighted<'_, T>) -> T,
    pub end: &'a dyn Fn(Option<&End>) -> T,
}

/// What the chooser sees happen next.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Rolled(i64),
    Menu(usize),
    /// The declarations of the course with this index.
    Revealed(usize),
    Ended(usize),
}

impl Builder {
    /// Runs courses that look alike until each shows the chooser something.
    fn tree(&mut self, mut courses: Vec<Course>, depth: usize) -> Tree {
        let total = courses.iter().fold(Number::ZERO, |sum, course| &sum + &course.chance);
        let (mut seen, mut index) = (BTreeMap::<Sight, Vec<Course>>::new(), 0);
        while let Some(mut course) = courses.pop() {
            (self.stops, index) = (self.stops + 1, index + 1);
            if self.stops > MOST_STOPS || depth > LONGEST {
                return Tree::Cut;
            }
            course.machine.set_fuel(1 << 12);
            let stop = course.machine.run();
            course.machine.drain_events(|_, _| {});
            match stop {
                Stop::Roll => {
                    let is_hidden = course.is_secret && course.machine.stream() == Some(Stream::Tactics);
                    for (outcome, chance) in Outcomes::of(&course.machine.roll().unwrap()).unwrap().chances() {
                        let mut next = Course { chance: &course.chance * &chance, ..course.clone() };
                        next.machine.answer(outcome);
                        if is_hidden { &mut courses } else { seen.entry(Sight::Rolled(outcome)).or_default() }
                            .push(next);
                    }
                }
                Stop::Choice { count } => seen.entry(Sight::Menu(count)).or_default().push(course),
                Stop::Pause(Pause::Conceal) => courses.push(Course { is_secret: true, ..course }),
                Stop::Pause(Pause::Reveal) => {
                    _ = seen.insert(Sight::Revealed(index), vec![Course { is_secret: false, ..course }])
                }
                Stop::Pause(_) | Stop::Events => courses.push(course),
                Stop::Ended => _ = seen.insert(Sight::Ended(index), vec![course]),
                Stop::OutOfFuel => return Tree::Cut,
                Stop::Failed(fault) => panic!("a drawn game failed with {fault:?}"),
            }
        }
        let outcome = |(sight, courses): (Sight, Vec<Course>)| {
            let share = courses.iter().fold(Number::ZERO, |sum, course| &sum + &course.chance);
            (Number::from(share.to_big() / total.to_big()), self.after(&sight, courses, depth + 1))
        };
        Tree::Chance(seen.into_iter().map(outcome).collect())
    }

    fn after(&mut self, sight: &Sight, courses: Vec<Course>, depth: usize) -> Tree {
        match *sight {
            Sight::Rolled(_) | Sight::Revealed(_) => self.tree(courses, depth),
            Sight::Ended(_) => Tree::End(self.end(&courses[0].machine)),
            Sight::Menu(count) => {
                let after = |option| {
                    let mut courses = courses.clone();
                    courses.iter_mut().for_each(|course| course.machine.answer(option));
                    self.tree(courses, depth)
                };
                Tree::Choice((0..count as i64).map(after).collect())
            }
        }
    }

    fn end(&self, machine: &Machine) -> End {
        let (legend, read) = (&self.legend, |array| machine.get(array, 0));
        let measures = legend.measures.iter().map(|measure| (measure.name.clone(), read(measure.cell)));
        End {
            winner: read(legend.ending.winner).to_index().map(|side| legend.sides[side].name.clone()),
            reason: legend.names[read(legend.ending.reason).to_index().unwrap()].to_string(),
            totals: measures.chain([("rounds".into(), read(legend.ending.rounds))]).collect(),
        }
    }
}
