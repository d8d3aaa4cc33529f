//! The protocol's questions. They open no file, so a stranger may be allowed to ask them.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::game::GameFields;
use super::line::Line;
use super::{Session, bad_request, to_json};
use crate::lab::Executor;
use crate::request::{Answer, Environment, Request, Subject, command_line, fields_and_settings};
use crate::words::excerpt;
use crate::{Control, Result};

/// Asks a question in the words of the command.
pub(super) const COMMAND: &str = "command";

#[derive(Serialize)]
struct Reply<'a> {
    answer: &'a Answer,
    notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    headline: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<std::borrow::Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    html: Option<String>,
}

struct Question<'a> {
    game: GameFields<'a>,
    /// The second version, for `compare`.
    after: Option<GameFields<'a>>,
    options: Map<String, Json>,
    /// The arguments with which the command asks the same, if it came as a line.
    arguments: Option<Vec<String>>,
}

impl<'a> Question<'a> {
    fn read(verb: &str, mut line: Line<'a>) -> Result<Question<'a>> {
        let game = GameFields::take(&mut line)?;
        if verb == COMMAND {
            return Question::of_command(&line.require::<String>("line")?, game, line.into_fields()?);
        }
        let after = line.take_raw("after").map(|after| {
            let mut line = Line::read(after.get().as_bytes())?;
            GameFields::take(&mut line).and_then(|after| line.finish().map(|()| after))
        });
        let mut options = line.into_fields()?;
        options.insert("do".into(), verb.into());
        Ok(Question { game, after: after.transpose()?, options, arguments: None })
    }

    /// `more` has the options that have no flag in a line, such as `record`.
    fn of_command(text: &str, mut game: GameFields<'a>, more: Map<String, Json>) -> Result<Question<'a>> {
        let (Some(name), None) = (game.game.clone(), game.params) else {
            return Err(bad_request("`command` needs a `game`, and takes its params as `set` or --set"));
        };
        let (mut options, [set, with]) = fields_and_settings(text.into()).map_err(bad_request)?;
        let mut words = shlex::split(text).unwrap_or_default();
        let after_verb = words.iter().position(|word| options["do"] == *word).map_or(0, |at| at + 1);
        let settings = game.set.iter().flat_map(|(name, text)| ["--set".into(), format!("{name}={text}")]);
        words.splice(after_verb..after_verb, [name].into_iter().chain(settings));
        game.set.extend(set);
        options.extend(more);
        let after = (!with.is_empty()).then(|| GameFields::setting(with));
        Ok(Question { game, after, options, arguments: Some(words) })
    }
}

impl Session {
    pub(super) fn ask(
        &mut self,
        verb: &str,
        mut line: Line<'_>,
        control: &Control,
        executor: Option<&dyn Executor>,
    ) -> Result<String> {
        let wants_page = line.take("html")?.unwrap_or(false);
        let Question { game, after, options, arguments } = Question::read(verb, line)?;
        let mut request = Request::try_from(Json::Object(options.clone())).map_err(bad_request)?;

        let under_way = self.fight.as_ref().filter(|_| !request.has_log());
        let base = under_way.map_or(Subject::None, |fight| Subject::Game(fight.game()));
        let subject = control.within(|| self.open(&game, base))?;
        let folder = self.folder(&game)?;
        match (&mut request, after) {
            (Request::Compare(compare), Some(after)) => {
                let is_only_set = after.game.is_none() && after.text.is_none() && after.params.is_none();
                compare.with = if is_only_set { after.set.clone() } else { Vec::new() };
                compare.after =
                    Some(control.within(|| self.open(&after.with_files_of(&game), subject.clone())?.game())?)
            }
            (_, Some(_)) => return Err(bad_request("only `compare` takes `after` or --with")),
            (_, None) => {}
        }
        let mut env = Environment::new(subject, control);
        (env.is_for_report, env.folder, env.executor) = (wants_page, folder, executor);
        let answer = request.answer(&mut env)?;

        let command = arguments.map(|arguments| command_line(arguments, answer.seed()));
        let page = || answer.page(&command.clone().unwrap_or_else(|| as_asked(&game, options)), control);
        let html = wants_page.then(page).transpose()?;
        to_json(&Reply {
            answer: &answer,
            notes: &answer.notes,
            headline: command.as_ref().map(|_| answer.document(control)).transpose()?.map(|report| report.headline),
            command,
            log: answer.log().map(String::from_utf8_lossy),
            policy: answer.policy().map(|policy| policy.to_json()),
            html,
        })
    }
}

/// The request as a page shows it. That leaves out its files.
fn as_asked(game: &GameFields<'_>, mut options: Map<String, Json>) -> String {
    let verb = options.shift_remove_entry("do");
    let set = (!game.set.is_empty()).then(|| game.set.iter().map(|(name, text)| (name, text.as_str())).collect());
    let params = game.params.and_then(|params| serde_json::from_str(params.get()).ok());
    let given = [("game", game.game.as_deref().map(Json::from)), ("params", params), ("set", set)];
    let given = given.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    excerpt(&Json::Object(verb.into_iter().chain(given).chain(options).collect()).to_string(), 2000)
}
