//! Reads an event from a line of a log.

use std::borrow::Cow;

use serde::Deserialize;

use crate::Event;

impl Event {
    /// Reads one line of a log, other than its header. An event that is not among `log_events` is the game's own.
    #[doc(hidden)]
    pub fn parse(line: &[u8], log_events: &[&str]) -> Result<Event, serde_json::Error> {
        // Serde buffers an object whose tag is inside it, which is slow. So the line is read as `{"damage": LINE}`.
        #[derive(Deserialize)]
        struct Tag<'a> {
            #[serde(borrow)]
            event: Cow<'a, str>,
        }
        let opens_with = |name: &&str| {
            let rest = line.strip_prefix(br#"{"event":""#).and_then(|rest| rest.strip_prefix(name.as_bytes()));
            rest.is_some_and(|rest| rest.starts_with(b"\""))
        };
        let name = match log_events.iter().copied().find(opens_with) {
            Some(name) => name.into(),
            None => serde_json::from_slice::<Tag>(line)?.event,
        };
        if log_events.contains(&&*name) {
            return serde_json::from_slice(&[b"{\"", name.as_bytes(), b"\":", line, b"}"].concat());
        }
        let mut fields: serde_json::Map<_, _> = serde_json::from_slice(line)?;
        fields.shift_remove("event");
        Ok(Event::Other(name.into(), fields))
    }
}

/// What is wrong with some JSON, without serde's place in it.
pub(crate) fn json_problem(error: &serde_json::Error) -> String {
    let message = error.to_string();
    crate::words::excerpt(message.rsplit_once(" at line ").map_or(&message, |(problem, _)| problem), 200)
}
