//! Checks `versus` and its policies.

use turnwright_fight::{Error, Result, Setup};
use turnwright_number::Number;
use turnwright_policy::Policy;
use turnwright_rules::Game;
use turnwright_versus::{Question, Versus, versus};

use crate::draw::Draw;
use crate::random::Checked;
use crate::{load, minimax, within};

fn ask(game: &Game, question: &Question, positions: u64) -> Result<Versus> {
    versus(game, &Setup::default(), question, &within(positions))
}

fn exact() -> Question {
    Question { exact: true, ..Question::default() }
}

#[track_caller]
fn assert_holds(versus: &Versus, truth: &Number) {
    assert!((versus.value.to_f64() - truth.to_f64()).abs() <= versus.error, "{truth} is not in {:?}", versus.bounds);
}

pub fn check(game: &Game, _: &mut Draw) -> Checked {
    let plain = match ask(game, &Question { plain: true, ..exact() }, 4_000) {
        Ok(plain) if !plain.partial => plain,
        Ok(_) | Err(Error::Budget(..)) => return Checked::Nothing,
        Err(error) if error.to_string().contains("irrational") => return Checked::Nothing,
        Err(error) => panic!("{error}"),
    };
    let truth = plain.value.exact().unwrap();
    assert_eq!(ask(game, &exact(), 50_000).unwrap().value, plain.value);
    let rough = ask(game, &Question::default(), 50_000).unwrap();
    assert_holds(&rough, truth);
    assert!(rough.error < 1e-9, "{}", rough.error);
    assert_holds(&ask(game, &Question::default(), rough.states * 2 / 3).unwrap(), truth);
    check_policy(game, exact());

    let Some(naive) = minimax::value(game, &Setup::choosing(["heroes", "foes"])) else { return Checked::ShortCuts };
    assert_eq!(*truth, naive.into());
    Checked::RealFights
}

/// The best reply to each saved strategy must gain nothing.
fn check_policy(game: &Game, question: Question) {
    let saved = match ask(game, &Question { keep_policy: true, ..question.clone() }, 50_000) {
        Err(error) if error.to_string().contains("can't be saved") => return,
        saved => saved.unwrap_or_else(|error| panic!("{error}")),
    };
    let policy = Policy::from_json("policy", saved.policy.unwrap().to_json().as_bytes()).unwrap();
    let checked =
        ask(game, &Question { policy: Some(policy), ..question }, 200_000).unwrap_or_else(|it| panic!("{it}"));
    assert_eq!(checked.replies.iter().count(), 2);
    for (side, reply) in checked.replies.iter() {
        assert_eq!(reply.gain.to_f64(), 0.0, "against {side}");
        assert!(reply.error < 2e-4, "against {side}");
    }
}

/// A game whose sides are alike, and which may go on for ever.
fn mirrored(draw: &mut Draw, is_simultaneous: bool) -> Game {
    let attacks = [
        "do = 'damage(target, if guards(target) { 0 } else { 1 })'",
        "do = 'if chance(2/3) { damage(target, 2) } else { damage(self, 1) }'",
        "do = 'if guards(target) { damage(self, 1) } else { damage(target, d2) }'",
        "cooldown = 2, do = 'damage(target, if guards(target) { 2 } else { d2 - 1 })'",
        "do = 'if chance(1/500) { damage(target, 3) }'",
    ];
    // Effects that land together still land in order, which a cap on healing would show.
    let (order, guards, guard) = match is_simultaneous {
        true => (
            "round = 'for u in units { declare(u) }; for u in units { u.on_guard = declared(u) == guard }; \
             together { for u in units { resolve(u) } }; for u in units { u.on_guard = false }'",
            "u.on_guard",
            "heal(self, 0)",
        ),
        false => (
            "round = 'if first == 0 { first = d2 }; turn(units[first - 1]); turn(units[2 - first])'",
            "has(u, guarding)",
            draw.pick(&["apply(self, guarding)", "apply(self, guarding); heal(self, d2 - 1)", "heal(self, 1)"]),
        ),
    };
    let (attacks, hp) = (draw.some(2, &attacks), draw.between(2, 4));
    let side = |name| format!("{{ name = '{name}', units = [{{ hp = {hp}, skills = ['one', 'two', 'guard'] }}] }}");
    load(&format!(
        "format = 2
        {order}
        vars.first = 0
        stats = {{ hp = {{ max = '{hp}' }}, on_guard = false }}
        statuses.guarding = {{ lasts = 1, clock = 'turn_start' }}
        functions.'guards(u)' = '{guards}'
        skills = {{ one = {{ {} }}, two = {{ {} }}, guard = {{ target = 'self', do = '{guard}' }} }}
        sides = [{}, {}]",
        attacks[0],
        attacks[1],
        side("red"),
        side("blue"),
    ))
}

#[test]
fn a_mirrored_game_is_even() {
    let half = Number::ratio(1, 2).unwrap();
    for seed in 0..5 {
        println!("game {seed}");
        let is_simultaneous = seed % 2 == 0;
        let game = mirrored(&mut Draw::new(seed), is_simultaneous);
        assert_holds(&ask(&game, &Question::default(), 50_000).unwrap(), &half);
        check_policy(&game, Question::default());
        if !is_simultaneous {
            assert_eq!(ask(&game, &exact(), 50_000).unwrap().value.exact(), Some(&half));
        }
    }
}
