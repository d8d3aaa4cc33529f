//! Copies the small tables into memory, side by side, each in as few bytes for a cell as it needs.
//!
//! A game's skills and statuses make dozens of tables. Packed, they share a few lines of the cache, and native code
//! reaches them from the address that it holds anyway.

use super::{Code, PackedTable};

/// Every machine has a copy, so this bounds their bytes.
const MAX_BYTES: usize = 32 << 10;
const WORD: usize = size_of::<i64>();

/// Adds the tables to the constants, the shortest first.
pub fn pack_tables(code: &mut Code) {
    let start = (code.tallies.end + code.constants.len()) * WORD;
    let mut tables: Vec<_> = code.arrays.iter_mut().filter(|it| (1..MAX_BYTES).contains(&it.table.len())).collect();
    tables.sort_by_key(|array| array.table.len());
    let mut bytes = Vec::new();
    for array in tables {
        let width = array.table.iter().map(width_of).max().unwrap_or(1);
        let offset = bytes.len().next_multiple_of(width);
        if offset + array.table.len() * width > MAX_BYTES {
            break;
        }
        bytes.resize(offset, 0);
        for cell in array.table.iter() {
            match width {
                1 => bytes.extend((cell as i8).to_ne_bytes()),
                2 => bytes.extend((cell as i16).to_ne_bytes()),
                4 => bytes.extend((cell as i32).to_ne_bytes()),
                _ => bytes.extend(cell.to_ne_bytes()),
            }
        }
        array.packed = Some(PackedTable { offset: start + offset, width });
    }
    bytes.resize(bytes.len().next_multiple_of(WORD), 0);
    code.constants.extend(bytes.as_chunks().0.iter().map(|&word| i64::from_ne_bytes(word)));
}

/// The bytes that a signed number needs: 1, 2, 4 or 8.
fn width_of(cell: i64) -> usize {
    let bits = 65 - (cell ^ (cell >> 63)).leading_zeros() as usize;
    bits.div_ceil(8).next_power_of_two()
}

#[test]
fn a_width_holds_both_ends_of_its_range() {
    let cells = [0, 127, -128, 128, -129, 32_767, 32_768, i32::MIN.into(), 1 << 31, i64::MIN];
    assert_eq!(cells.map(width_of), [1, 1, 1, 2, 2, 2, 4, 4, 8, 8]);
}
