//! Making a follow-up roll a part of the roll before it, and no position.

use std::iter::zip;
use std::sync::Arc;

use foldhash::HashMap;
use turnwright_machine::{Executable, FollowUpRole, FollowUps, Place};

use super::batch::{Expanded, ExpandedBatch};
use super::edge_cache::EdgeCache;
use super::footprint::{Course, Footprint};
use super::merger::Merger;
use super::{Expander, Work};
use crate::Player;
use crate::catalogue::{Fusion, Halt, reward_of};
use crate::graph::Node;
use crate::store::{KeyLayout, masked_hash};

/// Once a fused roll has so many outcomes, its other follow-ups stay positions. That keeps shapes small.
const MOST_OUTCOMES: usize = 256;

#[derive(Clone)]
pub(super) struct Fuser {
    executable: Arc<Executable>,
    follow_ups: FollowUps,
    /// By the tag of the place.
    roles: Vec<Option<FollowUpRole>>,
    cache: Option<EdgeCache>,
    /// The edges of the first roll.
    first: ExpandedBatch,
    merger: Merger,
    fusion: Fusion,
}

impl Fuser {
    /// `None` if the program has no follow-up rolls.
    pub fn new(executable: &Arc<Executable>, cache: Option<EdgeCache>) -> Option<Box<Fuser>> {
        let (follow_ups, (roles, first, merger, fusion)) = (FollowUps::of(executable)?, Default::default());
        Some(Box::new(Fuser { executable: executable.clone(), follow_ups, roles, cache, first, merger, fusion }))
    }

    /// Adds the edges of a roll and its follow-ups to a batch, if they are cached.
    #[inline(always)]
    pub fn get(&mut self, key: &[u32], layout: &KeyLayout, batch: &mut ExpandedBatch) -> Option<Expanded> {
        self.cache.as_mut()?.get(key, layout, batch)
    }

    #[inline]
    pub fn role_at(&mut self, tag: usize, layout: &KeyLayout) -> FollowUpRole {
        self.roles.resize(self.roles.len().max(tag + 1), None);
        *self.roles[tag].get_or_insert_with(|| self.follow_ups.at(&self.executable, layout.place_of(tag)))
    }

    fn is_follow_up(&mut self, edge: usize, layout: &KeyLayout) -> bool {
        let is_exit = self.first.exits_from(edge).first().is_some_and(|exit| exit.0 == edge);
        !is_exit && self.role_at(layout.tag_of(self.first.keys.get(edge)), layout).follows
    }
}

impl<P: Player> Expander<P> {
    /// Adds the edges of a roll together with its follow-ups.
    #[inline(never)]
    pub(super) fn fuse(&mut self, node: Node, key: &[u32], work: &mut Work<'_>) -> Result<Expanded, Halt> {
        let mut fuser = self.fuser.take().expect("only a fuser finds follow-ups");
        let expanded = self.fuse_with(&mut fuser, node, key, work);
        self.fuser = Some(fuser);
        expanded
    }

    fn fuse_with(&mut self, fuser: &mut Fuser, node: Node, key: &[u32], work: &mut Work<'_>) -> Result<Expanded, Halt> {
        let start = work.batch.keys.len();
        let unfused @ (first, edges) = self.add_edges(node, key, work)?;
        fuser.first.truncate(0);
        fuser.first.add_edges(&work.batch, start);
        if !(0..edges as usize).any(|edge| fuser.is_follow_up(edge, work.tables.layout())) {
            return Ok(unfused);
        }
        work.batch.truncate(start);
        fuser.merger.clear();
        fuser.fusion.begin(first);
        for edge in 0..edges as usize {
            let is_fused = fuser.fusion.edges.len() < MOST_OUTCOMES && fuser.is_follow_up(edge, work.tables.layout());
            let Fuser { first: first_edges, merger, fusion, .. } = fuser;
            let second = is_fused.then(|| self.add_edges(node, first_edges.keys.get(edge), work)).transpose()?;
            let runs = |shape| &work.tables.catalogue().pattern(shape).runs;
            let reward = reward_of(runs(first)[edge]);
            match second {
                Some((second, _)) => {
                    let rewards = runs(second).iter().map(|&run| (reward, Some(reward_of(run))));
                    merger.add((&work.batch, start..work.batch.keys.len()), rewards, &mut fusion.edges);
                }
                None => merger.add((first_edges, edge..edge + 1), [(reward, None)].into_iter(), &mut fusion.edges),
            }
            fusion.seconds.push(second.map(|(shape, _)| shape));
            work.batch.truncate(start);
        }
        let expanded = (work.tables.fused_shape(&fuser.fusion)?, fuser.merger.edges.keys.len() as u32);
        work.batch.add_edges(&fuser.merger.edges, 0);
        let layout = work.tables.layout();
        if fuser.cache.as_mut().is_some_and(|cache| cache.wants(key, layout, &work.batch, expanded.1))
            && let (Some(footprint), Some(cache)) = (self.fused_footprint(fuser, key, work), &mut fuser.cache)
        {
            cache.insert(layout, (key, expanded, &footprint), &work.batch, |_| false);
        }
        Ok(expanded)
    }

    /// That of the position which has just been fused. Its courses include those to the follow-ups.
    #[cold]
    fn fused_footprint(&mut self, fuser: &Fuser, key: &[u32], work: &Work<'_>) -> Option<Footprint> {
        let mut trace = |position| self.tracer.footprint(&mut self.state, &work.tables, position);
        let first = trace((key, fuser.fusion.first))?;
        let (mut seconds, mut fused) = (Vec::new(), Footprint { read: first.read, ..Footprint::default() });
        for (edge, shape) in fuser.fusion.seconds.iter().enumerate() {
            let second =
                if let Some(shape) = shape { Some(trace((fuser.first.keys.get(edge), *shape))?) } else { None };
            let is_read = |copy: &&(usize, usize)| second.as_ref().is_some_and(|second| second.reads(copy.0));
            fused.read |= first.course_of(edge).copies.iter().filter(is_read).fold(0, |bits, copy| bits | 1 << copy.1);
            seconds.push(second);
        }
        let (mut outcomes, mut met) = (fuser.fusion.edges.iter().map(|&edge| edge as usize), Vec::new());
        for (edge, second) in seconds.iter().enumerate() {
            let mut via = first.course_of(edge).clone();
            via.copies.retain(|copy| !fused.reads(copy.1));
            let mut courses = vec![fused.index_of(&via)];
            if let Some(second) = second {
                met.push((fuser.first.keys.get(edge), courses[0]));
                let source =
                    |&(to, middle): &(usize, usize)| Some((to, via.copies.iter().find(|it| it.0 == middle)?.1));
                let onward =
                    |it: &Course| Course { place: it.place, copies: it.copies.iter().filter_map(source).collect() };
                let indices: Vec<_> = second.courses.iter().map(|course| fused.index_of(&onward(course))).collect();
                courses = second.edges.iter().map(|&course| indices[course]).collect();
            }
            for (course, edge) in zip(courses, &mut outcomes) {
                fused.edges.resize(fused.edges.len().max(edge + 1), course);
                met.push((fuser.merger.edges.keys.get(edge), course));
            }
        }
        stay_apart(work.tables.layout(), &fused.courses, &met).then_some(fused)
    }
}

/// Whether keys with different courses differ in more than their copies. Then the same outcomes are one edge, whatever
/// the words that are copied.
fn stay_apart(layout: &KeyLayout, courses: &[Course], keys: &[(&[u32], usize)]) -> bool {
    let steady = |place: Place| -> Vec<u32> {
        let copies = courses.iter().filter(|course| course.place == Some(place)).flat_map(|course| &course.copies);
        layout.mask_of(place, copies.map(|copy| copy.0)).into_iter().map(|bits| !bits).collect()
    };
    let masks: Vec<_> = courses.iter().map(|course| course.place.map(steady).unwrap_or_default()).collect();
    let mut seen = HashMap::default();
    keys.iter().all(|&(key, course)| *seen.entry(masked_hash(key, &masks[course])).or_insert(course) == course)
}
