//! What the library asks of the machine that it runs on. None of it changes an answer.

use std::cell::Cell;
use std::fs;
use std::hash::{BuildHasher, RandomState};

use crate::Control;

thread_local! {
    static DRAWN_SEED: Cell<Option<u64>> = const { Cell::new(None) };
}

/// A fresh seed, short enough to type.
pub fn draw_seed() -> u64 {
    DRAWN_SEED.get().unwrap_or_else(|| RandomState::new().hash_one(()) >> 32)
}

/// Does `work` with a seed that the caller has drawn, in place of each that this thread would draw.
/// WebAssembly has no randomness of its own, and workers that share a question must draw alike.
pub fn with_drawn_seed<T>(seed: u64, work: impl FnOnce() -> T) -> T {
    let outer = DRAWN_SEED.replace(Some(seed));
    let result = work();
    DRAWN_SEED.set(outer);
    result
}

/// The default budgets, with a thread for each core and three quarters of the memory that is free.
pub fn control_for_this_machine() -> Control {
    let modest = Control::default();
    let threads =
        if cfg!(feature = "threads") { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    Control { threads, max_memory: free_memory().map_or(modest.max_memory, |free| free / 4 * 3), ..modest }
}

/// The least of what Linux reports as available and what any enclosing control group allows.
fn free_memory() -> Option<u64> {
    let text = |path: &str| fs::read_to_string(path).unwrap_or_default();
    let after = |text: &str, key: &str| text.lines().find_map(|line| line.strip_prefix(key)).map(str::to_owned);
    let figure = |text: &str| text.split_whitespace().next()?.parse::<u64>().ok();
    let available = figure(&after(&text("/proc/meminfo"), "MemAvailable:")?)? * 1024;
    let group = after(&text("/proc/self/cgroup"), "0::").unwrap_or_default();
    let groups = std::path::Path::new(&group).ancestors();
    let limits = groups.map(|group| format!("/sys/fs/cgroup{}/memory.max", group.display()));
    let limits = limits.chain(["/sys/fs/cgroup/memory/memory.limit_in_bytes".into()]);
    Some(limits.filter_map(|path| figure(&text(&path))).fold(available, u64::min))
}
