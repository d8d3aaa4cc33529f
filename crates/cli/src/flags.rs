//! The flags that several commands share.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum, ValueHint};
use turnwright::request::{Environment, Names, Playouts, Source, Start, Subject, Thinking};
use turnwright::request::{parse_count, parse_quantity, saturated};
use turnwright::{Control, Engine, Error, Game, Language, Log, Params, Result, Setup};

use crate::context::Context;

#[derive(Args, Clone)]
#[command(next_help_heading = "Options for every command")]
pub struct GlobalFlags {
    /// Print the answer as one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Seed the dice [default: drawn, and printed]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// The language of narration and reports, such as zh for Chinese
    #[arg(long, global = true, value_name = "LANGUAGE", default_value = "en")]
    pub lang: Language,
    /// The back end; all give the same answers
    #[arg(long, global = true, value_enum, default_value = "auto")]
    engine: EngineFlag,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The memory budget, such as 200MB [default: three quarters of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
    /// The time budget, such as 30s or 5m
    #[arg(long, global = true, value_name = "TIME", value_parser = time)]
    max_time: Option<Duration>,
    /// The most steps that one fight may take
    #[arg(long, global = true, value_name = "N", value_parser = parse_count, default_value_t = Control::DEFAULT_STEPS)]
    max_steps: u64,
    /// The most positions that a search may store
    #[arg(long, global = true, value_name = "N", value_parser = parse_count)]
    max_positions: Option<u64>,
    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_enum, value_name = "WHEN", default_value = "auto")]
    pub color: ColorFlag,
    /// When the command began, from which `--max-time` runs.
    #[arg(skip = Instant::now())]
    began: Instant,
    #[arg(skip)]
    cancel: Arc<AtomicBool>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineFlag {
    Auto,
    Native,
    Interpreter,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ColorFlag {
    Auto,
    Always,
    Never,
}

impl GlobalFlags {
    /// The budgets, with no progress bar, and with Ctrl-C left to end the process.
    pub fn control(&self) -> Control {
        let fitted = turnwright::control_for_this_machine();
        Control {
            engine: match self.engine {
                EngineFlag::Auto => Engine::Auto,
                EngineFlag::Native => Engine::Native,
                EngineFlag::Interpreter => Engine::Interpreter,
            },
            threads: self.threads.map_or(fitted.threads, usize::from),
            max_steps: self.max_steps,
            max_memory: self.max_memory.unwrap_or(fitted.max_memory),
            max_time: self.max_time,
            deadline: self.max_time.and_then(|time| self.began.checked_add(time)),
            cancel: self.cancel.clone(),
            max_positions: self.max_positions,
            language: self.lang,
            ..fitted
        }
    }
}

impl ColorFlag {
    pub fn choice(self) -> anstream::ColorChoice {
        match self {
            ColorFlag::Auto => anstream::ColorChoice::Auto,
            ColorFlag::Always => anstream::ColorChoice::Always,
            ColorFlag::Never => anstream::ColorChoice::Never,
        }
    }
}

/// `--params` and `--set`.
#[derive(Args, Clone, Default)]
pub struct ParamFlags {
    /// Set params from a JSON or TOML object
    #[arg(long, value_name = "FILE")]
    pub params: Vec<PathBuf>,
    /// Set one param: a list as a,b,c and a table as a file's path
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Let the game read tables from this folder, as well as from its own; may repeat
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub allow: Vec<PathBuf>,
}

impl ParamFlags {
    /// Opens a game, by its path or built-in name, and sets these params.
    pub fn open(&self, game: &str) -> Result<Params> {
        let mut params = Params::open_allowing(game, &self.allow)?;
        self.apply(&mut params)?;
        Ok(params)
    }

    pub fn apply(&self, params: &mut Params) -> Result<()> {
        self.params.iter().try_for_each(|path| params.set_from_file(path))?;
        self.set.iter().try_for_each(|setting| match setting.split_once('=') {
            Some((name, value)) => params.set(name.trim(), value),
            None => Err(Error::bad_input(format!("--set {setting} gives no value\nhelp: write --set {setting}=VALUE"))),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.params.is_empty() && self.set.is_empty() && self.allow.is_empty()
    }
}

/// `GAME`, with its params.
#[derive(Args, Clone)]
pub struct GameFlags {
    /// A game file, or the name of a built-in game
    #[arg(value_hint = ValueHint::AnyPath)]
    pub game: String,
    #[command(flatten)]
    pub params: ParamFlags,
}

impl GameFlags {
    pub fn open(&self) -> Result<Params> {
        self.params.open(&self.game)
    }

    pub fn subject(&self) -> Result<Subject> {
        self.open().map(Subject::Params)
    }
}

/// `GAME`, with its params, and how its fight is set up.
#[derive(Args, Clone)]
pub struct FightFlags {
    /// A game file, or the name of a built-in game [default with --from: the log's game]
    #[arg(value_hint = ValueHint::AnyPath, required_unless_present = "from")]
    pub game: Option<String>,
    #[command(flatten)]
    pub params: ParamFlags,
    /// Choose for this side in place of its tactics; may repeat [default: the first side]
    #[arg(long = "side", value_name = "SIDE")]
    pub sides: Vec<String>,
    /// Take a skill away from the sides chosen for; may repeat
    #[arg(long, value_name = "SKILL", value_delimiter = ',')]
    pub without: Vec<String>,
    /// Begin in the middle of this log's fight
    #[arg(long, value_name = "LOG")]
    pub from: Option<PathBuf>,
    /// The round of --from to begin with [default: the last that the log begins]
    #[arg(long, value_name = "N", requires = "from")]
    pub round: Option<NonZeroU64>,
}

impl FightFlags {
    /// The game that is named, if one is. Without it, a request takes the game of `--from`.
    pub fn subject(&self) -> Result<Subject> {
        Ok(self.named_game()?.map_or(Subject::None, Subject::Game))
    }

    pub fn start(&self, context: &Context) -> Start {
        Start {
            sides: Names(self.sides.clone()),
            without: Names(self.without.clone()),
            seed: context.seed(),
            from_log: self.from.as_deref().map(log_source),
            from_round: self.round,
        }
    }

    /// The game and its set-up. `Setup::sides` is empty without `--side`, and `Setup::seed` is `--seed`, if given.
    pub fn load(&self, context: &Context) -> Result<(Game, Setup)> {
        let control = context.flags.control();
        let mut env = Environment::new(self.subject()?, &control).reading_files();
        let setup = self.start(context).setup(&mut env)?;
        Ok((env.game()?, setup))
    }

    /// The game that is named, or else the log's own.
    pub fn game_of(&self, log: &Log<'_>) -> Result<Game> {
        self.named_game()?.map_or_else(|| log.game(), Ok)
    }

    fn named_game(&self) -> Result<Option<Game>> {
        if self.game.is_none() && !self.params.is_empty() {
            return Err(Error::bad_input("a fight that is taken from a log has the params of that log"));
        }
        self.game.as_ref().map(|game| self.params.open(game)?.bind()).transpose()
    }
}

/// `--think`, with its aim.
#[derive(Args, Clone)]
pub struct ThinkFlags {
    /// Look ahead, with at most N playouts for a choice. SIDE=N gives one side its own number, and may repeat
    #[arg(long, value_name = "[SIDE=]N")]
    pub think: Vec<String>,
    /// Think for the least mean of `rounds` or of a measure, in place of a win
    #[arg(long, value_name = "MEASURE", requires = "think", conflicts_with = "maximize")]
    minimize: Option<String>,
    /// Think for the greatest mean of `rounds` or of a measure, in place of a win
    #[arg(long, value_name = "MEASURE", requires = "think")]
    maximize: Option<String>,
}

impl ThinkFlags {
    pub fn thinking(&self) -> Result<Thinking> {
        let think = Playouts::parse(&self.think).map_err(|why| Error::bad_input(format!("--think: {why}")))?;
        Ok(Thinking { think, minimize: self.minimize.clone(), maximize: self.maximize.clone() })
    }
}

/// The same, for a command that has no other use for `--side`.
#[derive(Args, Clone)]
pub struct ThinkerFlags {
    #[command(flatten)]
    pub think: ThinkFlags,
    /// The side that thinks; may repeat [default: the first side]
    #[arg(long = "side", value_name = "SIDE", requires = "think")]
    pub sides: Vec<String>,
}

/// A log file, or standard input for `-`.
pub fn log_source(path: &Path) -> Source {
    if path == Path::new("-") { Source::StandardInput } else { Source::File { path: path.into() } }
}

/// Opens a log file, or standard input for `-`. It isn't kept from being an output, so that `play` can save a fight
/// to the log that it was resumed from.
pub fn open_log(path: &Path, control: &Control) -> Result<Log<'static>> {
    match path == Path::new("-") {
        true => Log::read("standard input", std::io::stdin().lock(), control),
        false => Log::open(path, control),
    }
}

fn size(text: &str) -> Result<u64, String> {
    let (k, m, g) = (1_000, 1_000_000, 1_000_000_000);
    let decimal = [("", 1), ("b", 1), ("k", k), ("kb", k), ("m", m), ("mb", m), ("g", g), ("gb", g)];
    let binary = [("kib", 1 << 10), ("mib", 1 << 20), ("gib", 1 << 30)];
    let bytes = parse_quantity(text, &[&decimal[..], &binary].concat());
    bytes.as_ref().map(saturated).ok_or_else(|| "expected a size above 0, such as 200MB or 4GiB".into())
}

fn time(text: &str) -> Result<Duration, String> {
    parse_quantity(text, &[("", 1_000), ("ms", 1), ("s", 1_000), ("m", 60_000), ("min", 60_000), ("h", 3_600_000)])
        .and_then(|milliseconds| Duration::try_from_secs_f64(milliseconds.to_f64() / 1e3).ok())
        .ok_or_else(|| "expected a time above 0, such as 500ms, 30s or 5m".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn budgets_are_read_with_their_units() {
        assert_eq!(
            (size("200MB"), size("1.5 KiB"), parse_count("1e9")),
            (Ok(200_000_000), Ok(1536), Ok(1_000_000_000))
        );
        assert_eq!(size("4.1MB"), Ok(4_100_000));
        assert_eq!(time("1.5m"), Ok(Duration::from_secs(90)));
        for wrong in ["", "0", "-1", "12 parsecs", "inf", "nan"] {
            assert!(size(wrong).is_err() && time(wrong).is_err() && parse_count(wrong).is_err(), "{wrong}");
        }
    }
}
