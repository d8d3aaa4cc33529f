//! Ways for the rules to fail while they run, and their messages.

use turnwright_ir::{ArrayId, FailureId};
use turnwright_number::Number;
use turnwright_syntax::Mistake;

use crate::data::Column;
use crate::{Kind, Legend};

/// A way for the rules to fail while they run.
#[derive(Clone, Debug)]
pub struct Failure {
    /// What sort it is.
    pub kind: FailureKind,
    /// Its message has a `{}` for each of `values`.
    pub(crate) mistake: Mistake,
    pub(crate) values: Vec<Kind>,
    /// What the arguments after those are: the round, and units.
    pub(crate) scene: Vec<&'static str>,
}

/// What sort of failure it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// A mistake in the rules, such as a division by zero.
    Mistake,
    /// A side with no tactics has a real choice, and isn't free.
    NeedsChoice,
}

impl Failure {
    /// Puts `?` in its message for each value.
    pub fn hide_values(&mut self) {
        self.mistake.message = self.mistake.message.replace("{}", "?");
    }

    /// The mistake with its values put in. `name` gives the words for a name or a unit.
    pub(crate) fn filled(&self, args: &[Number], name: &dyn Fn(Kind, i64) -> String) -> Mistake {
        let mut values = self.values.iter().zip(args).map(|(&kind, value)| match kind {
            Kind::Number => value.to_string(),
            Kind::Flag => (!value.is_zero()).to_string(),
            Kind::Name | Kind::Unit => name(kind, value.to_i64().unwrap_or(-1)),
        });
        let mut parts = self.mistake.message.split("{}");
        let first = parts.next().unwrap_or_default().to_owned();
        let message = parts.fold(first, |message, part| message + &values.next().unwrap_or_default() + part);
        Mistake { message, ..self.mistake.clone() }
    }
}

impl Legend {
    /// The whole message for a failure, with its place, the round and the units. `read` gives a cell of the fight.
    pub fn describe_failure(
        &self,
        failure: FailureId,
        args: &[Number],
        read: &dyn Fn(ArrayId, usize) -> Number,
    ) -> String {
        let text = |name: i64| self.names.get(name as usize).map_or("none", |name| name.as_str());
        let name = |kind, id: i64| match (kind, &self.starting_names) {
            (Kind::Unit, Some(names)) if (0..self.units.starting as i64).contains(&id) => {
                format!("{} (unit {id})", text(Column::whole(names, id as usize)))
            }
            (Kind::Unit, _) if id >= 0 => {
                format!("a unit summoned by {}", text(read(self.units.side, id as usize).to_i64().unwrap_or(-1)))
            }
            _ => format!("`{}`", text(id)),
        };
        let failure = &self.failures[failure.index()];
        let scene =
            failure.scene.iter().zip(args.iter().skip(failure.values.len())).filter_map(|(&role, value)| {
                match (role, value.to_i64()?) {
                    ("round", 0) => Some("before the first round".into()),
                    ("round", round) => Some(format!("in round {round}")),
                    (_, slot) => (slot >= 0 && failure.kind == FailureKind::Mistake)
                        .then(|| format!("{role} is {}", name(Kind::Unit, slot))),
                }
            });
        let (scene, mut mistake) = (scene.collect::<Vec<String>>(), failure.filled(args, &name));
        if !scene.is_empty() {
            mistake.message += &format!(" ({})", scene.join("; "));
        }
        mistake.render(false)
    }
}
