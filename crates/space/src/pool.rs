//! Counting the ways in which a pool of dice can come to each sum.

use turnwright_ir::Pool;
use turnwright_number::UBig;

/// About the most products that counting may take.
const MAX_WORK: u64 = 1 << 26;

/// The weight of each of the pool's outcomes, in rising order, unless that is too much work.
pub(crate) fn ways(pool: Pool) -> Option<Vec<UBig>> {
    let (kept, sides) = (u64::from(pool.kept), u64::from(pool.sides));
    let keeps_all = pool.kept == pool.count;
    if sides * sides * kept * (kept - 1) * if keeps_all { 1 } else { kept } > MAX_WORK {
        return None;
    }
    let mut faces = face_weights(pool);
    if keeps_all {
        return Some((0..pool.count).fold(vec![UBig::ONE], |ways, _| convolve(&ways, &faces)));
    }
    // Keeping the highest is keeping the lowest of dice whose faces are numbered backwards.
    let turn = |weights: &mut Vec<UBig>| {
        if !pool.keeps_lowest {
            weights.reverse();
        }
    };
    turn(&mut faces);
    let mut ways = ways_of_lowest(pool.count.into(), pool.kept.into(), &faces);
    turn(&mut ways);
    Some(ways)
}

/// The weight of each number of hits in so many tries, where a hit and a miss have these weights.
pub(crate) fn binomial(tries: usize, hit: &UBig, miss: &UBig) -> Vec<UBig> {
    let mut weights = vec![UBig::ZERO; tries + 1];
    weights[tries] = hit.pow(tries);
    for hits in (1..=tries).rev() {
        weights[hits - 1] = &weights[hits] * miss * hits / (hit * (tries - hits + 1));
    }
    weights
}

/// With a reroll, a face comes from a first roll that stands, or from a second after any that doesn't.
fn face_weights(pool: Pool) -> Vec<UBig> {
    let faces = 1..=i64::from(pool.sides);
    let (rerolled, sides) = (faces.clone().filter(|&face| pool.rerolls(face)).count(), usize::from(pool.sides));
    let standing = if rerolled == 0 { 1 } else { sides };
    faces.map(|face| UBig::from(rerolled + if pool.rerolls(face) { 0 } else { standing })).collect()
}

fn convolve(ways: &[UBig], faces: &[UBig]) -> Vec<UBig> {
    let mut sums = vec![UBig::ZERO; ways.len() + faces.len() - 1];
    for (sum, way) in ways.iter().enumerate() {
        faces.iter().enumerate().for_each(|(face, weight)| sums[sum + face] += way * weight);
    }
    sums
}

/// The weight of each sum of the `kept` lowest of `count` dice, whose faces count from 0.
///
/// It goes up through the faces, deciding how many dice show each. Once `kept` dice are decided, the sum is known,
/// and the others may show any higher face.
fn ways_of_lowest(count: usize, kept: usize, faces: &[UBig]) -> Vec<UBig> {
    let top = faces.len() - 1;
    let mut ways = vec![UBig::ZERO; kept * top + 1];
    // For each number of dice that are decided, the weight of each sum of them.
    let mut partial: Vec<Vec<UBig>> = (0..kept).map(|decided| vec![UBig::ZERO; decided * top + 1]).collect();
    partial[0][0] = UBig::ONE;
    let mut higher: UBig = faces.iter().sum();
    for (face, weight) in faces.iter().enumerate() {
        higher -= weight;
        for decided in (0..kept).rev() {
            let (left, needed) = (count - decided, kept - decided);
            let completing: UBig = binomial(left, weight, &higher)[needed..].iter().sum();
            let showing = binomial(left, weight, &UBig::ONE);
            let (earlier, later) = partial.split_at_mut(decided + 1);
            for (sum, way) in earlier[decided].iter().enumerate().filter(|(_, way)| !way.is_zero()) {
                ways[sum + needed * face] += way * &completing;
                for (more, sums) in (1..).zip(later.iter_mut()) {
                    sums[sum + more * face] += way * &showing[more];
                }
            }
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Goes through every first and second roll of every die.
    fn by_enumeration(pool: Pool) -> Vec<UBig> {
        let (sides, rolls) = (i64::from(pool.sides), if pool.rerolled.is_some() { 2 } else { 1 });
        let mut ways = vec![UBig::ZERO; pool.outcomes().count()];
        for all in 0..sides.pow(rolls * u32::from(pool.count)) {
            let roll = |nth: u32| 1 + all / sides.pow(nth) % sides;
            let die = |die: u32| roll(rolls * die + u32::from(pool.rerolls(roll(rolls * die))));
            let mut faces: Vec<i64> = (0..pool.count.into()).map(die).collect();
            faces.sort_by_key(|&face| if pool.keeps_lowest { face } else { -face });
            ways[faces[..pool.kept.into()].iter().sum::<i64>() as usize - usize::from(pool.kept)] += 1u8;
        }
        ways
    }

    #[test]
    fn small_pools_agree_with_every_roll_of_their_dice() {
        for (count, sides) in [(1, 4), (2, 5), (3, 4), (4, 3), (5, 2)] {
            for rerolled in [None, Some((1, 1)), Some((2, sides)), Some((1, sides))] {
                for (kept, keeps_lowest) in (1..=count).flat_map(|kept| [(kept, false), (kept, true)]) {
                    let pool = Pool { count, sides, rerolled, kept, keeps_lowest };
                    assert_eq!(ways(pool), Some(by_enumeration(pool)), "{pool:?}");
                }
            }
        }
    }
}
