//! The built-in numbers, and how an integer is parsed where it lies in the buffer.

use std::convert::TryInto;
use std::fmt::Display;
use std::str::FromStr;

/// Any built-in integer or floating-point type. No other type can be one.
pub trait Number: Sealed + Copy + PartialOrd + Display {}

impl<T: Sealed + Copy + PartialOrd + Display> Number for T {}

pub trait Sealed: FromStr + Default {
    /// What messages call it.
    const KIND: &'static str;

    fn of_word(word: &str) -> Option<Self>;

    /// The number that at least 28 `bytes` begin with, and its length, unless that takes more care.
    fn leading(bytes: &[u8]) -> Option<(Self, usize)>;

    fn of_i64(value: i64) -> Option<Self>;
}

macro_rules! float {
    ($type:ty) => {
        impl Sealed for $type {
            const KIND: &'static str = "a number";

            /// `FromStr` also takes `inf` and `NaN`, and makes `inf` of a number that is too large.
            fn of_word(word: &str) -> Option<Self> {
                word.parse().ok().filter(|number: &Self| number.is_finite())
            }

            #[inline(always)]
            fn leading(bytes: &[u8]) -> Option<(Self, usize)> {
                leading_word(bytes, Self::of_word)
            }

            /// This keeps floats off the bulk path.
            fn of_i64(_: i64) -> Option<Self> {
                None
            }
        }
    };
}
float!(f32);
float!(f64);

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Sealed for $type {
            const KIND: &'static str = "an integer";

            fn of_word(word: &str) -> Option<Self> {
                word.parse().ok()
            }

            #[inline(always)]
            fn leading(bytes: &[u8]) -> Option<(Self, usize)> {
                let (value, length) = leading_i64(bytes, Self::MIN != 0)?;
                Some((Self::of_i64(value)?, length))
            }

            #[inline(always)]
            fn of_i64(value: i64) -> Option<Self> {
                value.try_into().ok()
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// What `parse` makes of the word that at least 24 `bytes` begin with, and its length, if the word is
/// ASCII and ends within them.
#[inline(always)]
#[allow(unsafe_code)]
pub fn leading_word<T>(bytes: &[u8], parse: impl FnOnce(&str) -> Option<T>) -> Option<(T, usize)> {
    let length = [0, 8, 16].iter().find_map(|&start| {
        let group = u64::from_le_bytes(bytes[start..start + 8].try_into().ok()?);
        // The top bit marks each byte that is a blank, a control character or not ASCII.
        let ends = (group | !group.wrapping_add(EACH * 0x5F)) & TOP_BITS;
        (ends != 0).then_some(start + ends.trailing_zeros() as usize / 8)
    });
    let length = length.filter(|&it| it > 0 && ends_a_word(bytes[it]))?;
    // SAFETY: These bytes were just found to be ASCII.
    Some((parse(unsafe { std::str::from_utf8_unchecked(&bytes[..length]) })?, length))
}

/// Like `Sealed::leading`, for a row or a column. Those are so short that a plain loop is as fast.
#[inline(always)]
pub fn leading_index(bytes: &[u8]) -> Option<(usize, usize)> {
    let mut value = 0;
    for (length, &byte) in bytes[..9].iter().enumerate() {
        if !byte.is_ascii_digit() {
            return (length > 0 && ends_a_word(byte)).then_some((value, length));
        }
        value = 10 * value + usize::from(byte - b'0');
    }
    None
}

/// A 1 in each byte.
const EACH: u64 = u64::MAX / 0xFF;
const POWERS: [i64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
const TOP_BITS: u64 = EACH * 0x80;

/// An integer that fits 63 bits and a sign, and its length.
#[inline(always)]
fn leading_i64(bytes: &[u8], is_signed: bool) -> Option<(i64, usize)> {
    // Signs are too random to branch on, so '-' is read as '0', which is 3 further.
    let sign = u8::from(is_signed & (bytes[0] == b'-'));
    let finish = |magnitude: i64, length: usize| {
        ends_a_word(bytes[length]).then_some((magnitude * (1 - 2 * i64::from(sign)), length))
    };
    // The next number cannot start until this one's length is known. For the shortest, a predicted
    // branch tells it sooner than arithmetic does.
    if bytes[1] <= b' ' {
        let digit = bytes[0].wrapping_sub(b'0');
        return (digit < 10 && ends_a_word(bytes[1])).then_some((digit.into(), 1));
    }
    let mut magnitude = digit(bytes[0] + 3 * sign)?;
    for length in [2, 3] {
        magnitude = 10 * magnitude + digit(bytes[length - 1])?;
        if bytes[length] <= b' ' {
            return finish(magnitude, length);
        }
    }
    // Then eight bytes at a time, as a `u64` in which the first is the lowest.
    for start in [3, 11, 19] {
        let group = u64::from_le_bytes(bytes[start..start + 8].try_into().ok()?);
        // Adding 0x5F sets the top bit of visible ASCII.
        let blanks = !group.wrapping_add(EACH * 0x5F) & TOP_BITS;
        if blanks != 0 {
            let count = blanks.trailing_zeros() as usize / 8;
            let shifted = magnitude.checked_mul(POWERS[count])?;
            return finish(shifted.checked_add(value_of(group, count)?)?, start + count);
        }
        magnitude = magnitude.checked_mul(100_000_000)?.checked_add(value_of(group, 8)?)?;
    }
    None
}

#[inline]
fn ends_a_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

#[inline]
fn digit(byte: u8) -> Option<i64> {
    byte.is_ascii_digit().then(|| (byte - b'0').into())
}

/// The number that the first `count` bytes spell, if they are all digits.
#[inline(always)]
fn value_of(group: u64, count: usize) -> Option<i64> {
    // Digits become 0 to 9. Pushing the later bytes out brings in leading zeros.
    let digits = (group ^ (EACH * 0x30)).checked_shl(64 - 8 * count as u32).unwrap_or(0);
    // Any other byte has its top bit set, or gets it from adding 0x76.
    if (digits | digits.wrapping_add(EACH * 0x76)) & TOP_BITS != 0 {
        return None;
    }
    Some(eight_digits(digits) as i64)
}

/// The number whose decimal digits are the bytes of `digits`, with the first in the lowest byte.
#[inline(always)]
pub fn eight_digits(digits: u64) -> u64 {
    // Each product adds 10, 100 or 10,000 times a lane to the next one, and halves the lanes.
    let twos = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A miss would go unseen elsewhere, as the slow path reads the number just as well.
    #[test]
    fn integers_of_every_length_take_the_fast_path() {
        for magnitude in (0..19).map(|digits| i64::MAX / 10_i64.pow(digits)) {
            for value in [magnitude, -magnitude] {
                let (text, length) = (format!("{value:<30}"), value.to_string().len());
                assert_eq!(i64::leading(text.as_bytes()), Some((value, length)));
            }
        }
    }

    #[test]
    fn no_byte_in_any_place_is_misread() {
        for (index, byte) in (0..19).flat_map(|index| (0..=255).map(move |byte| (index, byte))) {
            for text in ["-87654321098765432", "1", "-1", "12345678"] {
                let mut bytes = format!("{text:<30}").into_bytes();
                bytes[index] = byte;
                let word = bytes.split(|&byte| ends_a_word(byte)).next().unwrap();
                let plain = String::from_utf8_lossy(word).parse().ok().map(|it| (it, word.len()));
                assert!(
                    i64::leading(&bytes) == plain || bytes[0] == b'+',
                    "{}",
                    bytes.escape_ascii()
                );
                let index = leading_index(&bytes).map(|(value, length)| (value as i64, length));
                let is_short = word.len() < 9 && word.iter().all(u8::is_ascii_digit);
                assert_eq!(index, plain.filter(|_| is_short), "{}", bytes.escape_ascii());
            }
        }
    }
}
