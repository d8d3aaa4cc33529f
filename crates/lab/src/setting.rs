//! Sets a param on behalf of any flag.

use turnwright_rules::{Files, Mistakes, Params};
use turnwright_syntax::Source;

/// Sets a param or a cell as `--set` does. A mistake in its name or its text is placed in `flag`, such as `--over`.
pub fn set_by(flag: &str, params: &mut Params, name: &str, text: &str, files: &dyn Files) -> Result<(), Mistakes> {
    params.set_text(name, text, files).map_err(|mut mistakes| {
        for span in mistakes.0.iter_mut().filter_map(|mistake| mistake.span.as_mut()) {
            if let Some(rest) = span.source.name.strip_prefix("--set") {
                span.source =
                    Source { name: format!("{flag}{rest}"), text: span.source.text.clone(), ..*span.source }.into();
            }
        }
        mistakes
    })
}
