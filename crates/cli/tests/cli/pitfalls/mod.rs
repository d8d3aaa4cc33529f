//! Faults that other combat engines have shipped. Each test tries a whole kind of fault, not one fight.

mod chance;
mod deaths;
mod endless;
mod numbers;
mod timing;

use serde_json::Value;

use crate::agreement::{Fought, fight_on_both_back_ends};
use crate::sandbox::{Done, Sandbox};

/// The turn orders in which each unit on the field has one turn a round, if it has the `speed` of [`COMMON`].
const TURN_ORDERS: [&str; 8] = [
    "by-speed",
    "declared-by-speed",
    "front-line",
    "gauge",
    "settle-at-round-end",
    "sides-alternate",
    "simultaneous",
    "units-alternate",
];

const COMMON: &str = r#"
format = 1
stats = { hp = 10, speed = 100, attack = 1 }
skills.strike = "damage(target, self.attack)"
tactics.habit.priority = "self.skills"
"#;

/// A game of `heroes` against `foes`, whose units are the contents of TOML arrays.
struct Game(Sandbox);

impl Game {
    fn new(order: &str, rules: &str, heroes: &str, foes: &str) -> Game {
        let side = |name, units| format!("[[sides]]\nname = '{name}'\ntactics = 'habit'\nunits = [{units}]\n");
        let (sandbox, heroes, foes) = (Sandbox::new(), side("heroes", heroes), side("foes", foes));
        sandbox.write("common.toml", COMMON);
        sandbox
            .write("game.toml", format!("format = 1\nextends = ['common.toml', '{order}']\n{rules}\n{heroes}{foes}"));
        Game(sandbox)
    }

    /// Adds keys to the side `foes`.
    fn with_foes(self, keys: &str) -> Game {
        self.0.write("game.toml", self.0.read("game.toml") + keys);
        self
    }

    #[track_caller]
    fn fight(&self, flags: &str) -> Fought {
        fight_on_both_back_ends(&self.0, &["game.toml"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>())
    }

    /// A run that stops with this exit status, and with one message on both back ends.
    #[track_caller]
    fn fails(&self, status: i32, flags: &str) -> Done {
        let run = |engine| self.0.call(format!("run game.toml --engine {engine} {flags}").trim()).exits(status);
        let done = run("interpreter");
        assert_eq!(run("native").err, done.err);
        done
    }
}

impl Fought {
    /// One field of every event of a kind, in order.
    fn all(&self, event: &str, field: &str) -> Value {
        self.events.iter().filter(|it| it["event"] == event).map(|it| it[field].clone()).collect()
    }

    fn hp(&self) -> Value {
        self.answer["units"].as_array().unwrap().iter().map(|unit| unit["hp"].clone()).collect()
    }

    /// The winner, the reason and the rounds.
    fn ending(&self) -> Value {
        ["winner", "reason", "rounds"].iter().map(|field| self.answer[field].clone()).collect()
    }
}
