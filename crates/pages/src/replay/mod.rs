//! The replay of a log.

mod recorder;
mod reel;

use askama::Template;
use turnwright_fight::log::{Event, Header};
use turnwright_fight::words::{count, figure, thousands};
use turnwright_fight::{Budget, Ending, Error, Narrator, Replay, Result, Wide};

use self::recorder::Recorder;
use crate::frame::{Assets, Frame, render};

/// The largest fight that a page holds and still plays smoothly.
const MOST_EVENTS: u64 = 200_000;
const MOST_UNITS: u64 = 10_000;
const MOST_SIDES: u64 = 100;
const MOST_TEXT_BYTES: u64 = 40_000_000;

#[derive(Template)]
#[template(path = "replay.html")]
struct Page {
    frame: Frame,
    is_verified: bool,
    has_figures: bool,
    reel: String,
}

/// The page for a log, with what `verify` objects to in it, if anything. `verify` is called only if the fight fits on
/// a page. A log whose events stop following from each other is shown as far as they do.
pub fn replay(mut log: Replay<'_>, verify: impl FnOnce() -> Result<()>) -> Result<(String, Option<Error>)> {
    within(log.header().sides.len(), MOST_SIDES, "sides")?;
    within(log.board().units().len(), MOST_UNITS, "units")?;
    let mut recorder = Recorder::new(log.header(), log.board());
    let (mut ending, mut breach) = (None, None);
    for events in 1.. {
        let event = match log.next_event() {
            Ok(Some(event)) => event,
            Ok(None) => break,
            Err(rejected @ Error::Rejected(_)) => {
                breach = Some(rejected);
                break;
            }
            Err(error) => return Err(error),
        };
        recorder.record(&event, log.board());
        within(events, MOST_EVENTS, "events")?;
        within(log.board().units().len(), MOST_UNITS, "units")?;
        within(recorder.text_bytes(), MOST_TEXT_BYTES, "bytes of text")?;
        if let Event::Result(result) = event {
            ending = Some(result);
        }
    }
    let objection = match verify() {
        Err(error @ (Error::Budget(Budget::Cancelled, _) | Error::Internal(_))) => return Err(error),
        verdict => verdict.err().or(breach),
    };
    let reel = recorder.finish();
    let page = Page {
        frame: frame(log.header(), ending.as_ref(), objection.as_ref()),
        is_verified: objection.is_none(),
        has_figures: reel.steps.iter().any(|step| step.hit.is_some()),
        reel: reel.to_inline_json(),
    };
    Ok((render(&page), objection))
}

fn within(size: usize, limit: u64, what: &str) -> Result<()> {
    if size as u64 <= limit {
        return Ok(());
    }
    let message = format!("the fight is too large for a page, which holds {} {what}", thousands(limit));
    Err(Error::Budget(Budget::Size, message).advise(turnwright_fight::Advice::ReplayWithoutPage))
}

fn frame(header: &Header, ending: Option<&Ending>, objection: Option<&Error>) -> Frame {
    let units = header.units.as_ref().map(|units| count(units.len() as u64, "unit"));
    let seed = header.seed.map(|Wide(seed)| format!("seed {seed}"));
    let index = (header.fight != Wide(0)).then(|| format!("fight {} of its batch", header.fight.0));
    let measures = ending.iter().flat_map(|ending| ending.measures.iter());
    let measures = measures.map(|(name, value)| format!("{name} {}", figure(value)));
    Frame {
        kind: "Replay",
        game: header.title.clone(),
        answer: match ending {
            Some(ending) => Narrator::verdict(ending.winner.as_deref(), &ending.reason, ending.rounds),
            None => "This fight has no result.".into(),
        },
        facts: [units, seed, index].into_iter().flatten().chain(measures).collect(),
        warning: objection.map(|error| format!("This log did not verify, so don't trust what it shows.\n{error}")),
        assets: Assets::REPLAY,
    }
}
