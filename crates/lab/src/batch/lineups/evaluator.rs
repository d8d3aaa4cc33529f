//! Plays given line-ups, all on one open program.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use turnwright_fight::{Budget, Control, Error, Result, Setup, Watch};
use turnwright_rules::{Family, Game};

use super::fighter::{Fighter, Limits, Sides};
use super::{Dealer, Job, Seating, Tally};
use crate::batch::WASTED_STEPS;
use crate::batch::program::Program;
use crate::batch::runner::PieceSizer;
use crate::tasks::Done;
use crate::workers::{Worker, in_order};

/// About how many steps could be taken in the time that binding a line-up takes.
const STEPS_TO_BIND: u64 = 1 << 18;

/// Plays the jobs of one search for teams. It compiles the game when it is first asked to.
pub struct Evaluator {
    game: Game,
    dealer: Dealer,
    setup: Setup,
    /// With the set-up's thinkers, and with none.
    programs: [Mutex<Option<Arc<Programs>>>; 2],
}

/// What the line-ups of one set-up run on.
struct Programs {
    dealer: Dealer,
    setup: Setup,
    family: Family,
    seating: Option<Seating>,
}

impl Evaluator {
    pub(crate) fn new(game: &Game, dealer: Dealer, setup: Setup) -> Evaluator {
        Evaluator { game: game.clone(), dealer, setup, programs: Default::default() }
    }

    /// How many params are picked.
    pub(crate) fn hands(&self) -> usize {
        self.dealer.hands.len()
    }

    /// Plays jobs in order, until a budget runs out. `progress` is told how many fights have been played.
    ///
    /// # Errors
    /// For the first line-up that has a mistake, or whose rules fail.
    pub fn play(&self, jobs: &[Job], control: &Control, progress: &(dyn Fn(u64) + Sync)) -> Result<Done<Tally>> {
        let (mut done, watch) = (Done { results: Vec::new(), stopped: None }, control.watch());
        let mut total = Tally::default();
        for jobs in jobs.chunk_by(|a, b| a.by_tactics == b.by_tactics) {
            let take = |tallies: Vec<Tally>| {
                for tally in tallies {
                    total.merge(&tally);
                    done.results.push(tally);
                    if is_wasteful(&total, control) {
                        done.stopped = Some(Budget::Steps);
                        return ControlFlow::Break(());
                    }
                }
                progress(total.played);
                ControlFlow::Continue(())
            };
            let played = self.programs(jobs[0].by_tactics, control).and_then(|programs| {
                let hire = || JobRunner::new(&self.game, &programs, jobs, control, &watch);
                in_order(0..jobs.len() as u64, control.threads, hire, take)
            });
            match played {
                Err(Error::Budget(budget, _)) if budget.is_interruption() => done.stopped = Some(budget),
                played => played?,
            }
            if done.stopped.is_some() {
                break;
            }
        }
        Ok(done)
    }

    fn programs(&self, by_tactics: bool, control: &Control) -> Result<Arc<Programs>> {
        let mut known = self.programs[usize::from(by_tactics)].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(programs) = &*known {
            return Ok(programs.clone());
        }
        let (mut dealer, mut setup, family) = (self.dealer.clone(), self.setup.clone(), Family::default());
        setup.think.retain(|_| !by_tactics);
        let all = dealer.every_seating();
        let seating = Seating::sample(&mut dealer, &family, all, 0..u64::MAX, &setup, control)?;
        Ok(known.insert(Arc::new(Programs { dealer, setup, family, seating })).clone())
    }
}

/// Whether so many steps have gone on fights that never ended that the work should stop.
pub fn is_wasteful(tally: &Tally, control: &Control) -> bool {
    tally.unfinished.saturating_mul(control.max_steps) >= WASTED_STEPS
}

struct JobRunner<'a> {
    game: &'a Game,
    programs: &'a Programs,
    jobs: &'a [Job],
    control: &'a Control,
    watch: &'a Watch,
    sizer: PieceSizer,
    fighter: Option<Fighter>,
    /// The steps of the piece so far.
    steps: u64,
}

impl Worker for JobRunner<'_> {
    type Piece = Vec<Tally>;

    fn piece_size(&self) -> u64 {
        self.sizer.piece_size()
    }

    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Vec<Tally>> {
        let (limits, jobs) = (Limits { watch: self.watch, unwanted }, self.jobs);
        let (mut sizer, mut tallies) = (std::mem::take(&mut self.sizer), Vec::new());
        self.steps = 0;
        sizer.piece(range, |job| {
            self.watch.check()?;
            tallies.push(self.play(&jobs[job as usize], limits)?);
            Ok(Some(self.steps))
        })?;
        self.sizer = sizer;
        Ok(tallies)
    }
}

impl<'a> JobRunner<'a> {
    fn new(game: &'a Game, programs: &'a Programs, jobs: &'a [Job], control: &'a Control, watch: &'a Watch) -> Self {
        let fighter = programs.seating.as_ref().map(|seating| Fighter::new(seating.program.clone(), control));
        JobRunner { game, programs, jobs, control, watch, sizer: PieceSizer::default(), fighter, steps: 0 }
    }

    fn play(&mut self, job: &Job, limits: Limits<'_>) -> Result<Tally> {
        let (Programs { dealer, setup, family, seating }, control) = (self.programs, self.control);
        let compile =
            |game: &Game| Program::of_lineup(game, setup, control).map(|it| Fighter::new(Arc::new(it), control));
        let open = match (seating, &mut self.fighter) {
            (Some(seating), Some(fighter)) => {
                fighter.patch.clear();
                seating
                    .seats
                    .iter()
                    .zip(&job.deal)
                    .for_each(|(seat, &hero)| fighter.patch.extend(&seat.heroes[hero].0));
                fighter
            }
            (_, fighter) => {
                self.steps += STEPS_TO_BIND;
                match control.within(|| Ok(dealer.try_bind(&job.deal)))? {
                    Ok(game) => fighter.insert(compile(&game.in_family(family))?),
                    Err(mistakes) if self.game.is_unmet_requirement(&mistakes) => {
                        return Ok(Tally { is_illegal: true, ..Tally::default() });
                    }
                    Err(mistakes) => return Err(dealer.blame(&job.deal, &mistakes)),
                }
            }
        };
        let side = |hand: usize| dealer.hands.get(hand).map(|hand| hand.side);
        let sides = Sides { own: dealer.hands[job.hand].side, rival: side(job.hand ^ 1) };
        let (seed, mut total, mut closed) = (setup.seed.unwrap_or_default(), Tally::default(), None::<Fighter>);
        for fight in job.fights.clone() {
            let mut result = open.fight(seed, fight, sides, limits);
            // An open program may word a failure differently. And without a seating, the threads can decide which open
            // program a line-up gets, and so how many steps it takes. The closed program has the last word on both.
            let is_doubtful = match &result {
                Ok(tally) => tally.unfinished > 0 && seating.is_none(),
                Err(error) => !error.is_interruption(),
            };
            if is_doubtful && open.program.is_open {
                let closed = match &mut closed {
                    Some(closed) => closed,
                    closed => closed.insert(compile(&control.within(|| dealer.bind(&job.deal))?)?),
                };
                result = closed.fight(seed, fight, sides, limits);
            }
            let place =
                |error| dealer.in_lineup(error, &job.deal).note(&format!("this was fight {fight} of seed {seed}"));
            total.merge(&result.map_err(place)?);
            if !total.is_random {
                total = total.repeated(job.fights.end - job.fights.start);
                break;
            }
            if is_wasteful(&total, control) {
                break;
            }
        }
        self.steps += std::mem::take(&mut open.steps);
        Ok(total)
    }
}
