//! A formula gives what plain rationals give, whether it is worked out on loading or by either back end.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use turnwright_fight::{Engine, Setup};
use turnwright_number::Number;
use turnwright_rules::Purpose;

use crate::{fight, load, seeded};

const INPUTS: [(&str, &str); 6] =
    [("a", "0.1"), ("b", "-7/3"), ("c", "12"), ("d", "9223372036854775807"), ("e", "0"), ("f", "1000003/1000033")];

type Formula = (String, Number);

fn rounded_root(x: &Number, degree: usize) -> Number {
    let fits = |root: &Number| (0..degree).fold(Number::ONE, |power, _| &power * root) <= *x;
    let mut steps = vec![Number::ONE];
    while fits(steps.last().unwrap()) {
        steps.push(steps.last().unwrap() * &2.into());
    }
    steps.iter().rev().fold(Number::ZERO, |root, step| Some(&root + step).filter(fits).unwrap_or(root))
}

fn combined(operation: usize, parts: &[Formula]) -> Formula {
    let [(x, a), (y, b), (z, c)] = parts else { unreachable!() };
    let (divisor, size) = (&(b * b) + &Number::ONE, a.clone().max(-a));
    let mut sorted = [a, b, c];
    sorted.sort();
    match operation {
        0 => (format!("({x} + {y})"), a + b),
        1 => (format!("({x} - {y})"), a - b),
        2 => (format!("({x} * {y})"), a * b),
        3 => (format!("({x} / (pow({y}, 2) + 1))"), a.checked_div(&divisor).unwrap()),
        4 => (format!("mod({x}, pow({y}, 2) + 1)"), a - &(&divisor * &a.checked_div(&divisor).unwrap().floor())),
        5 => (format!("ceil({x})"), -&(-a).floor()),
        6 => (format!("round({x})"), (a + &Number::ratio(1, 2).unwrap()).floor()),
        7 => (format!("floor(sqrt(abs({x})))"), rounded_root(&size, 2)),
        8 => (format!("floor(pow(abs({x}), 2/3))"), rounded_root(&(a * a), 3)),
        9 => (
            format!("(if {x} < {y} {{ {z} }} else {{ 1/2 }})"),
            if a < b { c.clone() } else { Number::ratio(1, 2).unwrap() },
        ),
        10 => (format!("sort([{x}, {y}, {z}])[1]"), sorted[1].clone()),
        11 => (format!("highest([{x}, {y}, {z}], -it)"), sorted[0].clone()),
        12 => (
            format!("sum(filter([{x}, {y}, {z}], it > 0))"),
            sorted.into_iter().filter(|&it| *it > Number::ZERO).fold(Number::ZERO, |sum, it| &sum + it),
        ),
        _ => (format!("last(drop(reverse([{x}, {y}, {z}]), 1))"), a.clone()),
    }
}

fn formula() -> impl Strategy<Value = Formula> {
    let input = select(&INPUTS[..]).prop_map(|(name, value)| (name.to_owned(), value.parse().unwrap()));
    input.prop_recursive(3, 16, 3, |inner| {
        (0..14usize, vec(inner, 3)).prop_map(|(operation, parts)| combined(operation, &parts))
    })
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn formulas_are_exact(formulas in vec(formula(), 4)) {
        let measures: String = formulas.iter().enumerate().map(|(at, (text, _))| format!("m{at} = '{text}'\n")).collect();
        let inputs = |prefix: &str| INPUTS.map(|(name, value)| format!("{name} = {{ type = 'number', default = '{prefix}{value}' }}\n")).concat();
        let base = format!("format = 1\nmax_rounds = 1\nending = 'none'\nsides = [{{ name = 'one' }}]\n[measures]\n{measures}");
        let on_loading = load(&format!("round = ''\n{base}[params]\n{}", inputs("")));
        // A var that is assigned to isn't known on loading.
        let stirred = INPUTS.map(|(name, _)| format!("{name} -= round; ")).concat();
        let running = load(&format!("round = '{stirred}'\n{base}[vars]\n{}", inputs("1 + ")));
        for (game, engine, compact) in [(&on_loading, Engine::Auto, false), (&running, Engine::Interpreter, true), (&running, Engine::Native, false)] {
            let outcome = fight(game, &Setup::default(), engine, Purpose::Result, compact).1.unwrap();
            for (at, (text, expected)) in formulas.iter().enumerate() {
                prop_assert_eq!(outcome.measures.get(&format!("m{at}")), Some(expected), "{}", text);
            }
        }
    }
}
