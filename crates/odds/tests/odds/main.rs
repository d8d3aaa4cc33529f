//! The analyses, on whole game files.

mod best_play;
mod chances;
mod fused_rolls;
mod luck;
mod policies;
mod random_games;

use turnwright_fight::{Control, Result, Setup};
use turnwright_number::Number;
use turnwright_odds::{Figure, Objective, Odds, Question};
use turnwright_policy::Policy;
use turnwright_rules::{Game, NoFiles, Rules};

/// A game of a hero with these skills, against a foe that follows the script `foe` on each of its turns.
fn duel([hero_hp, foe_hp]: [u32; 2], skills: &[(&str, &str)], foe: &str, more: &str) -> Game {
    let names: Vec<_> = skills.iter().map(|(name, _)| *name).collect();
    let skills: String = skills.iter().map(|(name, skill)| format!("{name} = {{ {skill} }}\n")).collect();
    load(&format!(
        r#"format = 1
        extends = "sides-alternate"
        {more}
        [stats]
        max_hp = "hp"
        hp = {{ max = "max_hp" }}
        potions = 1
        [skills]
        {skills}
        answer = {{ do = "{foe}" }}
        [[sides]]
        name = "heroes"
        units = [{{ name = "Hero", hp = {hero_hp}, skills = {names:?} }}]
        [[sides]]
        name = "foes"
        units = [{{ name = "Foe", hp = {foe_hp}, skills = ["answer"] }}]"#
    ))
}

fn load(text: &str) -> Game {
    let rules = Rules::load("game.toml", text.as_bytes(), &NoFiles).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    rules.defaults().bind().unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

fn builtin(name: &str, settings: &[(&str, &str)]) -> Game {
    let mut params = Rules::builtin(name).unwrap().defaults();
    settings.iter().for_each(|(name, value)| params.set_text(name, value, &NoFiles).unwrap());
    params.bind().unwrap()
}

fn heroes() -> Setup {
    Setup::choosing(["heroes"])
}

fn exact() -> Question {
    Question { exact: true, ..Question::default() }
}

fn best(objective: Objective) -> Question {
    Question { best: Some(objective), ..exact() }
}

fn try_odds(game: &Game, question: &Question) -> Result<Odds> {
    let setup = if question.best.is_some() { heroes() } else { Setup::default() };
    turnwright_odds::odds(game, &setup, question, &Control::default())
}

#[track_caller]
fn odds(game: &Game, question: &Question) -> Odds {
    try_odds(game, question).unwrap_or_else(|error| panic!("{error}"))
}

/// The exact odds of a policy, once it has been written out and read back.
#[track_caller]
fn followed(game: &Game, policy: &Policy) -> Odds {
    let policy = Policy::from_json("policy.json", policy.to_json().as_bytes()).unwrap();
    odds(game, &Question { policy: Some(policy), ..exact() })
}

fn win(odds: &Odds) -> &Figure {
    odds.win.get("heroes").unwrap()
}

fn fraction(text: &str) -> Figure {
    Figure::Exact(text.parse::<Number>().unwrap())
}
