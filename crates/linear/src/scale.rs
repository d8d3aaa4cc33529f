//! Exact sums with no greatest common divisor at each step.
//!
//! All the fractions of one analysis are kept as whole numbers over one denominator, which grows when a division
//! would not come out whole. A fraction catches up with the growth when it is next used.

use std::cell::RefCell;
use std::rc::Rc;

use dashu_base::{DivRem, Gcd};
use turnwright_number::{IBig, RBig, UBig};
use turnwright_space::least_common_denominator;

/// The common denominator.
pub struct Scale {
    bottom: Rc<Bottom>,
}

/// The common denominator, as it was at one time.
struct Bottom {
    value: UBig,
    /// How often it had grown by then.
    generation: usize,
    /// A later generation, and its value over this one. Many fractions catch up by the same factor.
    growth: RefCell<(usize, UBig)>,
}

impl Bottom {
    fn new(value: UBig, generation: usize) -> Rc<Bottom> {
        Rc::new(Bottom { value, generation, growth: RefCell::new((generation, UBig::ONE)) })
    }
}

/// A fraction over a [`Scale`], as that was when the fraction was last used.
#[derive(Clone, Default)]
pub struct Scaled {
    top: IBig,
    /// `None` until it is first used.
    bottom: Option<Rc<Bottom>>,
}

impl Scaled {
    pub fn is_zero(&self) -> bool {
        self.top.is_zero()
    }
}

impl Default for Scale {
    fn default() -> Scale {
        Scale { bottom: Bottom::new(UBig::ONE, 0) }
    }
}

impl Scale {
    pub fn bottom(&self) -> &UBig {
        &self.bottom.value
    }

    /// About how many bytes a fraction's digits take.
    pub fn bytes(&self) -> usize {
        size_of_val(self.bottom().as_words()) + 32
    }

    pub fn one(&self) -> Scaled {
        self.with_top(self.bottom().clone().into())
    }

    /// The fraction's numerator over the present denominator.
    #[inline]
    pub fn top<'a>(&self, fraction: &'a mut Scaled) -> &'a mut IBig {
        if !fraction.bottom.as_ref().is_some_and(|bottom| Rc::ptr_eq(bottom, &self.bottom))
            && let Some(old) = fraction.bottom.replace(self.bottom.clone())
        {
            let mut growth = old.growth.borrow_mut();
            if growth.0 != self.bottom.generation {
                *growth = (self.bottom.generation, self.bottom() / &old.value);
            }
            fraction.top *= &growth.1;
        }
        &mut fraction.top
    }

    /// The numerator of a fraction that was made since the denominator last grew.
    #[inline]
    pub fn fresh_top<'a>(&self, fraction: &'a Scaled) -> &'a IBig {
        debug_assert!(fraction.bottom.as_ref().is_some_and(|bottom| Rc::ptr_eq(bottom, &self.bottom)));
        &fraction.top
    }

    /// The fraction whose numerator over the present denominator is `top / divisor`.
    pub fn divided(&mut self, top: &IBig, divisor: &UBig) -> Scaled {
        let (quotient, remainder) = top.div_rem(divisor);
        if remainder.is_zero() {
            return self.with_top(quotient);
        }
        let common = remainder.gcd(divisor);
        self.grow(&(divisor / &common));
        self.with_top(top / common)
    }

    /// The fractions that have these numerators over the present denominator.
    pub fn absorb<'a>(&'a mut self, tops: &'a [RBig]) -> impl Iterator<Item = Scaled> + 'a {
        let growth = least_common_denominator(tops);
        if !growth.is_one() {
            self.grow(&growth);
        }
        tops.iter().map(move |top| self.with_top(top.numerator() * (&growth / top.denominator())))
    }

    fn grow(&mut self, factor: &UBig) {
        self.bottom = Bottom::new(self.bottom() * factor, self.bottom.generation + 1);
    }

    fn with_top(&self, top: IBig) -> Scaled {
        Scaled { top, bottom: Some(self.bottom.clone()) }
    }
}
