//! A radix sort whose digits fit the range of its keys. The points of a batch lie close together, so it mostly takes one
//! pass, where a sort of whole words takes several.

/// The counts of a wider digit would not stay in the processor's cache.
const WIDEST: u32 = 11;

/// Equal items keep their order.
#[inline]
pub fn sort_by_key<T: Copy>(items: &mut Vec<T>, key: impl Fn(&T) -> i64) {
    let Some(first) = items.first().map(&key) else { return };
    let (least, most) = items.iter().map(&key).fold((first, first), |(low, high), it| (low.min(it), high.max(it)));
    let bits = u64::BITS - most.abs_diff(least).leading_zeros();
    let passes = bits.div_ceil(WIDEST.min(items.len().ilog2() + 3));
    let (width, mut sorted) = (bits.div_ceil(passes.max(1)), items.clone());
    for pass in 0..passes {
        let digit = |item: &T| (key(item).wrapping_sub(least) as u64 >> (pass * width)) as usize & ((1 << width) - 1);
        let mut starts = vec![0u32; 1 << width];
        items.iter().for_each(|item| starts[digit(item)] += 1);
        starts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
        for item in items.iter() {
            let start = &mut starts[digit(item)];
            sorted[*start as usize] = *item;
            *start += 1;
        }
        std::mem::swap(items, &mut sorted);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn sorts_as_a_stable_sort_does(keys in prop::collection::vec(any::<i64>(), 0..300), shift in 0..64) {
            let mut items: Vec<_> = keys.iter().map(|key| key >> shift).enumerate().collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.1);
            super::sort_by_key(&mut items, |item| item.1);
            prop_assert_eq!(items, expected);
        }
    }
}
