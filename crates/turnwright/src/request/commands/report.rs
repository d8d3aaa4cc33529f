//! `report`: the answers to all the questions of a game file.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use turnwright_lab::{Done, Executor, Task, delegate, numbered, span};
use turnwright_report::Chapter;
use turnwright_rules::Question;

use crate::report::{Answered, Answers};
use crate::reports::questions::{mistaken, unanswered};
use crate::request::saved::{SavedRequest, mistakes_in, read_all};
use crate::request::{Answer, Body, Environment, Fields, Names};
use crate::words::{excerpt, suggest};
use crate::{Budget, Control, Error, Mistakes, OnProgress, Params, Progress, Result, Wide, bug, draw_seed};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    /// The questions to answer, by name or by number from 1, if not all.
    pub only: Names,
    /// The seed of each question that has none of its own.
    pub seed: Option<Wide>,
}

/// One question's part of a report. It can be sent with serde to a process of the same release.
#[derive(Serialize, Deserialize)]
struct ReportShare {
    answered: Answered,
    chapter: Chapter,
    /// The report's seed, if the answer rests on it.
    seed: Option<Wide>,
}

impl ReportShare {
    fn of(
        question: Question<'_>,
        answer: Json,
        stopped: Option<Budget>,
        error: Option<String>,
        chapter: Chapter,
    ) -> Self {
        let answered = Answered { name: question.name().into(), ask: question.ask(), answer, stopped, error };
        ReportShare { answered, chapter, seed: None }
    }
}

impl Fields for Report {}

impl Report {
    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        let answers = self.answers(env)?;
        env.finish(Body::Report(answers))
    }

    pub(crate) fn answers(&self, env: &Environment<'_>) -> Result<Answers> {
        let params = env.subject.params()?;
        let shares = match env.executor {
            Some(executor) if self.select(&params)?.len() > 1 => self.by_question(executor, env)?,
            _ => self.share(0..usize::MAX, env)?,
        };
        let seed = shares.iter().find_map(|share| share.seed);
        let stopped: Option<Budget> = shares.iter().rev().find_map(|share| share.answered.stopped);
        let partial = stopped.is_some() || shares.iter().any(|share| share.answered.error.is_some());
        let (questions, chapters) = shares.into_iter().map(|share| (share.answered, share.chapter)).unzip();
        Ok(Answers { title: params.title().into(), questions, seed, partial, stopped, chapters })
    }

    /// Has an executor answer the questions, each of which is a task.
    fn by_question(&self, executor: &dyn Executor, env: &Environment<'_>) -> Result<Vec<ReportShare>> {
        let params = env.subject.params()?;
        let questions = self.select(&params)?;
        read_all(&params, questions.iter().copied(), Wide(0), env.control)?;
        let work = |tasks: &[Task]| {
            let Range { start, end } = span(tasks);
            let tell = |done: u64| env.control.report(Progress::new("questions", done, Some(end - start)));
            tell(0);
            let quiet = Control { progress: None, ..env.control.clone() };
            let results = self.share(start as usize..end as usize, &Environment::new(env.subject.clone(), &quiet))?;
            tell(end - start);
            Ok(Done { results, stopped: None })
        };
        let Done { mut results, stopped } = delegate(Some(executor), &numbered(questions.len()), work)?;
        if let Some(budget) = stopped {
            let chapter = |question| unanswered(env.control.language, question, budget);
            let missing = |question| ReportShare::of(question, Json::Null, Some(budget), None, chapter(question));
            results.extend(questions.into_iter().skip(results.len()).map(missing));
        }
        Ok(results)
    }

    /// Answers a range of the questions, in turn. They share the time budget, and each has the whole of the others.
    fn share(&self, range: Range<usize>, env: &Environment<'_>) -> Result<Vec<ReportShare>> {
        let (params, control) = (env.subject.params()?, env.control.started());
        let seed = self.seed.unwrap_or_else(|| Wide(draw_seed()));
        let all = self.select(&params)?;
        let questions = all.iter().copied().enumerate().take(range.end).skip(range.start);
        read_all(&params, questions.clone().map(|(_, question)| question), seed, &control)?;
        let unhurried = control.unhurried();
        let share = |(index, question): (usize, Question<'_>)| {
            let label = format!("question {} of {}: {}", index + 1, all.len(), excerpt(question.name(), 60));
            let answer = answer_one(&params, question, seed, &labelled(&control, label), env.executor);
            let mut error = None;
            let (answer, stopped, chapter, seed) = match answer {
                Ok(answer) => {
                    let json = serde_json::to_value(&answer).map_err(|error| bug(&error.to_string()))?;
                    let chapter = unhurried.within(|| answer.chapter(question, env.is_for_csv, &unhurried))?;
                    (json, answer.stopped(), chapter, answer.seed().filter(|used| *used == seed))
                }
                Err(Error::Budget(budget, _)) => {
                    (Json::Null, Some(budget), unanswered(control.language, question, budget), None)
                }
                Err(wrong) => {
                    let why = why_wrong(question, wrong)?;
                    (Json::Null, None, mistaken(control.language, question, error.insert(why)), None)
                }
            };
            Ok(ReportShare { seed, ..ReportShare::of(question, answer, stopped, error, chapter) })
        };
        questions.map(share).collect()
    }

    fn select<'a>(&self, params: &'a Params) -> Result<Vec<Question<'a>>> {
        let all: Vec<_> = params.rules.questions().collect();
        if all.is_empty() {
            let help = "add `[questions]` to its file, with a line such as \"Who wins?\" = \"sim -n 5000\"";
            return Err(Error::BadInput(format!("this game has no questions\nhelp: {help}")));
        }
        let index = |wanted: &String| {
            let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < all.len());
            all.iter().position(|question| question.name() == wanted).or_else(by_number).ok_or_else(|| {
                let help = excerpt(&suggest(wanted, "questions", all.iter().map(|question| question.name())), 2000);
                Error::BadInput(format!("there is no question `{}`\nhelp: {help}", excerpt(wanted, 80)))
            })
        };
        let chosen = self.only.iter().map(index).collect::<Result<std::collections::BTreeSet<_>>>()?;
        Ok(if chosen.is_empty() { all } else { chosen.into_iter().map(|index| all[index]).collect() })
    }
}

fn answer_one(
    params: &Params,
    question: Question<'_>,
    seed: Wide,
    control: &Control,
    executor: Option<&dyn Executor>,
) -> Result<Answer> {
    control.watch().check()?;
    let saved = control.within(|| SavedRequest::new(params, question, seed))?;
    let mut env = saved.environment(control);
    (env.is_for_report, env.executor) = (true, executor);
    saved.request.answer(&mut env)
}

/// The words for a mistake of the user's, with the question's place. Any other error ends the report.
fn why_wrong(question: Question<'_>, error: Error) -> Result<String> {
    let place = format!("this was in the question `{}`, at {}", excerpt(question.name(), 80), question.place());
    let why = match error {
        Error::Mistakes(_) => Mistakes(mistakes_in(question, error)?).to_string(),
        Error::BadInput(why) => why,
        other => return Err(other.note(&place)),
    };
    Ok(format!("{}\nnote: {place}", why.trim_start_matches("error: ").trim_end()))
}

/// The same control, whose progress says which question is being answered.
fn labelled(control: &Control, label: String) -> Control {
    let progress = control.progress.clone().map(|tell| -> OnProgress {
        Arc::new(move |progress: &Progress<'_>| {
            tell(&Progress::new(progress.what, progress.done, progress.total).noting(&label))
        })
    });
    Control { progress, ..control.clone() }
}
