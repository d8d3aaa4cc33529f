//! What a playout is worth, and what many add up to.
//!
//! A few dozen wins and losses can't tell close moves apart, and say nothing where every playout is lost. So a
//! playout also has a margin, from the strength that each side has left. Its weight falls as the playouts grow, so the
//! aim alone decides in the end.

/// The margin's weight is this over the root of the playouts, and at most 1.
const MARGIN_WEIGHT: f64 = 2.0;
/// For a thinker that aims at a measure, the margin only breaks ties.
const TIE_WEIGHT: f64 = 1e-9;
/// In wins.
const HEAD_START: f64 = 0.5;
/// The most that a win's margin loses for coming late, and the rounds after which it has lost half of that. Without
/// it, a side that is sure to win might put the win off for ever.
const DELAY_COST: f64 = 0.025;
const DELAY_ROUNDS: f64 = 50.0;

/// How one playout went for one side.
#[derive(Clone, Copy, Default)]
pub struct Score {
    /// 1 for a win and else 0, or the measure. There is none if a rule failed, or if the measure never came.
    pub value: Option<f64>,
    /// From about -1/2 to 1/2, so that no margin makes a loss as good as a win.
    pub margin: f64,
    pub is_win: bool,
}

/// The margin of `side`, from each side's strength at the choice and at the end. `won_after` is in rounds.
#[inline]
pub fn margin(side: usize, before: &[f64], after: &[f64], won_after: Option<u64>) -> f64 {
    let split = |strengths: &[f64]| (strengths[side], strengths.iter().sum::<f64>() - strengths[side]);
    let kept = |before: f64, after: f64| if after > 0.0 { after / (after + before) } else { 0.0 };
    let (before, after) = (split(before), split(after));
    let delay = won_after.map_or(0.0, |rounds| DELAY_COST * rounds as f64 / (rounds as f64 + DELAY_ROUNDS));
    (kept(before.0, after.0) - kept(before.1, after.1)).clamp(-0.45, 0.45) - delay
}

/// The scores of the playouts that took one option.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub playouts: u32,
    pub wins: u32,
    failures: u32,
    values: f64,
    margins: f64,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, score: Score) {
        self.playouts += 1;
        self.wins += u32::from(score.is_win);
        self.failures += u32::from(score.value.is_none());
        self.values += score.value.unwrap_or(0.0);
        self.margins += score.margin;
    }
}

/// Puts values on a scale from 0 to 1.
#[derive(Clone, Copy)]
pub enum Scale {
    Wins,
    /// The least and the greatest value so far.
    Measure {
        low: f64,
        high: f64,
    },
}

impl Scale {
    pub const NO_MEASURE_YET: Scale = Scale::Measure { low: f64::MAX, high: f64::MIN };

    #[inline]
    pub fn include(&mut self, score: Score) {
        if let (Scale::Measure { low, high }, Some(value)) = (self, score.value) {
            (*low, *high) = (low.min(value), high.max(value));
        }
    }

    /// The weight of the margins, for options that have about this many playouts each.
    #[inline]
    pub fn margin_weight(self, playouts: u32) -> f64 {
        match self {
            Scale::Wins => (MARGIN_WEIGHT / f64::from(playouts).sqrt()).min(1.0),
            Scale::Measure { .. } => TIE_WEIGHT,
        }
    }

    /// What the move of the side's tactics is given before its playouts, so that luck alone seldom displaces it.
    pub fn head_start(self) -> f64 {
        match self {
            Scale::Wins => HEAD_START,
            Scale::Measure { .. } => 0.0,
        }
    }

    /// The mean worth of a tally's playouts. One with no value counts as -1.
    #[inline]
    pub fn merit(self, tally: &Tally, margin_weight: f64) -> f64 {
        let values = match self {
            Scale::Wins => tally.values,
            Scale::Measure { low, high } if high > low => {
                (tally.values - low * f64::from(tally.playouts - tally.failures)) / (high - low)
            }
            Scale::Measure { .. } => 0.0,
        };
        (values - f64::from(tally.failures) + margin_weight * tally.margins) / f64::from(tally.playouts.max(1))
    }
}
