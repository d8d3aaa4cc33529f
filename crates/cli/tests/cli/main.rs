//! Drives the binary as a user would.

mod cases;
mod fixtures;
mod games;
mod logs;
mod play;
mod run;
mod sandbox;
