//! Two versions of a game, on the same random line-ups and dice.
//!
//! The line-ups are run in blocks. Blocks are independent, so the scatter of their differences gives intervals that
//! allow for the luck of the line-ups as well as that of the dice.

use std::collections::HashMap;
use std::sync::Arc;

use turnwright_fight::{Control, Error, Named, Progress, Result};
use turnwright_rules::Game;

use super::paired::Pairing;
use crate::batch::fallback::Fallback;
use crate::batch::schedule::{Prepared, Schedule, hire};
use crate::batch::{Batch, add_up, blocks};
use crate::intervals::Z;
use crate::significance::mark_clear;
use crate::tasks::{Executor, Task, delegate, each_task, kept};
use crate::{Changes, Comparison, Difference, HeroShift, Shift, Simulation, Sums};

/// How many blocks a batch is cut into.
const BLOCKS: u64 = 128;

/// A figure in one block of one version: its mean, and how many fights that is over.
type Sample = (f64, f64);

pub fn compare(
    games: [&Game; 2],
    batch: &Batch,
    each: u64,
    control: &Control,
    executor: Option<&dyn Executor>,
) -> Result<Comparison> {
    if batch.precision.is_some() {
        return Err(Error::bad_input("a comparison with random line-ups needs a number of fights, and no precision"));
    }
    let prepare = |game| Prepared::new(game, batch, control).map(Arc::new);
    let prepared = kept(executor, || Ok([prepare(games[0])?, prepare(games[1])?]))?;
    let schedules = prepared.each_ref().map(|prepared| Schedule::of(prepared.clone(), batch, control));
    Pairing::new(&schedules[0].program.identity, &schedules[1].program.identity)?;
    let run_block = |block: &Task, control: &Control| {
        let batch = Batch { fights: block[0]..block[1], ..batch.clone() };
        let [before, after] = [0, 1].map(|version| {
            let schedule = &schedules[version];
            let hire_closed = schedule.is_open().then_some(|| schedule.closed().map(hire));
            let mut sums: Sums = add_up(&batch, control, || Fallback::new(|| hire(schedule), hire_closed))?;
            sums.lineups.names = schedule.heroes();
            sums.stopped.map_or(Ok(sums), |budget| Err(Error::from(budget)))
        });
        Ok([before?, after?])
    };
    let done = delegate(executor, &blocks(&batch.fights, each, BLOCKS), |blocks| {
        let (start, size) = (batch.fights.start, batch.fights.end - batch.fights.start);
        let report =
            |done: u64| control.report(Progress::new("fights", blocks[done as usize - 1][1] - start, Some(size)));
        each_task(blocks, control.threads, control, report, run_block)
    })?;
    let summaries: Vec<[Simulation; 2]> = done.results.iter().map(|both| both.each_ref().map(Sums::summary)).collect();
    let totals = done.results.into_iter().reduce(|mut totals, block| {
        totals.iter_mut().zip(block).for_each(|(total, sums)| total.absorb(sums));
        totals
    });
    let no_fights = || done.stopped.map_or(Error::bad_input("a batch needs at least one fight"), Error::from);
    let [before, after] = totals.ok_or_else(no_fights)?.map(|sums| Sums { stopped: done.stopped, ..sums }.summary());

    let difference = |stake: u64, of: &dyn Fn(&Simulation) -> Option<Sample>| {
        let samples: Vec<_> =
            summaries.iter().map(|both| both.each_ref().map(|it| of(it).unwrap_or_default())).collect();
        shift(&samples, stake as f64).map(|shift| Difference::new(shift.change, shift.interval, None))
    };
    let win = |side| difference(each, &|sim| Some((*sim.win.get(side)?, sim.fights as f64)));
    let mean =
        |name| difference(0, &|sim| Some(((*sim.mean.get(name)?)?, (sim.fights - sim.counts.unfinished) as f64)));
    Ok(Comparison {
        fights: before.fights,
        win: before.win.iter().filter_map(|(side, _)| Some((side, win(side)?))).collect::<Named<_>>(),
        draw: difference(each, &|sim| Some((sim.draw, sim.fights as f64))).ok_or_else(no_fights)?,
        mean: before.mean.iter().filter_map(|(name, _)| Some((name, mean(name)?))).collect::<Named<_>>(),
        changes: Changes::default(),
        heroes: heroes(&after, &summaries, each),
        seed: before.seed.or(after.seed),
        partial: done.stopped.is_some(),
        stopped: done.stopped,
        before,
        after,
    })
}

/// The heroes that both versions drew.
fn heroes(after: &Simulation, summaries: &[[Simulation; 2]], each: u64) -> Vec<HeroShift> {
    let mut samples: HashMap<&str, Vec<[Sample; 2]>> = HashMap::new();
    for (block, both) in summaries.iter().enumerate() {
        for (version, rank) in (0..2).flat_map(|version| both[version].ranking.iter().map(move |it| (version, it))) {
            let blocks = samples.entry(&rank.hero).or_insert_with(|| vec![Default::default(); summaries.len()]);
            blocks[block][version] = (rank.win, rank.fights as f64);
        }
    }
    let heroes = after.ranking.iter().filter_map(|rank| {
        let shift = shift(samples.get(&*rank.hero)?, each as f64)?;
        let label = (rank.name != rank.hero).then(|| rank.name.clone());
        Some(HeroShift { hero: rank.hero.clone(), label, fights: rank.fights, shift })
    });
    let mut heroes: Vec<HeroShift> = heroes.collect();
    mark_clear(heroes.iter_mut().map(|hero| &mut hero.shift));
    heroes.sort_by(|a, b| b.shift.change.total_cmp(&a.shift.change));
    heroes
}

/// The difference of two ratios, with the delta method's variance. It holds even if the versions drew other line-ups.
///
/// As in Bonett and Price's interval, it counts one more gain and one more loss, each of `stake` wins. So a change in
/// only a few line-ups is never clear.
fn shift(blocks: &[[Sample; 2]], stake: f64) -> Option<Shift> {
    let fights = [0, 1].map(|version| blocks.iter().map(|block| block[version].1).sum::<f64>());
    if fights.contains(&0.0) {
        return None;
    }
    let means = [0, 1].map(|at| blocks.iter().map(|block| block[at].0 * block[at].1).sum::<f64>() / fights[at]);
    let residual = |block: &[Sample; 2], at: usize| (block[at].0 - means[at]) * block[at].1 / fights[at];
    let scatter: f64 = blocks.iter().map(|block| (residual(block, 1) - residual(block, 0)).powi(2)).sum();
    let count = blocks.iter().filter(|block| block[0].1 + block[1].1 > 0.0).count() as f64;
    let change = means[1] - means[0];
    let prior = 2.0 * (stake / fights[0].min(fights[1])).powi(2);
    let reach = Z * (scatter * count / (count - 1.0).max(1.0) + prior).sqrt();
    Some(Shift::new(means[0], means[1], [change - reach, change + reach]))
}
