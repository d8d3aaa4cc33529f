//! Which of many changes are more than luck.

use crate::Shift;
use crate::intervals::{Z, half_width};

/// The chance, over a whole list, of calling any change clear that is only luck.
const FALSE_ALARMS: f64 = 0.05;

/// Decides which shifts are clear, by Holm's method. Judged one by one, five in a hundred would be clear by luck.
pub fn mark_clear<'a>(shifts: impl Iterator<Item = &'a mut Shift>) {
    let mut ranked: Vec<(f64, &mut Shift)> = shifts.map(|shift| (p_value(shift.interval), shift)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (count, mut holds) = (ranked.len(), true);
    for (rank, (p_value, shift)) in ranked.into_iter().enumerate() {
        holds &= p_value < FALSE_ALARMS / (count - rank) as f64;
        shift.clear = holds;
    }
}

/// `libm` gives the same bits on every machine.
fn p_value(interval @ [low, high]: [f64; 2]) -> f64 {
    match low.midpoint(high).abs() {
        0.0 => 1.0,
        middle => libm::erfc(middle * Z / half_width(interval) / std::f64::consts::SQRT_2),
    }
}

#[test]
fn a_change_that_is_clear_alone_may_not_be_among_a_hundred() {
    let clear = |changes: &[f64]| {
        let shift = |&change: &f64| Shift::new(0.0, change, [change - Z, change + Z]);
        let mut shifts: Vec<Shift> = changes.iter().map(shift).collect();
        mark_clear(shifts.iter_mut());
        shifts.iter().filter(|shift| shift.clear).map(|shift| shift.change).collect::<Vec<_>>()
    };
    assert_eq!(clear(&[2.0]), [2.0]);
    assert_eq!(clear(&[&[3.0, -3.6][..], &[0.0; 98]].concat()), [-3.6]);
}
