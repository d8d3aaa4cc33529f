//! One module for each question: its options, and how it is answered.

pub mod ask;
pub mod check;
pub mod compare;
pub mod levels;
pub mod logs;
pub mod odds;
pub mod report;
pub mod run;
pub mod sim;
pub mod solve;
pub mod sweep;
pub mod teams;
pub mod tune;
pub mod versus;
pub mod weights;
