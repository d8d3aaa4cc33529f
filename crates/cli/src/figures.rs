//! What the lab's commands share in the terminal.

use serde_json::Value;
use turnwright::words::field;
use turnwright::{Budget, Error};

use crate::context::{Context, Exit};

/// A bar that is `width` cells long when full.
pub fn bar(share: f64, width: usize) -> String {
    let eighths = (share * (8 * width) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// The heart of any command's answer, on one line.
pub fn gist(answer: &Value) -> String {
    let parts = turnwright::lab::usual_figures(answer).into_iter();
    parts.map(|(path, value)| format!("{path} {}", field(&path, &value))).collect::<Vec<_>>().join(", ")
}

/// How a command exits, with a note if its answer is partial.
pub fn exit(stopped: Option<Budget>, context: &Context) -> Exit {
    let why = match stopped {
        None => return Exit::Answered,
        Some(Budget::Cancelled) => "it was interrupted".into(),
        Some(Budget::Steps) => "fights ran out of steps\nhelp: give the game a `max_rounds`, raise --max-steps, \
                                or lower it so that `sim` can afford to count such fights as unfinished"
            .into(),
        Some(budget) => Error::from(budget).worded(crate::advice::words),
    };
    context.note(format!("the answer is partial: {}", why.replace("\nhelp: ", "; ")));
    Exit::OutOfBudget
}
