//! Drives the public library as an embedder would.

#[path = "../../../tables/tests/tables/books.rs"]
#[allow(dead_code)]
mod books;
mod editor;
mod given_files;
mod limits;
mod open_inputs;
mod questions;
mod released;
mod shares;
mod sheets;
mod spreadsheets;
mod stepping;
mod tampering;
mod tuning;
mod workbook;
