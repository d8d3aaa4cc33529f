//! Drives the public library as an embedder would.

mod shares;
mod spreadsheets;
mod stepping;
mod tampering;
