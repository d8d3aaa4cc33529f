//! The report of a search: its plan, and what it proved.

pub(super) mod plan;

use std::collections::BTreeMap;

use turnwright_report::{Cell, Document, Row, Section, Statement, Table, Tone};

use crate::reports::phrases::{heads, measure, seed_fact, why_stopped};
use crate::solve::{Count, Lemma, Luck, Objective, Solution, Verdict, Worth};
use crate::words::{figure, thousands};
use crate::{Language, Number, say};

/// The rows that a terminal shows from each end of a long plan.
const PLAN_ENDS: usize = 30;

/// `plan` is the plan's fight as a table, if it could be fought again.
pub(super) fn document(
    lang: Language,
    solution: &Solution,
    goal: Option<&str>,
    plan: Option<Table>,
    worth: Option<&[Worth]>,
) -> Document {
    let plan = plan.or_else(|| moves_and_rolls(lang, solution)).filter(|table| !table.rows.is_empty());
    let note = if solution.luck == Some(Luck::Worst) { lang.text("solve-other-rolls") } else { String::new() };
    let plan =
        plan.map(|table| Section::table(lang.text("solve-plan"), note, table.excerpt(PLAN_ENDS, PLAN_ENDS)).wide());
    let proof = Section::statements("", proof(lang, solution, goal));
    let proof = Section {
        title: lang.text(if solution.status == Verdict::Limit { "solve-known" } else { "solve-proved" }),
        ..proof
    };
    let (preferences, bounds) = assumptions(solution);
    let assumed = preferences.iter().map(|preference| say!(lang, "solve-assumes", preference));
    let assumed = assumed.chain(bounds.iter().map(|bound| say!(lang, "solve-assumes-bound", bound)));
    let verdict =
        if solution.status == Verdict::Limit { lang.text("solve-not-proved") } else { status(lang, solution.status).0 };
    let facts = [verdict, aim(lang, &solution.objective), say!(lang, "common-positions", positions = solution.states)];
    Document {
        kind: lang.text("solve-kind"),
        headline: headline(lang, solution),
        facts: facts.into_iter().chain(seed_fact(lang, solution.seed)).chain(assumed).collect(),
        warning: warning(lang, solution, worth.unwrap_or_default()),
        sections: [plan, Some(proof), worth.map(|skills| worths(lang, solution, skills))]
            .into_iter()
            .flatten()
            .collect(),
        ..Document::default()
    }
}

fn warning(lang: Language, solution: &Solution, worth: &[Worth]) -> Option<String> {
    let (id, budget) = match (solution.budget, worth.iter().find_map(|skill| skill.budget)) {
        (Some(budget), _) if solution.plan.is_some() => ("solve-cut-short", budget),
        (Some(budget), _) => ("solve-cut-short-with-no-plan", budget),
        (None, budget) => ("solve-worth-cut-short", budget?),
    };
    Some(say!(lang, id, why = why_stopped(lang, Some(budget))))
}

fn status(lang: Language, verdict: Verdict) -> (String, Tone) {
    let (status, tone) = match verdict {
        Verdict::Optimal => ("optimal", Tone::Good),
        Verdict::Impossible => ("impossible", Tone::Bad),
        Verdict::Unbounded => ("unbounded", Tone::Strong),
        Verdict::Limit => ("limit", Tone::Bad),
    };
    (say!(lang, "common-status", status), tone)
}

fn aim(lang: Language, objective: &Objective) -> String {
    let id = match (objective.maximize, objective.is_rounds()) {
        (true, _) => "solve-for-most",
        (false, true) => "solve-for-fewest",
        (false, false) => "solve-for-least",
    };
    say!(lang, id, measure = measure(lang, &objective.measure))
}

fn luck(solution: &Solution) -> &'static str {
    match solution.luck {
        Some(Luck::Best) => "best",
        Some(Luck::Worst) => "worst",
        None => "none",
    }
}

fn headline(lang: Language, solution: &Solution) -> String {
    let (sides, luck) = (lang.list(&solution.sides), luck(solution));
    match (solution.status, solution.value.as_ref().map(|value| amount(lang, &solution.objective, value))) {
        (Verdict::Impossible, _) => say!(lang, "solve-impossible", sides, luck),
        (Verdict::Optimal, Some(value)) => say!(lang, "solve-optimal", sides, luck, value),
        (Verdict::Unbounded, _) => say!(lang, "solve-unbounded", sides, luck),
        (_, Some(value)) => say!(lang, "solve-so-far", sides, luck, value),
        (_, None) => say!(lang, "solve-none-found", sides),
    }
}

fn proof(lang: Language, solution: &Solution, goal: Option<&str>) -> Vec<Statement> {
    let objective = &solution.objective;
    let with_luck = |what: String| say!(lang, "solve-with-luck", what, luck = luck(solution));
    let succeeds = with_luck(goal.map_or_else(|| lang.text("solve-wins"), |goal| say!(lang, "solve-ends-with", goal)));
    let (verdict, mut more) = match (solution.status, &solution.value) {
        (Verdict::Optimal, _) => {
            (with_luck(figures(lang, solution)), solution.count.iter().map(|plans| rivals(lang, plans)).collect())
        }
        (Verdict::Impossible, _) => (say!(lang, "solve-no-plan", succeeds), Vec::new()),
        (Verdict::Unbounded, value) => {
            let endless = solution.tie_break.as_ref().filter(|_| value.is_some()).map_or(objective, |it| &it.objective);
            let claim = say!(
                lang,
                "solve-endless",
                measure = measure(lang, &endless.measure),
                large = endless.maximize,
                succeeds
            );
            let given =
                value.as_ref().map(|value| say!(lang, "solve-given", value = amount(lang, objective, value), claim));
            (given.unwrap_or(claim), Vec::new())
        }
        (Verdict::Limit, value) => {
            let found = match value {
                Some(_) => say!(lang, "solve-best-found", figures = figures(lang, solution)),
                None => say!(lang, "solve-none-yet", succeeds),
            };
            let bound =
                solution.bound.iter().map(|bound| say!(lang, "solve-bound", bound = amount(lang, objective, bound)));
            (why_stopped(lang, solution.budget), [found].into_iter().chain(bound).collect())
        }
    };
    let aim = match &solution.tie_break {
        Some(then) => say!(lang, "solve-and-then", first = aim(lang, objective), second = aim(lang, &then.objective)),
        None => aim(lang, objective),
    };
    more.push(match goal {
        Some(goal) => say!(lang, "solve-among-goals", aim, goal),
        None => say!(lang, "solve-among-wins", aim),
    });
    let (preferences, bounds) = assumptions(solution);
    let never_worse =
        solution.lemmas.iter().filter_map(|it| if let Lemma::NeverWorse(it) = it { Some(it.clone()) } else { None });
    let never_worse: Vec<String> = never_worse.collect();
    more.extend(
        (!never_worse.is_empty()).then(|| say!(lang, "solve-never-worse", preferences = lang.list(&never_worse))),
    );
    more.extend(
        solution.lemmas.iter().any(|it| matches!(it, Lemma::LowerBound(_))).then(|| lang.text("solve-lower-bound")),
    );
    more.extend(solution.assumes.is_empty().then(|| lang.text("solve-assumes-nothing")));
    more.extend(
        (!preferences.is_empty()).then(|| say!(lang, "solve-assumptions", preferences = lang.list(preferences))),
    );
    more.extend((!bounds.is_empty()).then(|| say!(lang, "solve-assumed-bounds", bounds = lang.list(bounds))));
    let (word, tone) = status(lang, solution.status);
    [Statement::verdict(word, tone, verdict)].into_iter().chain(more.into_iter().map(Statement::new)).collect()
}

/// The preferences that it leaned on, and the lower bounds.
fn assumptions(solution: &Solution) -> (&[String], &[String]) {
    solution.assumes.split_at(solution.assumes.len().saturating_sub(solution.assumed_bounds))
}

fn rivals(lang: Language, plans: &Count) -> String {
    match plans {
        Count::Infinite => lang.text("solve-infinitely-many"),
        Count::Finite(plans) if *plans == Number::ONE => lang.text("solve-unique"),
        Count::Finite(plans) => {
            let plans = plans.to_i64().map_or_else(|| plans.to_string(), |plans| thousands(plans.unsigned_abs()));
            say!(lang, "solve-many", plans)
        }
    }
}

/// Each round of a plan with its moves and its rolls, for a fight that can't be fought again from a seed, or in time.
fn moves_and_rolls(lang: Language, solution: &Solution) -> Option<Table> {
    let mut rounds: BTreeMap<u64, [Vec<String>; 2]> = BTreeMap::new();
    for step in solution.plan.as_ref()? {
        let (label, name) = (step.label(), step.name());
        let words = if label == name { label } else { lang.aside(&label, &name) };
        let aimed = step.target().map(|target| say!(lang, "solve-on", option = words, target = target.to_string()));
        rounds.entry(step.round).or_default()[0].push(aimed.unwrap_or(words));
    }
    for rolled in &solution.rolls {
        rounds.entry(rolled.round).or_default()[1].push(rolled.to_string());
    }
    let row = |(round, [moves, rolls]): (u64, [Vec<String>; 2])| {
        Row::new(round.to_string(), [Cell::list(lang, moves).tone(Tone::Strong), lang.list(rolls).into()])
    };
    Some(
        Table::new(heads(lang, ["head-round", "head-moves", "head-rolls"]), rounds.into_iter().map(row))
            .words_in(&[1, 2])
            .without_empty_columns(),
    )
}

fn worths(lang: Language, solution: &Solution, skills: &[Worth]) -> Section {
    let rows = skills.iter().map(|skill| {
        let without = match (skill.status, &skill.value, &skill.bound) {
            (Verdict::Optimal, Some(value), _) => {
                Cell::number(value.to_f64(), amount(lang, &solution.objective, value))
            }
            (Verdict::Limit, _, Some(bound)) => {
                say!(lang, "solve-at-best", bound = amount(lang, &solution.objective, bound)).into()
            }
            (verdict, ..) => Cell::from(status(lang, verdict).0).tone(status(lang, verdict).1),
        };
        let values = skill.value.as_ref().zip(solution.value.as_ref()).filter(|_| skill.status == Verdict::Optimal);
        let change = values.map(|(without, with)| without - with).map(|change| {
            Cell::number(
                change.to_f64(),
                format!("{}{}", if change > Number::ZERO { "+" } else { "" }, figure(&change)),
            )
        });
        let assumes = Cell::from(if skill.assumes.is_empty() { String::new() } else { lang.text("solve-leans") })
            .tone(Tone::Faint);
        Row::new(skill.label.as_str(), [skill.uses.to_string().into(), without, change.unwrap_or_default(), assumes])
    });
    let table = Table::new(heads(lang, ["head-skill", "head-uses", "head-without-it", "head-change", ""]), rows)
        .words_in(&[0, 2, 4]);
    Section::table(lang.text("solve-worths"), "", table.without_empty_columns())
}

/// The plan's value by each objective, and its rounds.
fn figures(lang: Language, solution: &Solution) -> String {
    let tie_break = solution.tie_break.iter().map(|it| (&it.objective, &it.value));
    let objectives: Vec<_> = [(&solution.objective, &solution.value)].into_iter().chain(tie_break).collect();
    let values = objectives.iter().filter_map(|(objective, value)| Some(amount(lang, objective, value.as_ref()?)));
    let rounds = solution.rounds.filter(|_| !objectives.iter().any(|(objective, _)| objective.is_rounds()));
    lang.clauses(values.chain(rounds.map(|rounds| say!(lang, "solve-in-rounds", rounds))))
}

fn amount(lang: Language, objective: &Objective, value: &Number) -> String {
    match value.to_i64().filter(|_| objective.is_rounds()) {
        Some(rounds) => say!(lang, "solve-rounds", rounds = rounds.unsigned_abs()),
        None => format!("{} {}", objective.measure, figure(value)),
    }
}
