//! Puts an answer out: to the terminal, and to the files that `--html` and `--csv` name.

use std::path::{Path, PathBuf};

use turnwright::request::{Answer, Body, Request, Subject, command_line};
use turnwright::{Budget, Control, Language, Result, Wide};
use turnwright_report::{Document, csv, terminal};

use crate::advice;
use crate::context::{Context, Exit};
use crate::output_file::OutputFile;
use crate::terminal::Text;

#[derive(clap::Args)]
pub struct HtmlFlag {
    /// Also write the answer here, as one HTML file that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ReportFlags {
    #[command(flatten)]
    pub html: HtmlFlag,
    /// Also write the answer's tables here as CSV, or to standard output alone for `-`
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

/// Where the page goes, if one was asked for.
#[derive(Default)]
pub struct Page(Option<OutputFile>);

/// Where an answer goes, and how it is shown. By default it goes only to standard output.
#[derive(Default)]
pub struct Outputs {
    page: Page,
    csv: Option<OutputFile>,
    prints_csv: bool,
    /// Whether long tables are shown whole.
    pub in_full: bool,
    /// The id of a message that says what else the command can do, below the report.
    pub tip: Option<&'static str>,
}

impl HtmlFlag {
    pub fn open(&self) -> Result<Page> {
        self.html.as_deref().map(OutputFile::create).transpose().map(Page)
    }
}

impl ReportFlags {
    /// Call it before the work, so that a path that can't be written wastes none.
    pub fn open(&self) -> Result<Outputs> {
        let prints_csv = self.csv.as_deref() == Some(Path::new("-"));
        let csv = self.csv.as_deref().filter(|_| !prints_csv).map(OutputFile::create).transpose()?;
        Ok(Outputs { page: self.html.open()?, csv, prints_csv, ..Outputs::default() })
    }
}

impl Page {
    pub fn write(self, answer: &Answer, document: &Document, context: &Context) -> Result<()> {
        let Some(file) = self.0 else { return Ok(()) };
        let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
        file.fill(
            answer.page(document, &command_line(arguments.collect(), answer.seed()), context.control())?.as_bytes(),
        )
    }
}

impl Outputs {
    /// Answers a request, in as much detail as these outputs show.
    pub fn ask(&self, subject: Subject, request: &Request, context: &Context) -> Result<Answer> {
        let mut env = context.environment(subject);
        env.is_for_report = !context.flags.json || self.page.0.is_some() || self.csv.is_some();
        env.is_for_csv = self.wants_csv();
        request.answer(&mut env)
    }

    /// Puts the answer out, and says how the command should exit.
    pub fn write(self, answer: &Answer, context: &Context) -> Result<Exit> {
        answer.notes.iter().for_each(|note| context.note(note));
        let prints_report = !context.flags.json && !self.prints_csv;
        let wants_document = prints_report || self.page.0.is_some();
        let document = wants_document.then(|| answer.document(context.control())).transpose()?.unwrap_or_default();
        let csv = self.wants_csv().then(|| csv_of(answer, context)).transpose()?.unwrap_or_default();
        if let Some(file) = self.csv {
            // Without a byte-order mark, Excel takes UTF-8 for the local code page.
            file.fill([if csv.is_ascii() { "" } else { "\u{feff}" }, &csv].concat().as_bytes())?;
        }
        self.page.write(answer, &document, context)?;
        context.answer(answer, |screen| {
            if self.prints_csv {
                return screen.file(csv.as_bytes());
            }
            terminal::render(&document, self.in_full).into_iter().for_each(|line| screen.line(line));
            if let Some(tip) = self.tip {
                screen.blank();
                screen.line(Text::from(context.flags.lang.text(tip)).dim());
            }
        })?;
        if let (true, Some(Wide(seed)), None) = (self.prints_csv, answer.seed(), context.flags.seed) {
            context.note(format!("the seed was {seed}"));
        }
        if let Some(budget) = answer.stopped() {
            context.note(format!("the answer is partial: {}", why_partial(budget, &answer.body)));
        }
        Ok(match answer.stopped() {
            _ if answer.is_rejection() => Exit::Rejected,
            Some(_) => Exit::OutOfBudget,
            None => Exit::Answered,
        })
    }

    fn wants_csv(&self) -> bool {
        self.csv.is_some() || self.prints_csv
    }
}

/// Programs read CSV, so it is the same in every language.
fn csv_of(answer: &Answer, context: &Context) -> Result<String> {
    Ok(csv::render(&answer.document(&Control { language: Language::ENGLISH, ..context.control().clone() })?))
}

fn why_partial(budget: Budget, body: &Body) -> String {
    match budget {
        Budget::Cancelled => "it was interrupted".into(),
        Budget::Steps if !matches!(body, Body::Solve(_)) => {
            "fights ran out of steps; give the game a `max_rounds`, raise --max-steps, \
             or lower it so that `sim` can afford to count such fights as unfinished"
                .into()
        }
        _ => {
            let advice = budget.advice().map(|advice| format!("; {}", advice::words(advice)));
            turnwright::Error::from(budget).cause().replace("\nhelp: ", "; ") + &advice.unwrap_or_default()
        }
    }
}
