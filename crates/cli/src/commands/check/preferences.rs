//! What `check` says of a game's `prefer` declarations.

use turnwright::solve::{Hunt, Witness};
use turnwright::words::{count, excerpt, list};

use crate::terminal::{Screen, Text};

pub fn print(hunt: &Hunt, screen: &mut Screen) {
    let is_refuted = |text: &&String| hunt.counter_examples.iter().any(|example| example.refutes.contains(text));
    let positions = format!("{} {}", if hunt.complete { "all" } else { "the first" }, count(hunt.states, "position"));
    for text in hunt.declared.iter().filter(|text| !is_refuted(text)) {
        screen.line(Text::from("ok").good().bold() + format!("  prefer {text}: no counter-example in {positions}"));
    }
    for example in &hunt.counter_examples {
        screen.line(Text::from("wrong").bad().bold() + format!("  prefer {}", example.refutes.join(" and ")));
        screen.line(format!("  preferred, {}", describe(&example.preferred, "at least")));
        screen.line(format!("  yet {}", describe(&example.other, "only")));
    }
}

fn describe(witness: &Witness, how_many: &str) -> String {
    let moves = if witness.plan.is_empty() { "no moves".into() } else { excerpt(&list(&witness.plan), 600) };
    match witness.rounds_left {
        None => format!("after {moves}: there is no win"),
        Some(0) => format!("after {moves}: a win comes in the same round"),
        Some(rounds) => format!("after {moves}: a win takes {how_many} {}", count(rounds, "more round")),
    }
}
