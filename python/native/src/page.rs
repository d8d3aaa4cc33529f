//! The HTML page that a call may give along with its answer.

use pyo3::prelude::*;
use serde::Serialize;
use turnwright::{Report, Result};

use crate::work::to_json;

/// A page that is wanted: the game's title, and the code that asks again.
#[derive(FromPyObject)]
pub struct Page(String, String);

/// An answer as JSON, and its page if one was wanted.
pub type Paged = (String, Option<String>);

pub fn paged<T: Serialize>(
    answer: &T,
    page: Option<Page>,
    make: impl FnOnce(Report<'_>, &T) -> String,
) -> Result<Paged> {
    Ok((to_json(answer)?, page.map(|Page(title, code)| make(Report::new(&title, &code), answer))))
}
