//! Which words of a position its moves read, and which they only copy.

use std::ops::RangeInclusive;
use std::sync::Arc;

use turnwright_machine::{Landing, Place, Trace};
use turnwright_space::State;

use crate::catalogue::{Tables, length_of};
use crate::graph::ShapeId;

/// Every position at one place that agrees on the words `read` has the same edges, but for the words that they copy.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Footprint {
    /// A bit for each word.
    pub read: u64,
    /// No two are the same.
    pub courses: Vec<Course>,
    /// The course of each edge.
    pub edges: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Course {
    /// Where it leads, unless to an ending.
    pub place: Option<Place>,
    /// Each word there that is a copy, and the word that it is a copy of.
    pub copies: Vec<(usize, usize)>,
}

impl Footprint {
    pub fn reads(&self, word: usize) -> bool {
        self.read >> word & 1 == 1
    }

    pub fn course_of(&self, edge: usize) -> &Course {
        &self.courses[self.edges[edge]]
    }

    /// The index of a course, which is added if it is new.
    pub fn index_of(&mut self, course: &Course) -> usize {
        self.courses.iter().rposition(|known| known == course).unwrap_or_else(|| {
            self.courses.push(course.clone());
            self.courses.len() - 1
        })
    }
}

/// Finds footprints by tracing every answer of a position.
#[derive(Clone, Default)]
pub(super) struct Tracer {
    /// The latest at each place, by its tag.
    latest: Vec<Option<Traced>>,
    trace: Trace,
}

#[derive(Clone)]
struct Traced {
    shape: ShapeId,
    /// The values of each word for which every answer goes the same way.
    ranges: Vec<RangeInclusive<i64>>,
    footprint: Arc<Footprint>,
}

impl Tracer {
    /// That of a position whose shape has an edge for every answer, and no more. `None` if it can't be told.
    pub fn footprint(
        &mut self,
        state: &mut State,
        tables: &Tables<'_>,
        (key, shape): (&[u32], ShapeId),
    ) -> Option<Arc<Footprint>> {
        let (tag, mut words) = (tables.layout().tag_of(key), Vec::new());
        let position = (tables.layout().unpack(key, &mut words), words.as_slice());
        self.latest.resize(self.latest.len().max(tag + 1), None);
        let holds = |traced: &Traced| {
            traced.shape == shape && traced.ranges.iter().zip(&words).all(|(range, word)| range.contains(word))
        };
        let earlier = self.latest[tag].take().filter(holds);
        debug_assert!(earlier.as_ref().is_none_or(|earlier| {
            self.trace_answers(state, tables, position, shape).is_some_and(|now| now.footprint == earlier.footprint)
        }));
        let traced = earlier.or_else(|| self.trace_answers(state, tables, position, shape))?;
        Some(self.latest[tag].insert(traced).footprint.clone())
    }

    fn trace_answers(
        &mut self,
        state: &mut State,
        tables: &Tables<'_>,
        position @ (_, words): (Place, &[i64]),
        shape: ShapeId,
    ) -> Option<Traced> {
        let (pattern, mut footprint) = (tables.catalogue().pattern(shape), Footprint::default());
        let outcomes = pattern.roll.map(|roll| &tables.catalogue().outcomes[roll as usize].answers);
        let mut answers = (0..).map(|nth| outcomes.map_or(nth as i64, |outcomes| outcomes[nth]));
        let (mut rooms, mut landed) = (vec![i64::MIN..=i64::MAX; words.len()], Vec::new());
        let mut course = Course { place: None, copies: Vec::new() };
        for (edge, &run) in pattern.runs.iter().enumerate() {
            for answer in answers.by_ref().take(length_of(run)) {
                course.copies.clear();
                course.place = match state.trace(position, answer, &mut self.trace, &mut landed)? {
                    Landing::At(place) => {
                        // Any other follower was added to, so its word is read and can't differ.
                        course
                            .copies
                            .extend(self.trace.followers.iter().filter(|&&(to, from)| landed[to] == words[from]));
                        Some(place)
                    }
                    Landing::End => {
                        state.space().read_traced_ending(state.machine(), &mut self.trace);
                        None
                    }
                };
                footprint.read |= self.trace.read;
                self.trace.narrow_rooms(&mut rooms);
                let index = footprint.index_of(&course);
                footprint.edges.resize(edge + 1, index);
                // Answers that are one edge here, though they copy different words, may be two elsewhere.
                if footprint.edges[edge] != index {
                    return None;
                }
            }
        }
        let ranges = rooms.iter().zip(words).map(|(room, word)| word + room.start()..=word + room.end()).collect();
        Some(Traced { shape, ranges, footprint: Arc::new(footprint) })
    }
}
