//! The built-in numbers, and the parsers that the fast path uses for a single value.
//!
//! Several parsers here work on eight bytes at once, as the lanes of one `u64` ("SWAR"). The first
//! byte of the text is the lowest lane.

use std::convert::TryInto;
use std::fmt::Display;
use std::str::FromStr;

use super::{Parsed, Result, Scanner};

/// Any built-in integer or floating-point type. It is not for you to implement.
pub trait Number: FromStr + Default + Copy + PartialOrd + Display {
    /// What a message calls this type.
    #[doc(hidden)]
    const NAME: &'static str;

    /// What a message calls this type when a range follows.
    #[doc(hidden)]
    const KIND: &'static str = "an integer";

    /// `value` as this type, or `None` if it does not fit or this type is a float. So `of_i64(0)`
    /// tells whether the type is an integer, and `of_i64(-1)` whether it is a signed one.
    #[doc(hidden)]
    fn of_i64(value: i64) -> Option<Self>;

    /// Parses a whole word, for the slow path.
    #[doc(hidden)]
    fn of_word(word: &str) -> Option<Self> {
        word.parse().ok()
    }

    /// Parses the number that `bytes` begin with, for the fast path.
    #[doc(hidden)]
    #[inline(always)]
    fn leading(bytes: &[u8]) -> Option<Parsed<Self>> {
        let Parsed { value, length } = leading_i64(bytes, Self::of_i64(-1).is_some())?;
        let value = Self::of_i64(value)?;
        bytes[length].is_ascii_whitespace().then_some(Parsed { value, length })
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Number for $type {
            const NAME: &'static str = concat!("an integer that fits ", stringify!($type));

            #[inline]
            fn of_i64(value: i64) -> Option<Self> {
                value.try_into().ok()
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! float {
    ($type:ty) => {
        impl Number for $type {
            const NAME: &'static str = concat!("a number that fits ", stringify!($type));
            const KIND: &'static str = "a number";

            /// Declining every integer keeps floats off the bulk path.
            fn of_i64(_: i64) -> Option<Self> {
                None
            }

            /// `FromStr` also takes `inf` and `NaN`, and makes `inf` of a number that is too large.
            fn of_word(word: &str) -> Option<Self> {
                word.parse().ok().filter(|number: &Self| number.is_finite())
            }

            #[inline(always)]
            fn leading(bytes: &[u8]) -> Option<Parsed<Self>> {
                leading_word(bytes, Self::of_word)
            }
        }
    };
}
float!(f32);
float!(f64);

impl Scanner<'_> {
    /// Reads any number that fits its type.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// let mut input = Scanner::new("-3 0.25".as_bytes());
    /// let offset: i64 = input.read()?;
    /// let share: f64 = input.read()?;
    /// assert_eq!((offset, share), (-3, 0.25));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    pub fn read<T: Number>(&mut self) -> Result<T> {
        match self.fast_path(T::leading) {
            Some(number) => Ok(number),
            None => self.slow_path(&T::NAME, T::of_word),
        }
    }
}

/// A 1 in each byte. Times a byte, it gives that byte in every lane.
const EACH: u64 = u64::MAX / 0xFF;

/// Parses the integer that `bytes` begin with, as far as its first 19 bytes. The caller must check
/// that white space follows.
#[inline(always)]
fn leading_i64(bytes: &[u8], is_signed: bool) -> Option<Parsed<i64>> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| i64::from(byte - b'0'));

    // The next number cannot start until the length of this one is known. For up to three bytes, a
    // predicted branch gives the length sooner than arithmetic does.
    if bytes[1] <= b' ' {
        return Some(Parsed { value: digit(bytes[0])?, length: 1 });
    }

    // Signs are too random to branch on. So a '-' is read as a leading '0', whose code is 3 higher.
    let minus = u8::from(is_signed && bytes[0] == b'-');
    let sign = 1 - 2 * i64::from(minus);
    let mut value = digit(bytes[0] + 3 * minus)?;
    for length in 2..4 {
        value = 10 * value + digit(bytes[length - 1])?;
        if bytes[length] <= b' ' {
            return Some(Parsed { value: sign * value, length });
        }
    }

    // The rest is read in two groups of eight bytes.
    for start in [3, 11] {
        // The XOR turns each digit into 0 to 9. Any other byte then has its top bit set, or gets
        // that bit when 0x76 is added.
        let digits = u64::from_le_bytes(bytes[start..][..8].try_into().ok()?) ^ (EACH * 0x30);
        let others = (digits | digits.wrapping_add(EACH * 0x76)) & (EACH * 0x80);
        if others != 0 {
            let count = others.trailing_zeros() as usize / 8;
            let scale = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000][count];
            // The shift pushes out the bytes after the number, and brings in leading zeros. It is
            // made in two steps, as one shift cannot move all 64 bits.
            let last = eight_digits(digits << 8 << (56 - 8 * count)) as i64;
            return Some(Parsed { value: sign * (scale * value + last), length: start + count });
        }
        value = value.checked_mul(100_000_000)?.checked_add(eight_digits(digits) as i64)?;
    }
    Some(Parsed { value: sign * value, length: 19 })
}

/// Like `Number::leading`, for a row or a column of up to eight digits. Such numbers are so short
/// that a plain loop is as fast.
#[inline(always)]
pub fn leading_index(bytes: &[u8]) -> Option<Parsed<usize>> {
    let mut value = 0;
    for (length, &byte) in bytes[..9].iter().enumerate() {
        if !byte.is_ascii_digit() {
            return (length > 0 && byte.is_ascii_whitespace()).then_some(Parsed { value, length });
        }
        value = 10 * value + usize::from(byte - b'0');
    }
    None
}

/// Gives `parse` the word that `bytes` begin with, if that word is ASCII and ends within `bytes`.
#[inline(always)]
#[allow(unsafe_code)]
pub fn leading_word<T>(bytes: &[u8], parse: impl Fn(&str) -> Option<T>) -> Option<Parsed<T>> {
    let length = bytes.chunks_exact(8).enumerate().find_map(|(index, group)| {
        // A byte that is not ASCII has its top bit set. A blank or a control character is below
        // 0x21, so it still lacks that bit when 0x5F is added.
        let group = u64::from_le_bytes(group.try_into().ok()?);
        let ends = (group | !group.wrapping_add(EACH * 0x5F)) & (EACH * 0x80);
        (ends != 0).then_some(8 * index + ends.trailing_zeros() as usize / 8)
    })?;
    if length == 0 || !bytes[length].is_ascii_whitespace() {
        return None;
    }

    // SAFETY: The search above stops at the first byte that is not ASCII, so all before are ASCII.
    let word = unsafe { std::str::from_utf8_unchecked(&bytes[..length]) };
    Some(Parsed { value: parse(word)?, length })
}

/// The number whose decimal digits are the bytes of `digits`, with the first in the lowest byte.
#[inline(always)]
pub fn eight_digits(digits: u64) -> u64 {
    // Each step joins neighbouring lanes into one of twice the width. The product adds 10, 100 or
    // 10,000 times each lane to the next one, and the shift and the mask keep every other sum:
    //
    //     1 2 3 4 5 6 7 8  ->  12 34 56 78  ->  1234 5678  ->  12345678
    let twos = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A miss would go unseen in other tests, as the slow path reads the number just as well.
    #[test]
    fn integers_of_up_to_18_digits_take_the_fast_path() {
        for dropped_digits in 1..19 {
            let magnitude = i64::MAX / 10_i64.pow(dropped_digits);
            for value in [magnitude, -magnitude] {
                let parsed = i64::leading(format!("{value:<30}").as_bytes()).unwrap();
                assert_eq!(parsed.value, value);
                assert_eq!(parsed.length, value.to_string().len());
            }
        }
    }

    #[test]
    fn no_character_in_any_place_is_misread() {
        for number in ["-87654321098765432", "9223372036854775807", "1", "-1", "12345678"] {
            for index in 0..22 {
                for byte in 0..=255 {
                    let mut text = format!("{number:<30}");
                    text.replace_range(index..=index, &char::from(byte).to_string());
                    assert_declined_or_read_as_std_does(&text);
                }
            }
        }
    }

    fn assert_declined_or_read_as_std_does(text: &str) {
        let word = text.split(char::is_whitespace).next().unwrap();
        if let Some(parsed) = i64::leading(text.as_bytes()) {
            assert_eq!(Ok(parsed.value), word.parse(), "{text:?}");
            assert_eq!(parsed.length, word.len(), "{text:?}");
        }
        if let Some(parsed) = leading_index(text.as_bytes()) {
            assert_eq!(Ok(parsed.value), word.parse(), "{text:?}");
            assert_eq!(parsed.length, word.len(), "{text:?}");
        }
    }
}
