//! Searching for teams, as methods of [`Game`].

use crate::game::seeded;
use crate::lab::{Executor, Meta, TeamSearch, Teams, threaded};
use crate::{Control, Game, Result};

impl Game {
    /// Finds the best line-ups for one side. If the search has no seed, one is drawn, and the answer gives it. If it is
    /// cancelled or its time is up, the answer is partial.
    ///
    /// ```
    /// use turnwright::lab::TeamSearch;
    /// use turnwright::{Control, Game};
    ///
    /// let search = TeamSearch { orders: true, ..TeamSearch::picking(["team_a"]) };
    /// let answer = Game::open("duel")?.teams(&search, &Control::default())?;
    /// assert!(answer.effort.exhaustive);
    /// # Ok::<(), turnwright::Error>(())
    /// ```
    pub fn teams(&self, search: &TeamSearch, control: &Control) -> Result<Teams> {
        self.teams_by(search, None, control)
    }

    /// Finds the equilibrium mix of line-ups between two sides, or the counters to a given team.
    pub fn meta(&self, search: &TeamSearch, control: &Control) -> Result<Meta> {
        self.meta_by(search, None, control)
    }

    pub(crate) fn teams_by(&self, search: &TeamSearch, by: Option<&dyn Executor>, control: &Control) -> Result<Teams> {
        turnwright_lab::teams(&self.0, &with_seed(search), by, &threaded(control))
    }

    pub(crate) fn meta_by(&self, search: &TeamSearch, by: Option<&dyn Executor>, control: &Control) -> Result<Meta> {
        turnwright_lab::meta(&self.0, &with_seed(search), by, &threaded(control))
    }
}

fn with_seed(search: &TeamSearch) -> TeamSearch {
    TeamSearch { setup: seeded(search.setup.clone()), ..search.clone() }
}
