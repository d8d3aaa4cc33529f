//! The narration that `narrate` adds to a reply.

use std::borrow::Cow;

use serde::Serialize;

use super::line::Line;
use crate::{Control, Fight, Language, Menu, Moment, Narrator, Result, View};

/// One event, in words.
#[derive(Serialize)]
pub(super) struct Sentence {
    text: String,
    round: u64,
    /// Whether it only counts down a cooldown, a charge or a status's time.
    routine: bool,
}

/// Takes out `narrate`, and gives the language of the story if one is wanted.
pub(super) fn wanted(line: &mut Line<'_>, control: &Control) -> Result<Option<Language>> {
    Ok(line.take("narrate")?.unwrap_or(false).then_some(control.language))
}

/// The menu, with why each skill is unavailable in the story's language.
pub(super) fn menu(menu: &Menu, story: Option<Language>) -> Cow<'_, Menu> {
    let Some(language) = story else { return Cow::Borrowed(menu) };
    let mut menu = menu.clone();
    menu.unavailable.iter_mut().for_each(|skill| skill.why = skill.why_in(language));
    Cow::Owned(menu)
}

/// Tells a fight from where it stands. It is made anew for each request, so `undo` and a new language need no care.
pub(super) struct Teller(Narrator);

impl Teller {
    pub fn new(fight: &Fight, language: Language) -> Teller {
        let mut narrator = Narrator::new(fight.header()).in_language(language);
        narrator.catch_up(fight.board());
        Teller(narrator)
    }

    /// Give it every event, even one that `view` hides.
    pub fn tell(&mut self, view: &View, Moment { event, board, .. }: Moment<'_>) -> Option<Sentence> {
        let text = self.0.tell_in(view, event, board)?;
        Some(Sentence { text, round: board.round().unwrap_or(0), routine: self.0.is_routine() })
    }
}
