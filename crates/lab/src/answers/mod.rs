//! What the lab reports. Each answer serialises to the JSON of its command.
//!
//! Estimates are floats, worked out at the very end from exact sums. Every interval is at 95% confidence.

mod breakdown;
mod compare;
mod levels;
mod pairs;
mod sim;
mod sweep;
mod targets;
mod teams;
mod weights;

pub use breakdown::{Breakdown, Contribution, ContributionKind, StatusFigures};
pub use compare::{Change, Changes, Comparison, Difference, GridComparison, HeroShift, PointShift, Shift};
pub use levels::{Level, Levels, SkillByLevel};
pub use pairs::{HeroPair, Matchups};
pub use sim::{Counts, HeroRank, Simulation, SkillFigures, Spread, UnitFigures};
pub use sweep::{AxisValues, Point, Sweep, Trial, Tuning};
pub use targets::{Attainment, Fit, RowTuning, TunedRow, Verdict};
pub use teams::{Counter, Effort, Meta, MixedTeam, RankedTeam, Team, Teams};
pub use weights::{Weight, Weights};
