//! Drives the binary as a user would.

mod agreement;
mod budgets;
mod cases;
mod dice;
mod examples;
mod fixtures;
mod games;
mod lab;
mod logs;
mod odds;
mod outputs;
mod params;
mod pitfalls;
mod play;
mod protocol;
mod reports;
mod run;
mod sandbox;
mod secrets;
mod solve;
mod think;
mod timing;
mod turn_orders;
mod units;
mod upgrade;
mod versus;
