//! Checks `odds` and its policies on one game.

use serde_json::Value as Json;
use turnwright_fight::{Error, Result, Setup};
use turnwright_ir::Dice;
use turnwright_number::Number;
use turnwright_odds::{Figure, Objective, Odds, Question, odds};
use turnwright_policy::Policy;
use turnwright_rules::Game;

use crate::draw::Draw;
use crate::random::{Checked, short_cuts};
use crate::real_fights::{End, Fold, Tree};
use crate::{heroes, within};

pub fn check(game: &Game, draw: &mut Draw) -> Checked {
    let measure = draw.pick(&["rounds", "score", "effort"]).to_owned();
    let best = match draw.between(0, 5) {
        0 | 1 => None,
        2 | 3 => Some(Objective::Win),
        4 => Some(Objective::Minimize(measure)),
        _ => Some(Objective::Maximize(measure)),
    };
    let setup = if best.is_some() { heroes() } else { Setup::default() };
    let question = Question { exact: true, best, ..Question::default() };
    let ask = |question: &Question, positions| odds(game, &setup, question, &within(positions));
    let plain = ask(&Question { plain: true, ..question.clone() }, 2_000);
    if let Err(Error::Budget(..)) = plain {
        return Checked::Nothing;
    }
    for short_cuts in short_cuts().filter(|it| it.round_limit == it.dominance) {
        assert_eq!(gist(&ask(&Question { short_cuts, ..question.clone() }, 50_000)), gist(&plain), "{short_cuts:?}");
    }
    if let (Some(objective), Ok(plain)) = (&question.best, &plain) {
        check_policy(game, objective, plain, ask(&Question { keep_policy: true, ..question.clone() }, 50_000));
    }

    let tree = Tree::of(game, &setup, Dice::Asked);
    if !tree.is_whole() {
        return Checked::ShortCuts;
    }
    let plain = plain.unwrap_or_else(|error| panic!("{error}"));
    let figures = match &question.best {
        Some(objective) => vec![objective.clone()],
        None => ["rounds", "score", "effort"]
            .map(|it| Objective::Maximize(it.into()))
            .into_iter()
            .chain([Objective::Win])
            .collect(),
    };
    for objective in figures {
        assert_eq!(value(&plain, &objective), best_mean(&tree, &objective), "{objective:?}");
    }
    Checked::RealFights
}

/// All of an answer but its count of positions.
fn gist(answer: &Result<Odds>) -> Json {
    match answer {
        Ok(odds) => {
            let mut json = serde_json::to_value(odds).unwrap();
            json["states"].take();
            // Ways to play that tie for the objective may differ in all else, and so may the rolls to a first choice.
            odds.best.as_ref().map_or(json, |best| serde_json::to_value(&best.value).unwrap())
        }
        Err(error) if error.to_string().contains("mean") => error.to_string().into(),
        Err(error) => panic!("{error}"),
    }
}

fn check_policy(game: &Game, objective: &Objective, plain: &Odds, saved: Result<Odds>) {
    let saved = match saved {
        Err(error) if error.to_string().contains("look the same") => return,
        saved => saved.unwrap_or_else(|error| panic!("{error}")),
    };
    assert_eq!(value(&saved, objective), value(plain, objective), "saving a policy");
    let policy = Policy::from_json("policy", saved.policy.as_ref().unwrap().to_json().as_bytes()).unwrap();
    for plain in [false, true] {
        let question = Question { exact: true, policy: Some(policy.clone()), plain, ..Question::default() };
        let followed = odds(game, &Setup::default(), &question, &within(200_000)).unwrap_or_else(|it| panic!("{it}"));
        assert_eq!(value(&followed, objective), value(&saved, objective), "following a policy");
    }
}

fn value(odds: &Odds, objective: &Objective) -> Number {
    let figure = objective.measure().map_or(odds.win.get("heroes"), |measure| odds.mean.as_ref()?.get(measure));
    figure.and_then(Figure::exact).unwrap().clone()
}

fn best_mean(tree: &Tree, objective: &Objective) -> Number {
    let is_win = |end: &End| Number::whole((end.winner.as_deref() == Some("heroes")).into());
    tree.fold(&Fold {
        choice: &|options: Vec<Number>| match objective {
            Objective::Minimize(_) => options.into_iter().min().unwrap(),
            _ => options.into_iter().max().unwrap(),
        },
        chance: &|outcomes| outcomes.iter().fold(Number::ZERO, |sum, (chance, value)| &sum + &(*chance * value)),
        end: &|end| objective.measure().map_or_else(|| is_win(end.unwrap()), |it| end.unwrap().totals[it].clone()),
    })
}
