//! Finding the edges of positions, on any thread.

mod batch;
mod edge_cache;
mod footprint;
mod fuse;
mod inline;
mod merger;
mod rewards;
mod stretch_credit;

use std::ops::Range;

use turnwright_fight::{Budget, Watch};
use turnwright_machine::{Place, Roll, Stretch};
use turnwright_space::{Arrival, Ending, NodeKind, State};

use self::batch::Expanded;
pub(crate) use self::batch::ExpandedBatch;
use self::edge_cache::EdgeCache;
use self::footprint::Tracer;
use self::fuse::Fuser;
use self::inline::Inliner;
use self::rewards::RewardCache;
use self::stretch_credit::StretchCredit;
use crate::catalogue::{Halt, Pattern, Tables, reward_of, run};
use crate::graph::{Node, Owner, RewardId, START, Target};
use crate::key_maker::KeyMaker;
use crate::restorer::Restorer;
use crate::store::Excerpt;
use crate::{Keys, Pick, Player};

/// How many answers of one position are tried between two looks at the budgets.
pub(crate) const ANSWERS_PER_LOOK: usize = 64;

/// One thread's means of expanding positions.
#[derive(Clone)]
pub(crate) struct Expander<P> {
    state: State,
    /// The fight at its first position, or at its end if it has none.
    start: (State, Arrival),
    player: P,
    watch: Watch,
    rewards: RewardCache,
    edge_cache: Option<EdgeCache>,
    tracer: Tracer,
    fuser: Option<Box<Fuser>>,
    stretch_credit: Option<StretchCredit>,
    inliner: Option<Inliner>,
    key_maker: KeyMaker,
    restorer: Restorer,
    scratch: Scratch,
    /// How many edges to make room for, going by the last batch.
    edges_each: usize,
}

#[derive(Clone, Default)]
struct Scratch {
    /// The position last captured, and how its words rise along a stretch.
    words: Vec<i64>,
    slopes: Vec<i64>,
    stretch: Stretch,
    ending: Ending,
    /// The answers and the pattern of the position that is being expanded.
    answers: Vec<i64>,
    pattern: Pattern,
    /// The reward and the exit of its last edge, if the next outcome may join that edge.
    open_edge: Option<(RewardId, Option<Target>)>,
}

/// Some positions to expand.
pub(crate) struct Task<'a> {
    pub positions: &'a Excerpt,
    pub nodes: Range<usize>,
    /// The rounds begun by each position, in a race.
    pub rounds: &'a (dyn Fn(Node) -> i64 + Sync),
    /// No position is begun once the batch has so many bytes.
    pub usual_bytes: u64,
    /// A position that takes the batch past so many bytes is out of memory.
    pub most_bytes: u64,
}

impl Task<'_> {
    /// Fails if the time is up, or if a batch of so many bytes is too large.
    #[inline]
    pub fn check(&self, watch: &Watch, bytes: u64) -> Result<(), Budget> {
        watch.spent().or((bytes > self.most_bytes).then_some(Budget::Memory)).map_or(Ok(()), Err)
    }
}

/// What an expander reads, and what it has found.
struct Work<'a> {
    tables: Tables<'a>,
    task: &'a Task<'a>,
    batch: ExpandedBatch,
}

impl<P: Player> Expander<P> {
    pub fn new(start: (State, Arrival), player: P, watch: Watch, cache_bytes: usize) -> Expander<P> {
        let (state, short_cuts) = (start.0.clone(), start.0.space().short_cuts);
        let has_edge_cache = short_cuts.edge_cache && state.is_traceable();
        let share = if has_edge_cache { cache_bytes / 8 } else { cache_bytes / 2 };
        let edge_cache = |caches: usize| has_edge_cache.then(|| EdgeCache::holding((cache_bytes - 2 * share) / caches));
        let fuser = short_cuts.fused_rolls.then(|| Fuser::new(&state.space().executable, edge_cache(2))).flatten();
        Expander {
            rewards: RewardCache::new(state.space()),
            edge_cache: edge_cache(1 + usize::from(fuser.is_some())),
            tracer: Tracer::default(),
            fuser,
            inliner: state.bookmark().map(Inliner::new),
            key_maker: KeyMaker::holding(share),
            restorer: Restorer::holding(share),
            stretch_credit: short_cuts.stretches.then(StretchCredit::default),
            scratch: Scratch::default(),
            edges_each: 0,
            state,
            start,
            player,
            watch,
        }
    }

    /// Finds the edges of positions in turn. The batch ends before the first that halts.
    pub fn expand(&mut self, tables: Tables<'_>, task: &Task<'_>) -> (ExpandedBatch, Result<(), Halt>) {
        let keys = Keys::with_capacity(task.nodes.len() * self.edges_each);
        let batch = ExpandedBatch { positions: Vec::with_capacity(task.nodes.len()), keys, ..Default::default() };
        let (mut work, mut result) = (Work { tables, task, batch }, Ok(()));
        for node in task.nodes.clone() {
            let edges = work.batch.keys.len();
            match self.expand_one(node as Node, &mut work) {
                Ok(expanded) => work.batch.positions.push(expanded),
                Err(halt) => {
                    work.batch.truncate(edges);
                    result = Err(halt);
                    break;
                }
            }
            if work.batch.bytes() > task.usual_bytes {
                break;
            }
        }
        self.edges_each = (work.batch.keys.len().div_ceil(work.batch.positions.len().max(1)) + 1).min(ANSWERS_PER_LOOK);
        (work.batch, result)
    }

    #[inline(always)]
    fn expand_one(&mut self, node: Node, work: &mut Work<'_>) -> Result<Expanded, Halt> {
        let (key, layout) = (work.task.positions.key(node), work.tables.layout());
        if let Some(fuser) = self.fuser.as_mut().filter(|_| node != START)
            && fuser.role_at(layout.tag_of(key), layout).leads
        {
            return fuser.get(key, layout, &mut work.batch).map_or_else(|| self.fuse(node, key, work), Ok);
        }
        self.add_edges(node, key, work)
    }

    /// Adds the edges of the answers at a position, which is that of the node or of a follow-up to it.
    #[inline(always)]
    fn add_edges(&mut self, node: Node, key: &[u32], work: &mut Work<'_>) -> Result<Expanded, Halt> {
        let cached = self.edge_cache.as_mut().and_then(|cache| cache.get(key, work.tables.layout(), &mut work.batch));
        cached.map_or_else(|| self.run_moves(node, key, work), Ok)
    }

    /// The same, on the machine.
    #[inline(never)]
    fn run_moves(&mut self, node: Node, key: &[u32], work: &mut Work<'_>) -> Result<Expanded, Halt> {
        let pattern = &mut self.scratch.pattern;
        pattern.runs.clear();
        pattern.inlined.clear();
        (pattern.owner, pattern.roll, self.scratch.open_edge) = (Owner::Chance, None, None);
        let tries_all = if node == START {
            self.state.clone_from(&self.start.0);
            self.add_edge(self.start.1, 1, work)?;
            false
        } else {
            let place = self.restorer.restore(&mut self.state, work.tables.layout(), key, &|| (work.task.rounds)(node));
            self.try_answers(place, work)?
        };
        let Pattern { runs, roll, .. } = &self.scratch.pattern;
        let (expanded, layout) = ((work.tables.shape(&self.scratch.pattern)?, runs.len() as u32), work.tables.layout());
        if let Some(cache) = self.edge_cache.as_mut().filter(|_| tries_all)
            && cache.wants(key, layout, &work.batch, expanded.1)
            && let Some(footprint) = self.tracer.footprint(&mut self.state, &work.tables, (key, expanded.0))
        {
            let may_join = |edge: usize| roll.is_some() && reward_of(runs[edge - 1]) == reward_of(runs[edge]);
            cache.insert(layout, (key, expanded, &footprint), &work.batch, may_join);
        }
        Ok(expanded)
    }

    /// Gives whether its edges are those of every answer, and of no more.
    #[inline]
    fn try_answers(&mut self, place: Place, work: &mut Work<'_>) -> Result<bool, Halt> {
        match self.player.open(&mut self.state)? {
            (NodeKind::Choice(choice), pick) => {
                self.scratch.pattern.owner = Owner::Side { side: choice.side as u32, secrecy: self.state.secrecy() };
                let options = match &pick {
                    None => 0..choice.options,
                    Some(Pick::Pure(option)) => *option..option + 1,
                    Some(Pick::Mixed(weights)) => {
                        return self.try_outcomes(place, Roll::Weighted(weights.to_vec()), work).map(|()| false);
                    }
                };
                let may_inline = options.len() > 1;
                for (nth, option) in options.enumerate() {
                    let arrival = self.take(nth, option as i64, work)?;
                    if !(may_inline && arrival == Arrival::Position && self.try_inlining(work)?) {
                        self.add_edge(arrival, 1, work)?;
                    }
                    self.scratch.open_edge = None;
                }
                Ok(pick.is_none() && self.scratch.pattern.inlined.is_empty())
            }
            (NodeKind::Chance(roll), _) => self.try_outcomes(place, roll, work).map(|()| true),
        }
    }

    fn try_outcomes(&mut self, place: Place, roll: Roll, work: &mut Work<'_>) -> Result<(), Halt> {
        let is_dice = matches!(roll, Roll::Dice { sides: 2.., .. } | Roll::Pool(_) | Roll::Successes { .. });
        let id = work.tables.roll(roll)?;
        self.scratch.pattern.roll = Some(id);
        self.scratch.answers.clone_from(&work.tables.catalogue().outcomes[id as usize].answers);
        let (count, mut done) = (self.scratch.answers.len(), 0);
        if is_dice && self.stretch_credit.as_mut().is_some_and(|credit| credit.favours_stretches(place)) {
            while count - done > 1 {
                done += self.try_stretch(place, (self.scratch.answers[done], count - done), work)?;
            }
        }
        (done..count).try_for_each(|nth| {
            let arrival = self.take(nth, self.scratch.answers[nth], work)?;
            self.add_edge(arrival, 1, work)
        })
    }

    #[inline(always)]
    fn take(&mut self, nth: usize, answer: i64, work: &Work<'_>) -> Result<Arrival, Halt> {
        if nth.is_multiple_of(ANSWERS_PER_LOOK) {
            work.task.check(&self.watch, work.batch.bytes())?;
        }
        Ok(self.state.take(answer)?)
    }

    /// Adds the edges of the first of some outcomes in a row, and gives how many of them that was.
    fn try_stretch(&mut self, from: Place, outcomes: (i64, usize), work: &mut Work<'_>) -> Result<usize, Halt> {
        work.task.check(&self.watch, work.batch.bytes())?;
        let Scratch { stretch, slopes, .. } = &mut self.scratch;
        let most = (work.task.most_bytes as usize / (2 * work.tables.layout().limbs() * size_of::<u32>() + 16)).max(1);
        let arrival = self.state.take_stretch((outcomes.0, outcomes.1.min(most)), stretch, slopes)?;
        self.stretch_credit.iter_mut().for_each(|credit| credit.note(from, stretch));
        let len = stretch.len;
        if len == 1 || slopes.is_empty() {
            self.add_edge(arrival, len, work)?;
            return Ok(len);
        }
        self.add_edge(arrival, 1, work)?;
        let Some((reward, None)) = self.scratch.open_edge else { return Ok(1) };
        let Scratch { words, slopes, pattern, .. } = &mut self.scratch;
        let place = self.state.capture(words)?;
        // The words that the state adds after the machine's are the same all along a stretch.
        slopes.resize(words.len(), 0);
        if !work.tables.layout().pack_more(place, words, slopes, len - 1, &mut work.batch.keys) {
            for _ in 1..len {
                words.iter_mut().zip(&*slopes).for_each(|(word, slope)| *word += slope);
                work.tables.pack(place, words, &mut work.batch.keys)?;
            }
        }
        pattern.runs.extend(std::iter::repeat_n(run(reward, 1), len - 1));
        Ok(len)
    }

    /// Adds the edge of so many answers to where the state is, or joins them to the last if that is the same way.
    #[inline(always)]
    fn add_edge(&mut self, arrival: Arrival, answers: usize, work: &mut Work<'_>) -> Result<(), Halt> {
        let reward = self.rewards.of(&self.state, &mut work.tables)?;
        let exit = if arrival == Arrival::Position {
            self.key_maker.add(&mut self.state, &mut work.tables, &mut work.batch.keys)?;
            None
        } else {
            work.batch.keys.push(&[]);
            Some(self.exit(arrival, work)?)
        };
        let ExpandedBatch { keys, exits, .. } = &mut work.batch;
        let is_alike = self.scratch.open_edge.replace((reward, exit)) == Some((reward, exit));
        match self.scratch.pattern.runs.last_mut() {
            Some(last) if is_alike && keys.ends_in_a_repeat() => {
                *last += run(0, answers);
                keys.truncate(keys.len() - 1);
            }
            _ => {
                exits.extend(exit.map(|exit| (keys.len() - 1, exit)));
                self.scratch.pattern.runs.push(run(reward, answers));
            }
        }
        Ok(())
    }

    fn exit(&mut self, arrival: Arrival, work: &mut Work<'_>) -> Result<Target, Halt> {
        if arrival == Arrival::Unfinished {
            return Ok(Target::UNKNOWN);
        }
        self.state.read_ending(&mut self.scratch.ending);
        work.tables.ending(&self.scratch.ending)
    }
}
