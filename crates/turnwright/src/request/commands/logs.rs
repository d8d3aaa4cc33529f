//! `verify` and `replay`: questions about logs.

use serde::{Deserialize, Serialize, Serializer};

use crate::request::{Answer, Body, Environment, Fields, Names, Source, Subject};
use crate::{Advice, Budget, Error, Outcome, Progress, Referee, Rejection, Result, Setup, Wide};

/// Whether logs are genuine. If the environment has a game, that is trusted, and nothing in a log's header is.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Verify {
    pub logs: Vec<Source>,
    /// The seed that was given out for every log.
    pub seed: Option<Wide>,
    /// A seed for each log, in place of one for all.
    pub seeds: Vec<Wide>,
    /// The sides that may choose freely, though they have tactics.
    pub sides: Names,
    /// The skills that the free sides had to go without.
    pub without: Names,
    /// The fight's index in its batch.
    pub fight: u64,
}

/// A log's outcome, from its events alone.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Replay {
    pub log: Option<Source>,
}

/// The answer of `verify`: each log's name, with its outcome or with why it has none.
pub struct Verdicts(pub Vec<(String, Result<Outcome>)>);

impl Fields for Verify {
    fn conflict(&self) -> Option<&'static str> {
        if self.logs.is_empty() {
            Some("there are no `logs` to verify")
        } else if !self.seeds.is_empty() && self.seed.is_some() {
            Some("give `seed` or `seeds`, and not both")
        } else {
            (!self.seeds.is_empty() && self.seeds.len() != self.logs.len())
                .then_some("there must be one seed for each log")
        }
    }
}

impl Verify {
    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        self.validate()?;
        let (control, mut referee) = (env.control, self.referee(env)?);
        let mut verdicts = Vec::new();
        for (index, source) in self.logs.iter().enumerate() {
            let seed = self.seeds.get(index).copied().or(self.seed);
            let result = env.open_log(source).and_then(|log| match (&mut referee, log.header().seed, seed) {
                (Some(referee), ..) => referee.verify(log, seed.map(|seed| seed.0)),
                (None, Some(found), Some(expected)) if found != expected => {
                    Err(Error::wrong_header("seed", &expected, &found, "the header's `seed` is wrong".into()))
                }
                (None, ..) => log.verify(control),
            });
            match result {
                Err(error @ (Error::Budget(Budget::Cancelled, _) | Error::Internal(_))) => return Err(error),
                // Among several, a log that can't be checked is no reason to leave the others unchecked.
                Err(error) if self.logs.len() == 1 && !matches!(error, Error::Rejected(_)) => return Err(error),
                result => verdicts.push((source.name(&format!("log {}", index + 1)), result)),
            }
            control.watch().check()?;
            control.report(Progress::new("logs", index as u64 + 1, Some(self.logs.len() as u64)));
        }
        env.finish(Body::Verify(Verdicts(verdicts)))
    }

    fn referee(&self, env: &mut Environment<'_>) -> Result<Option<Referee>> {
        if let Subject::None = env.subject {
            return match self.sides.is_empty() && self.without.is_empty() && self.fight == 0 {
                true => Ok(None),
                false => Err(Error::bad_input("`sides`, `without` and `fight` need a game to verify against")),
            };
        }
        let setup = Setup { without: self.without.to_vec(), fight: self.fight, ..Setup::choosing(self.sides.iter()) };
        Referee::new(&env.game()?, &setup, env.control).map(Some)
    }
}

impl Fields for Replay {}

impl Replay {
    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        let source = self.log.as_ref().ok_or_else(|| Error::bad_input("there is no `log` to replay"))?;
        let outcome = env.open_log(source)?.replay()?.finish()?;
        env.finish(Body::Replay(outcome))
    }
}

impl Verdicts {
    /// Why each log that is not valid is not.
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.0.iter().filter_map(|(_, result)| result.as_ref().err())
    }
}

#[derive(Serialize)]
struct VerdictJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<&'a str>,
    valid: bool,
    #[serde(flatten)]
    outcome: Option<&'a Outcome>,
    #[serde(flatten)]
    rejection: Option<&'a Rejection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct VerdictsJson<'a> {
    valid: bool,
    logs: Vec<VerdictJson<'a>>,
}

/// The verdict on one log stands alone, and those on several are the list `logs`.
impl Serialize for Verdicts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let [(_, result)] = &self.0[..] {
            return VerdictJson::new(None, result).serialize(serializer);
        }
        let logs = self.0.iter().map(|(name, result)| VerdictJson::new(Some(name), result)).collect();
        VerdictsJson { valid: self.errors().count() == 0, logs }.serialize(serializer)
    }
}

impl<'a> VerdictJson<'a> {
    fn new(log: Option<&'a str>, result: &'a Result<Outcome>) -> VerdictJson<'a> {
        let (rejection, error) = match result {
            Ok(_) => (None, None),
            Err(Error::Rejected(rejection)) => (Some(&**rejection), None),
            Err(error) => (None, Some(error.worded(Advice::words))),
        };
        VerdictJson { log, valid: result.is_ok(), outcome: result.as_ref().ok(), rejection, error }
    }
}
