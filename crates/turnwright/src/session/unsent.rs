//! The events that each side has yet to be sent.
//!
//! In a game with secrets, a reply is for one side. Every other free side gets the same events, as it may see them,
//! in its own next reply.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::story::{Sentence, Teller};
use crate::{Event, Fight, Language, Result, View, bug};

/// A queue for each viewer. `None` is an onlooker, or the one client of a game with no secrets.
#[derive(Default)]
pub(super) struct Unsent(BTreeMap<Option<String>, Vec<Line>>);

struct Line {
    json: Box<RawValue>,
    told: Option<Sentence>,
    /// The round, if this is another side's choice.
    rival_choice: Option<u64>,
}

impl Unsent {
    /// Advances the fight, and gives its new events. They are also told, if there is a `story`'s language.
    pub fn advance(fight: &mut Fight, story: Option<Language>) -> Result<Unsent> {
        let header = fight.header();
        let sides = header.played().into_iter().filter(|_| header.has_secrets()).map(|side| Some(side.to_owned()));
        let mut viewers: Vec<_> = sides.collect();
        viewers.extend(viewers.is_empty().then_some(None));
        let teller = || story.map(|language| Teller::new(fight, language));
        let mut queues: Vec<_> =
            viewers.into_iter().map(|side| (View::new(header, side.as_deref()), side, teller(), Vec::new())).collect();
        let queued = fight.collect(|moment| {
            queues.iter_mut().try_for_each(|(view, side, teller, lines)| {
                let told = teller.as_mut().and_then(|teller| teller.tell(view, moment));
                let Some(json) = view.line(moment)? else { return Ok(()) };
                let json = RawValue::from_string(json.into_owned()).map_err(|error| bug(&error.to_string()))?;
                let is_rival = |unit: usize| side.as_ref().is_some_and(|side| moment.board.units()[unit].side != *side);
                let rival_choice = match moment.event {
                    Event::Choice(step) if step.unit.is_some_and(is_rival) => Some(step.round),
                    _ => None,
                };
                lines.push(Line { json, told, rival_choice });
                Ok(())
            })
        })?;
        queued.into_iter().collect::<Result<()>>()?;
        Ok(Unsent(queues.into_iter().map(|(_, side, _, lines)| (side, lines)).collect()))
    }

    pub fn append(&mut self, later: Unsent) {
        later.0.into_iter().for_each(|(side, lines)| self.0.entry(side).or_default().extend(lines));
    }

    /// Takes a viewer's events. While declarations are being made, those of other sides stay in the queue, with all
    /// that follows them.
    pub fn take(&mut self, viewer: &Option<String>, fight: &Fight) -> (Vec<Box<RawValue>>, Vec<Option<Sentence>>) {
        let is_shared = self.0.len() > 1;
        let Some(lines) = self.0.get_mut(viewer) else { return Default::default() };
        let is_held =
            |line: &Line| is_shared && fight.inner.is_declaring() && line.rival_choice == Some(fight.inner.round());
        let ready = lines.iter().position(is_held).unwrap_or(lines.len());
        lines.drain(..ready).map(|line| (line.json, line.told)).unzip()
    }
}
