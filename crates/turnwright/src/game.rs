//! A game, and running one fight of it.

use std::io::{self, Write};
use std::path::Path;

use turnwright_fight::{Fight, UnitTable};
use turnwright_think::Shadow;

use crate::{Control, Error, Outcome, Params, Plan, Record, Result, Setup, draw_seed};

/// Rules with their data: all that decides a fight, but the choices and the seed. It is cheap to clone, and threads
/// may share it.
#[derive(Clone)]
pub struct Game(pub(crate) turnwright_rules::Game);

/// A fight that was run to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// How many steps of the plan were left over.
    pub unused_steps: usize,
    /// Its set-up, with the sides and the seed filled in, from which it can be run again.
    pub setup: Setup,
}

impl Game {
    /// Opens a game as [`Params::open`] does, and keeps its default params.
    pub fn open(game: impl AsRef<Path>) -> Result<Game> {
        Params::open(game)?.bind()
    }

    /// Reads what [`to_json`](Game::to_json) wrote. It opens no file.
    pub fn from_json(json: &str) -> Result<Game> {
        Ok(Game(turnwright_rules::Game::from_json("game.json", json)?))
    }

    /// The whole game, with its params and tables, as one JSON object.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.0.write_json(&mut json);
        String::from_utf8_lossy(&json).into_owned()
    }

    /// Its title.
    pub fn title(&self) -> &str {
        self.0.rules().title()
    }

    /// Its params, from which to make a variant.
    pub fn params(&self) -> Params {
        Params { rules: self.0.rules().clone(), values: self.0.params().clone(), family: self.0.family().cloned() }
    }

    /// The same game, to be compiled with some params or cells left open. Every game that is bound from its
    /// [`params`](Game::params) then shares its compiled programs, and only writes its own values into them.
    ///
    /// No answer changes. A variant that differs in more than was left open is compiled again.
    ///
    /// ```
    /// use turnwright::{Control, Game, Setup};
    ///
    /// let game = Game::open("ogre")?.leave_open(["potions"])?;
    /// for potions in ["1", "2", "3"] {
    ///     let mut params = game.params();
    ///     params.set("potions", potions)?;
    ///     params.bind()?.run(&Setup::default(), None, &Control::default())?;
    /// }
    /// assert_eq!(game.compilations(), Some(1));
    /// # Ok::<(), turnwright::Error>(())
    /// ```
    pub fn leave_open<T: Into<String>>(&self, names: impl IntoIterator<Item = T>) -> Result<Game> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        turnwright_lab::leave_open(&self.0, &names).map(Game)
    }

    /// How many programs have been compiled for a game that was [left open](Game::leave_open) and all its variants.
    pub fn compilations(&self) -> Option<usize> {
        self.0.family().map(turnwright_fight::compilations)
    }

    /// Whether some skill has a cost in this stat or var.
    #[doc(hidden)]
    pub fn is_spent(&self, name: &str) -> bool {
        self.0.is_spent(name)
    }

    /// The names of its sides, in order.
    pub fn sides(&self) -> Vec<String> {
        self.0.sides().iter().map(|side| side.name.clone()).collect()
    }

    /// Hex digits that identify the rules and the data. Comments, layout and file names don't count.
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint()
    }

    /// Looks for mistakes in every script, whether or not these params reach it.
    pub fn check(&self) -> Result<()> {
        Ok(self.0.check()?)
    }

    /// Runs one fight. A `plan` chooses for the sides of `setup`, or else for the first side. If the game has dice
    /// and `setup` has no seed, one is drawn, and the outcome gives it.
    pub fn run(&self, setup: &Setup, plan: Option<&Plan>, control: &Control) -> Result<Run> {
        let (setup, control) = (self.settle(setup, plan), control.started());
        let run = |game: &Game| game.run_logged(&setup, plan, Record::Nothing, &mut io::sink(), &control);
        match run(self) {
            Err(error) if error.is_interruption() => Err(error),
            // An open program takes other steps than the game's own, which has the last word on a fight that fails.
            Err(_) if self.0.family().is_some() => run(&Game(self.0.closed())),
            result => result,
        }
    }

    /// The same, streaming its log to `log`.
    pub fn run_logged(
        &self,
        setup: &Setup,
        plan: Option<&Plan>,
        record: Record,
        log: &mut dyn Write,
        control: &Control,
    ) -> Result<Run> {
        let (setup, control) = (self.settle(setup, plan), &control.started());
        let (outcome, unused_steps) = self.run_settled(&setup, plan, (record, log), control)?;
        Ok(Run { outcome: outcome.listed(control)?, unused_steps, setup })
    }

    /// The same for a [settled](Game::settle) set-up. It also gives how many steps of the plan were left over.
    pub(crate) fn run_settled(
        &self,
        setup: &Setup,
        plan: Option<&Plan>,
        (record, log): (Record, &mut dyn Write),
        control: &Control,
    ) -> Result<(Outcome<UnitTable>, usize)> {
        let control = &control.started();
        let (game, watch) = (self.edition_for(setup), control.watch());
        let full = setup.with_thinkers_of(&game);
        let mut fight = Fight::new(&game, &full, record, control)?;
        let mut shadow = full.thinkers().next().map(|_| Shadow::new(&game, &full, control)).transpose()?;
        let thinker = &mut |last| shadow.as_mut().map_or(Ok(None), |shadow| shadow.decide_after(last, &watch));
        let sink = &mut |text: &[u8]| write(log, text);
        fight.write_header(sink)?;
        let unused_steps = fight.follow_with(plan.unwrap_or(&Plan::default()), thinker, sink)?;
        Ok((fight.outcome_in_columns()?, unused_steps))
    }

    /// Runs one fight, and gives what the game's judge layout prints, with the seed if the game has dice.
    pub fn judge(&self, seed: Option<u64>, control: &Control) -> Result<(String, Option<u64>)> {
        turnwright_fight::judge(&self.0, seed.unwrap_or_else(draw_seed), control)
    }

    /// `setup` with the sides and the seed that [`run`](Game::run) would fill in, so that a failure can be met again.
    #[doc(hidden)]
    pub fn settle(&self, setup: &Setup, plan: Option<&Plan>) -> Setup {
        let mut setup = setup.clone();
        if let Some(plan) = plan {
            setup.seed = setup.seed.or(plan.seed());
            if setup.sides.is_empty() {
                setup.sides = plan.sides().to_vec();
            }
            setup = self.choosing(&setup);
        }
        seeded(setup)
    }

    /// The game that a fight with this set-up is fought in. One that begins in a format 1 log of a built-in game goes
    /// on in that edition.
    pub(crate) fn edition_for(&self, setup: &Setup) -> turnwright_rules::Game {
        setup.from.as_ref().map_or_else(|| self.0.clone(), |origin| origin.edition_of(&self.0))
    }

    /// `setup`, choosing for the first side that it doesn't have think, if it names none.
    pub(crate) fn choosing(&self, setup: &Setup) -> Setup {
        let mut setup = setup.clone();
        if setup.sides.is_empty() {
            let first = self.sides().into_iter().find(|side| setup.thinkers().all(|think| think.side != *side));
            setup.sides.extend(first);
        }
        setup
    }
}

/// `setup`, with a fresh seed if it has none.
pub(crate) fn seeded(setup: Setup) -> Setup {
    if setup.dice().is_some() { setup } else { setup.seeded(draw_seed()) }
}

pub(crate) fn write(out: &mut dyn Write, text: &[u8]) -> Result<()> {
    out.write_all(text).map_err(|error| Error::bad_input(format!("can't write the output: {error}")))
}
