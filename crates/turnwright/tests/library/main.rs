//! Drives the public library as an embedder would.

mod limits;
mod open_inputs;
mod released;
mod shares;
mod spreadsheets;
mod stepping;
mod tampering;
