//! The palette, and which side gets which of its colours.

use std::fmt;

use serde::{Deserialize, Serialize};

const SERIES: usize = 8;
const ORANGE: Colour = Colour::Series(1);

/// A colour of the palette in `page.css`. It displays as CSS.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Colour {
    /// One of the colours that tell sides and lines apart, by its index.
    Series(usize),
    /// Only for a side of that name, since it is hard to tell from the series' orange.
    Red,
    /// Grey, for what belongs to no side.
    Neutral,
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Colour::Series(index) => write!(out, "var(--series-{})", index % SERIES),
            Colour::Red => out.write_str("var(--series-red)"),
            Colour::Neutral => out.write_str("var(--series-none)"),
        }
    }
}

/// Each side with its colour, in order.
pub struct SideColours<'a>(Vec<(&'a str, Colour)>);

impl<'a> SideColours<'a> {
    /// The first side named for a colour has it. The others take the rest of the series in turn.
    pub fn new(sides: impl IntoIterator<Item = &'a str>) -> SideColours<'a> {
        let (mut taken, mut claims) = (Vec::new(), Vec::new());
        for side in sides {
            let claim = named_in(side).filter(|colour| !taken.contains(colour));
            taken.extend(claim);
            claims.push((side, claim));
        }
        taken.extend(taken.contains(&Colour::Red).then_some(ORANGE));
        let mut spare = (0..SERIES).map(Colour::Series).filter(|colour| !taken.contains(colour)).cycle();
        let colour =
            |(side, claim): (_, Option<Colour>)| (side, claim.or_else(|| spare.next()).unwrap_or(Colour::Neutral));
        SideColours(claims.into_iter().map(colour).collect())
    }

    /// The colour of a side.
    pub fn of(&self, side: &str) -> Colour {
        self.0.iter().find(|(name, _)| *name == side).map_or(Colour::Neutral, |(_, colour)| *colour)
    }
}

/// The colour that a word of a name stands for, as in `red` or `Blue team`.
fn named_in(name: &str) -> Option<Colour> {
    name.to_lowercase().split(|letter: char| !letter.is_alphabetic()).find_map(|word| match word {
        "red" => Some(Colour::Red),
        "blue" => Some(Colour::Series(0)),
        "orange" => Some(ORANGE),
        "green" => Some(Colour::Series(2)),
        "pink" => Some(Colour::Series(3)),
        "yellow" | "gold" => Some(Colour::Series(4)),
        "purple" | "violet" => Some(Colour::Series(6)),
        "grey" | "gray" => Some(Colour::Series(7)),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::Colour::{Red, Series};
    use super::*;

    #[test]
    fn a_side_named_for_a_colour_has_it_alone() {
        let colours = |sides: [&'static str; 3]| sides.map(|side| SideColours::new(sides).of(side));
        assert_eq!(colours(["heroes", "hundred", "foes"]), [Series(0), Series(1), Series(2)]);
        assert_eq!(colours(["foes", "Red team", "blue"]), [Series(2), Red, Series(0)]);
        assert_eq!(colours(["green_1", "green_2", "foes"]), [Series(2), Series(0), Series(1)]);
    }
}
