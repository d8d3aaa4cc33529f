//! Reads a sweep of teams against teams as scores over both seats.

use serde_json::Value;

use crate::intervals::Z;
use crate::{Matchups, Sweep, number};

/// Exact answers that are worked out in floats may be this far from even.
const ROUNDING: f64 = 1e-6;

impl Matchups {
    /// It is `None` unless the sweep's only axes are the line-ups of `sides`, and every point says who wins.
    pub(crate) fn of(sweep: &Sweep, sides: &[String; 2]) -> Option<Matchups> {
        let [axis, _] = &sweep.axes[..] else { return None };
        let (count, points) = (axis.values.len(), sweep.points.iter().map(|point| &point.result));
        let first_scores: Vec<f64> = points.clone().map(|result| first_score(result, sides)).collect::<Option<_>>()?;
        if sweep.partial || first_scores.len() != count * count {
            return None;
        }
        let score = |team: usize, rival: usize| {
            0.5 + (first_scores[team * count + rival] - first_scores[rival * count + team]) / 2.0
        };
        let mean = |sum: f64| sum / first_scores.len() as f64;
        // The points share their dice, so their errors may all point one way.
        let reach = mean(points.zip(&first_scores).map(|(result, &score)| reach(result, score)).sum());
        let first_seat = mean(first_scores.iter().sum());
        let lead = first_seat - 0.5;
        Some(Matchups {
            teams: axis.values.iter().map(ToString::to_string).collect(),
            scores: (0..count).map(|team| (0..count).map(|rival| score(team, rival)).collect()).collect(),
            sides: sides.clone(),
            first_seat,
            interval: [(first_seat - reach).max(0.0), (first_seat + reach).min(1.0)],
            advantage: (lead.abs() > reach + ROUNDING).then(|| sides[usize::from(lead < 0.0)].clone()),
        })
    }
}

/// What the first side scores in the answer of `sim`, `odds`, `versus` or `run`.
fn first_score(result: &Value, sides: &[String; 2]) -> Option<f64> {
    let figure = |value: &Value| value.as_f64().or_else(|| Some(number(value.as_str()?).ok()?.to_f64()));
    let [first, second] = match result {
        _ if result.get("opening").is_some() => return figure(&result["value"]),
        _ if result.get("status").is_some() => return None,
        _ if let Some(win) = result.get("win") => [figure(&win[&sides[0]])?, figure(&win[&sides[1]])?],
        _ => sides.each_ref().map(|side| f64::from(result["winner"] == *side)),
    };
    result.is_object().then_some(0.5 + (first - second) / 2.0)
}

/// How far luck may have moved a score. One fight with dice could have gone either way.
fn reach(result: &Value, score: f64) -> f64 {
    let fights = result["fights"].as_f64().unwrap_or(1.0);
    // Two more wins and losses keep a width where one side won every fight.
    let share = (score * fights + 2.0) / (fights + 4.0);
    if result["seed"].is_null() { 0.0 } else { Z * (share * (1.0 - share) / fights).sqrt() }
}
