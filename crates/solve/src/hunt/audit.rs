//! For tests: hunts for a counter-example to what is proved from the rules, as if the game had declared it.
//!
//! A false lemma seldom changes the answer from the start of a small fight. This tries it on every position.

use turnwright_explore::Meter;
use turnwright_fight::{Control, Result, Setup};
use turnwright_rules::Game;

use super::distances::Distances;
use crate::problem::{self, Problem};
use crate::pruning::{Bound, Prover, axes};
use crate::{Lemma, Question};

/// The lemmas that were proved for a question.
#[derive(Debug, Default)]
pub struct Audit {
    /// All of them.
    pub proved: Vec<Lemma>,
    /// Those that are false, alone or together. There should never be one.
    pub refuted: Vec<Lemma>,
}

/// Proves what it can for a question with seeded dice, and tests that on as many positions as the budgets allow.
pub fn audit(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Audit> {
    let (meter, question) = (Meter::new(control), Question { exhaustive: true, ..question.clone() });
    problem::space(game, setup, &question, control)?.search(|space| {
        let (problem, mut audit) = (Problem::new(space, &question, &meter)?, Audit::default());
        if !problem.criteria[0].never_falls {
            return Ok(audit);
        }
        let distances = Distances::of(&problem)?;
        let prover = Prover::new(&problem, distances.search.explorer().start().clone());
        let mut note = |lemmas: Vec<Lemma>, is_refuted: bool| {
            audit.refuted.extend(lemmas.iter().filter(|_| is_refuted).cloned());
            audit.proved.extend(lemmas);
        };
        if let Ok(orders) = prover.orders(Prover::MOST_WORK) {
            note(prover.describe_orders(&orders), distances.find_pair(axes(&orders)).is_some());
        }
        if let Ok(gauges) = prover.lower_bound(Prover::MOST_WORK) {
            let lemma = prover.describe_bound(&gauges);
            note(vec![lemma], distances.find_shortfall(&mut Bound::new(space, gauges)).is_some());
        }
        Ok(audit)
    })
}
