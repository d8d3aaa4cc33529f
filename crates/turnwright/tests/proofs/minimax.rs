//! The value of a fight by naive minimax, on the program that `run` uses. Nothing is merged or left out.

use std::collections::BTreeMap;

use turnwright_fight::{Control, Setup};
use turnwright_ir::{Dice, Pause};
use turnwright_machine::{Executable, Machine, Stop};
use turnwright_number::RBig;
use turnwright_rules::{Compiled, Game, Legend, Options, Purpose};
use turnwright_space::{MenuEvents, Outcomes};

/// The most stops that are played in all, and on the way to one ending.
const MOST_STOPS: usize = 6_000;
const LONGEST: usize = 60;

/// The most moves that both sides may have at once.
const WIDEST: usize = 5;

/// The value after each list of the first side's picks, and then of the second's.
type Matrix = BTreeMap<Vec<i64>, BTreeMap<Vec<i64>, RBig>>;

/// The first side's expected score, unless the fight is too large.
pub fn value(game: &Game, both: &Setup) -> Option<RBig> {
    let options =
        Options { purpose: Purpose::Log, dice: Dice::Asked, ..turnwright_fight::options(game, both).unwrap() };
    let Compiled { program, legend } = game.compile(&options).unwrap();
    let machine = Machine::new(&Executable::new(program, Control::default().engine).unwrap());
    let (mut search, mut fight) =
        (Search { menu: MenuEvents::new(&legend), legend, stops: 0 }, Fight { machine, is_secret: false });
    let (stop, _) = search.run(&mut fight)?;
    search.value(&fight, stop, 0)
}

#[derive(Clone)]
struct Fight {
    machine: Machine,
    is_secret: bool,
}

struct Search {
    legend: Legend,
    menu: MenuEvents,
    stops: usize,
}

impl Search {
    /// Runs to a roll, a choice or the end. Gives whether all was secret on the way.
    fn run(&mut self, fight: &mut Fight) -> Option<(Stop, bool)> {
        let mut was_secret = fight.is_secret;
        self.menu.clear();
        fight.machine.set_fuel(1 << 12);
        self.stops += 1;
        while self.stops < MOST_STOPS {
            let stop = fight.machine.run();
            self.menu.listen(&mut fight.machine);
            match stop {
                Stop::Pause(Pause::Conceal) => fight.is_secret = true,
                Stop::Pause(Pause::Reveal) => (fight.is_secret, was_secret) = (false, false),
                Stop::Pause(_) | Stop::Events => {}
                Stop::OutOfFuel => break,
                Stop::Failed(fault) => panic!("a drawn game failed with {fault:?}"),
                stop => return Some((stop, was_secret)),
            }
        }
        None
    }

    fn answered(&mut self, fight: &Fight, answer: i64) -> Option<(Fight, Stop, bool)> {
        let mut next = fight.clone();
        next.machine.answer(answer);
        self.run(&mut next).map(|(stop, was_secret)| (next, stop, was_secret))
    }

    fn value(&mut self, fight: &Fight, stop: Stop, depth: usize) -> Option<RBig> {
        match stop {
            _ if depth > LONGEST => None,
            Stop::Roll => {
                let outcomes = Outcomes::of(&fight.machine.roll().unwrap()).unwrap();
                outcomes.chances().try_fold(RBig::ZERO, |mean, (outcome, chance)| {
                    let (next, stop, _) = self.answered(fight, outcome)?;
                    Some(mean + chance.to_big() * self.value(&next, stop, depth + 1)?)
                })
            }
            Stop::Choice { count } => {
                let mut matrix = Matrix::new();
                self.choose((fight, count), &Default::default(), &mut matrix, depth)?;
                matrix_value(&matrix.into_values().map(|row| row.into_values().collect()).collect::<Vec<_>>())
            }
            _ => Some(match fight.machine.get(self.legend.ending.winner, 0).to_index() {
                Some(winner) => RBig::from(1 - winner),
                None => RBig::ONE / RBig::from(2),
            }),
        }
    }

    /// Tries each option of the choice that has just been met, and of those that are made at the same time.
    fn choose(
        &mut self,
        (fight, count): (&Fight, usize),
        picks: &[Vec<i64>; 2],
        matrix: &mut Matrix,
        depth: usize,
    ) -> Option<()> {
        // Only the second side of a drawn game summons.
        let unit = self.menu.steps(&self.legend).unwrap()[0].unit.unwrap().min(self.legend.units.starting - 1);
        let side = fight.machine.get(self.legend.units.side, unit).to_index().unwrap();
        for option in 0..count as i64 {
            let mut picks = picks.clone();
            picks[side].push(option);
            match self.answered(fight, option)? {
                (next, Stop::Choice { count }, true) => self.choose((&next, count), &picks, matrix, depth + 1)?,
                (next, stop, _) => {
                    let ([row, column], value) = (picks, self.value(&next, stop, depth + 1)?);
                    matrix.entry(row).or_default().insert(column, value);
                }
            }
        }
        Some(())
    }
}

/// By Shapley and Snow, some square part of a matrix has a best mix of rows that makes its columns equal.
fn matrix_value(matrix: &[Vec<RBig>]) -> Option<RBig> {
    let secured = |rows: &[usize], mix: &[RBig]| {
        let against =
            |column: usize| rows.iter().zip(mix).fold(RBig::ZERO, |sum, (&row, it)| sum + it * &matrix[row][column]);
        (0..matrix[0].len()).map(against).min().unwrap()
    };
    let mut best = (0..matrix.len()).map(|row| secured(&[row], &[RBig::ONE])).max()?;
    if matrix.len() == 1 || matrix[0].len() == 1 {
        return Some(best);
    }
    let subsets =
        |of: usize| (1..1usize << of).map(move |bits| (0..of).filter(|it| bits >> it & 1 == 1).collect::<Vec<_>>());
    for rows in subsets(Some(matrix.len()).filter(|&it| it.max(matrix[0].len()) <= WIDEST)?) {
        for columns in subsets(matrix[0].len()).filter(|columns| columns.len() == rows.len()) {
            let difference = |&column: &usize| {
                rows.iter().map(|&row| &matrix[row][column] - &matrix[row][columns[0]]).chain([RBig::ZERO]).collect()
            };
            let mix = solve(columns[1..].iter().map(difference).chain([vec![RBig::ONE; rows.len() + 1]]).collect());
            best = mix
                .filter(|mix| mix.iter().all(|it| *it >= RBig::ZERO))
                .map_or(RBig::ZERO, |it| secured(&rows, &it))
                .max(best);
        }
    }
    Some(best)
}

/// Solves equations that each end with their right-hand side, if they have one solution.
fn solve(mut equations: Vec<Vec<RBig>>) -> Option<Vec<RBig>> {
    for at in 0..equations.len() {
        let pivot = (at..equations.len()).find(|&row| !equations[row][at].is_zero())?;
        equations.swap(at, pivot);
        let pivot: Vec<RBig> = equations[at].iter().map(|term| term / &equations[at][at]).collect();
        for equation in &mut equations {
            *equation = equation.iter().zip(&pivot).map(|(term, pivot)| term - pivot * &equation[at]).collect();
        }
        equations[at] = pivot;
    }
    equations.into_iter().map(|mut equation| equation.pop()).collect()
}
