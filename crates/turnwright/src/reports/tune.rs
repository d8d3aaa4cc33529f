//! The report of a search for the right value of a param.

use turnwright_report::{Document, Section, Statement};

use super::{gist, partial_warning, seed_fact};
use crate::lab::{Aim, Tuning};
use crate::words::{count, figure, shown, thousands};

/// `values` is how many there were to try.
pub(super) fn document(tuning: &Tuning, aim: &Aim, values: u64) -> Document {
    let tried = format!("tried {} of {}", thousands(tuning.tried), count(values, "value"));
    let stopped = tuning.stopped_at.as_ref().map(|value| format!("stopped at {}", shown(value)));
    let there =
        tuning.value.as_ref().map(|_| Section::statements("The answer there", [Statement::new(gist(&tuning.result))]));
    Document {
        kind: "Tuning",
        headline: headline(tuning, aim),
        facts: [Some(tried), seed_fact(tuning.seed), stopped].into_iter().flatten().collect(),
        warning: partial_warning(tuning.partial, tuning.stopped),
        sections: there.into_iter().collect(),
        ..Document::default()
    }
}

fn headline(tuning: &Tuning, aim: &Aim) -> String {
    let (found, missed) = match aim {
        Aim::First(condition) => (format!("is the least for which {condition}"), format!("gives {condition}")),
        Aim::Last(condition) => (format!("is the greatest for which {condition}"), format!("gives {condition}")),
        Aim::Closest { figure: path, target, .. } => {
            let so_far = if tuning.partial { " so far" } else { "" };
            (format!("brings {path} closest to {}{so_far}", figure(target)), format!("gives a figure for {path}"))
        }
        _ => ("is right".into(), "is right".into()),
    };
    match &tuning.value {
        Some(value) => format!("{} = {} {found}", tuning.name, shown(value)),
        None => format!("no value of {} that was tried {missed}", tuning.name),
    }
}
