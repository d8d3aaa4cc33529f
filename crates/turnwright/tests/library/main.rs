//! Drives the public library as an embedder would.

mod limits;
mod released;
mod shares;
mod spreadsheets;
mod stepping;
mod tampering;
