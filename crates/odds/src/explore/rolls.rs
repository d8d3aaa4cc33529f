//! The outcomes of a roll.

use turnwright_fight::{Budget, Error, Result};
use turnwright_machine::Roll;
use turnwright_number::{Number, UBig};

use crate::linear::least_common_denominator;

/// The most outcomes that one roll may have.
const MAX_OUTCOMES: u128 = 1 << 20;

/// The most outcomes times the square of the dice, which is about the work of counting the ways to each sum.
const MAX_WORK: u128 = 1 << 34;

/// The possible outcomes of a roll, each with a whole weight.
pub(crate) struct Outcomes {
    pub answers: Vec<i64>,
    pub weights: Vec<UBig>,
}

impl Outcomes {
    pub fn of(roll: &Roll) -> Result<Outcomes> {
        match roll {
            &Roll::Dice { count, sides } => {
                let outcomes = count as u128 * (sides as u128 - 1) + 1;
                if outcomes > MAX_OUTCOMES || outcomes * (count as u128).pow(2) > MAX_WORK {
                    return Err(Error::Budget(
                        Budget::Size,
                        format!("{count}d{sides} has too many outcomes to follow"),
                    ));
                }
                let weights = (0..count).fold(vec![UBig::ONE], |ways, _| with_one_more_die(&ways, sides as usize));
                Ok(Outcomes { answers: (count..=count * sides).collect(), weights })
            }
            Roll::Chance(chance) => Ok(Outcomes::weighted(&[&Number::ONE - chance, chance.clone()])),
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

    pub fn bytes(&self) -> usize {
        self.weights.iter().map(|weight| 32 + size_of_val(weight.as_words())).sum()
    }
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
