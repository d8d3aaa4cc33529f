//! Every combination of some values.

use std::ops::{ControlFlow, Range};

use serde_json::Value;
use turnwright_fight::words::thousands;
use turnwright_fight::{Budget, Control, Error, Named, Progress, Result};
use turnwright_rules::{Game, Think};
use turnwright_tables::CsvWriter;

use super::axis::{check_distinct, count_points};
use super::figures::{Figure, bare_words, field, usual_columns};
use super::{Ask, Axis, Reply, Settings, Study};
use crate::tasks::{Done, Executor, Task, delegate, numbered, span};
use crate::{AxisValues, Point, Sweep};

/// Every point's whole answer is kept.
const MAX_POINTS: u64 = 250_000;

/// The points of a sweep, and what to show of each.
#[derive(Clone, Debug)]
pub struct Grid {
    axes: Vec<Axis>,
    show: Vec<String>,
    points: u64,
    /// The sides whose line-ups are its last two axes, if those are matchups.
    seats: Option<[String; 2]>,
    /// The values of the first axis, if that is of playouts and not of a param.
    playouts: Vec<u64>,
}

/// A question at one level of skill.
struct Thinking<'a>(&'a dyn Ask, u64);

impl Ask for Thinking<'_> {
    fn ask(&self, game: &Game, control: &Control) -> Result<Reply> {
        self.0.ask_thinking(self.1, game, control)
    }

    fn is_light(&self) -> bool {
        self.0.is_light()
    }
}

impl Grid {
    /// `show` lists fields of the answer, or expressions over them. If it is empty, the usual ones are shown.
    pub fn new(axes: Vec<Axis>, show: Vec<String>) -> Result<Grid> {
        check_distinct(&axes)?;
        let points = count_points(&axes);
        if points > MAX_POINTS {
            let (points, most) = (thousands(points), thousands(MAX_POINTS));
            let help = "take larger steps, as in NAME=0..1000:50";
            return Err(Error::BadInput(format!(
                "the grid has {points} points, and the limit is {most}\nhelp: {help}"
            )));
        }
        Ok(Grid { axes, show, points, seats: None, playouts: Vec::new() })
    }

    /// The same, where its last two axes are the same teams for each of these sides.
    #[doc(hidden)]
    pub fn with_seats(self, seats: Option<[String; 2]>) -> Grid {
        Grid { seats, ..self }
    }

    /// The same grid at each level of skill, which becomes its first axis, `think`. A level is the playouts for a
    /// choice, where 0 is to follow tactics. It is for the sides that think in the question, or else for the first.
    pub fn thinking(self, playouts: &[u64]) -> Result<Grid> {
        if playouts.is_empty() {
            return Ok(self);
        }
        if playouts.iter().any(|&playouts| playouts > Think::MAX_PLAYOUTS) {
            return Err(Error::BadInput(format!(
                "a choice may have at most {} playouts",
                thousands(Think::MAX_PLAYOUTS)
            )));
        }
        let levels = Axis::listed("think", playouts.iter().map(u64::to_string))?;
        let axes = [levels].into_iter().chain(self.axes).collect();
        Ok(Grid { playouts: playouts.into(), ..Grid::new(axes, self.show)? })
    }

    /// How many points it has.
    pub fn points(&self) -> u64 {
        self.points
    }

    /// Asks at every point.
    #[doc(hidden)]
    pub fn sweep(&self, study: Study<'_>, executor: Option<&dyn Executor>) -> Result<Sweep> {
        let ask = |points: &[Task]| Ok(Done { results: self.ask(study, span(points))?, stopped: None });
        let Done { results: mut replies, stopped } = delegate(executor, &numbered(self.points as usize), ask)?;
        replies.extend(stopped.map(|_| Reply { json: Value::Null, stopped }));
        self.assemble(study, replies)
    }

    /// Fails if its first or last point is no game, so that a wrong name or bound shows before any work.
    #[doc(hidden)]
    pub fn check(&self, study: Study<'_>) -> Result<()> {
        [self.points - 1, 0].into_iter().try_for_each(|point| study.variant(&self.settings(point)).map(drop))
    }

    /// Asks at some of the points. If the work is cancelled or its time is up, the last reply says so.
    #[doc(hidden)]
    pub fn ask(&self, study: Study<'_>, points: Range<u64>) -> Result<Vec<Reply>> {
        let points = points.start.min(self.points)..points.end.clamp(points.start.min(self.points), self.points);
        // A wrong name, bound or figure should show at once, and not after an hour's work.
        study.variant(&self.settings(self.points - 1))?;
        let (words, shown) = (bare_words(&study.variant(&self.settings(0))?), self.shown());
        study.sample(self.samples().map(|point| self.settings(point)));
        let (mut replies, mut mistake) = (Vec::new(), None);
        let total = Some(points.end - points.start);
        let (watch, per_level) = (study.control.watch(), self.points / self.playouts.len().max(1) as u64);
        let (mut next, mut stopped) = (points.start, None);
        while next < points.end && stopped.is_none() && mistake.is_none() {
            let level = next / per_level;
            let part = next..points.end.min((level + 1) * per_level);
            next = part.end;
            let thinking = self.playouts.get(level as usize).map(|&playouts| Thinking(study.ask, playouts));
            let study = Study { ask: thinking.as_ref().map_or(study.ask, |thinking| thinking), ..study };
            let take = |reply: Reply| {
                mistake = shown.iter().find_map(|figure| figure.of(&reply.json, &words).err());
                replies.push(reply);
                study.control.report(Progress::new("points", replies.len() as u64, total));
                if mistake.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            stopped = study.each(part, &watch, &|point| self.settings(point), take)?;
        }
        replies.extend(stopped.map(|_| Reply { json: Value::Null, stopped }));
        mistake.map_or(Ok(replies), Err)
    }

    /// Puts together the replies at its first points, in order, into the answer of `sweep`.
    #[doc(hidden)]
    pub fn assemble(&self, study: Study<'_>, mut replies: Vec<Reply>) -> Result<Sweep> {
        // A share that was cut short lacks its last points, so those of the next would be out of place.
        let cut = replies.iter().position(|reply| reply.stopped.is_some_and(Budget::is_interruption));
        replies.truncate(cut.map_or(usize::MAX, |cut| cut + 1));
        let game: Game = study.variant(&self.settings(0))?;
        let (words, shown) = (bare_words(&game), self.shown());
        let usual = if shown.is_empty() { usual_columns(replies.iter().map(|reply| &reply.json)) } else { Vec::new() };
        let columns: Vec<String> =
            shown.iter().map(|figure| figure.text.clone()).chain(usual.iter().map(|path| path.join("."))).collect();
        let figures = replies.iter().map(|Reply { json, .. }| {
            let values = shown
                .iter()
                .map(|figure| figure.of(json, &words))
                .chain(usual.iter().map(|path| Ok(field(json, path))));
            columns.iter().zip(values).map(|(name, value)| Ok((name.as_str(), value?))).collect()
        });
        let figures = figures.collect::<Result<Vec<Named<Value>>>>()?;
        let stopped = replies.iter().rev().find_map(|reply| reply.stopped);
        let axis = |axis: &Axis| AxisValues {
            name: axis.name.clone(),
            values: (0..axis.count()).map(|index| axis.value(index)).collect(),
        };
        let point = |((point, reply), figures): ((u64, Reply), _)| Point {
            at: self.coordinates(point).map(|(axis, index)| (axis.name.as_str(), axis.value(index))).collect(),
            figures,
            result: reply.json,
            stopped: reply.stopped,
        };
        let sweep = Sweep {
            matchups: None,
            axes: self.axes.iter().map(axis).collect(),
            columns,
            varies_skill: !self.playouts.is_empty(),
            seed: replies.iter().find_map(Reply::seed),
            partial: stopped.is_some() || (replies.len() as u64) < self.points,
            stopped,
            points: (0..self.points).zip(replies).zip(figures).map(point).collect(),
        };
        Ok(Sweep { matchups: self.seats.as_ref().and_then(|seats| crate::Matchups::of(&sweep, seats)), ..sweep })
    }

    /// Points along each axis from the first point, and the last point.
    fn samples(&self) -> impl Iterator<Item = u64> {
        let strides = self.axes.iter().scan(self.points, |stride, axis| {
            *stride /= axis.count();
            Some((axis, *stride))
        });
        strides.flat_map(|(axis, stride)| axis.samples().map(move |index| index * stride)).chain([self.points - 1])
    }

    fn shown(&self) -> Vec<Figure> {
        self.show.iter().map(|text| Figure::new("show", text)).collect()
    }

    fn coordinates(&self, point: u64) -> impl Iterator<Item = (&Axis, u64)> {
        self.axes.iter().scan(self.points, move |stride, axis| {
            *stride /= axis.count();
            Some((axis, point / *stride % axis.count()))
        })
    }

    fn settings(&self, point: u64) -> Settings<'_> {
        let params = self.coordinates(point).skip(usize::from(!self.playouts.is_empty()));
        params.map(|(axis, index)| (axis.name.as_str(), axis.text(index))).collect()
    }
}

impl Sweep {
    /// A row for each point. No cell can turn into a formula, and fractions are decimals, which can't turn into dates.
    pub fn to_csv(&self) -> String {
        let mut csv = CsvWriter::default();
        self.sheet().for_each(|row| csv.row(row));
        csv.finish()
    }

    /// The cells of its CSV: the heads, and then each point.
    #[doc(hidden)]
    pub fn sheet(&self) -> impl Iterator<Item = Vec<String>> {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => match text.parse::<turnwright_number::Number>() {
                Ok(number) if text.contains('/') => number.to_f64().to_string(),
                _ => text.clone(),
            },
            other => other.to_string(),
        };
        let last = self.partial.then(|| "stopped".to_owned());
        let heads = self.axes.iter().map(|axis| &axis.name).chain(&self.columns).cloned().chain(last).collect();
        let rows = self.points.iter().map(move |point| {
            let at = point.at.iter().map(|(_, value)| cell(&serde_json::json!(value)));
            let stopped = self.partial.then(|| cell(&serde_json::json!(point.stopped)));
            at.chain(point.figures.iter().map(|(_, figure)| cell(figure))).chain(stopped).collect()
        });
        std::iter::once(heads).chain(rows)
    }
}
