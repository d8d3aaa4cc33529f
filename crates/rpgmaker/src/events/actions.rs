//! The event commands that change something.

use serde_json::Value;

use super::{Translated, Translator};
use crate::database::Command;
use crate::left_out::Kind;

/// The highest id of a switch or a variable.
const MAX_ID: i64 = 20_000;

impl Translator<'_, '_> {
    /// Gives an empty script for a command that changes nothing, or that is left out.
    pub(super) fn action(&mut self, command: &Command) -> Translated<String> {
        Ok(match command.code {
            311..=314 | 326 => self.change(command, &format!("actors_with({})", command.operand(0)?), 2)?,
            331..=336 | 342 => self.change(command, &format!("enemies_at({})", command.whole(0)?), 1)?,
            121 => {
                let (first, last) = ids(command)?;
                self.tables.switches.extend(first..=last);
                format!("for id in {first}..{last} {{ set_switch(id, {}) }}", command.whole(2)? == 0)
            }
            122 => self.set_variables(command)?,
            339 => {
                let units = command.one_of(0, &["enemies_at", "actors_with"])?;
                let (who, aim) = (command.whole(1)?, command.whole(3)?);
                let force = |skill| format!("for u in {units}({who}) {{ force(u, {skill}, {aim}) }}");
                self.tables.skill(command.whole(2)?).map(force).unwrap_or_default()
            }
            340 => "aborted = true".into(),
            353 => "if true { win(enemies, 'game_over') }".into(),
            355 => self.leave_out_script(command, 0),
            // Messages, comments, labels, pictures, sounds, waits, and the later lines of other commands.
            0 | 101 | 102 | 105 | 108 | 109 | 118 | 132 | 133 | 138 | 139 | 221..=225 | 230..=251 | 261 | 283 | 284 => {
                String::new()
            }
            322 | 323 | 337 | 401..=413 | 505 | 655 | 657 => String::new(),
            _ => self.leave_out(command, "is skipped"),
        })
    }

    /// A command on some units. Its own parameters start at `at`.
    fn change(&mut self, command: &Command, units: &str, at: usize) -> Translated<String> {
        let amount = || -> Translated<String> {
            Ok(format!("{}({})", command.one_of(at, &["", "-"])?, command.operand(at + 1)?))
        };
        let change = match command.code {
            311 | 331 => {
                let may_kill = command.parameters.get(at + 3).and_then(Value::as_bool).unwrap_or(false);
                Some(format!("change_hp(u, {}, {may_kill})", amount()?))
            }
            312 | 332 => Some(format!("u.mp += {}", amount()?)),
            326 | 342 => Some(format!("u.tp += {}", amount()?)),
            313 | 333 => {
                let function = command.one_of(at, &["add_state", "remove_state"])?;
                self.tables.state(command.whole(at + 1)?).map(|state| format!("{function}(u, {state})"))
            }
            314 | 334 => Some("recover(u)".into()),
            335 => Some("appear(u)".into()),
            _ => {
                let id = command.whole(at)?;
                let exists = self.tables.database.enemies.get(id).is_some();
                self.tables.reference("enemy", id, exists).map(|_| format!("transform(u, {id})"))
            }
        };
        Ok(change.map(|change| format!("for u in {units} {{ {change} }}")).unwrap_or_default())
    }

    fn set_variables(&mut self, command: &Command) -> Translated<String> {
        let (first, last) = ids(command)?;
        let value = match command.whole(3)? {
            0 | 1 => command.operand(3)?,
            2 => format!("{0} + roll({1} - {0} + 1)", command.whole(4)?, command.whole(5)?),
            4 => return Ok(self.leave_out_script(command, 4)),
            _ => return Ok(self.leave_out(command, "is skipped")),
        };
        let results = ["x", "old + x", "old - x", "old * x", "divide(old, x)", "remainder(old, x)"];
        let result = command.one_of(2, &results)?;
        self.tables.variables.extend(first..=last);
        Ok(format!(
            "for id in {first}..{last} {{ let old = variable(id); let x = {value}; set_variable(id, {result}) }}"
        ))
    }

    fn leave_out_script(&mut self, command: &Command, index: usize) -> String {
        self.tables.leave_out(Kind::Script, format!("`{}` is skipped", command.text(index)));
        String::new()
    }
}

fn ids(command: &Command) -> Translated<(i64, i64)> {
    let id = |index| match command.whole(index)? {
        id @ 0..=MAX_ID => Ok(id),
        _ => Err(command.wrong(index, &format!("from 0 to {MAX_ID}"))),
    };
    Ok((id(0)?, id(1)?))
}

/// What the editor calls a command that may be left out.
pub fn name(code: i64) -> String {
    let name = match code {
        111 => "Conditional Branch",
        112 => "Loop",
        117 => "Common Event",
        119 => "Jump to Label",
        122 => "Control Variables",
        125 => "Change Gold",
        126 => "Change Items",
        129 => "Change Party Member",
        315 => "Change EXP",
        316 => "Change Level",
        317 => "Change Parameter",
        318 => "Change Skill",
        319 => "Change Equipment",
        321 => "Change Class",
        356 | 357 => "Plugin Command",
        _ => return format!("command {code}"),
    };
    format!("{name} ({code})")
}
