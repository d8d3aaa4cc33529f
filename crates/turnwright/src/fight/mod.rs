//! A fight that the caller steps, as a game's own loop does.

mod checkpoints;
mod incremental_log;

use std::io::Write;
use std::sync::Arc;

use turnwright_fight::{CompiledGame, Watch};
use turnwright_policy::{Opponent, Policy};
use turnwright_think::Shadow;

use self::checkpoints::Checkpoints;
pub use self::incremental_log::IncrementalLog;
use crate::game::{seeded, write};
use crate::{
    Board, Budget, Control, Error, Event, Game, Header, Log, Menu, Moment, Outcome, Plan, Record, Result, Setup,
};

/// A fight under way. A clone goes on from the same place, with the same dice to come.
///
/// [`advance`](Fight::advance) runs it until it needs a choice or is over, and [`choose`](Fight::choose) answers.
/// A side that [thinks](Setup::think) chooses on the way, and is never asked.
/// The time budget is for each call, and the budget of steps is for the whole fight.
#[derive(Clone)]
pub struct Fight {
    pub(crate) inner: turnwright_fight::Fight,
    pub(crate) choices: Vec<u32>,
    pub(crate) control: Control,
    header: Arc<Header>,
    board: Board,
    checkpoints: Checkpoints,
    /// The copy of the fight in which sides think, if any does. It catches up when it is needed.
    shadow: Option<Shadow>,
    /// The policy that chooses for the other side, if one does.
    opponent: Option<Opponent>,
    /// The error with which a caller stopped the fight. Later events never reached the board, so it can't go on.
    abandoned: Option<Error>,
}

impl Game {
    /// Begins a fight in which the caller chooses for the sides of `setup`. If the game has dice and `setup` has no
    /// seed, one is drawn.
    pub fn fight(&self, setup: &Setup, control: &Control) -> Result<Fight> {
        let game = self.edition_for(setup);
        Fight::begin(&game, &seeded(setup.with_thinkers_of(&game)), control)
    }

    /// Begins a fight in which the caller chooses for the side of `setup`, or else for the first side. The other side
    /// follows a policy that [`versus`](Game::versus) saved. A log has the choices of both.
    pub fn fight_against(&self, policy: &Policy, setup: &Setup, control: &Control) -> Result<Fight> {
        let (game, setup) = (self.edition_for(setup), seeded(policy.against(&self.choosing(setup))?));
        let opponent = Some(Opponent::new(&game, &setup, policy, control)?);
        Ok(Fight { opponent, ..Fight::begin(&game, &setup, control)? })
    }

    /// Takes up a fight that was [saved](Fight::save), just after its last choice. The log is checked on the way.
    pub fn restore(&self, log: Log<'_>, control: &Control) -> Result<Fight> {
        let resumed = turnwright_fight::resume(log.0, &self.0, control)?;
        Fight::begin(&resumed.game, &resumed.setup, control)?.after(&resumed.choices)
    }
}

impl Fight {
    /// Runs until a choice is needed or the fight is over, and gives the events on the way.
    pub fn advance(&mut self) -> Result<Vec<Event>> {
        self.collect(|moment| moment.event.clone())
    }

    /// The same, handing each event to `each` as it happens, so that none is kept. An error from `each` stops the
    /// fight for good.
    pub fn advance_with(&mut self, mut each: impl FnMut(Moment<'_>) -> Result<()>) -> Result<()> {
        let watch = self.control.watch();
        self.inner.restart_clock();
        loop {
            self.advance_to_any_choice(&mut each)?;
            if !self.is_an_opponents_choice() {
                return Ok(());
            }
            if let Some(opponent) = &mut self.opponent {
                let option = opponent.choose(&self.choices, &self.control)?;
                self.choose(option)?;
                continue;
            }
            let mut shadow = self.shadow.take().map_or_else(|| self.new_shadow(&self.control), Ok)?;
            self.catch_up(&mut shadow, &watch)?;
            let option = shadow.decide(&watch)?.ok_or_else(|| crate::bug("a thinker doesn't know its own choice"))?;
            self.shadow = Some(shadow);
            self.choose(option)?;
        }
    }

    fn advance_to_any_choice(&mut self, mut each: impl FnMut(Moment<'_>) -> Result<()>) -> Result<()> {
        self.abandoned.clone().map_or(Ok(()), Err)?;
        let listener = &mut |event: &Event, json: &str| {
            let handled = self.board.follow(event).and_then(|()| each(Moment::new(event, json, &self.board)));
            handled.inspect_err(|error| self.abandoned = Some(error.clone()))
        };
        self.inner.advance_with(listener).map(drop)
    }

    /// Fights to the end by a plan, handing each event to `each`.
    #[doc(hidden)]
    pub fn follow(&mut self, plan: &Plan, mut each: impl FnMut(Moment<'_>) -> Result<()>) -> Result<()> {
        for index in 0.. {
            self.advance_with(&mut each)?;
            let Some(menu) = self.menu() else { break };
            self.choose(plan.pick(index, menu, || self.board.units().to_vec())?)?;
        }
        Ok(())
    }

    /// The choice that it waits for, if it has advanced to one.
    pub fn menu(&self) -> Option<&Menu> {
        self.inner.menu()
    }

    /// Takes the option with this index in the menu. What follows happens at the next [`advance`](Fight::advance).
    pub fn choose(&mut self, option: usize) -> Result<()> {
        if self.menu().is_some() {
            self.checkpoints.offer(self.choices.len(), &self.inner, &self.board, self.control.max_memory / 8);
        }
        self.inner.choose(option)?;
        self.choices.push(option as u32);
        Ok(())
    }

    /// Takes the option that a word of a plan names, such as `attack` or `heal@2`.
    pub fn choose_word(&mut self, word: &str) -> Result<()> {
        let menu = self.menu().ok_or_else(|| Error::bad_input("there is no choice to make"))?;
        self.choose(menu.find(word, || self.board.units().to_vec()).map_err(Error::BadInput)?)
    }

    /// How it ended, if it is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.inner.outcome().ok()
    }

    /// The units and their statuses, as they now stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What it began with: its log's header, without the game.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The side that is to choose, if a choice is due and is made for a unit.
    pub fn chooser(&self) -> Option<&str> {
        Some(&self.board.units().get(self.menu()?.options[0].unit?)?.side)
    }

    /// If the game has secrets, has the next error from its rules show `?` for each value, since a side will read it.
    #[doc(hidden)]
    pub fn keep_secrets_in_errors(&mut self) {
        self.inner.hides_failed_values = self.header.has_secrets();
    }

    /// The game.
    pub fn game(&self) -> Game {
        Game(self.inner.compiled().game().clone())
    }

    /// Goes back to the caller's last choice, with the dice as they were, and says whether there was one.
    pub fn undo(&mut self) -> Result<bool> {
        let mut earlier = self.before_last_choice()?;
        while let Some(fight) = earlier.as_ref().filter(|fight| fight.is_an_opponents_choice()) {
            earlier = fight.before_last_choice()?;
        }
        Ok(earlier.map(|earlier| *self = earlier).is_some())
    }

    fn before_last_choice(&self) -> Result<Option<Fight>> {
        let Some((_, earlier)) = self.choices.split_last() else { return Ok(None) };
        let checkpoints = self.checkpoints.up_to(earlier.len());
        let (made, inner, board) = match checkpoints.latest() {
            Some(latest) => (latest.choices, latest.inner.clone(), latest.board.clone()),
            None => (0, self.restart(Record::Full)?, Board::new(&self.header)),
        };
        let (choices, control, header) = (earlier[..made].to_vec(), self.control.clone(), self.header.clone());
        let opponent = self.opponent.as_ref().map(Opponent::rewound);
        let fight =
            Fight { inner, choices, control, header, board, checkpoints, shadow: None, opponent, abandoned: None };
        let mut fight = fight.after(&earlier[made..])?;
        fight.advance_to_any_choice(|_| Ok(()))?;
        Ok(Some(fight))
    }

    /// Writes its log, as far as the next choice or the end. [`Game::restore`] reads it, as does any later release.
    pub fn save(&self, record: Record, out: &mut dyn Write) -> Result<()> {
        IncrementalLog::new(self, record, &mut |text| write(out, text)).map(drop)
    }

    /// Advances, keeping something of each event for as long as the memory budget allows.
    pub(crate) fn collect<T>(&mut self, mut keep: impl FnMut(Moment<'_>) -> T) -> Result<Vec<T>> {
        let (mut kept, mut room) = (Vec::new(), self.control.max_memory);
        self.advance_with(|moment| {
            // A growing list holds up to twice its contents, and the caller is likely to copy it.
            let size = 4 * (size_of::<T>() + moment.json.len());
            room = room.checked_sub(size as u64).ok_or(Budget::Memory)?;
            kept.push(keep(moment));
            Ok(())
        })?;
        Ok(kept)
    }

    /// A copy of the fight to think in, at the same choice.
    pub(crate) fn shadow(&self, control: &Control) -> Result<Shadow> {
        let mut shadow = self.shadow.clone().map_or_else(|| self.new_shadow(control), Ok)?;
        self.catch_up(&mut shadow, &control.watch()).map(|()| shadow)
    }

    fn new_shadow(&self, control: &Control) -> Result<Shadow> {
        Shadow::new(self.inner.compiled().game(), self.inner.compiled().setup(), control)
    }

    fn catch_up(&self, shadow: &mut Shadow, watch: &Watch) -> Result<()> {
        self.choices[shadow.made()..].iter().try_for_each(|&option| shadow.choose(option as usize, watch))
    }

    fn is_an_opponents_choice(&self) -> bool {
        self.chooser().is_some_and(|side| !self.header.played().contains(&side))
    }

    fn begin(game: &turnwright_rules::Game, setup: &Setup, control: &Control) -> Result<Fight> {
        let compiled = &CompiledGame::new(game, setup, Record::Full, control)?;
        let shadow = setup.thinkers().next().map(|_| Shadow::new(game, setup, control)).transpose()?;
        let inner = turnwright_fight::Fight::begin(compiled, compiled.setup().dice(), Record::Full, control)?;
        let header = Arc::new(inner.header());
        let board = Board::new(&header);
        Ok(Fight {
            inner,
            choices: Vec::new(),
            control: control.clone(),
            header,
            board,
            checkpoints: Checkpoints::default(),
            shadow,
            opponent: None,
            abandoned: None,
        })
    }

    /// The same fight, back at its start.
    fn restart(&self, record: Record) -> Result<turnwright_fight::Fight> {
        let compiled = self.inner.compiled();
        turnwright_fight::Fight::begin(compiled, compiled.setup().dice(), record, &self.control)
    }

    fn after(mut self, choices: &[u32]) -> Result<Fight> {
        for &option in choices {
            self.inner.restart_clock();
            self.advance_to_any_choice(|_| Ok(()))?;
            self.choose(option as usize)?;
        }
        Ok(self)
    }
}
