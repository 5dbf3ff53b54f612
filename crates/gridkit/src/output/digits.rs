//! Turns integers into decimal digits without `fmt`, in groups of eight.
//!
//! The digits of a group are worked out together, as the eight bytes of one `u64` ("SWAR").

use std::convert::TryFrom;

/// The least number that does not fit one group.
const GROUP: u64 = 100_000_000;

/// An OR with this turns eight digits from 0 to 9 into ASCII.
const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

/// Writes `value` at the start of `room`, and returns the number of its digits. Up to 7 bytes after
/// those digits may be overwritten.
#[inline(always)]
pub fn write_digits(room: &mut [u8], value: u128) -> usize {
    // Each arm writes all groups but the last. Dividing a `u128` is slow, so a `u64` is tried first.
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

/// The recursion of `write_digits` goes through this function, so that the rest can be inlined.
#[inline(never)]
fn write_long(room: &mut [u8], value: u128) -> usize {
    write_digits(room, value)
}

/// Writes a group without its leading zeros, and returns the number of its digits.
#[inline(always)]
fn write_first_group(room: &mut [u8], value: u64) -> usize {
    let digits = split_digits(value);
    // The bit in the highest byte keeps the last digit, even if the value is 0.
    let zeros = (digits | (1 << 56)).trailing_zeros() as usize / 8;
    room[..8].copy_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
    8 - zeros
}

/// The eight decimal digits of `value` as bytes, with the first digit in the lowest byte.
#[inline(always)]
fn split_digits(value: u64) -> u64 {
    // Each step splits every lane into two of half the width:
    //
    //     12345678  ->  1234 5678  ->  12 34 56 78  ->  1 2 3 4 5 6 7 8
    //
    // A product and a shift divide all lanes at once. For numbers this small, 10,486 / 2^20 is close
    // enough to 1 / 100, and 103 / 2^10 to 1 / 10.
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | ((twos - 10 * tens) << 8)
}
