//! What every page has: its masthead, its styles and its script.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

/// The fields of `page.html`.
pub(crate) struct Frame {
    /// What sort of page it is, such as `Replay`.
    pub kind: &'static str,
    pub game: String,
    /// The answer, in a sentence.
    pub answer: String,
    pub facts: Vec<String>,
    pub warning: Option<String>,
    pub assets: Assets,
}

/// The files that a page holds, in order.
pub(crate) struct Assets {
    styles: &'static [&'static str],
    modules: &'static [&'static str],
}

const PAGE_CSS: &str = include_str!("../assets/page.css");
const DOM_JS: &str = include_str!("../assets/dom.js");

impl Assets {
    pub const REPLAY: Assets = Assets {
        styles: &[PAGE_CSS, include_str!("../assets/replay/replay.css")],
        modules: &[
            DOM_JS,
            include_str!("../assets/replay/timeline.js"),
            include_str!("../assets/replay/field.js"),
            include_str!("../assets/replay/story.js"),
            include_str!("../assets/replay/chart.js"),
            include_str!("../assets/replay/player.js"),
        ],
    };

    pub const REPORT: Assets = Assets {
        styles: &[PAGE_CSS, include_str!("../assets/report.css")],
        modules: &[DOM_JS, include_str!("../assets/report.js")],
    };

    pub fn style(&self) -> String {
        self.styles.concat()
    }

    /// The modules as one, which leaves their imports with nothing to do.
    pub fn script(&self) -> String {
        let lines = self.modules.iter().flat_map(|module| module.lines());
        lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
    }

    /// The page's security policy lets only the script with this hash run.
    pub fn script_hash(&self) -> String {
        BASE64_STANDARD.encode(Sha256::digest(self.script()))
    }
}

pub(crate) fn render(template: &impl Template) -> String {
    template.render().expect("the templates hold nothing that can fail")
}
