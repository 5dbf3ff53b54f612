//! Turns integers into digits without `fmt`, eight at a time.

use std::convert::TryFrom;

const GROUP: u64 = 100_000_000;

/// Returns how many digits it wrote. It may write up to 7 bytes more.
#[inline(always)]
pub fn write_digits(room: &mut [u8], value: u128) -> usize {
    let (length, last) = match u64::try_from(value) {
        Ok(value) if value < GROUP => return write_first_group(room, value),
        Ok(value) if value < GROUP * GROUP => {
            (write_first_group(room, value / GROUP), value % GROUP)
        }
        Ok(value) => (write_long(room, (value / GROUP).into()), value % GROUP),
        Err(_) => (write_long(room, value / GROUP as u128), (value % GROUP as u128) as u64),
    };
    room[length..length + 8].copy_from_slice(&(split_digits(last) | ZEROS).to_le_bytes());
    length + 8
}

#[inline(never)]
fn write_long(room: &mut [u8], value: u128) -> usize {
    write_digits(room, value)
}

const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

#[inline(always)]
fn write_first_group(room: &mut [u8], value: u64) -> usize {
    let digits = split_digits(value);
    // The last digit stays even if it is 0.
    let zeros = (digits | (1 << 56)).trailing_zeros() as usize / 8;
    room[..8].copy_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
    8 - zeros
}

/// The eight decimal digits of `value` as bytes, with the first in the lowest.
#[inline(always)]
fn split_digits(value: u64) -> u64 {
    // Each step halves the lanes. A product and a shift divide every lane at once.
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | ((twos - 10 * tens) << 8)
}
