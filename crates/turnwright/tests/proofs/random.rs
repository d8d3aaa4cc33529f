//! On random games, each short cut gives the answer of a plain search, and that gives the answer of real fights.
//!
//! `TURNWRIGHT_GAMES=5000..25000` runs those games in place of the usual few.

use std::ops::Range;

use turnwright::solve::ShortCuts;

use crate::draw::Draw;
use crate::{games, odds, races, solving, versus};

/// How far a game was checked. A game with too many positions or too many fights is checked less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checked {
    Nothing,
    ShortCuts,
    RealFights,
}

/// Each short cut alone, and then all of them.
pub fn short_cuts() -> impl Iterator<Item = ShortCuts> {
    let switches: [fn(&mut ShortCuts) -> &mut bool; 12] = [
        |it| &mut it.dead_cells,
        |it| &mut it.dead_units,
        |it| &mut it.like_units,
        |it| &mut it.stretches,
        |it| &mut it.edge_cache,
        |it| &mut it.fused_rolls,
        |it| &mut it.shifted_moves,
        |it| &mut it.round_limit,
        |it| &mut it.dominance,
        |it| &mut it.monotone_stats,
        |it| &mut it.lower_bound,
        |it| &mut it.declared_bounds,
    ];
    let alone = switches.into_iter().map(|switch| {
        let mut short_cuts = ShortCuts::NONE;
        *switch(&mut short_cuts) = true;
        short_cuts
    });
    alone.chain([ShortCuts::ALL])
}

pub fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("TURNWRIGHT_GAMES") else { return 0..480 };
    let (start, end) = range.split_once("..").expect("a range such as 0..100");
    start.parse().unwrap()..end.parse().unwrap()
}

/// Checks one game in every so many, from the one with this offset.
fn check_games(
    game: fn(&mut Draw) -> String,
    (every, offset): (u64, u64),
    check: fn(&turnwright_rules::Game, &mut Draw) -> Checked,
) {
    let (mut checked, mut failed) = (Vec::new(), Vec::new());
    for seed in seeds().filter(|seed| seed % every == offset) {
        let mut draw = Draw::new(seed);
        let text = game(&mut draw);
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&crate::load(&text), &mut draw)));
        match result {
            Ok(how_far) => checked.push(how_far),
            Err(_) => {
                println!("game {seed} fails:\n{text}");
                failed.push(seed);
            }
        }
        if failed.len() == 5 {
            break;
        }
    }
    assert!(failed.is_empty(), "these games fail: {failed:?}");
    let share = |least| checked.iter().filter(|&&it| it >= least).count() * 100 / checked.len().max(1);
    let (compared, played) = (share(Checked::ShortCuts), share(Checked::RealFights));
    println!("{} games: {compared}% compared with a plain search, {played}% with every real fight", checked.len());
    assert!(checked.len() < 50 || compared >= 70 && played >= 30, "too many games are too large to check");
}

#[test]
fn plans_for_a_seed() {
    check_games(games::game, (3, 0), solving::check_seeded);
}

#[test]
fn plans_for_races() {
    check_games(races::game, (24, 1), solving::check_seeded);
}

#[test]
fn plans_for_luck() {
    check_games(games::game, (3, 1), solving::check_luck);
}

#[test]
fn odds_and_policies() {
    check_games(games::game, (3, 2), odds::check);
}

#[test]
fn best_play_for_both_sides() {
    check_games(games::game, (18, 9), versus::check);
}
