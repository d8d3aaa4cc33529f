//! The replay page of a fight.

mod data;
mod recorder;

use askama::Template;
use turnwright_fight::log::Header;
use turnwright_fight::words::{figure, thousands};
use turnwright_fight::{Board, Budget, Ending, Error, Event, Language, Narrator, Result, Wide, say};

use self::data::inline_json;
use self::recorder::Recorder;
use crate::frame::{Assets, Content, Frame, render};

/// The largest fight that a page holds and still plays smoothly.
const MAX_EVENTS: u64 = 200_000;
const MAX_UNITS: u64 = 10_000;
const MAX_SIDES: u64 = 100;
const MAX_TEXT_BYTES: u64 = 40_000_000;

#[derive(Template)]
#[template(path = "replay.html")]
struct Page {
    frame: Frame,
    is_verified: bool,
    has_figures: bool,
    data: String,
    /// The messages of the page's script, as JSON.
    words: String,
}

/// Builds the replay page of a fight from its events. A fight that is too large for a page is a budget error.
pub struct ReplayBuilder {
    header: Header,
    language: Language,
    starting_units: usize,
    recorder: Recorder,
    events: usize,
    ending: Option<Ending>,
}

impl ReplayBuilder {
    /// Starts before the first event, with the units as they stand on `board`.
    pub fn new(header: &Header, board: &Board, language: Language) -> Result<ReplayBuilder> {
        let starting_units = board.units().len();
        within(header.sides.len(), MAX_SIDES, "sides")?;
        within(starting_units, MAX_UNITS, "units")?;
        let recorder = Recorder::new(header, board, language);
        Ok(ReplayBuilder { header: header.without_bulk(), language, starting_units, recorder, events: 0, ending: None })
    }

    /// Adds an event, after which the units stand as on `board`.
    pub fn add(&mut self, event: &Event, board: &Board) -> Result<()> {
        self.recorder.record(event, board);
        self.events += 1;
        if let Event::Result(ending) = event {
            self.ending = Some(ending.clone());
        }
        within(self.events, MAX_EVENTS, "events")?;
        within(board.units().len(), MAX_UNITS, "units")?;
        within(self.recorder.text_bytes(), MAX_TEXT_BYTES, "bytes of text")
    }

    /// The page. `objection` is why the fight's log did not verify, if it didn't. A `report` heads the page, and its
    /// sections follow the replay.
    pub fn finish(self, objection: Option<&Error>, report: Option<Content>) -> String {
        let frame = self.frame(objection).within(report);
        let data = self.recorder.finish();
        let has_figures = data.steps.iter().any(|step| step.hit.is_some());
        let words = inline_json(&self.language.templates("player-"));
        render(&Page { frame, is_verified: objection.is_none(), has_figures, data: inline_json(&data), words })
    }

    fn frame(&self, objection: Option<&Error>) -> Frame {
        let (lang, header, ending) = (self.language, &self.header, self.ending.as_ref());
        let units = Some(say!(lang, "replay-units", units = self.starting_units));
        let seed = header.seed.map(|Wide(seed)| say!(lang, "common-seed", seed = seed.to_string()));
        let index = (header.fight != Wide(0)).then(|| say!(lang, "replay-index", index = header.fight.0.to_string()));
        let measures = ending.iter().flat_map(|ending| ending.measures.iter());
        let measures = measures.map(|(name, value)| format!("{name} {}", figure(value)));
        Frame {
            language: lang,
            kind: lang.text("replay-kind"),
            game: header.title.clone(),
            answer: match ending {
                Some(ending) => Narrator::verdict(lang, ending.winner.as_deref(), &ending.reason, ending.rounds),
                None => lang.text("replay-no-result"),
            },
            facts: [units, seed, index].into_iter().flatten().chain(measures).collect(),
            warning: objection.map(|error| format!("{}\n{error}", lang.text("replay-unverified"))),
            assets: Assets::replay(),
            report: None,
        }
    }
}

fn within(size: usize, limit: u64, what: &str) -> Result<()> {
    if size as u64 <= limit {
        return Ok(());
    }
    let message = format!("the fight is too large for a page, which holds {} {what}", thousands(limit));
    Err(Error::Budget(Budget::Size, message).advise(turnwright_fight::Advice::ReplayWithoutPage))
}
