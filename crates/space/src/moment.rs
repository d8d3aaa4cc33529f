//! Starting at any choice of a real fight.

use turnwright_fight::{Error, bug};
use turnwright_ir::Pause;
use turnwright_machine::{Machine, Stop};

use crate::secrets::Observation;
use crate::{Abort, Arrival, State};

/// What a team knows of the declarations that are still secret.
#[derive(Clone)]
pub(crate) struct SecretPast {
    /// The fight at the first roll or choice that the team didn't see.
    pub start: Machine,
    /// The outcomes of the rolls since then that everybody saw.
    pub public_rolls: Vec<i64>,
    /// What the team saw at each of its choices since then. The last is the choice that it has now.
    pub observations: Vec<Observation>,
    /// The options that it took at the others.
    pub options: Vec<usize>,
}

impl State {
    /// Runs from the start to where the fight is after `choices`, with the rolls that the space's seed gives.
    ///
    /// From there on the seed plays no part, unless the space's dice are seeded. What is secret from the free sides at
    /// that moment is unknown again.
    pub fn begin_after(&mut self, choices: &[usize]) -> Result<Arrival, Abort> {
        let team = self.space.free.clone();
        let (arrival, past) = self.replay(choices, &team)?;
        let Some(past) = past.filter(|_| arrival == Arrival::Position) else { return Ok(arrival) };
        self.machine = past.start;
        self.secrets.arrive(true);
        let mut options = past.options.into_iter();
        for observation in &past.observations {
            self.open()?;
            let set = self.secrets.set_seeing(observation).ok_or_else(|| bug("a fight saw what no course shows"))?;
            self.take(set as i64)?;
            if let Some(option) = options.next() {
                self.open()?;
                self.take(option as i64)?;
            }
        }
        Ok(arrival)
    }

    /// Makes `choices` as the real fight did, and stops at the offer after them, or at the end.
    pub(crate) fn replay(&mut self, choices: &[usize], team: &[usize]) -> Result<(Arrival, Option<SecretPast>), Abort> {
        let (mut choices, mut past) = (choices.iter().copied(), None::<SecretPast>);
        let unseen = |machine: &Machine| {
            let (public_rolls, observations, options) = Default::default();
            SecretPast { start: machine.clone(), public_rolls, observations, options }
        };
        let not_offered = || Error::bad_input("the opening takes an option that the fight doesn't offer").into();
        loop {
            match self.run_to_stop()? {
                Stop::Roll if self.is_at_secret_roll() => {
                    past.get_or_insert_with(|| unseen(&self.machine));
                    self.machine.draw();
                }
                Stop::Roll => {
                    let outcome = self.machine.draw();
                    past.iter_mut().for_each(|past| past.public_rolls.push(outcome));
                }
                Stop::Pause(Pause::Offer) => {
                    let (option, offer) = (choices.next(), self.machine.clone());
                    let choice = self.run_to_choice()?;
                    if self.is_declaring() && !team.contains(&choice.side) {
                        past.get_or_insert_with(|| unseen(&offer));
                    } else if let Some(past) = &mut past {
                        past.observations.push(self.observe(&past.public_rolls));
                        past.options.extend(option);
                    }
                    match option {
                        Some(option) if option < choice.options => self.machine.answer(option as i64),
                        Some(_) => return Err(not_offered()),
                        None => {
                            self.machine = offer;
                            return Ok((Arrival::Position, past));
                        }
                    }
                }
                Stop::Pause(Pause::Reveal) => past = None,
                Stop::Pause(_) => {}
                _ if choices.next().is_some() => return Err(not_offered()),
                _ => return Ok((Arrival::End, None)),
            }
        }
    }
}
