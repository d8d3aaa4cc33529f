//! Drives the binary as a user would.

mod cases;
mod fixtures;
mod games;
mod lab;
mod logs;
mod play;
mod run;
mod sandbox;
