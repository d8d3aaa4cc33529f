//! Exact solutions of a large cycle, by Dixon's method.
//!
//! Eliminating in fractions spends its time on the greatest common divisors of ever longer numbers. This eliminates
//! once, modulo a prime, and from that finds the solution digit by digit in the prime's base. When there are digits
//! enough, they give the fractions, which are then checked against the equations.

use dashu_base::{BitTest, DivRem, RemEuclid, UnsignedAbs};
use turnwright_fight::Budget;
use turnwright_number::{IBig, RBig, UBig};

use crate::residue::{PRIME, Residue};
use turnwright_space::least_common_denominator;

use crate::{Direction, Field, System};
use turnwright_explore::Allowance;

/// Fewer states than this are quicker to eliminate in fractions.
const LARGE: usize = 16;

/// The equations in whole numbers, and the same modulo the prime.
struct Lifter {
    direction: Direction,
    /// The equation, the unknown and the factor of each term.
    terms: Vec<(usize, usize, IBig)>,
    /// What each state's chances are multiplied by to make them whole.
    scales: Vec<UBig>,
    unscale: Vec<Residue>,
    modular: System<Residue>,
}

/// Solves a system that nothing has been eliminated from, unless it is small or the prime happens to divide a pivot.
pub(crate) fn solve(
    system: &System<RBig>,
    direction: Direction,
    figures: &mut [RBig],
    allowance: &mut Allowance,
) -> Result<bool, Budget> {
    if system.len < LARGE || system.ready {
        return Ok(false);
    }
    let mut lifter = Lifter::new(system, direction);
    lifter.modular.prepare(allowance)?;
    let pivots = lifter.modular.states.iter().map(|state| &state.stays);
    if pivots.chain(&lifter.unscale).any(|factor| *factor == Residue(0)) {
        return Ok(false);
    }
    // A state's equation is scaled if it is for a value, and its unknown if it is for visits.
    let scale = |figures: &mut [RBig], scales: &[UBig]| {
        figures.iter_mut().zip(scales).for_each(|(figure, scale)| *figure = &*figure * scale);
    };
    if direction == Direction::Values {
        scale(figures, &lifter.scales);
    }
    let common = least_common_denominator(&*figures);
    let given: Vec<IBig> = figures.iter().map(|figure| figure.numerator() * (&common / figure.denominator())).collect();
    let (tops, bottom) = lifter.solve(&given, allowance)?;
    let bottom = bottom * common;
    for (figure, top) in figures.iter_mut().zip(tops) {
        allowance.spend(bottom.bit_len(), 0)?;
        *figure = RBig::from_parts(top, bottom.clone());
    }
    if direction == Direction::Visits {
        scale(figures, &lifter.scales);
    }
    Ok(true)
}

impl Lifter {
    fn new(system: &System<RBig>, direction: Direction) -> Lifter {
        let (terms, scales, unscale, modular) = Default::default();
        let mut lifter = Lifter { direction, terms, scales, unscale, modular };
        lifter.modular.reset(system.len);
        for (from, state) in system.states[..system.len].iter().enumerate() {
            let ways = state.steps.iter().map(|(to, chance)| (Some(*to), chance)).chain([(None, &state.exit)]);
            let scale = least_common_denominator(ways.clone().map(|(_, chance)| chance));
            let mut leave = IBig::ZERO;
            for (to, chance) in ways.clone() {
                let weight = chance.numerator() * (&scale / chance.denominator());
                leave += &weight;
                lifter.terms.extend(to.map(|to| match direction {
                    Direction::Values => (from, to as usize, -weight),
                    Direction::Visits => (to as usize, from, -weight),
                }));
            }
            lifter.terms.push((from, from, leave));
            lifter.modular.set_state(from as u32, ways.map(|(to, chance)| (to, Residue::of_fraction(chance))));
            lifter.unscale.push(Residue(&scale % PRIME).reciprocal());
            lifter.scales.push(scale);
        }
        lifter
    }

    /// The numerators of the solution, and their denominator.
    fn solve(&mut self, given: &[IBig], allowance: &mut Allowance) -> Result<(Vec<IBig>, UBig), Budget> {
        let (mut rest, mut digits) = (given.to_vec(), vec![Vec::new(); given.len()]);
        let mut wanted = 2;
        loop {
            for length in digits[0].len()..wanted {
                allowance.spend(self.modular.bytes / 8, self.modular.bytes + 48 * length * given.len())?;
                let next = self.next_digits(&mut rest, allowance)?;
                digits.iter_mut().zip(next).for_each(|(digits, Residue(digit))| digits.push(digit));
            }
            if let Some(solution) = fractions(&digits, allowance)?.filter(|solution| self.holds(solution, given)) {
                return Ok(solution);
            }
            wanted += wanted / 2;
        }
    }

    /// Solves for what is left, modulo the prime, and takes that away.
    fn next_digits(&mut self, rest: &mut [IBig], allowance: &mut Allowance) -> Result<Vec<Residue>, Budget> {
        let mut digits: Vec<Residue> = rest.iter().map(Residue::of_whole).collect();
        let unscale = |digits: &mut [Residue]| {
            digits.iter_mut().zip(&self.unscale).for_each(|(digit, factor)| *digit = digit.times(factor));
        };
        if self.direction == Direction::Values {
            unscale(&mut digits);
            self.modular.values(&mut digits, allowance)?;
        } else {
            self.modular.visits(&mut digits, allowance)?;
            unscale(&mut digits);
        }
        self.terms.iter().for_each(|(equation, unknown, factor)| rest[*equation] -= factor * digits[*unknown].0);
        rest.iter_mut().for_each(|rest| *rest /= PRIME);
        Ok(digits)
    }

    fn holds(&self, (tops, bottom): &(Vec<IBig>, UBig), given: &[IBig]) -> bool {
        let mut rest: Vec<IBig> = given.iter().map(|given| given * bottom).collect();
        self.terms.iter().for_each(|(equation, unknown, factor)| rest[*equation] -= factor * &tops[*unknown]);
        rest.iter().all(IBig::is_zero)
    }
}

/// The short fractions that have these digits, over one denominator, if there are any.
fn fractions(digits: &[Vec<u64>], allowance: &mut Allowance) -> Result<Option<(Vec<IBig>, UBig)>, Budget> {
    let modulus = UBig::from(PRIME).pow(digits[0].len());
    let half = (modulus.bit_len() - 2) / 2;
    let (mut tops, mut bottom) = (Vec::<IBig>::new(), UBig::ONE);
    for digits in digits {
        let whole = digits.iter().rev().fold(UBig::ZERO, |whole, &digit| whole * PRIME + digit);
        // The denominator so far is most often the whole of it, and then this takes a step or two.
        let (mut old, mut new) = ((modulus.clone(), IBig::ZERO), ((whole * &bottom).rem_euclid(&modulus), IBig::ONE));
        while new.0.bit_len() > half {
            allowance.spend(digits.len(), 0)?;
            let (quotient, remainder) = old.0.div_rem(&new.0);
            let next = (remainder, old.1 - quotient * &new.1);
            (old, new) = (new, next);
        }
        let (top, more) = (new.1.signum() * new.0, new.1.unsigned_abs());
        bottom *= &more;
        if bottom.bit_len() > half {
            return Ok(None);
        }
        if !more.is_one() {
            tops.iter_mut().for_each(|top| *top *= &more);
        }
        tops.push(top);
    }
    Ok(Some((tops, bottom)))
}
