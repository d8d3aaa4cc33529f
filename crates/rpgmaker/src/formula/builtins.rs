//! The properties and methods of `a`, `b`, `v`, `Math` and the game's switches and variables.

use boa_ast::Expression;
use boa_ast::expression::Call;
use boa_ast::expression::access::{PropertyAccess, PropertyAccessField, SimplePropertyAccess};
use boa_ast::expression::operator::binary::ArithmeticOp;

use super::expressions::{Code, arithmetic};
use super::{Translated, Translator};

/// The stats that have the same name in the game file.
const STATS: [&str; 27] = [
    "hp", "mp", "tp", "atk", "def", "mat", "mdf", "agi", "luk", "hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg",
    "mrg", "trg", "tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr",
];

impl Translator<'_, '_> {
    pub(super) fn property(&mut self, access: &SimplePropertyAccess) -> Translated<Code> {
        let owner = self.spelt(access.target());
        let name = match access.field() {
            PropertyAccessField::Const(name) => self.spelt(name),
            PropertyAccessField::Expr(id) if owner == "v" => {
                let id = self.number(id)?.text;
                self.guards.push(format!("({id}) in variable_ids"));
                self.note_once(format!(
                    "{}: the formula gives 0 until `variables` sets variable {id}",
                    self.tables.place
                ));
                return Ok(Code::atom(format!("v({id})")));
            }
            PropertyAccessField::Expr(_) => return Err(self.quoted(access)),
        };
        let Some(unit) = unit(&owner) else {
            return match (owner.as_str(), name.as_str()) {
                ("Math", "PI") => Ok(Code::atom("3.141593")),
                // A name that is not defined throws, whatever is asked of it.
                _ if matches!(access.target(), Expression::Identifier(_)) && !self.locals.contains(&owner) => {
                    self.number(access.target()).map_err(|_| self.quoted(access))
                }
                _ => Err(self.quoted(access)),
            };
        };
        Ok(Code::atom(match name.as_str() {
            "mhp" => format!("{unit}.max_hp"),
            "mmp" => format!("{unit}.max_mp"),
            "level" | "_level" => {
                self.guards.push(format!("{unit}.side == party"));
                let whose = if owner == "a" { "an enemy uses it" } else { "its target is an enemy" };
                self.note_once(format!(
                    "{}: enemies have no level, so the formula gives 0 when {whose}",
                    self.tables.place
                ));
                format!("level_of({unit})")
            }
            stat if STATS.contains(&stat) => format!("{unit}.{stat}"),
            "_hp" | "_mp" | "_tp" => format!("{unit}.{}", &name[1..]),
            other if other.starts_with('_') || ["fdr", "exr"].contains(&other) => return Err(self.quoted(access)),
            _ => {
                self.guards.push("false".into());
                self.broken(&format!("`{owner}.{name}` is not a number, unless a plugin defines it"))
            }
        }))
    }

    pub(super) fn call(&mut self, call: &Call) -> Translated<Code> {
        let unknown = self.quoted(call);
        let Expression::PropertyAccess(PropertyAccess::Simple(access)) = call.function() else { return Err(unknown) };
        let PropertyAccessField::Const(method) = access.field() else { return Err(unknown) };
        let (owner, method) = (self.spelt(access.target()), self.spelt(method));
        let values: Vec<Code> = call.args().iter().map(|it| self.number(it)).collect::<Translated<_>>()?;
        let texts: Vec<&str> = values.iter().map(|value| value.text.as_str()).collect();
        if let Some(unit) = unit(&owner) {
            return self.method(unit, &method, &texts).ok_or(unknown);
        }
        self.effects += usize::from(method.starts_with("random"));
        Ok(match (owner.as_str(), method.as_str(), &texts[..]) {
            ("Math", "floor" | "ceil" | "round" | "abs", [x]) => Code::atom(format!("{method}({x})")),
            ("Math", "min" | "max", [x]) => Code::loose((*x).into()),
            ("Math", "min" | "max", [_, ..]) => Code::atom(format!("{method}({})", texts.join(", "))),
            ("Math", "sqrt", [x]) => Code::atom(format!("square_root({x})")),
            ("Math", "pow", [_, _]) => arithmetic(ArithmeticOp::Exp, &values[0], &values[1])?,
            ("Math", "random", []) => Code::atom("random()"),
            ("Math", "randomInt", [x]) => Code::atom(format!("roll({x})")),
            ("$gameVariables", "value", [id]) => Code::atom(format!("variable({id})")),
            ("$gameVariables", "setValue", [id, value]) => {
                self.tables.variables.extend(id.parse::<i64>());
                self.change(format!("set_variable({id}, {value})"))
            }
            ("$gameSwitches", "value", [id]) => Code::flag(&format!("({id}) in switches_on")),
            ("$gameSwitches", "setValue", [id, value]) => {
                self.tables.switches.extend(id.parse::<i64>());
                self.change(format!("set_switch({id}, ({value}) != 0)"))
            }
            ("$gameTroop", "turnCount", []) => Code::atom("turn_count"),
            (_, "clamp", [low, high]) => {
                Code::atom(format!("clamp({}, {low}, {high})", self.number(access.target())?.text))
            }
            ("math", ..) => self.number(access.target())?,
            _ => return Err(unknown),
        })
    }

    fn method(&mut self, unit: &str, method: &str, values: &[&str]) -> Option<Code> {
        let parameter = |id: &str| id.parse::<u8>().ok().filter(|&id| id < 8);
        Some(match (method, values) {
            ("hpRate", []) => Code::atom(format!("({unit}.hp / {unit}.max_hp)")),
            ("mpRate", []) => Code::atom(format!("({unit}.mp / max(1, {unit}.max_mp))")),
            ("tpRate", []) => Code::atom(format!("({unit}.tp / 100)")),
            ("elementRate", [id]) => Code::atom(format!("element_rate({unit}, {id})")),
            ("stateRate", [id]) => Code::atom(format!("rate_of({unit}, 13, {id})")),
            ("isActor", []) => Code::flag(&format!("{unit}.side == party")),
            ("isEnemy", []) => Code::flag(&format!("{unit}.side == enemies")),
            ("isAlive", []) => Code::flag(&format!("is_alive({unit})")),
            ("isDead", []) => Code::flag(&format!("is_dead({unit})")),
            ("isDying", []) => Code::flag(&format!("is_alive({unit}) and 4 * {unit}.hp < {unit}.max_hp")),
            ("isGuard", []) => Code::flag(&format!("{unit}.guards and can_move({unit})")),
            ("isBuffAffected", [id]) => Code::flag(&format!("buff_level({unit}, {}) > 0", parameter(id)?)),
            ("isDebuffAffected", [id]) => Code::flag(&format!("buff_level({unit}, {}) < 0", parameter(id)?)),
            ("isStateAffected", [id]) => match self.tables.state(id.parse().ok()?) {
                Some(state) => Code::flag(&format!("has_state({unit}, {state})")),
                None => Code::atom("0"),
            },
            ("addState" | "removeState", [id]) => {
                let state = self.tables.state(id.parse().ok()?)?;
                self.change(format!(
                    "{}({unit}, {state})",
                    if method == "addState" { "add_state" } else { "remove_state" }
                ))
            }
            ("addBuff", [id, turns]) => self.change(format!("add_buff({unit}, {}, 1, {turns})", parameter(id)?)),
            ("addDebuff", [id, turns]) => self.change(format!("add_buff({unit}, {}, -1, {turns})", parameter(id)?)),
            ("gainHp", [amount]) => self.change(format!("gain_hp({unit}, fine({amount}))")),
            ("setHp", [amount]) => self.change(format!("gain_hp({unit}, fine({amount}) - {unit}.hp)")),
            ("gainMp", [amount]) => self.change(format!("{unit}.mp += fine({amount})")),
            ("setMp", [amount]) => self.change(format!("{unit}.mp = fine({amount})")),
            ("gainTp" | "gainSilentTp", [amount]) => self.change(format!("{unit}.tp += fine({amount})")),
            ("setTp", [amount]) => self.change(format!("{unit}.tp = fine({amount})")),
            _ => return None,
        })
    }

    /// A side effect, which doesn't happen after a throw.
    fn change(&mut self, script: String) -> Code {
        self.effects += 1;
        Code::loose(match self.may_fail {
            true => format!("{{ if not formula_failed {{ {script} }}; 0 }}"),
            false => format!("{{ {script}; 0 }}"),
        })
    }

    fn note_once(&mut self, note: String) {
        if !self.tables.notes.iter().rev().take(16).any(|other| *other == note) {
            self.tables.notes.push(note);
        }
    }
}

fn unit(name: &str) -> Option<&'static str> {
    match name {
        "a" => Some("self"),
        "b" => Some("target"),
        _ => None,
    }
}
