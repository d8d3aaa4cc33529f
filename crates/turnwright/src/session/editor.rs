//! The protocol's requests that serve an editor of game files. `docs/editor.md` describes them.

use serde::Serialize;
use serde_json::{Value as Json, json};
use turnwright_rules::editor::{Cursor, Outline, Project};

use super::game::GameFields;
use super::line::Line;
use super::{Session, bad_request, to_json};
use crate::folder::Folder;
use crate::request::{Subject, question_line, read_questions};
use crate::{Control, Error, Mistake, Mistakes, Params, Result};

pub(super) const VERBS: [&str; 6] = ["outline", "diagnose", "game_texts", "complete", "hover", "set_defaults"];

/// What `check` finds without running a fight.
#[derive(Default, Serialize)]
struct Diagnosis {
    mistakes: Vec<Ranged>,
    warnings: Vec<Ranged>,
    notes: Vec<String>,
}

/// A mistake, with the place just after its last character.
#[derive(Serialize)]
struct Ranged {
    #[serde(flatten)]
    mistake: Mistake,
    end_line: Option<usize>,
    end_column: Option<usize>,
}

#[derive(Serialize)]
struct OutlineReply<'a> {
    #[serde(flatten)]
    outline: &'a Outline,
    questions: Vec<Json>,
    #[serde(flatten)]
    diagnosis: Diagnosis,
}

/// It is called within the budgets of `control`.
pub(super) fn answer(session: &mut Session, verb: &str, mut line: Line<'_>, control: &Control) -> Result<String> {
    let fields = GameFields::take(&mut line)?;
    let (name, folder) = game_file(&fields, session.folder(&fields)?)?;
    let bytes = fields.text.as_ref().map_or_else(|| folder.require(&name), |text| Ok(text.as_bytes()))?;
    let project = Project { name: &name, bytes, folder: &folder.beside(&name) };
    if let "complete" | "hover" = verb {
        let file = line.take("file")?.unwrap_or_else(|| name.clone());
        let cursor = Cursor { file: &file, line: line.require("line")?, column: line.require("column")? };
        line.finish()?;
        return match verb {
            "complete" => to_json(&project.complete(cursor).map_err(Mistakes::from)?),
            _ => to_json(&json!({"word": project.hover(cursor).map_err(Mistakes::from)?})),
        };
    }
    line.finish()?;
    match verb {
        "game_texts" => to_json(&json!({"texts": project.texts()})),
        "set_defaults" if fields.params.is_some() => Err(bad_request("`set_defaults` takes its values as `set`")),
        "set_defaults" => {
            to_json(&json!({"files": Folder::from_iter([(name.clone(), project.with_defaults(&fields.set)?)])}))
        }
        _ => {
            let params = session.open(&fields, Subject::None).and_then(|subject| subject.params());
            let defaults = params.as_ref().ok().map(|params| params.rules.defaults());
            let diagnosis = diagnose(params, control)?;
            if verb == "diagnose" {
                return to_json(&diagnosis);
            }
            let outline = &project.outline(defaults.as_ref());
            let questions = outline.questions();
            let questions =
                questions.map(|it| json!({"name": it.name(), "ask": question_line(it), "about": it.about()}));
            to_json(&OutlineReply { outline, questions: questions.collect(), diagnosis })
        }
    }
}

/// The name of the game file, and the folder that holds it.
fn game_file(fields: &GameFields<'_>, folder: Folder) -> Result<(String, Folder)> {
    match (&fields.game, &fields.text) {
        (None, Some(_)) => Ok(("game.toml".into(), folder)),
        (Some(name), None) => match turnwright_rules::builtins().iter().find(|builtin| builtin.name == name) {
            Some(builtin) if folder.get(name).is_none() => {
                let files = builtin.files.iter().map(|&(path, bytes)| (path.into(), bytes.into()));
                Ok((builtin.files[0].0.into(), files.collect()))
            }
            _ => Ok((name.clone(), folder)),
        },
        _ => Err(bad_request("give one of `game` and `text`")),
    }
}

fn diagnose(params: Result<Params>, control: &Control) -> Result<Diagnosis> {
    let mut diagnosis = Diagnosis::default();
    let checked = params.and_then(|params| {
        diagnosis.notes = params.notes();
        let game = params.bind()?;
        game.check()?;
        diagnosis.warnings = game.0.warnings()?.iter().cloned().map(Ranged::from).collect();
        read_questions(&game, control)
    });
    let mistakes = match checked {
        Ok(()) => Vec::new(),
        Err(Error::Mistakes(mistakes)) => mistakes.0,
        Err(Error::BadInput(why)) => vec![Mistake::new(why)],
        Err(other) => return Err(other),
    };
    Ok(Diagnosis { mistakes: mistakes.into_iter().map(Ranged::from).collect(), ..diagnosis })
}

impl From<Mistake> for Ranged {
    fn from(mistake: Mistake) -> Ranged {
        let end = mistake.span.as_ref().map(|span| span.at(span.range().end..span.range().end).position());
        let (end_line, end_column) = end.unzip();
        Ranged { mistake, end_line, end_column }
    }
}
