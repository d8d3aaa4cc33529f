//! Translates a list of event commands into a script. This file has the branches and calls.

mod actions;

use std::mem::replace;

use serde_json::Value;

use crate::database::Command;
use crate::left_out::{Kind, excerpt};
use crate::tables::{Tables, place};

/// The most commands in a project's battle events, with each called common event written out.
pub const MAX_COMMANDS: usize = 200_000;
/// Branches and calls inside each other. It keeps a script within the game language's limit.
const MAX_DEPTH: usize = 16;

/// A script, or why the list is broken.
type Translated<T> = Result<T, String>;

/// Gives none if no command changes the battle.
pub fn translate(list: &[Command], tables: &mut Tables<'_>, commands_left: &mut usize) -> Translated<Option<String>> {
    let script = Translator { tables, commands_left, calls: Vec::new() }.event(list, 0)?;
    Ok((!script.is_empty()).then(|| format!("{script}; 0")))
}

struct Translator<'a, 'b> {
    tables: &'a mut Tables<'b>,
    commands_left: &'a mut usize,
    /// The common events that led here.
    calls: Vec<i64>,
}

impl Translator<'_, '_> {
    /// "Exit Event Processing" leaves only its own event, so it is a `break` from a loop of one pass.
    fn event(&mut self, list: &[Command], depth: usize) -> Translated<String> {
        let script = self.block(list, depth)?;
        let exits = !script.is_empty() && list.iter().any(|command| command.code == 115);
        Ok(if exits { format!("for once in 1..1 {{ {script} }}") } else { script })
    }

    fn block(&mut self, mut list: &[Command], depth: usize) -> Translated<String> {
        let mut statements = Vec::new();
        while let Some((command, body)) = next(&mut list) {
            let too_many = || format!("the battle events have over {MAX_COMMANDS} commands in all");
            *self.commands_left = self.commands_left.checked_sub(1).ok_or_else(too_many)?;
            let statement = match command.code {
                111 | 117 | 402 if depth >= MAX_DEPTH => {
                    self.leave_out(command, &format!("is inside {MAX_DEPTH} branches or calls"))
                }
                111 => {
                    let has_else = list.first().is_some_and(|after| after.code == 411);
                    let otherwise = if has_else { next(&mut list).map_or(&[][..], |(_, body)| body) } else { &[] };
                    self.branch(command, body, otherwise, depth + 1)?
                }
                // A choice takes its first option.
                402 if command.whole(0)? == 0 => self.block(body, depth + 1)?,
                115 => "if true { break }".into(),
                117 => self.call(command, depth + 1)?,
                _ => self.action(command)?,
            };
            statements.extend(Some(statement).filter(|statement| !statement.is_empty()));
        }
        Ok(statements.join("; "))
    }

    fn branch(
        &mut self,
        command: &Command,
        body: &[Command],
        otherwise: &[Command],
        depth: usize,
    ) -> Translated<String> {
        let (body, otherwise) = (self.block(body, depth)?, self.block(otherwise, depth)?);
        Ok(match self.test(command)? {
            None => otherwise,
            Some(_) if body.is_empty() && otherwise.is_empty() => String::new(),
            Some(test) if otherwise.is_empty() => format!("if {test} {{ {body} }}"),
            Some(test) if body.is_empty() => format!("if not ({test}) {{ {otherwise} }}"),
            Some(test) => format!("if {test} {{ {body} }} else {{ {otherwise} }}"),
        })
    }

    /// Gives none for a test that is taken to be false.
    fn test(&mut self, command: &Command) -> Translated<Option<String>> {
        let at = |index| command.whole(index);
        let has_state = |units: String, state: String| format!("any({units}, has_state(it, {state}))");
        Ok(match at(0)? {
            0 => Some(format!("{} {} switches_on", at(1)?, if at(2)? == 0 { "in" } else { "not in" })),
            1 => {
                let test = command.one_of(4, &["==", ">=", "<=", ">", "<", "!="])?;
                Some(format!("variable({}) {test} {}", at(1)?, command.operand(2)?))
            }
            4 if at(2)? == 0 => Some(format!("any(actors_with({}), true)", at(1)?)),
            4 if at(2)? == 6 => {
                let units = format!("actors_with({})", at(1)?);
                self.tables.state(at(3)?).map(|state| has_state(units, state))
            }
            5 if at(2)? == 0 => Some(format!("any(enemies_at({}), is_alive(it))", at(1)?)),
            5 => {
                let units = format!("enemies_at({})", at(1)?);
                self.tables.state(at(3)?).map(|state| has_state(units, state))
            }
            12 => {
                self.tables.leave_out(Kind::Script, format!("the condition `{}` counts as false", command.text(1)));
                None
            }
            _ => {
                self.leave_out(command, "counts as false");
                None
            }
        })
    }

    fn call(&mut self, command: &Command, depth: usize) -> Translated<String> {
        let (id, events) = (command.whole(0)?, &self.tables.database.common_events);
        let Some(event) = events.get(id) else {
            self.tables.reference("common event", id, false);
            return Ok(String::new());
        };
        if self.calls.contains(&id) {
            return Ok(self.leave_out(command, "calls an event that is running"));
        }
        self.calls.push(id);
        let caller = replace(&mut self.tables.place, place(events.file, id, &event.name));
        let script = self.event(&event.list, depth).map_err(|why| format!("{}: {why}", place(events.file, id, "")));
        self.tables.place = caller;
        self.calls.pop();
        script
    }

    /// Lists a command as left out, and gives the empty script that stands for it.
    fn leave_out(&mut self, command: &Command, outcome: &str) -> String {
        let (name, parameters) = (actions::name(command.code), Value::from(command.parameters.clone()).to_string());
        self.tables.leave_out(Kind::EventCommand, format!("{name} {} {outcome}", excerpt(&parameters)));
        String::new()
    }
}

/// Takes a command from the list, with the commands that are indented below it.
fn next<'a>(list: &mut &'a [Command]) -> Option<(&'a Command, &'a [Command])> {
    let (command, rest) = list.split_first()?;
    let is_inside = |other: &&Command| other.indent.unwrap_or(0) > command.indent.unwrap_or(0);
    let (body, rest) = rest.split_at(rest.iter().take_while(is_inside).count());
    *list = rest;
    Some((command, body))
}

impl Command {
    fn whole(&self, index: usize) -> Translated<i64> {
        self.parameters.get(index).and_then(Value::as_i64).ok_or_else(|| self.wrong(index, "a whole number"))
    }

    fn one_of(&self, index: usize, options: &[&'static str]) -> Translated<&'static str> {
        let option = usize::try_from(self.whole(index)?).ok().and_then(|place| options.get(place));
        option.copied().ok_or_else(|| self.wrong(index, &format!("from 0 to {}", options.len() - 1)))
    }

    /// Two parameters: 0 and a constant, or 1 and a variable.
    fn operand(&self, index: usize) -> Translated<String> {
        let value = self.whole(index + 1)?;
        Ok(if self.whole(index)? == 0 { value.to_string() } else { format!("variable({value})") })
    }

    fn text(&self, index: usize) -> String {
        excerpt(self.parameters.get(index).and_then(Value::as_str).unwrap_or_default())
    }

    fn wrong(&self, index: usize, wanted: &str) -> String {
        format!("parameter {} of command {} must be {wanted}", index + 1, self.code)
    }
}
