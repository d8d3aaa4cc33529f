//! The course of a fight whose dice were chosen by luck, in words that the page and the terminal share.

use std::collections::BTreeMap;

use turnwright_fight::words::list;
use turnwright_solve::Solution;

/// Each round of a solution's plan, if it has one, with the round's moves and its rolls.
pub fn lucky_course(solution: &Solution) -> Option<Vec<(u64, [String; 2])>> {
    let mut rounds: BTreeMap<u64, [Vec<String>; 2]> = BTreeMap::new();
    for step in solution.plan.as_ref()? {
        let (label, name) = (step.label(), step.name());
        let words = if label == name { label } else { format!("{label} ({name})") };
        let target = step.target().map(|target| format!(" on #{target}")).unwrap_or_default();
        rounds.entry(step.round).or_default()[0].push(words + &target);
    }
    for rolled in &solution.rolls {
        rounds.entry(rolled.round).or_default()[1].push(format!("{} = {}", rolled.roll, rolled.outcome));
    }
    Some(rounds.into_iter().map(|(round, cells)| (round, cells.map(list))).collect())
}
