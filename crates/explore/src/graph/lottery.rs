//! The chances and rewards of one move, which many positions share.

use dashu_base::Gcd;
use turnwright_number::{RBig, UBig};

use super::RewardId;

/// An index into [`Graph::lotteries`](super::Graph::lotteries).
pub type LotteryId = u32;

/// Outcomes, none of them impossible.
pub struct Lottery {
    /// Each outcome's chance is its weight over the total.
    pub weights: Vec<UBig>,
    pub total: UBig,
    /// The nearest floats to the chances, but never below the least normal float.
    pub chances: Vec<f64>,
    pub rewards: Vec<RewardId>,
}

impl Lottery {
    pub fn new(mut weights: Vec<UBig>, rewards: Vec<RewardId>) -> Lottery {
        let common = weights.iter().fold(UBig::ZERO, |common, weight| weight.gcd(common));
        weights.iter_mut().for_each(|weight| *weight /= &common);
        let total = weights.iter().sum();
        let mut lottery = Lottery { weights, total, chances: Vec::new(), rewards };
        let nearest = |outcome| lottery.chance(outcome).to_f64().value().max(f64::MIN_POSITIVE);
        lottery.chances = (0..lottery.len()).map(nearest).collect();
        lottery
    }

    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "a lottery is never empty")]
    pub fn len(&self) -> usize {
        self.rewards.len()
    }

    pub fn chance(&self, outcome: usize) -> RBig {
        RBig::from_parts(self.weights[outcome].clone().into(), self.total.clone())
    }

    /// The outcomes of this lottery and then, where there is one, of the lottery that its outcome leads to. Each has a
    /// weight, and the reward of each step.
    pub(crate) fn followed_by<'a>(
        &'a self,
        seconds: &'a [Option<&Lottery>],
    ) -> impl Iterator<Item = (UBig, RewardId, Option<RewardId>)> {
        let totals = seconds.iter().flatten().map(|second| &second.total);
        let common = totals.fold(UBig::ONE, |common, total| total / total.gcd(&common) * common);
        self.weights.iter().zip(&self.rewards).zip(seconds).flat_map(move |((weight, &reward), second)| {
            let Some(second) = second else { return vec![(weight * &common, reward, None)] };
            let share = weight * &common / &second.total;
            second
                .weights
                .iter()
                .zip(&second.rewards)
                .map(|(part, &more)| (&share * part, reward, Some(more)))
                .collect()
        })
    }

    /// About how many bytes it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Lottery>() + self.len() * (size_of::<UBig>() + 12 + size_of_val(self.total.as_words()))
    }
}
