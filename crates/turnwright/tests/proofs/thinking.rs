//! A thinker plays as well as it can without seeing what it must not.

use turnwright_fight::{Control, Error, Setup};
use turnwright_lab::{Batch, Simulation};
use turnwright_odds::{Objective, Question, odds};
use turnwright_rules::Game;

use crate::draw::Draw;
use crate::{games, heroes, load, within};

fn sim(game: &Game, setup: Setup, fights: u64, control: &Control) -> Result<Simulation, Error> {
    Ok(turnwright_lab::sum(game, &Batch { setup: setup.seeded(1), ..Batch::of(fights) }, control)?.summary())
}

/// The share of fights that the heroes win when they think.
fn wins(text: &str, setup: Setup, fights: u64) -> f64 {
    *sim(&load(text), setup, fights, &Control::default()).unwrap().win.get("heroes").unwrap()
}

fn thinking(playouts: u64) -> Setup {
    Setup::default().thinking("heroes", playouts)
}

#[test]
fn a_thinker_never_beats_the_best_play_and_comes_close() {
    const FIGHTS: u64 = 60;
    let (mut checked, mut best_total, mut thought_total, mut variance) = (0, 0.0, 0.0, 0.0);
    for seed in 0..80 {
        let text = games::game(&mut Draw::new(seed));
        let (game, question) = (load(&text), Question { best: Some(Objective::Win), ..Question::default() });
        // Without a last round, a thinker that can't win may put the end off until its steps run out.
        let Some(exact) = text.contains("max_rounds").then(|| odds(&game, &heroes(), &question, &within(2_000))) else {
            continue;
        };
        let Ok(exact) = exact else { continue };
        let best = serde_json::to_value(exact.win.get("heroes")).unwrap().as_f64().unwrap();
        let fights = if best > 0.0 && best < 1.0 - 1e-9 { FIGHTS } else { 5 };
        let thought = sim(&game, thinking(24), fights, &Control::default()).unwrap_or_else(|it| panic!("{it}\n{text}"));
        let (thought, luck) = (*thought.win.get("heroes").unwrap(), (best * (1.0 - best)).max(0.0) / fights as f64);
        let allowed = if luck > 0.0 { 4.0 * luck.sqrt() + 1.0 / FIGHTS as f64 } else { 1e-9 };
        assert!(thought <= best + allowed, "game {seed}: {thought} beats {best}\n{text}");
        (checked, best_total, thought_total) = (checked + 1, best_total + best, thought_total + thought);
        variance += luck;
    }
    println!("{checked} games: best play wins {best_total:.2} of them, and a thinker {thought_total:.2}");
    assert!(checked >= 40 && thought_total <= best_total + 3.0 * variance.sqrt());
    assert!(thought_total >= 0.9 * best_total);
}

/// The hero has one guess at a number from 1 to 4, and `round` says what it is.
fn guessing(more: &str, round: &str) -> String {
    format!(
        r#"format = 2
round = '''{round}'''
{more}
functions.'guess()' = 'choose(front(heroes), "which?", [1, 2, 3, 4])'
functions.'settle_on(is_right)' = 'if is_right {{ win(heroes) }} else {{ win(foes) }}'
sides = [{{ name = "heroes", units = [{{ hp = 1 }}] }}, {{ name = "foes", units = [{{ hp = 1 }}] }}]"#
    )
}

#[track_caller]
fn assert_near(share: f64, expected: f64, what: &str) {
    assert!((share - expected).abs() < 0.1, "{what}: {share} is far from {expected}");
}

#[test]
fn it_does_not_see_the_dice_to_come() {
    assert_near(wins(&guessing("", "let said = guess(); settle_on(said == d4)"), thinking(20), 300), 0.25, "to come");
    let rolled = guessing("vars.roll = 0", "roll = d4; settle_on(guess() == roll)");
    assert_eq!(wins(&rolled, thinking(20), 50), 1.0);
}

#[test]
fn it_does_not_see_a_shuffled_order() {
    let lists = r#"vars = { deck = { type = "numbers", most = 4 }, pile = { type = "numbers", most = 4 }, top = 0 }
stats.cards = { type = "numbers", most = 4 }
functions.'mixed(list)' = 'shuffle(list)'"#;
    let (four, third) = (0.25, 1.0 / 3.0);
    let cases = [
        ("deck = shuffle(1..4); settle_on(guess() == first(deck))", four),
        ("deck = shuffle(1..4); settle_on(guess() == last(deck))", four),
        ("if round == 1 { deck = sample(1..4, 4) } else { settle_on(guess() == deck[2]) }", four),
        ("if round == 1 { pile = mixed(1..4); deck = pile } else { settle_on(guess() == first(deck)) }", four),
        ("front(foes).cards = shuffle(1..4); settle_on(guess() == first(front(foes).cards))", four),
        ("let held = shuffle(1..4); settle_on(guess() == first(held))", four),
        // A card that has been turned up is known, and rules one guess out.
        ("deck = shuffle(1..4); top = first(deck); deck = drop(deck, 1); settle_on(guess() == first(deck))", third),
        ("for card in shuffle(1..4) { if top == 0 { top = card } else { settle_on(guess() == card) } }", third),
        // A hand is seen, in its order.
        ("deck = shuffle(1..4); pile = take(deck, 2); settle_on(guess() == last(pile))", 1.0),
    ];
    for (round, expected) in cases {
        assert_near(wins(&guessing(lists, round), thinking(60), 250), expected, round);
    }
}

/// The foe throws first, and a tie is lost.
fn throws(foe_tactics: &str, after_the_throw: &str) -> String {
    format!(
        r#"format = 2
round = '''
let hero = front(heroes)
let foe = front(foes)
declare(foe)
{after_the_throw}
declare(hero)
if declared(hero).beats == declared(foe).name {{ win(heroes) }} else {{ win(foes) }}
'''
vars.tell = false
every_skill = {{ fields.beats = {{ type = "name" }}, target = "self" }}
skills = {{ rock.beats = "scissors", paper.beats = "rock", scissors.beats = "paper" }}
sides = [
  {{ name = "heroes", units = [{{ hp = 1, skills = ["rock", "paper", "scissors"] }}] }},
  {{ name = "foes", units = [{{ hp = 1, skills = ["rock", "paper", "scissors"] }}], tactics = {foe_tactics} }}]"#
    )
}

#[test]
fn it_does_not_see_a_secret_declaration() {
    let (even, fond_of_rock) = ("{ weight = 1 }", "{ weights = { rock = 3, paper = 1, scissors = 1 } }");
    assert_near(wins(&throws(even, ""), thinking(60), 300), 1.0 / 3.0, "even tactics");
    assert_near(wins(&throws(fond_of_rock, ""), thinking(100), 300), 0.6, "a foe that is fond of rock");
    assert_near(wins(&throws(even, ""), thinking(60).thinking("foes", 1), 300), 1.0 / 3.0, "a foe that thinks");
    let tells = throws(even, "tell = declared(foe) == rock");
    assert_near(wins(&tells, thinking(60), 300), 2.0 / 3.0, "a foe that gives rock away");
}

/// Only one line of five choices wins, and tactics never take it. Nothing short of the whole line shows any gain.
const LOCK: &str = r#"format = 2
round = '''
let is_open = true
for digit in [1, 0, 1, 1, 1] { if choose(front(heroes), "digit", [0, 1]) != digit { is_open = false } }
if is_open { win(heroes) } else { win(foes) }
'''
sides = [{ name = "heroes", units = [{ hp = 1 }], tactics.answers.digit = "0" }, { name = "foes", units = [{ hp = 1 }] }]"#;

#[test]
fn the_tree_finds_a_line_that_flat_playouts_cannot() {
    assert_eq!([0, 200].map(|playouts| wins(LOCK, thinking(playouts), 10)), [0.0, 1.0]);
}

/// The heroes move first, and win only by leaving a multiple of four each time.
const NIM: &str = r#"format = 2
round = '''
for unit in living() {
  left -= choose(unit, "take", 1..min(3, left))
  if left == 0 { win(unit.side) }
}
'''
vars.left = 10
sides = [{ name = "heroes", units = [{ hp = 1 }] }, { name = "foes", units = [{ hp = 1 }] }]"#;

#[test]
fn two_thinkers_expect_the_best_of_each_other() {
    let both = || thinking(1500).thinking("foes", 1500);
    assert_eq!([NIM, &NIM.replace("= 10", "= 8")].map(|game| wins(game, both(), 4)), [1.0, 0.0]);
}
