//! The protocol's questions. They open no file, so a stranger may be allowed to ask them.

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::game::GameFields;
use super::line::Line;
use super::{Session, bad_request, to_json};
use crate::lab::Executor;
use crate::request::{Answer, Environment, Request, Subject, command_line, fields_and_settings};
use crate::words::excerpt;
use crate::{Control, Language, Result, Wide};

/// Asks a question in the words of the command.
pub(super) const COMMAND: &str = "command";

/// The most letters of a request that its page shows, and the length from which a field is shown last.
const MOST_SHOWN: usize = 10_000;
const LONG_FIELD: usize = 100;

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
    fn read(verb: &str, mut line: Line<'a>, language: Language) -> Result<Question<'a>> {
        let game = GameFields::take(&mut line)?;
        if verb == COMMAND {
            return Question::of_command(&line.require::<String>("line")?, game, line.rest()?, language);
        }
        let after = line.take_raw("after").map(|after| {
            let mut line = Line::read(after.get().as_bytes())?;
            GameFields::take(&mut line).and_then(|after| line.finish().map(|()| after))
        });
        let mut options: Map<String, Json> = line.rest()?;
        options.insert("do".into(), verb.into());
        Ok(Question { game, after: after.transpose()?, options, arguments: None })
    }

    /// `more` has the options that have no flag in a line, such as `record`.
    fn of_command(
        text: &str,
        mut game: GameFields<'a>,
        more: Map<String, Json>,
        language: Language,
    ) -> Result<Question<'a>> {
        let (Some(name), None) = (game.game.clone(), game.params) else {
            return Err(bad_request("`command` needs a `game`, and takes its params as `set` or --set"));
        };
        let (mut options, [set, with]) = fields_and_settings(text.into()).map_err(bad_request)?;
        let mut words = shlex::split(text).unwrap_or_default();
        let after_verb = words.iter().position(|word| options["do"] == *word).map_or(0, |at| at + 1);
        let settings = game.set.iter().flat_map(|(name, text)| ["--set".into(), format!("{name}={text}")]);
        let lang = (language != Language::ENGLISH).then(|| ["--lang".into(), language.to_string()]);
        words.splice(after_verb..after_verb, [name].into_iter().chain(settings).chain(lang.into_iter().flatten()));
        game.set.extend(set);
        options.extend(more);
        let after = (!with.is_empty()).then(|| GameFields::with(with));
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
        let Question { game, after, options, arguments } = Question::read(verb, line, control.language)?;
        let asked = (wants_page && arguments.is_none()).then(|| {
            let after = after.as_ref().map(|after| ("after".into(), after.shown().into()));
            game.shown().into_iter().chain(options.clone()).chain(after).collect()
        });
        let mut request = Request::try_from(Json::Object(options)).map_err(bad_request)?;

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
        let shown = command.clone().or(asked.map(|asked| as_text(asked, answer.seed(), control.language)));
        let document = shown.is_some().then(|| answer.document(control)).transpose()?.unwrap_or_default();
        let html = shown.filter(|_| wants_page).map(|shown| answer.page(&document, &shown, control)).transpose()?;
        to_json(&Reply {
            answer: &answer,
            notes: &answer.notes,
            headline: command.is_some().then_some(document.headline),
            command,
            log: answer.log().map(String::from_utf8_lossy),
            policy: answer.policy().map(|policy| policy.to_json()),
            html,
        })
    }
}

/// The request as a page shows it, with the seed that it drew. The longest fields come last, since it may be cut short.
fn as_text(mut asked: Map<String, Json>, seed: Option<Wide>, language: Language) -> String {
    asked.retain(|_, value| !value.is_null());
    asked.extend(seed.filter(|_| !asked.contains_key("seed")).map(|seed| ("seed".into(), json!(seed))));
    asked.extend((language != Language::ENGLISH).then(|| ("lang".into(), json!(language))));
    let mut fields: Vec<_> = asked.into_iter().collect();
    fields.sort_by_cached_key(|(name, value)| if name == "do" { 0 } else { value.to_string().len().max(LONG_FIELD) });
    excerpt(&Json::Object(fields.into_iter().collect()).to_string(), MOST_SHOWN)
}
