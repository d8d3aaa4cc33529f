//! Drives the binary as a user would.

mod agreement;
mod cases;
mod examples;
mod fixtures;
mod games;
mod lab;
mod logs;
mod odds;
mod pitfalls;
mod play;
mod run;
mod sandbox;
mod solve;
