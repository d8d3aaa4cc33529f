//! Compares a log with the one that its fight writes.

use serde_json::{Value, json};

use crate::log::{self, Reader, as_json, means_the_same};
use crate::{Error, Event, Fight, Menu, Outcome, Result, Thought};

/// A log, read in step with its fight.
pub(super) struct Comparison<'a> {
    log: Reader<'a>,
    /// Whether the current line was read ahead to answer a choice. It has yet to be compared with the fight's line.
    is_read_ahead: bool,
    /// Whether an error came from the log, and not from the fight.
    has_failed: bool,
    /// The last round that the log has begun.
    round: u64,
}

impl<'a> Comparison<'a> {
    pub fn new(log: Reader<'a>) -> Comparison<'a> {
        let round = log.header.from.last().map_or(0, |leg| leg.round.saturating_sub(1));
        Comparison { log, is_read_ahead: false, has_failed: false, round }
    }

    pub fn check_whole(mut self, fight: &mut Fight, thinker: Thought<'_>) -> Result<Outcome> {
        self.follow(fight, Self::advance, thinker, drop)?;
        fight.outcome()
    }

    /// Checks a log as far as it goes, and gives the choices made and the last round begun. Half a line at the end is
    /// ignored, since a crash can leave one in a file that is being appended to.
    pub fn check_part(mut self, fight: &mut Fight) -> Result<(Vec<u32>, u64)> {
        let mut choices = Vec::new();
        match self.follow(fight, Self::advance_counting_rounds, &mut |_| Ok(None), |option| choices.push(option as u32))
        {
            Ok(()) => Ok((choices, fight.round())),
            Err(Error::Rejected(rejection)) if rejection.found.is_null() || self.log.is_cut_off() => {
                Ok((choices, self.round))
            }
            Err(error) => Err(error),
        }
    }

    fn follow(
        &mut self,
        fight: &mut Fight,
        advance: fn(&mut Self, &mut Fight) -> Result<()>,
        thinker: Thought<'_>,
        mut on_choice: impl FnMut(usize),
    ) -> Result<()> {
        let mut last = None;
        loop {
            let option = match advance(self, fight).map(|()| fight.menu()) {
                Ok(Some(menu)) => self.read_choice(menu)?,
                Ok(None) => break,
                Err(Error::BadInput(failure)) if !self.has_failed => {
                    self.next_line()?;
                    return Err(self.log.reject(failure.into(), "the rules fail here, so no fight goes on"));
                }
                Err(error) => return Err(error),
            };
            if let Some(thought) = thinker(last.replace(option))?.filter(|&thought| thought != option) {
                let expected = json!(fight.menu().map(|menu| &menu.options[thought]));
                return Err(self.log.reject(expected, "this is not what the thinker chooses"));
            }
            on_choice(option);
            fight.choose(option)?;
        }
        match self.next_line()? {
            true => Err(self.log.reject(Value::Null, "the log goes on after its result")),
            false => Ok(()),
        }
    }

    /// Compares the lines up to the next choice or the end. It decodes no event.
    fn advance(&mut self, fight: &mut Fight) -> Result<()> {
        fight.advance_into(&mut |text| log::lines(text).try_for_each(|line| self.expect(line))).map(drop)
    }

    /// It takes text too, since a fight holds back the events of secret declarations, and a log doesn't.
    fn advance_counting_rounds(&mut self, fight: &mut Fight) -> Result<()> {
        let mut compare = |line: &[u8]| -> Result<()> {
            self.expect(line)?;
            if let Ok(Event::Round { round }) = Event::parse(line, self.log.header.log_events()) {
                self.round = round;
            }
            Ok(())
        };
        fight.advance_into(&mut |text| log::lines(text).try_for_each(&mut compare)).map(drop)
    }

    fn next_line(&mut self) -> Result<bool> {
        Ok(std::mem::take(&mut self.is_read_ahead) || self.log.advance()?)
    }

    fn expect(&mut self, expected: &[u8]) -> Result<()> {
        self.compare_line(expected).inspect_err(|_| self.has_failed = true)
    }

    fn compare_line(&mut self, expected: &[u8]) -> Result<()> {
        if !self.next_line()? {
            return Err(self.log.reject(as_json(expected), "the log ends before the fight does"));
        }
        if !means_the_same(self.log.text(), expected) {
            return Err(self.log.reject(as_json(expected), "this is not what the rules give"));
        }
        Ok(())
    }

    fn read_choice(&mut self, menu: &Menu) -> Result<usize> {
        self.is_read_ahead = self.log.advance()?;
        self.round = menu.round();
        let chosen = match Event::parse(self.log.text(), self.log.header.log_events()) {
            Ok(Event::Choice(step)) => menu.find_step(&step),
            _ if self.is_read_ahead => Err("a choice is due here".into()),
            _ => Err("the log ends before the fight does".into()),
        };
        chosen.map_err(|why| {
            let options: Vec<_> = menu.options.iter().take(100).collect();
            self.log.reject(json!({"event": "choice", "options": options}), why.lines().next().unwrap_or_default())
        })
    }
}
