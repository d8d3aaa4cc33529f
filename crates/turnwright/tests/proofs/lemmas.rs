//! What the solver proves from the rules is true of every position, and pruning by it changes no answer.

use turnwright::solve::ShortCuts;
use turnwright_rules::Game;
use turnwright_solve::{Lemma, Objective, Question, Verdict, audit, solve};

use crate::draw::Draw;
use crate::random::seeds;
use crate::solving::gist;
use crate::{heroes, load, races, within};

/// How many games there were, and for dominance and for a bound, in how many it was proved and in how many it pruned.
#[derive(Debug, Default)]
struct Tally {
    games: usize,
    proved: [usize; 2],
    used: [usize; 2],
}

fn count(lemmas: &[Lemma], counts: &mut [usize; 2]) {
    counts[0] += usize::from(lemmas.iter().any(|it| matches!(it, Lemma::NeverWorse(_))));
    counts[1] += usize::from(lemmas.iter().any(|it| matches!(it, Lemma::LowerBound(_))));
}

fn check(game: &Game, draw: &mut Draw, tally: &mut Tally) {
    let setup = heroes().seeded(draw.between(0, 99) as u64);
    let tie_break = |draw: &mut Draw| Objective {
        measure: draw.pick(&["score", "effort", "rounds"]).into(),
        maximize: draw.one_in(2),
    };
    let question = Question {
        objective: Objective::minimize(draw.pick(&["rounds", "rounds", "rounds", "effort", "effort", "score"])),
        tie_break: draw.one_in(4).then(|| tie_break(draw)),
        count: draw.one_in(4),
        goal: draw.one_in(8).then(|| draw.pick(&["winner == foes", "winner == heroes and rounds > 3"]).into()),
        eager: true,
        ..Question::default()
    };
    let audited = audit(game, &setup, &question, &within(4_000)).unwrap();
    assert_eq!(audited.refuted, [], "{question:?}");
    tally.games += 1;
    count(&audited.proved, &mut tally.proved);

    let ask =
        |short_cuts, positions| solve(game, &setup, &Question { short_cuts, ..question.clone() }, &within(positions));
    let (plain, mut used) = (ask(ShortCuts::NONE, 4_000).unwrap(), Vec::new());
    if plain.status == Verdict::Limit {
        return;
    }
    let alone =
        [ShortCuts { monotone_stats: true, ..ShortCuts::NONE }, ShortCuts { lower_bound: true, ..ShortCuts::NONE }];
    for short_cuts in alone.into_iter().chain([ShortCuts::ALL]) {
        let found = ask(short_cuts, 100_000).unwrap();
        assert_eq!((gist(&found), &found.assumes), (gist(&plain), &Vec::new()), "{short_cuts:?} {question:?}");
        used.extend(found.lemmas);
    }
    count(&used, &mut tally.used);

    let cut_short = ask(ShortCuts::ALL, plain.states / 4 + 1).unwrap();
    if let Some((bound, best)) = cut_short.bound.zip(plain.value) {
        assert!(bound <= best && cut_short.value.is_none_or(|value| value >= best), "{question:?}");
    }
}

#[test]
fn lemmas_of_random_races() {
    let mut tally = Tally::default();
    for seed in seeds().filter(|seed| seed % 6 == 0) {
        let mut draw = Draw::new(seed);
        let text = races::game(&mut draw);
        let result =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&load(&text), &mut draw, &mut tally)));
        assert!(result.is_ok(), "race {seed} fails:\n{text}");
    }
    println!("{tally:?}");
    assert!(
        tally.games < 50 || tally.used.iter().all(|used| used * 12 > tally.games),
        "too few were pruned: {tally:?}"
    );
}
