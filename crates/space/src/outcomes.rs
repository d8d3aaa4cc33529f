//! The outcomes of a roll.

use dashu_base::{BitTest, Gcd};
use turnwright_fight::{Budget, Error, Result};
use turnwright_machine::Roll;
use turnwright_number::{Number, RBig, UBig};

use crate::pool;
use crate::rolled::notation;

/// The most outcomes that one roll may have.
const MAX_OUTCOMES: u128 = 1 << 20;

/// The most outcomes times the square of the dice, which is about the work of counting the ways to each sum.
const MAX_WORK: u128 = 1 << 34;

/// The most bits that the weights of a count of successes may take.
const MAX_BINOMIAL_BITS: u128 = 1 << 28;

/// The possible outcomes of a roll, each with a whole weight.
pub struct Outcomes {
    /// The answers to the roll, in rising order.
    pub answers: Vec<i64>,
    /// The weight of each.
    pub weights: Vec<UBig>,
}

impl Outcomes {
    /// Lists them, unless they are too many.
    pub fn of(roll: &Roll) -> Result<Outcomes> {
        let too_many = || Error::Budget(Budget::Size, format!("{} has too many outcomes to follow", notation(roll)));
        match roll {
            &Roll::Dice { count, sides } => {
                let outcomes = count as u128 * (sides as u128 - 1) + 1;
                if outcomes > MAX_OUTCOMES || outcomes * (count as u128).pow(2) > MAX_WORK {
                    return Err(too_many());
                }
                let weights = (0..count).fold(vec![UBig::ONE], |ways, _| with_one_more_die(&ways, sides as usize));
                Ok(Outcomes { answers: (count..=count * sides).collect(), weights })
            }
            Roll::Chance(chance) => Ok(Outcomes::weighted(&[&Number::ONE - chance, chance.clone()])),
            Roll::Successes { count, chance } => {
                let (top, bottom) = chance.to_big().into_parts();
                if (*count as u128).pow(2) * bottom.bit_len() as u128 > MAX_BINOMIAL_BITS {
                    return Err(too_many());
                }
                let hit = top.into_parts().1;
                let weights = pool::binomial(*count as usize, &hit, &(bottom - &hit));
                Ok(Outcomes { answers: (0..=*count).collect(), weights })
            }
            &Roll::Pool(pool) => {
                Ok(Outcomes { answers: pool.outcomes().collect(), weights: pool::ways(pool).ok_or_else(too_many)? })
            }
            Roll::Weighted(weights) => Ok(Outcomes::weighted(weights)),
        }
    }

    fn weighted(weights: &[Number]) -> Outcomes {
        let weights: Vec<_> = weights.iter().map(Number::to_big).collect();
        let scale = least_common_denominator(&weights);
        let possible = (0..).zip(weights).filter(|(_, weight)| !weight.is_zero());
        let (answers, weights) =
            possible.map(|(answer, weight)| (answer, (weight * &scale).floor().into_parts().1)).unzip();
        Outcomes { answers, weights }
    }

    /// Each answer with its chance.
    pub fn chances(&self) -> impl Iterator<Item = (i64, Number)> {
        let total: UBig = self.weights.iter().sum();
        let chance = move |weight: &UBig| RBig::from_parts(weight.clone().into(), total.clone()).into();
        self.answers.iter().copied().zip(self.weights.iter().map(chance))
    }

    /// About how many bytes they take.
    pub fn bytes(&self) -> usize {
        self.weights.iter().map(|weight| 32 + size_of_val(weight.as_words())).sum()
    }
}

/// The least whole number that makes each of them whole.
pub fn least_common_denominator<'a>(fractions: impl IntoIterator<Item = &'a RBig>) -> UBig {
    fractions.into_iter().map(RBig::denominator).fold(UBig::ONE, |least, bottom| bottom / bottom.gcd(&least) * least)
}

/// The ways to each sum are a moving total of the ways with one die fewer.
fn with_one_more_die(ways: &[UBig], sides: usize) -> Vec<UBig> {
    let mut window = UBig::ZERO;
    let slide = |sum: usize| {
        window += ways.get(sum).unwrap_or(&UBig::ZERO);
        window -= sum.checked_sub(sides).map_or(&UBig::ZERO, |left| &ways[left]);
        window.clone()
    };
    (0..ways.len() + sides - 1).map(slide).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcomes(roll: Roll) -> (Vec<i64>, Vec<u32>) {
        let Outcomes { answers, weights } = Outcomes::of(&roll).unwrap();
        (answers, weights.iter().map(|weight| weight.try_into().unwrap()).collect())
    }

    #[test]
    fn three_dice_have_their_known_ways() {
        let ways = vec![1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1];
        assert_eq!(outcomes(Roll::Dice { count: 3, sides: 6 }), ((3..=18).collect(), ways));
    }

    #[test]
    fn an_outcome_with_no_weight_is_left_out() {
        let weights = ["1/2", "0", "1/3"].map(|weight| weight.parse().unwrap());
        assert_eq!(outcomes(Roll::Weighted(weights.into())), (vec![0, 2], vec![3, 2]));
    }
}
