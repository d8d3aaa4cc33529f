//! The progress bar.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use turnwright::Progress;
use turnwright::words::thousands;

use super::Text;

/// Quick work shows no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(400);

/// A bar on standard error, if that is a terminal.
pub struct Bar {
    due: Option<Instant>,
    shown: Mutex<Option<ProgressBar>>,
}

impl Bar {
    pub fn new() -> Bar {
        Bar { due: std::io::stderr().is_terminal().then(|| Instant::now() + DELAY), shown: Mutex::new(None) }
    }

    pub fn show(&self, progress: &Progress<'_>) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        let Ok(mut shown) = self.shown.try_lock() else { return };
        let bar = shown.get_or_insert_with(ProgressBar::no_length);
        let template = match progress.total {
            Some(_) => "{bar:24} {elapsed}, {eta} to go  {wide_msg}",
            None => "{spinner} {elapsed}  {wide_msg}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        let of_total = progress.total.map(|total| format!(" of {}", thousands(total))).unwrap_or_default();
        let message = format!("{}{of_total} {}  {}", thousands(progress.done), progress.what, progress.note);
        bar.update(|state| {
            state.set_len(progress.total.unwrap_or(u64::MAX));
            state.set_pos(progress.done);
        });
        bar.set_message(Text::from(message).to_string());
    }

    pub fn clear(&self) {
        if let Some(bar) = self.shown.lock().ok().and_then(|mut shown| shown.take()) {
            bar.finish_and_clear();
        }
    }
}
