//! What every page has: its masthead, its styles and its script.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use turnwright_fight::{Language, say};

/// A report, ready to be put on a page.
pub struct Content {
    /// The language of its text.
    pub language: Language,
    /// What sort of report it is, such as `Odds`.
    pub kind: String,
    /// The title of the game.
    pub game: String,
    /// The answer, in a sentence.
    pub answer: String,
    /// What the answer rests on.
    pub facts: Vec<String>,
    /// Why the answer is not the whole answer.
    pub warning: Option<String>,
    /// The CSS of its sections.
    pub style: &'static str,
    /// Its sections, with every user's text escaped. The last has the elements that `report.js` looks for.
    pub html: String,
}

#[derive(Template)]
#[template(path = "page.html")]
struct ReportPage {
    frame: Frame,
}

impl Content {
    /// The page that holds only this report.
    pub fn into_page(self) -> String {
        let assets = Assets { styles: vec![PAGE_CSS], modules: vec![DOM_JS] };
        render(&ReportPage { frame: self.frame(assets) })
    }

    /// The frame of a page that ends with this report, and has these files besides the report's own.
    fn frame(self, mut assets: Assets) -> Frame {
        assets.styles.push(self.style);
        assets.modules.push(include_str!("../assets/report.js"));
        let Content { language, kind, game, answer, facts, warning, html, .. } = self;
        Frame { language, kind, game, answer, facts, warning, assets, report: Some(html) }
    }
}

/// The fields of `page.html`.
pub(crate) struct Frame {
    pub language: Language,
    /// What sort of page it is, such as `Replay`.
    pub kind: String,
    pub game: String,
    /// The answer, in a sentence.
    pub answer: String,
    pub facts: Vec<String>,
    pub warning: Option<String>,
    pub assets: Assets,
    /// The sections of a report, which come last.
    pub report: Option<String>,
}

impl Frame {
    pub fn text(&self, id: &str) -> String {
        self.language.text(id)
    }

    pub fn colophon(&self) -> String {
        say!(self.language, "document-made-with", version = crate::VERSION)
    }

    /// The frame of a replay that is part of a report. The report has the headline, and the replay's becomes a fact.
    pub fn within(self, report: Option<Content>) -> Frame {
        let Some(mut report) = report else { return self };
        report.facts.push(self.answer.trim_end_matches(['.', '。']).into());
        report.warning = self.warning.into_iter().chain(report.warning).reduce(|one, other| format!("{one}\n{other}"));
        report.frame(self.assets)
    }
}

/// The files that a page holds, in order.
pub(crate) struct Assets {
    styles: Vec<&'static str>,
    modules: Vec<&'static str>,
}

const PAGE_CSS: &str = include_str!("../assets/page.css");
const DOM_JS: &str = include_str!("../assets/dom.js");

impl Assets {
    pub fn replay() -> Assets {
        Assets {
            styles: vec![PAGE_CSS, include_str!("../assets/replay/replay.css")],
            modules: vec![
                DOM_JS,
                include_str!("../assets/replay/words.js"),
                include_str!("../assets/replay/timeline.js"),
                include_str!("../assets/replay/field.js"),
                include_str!("../assets/replay/story.js"),
                include_str!("../assets/replay/chart.js"),
                include_str!("../assets/replay/player.js"),
            ],
        }
    }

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
