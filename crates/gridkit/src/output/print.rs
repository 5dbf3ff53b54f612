//! Turns integers into digits without `fmt`, eight at a time.

use std::convert::TryFrom;

use super::Writer;

/// What a [`Writer`] prints: any built-in integer, `char`, `str`, `String`, or a reference to one.
/// A `u8` prints as a number.
pub trait Print {
    /// Writes the value and nothing else. For a type of your own, call `write!` on `out`.
    fn print(&self, out: &mut Writer);
}

impl<T: Print + ?Sized> Print for &T {
    #[inline(always)]
    fn print(&self, out: &mut Writer) {
        T::print(self, out);
    }
}

impl Print for str {
    fn print(&self, out: &mut Writer) {
        out.append(self.as_bytes());
    }
}

impl Print for String {
    fn print(&self, out: &mut Writer) {
        out.append(self.as_bytes());
    }
}

impl Print for char {
    fn print(&self, out: &mut Writer) {
        out.append(self.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Print for $type {
            #[inline(always)]
            fn print(&self, out: &mut Writer) {
                // Signs are too random to branch on, so '-' is always written and not always kept.
                let (room, start) = (out.room(48), usize::from(*self != 0.max(*self)));
                room[0] = b'-';
                out.length += start + write_digits(&mut room[start..], self.abs_diff(0) as u128);
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

const GROUP: u64 = 100_000_000;

/// Returns how many digits it wrote. It may write up to 7 bytes more.
#[inline(always)]
fn write_digits(room: &mut [u8], value: u128) -> usize {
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
