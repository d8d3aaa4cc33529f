//! Drives the public library as an embedder would.

mod stepping;
mod tampering;
