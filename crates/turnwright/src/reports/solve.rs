//! The report of a search: its plan, and what it proved.

use std::collections::BTreeMap;

use turnwright_report::{Cell, Document, Row, Section, Statement, Table, Tone};

use super::{seed_fact, why_stopped};
use crate::Number;
use crate::solve::{Count, Luck, Objective, Solution, Verdict, Worth};
use crate::words::{count, figure, list, thousands};

/// The rows that a terminal shows from each end of a long plan.
const PLAN_ENDS: usize = 30;

/// `course` is the plan's fight as a table, if it could be fought again.
pub(super) fn document(
    solution: &Solution,
    goal: Option<&str>,
    course: Option<Table>,
    worth: Option<&[Worth]>,
) -> Document {
    let course = course.or_else(|| moves_and_rolls(solution)).filter(|table| !table.rows.is_empty());
    let note = if solution.luck == Some(Luck::Worst) { "Other rolls may call for other moves." } else { "" };
    let plan = course.map(|table| Section::table("The plan", note, table.excerpt(PLAN_ENDS, PLAN_ENDS)).wide());
    let proof = Section::statements("", proof(solution, goal));
    let proof = Section {
        title: if solution.status == Verdict::Limit { "What is known" } else { "What was proved" }.into(),
        ..proof
    };
    let assumed = solution.assumes.iter().map(|preference| format!("assumes that {preference} is never worse"));
    let verdict = if solution.status == Verdict::Limit { "not proved" } else { status(solution.status).0 };
    let facts = [verdict.into(), aim(&solution.objective), count(solution.states, "position")];
    Document {
        kind: "Solution",
        headline: headline(solution),
        facts: facts.into_iter().chain(seed_fact(solution.seed)).chain(assumed).collect(),
        warning: warning(solution, worth.unwrap_or_default()),
        sections: [plan, Some(proof), worth.map(|skills| worths(solution, skills))].into_iter().flatten().collect(),
        ..Document::default()
    }
}

fn warning(solution: &Solution, worth: &[Worth]) -> Option<String> {
    let (what, budget, so) = match (solution.budget, worth.iter().find_map(|skill| skill.budget)) {
        (Some(budget), _) if solution.plan.is_some() => ("This search", budget, "A better plan may exist."),
        (Some(budget), _) => ("This search", budget, "A plan may still exist."),
        (None, budget) => ("The search for what each skill is worth", budget?, "The plan itself is proved."),
    };
    Some(format!("{what} was cut short: {}. {so}", why_stopped(Some(budget))))
}

fn status(verdict: Verdict) -> (&'static str, Tone) {
    match verdict {
        Verdict::Optimal => ("optimal", Tone::Good),
        Verdict::Impossible => ("impossible", Tone::Bad),
        Verdict::Unbounded => ("unbounded", Tone::Strong),
        Verdict::Limit => ("limit", Tone::Bad),
    }
}

fn aim(objective: &Objective) -> String {
    let way = match (objective.maximize, objective.is_rounds()) {
        (true, _) => "most",
        (false, true) => "fewest",
        (false, false) => "least",
    };
    format!("for the {way} {}", objective.measure)
}

fn luck(solution: &Solution) -> &'static str {
    match solution.luck {
        Some(Luck::Best) => " with the best luck",
        Some(Luck::Worst) => " with the worst luck",
        None => "",
    }
}

fn headline(solution: &Solution) -> String {
    let (sides, luck) = (list(&solution.sides), luck(solution));
    match (solution.status, solution.value.as_ref().map(|value| amount(&solution.objective, value))) {
        (Verdict::Impossible, _) => format!("No plan for {sides} succeeds{luck}."),
        (Verdict::Optimal, Some(value)) => {
            format!("The best plan for {sides}{luck} comes to {value}, and none is better.")
        }
        (Verdict::Unbounded, _) => format!("For every plan of {sides} there is a better one{luck}."),
        (_, Some(value)) => format!("The best plan found so far for {sides}{luck} comes to {value}."),
        (_, None) => format!("No plan for {sides} was found before the search stopped."),
    }
}

fn proof(solution: &Solution, goal: Option<&str>) -> Vec<Statement> {
    let (objective, luck) = (&solution.objective, luck(solution));
    let succeeds = goal.map_or("wins".into(), |goal| format!("ends with {goal}")) + luck;
    let (verdict, mut more) = match (solution.status, &solution.value) {
        (Verdict::Optimal, _) => (figures(solution) + luck, Vec::from_iter(solution.count.as_ref().map(rivals))),
        (Verdict::Impossible, _) => (format!("no plan {succeeds}"), Vec::new()),
        (Verdict::Unbounded, value) => {
            let endless = solution.tie_break.as_ref().filter(|_| value.is_some()).map_or(objective, |it| &it.objective);
            let given = value.as_ref().map(|value| format!("with {}, ", amount(objective, value))).unwrap_or_default();
            let way = if endless.maximize { "large" } else { "small" };
            (
                format!("{given}{} can be made as {way} as you like by a plan that {succeeds}", endless.measure),
                Vec::new(),
            )
        }
        (Verdict::Limit, value) => {
            let found = match value {
                Some(_) => format!("The best plan found has {}.", figures(solution)),
                None => format!("No plan that {succeeds} was found so far."),
            };
            let bound =
                solution.bound.iter().map(|bound| format!("No plan can do better than {}.", amount(objective, bound)));
            (why_stopped(solution.budget).into(), [found].into_iter().chain(bound).collect())
        }
    };
    let tie_break =
        solution.tie_break.as_ref().map(|it| format!(", and then {}", aim(&it.objective))).unwrap_or_default();
    more.push(format!(
        "The search was {}{tie_break}, among plans that {}.",
        aim(objective),
        goal.map_or("win".into(), |goal| format!("end with {goal}"))
    ));
    more.push(match solution.assumes.is_empty() {
        true => "It assumes nothing.".into(),
        false => format!("It assumes that these are never worse: {}.", list(&solution.assumes)),
    });
    let (word, tone) = status(solution.status);
    [Statement::verdict(word, tone, verdict)].into_iter().chain(more.into_iter().map(Statement::new)).collect()
}

fn rivals(plans: &Count) -> String {
    match plans {
        Count::Infinite => "Infinitely many plans are as good: a loop of moves costs nothing.".into(),
        Count::Finite(plans) if *plans == Number::ONE => "No other plan is as good.".into(),
        Count::Finite(plans) => {
            let plans = plans.to_i64().map_or_else(|| plans.to_string(), |plans| thousands(plans.unsigned_abs()));
            format!("{plans} plans are optimal.")
        }
    }
}

/// Each round of a plan with its moves and its rolls, for a fight that can't be fought again from a seed.
fn moves_and_rolls(solution: &Solution) -> Option<Table> {
    let mut rounds: BTreeMap<u64, [Vec<String>; 2]> = BTreeMap::new();
    for step in solution.plan.as_ref()? {
        let (label, name) = (step.label(), step.name());
        let words = if label == name { label } else { format!("{label} ({name})") };
        let target = step.target().map(|target| format!(" on #{target}")).unwrap_or_default();
        rounds.entry(step.round).or_default()[0].push(words + &target);
    }
    for rolled in &solution.rolls {
        rounds.entry(rolled.round).or_default()[1].push(rolled.to_string());
    }
    let row = |(round, [moves, rolls]): (u64, [Vec<String>; 2])| {
        Row::new(round.to_string(), [Cell::from(list(moves)).tone(Tone::Strong), list(rolls).into()])
    };
    Some(Table::new(["round", "moves", "rolls"], rounds.into_iter().map(row)).words_in(&[1, 2]).without_empty_columns())
}

fn worths(solution: &Solution, skills: &[Worth]) -> Section {
    let rows = skills.iter().map(|skill| {
        let without = match (skill.status, &skill.value, &skill.bound) {
            (Verdict::Optimal, Some(value), _) => Cell::number(value.to_f64(), amount(&solution.objective, value)),
            (Verdict::Limit, _, Some(bound)) => format!("limit: {} at best", amount(&solution.objective, bound)).into(),
            (verdict, ..) => Cell::from(status(verdict).0).tone(status(verdict).1),
        };
        let values = skill.value.as_ref().zip(solution.value.as_ref()).filter(|_| skill.status == Verdict::Optimal);
        let change = values.map(|(without, with)| without - with).map(|change| {
            Cell::number(
                change.to_f64(),
                format!("{}{}", if change > Number::ZERO { "+" } else { "" }, figure(&change)),
            )
        });
        let assumes = Cell::from(if skill.assumes.is_empty() { "" } else { "leans on `prefer`" }).tone(Tone::Faint);
        Row::new(skill.label.as_str(), [skill.uses.to_string().into(), without, change.unwrap_or_default(), assumes])
    });
    let table = Table::new(["skill", "uses", "without it", "change", ""], rows).words_in(&[0, 2, 4]);
    Section::table("What each skill is worth", "", table.without_empty_columns())
}

/// The plan's value by each objective, and its rounds.
fn figures(solution: &Solution) -> String {
    let tie_break = solution.tie_break.iter().map(|it| (&it.objective, &it.value));
    let objectives: Vec<_> = [(&solution.objective, &solution.value)].into_iter().chain(tie_break).collect();
    let values = objectives.iter().filter_map(|(objective, value)| Some(amount(objective, value.as_ref()?)));
    let rounds = solution.rounds.filter(|_| !objectives.iter().any(|(objective, _)| objective.is_rounds()));
    list(values.chain(rounds.map(|rounds| format!("in {}", count(rounds, "round")))))
}

fn amount(objective: &Objective, value: &Number) -> String {
    match value.to_i64().filter(|_| objective.is_rounds()) {
        Some(rounds) => count(rounds.unsigned_abs(), "round"),
        None => format!("{} {}", objective.measure, figure(value)),
    }
}
