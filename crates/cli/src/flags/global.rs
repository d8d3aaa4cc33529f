//! The flags that every command takes.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use turnwright::request::{parse_count, parse_quantity, saturated};
use turnwright::{Control, Engine, Language};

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
