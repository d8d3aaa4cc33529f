//! A game's own loop: step the fight, show what happened, and answer each choice.

use turnwright::{Control, Event, Outcome, Params, Result, Setup};

fn main() -> Result<()> {
    let outcome = play()?;
    println!("winner: {:?}, rounds: {}", outcome.winner, outcome.rounds);
    Ok(())
}

fn play() -> Result<Outcome> {
    let mut params = Params::builtin("boss")?;
    params.set("boss_hp", "50")?;
    let mut fight = params.bind()?.fight(&Setup::choosing(["player"]), &Control::default())?;
    loop {
        for event in fight.advance()? {
            if let Event::Damage(hit) = event {
                println!("{} takes {} damage", fight.board().units()[hit.target].name, hit.amount);
            }
        }
        if let Some(outcome) = fight.outcome() {
            return Ok(outcome);
        }
        // A real game would show `fight.menu()` here. This one dodges every third round.
        let is_wary = fight.menu().is_some_and(|menu| menu.round() % 3 == 0);
        fight.choose_word(if is_wary { "dodge" } else { "reckless" })?;
    }
}

#[test]
fn the_player_wins() {
    assert_eq!(play().unwrap().winner.as_deref(), Some("player"));
}
