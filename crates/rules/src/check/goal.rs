//! Checks the formula of a search's goal.

use turnwright_syntax::ast::{Expr, ExprKind};
use turnwright_syntax::{Mistake, Mistakes, Source};

use super::language::{Frame, Local};
use super::types::Type;
use super::{Checked, Checker, Stage};
use crate::file::{Formula, Mode};
use crate::world::World;

/// The engine's own reasons for an ending, which a goal may write without quotes.
pub(crate) const REASONS: [&str; 5] = ["last_side_standing", "tie", "stalemate", "max_rounds", "out_of_script"];

/// Those of `win` and `draw`, when a script gives none.
const DEFAULT_REASONS: [&str; 2] = ["victory", "draw"];

pub(crate) fn check_goal(world: &World, checked: &Checked, goal: &str) -> Result<(), Mistakes> {
    let goal = Formula::parse(goal, &Source::whole("--goal", goal), Mode::Pure)?;
    let mut checker = Checker::new(world);
    checker.context.stage = Stage::Ending;
    let reasons = REASONS.into_iter().map(|reason| Local::fixed(reason, Type::spelt(reason)));
    let ending = [Local::fixed("winner", Type::Side), Local::fixed("reason", Type::NAME)];
    let met = checker.formula(&goal, Frame::of(reasons.chain(ending)));
    checker.convert(&met, &Type::Flag, &goal.body.span);
    checker.report.finish()?;
    let mistake = unknown_reason(world, checked, &goal.body).filter(|_| world.format().refuses_what_has_no_effect());
    mistake.map_or(Ok(()), |mistake| Err(mistake.into()))
}

/// A name that is compared with `reason`, and that the game has nowhere. The goal would be proved impossible.
fn unknown_reason(world: &World, checked: &Checked, goal: &Expr) -> Option<Mistake> {
    let engines = || REASONS.into_iter().chain(DEFAULT_REASONS);
    let is_known = |name: &str| {
        engines().any(|reason| reason == name)
            || checked.names.contains_key(name)
            || world.words.contains(name)
            || world.names.find(name).is_some()
    };
    let unknown = |quoted: &Expr| match &quoted.kind {
        ExprKind::Text(name) if !is_known(name) => {
            let known = engines().map(String::from).chain(checked.spelt_names());
            Some(Mistake::unknown(&quoted.span, "reason", name, known))
        }
        _ => None,
    };
    let beside_reason = |one: &Expr, other: &Expr| match (&one.kind, &other.kind) {
        (ExprKind::Name(name), ExprKind::List(items)) if name == "reason" => items.iter().find_map(unknown),
        (ExprKind::Name(name), _) if name == "reason" => unknown(other),
        _ => None,
    };
    let mut found = None;
    goal.any(&mut |part| {
        if let ExprKind::Binary(_, a, b) = &part.kind {
            found = beside_reason(a, b).or_else(|| beside_reason(b, a));
        }
        found.is_some()
    });
    found
}
