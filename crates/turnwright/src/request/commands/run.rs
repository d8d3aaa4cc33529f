//! `run` and `judge`: one fight.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use turnwright_fight::UnitTable;

use crate::lab::Batch;
use crate::request::{Answer, Body, Draw, Environment, Fields, Source, Start, Subject, Thinking};
use crate::words::{as_text, count};
use crate::{Budget, Control, Error, Event, Fight, Game, Moment, Narrator, Outcome, Plan, Record, Result, Setup};
use crate::{Wide, Working};

/// One fight, by tactics, a plan, a policy or thinking.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    #[serde(flatten)]
    pub start: Start,
    pub plan: Option<PlanText>,
    pub policy: Option<Source>,
    #[serde(flatten)]
    pub thinking: Thinking,
    /// The fight's index in the batch that `sim` runs with the same seed.
    pub fight: Option<u64>,
    /// The random line-ups of that batch.
    #[serde(flatten)]
    pub lineups: Draw,
    /// The kind of log to write, if any.
    pub record: Option<LogKind>,
    /// Whether to give the working of each figure of damage or healing.
    pub explain: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogKind {
    Full,
    Compact,
}

/// A plan as [`Plan::parse`] takes it. In JSON it is that text, a list of moves, or the answer of `solve`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Json", into = "String")]
pub struct PlanText {
    /// What messages call it.
    pub name: String,
    pub text: String,
}

/// A fight with nothing left open, so that it goes the same way each time that it is run.
#[derive(Clone)]
pub struct Staged {
    pub game: Game,
    pub setup: Setup,
    pub plan: Option<Plan>,
}

/// The answer of `run`.
#[derive(Serialize)]
pub struct Ran {
    #[serde(flatten)]
    pub outcome: Outcome<UnitTable>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explained: Option<Vec<Explained>>,
    #[serde(skip)]
    pub staged: Staged,
    #[serde(skip)]
    pub(crate) log: Option<Vec<u8>>,
}

/// A figure of damage or healing, with its working.
#[derive(Serialize)]
struct Explained {
    round: u64,
    event: &'static str,
    source: Option<usize>,
    target: usize,
    #[serde(flatten)]
    working: Working,
}

impl Fields for Run {
    fn conflict(&self) -> Option<&'static str> {
        let has_both = self.plan.is_some() && self.policy.is_some();
        has_both
            .then_some("give `plan` or `policy`, and not both")
            .or((self.policy.is_some() && self.thinking.think.is_some())
                .then_some("give `policy` or `think`, and not both"))
            .or(self.start.conflict())
            .or(self.thinking.conflict())
            .or(self.lineups.conflict())
    }
}

impl Run {
    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        let (staged, control) = (self.stage(env)?, env.control);
        env.begun = Some(staged.clone());
        let record = match self.record {
            None => Record::Nothing,
            Some(LogKind::Full) => Record::Full,
            Some(LogKind::Compact) => Record::Compact,
        };
        let run =
            |log: &mut dyn Write| staged.game.run_settled(&staged.setup, staged.plan.as_ref(), (record, log), control);
        let ((outcome, unused_steps), log) = match &mut env.log {
            Some(stream) => (run(stream)?, None),
            None => {
                let mut held = BoundedLog::new(control);
                let run = run(&mut held);
                let log = held.finish()?;
                (run?, self.record.map(|_| log))
            }
        };
        if unused_steps > 0 {
            env.note(format!("the fight ended with {} of the plan left over", count(unused_steps as u64, "step")));
        }
        let explained = self.explain.then(|| staged.explain(control)).transpose()?;
        env.finish(Body::Run(Box::new(Ran { outcome, explained, staged, log })))
    }

    pub(crate) fn plan(&self) -> Result<Option<Plan>> {
        self.plan.as_ref().map(|plan| Plan::parse(&plan.name, &plan.text)).transpose()
    }

    /// With a plan, a lone number of playouts is for the sides that the plan doesn't choose for.
    pub(crate) fn setup(&self, plan: Option<&Plan>, env: &mut Environment<'_>) -> Result<Setup> {
        let mut setup = Setup { fight: self.fight.unwrap_or(0), ..self.start.setup(env)? };
        let Some(plan) = plan.filter(|_| self.thinking.think.is_some()) else {
            return self.thinking.for_named_sides(setup, env);
        };
        if setup.sides.is_empty() {
            setup.sides = plan.sides().to_vec();
        }
        let game = env.game()?;
        self.thinking.for_opponents(self.thinking.with_chooser(setup, &game), &game)
    }

    fn stage(&self, env: &mut Environment<'_>) -> Result<Staged> {
        self.validate()?;
        let mut plan = self.plan()?;
        let (mut setup, mut game) = (self.setup(plan.as_ref(), env)?, env.game()?);
        if let Some(lineups) = self.lineups.lineups(env)? {
            (game, setup) =
                game.fight_of(&Batch { setup, lineups: Some(lineups), ..Batch::default() }, self.fight.unwrap_or(0))?;
        }
        if let Some(policy) = env.policy(self.policy.as_ref())? {
            let followed = game.follow(&policy, &setup, env.control)?;
            if let (true, None, Some(seed)) = (policy.is_mixed(), setup.seed, followed.0.seed) {
                env.note(format!("the policy drew its moves with the seed {seed}"));
            }
            (setup, plan) = (followed.0, Some(followed.1));
        }
        if plan.is_none() && !setup.sides.is_empty() {
            return Err(Error::bad_input("sides are named for a plan to choose for, and there is no plan"));
        }
        Ok(Staged { setup: game.settle(&setup, plan.as_ref()), game, plan })
    }
}

impl Staged {
    /// Fights it with events. `fight` is one that was begun from its game and its set-up.
    pub fn follow(&self, fight: &mut Fight, each: impl FnMut(Moment<'_>) -> Result<()>) -> Result<()> {
        fight.follow(self.plan.as_ref().unwrap_or(&Plan::default()), each)
    }

    fn explain(&self, control: &Control) -> Result<Vec<Explained>> {
        let mut fight = self.game.fight(&self.setup, control)?;
        let (mut narrator, mut explained) = (Narrator::new(fight.header()), Vec::new());
        let most = control.max_memory / (4 * size_of::<Explained>() as u64);
        self.follow(&mut fight, |Moment { event, board, .. }| {
            narrator.tell(event);
            if let (Event::Damage(hit) | Event::Heal(hit), Some(working)) = (event, narrator.working().cloned()) {
                let round = board.round().unwrap_or(0);
                let event = if let Event::Heal(_) = event { "heal" } else { "damage" };
                explained.push(Explained { round, event, source: hit.source, target: hit.target, working });
            }
            if explained.len() as u64 > most { Err(Budget::Memory.into()) } else { Ok(()) }
        })?;
        Ok(explained)
    }
}

impl From<Json> for PlanText {
    fn from(json: Json) -> PlanText {
        PlanText { name: "the plan".into(), text: as_text(&json) }
    }
}

impl From<PlanText> for String {
    fn from(plan: PlanText) -> String {
        plan.text
    }
}

/// A log in memory, which keeps within the memory budget.
struct BoundedLog {
    bytes: Vec<u8>,
    room: Option<u64>,
}

impl BoundedLog {
    fn new(control: &Control) -> BoundedLog {
        // A growing buffer holds up to twice its contents, and the caller takes a copy.
        BoundedLog { bytes: Vec::new(), room: Some(control.max_memory / 3) }
    }

    fn finish(self) -> Result<Vec<u8>> {
        self.room.map(|_| self.bytes).ok_or(Budget::Memory.into())
    }
}

impl Write for BoundedLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.and_then(|room| room.checked_sub(bytes.len() as u64));
        self.room.ok_or(io::ErrorKind::OutOfMemory)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One fight, told in the plain text layout that the game declares for a contest.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Judge {
    /// Text in the game's input layout, which sets params.
    pub input: Option<String>,
    pub seed: Option<Wide>,
}

impl Fields for Judge {}

impl Judge {
    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        if let Some(input) = &self.input {
            let mut params = env.subject.params()?;
            params.set_judge_input("the input", input.as_bytes())?;
            env.subject = Subject::Params(params);
        }
        let (output, seed) = env.game()?.judge(self.seed.map(|seed| seed.0), env.control)?;
        env.finish(Body::Judge { output, seed: seed.map(Wide) })
    }
}
