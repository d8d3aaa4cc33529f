//! What a request is answered with: its game, its budgets, and what it may read.

use std::io::Write;
use std::path::Path;

use turnwright_lab::kept;
use turnwright_rules::{Family, Files};

use super::{Answer, Body, Source, Staged};
use crate::files::Anywhere;
use crate::folder::Folder;
use crate::lab::Executor;
use crate::odds::Policy;
use crate::{Control, Error, Game, Params, Result};

/// The game that a request is about.
#[derive(Clone, Default)]
pub enum Subject {
    /// No game, for a request that takes its game from a log.
    #[default]
    None,
    /// A game that is bound only if need be, since a sweep may give it a param that it lacks.
    Params(Params),
    Game(Game),
}

impl Subject {
    pub(crate) fn game(&self) -> Result<Game> {
        if let Subject::Game(game) = self { Ok(game.clone()) } else { self.params()?.bind() }
    }

    pub(crate) fn params(&self) -> Result<Params> {
        match self {
            Subject::None => Err(Error::bad_input("this question needs a game")),
            Subject::Params(params) => Ok(params.clone()),
            Subject::Game(game) => Ok(game.params()),
        }
    }
}

/// All that answering a request takes, other than the request.
pub struct Environment<'a> {
    pub subject: Subject,
    pub control: &'a Control,
    /// Whether the request may name files. Leave it off for a stranger's request.
    pub reads_files: bool,
    /// Whether the answer will be made into a report, which shows more if more is quick to work out.
    pub is_for_report: bool,
    /// Whether it will be made into CSV, for which the chapters of a report are also kept in English.
    pub is_for_csv: bool,
    /// Where `run` streams its log. Without it, the log is kept in the answer.
    pub log: Option<&'a mut dyn Write>,
    /// The fight that `run` began, so that a caller can tell what led up to a failure.
    pub begun: Option<Staged>,
    /// The files that came with the request. They are all that it can name, unless it `reads_files`.
    pub(crate) folder: Folder,
    /// Where the question has its tasks done, if not in this process.
    pub executor: Option<&'a dyn Executor>,
    notes: Vec<String>,
}

impl<'a> Environment<'a> {
    /// An environment that reads no file.
    pub fn new(subject: Subject, control: &'a Control) -> Environment<'a> {
        Environment {
            subject,
            control,
            reads_files: false,
            is_for_report: false,
            is_for_csv: false,
            log: None,
            begun: None,
            folder: Folder::default(),
            executor: None,
            notes: vec![],
        }
    }

    /// The same environment, for a caller who may name any file.
    pub fn reading_files(self) -> Environment<'a> {
        Environment { reads_files: true, ..self }
    }

    /// The game, which is bound only once.
    pub fn game(&mut self) -> Result<Game> {
        let game = self.subject.game()?;
        self.subject = Subject::Game(game.clone());
        Ok(game)
    }

    /// Has the variants of the game share their programs with those of the question's earlier tasks.
    pub(super) fn keep_programs(&mut self) -> Result<()> {
        if self.executor.is_some() {
            let (mut params, family) = (self.subject.params()?, kept(self.executor, || Ok(Family::default()))?);
            params.family.get_or_insert(Family::clone(&family));
            self.subject = Subject::Params(params);
        }
        Ok(())
    }

    /// Reads the tables that the values of params name.
    pub(super) fn files(&self) -> Box<dyn Files + Sync> {
        if self.reads_files { Box::new(Anywhere(Path::new(""))) } else { Box::new(self.folder.clone()) }
    }

    /// Reads a policy, with a note if it was made for another game.
    pub(super) fn policy(&mut self, source: Option<&Source>) -> Result<Option<Policy>> {
        let Some(source) = source else { return Ok(None) };
        let policy = self.open_policy(source)?;
        if policy.fingerprint() != self.game()?.0.edition_with(policy.fingerprint()).fingerprint() {
            let name = source.name("the policy");
            self.note(format!("{name} was made for other rules or params, so it may not be the best here"));
        }
        Ok(Some(policy))
    }

    pub(super) fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// The answer, with the game's title and the notes that were made on the way.
    pub(super) fn finish(&mut self, body: Body) -> Result<Answer> {
        if let Subject::Game(game) = &self.subject {
            let note = |side| format!("`{side}` has no units with these params");
            self.notes.extend(game.0.empty_sides().map(note));
        }
        let params = self.subject.params().ok();
        self.notes.extend(params.iter().flat_map(Params::notes));
        let title = params.map(|params| params.title().into()).unwrap_or_default();
        Ok(Answer { title, body, notes: std::mem::take(&mut self.notes), runs: Default::default() })
    }
}
