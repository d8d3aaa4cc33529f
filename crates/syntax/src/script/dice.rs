//! Dice as people type them.
//!
//! ```text
//! count? d (sides | % | F)   (ro (= < <= > >=)? face)?   ((kh kl k dh dl) count?)?   !?
//! ```

use std::ops::RangeInclusive;

use turnwright_number::Number;

use super::ast::{Dice, Keep};

/// The most dice in a roll that rerolls, keeps or explodes.
const MAX_COUNT: u8 = 100;
/// The most sides of those dice.
const MAX_SIDES: u16 = 10_000;

pub(super) const HELP: &str = "dice are written as in `2d6`, `d%`, `4dF`, `4d6kh3`, `2d20kl1`, `4d6dl1`, `2d6ro<3`, \
                               `4d6ro1kh3` or `d6!`";

/// The parts of some dice, as they were typed.
struct Notation<'a> {
    count: &'a str,
    sides: &'a str,
    /// A comparison and a face.
    reroll: Option<(&'a str, &'a str)>,
    /// Which dice to keep or drop, and how many.
    keep: Option<(&'a str, &'a str)>,
    explodes: bool,
}

/// The length of the dice that `text` starts with, if it starts with any.
pub(super) fn length(text: &str) -> Option<usize> {
    Notation::scan(text).map(|(_, rest)| text.len() - rest.len())
}

impl Dice {
    /// The dice that the whole of `text` spells, or why they can't be rolled. It is `None` if the text is not dice.
    ///
    /// `D6`, `dF` and `d20kh1` are also names, which a game may have declared. So they are parsed as names, and this
    /// reads one that nothing declares.
    pub fn parse(text: &str) -> Option<Result<Dice, String>> {
        Notation::scan(text).filter(|(_, rest)| rest.is_empty()).map(|(notation, _)| notation.dice())
    }
}

/// Takes the first of `words` that `text` starts with, in any case.
fn take<'a>(text: &mut &str, words: &[&'a str]) -> Option<&'a str> {
    let word =
        words.iter().find(|word| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))?;
    *text = &text[word.len()..];
    Some(word)
}

fn take_digits<'a>(text: &mut &'a str) -> &'a str {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    digits
}

fn number_or_one(digits: &str) -> Result<Number, String> {
    if digits.is_empty() { Ok(Number::ONE) } else { digits.parse::<Number>().map_err(|error| error.to_string()) }
}

impl<'a> Notation<'a> {
    /// Also gives the text after it.
    fn scan(mut text: &'a str) -> Option<(Notation<'a>, &'a str)> {
        let text = &mut text;
        let count = take_digits(text);
        if !text.starts_with(['d', 'D']) {
            return None;
        }
        // With no count, `df` and `DF` are far more likely to be a slip for some name than to be dice.
        if count.is_empty() && ["df", "Df", "DF"].iter().any(|start| text.starts_with(start)) {
            return None;
        }
        take(text, &["d"])?;
        let sides = take(text, &["%", "F"]).or_else(|| Some(take_digits(text)).filter(|digits| !digits.is_empty()))?;
        let reroll =
            take(text, &["ro"]).map(|_| (take(text, &["<=", ">=", "<", ">", "="]).unwrap_or("="), take_digits(text)));
        let keep = take(text, &["kh", "kl", "k", "dh", "dl"]).map(|which| (which, take_digits(text)));
        // `d6!=3` compares a plain die with 3.
        let is_not_equal = text.starts_with("!=") && !text.starts_with("!==");
        let explodes = !is_not_equal && take(text, &["!"]).is_some();
        Some((Notation { count, sides, reroll, keep, explodes }, text))
    }

    fn dice(&self) -> Result<Dice, String> {
        let (count, is_fudge) = (number_or_one(self.count)?, self.sides == "F");
        let sides = match self.sides {
            "%" => 100.into(),
            "F" => 3.into(),
            digits => number_or_one(digits)?,
        };
        let plain = Dice { count, sides, is_fudge, rerolled: None, keep: None, explodes: false };
        let has_pool_rule = self.reroll.is_some() || self.keep.is_some();
        if !has_pool_rule && !self.explodes {
            return Ok(plain);
        }
        let count = plain.count.to_i64().filter(|count| (1..=MAX_COUNT.into()).contains(count));
        let sides = plain.sides.to_i64().filter(|sides| (2..=MAX_SIDES.into()).contains(sides));
        let Some((count, sides)) = count.zip(sides) else {
            return Err(format!("only 1 to {MAX_COUNT} dice, of 2 to {MAX_SIDES} sides, can reroll, keep or explode"));
        };
        if self.explodes && (has_pool_rule || is_fudge) {
            return Err("only plain dice can explode, since games differ on what else `!` would mean".into());
        }
        let rerolled = self.reroll.map(|(test, face)| rerolled(test, face, sides, is_fudge)).transpose()?;
        let keep = self.keep.map(|(which, how_many)| keep(which, how_many, count)).transpose()?;
        Ok(Dice { rerolled, keep, explodes: self.explodes, ..plain })
    }
}

fn rerolled(test: &str, face: &str, sides: i64, is_fudge: bool) -> Result<RangeInclusive<u16>, String> {
    if face.is_empty() {
        return Err("`ro` needs the faces to roll again, as in `ro1` or `ro<3`".into());
    }
    // A face too large to read is above every side. A Fudge die shows 2 less than its face.
    let face = face.parse::<u32>().map_or(u32::MAX.into(), i64::from) + if is_fudge { 2 } else { 0 };
    let (low, high) = match test {
        "<" => (1, face - 1),
        "<=" => (1, face),
        ">" => (face + 1, sides),
        ">=" => (face, sides),
        _ => (face, face),
    };
    match (low.max(1), high.min(sides)) {
        (low, high) if low <= high => Ok(low as u16..=high as u16),
        _ => Err("these dice have no such face to roll again".into()),
    }
}

fn keep(which: &str, how_many: &str, count: i64) -> Result<Keep, String> {
    let how_many = number_or_one(how_many)?.to_i64().unwrap_or(i64::MAX);
    let kept = if which.starts_with('d') { count - how_many } else { how_many };
    if !(1..=count).contains(&kept) {
        return Err(format!("a roll keeps at least one die, and no more than the {count} that it has"));
    }
    Ok(Keep { count: kept as u8, lowest: matches!(which, "kl" | "dh") })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dice(text: &str) -> Dice {
        Dice::parse(text).unwrap().unwrap()
    }

    #[test]
    fn different_spellings_are_the_same_dice() {
        let same = [
            ("2D6", "2d6"),
            ("d%", "1d100"),
            ("4df", "4DF"),
            ("4d6dl", "4d6kh3"),
            ("4D6K3", "4d6kh3"),
            ("2d20dh1", "2d20kl"),
            ("2d6ro<3", "2d6ro<=2"),
            ("2d6ro1", "2d6ro<2"),
            ("2d6ro=6", "2d6ro>5"),
            ("2d6ro>=5", "2d6ro>4"),
        ];
        for (one, other) in same {
            assert_eq!(dice(one), dice(other), "{one}");
        }
        assert_eq!(dice("4dFro<0").rerolled, Some(1..=1));
        assert_eq!(dice("4d6ro1kl2").keep, Some(Keep { count: 2, lowest: true }));
    }

    #[test]
    fn dice_that_cannot_be_rolled_say_why() {
        let cases = [
            ("2d6kh3", "no more than the 2"),
            ("2d6dl2", "at least one"),
            ("2d6kh99999999999999999999", "no more than"),
            ("101d6kh1", "1 to 100 dice"),
            ("d1!", "2 to 10000 sides"),
            ("4d6kh3!", "only plain dice"),
            ("2d6ro<1", "no such face"),
            ("2d6ro7", "no such face"),
            ("2d6ro", "needs the faces"),
        ];
        for (text, why) in cases {
            assert!(Dice::parse(text).unwrap().unwrap_err().contains(why), "{text}");
        }
        assert!(["d", "df", "dx", "defence", "d6x", "2d"].into_iter().all(|text| Dice::parse(text).is_none()));
    }
}
