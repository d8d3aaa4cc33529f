//! The report that gathers the answers to a game's questions.

use turnwright_report::{Chapter, Document, Section, Statement};
use turnwright_rules::Question;

use super::phrases::{seed_fact, why_stopped};
use crate::report::Answers;
use crate::request::{Answer, fields_and_settings, question_line};
use crate::words::{as_text, excerpt};
use crate::{Budget, Control, Language, Result, say};

/// The most letters of a question that its chapter quotes.
const MOST_LETTERS: usize = 400;

/// It is in the language in which its questions were answered.
pub(crate) fn document(answers: &Answers) -> Document {
    let lang = answers.chapters.first().map(|chapter| chapter.document.language).unwrap_or_default();
    let questions = answers.questions.len();
    let whole = answers.questions.iter().filter(|it| it.stopped.is_none() && it.error.is_none()).count();
    Document {
        kind: lang.text("questions-kind"),
        language: lang,
        subject: answers.title.clone(),
        headline: match answers.partial {
            false if let [only] = &answers.chapters[..] => only.document.headline.clone(),
            false => say!(lang, "questions-answered", questions),
            true => say!(lang, "questions-some-answered", whole, questions),
        },
        facts: seed_fact(lang, answers.seed).into_iter().collect(),
        warning: answers.partial.then(|| {
            let why = answers.stopped.map(|budget| why_stopped(lang, Some(budget)));
            say!(lang, "questions-partial", why = why.unwrap_or_else(|| lang.text("questions-has-mistake")))
        }),
        chapters: answers.chapters.clone(),
        ..Document::default()
    }
}

pub(crate) fn unanswered(lang: Language, question: Question<'_>, budget: Budget) -> Chapter {
    chapter(question, without_answer(lang, say!(lang, "questions-no-answer", why = why_stopped(lang, Some(budget)))))
}

pub(crate) fn mistaken(lang: Language, question: Question<'_>, why: &str) -> Chapter {
    let mut lines = why.lines().map(String::from);
    let mistake = Statement::new(lines.next().unwrap_or_default()).with_details(lines);
    let sections = vec![Section::statements(lang.text("questions-mistake"), [mistake]).wide()];
    chapter(question, Document { sections, ..without_answer(lang, lang.text("questions-mistaken")) })
}

impl Answer {
    /// Its report, with its notes as facts.
    pub(crate) fn chapter(&self, question: Question<'_>, is_for_csv: bool, control: &Control) -> Result<Chapter> {
        // The report was asked without the question's own params, so a fight's command must set them.
        let in_line = fields_and_settings(question.ask()).into_iter().flat_map(|(_, [set, _])| set);
        let runs = self.runs.setting(settings(question).into_iter().chain(in_line));
        let mut document = self.document_with(&runs, control)?;
        document.facts.extend(self.notes.iter().cloned());
        let english = Control { language: Language::ENGLISH, ..control.clone() };
        let in_english =
            (is_for_csv && control.language != english.language).then(|| self.document(&english)).transpose()?;
        Ok(Chapter { in_english, ..chapter(question, document) })
    }
}

fn chapter(question: Question<'_>, document: Document) -> Chapter {
    let (title, note) = (question.name().into(), question.about().unwrap_or_default().into());
    Chapter { title, note, source: excerpt(&question_line(question), MOST_LETTERS), document, in_english: None }
}

fn settings(question: Question<'_>) -> Vec<(String, String)> {
    question.set().as_object().into_iter().flatten().map(|(name, value)| (name.clone(), as_text(value))).collect()
}

fn without_answer(lang: Language, why: String) -> Document {
    Document { language: lang, headline: lang.text("questions-unanswered"), warning: Some(why), ..Document::default() }
}
