//! Going on past an unknown key, a wrong cell, a missing column or a script that can't be parsed, so that one run
//! reports the other mistakes too.
//!
//! Each such part gets a stand-in. A game that has a stand-in is only ever checked, and never given to a caller.

use turnwright_syntax::{Datum, DatumKind, Mistake, Mistakes};

use super::{Folder, MAX_MISTAKES};
use crate::data::{Names, ParamKind, ParamSpec, Values};

/// The mistakes that stand-ins have taken the place of.
#[derive(Default)]
pub(crate) struct Recovery {
    mistakes: Vec<Mistake>,
    /// Whether the game is read for an editor's help, which wants as much of it as can be had, and no mistakes.
    pub is_lenient: bool,
}

impl Recovery {
    /// Does some reading, and fails if it needed any stand-in.
    pub fn strictly<T>(read: impl FnOnce(&mut Recovery) -> Result<T, Mistakes>) -> Result<T, Mistakes> {
        let mut recovery = Recovery::default();
        match read(&mut recovery) {
            Ok(value) if recovery.mistakes.is_empty() => Ok(value),
            result => Err(recovery.followed_by(result.err().map_or(Vec::new(), |more| more.0))),
        }
    }

    pub fn lenient() -> Recovery {
        Recovery { mistakes: Vec::new(), is_lenient: true }
    }

    /// Reads the params' defaults. A column that is missing reads as empty. A table that is missing does so only for an
    /// editor, since every use of its rows would be taken for a mistake.
    pub fn defaults(
        &mut self,
        params: &[ParamSpec],
        names: &Names,
        folder: &mut Folder<'_>,
    ) -> Result<Values, Mistakes> {
        let mistakes = match Values::defaults(params, names.clone(), folder, self) {
            Ok(values) => return Ok(values),
            Err(mistakes) => mistakes,
        };
        let stand_ins: &[fn(&mut ParamSpec)] =
            if self.is_lenient { &[with_optional_columns, with_no_rows] } else { &[with_optional_columns] };
        let values = stand_ins.iter().find_map(|stand_in| {
            let mut params = params.to_vec();
            params.iter_mut().filter(|param| param.has_rows()).for_each(stand_in);
            Values::defaults(&params, names.clone(), folder, &mut Recovery::lenient()).ok()
        });
        match values {
            Some(values) => self.note(mistakes.0).map(|()| values),
            None => Err(mistakes),
        }
    }

    pub fn is_needed(&self) -> bool {
        !self.mistakes.is_empty()
    }

    /// Gives them back if there are too many to go on.
    pub fn note(&mut self, mistakes: Vec<Mistake>) -> Result<(), Mistakes> {
        if !self.is_lenient && self.mistakes.len() + mistakes.len() >= MAX_MISTAKES {
            return Err(Mistakes(mistakes));
        }
        self.mistakes.extend(mistakes);
        Ok(())
    }

    /// What is found at a stand-in is not the user's mistake.
    fn followed_by(mut self, mut more: Vec<Mistake>) -> Mistakes {
        more.retain(|mistake| !self.mistakes.iter().any(|known| is_at_same_place(known, mistake)));
        self.mistakes.extend(more);
        self.mistakes.truncate(MAX_MISTAKES);
        Mistakes(self.mistakes)
    }
}

fn with_optional_columns(table: &mut ParamSpec) {
    table.columns.iter_mut().for_each(|column| column.optional = true);
}

fn with_no_rows(table: &mut ParamSpec) {
    table.default = Some(Datum { kind: DatumKind::List(Vec::new()), span: table.span.clone() });
    table.kind = ParamKind::Ordinary;
}

fn is_at_same_place(one: &Mistake, other: &Mistake) -> bool {
    let (Some(one), Some(other)) = (&one.span, &other.span) else { return false };
    let (ours, theirs) = (one.range(), other.range());
    let overlaps = ours == theirs || ours.start < theirs.end && theirs.start < ours.end;
    one.source.name == other.source.name && (one.source.cell.is_some() || overlaps)
}
