//! Shifted moves change nothing but the speed.

use turnwright_fight::Control;
use turnwright_solve::{Objective, Question, Verdict};
use turnwright_space::ShortCuts;

use crate::{boss, exhaustive, gist, load, moves, solve_under};

#[test]
fn a_search_meets_the_same_positions_with_them_and_without() {
    let text = include_str!("games/thresholds.toml");
    let without = |skill: &str| load(&text.replace(&format!("\"{skill}\", "), ""), &[]);
    let mut cases = vec![(boss("150", "400"), Objective::default())];
    for game in [load(text, &[]), without("drain"), without("press")] {
        cases.extend([Objective::default(), Objective::minimize("effort")].map(|it| (game.clone(), it)));
    }
    for (game, objective) in cases {
        let [plain, shifted, shared] = [(false, 1), (true, 1), (true, 3)].map(|(shifted_moves, threads)| {
            let short_cuts = ShortCuts { shifted_moves, ..ShortCuts::ALL };
            let question = Question { objective: objective.clone(), short_cuts, ..exhaustive() };
            let found = solve_under(&game, &question, &Control { threads, ..Control::default() });
            (gist(&found), found.states, moves(&found))
        });
        assert!(plain.0.0 == Verdict::Optimal && plain.1 > 200, "{plain:?}");
        assert_eq!((&shifted, &shared), (&plain, &plain));
    }
}
