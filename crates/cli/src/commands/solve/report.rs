//! What a search proved, in words.

use turnwright::solve::{Count, Luck, Objective, Question, Solution, Verdict, Worth};
use turnwright::words::{count, figure, list, thousands};
use turnwright::{Error, Number};

use crate::terminal::{Screen, Table, Text};

pub fn verdict(solution: &Solution, question: &Question, screen: &mut Screen) {
    let luck = match solution.luck {
        Some(Luck::Best) => " with the best luck",
        Some(Luck::Worst) => " with the worst luck",
        None => "",
    };
    let aim = question.goal.as_ref().map_or("wins".into(), |goal| format!("ends with {goal}")) + luck;
    let objective = &solution.objective;
    match (solution.status, &solution.value) {
        (Verdict::Optimal, _) => screen.line(Text::from("optimal").good().bold() + "  " + figures(solution) + luck),
        (Verdict::Impossible, _) => screen.line(Text::from("impossible").bad().bold() + format!("  no plan {aim}")),
        (Verdict::Unbounded, value) => {
            let endless = solution.tie_break.as_ref().filter(|_| value.is_some()).map_or(objective, |it| &it.objective);
            let given = value.as_ref().map(|value| format!("with {}, ", amount(objective, value))).unwrap_or_default();
            let way = if endless.maximize { "large" } else { "small" };
            let why = format!("  {given}{} can be made as {way} as you like by a plan that {aim}", endless.measure);
            screen.line(Text::from("unbounded").bold() + why);
        }
        (Verdict::Limit, value) => {
            let why =
                solution.budget.map(|budget| Error::from(budget).worded(crate::advice::words)).unwrap_or_default();
            screen.line(Text::from("limit").bad().bold() + "  " + why.replace("\nhelp: ", "; "));
            screen.line(match value {
                Some(_) => format!("The best plan found has {}.", figures(solution)),
                None => format!("No plan that {aim} was found so far."),
            });
            if let Some(bound) = &solution.bound {
                screen.line(format!("No plan can do better than {}.", amount(objective, bound)));
            }
        }
    }
    match solution.count.as_ref().filter(|_| solution.status == Verdict::Optimal) {
        Some(Count::Infinite) => screen.line("Infinitely many plans are as good: a loop of moves costs nothing."),
        Some(Count::Finite(plans)) if *plans == Number::ONE => screen.line("No other plan is as good."),
        Some(Count::Finite(plans)) => {
            let plans = plans.to_i64().map_or_else(|| plans.to_string(), |plans| thousands(plans.unsigned_abs()));
            screen.line(format!("{plans} plans are optimal."));
        }
        None => {}
    }
    let dice = solution.seed.map(|seed| format!(", with the rolls of seed {}", seed.0)).unwrap_or_default();
    let searched = format!("Searched {}{dice}", count(solution.states, "position"));
    screen.line(match solution.assumes.is_empty() {
        true => Text::from(format!("{searched}, assuming nothing.")).dim(),
        false => format!("{searched}, assuming that these are never worse: {}.", list(&solution.assumes)).into(),
    });
}

pub fn worth(solution: &Solution, skills: &[Worth], screen: &mut Screen) {
    let mut table = Table::new(["skill", "uses", "without it", "change", ""]).right([1, 3]);
    for skill in skills {
        let without = match (skill.status, &skill.value, &skill.bound) {
            (Verdict::Optimal, Some(value), _) => Text::from(amount(&solution.objective, value)),
            (Verdict::Impossible, ..) => Text::from("impossible").bad(),
            (Verdict::Unbounded, ..) => "unbounded".into(),
            (_, _, Some(bound)) => format!("limit: {} at best", amount(&solution.objective, bound)).into(),
            _ => "limit".into(),
        };
        let values = skill.value.as_ref().zip(solution.value.as_ref()).filter(|_| skill.status == Verdict::Optimal);
        let change = match values.map(|(without, with)| without - with) {
            Some(change) if change > Number::ZERO => format!("+{}", figure(&change)),
            change => change.as_ref().map(figure).unwrap_or_default(),
        };
        let assumes = if skill.assumes.is_empty() { "" } else { "leans on `prefer`" };
        table.row([
            (&skill.label).into(),
            skill.uses.to_string().into(),
            without,
            change.into(),
            Text::from(assumes).dim(),
        ]);
    }
    screen.blank();
    screen.table(&table);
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
