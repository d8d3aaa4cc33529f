//! Checks `solve` on one game.

use std::collections::BTreeSet;

use turnwright_fight::{Control, Error, Setup};
use turnwright_ir::Dice;
use turnwright_number::Number;
use turnwright_rules::Game;
use turnwright_solve::{Count, Luck, Objective, Question, Solution, Verdict, audit, solve, sure_policy};

use crate::draw::Draw;
use crate::random::{Checked, short_cuts};
use crate::real_fights::{End, Fold, Tree};
use crate::{heroes, within};

/// A goal, as a game says it and as a test does.
type Goal = (Option<&'static str>, fn(&End) -> bool);

const GOALS: &[Goal] = &[
    (Some("winner == foes"), |end| end.winner.as_deref() == Some("foes")),
    (Some("winner == none"), |end| end.winner.is_none()),
    (Some("reason == 'stalemate'"), |end| end.reason == "stalemate"),
    (Some("reason == 'max_rounds'"), |end| end.reason == "max_rounds"),
    (Some("winner == heroes and rounds >= 3"), |end| is_win(end) && end.totals["rounds"] >= Number::whole(3)),
];

fn is_win(end: &End) -> bool {
    end.winner.as_deref() == Some("heroes")
}

pub fn check_seeded(game: &Game, draw: &mut Draw) -> Checked {
    let setup = heroes().seeded(draw.between(0, 99) as u64);
    let tree = Tree::of(game, &setup, Dice::Seeded);
    let checked = [(); 2].map(|()| check(game, &setup, &tree, question(draw, None)));
    checked[0].min(checked[1])
}

pub fn check_luck(game: &Game, draw: &mut Draw) -> Checked {
    let luck = draw.pick(&[Luck::Best, Luck::Worst]);
    check(game, &heroes(), &Tree::of(game, &heroes(), Dice::Asked), question(draw, Some(luck)))
}

fn question(draw: &mut Draw, luck: Option<Luck>) -> (Question, fn(&End) -> bool) {
    let objective = |draw: &mut Draw| Objective {
        measure: draw.pick(&["rounds", "rounds", "score", "effort"]).into(),
        maximize: draw.one_in(4),
    };
    let (goal, meets): Goal = if draw.one_in(3) { draw.pick(GOALS) } else { (None, is_win) };
    let (objective, tie_break) = (objective(draw), draw.one_in(3).then(|| objective(draw)));
    (
        Question {
            objective,
            tie_break,
            count: draw.one_in(2),
            goal: goal.map(String::from),
            luck,
            eager: true,
            ..Default::default()
        },
        meets,
    )
}

/// All of an answer that no short cut may change.
pub fn gist(solution: &Solution) -> (Verdict, Vec<Option<Number>>, Option<Count>) {
    let tie_break =
        solution.tie_break.iter().filter(|_| solution.status != Verdict::Unbounded).map(|it| it.value.clone());
    (solution.status, [solution.value.clone()].into_iter().chain(tie_break).collect(), solution.count.clone())
}

fn check(game: &Game, setup: &Setup, tree: &Tree, (question, meets): (Question, fn(&End) -> bool)) -> Checked {
    let ask = |question: &Question, control: &Control| {
        solve(game, setup, question, control).unwrap_or_else(|it| panic!("{it}"))
    };
    let plain = ask(&Question { plain: true, ..question.clone() }, &within(3_000));
    if plain.status == Verdict::Limit {
        return Checked::Nothing;
    }
    if question.luck.is_none() {
        assert_eq!(audit(game, setup, &question, &within(3_000)).unwrap().refuted, [], "{question:?}");
    }
    for short_cuts in short_cuts() {
        // Pruning begins at a quarter of the budget of positions, so a tight budget lets a small fight be pruned.
        let budget = if short_cuts.dominance && question.luck.is_none() { plain.states + 1 } else { 200_000 };
        let question = Question { short_cuts, ..question.clone() };
        let found = Some(ask(&question, &within(budget))).filter(|found| found.status != Verdict::Limit);
        let found = found.unwrap_or_else(|| ask(&question, &within(200_000)));
        assert_eq!(gist(&found), gist(&plain), "{question:?}");
    }

    if question.luck == Some(Luck::Worst) && plain.status == Verdict::Optimal && question.goal.is_none() {
        check_sure_policy(game, setup, &question);
    }

    let (best, plans) = best_in(tree, &question, meets);
    let signed = |(objective, value): (&Objective, &Number)| if objective.maximize { -value } else { value.clone() };
    if !tree.is_whole() {
        if let Some(best) = best.filter(|_| plain.status != Verdict::Unbounded) {
            let value =
                plain.value.as_ref().unwrap_or_else(|| panic!("a real fight does the impossible: {question:?}"));
            assert!(signed((&question.objective, value)) <= best[0], "a real fight does better: {question:?}");
        }
        return Checked::ShortCuts;
    }
    let values = match &best {
        Some(best) => question.objectives().zip(best).map(|it| Some(signed(it))).collect(),
        None => question.objectives().map(|_| None).collect(),
    };
    let count = question.count.then(|| Count::Finite(Number::whole(plans.len() as i64)));
    let status = if best.is_some() { Verdict::Optimal } else { Verdict::Impossible };
    let (mut found, mut truth) = (gist(&plain), (status, values, count));
    if question.luck.is_some() {
        // With luck, one index may stand for different moves, and the tree knows only the indices.
        assert_eq!(found.2.take().map(|it| it == Count::Finite(Number::ZERO)), truth.2.take().map(|_| best.is_none()));
    }
    assert_eq!(found, truth, "{question:?}");
    Checked::RealFights
}

/// A policy for the worst luck wins whatever is rolled.
fn check_sure_policy(game: &Game, setup: &Setup, question: &Question) {
    let policy = match sure_policy(game, setup, question, &within(20_000)) {
        Err(Error::Budget(..)) => return,
        Err(error) if error.to_string().contains("can't be saved") => return,
        policy => policy.unwrap_or_else(|error| panic!("{error}")),
    };
    let follow = turnwright_odds::Question { policy: Some(policy), ..Default::default() };
    let odds = turnwright_odds::odds(game, setup, &follow, &within(200_000)).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(odds.win.get("heroes").unwrap().exact(), Some(&Number::ONE), "{question:?}");
}

/// The least costs of a win, if there is one, and the lists of options that reach them.
type Best = (Option<Vec<Number>>, BTreeSet<Vec<usize>>);

fn best_in(tree: &Tree, question: &Question, meets: fn(&End) -> bool) -> Best {
    let rank = |best: &Best| (best.0.is_none(), best.0.clone());
    let extreme = |all: Vec<Best>, is_worst: bool| {
        let wanted = if is_worst { all.iter().map(rank).max() } else { all.iter().map(rank).min() }.unwrap();
        (wanted.1.clone(), all.into_iter().filter(|best| rank(best) == wanted).flat_map(|best| best.1).collect())
    };
    let cost = |end: &End, it: &Objective| {
        if it.maximize { -&end.totals[&it.measure] } else { end.totals[&it.measure].clone() }
    };
    tree.fold(&Fold {
        choice: &|options: Vec<Best>| {
            let after = |(option, (costs, plans)): (usize, Best)| {
                (costs, plans.into_iter().map(|plan| [vec![option], plan].concat()).collect())
            };
            extreme(options.into_iter().enumerate().map(after).collect(), false)
        },
        chance: &|outcomes| extreme(outcomes.into_iter().map(|it| it.1).collect(), question.luck == Some(Luck::Worst)),
        end: &|end| match end.filter(|end| meets(end)) {
            Some(end) => (Some(question.objectives().map(|it| cost(end, it)).collect()), [Vec::new()].into()),
            None => Best::default(),
        },
    })
}
