//! Searching for teams: the best against a fixed encounter, and the equilibrium between two sides.
//!
//! A search decides which fights to run, a round at a time, from the results so far. So its answer is the same whoever
//! runs each round: the threads of this process, or other machines.

mod best;
mod heroes;
mod matchups;
mod meta;
mod payoffs;
mod race;
mod rounds;
mod search;
mod space;

use serde_json::Value;
use turnwright_fight::{Error, NonExhaustive, Result, Setup};
use turnwright_rules::Game;

pub use self::best::teams;
pub use self::meta::meta;

/// The indices of a team's heroes, in the order in which they stand.
type Members = Vec<usize>;

const MAX_TOP: usize = 1000;
const MAX_FIGHTS: u64 = 1_000_000_000;
const FINEST_PRECISION: f64 = 0.001;

/// Which teams to search among, and how hard.
#[derive(Clone, Debug, Default)]
pub struct TeamSearch {
    /// The param that holds a side's line-up: one for `teams`, and one for each of two sides for `meta`.
    pub pick: Vec<String>,
    /// How many heroes a team has, if not as many as the param holds now.
    pub size: Option<usize>,
    /// The heroes to pick from: keys, names or rows. Without it they are the param's catalogue, or else its own units.
    pub pool: Option<Vec<Value>>,
    /// The keys or names of heroes that every team has.
    pub include: Vec<String>,
    /// A condition that every team meets, in the game language. `members` is the list of their rows.
    pub condition: Option<String>,
    /// Whether to search the orders in which the members can stand. Otherwise they stand in catalogue order.
    pub orders: bool,
    /// For `meta`, a team to find the counters to, in place of an equilibrium.
    pub against: Vec<String>,
    /// How many teams or counters to report, if not the usual number.
    pub top: Option<usize>,
    /// About how many fights the search may take, if not the usual number. Measuring its winners takes more.
    pub fights: Option<u64>,
    /// How far the winner's interval may reach from its middle: 1% unless given, or 5% if any side thinks.
    pub precision: Option<f64>,
    /// The seed, and the sides that think.
    pub setup: Setup,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

impl TeamSearch {
    /// A search for the line-ups that these params hold.
    pub fn picking<T: Into<String>>(params: impl IntoIterator<Item = T>) -> TeamSearch {
        TeamSearch { pick: params.into_iter().map(Into::into).collect(), ..TeamSearch::default() }
    }

    /// The set-up, with the game's own thinkers. It checks the options that need no heroes.
    fn setup_for(&self, game: &Game) -> Result<Setup> {
        let refuse = |why: &str| Err(Error::bad_input(why));
        if !self.setup.sides.is_empty() || self.setup.from.is_some() {
            return refuse("a search for teams plays whole fights, in which sides follow their tactics or think");
        }
        if self.top.is_some_and(|top| !(1..=MAX_TOP).contains(&top)) {
            return refuse("`top` is from 1 to 1,000");
        }
        if self.fights.is_some_and(|fights| !(1..=MAX_FIGHTS).contains(&fights)) {
            return refuse("a search for teams takes from 1 to 1,000,000,000 fights");
        }
        if self.precision.is_some_and(|precision| !(FINEST_PRECISION..0.5).contains(&precision)) {
            return refuse("the precision of a search for teams is from 0.1% to below 50%");
        }
        let setup = self.setup.with_thinkers_of(game);
        turnwright_fight::options(game, &setup).map(|_| setup)
    }

    fn precision(&self, thinks: bool) -> f64 {
        self.precision.unwrap_or(if thinks { 0.05 } else { 0.01 })
    }
}
