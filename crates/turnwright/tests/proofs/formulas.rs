//! Draws formulas over the state of a race. Most rise or fall with a stat, so a proof has to get each direction right.

use crate::draw::Draw;

const QUANTITIES: &[&str] = &[
    "members(heroes)[0].hp",
    "members(heroes)[0].hp",
    "members(heroes)[0].mana",
    "members(heroes)[0].power",
    "members(foes)[0].hp",
    "members(foes)[0].hp",
    "sum(living(foes), it.hp)",
    "count(living(foes))",
    "t",
];

/// `A` and `B` stand for operands, `N` for a small number, and `?` for a condition.
const OPERATIONS: &[&str] = &[
    "(A + B)",
    "(A - B)",
    "(N - A)",
    "(A - N)",
    "(A * B)",
    "(A * -N)",
    "(A / 2)",
    "floor(A / N)",
    "ceil(A * 2 / 3)",
    "floor(N / max(1, A))",
    "floor(sqrt(max(0, A)))",
    "mod(A, N)",
    "abs(A - N)",
    "min(A, N)",
    "max(A, B)",
    "[1, 3, 0, 2][clamp(floor(A), 0, 3)]",
    "(if ? { N } else { 0 })",
    "(if ? { A } else { N })",
];

const CONDITIONS: &[&str] = &[
    "A > 0",
    "A > N",
    "A <= N",
    "A < N",
    "A == N",
    "A != N",
    "A < B",
    "A >= B",
    "(A > N and B < N)",
    "(A < N or B == N)",
];

fn expand(draw: &mut Draw, template: &str, depth: usize) -> String {
    let part = |letter| {
        let template = match letter {
            'A' | 'B' if depth == 0 || draw.one_in(2) => return draw.pick(QUANTITIES).into(),
            'A' | 'B' => draw.pick(OPERATIONS),
            '?' => draw.pick(CONDITIONS),
            'N' => return draw.between(1, 5).to_string(),
            other => return String::from(other),
        };
        expand(draw, template, depth.saturating_sub(1))
    };
    template.chars().map(part).collect()
}

/// An amount from 0 to 4, which may be a half.
pub fn amount(draw: &mut Draw) -> String {
    expand(draw, "clamp(floor(2 * A) / 2, 0, 4)", 2)
}

pub fn condition(draw: &mut Draw) -> String {
    expand(draw, "?", 2)
}
