//! The report of a search that has no fight to replay: it found no plan, or its dice fell by luck and not by a seed.

use turnwright_fight::words::{count, figure, list};
use turnwright_solve::{Luck, Solution, Verdict};

use super::{Content, Report, Section, partial_warning, seed_fact};
use crate::figure::{Listing, Row};
use crate::lucky_course;

impl Report<'_> {
    /// The page for `solve`, where there is no replay to show.
    pub fn solution(&self, solution: &Solution) -> String {
        let assumed = solution.assumes.iter().map(|preference| format!("assumes that {preference} is never worse"));
        let facts = [count(solution.states, "position")].into_iter().chain(seed_fact(solution.seed)).chain(assumed);
        let content = Content {
            answer: answer(solution),
            facts: facts.collect(),
            warning: partial_warning(solution.budget.is_some(), solution.budget),
            sections: course(solution).into_iter().collect(),
        };
        self.page("Solution", content)
    }
}

fn answer(solution: &Solution) -> String {
    let luck = match solution.luck {
        Some(Luck::Best) => " with the best luck",
        Some(Luck::Worst) => " with the worst luck",
        None => "",
    };
    let (sides, measure) = (list(&solution.sides), &solution.objective.measure);
    match (solution.status, solution.value.as_ref().map(figure)) {
        (Verdict::Impossible, _) => format!("No plan for {sides} succeeds{luck}."),
        (Verdict::Optimal, Some(value)) => format!("The best plan for {sides}{luck} comes to {value} {measure}."),
        (Verdict::Unbounded, _) => format!("For every plan of {sides} there is a better one{luck}."),
        (_, Some(value)) => format!("The best plan found for {sides}{luck} comes to {value} {measure}."),
        (_, None) => format!("No plan for {sides} was found before the search stopped."),
    }
}

fn course(solution: &Solution) -> Option<Section> {
    let rows = lucky_course(solution)?.into_iter().map(|(round, cells)| Row::plain(round.to_string(), cells));
    Some(Section::new("The course of the fight", "", Listing::new(["Round", "Moves", "Rolls"], rows)))
}
