//! What the threads of a batch share.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use turnwright_fight::{Advice, Control, Error, Result, Setup, Watch, Wide};
use turnwright_policy::{Follower, Policy};
use turnwright_rules::{Family, Game};

use super::Batch;
use super::lineups::{BoundRunner, Dealer, SeatedRunner, Seating};
use super::program::Program;
use super::runner::Runner;
use crate::Sums;
use crate::workers::Worker;

/// Trying every hero in every seat is worth it while it takes no more than this many samples for each line-up.
const SAMPLES_PER_LINEUP: u64 = 4;

/// What a batch compiles before its first fight.
pub struct Prepared {
    pub setup: Setup,
    pub seed: u64,
    pub draws: Option<[u64; 2]>,
    /// The game's program, or that of the first line-up.
    pub program: Arc<Program>,
    pub follower: Option<Follower>,
    game: Game,
    dealer: Option<Dealer>,
    seating: Option<Seating>,
}

pub struct Schedule<'a> {
    prepared: Arc<Prepared>,
    pub control: &'a Control,
    pub watch: Watch,
    batch: &'a Batch,
    closed: OnceLock<Result<Box<Schedule<'a>>>>,
}

impl Deref for Schedule<'_> {
    type Target = Prepared;

    fn deref(&self) -> &Prepared {
        &self.prepared
    }
}

impl Prepared {
    pub fn new(game: &Game, batch: &Batch, control: &Control) -> Result<Prepared> {
        match game.family() {
            None if batch.lineups.is_some() => Prepared::of(&game.in_family(&Family::default()), batch, control),
            _ => Prepared::of(game, batch, control),
        }
    }

    fn of(game: &Game, batch: &Batch, control: &Control) -> Result<Prepared> {
        let setup = match &batch.policy {
            Some(policy) => policy.setup(&batch.setup)?,
            None if batch.setup.sides.is_empty() => batch.setup.with_thinkers_of(game),
            None => {
                return Err(Error::bad_input(
                    "in `sim`, sides follow their tactics or a policy, so name none, or have them think",
                ));
            }
        };
        if batch.lineups.is_some() && (batch.policy.is_some() || setup.from.is_some()) {
            return Err(Error::bad_input("random line-ups go with neither a policy nor a fight that has begun"));
        }
        let seed = setup.dice().unwrap_or_default().0;
        let mut dealer = batch.lineups.as_ref().map(|lineups| Dealer::new(game, lineups, seed)).transpose()?;
        let (mut program, seating) = match &mut dealer {
            None => (Program::new(game, &setup, control)?, None),
            Some(dealer) => {
                let seating = game.family().map(|family| sample(dealer, family, batch, &setup, control)).transpose()?;
                let first = control.within(|| dealer.bind(&dealer.deal(0)))?;
                let first = game.family().map_or(first.clone(), |family| first.in_family(family));
                (Program::of_lineup(&first, &setup, control)?, seating.flatten())
            }
        };
        if batch.policy.as_ref().is_some_and(Policy::is_mixed) {
            program.identity.seed = Some(Wide(seed));
        }
        Ok(Prepared {
            seed,
            draws: setup.from.as_ref().map(|origin| origin.draws()),
            program: Arc::new(program),
            follower: batch.policy.as_ref().map(|it| Follower::new(&game.closed(), &setup, it, control)).transpose()?,
            setup,
            game: game.clone(),
            dealer,
            seating,
        })
    }
}

impl<'a> Schedule<'a> {
    pub fn new(game: &Game, batch: &'a Batch, control: &'a Control) -> Result<Schedule<'a>> {
        let watch = control.watch();
        Ok(Schedule { watch, ..Schedule::of(Arc::new(Prepared::new(game, batch, control)?), batch, control) })
    }

    pub fn of(prepared: Arc<Prepared>, batch: &'a Batch, control: &'a Control) -> Schedule<'a> {
        Schedule { prepared, control, watch: control.watch(), batch, closed: OnceLock::new() }
    }

    /// Whether any of its fights may run on an open program.
    pub fn is_open(&self) -> bool {
        self.program.is_open || self.dealer.is_some() && self.game.family().is_some()
    }

    /// The same batch with nothing left open. It is compiled when it is first asked for.
    pub fn closed(&self) -> Result<&Schedule<'a>> {
        let close = || {
            let prepared = Arc::new(Prepared::of(&self.game.closed(), self.batch, self.control)?);
            Ok(Box::new(Schedule { watch: self.watch.clone(), ..Schedule::of(prepared, self.batch, self.control) }))
        };
        self.closed.get_or_init(close).as_deref().map_err(Error::clone)
    }

    /// A line-up's game, sharing programs as the batch's own does.
    pub fn variant(&self, game: &Game) -> Game {
        self.game.family().map_or_else(|| game.clone(), |family| game.in_family(family))
    }

    /// The key and the label of each hero that can be drawn.
    pub fn heroes(&self) -> Vec<(String, String)> {
        let heroes = self.dealer.iter().flat_map(|dealer| dealer.heroes.iter().zip(&dealer.labels));
        heroes.map(|((key, _), label)| (key.clone(), label.clone())).collect()
    }

    /// Says which fight an error came from.
    #[cold]
    pub fn in_fight(&self, error: Error, program: &Program, fight: u64) -> Error {
        if program.identity.seed.is_none() && self.dealer.is_none() {
            return error;
        }
        error.note(&format!("this was fight {fight} of seed {}", self.seed)).advise(Advice::RunOneFight)
    }
}

/// A worker for one thread.
pub fn hire<'a>(schedule: &'a Schedule<'a>) -> Box<dyn Worker<Piece = Sums> + 'a> {
    match (&schedule.dealer, &schedule.seating) {
        (Some(dealer), Some(seating)) => Box::new(SeatedRunner::new(schedule, dealer, seating)),
        (Some(dealer), None) => Box::new(BoundRunner::new(schedule, dealer)),
        (None, _) => Box::new(Runner::new(schedule.program.clone(), schedule)),
    }
}

/// Seats the heroes, if the batch has enough line-ups to repay that.
fn sample(
    dealer: &mut Dealer,
    family: &Family,
    batch: &Batch,
    setup: &Setup,
    control: &Control,
) -> Result<Option<Seating>> {
    let lineups = batch.fights.end.saturating_sub(batch.fights.start).div_ceil(dealer.each);
    let all = dealer.every_seating().filter(|all| all.len() as u64 <= lineups.saturating_mul(SAMPLES_PER_LINEUP));
    let first = dealer.lineup_of(batch.fights.start).0;
    Seating::sample(dealer, family, all, first..first.saturating_add(lineups), setup, control)
}

#[test]
fn the_built_in_games_deal_lineups_without_binding_them() {
    for (game, sides) in [("jrpg", &["heroes"][..]), ("party", &["heroes"]), ("duel", &["A", "B"])] {
        let game = turnwright_rules::Rules::builtin(game).unwrap().defaults().bind().unwrap();
        let sides = sides.iter().map(|&side| (side.into(), Some(2))).collect();
        let batch = Batch::usual(None, Some(crate::Lineups { sides, ..Default::default() }));
        assert!(
            Schedule::new(&game, &batch, &Control::default()).unwrap().seating.is_some(),
            "{}",
            game.rules().title()
        );
    }
}
