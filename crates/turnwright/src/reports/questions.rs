//! The report that gathers the answers to a game's questions.

use serde_json::Value as Json;
use turnwright_report::{Chapter, Document, Section, Statement};
use turnwright_rules::Question;

use super::{seed_fact, why_stopped};
use crate::report::Answers;
use crate::request::{Answer, Body, Ran};
use crate::words::{count, excerpt, figure, thousands};
use crate::{Budget, Control, Narrator, Result, Wide};

/// The most letters of a question that its chapter quotes.
const MOST_LETTERS: usize = 400;

pub(crate) fn document(answers: &Answers) -> Document {
    let questions = count(answers.questions.len() as u64, "question");
    let whole = answers.questions.iter().filter(|it| it.stopped.is_none() && it.error.is_none()).count();
    Document {
        kind: "Report",
        subject: answers.title.clone(),
        headline: match answers.partial {
            false => format!("{questions}, answered."),
            true => format!("{} of {questions} answered in full.", thousands(whole as u64)),
        },
        facts: seed_fact(answers.seed).into_iter().collect(),
        warning: answers.partial.then(|| {
            let why = answers.stopped.map_or("a question has a mistake", |budget| why_stopped(Some(budget)));
            format!("This report is partial: {why}.")
        }),
        chapters: answers.chapters.clone(),
        ..Document::default()
    }
}

pub(crate) fn chapter(question: Question<'_>, document: Document) -> Chapter {
    let plain = |value: &Json| value.as_str().map_or_else(|| value.to_string(), String::from);
    let mut source = plain(&question.ask());
    for (name, value) in question.set().as_object().into_iter().flatten() {
        source += &format!(" --set {name}={}", plain(value));
    }
    let (title, note) = (question.name().into(), question.about().unwrap_or_default().into());
    Chapter { title, note, source: excerpt(&source, MOST_LETTERS), document }
}

pub(crate) fn unanswered(budget: Budget) -> Document {
    let warning = Some(format!("It has no answer, since {}.", why_stopped(Some(budget))));
    Document { headline: "Not answered.".into(), warning, ..Document::default() }
}

pub(crate) fn mistaken(why: &str) -> Document {
    let mut lines = why.lines().map(String::from);
    let mistake = Statement::new(lines.next().unwrap_or_default()).with_details(lines);
    Document {
        headline: "Not answered.".into(),
        warning: Some("It has no answer, since it has a mistake.".into()),
        sections: vec![Section::statements("The mistake", [mistake]).wide()],
        ..Document::default()
    }
}

impl Answer {
    /// Its report, with its notes as facts. One fight has no replay here, and only says how it ended.
    pub(crate) fn document_as_chapter(&self, control: &Control) -> Result<Document> {
        let mut document = self.document(control)?;
        if let Body::Run(ran) = &self.body {
            let Ran { outcome, .. } = &**ran;
            document.headline = Narrator::verdict(outcome.winner.as_deref(), &outcome.reason, outcome.rounds);
            document.facts.extend(outcome.measures.iter().map(|(name, value)| format!("{name} {}", figure(value))));
            document.facts.extend(seed_fact(outcome.seed.map(Wide)));
        }
        document.facts.extend(self.notes.iter().cloned());
        Ok(document)
    }
}
