//! Random line-ups. A line-up depends on the seed and its own index alone.
//!
//! All of them share one open program. Where each unit follows from its hero and its seat alone, its cells are worked
//! out once and copied for each line-up. Otherwise each line-up is bound as a game of its own.

mod bound;
mod dealer;
mod evaluator;
mod fighter;
mod job;
mod seated;
mod seating;

use turnwright_fight::{Error, NonExhaustive, Result, Setup, options};
use turnwright_rules::{Family, Game};

pub(super) use self::bound::BoundRunner;
pub(crate) use self::dealer::{Dealer, Pick, items, named};
pub(crate) use self::evaluator::{Evaluator, is_wasteful};
pub(crate) use self::job::{Job, Tally};
pub(super) use self::seated::SeatedRunner;
pub(super) use self::seating::Seating;

/// Which sides get random line-ups.
#[derive(Clone, Debug)]
pub struct Lineups {
    /// Each side, and how many heroes it gets, if not as many as it has.
    pub sides: Vec<(String, Option<usize>)>,
    /// The heroes to draw from: keys or rows, as a side's units are given. Without it, they are the side's catalogue,
    /// or else the units of all the sides that are drawn.
    pub pool: Option<Vec<serde_json::Value>>,
    /// How many fights each line-up gets.
    pub each: u64,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

/// No sides yet, with 20 fights for each line-up.
impl Default for Lineups {
    fn default() -> Lineups {
        Lineups { sides: Vec::new(), pool: None, each: 20, non_exhaustive: NonExhaustive }
    }
}

impl Lineups {
    /// The game that fight number `fight` of a batch is fought in.
    #[doc(hidden)]
    pub fn game_of(&self, game: &Game, seed: u64, fight: u64) -> Result<Game> {
        let dealer = Dealer::new(game, self, seed)?;
        dealer.bind(&dealer.deal(dealer.lineup_of(fight).0))
    }
}

/// The index of a side, and the param that holds its units.
pub fn roster_of<'a>(game: &'a Game, side: &str) -> Result<(usize, &'a str)> {
    let index = options(game, &Setup { sides: vec![side.into()], ..Setup::default() })?.free[0];
    let param = game.lineup_param(index).ok_or_else(|| {
        let help = "give the side `units = \"PARAM\"`, where PARAM is a table, or a list of keys of its `catalogue`";
        Error::BadInput(format!("the units of `{side}` are not a param, so they can't be changed\nhelp: {help}"))
    })?;
    Ok((index, param))
}

/// The game in a new family, whose programs leave these params or cells open. Where one of them holds a side's units,
/// the programs serve every hero of that side's catalogue.
pub fn leave_open(game: &Game, names: &[String]) -> Result<Game> {
    names.iter().try_for_each(|name| game.params().get(name).map(drop))?;
    let family = Family::naming(names.to_vec());
    family.expect(game);
    for side in game.sides().iter().filter(|side| side.roster.as_ref().is_some_and(|param| names.contains(param))) {
        let lineups = Lineups { sides: vec![(side.name.clone(), None)], ..Lineups::default() };
        // The samples only save compiling later, so one that can't be had is no error.
        if let Ok(dealer) = Dealer::new(game, &lineups, 0) {
            let samples = dealer.every_seating().into_iter().flatten().filter_map(|deal| dealer.bind(&deal).ok());
            samples.take_while(|sample| family.expect(sample)).for_each(drop);
        }
    }
    Ok(game.in_family(&family))
}
