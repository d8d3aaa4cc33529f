//! A program written against the release still compiles. `released/README.md` says how it is made.
#![allow(dead_code, non_snake_case, unused_variables, clippy::all)]

include!("../../../../released/program.rs");
