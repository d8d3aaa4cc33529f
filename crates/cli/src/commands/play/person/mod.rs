//! `play` in the terminal.

mod display;

use std::io::{IsTerminal, stdin};
use std::path::Path;

use turnwright::{Error, Fight, Language, Menu, Result, View, say};

use super::{Args, LogFile, read_line};
use crate::context::Context;
use crate::story::{Story, StoryFlags};
use crate::terminal::{Screen, Text};

struct Player<'a> {
    fight: Fight,
    story: Story,
    screen: Screen,
    log: LogFile<'a>,
    args: &'a Args,
    lang: Language,
}

/// What to do after a line that was typed.
enum Next {
    Ask,
    Advance,
    Quit,
}

pub fn play(fight: Fight, args: &Args, context: &Context) -> Result<()> {
    let lang = context.flags.lang;
    let mut player = Player {
        story: story_of(&fight, args, lang),
        fight,
        screen: context.screen(),
        log: args.log_file(),
        args,
        lang,
    };
    let header = player.fight.header();
    let seed = header
        .seed
        .filter(|_| !header.has_secrets())
        .map(|seed| say!(lang, "play-seed", seed = seed.0.to_string()))
        .unwrap_or_default();
    player.screen.line(Text::from(&header.title).bold());
    player.screen.line(lang.sentences([say!(lang, "play-you-play", sides = lang.all_of(header.played())), seed]));
    player.screen.line(Text::from(lang.text("play-help")).dim());
    player.screen.blank();
    while player.advance()? && player.take_turn()? {}
    player.screen.finish()
}

fn story_of(fight: &Fight, args: &Args, lang: Language) -> Story {
    let mut story = Story::new(fight.header(), StoryFlags { full: true, explain: args.explain }, lang);
    // Several sides share the screen, so the story then shows the secrets of none.
    let only_side = if let [side] = fight.header().played()[..] { Some(side) } else { None };
    story.view = View::new(fight.header(), only_side);
    story.narrator.catch_up(fight.board());
    story
}

fn is_forced(fight: &Fight) -> bool {
    fight.menu().is_some_and(|menu| menu.options.len() == 1)
}

/// Plays a copy of the fight to its next real choice or its end, to see whether a rule fails on the way.
fn try_out(mut fight: Fight) -> Result<()> {
    fight.keep_secrets_in_errors();
    fight.advance_with(|_| Ok(()))?;
    while is_forced(&fight) {
        fight.choose(0)?;
        fight.advance_with(|_| Ok(()))?;
    }
    Ok(())
}

impl Player<'_> {
    /// Tells the fight up to the next real choice or the end, and says whether there is anything to ask.
    fn advance(&mut self) -> Result<bool> {
        self.fight.keep_secrets_in_errors();
        loop {
            self.fight.advance_with(|moment| {
                self.story.tell(moment.event, moment.board, &mut self.screen);
                Ok(())
            })?;
            if !is_forced(&self.fight) {
                break;
            }
            self.fight.choose(0)?;
        }
        self.log.update(&self.fight)?;
        let Some(outcome) = self.fight.outcome() else { return Ok(true) };
        story_of(&self.fight, self.args, self.lang).finish(&outcome, &mut self.screen);
        let has_won = outcome.winner.is_some_and(|winner| self.fight.header().played().contains(&&*winner));
        Ok(!has_won && stdin().is_terminal())
    }

    /// Reads lines until one moves the fight. It gives false if the player quits.
    fn take_turn(&mut self) -> Result<bool> {
        self.screen.blank();
        match self.fight.menu().cloned() {
            Some(menu) => {
                self.show_field(&menu);
                self.show_menu(&menu);
            }
            None => self.screen.line(self.lang.text("play-try-again")),
        }
        while !self.screen.is_closed() {
            self.screen.text(Text::from("> ").bold());
            self.screen.flush();
            let line = read_line(4096)?;
            if line.is_none() || !stdin().is_terminal() {
                self.screen.blank();
            }
            let Some(line) = line else { break };
            match self.handle(String::from_utf8_lossy(&line).trim()) {
                Ok(Next::Ask) => {}
                Ok(Next::Advance) => return Ok(true),
                Ok(Next::Quit) => break,
                Err(error) => error.worded(crate::advice::words).lines().for_each(|line| self.screen.line(line)),
            }
        }
        Ok(false)
    }

    fn handle(&mut self, line: &str) -> Result<Next> {
        let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let options = self.fight.menu().map_or(0, |menu| menu.options.len());
        match (word, rest) {
            ("quit" | "q", "") => return Ok(Next::Quit),
            ("undo" | "u", "") => return self.undo().map(|()| Next::Advance),
            ("hint" | "h", "") => self.show_hint()?,
            ("help" | "?" | "", "") => self.screen.line(self.lang.text("play-help")),
            ("save" | "s", "") => self.screen.line(self.lang.text("play-name-a-file")),
            ("save" | "s", path) => {
                self.args.save(&self.fight, Path::new(path))?;
                self.screen.line(say!(self.lang, "play-saved", path));
            }
            _ => {
                let mut moved = self.fight.clone();
                match line.parse::<usize>() {
                    Ok(number) if (1..=options).contains(&number) => moved.choose(number - 1)?,
                    Ok(_) if options > 0 => {
                        return Err(Error::bad_input(say!(self.lang, "play-out-of-range", last = options.to_string())));
                    }
                    _ => moved.choose_word(line)?,
                }
                if let Err(error) = try_out(moved.clone()) {
                    self.screen.line(self.lang.text("play-move-fails"));
                    return Err(error);
                }
                self.fight = moved;
                return Ok(Next::Advance);
            }
        }
        Ok(Next::Ask)
    }

    /// Goes back to the last choice that had more than one option.
    fn undo(&mut self) -> Result<()> {
        let mut earlier = self.fight.clone();
        while earlier.undo()? {
            if earlier.menu().is_some_and(|menu| menu.options.len() > 1) {
                let round = earlier.menu().map_or(0, Menu::round).to_string();
                self.screen.line(say!(self.lang, "play-undone", round));
                (self.story, self.fight) = (story_of(&earlier, self.args, self.lang), earlier);
                return Ok(());
            }
        }
        Err(Error::bad_input(self.lang.text("play-nothing-to-undo")))
    }
}
