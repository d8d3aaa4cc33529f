//! Replays and reports, each as one HTML file that makes no request.
//!
//! It knows no rules: a replay is made from a fight's events, and a report from an answer.
#![warn(missing_docs)]

mod figure;
mod frame;
mod lucky_course;
mod replay;
mod report;

pub use lucky_course::lucky_course;
pub use replay::ReplayBuilder;
pub use report::Report;

const VERSION: &str = env!("CARGO_PKG_VERSION");
