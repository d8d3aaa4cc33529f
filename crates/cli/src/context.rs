//! What every command has to hand: the global flags, the budgets, and the two output streams.

use std::io::Write;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use turnwright::request::{Environment, Subject};
use turnwright::{Control, Error, Result, Wide};

use crate::advice;
pub use crate::advice::Exit;
use crate::flags::GlobalFlags;
use crate::terminal::{Bar, Screen, Text};

pub struct Context {
    pub flags: GlobalFlags,
    control: OnceLock<Control>,
    bar: Arc<Bar>,
}

impl Context {
    pub fn new(flags: GlobalFlags) -> Context {
        flags.color.choice().write_global();
        Context { flags, control: OnceLock::new(), bar: Arc::new(Bar::new()) }
    }

    /// The budgets, with a progress bar. From the first call on, Ctrl-C cancels the work, and a second one exits.
    pub fn control(&self) -> &Control {
        self.control.get_or_init(|| {
            let mut control = self.flags.control();
            let (cancel, bar) = (control.cancel.clone(), self.bar.clone());
            // If there can be no handler, Ctrl-C still ends the process.
            let _ = ctrlc::set_handler(move || {
                if cancel.swap(true, Ordering::Relaxed) {
                    std::process::exit(130);
                }
            });
            control.progress = Some(Arc::new(move |progress| bar.show(progress)));
            control
        })
    }

    /// What a request about `subject` is answered with.
    pub fn environment(&self, subject: Subject) -> Environment<'_> {
        Environment::new(subject, self.control()).reading_files()
    }

    pub fn seed(&self) -> Option<Wide> {
        self.flags.seed.map(Wide)
    }

    /// Prints an answer: as one JSON object under `--json`, and otherwise by `for_people`.
    pub fn answer(&self, json: &impl Serialize, for_people: impl FnOnce(&mut Screen)) -> Result<()> {
        let mut screen = self.screen();
        match self.flags.json {
            true => screen.json(json),
            false => for_people(&mut screen),
        }
        screen.finish()
    }

    /// Standard output, with the progress bar out of the way. Call [`Screen::finish`] when done.
    pub fn screen(&self) -> Screen {
        self.bar.clear();
        Screen::new()
    }

    /// Remarks on standard error.
    pub fn note(&self, message: impl Into<Text>) {
        self.complain(Text::from("note").bold() + ": " + message);
    }

    /// Prints an error on standard error.
    pub fn report(&self, error: &Error) {
        let plain = error.worded(advice::words);
        if let Error::Mistakes(mistakes) = error {
            // Colour codes can't be told from the codes that a file smuggles in, so such a message goes without.
            if plain.lines().all(Text::is_harmless) {
                return self.complain(mistakes.render(true).trim_end());
            }
            return plain.lines().for_each(|line| self.complain(Text::from(line)));
        }
        let mut lines = plain.lines();
        self.complain(Text::from("error").bad().bold() + ": " + lines.next().unwrap_or_default());
        lines.for_each(|line| self.complain(Text::from(line)));
    }

    fn complain(&self, line: impl std::fmt::Display) {
        self.bar.clear();
        // There is nowhere left to report a failure to write to standard error.
        let _ = writeln!(anstream::stderr(), "{line}");
    }
}
