//! The built-in numbers, and how one is parsed where it lies in the text.

use std::convert::TryInto;
use std::fmt::Display;
use std::str::FromStr;

use super::{Result, Scanner};

/// Any built-in integer or floating-point type. It is not for you to implement.
pub trait Number: FromStr + Default + Copy + PartialOrd + Display {
    /// What messages call it, alone and before a range.
    #[doc(hidden)]
    const NAME: &'static str;
    #[doc(hidden)]
    const KIND: &'static str = "an integer";

    #[doc(hidden)]
    fn of_i64(value: i64) -> Option<Self>;

    #[doc(hidden)]
    fn of_word(word: &str) -> Option<Self> {
        word.parse().ok()
    }

    /// The number that `bytes` begin with, and its length, unless that takes more care.
    #[doc(hidden)]
    #[inline(always)]
    fn leading(bytes: &[u8]) -> Option<(Self, usize)> {
        let (value, length) = leading_i64(bytes, Self::of_i64(-1).is_some())?;
        Some((Self::of_i64(value).filter(|_| bytes[length].is_ascii_whitespace())?, length))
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

            /// This keeps floats off the bulk path.
            fn of_i64(_: i64) -> Option<Self> {
                None
            }

            /// `FromStr` also takes `inf` and `NaN`, and makes `inf` of a number that is too large.
            fn of_word(word: &str) -> Option<Self> {
                word.parse().ok().filter(|number: &Self| number.is_finite())
            }

            #[inline(always)]
            fn leading(bytes: &[u8]) -> Option<(Self, usize)> {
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
    /// let (offset, share): (i64, f64) = (input.read()?, input.read()?);
    /// assert_eq!((offset, share), (-3, 0.25));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    pub fn read<T: Number>(&mut self) -> Result<T> {
        match self.buffered(T::leading) {
            Some(number) => Ok(number),
            None => self.value(&T::NAME, T::of_word),
        }
    }
}

/// A 1 in each byte.
const EACH: u64 = u64::MAX / 0xFF;

/// The value of up to 19 bytes that start an integer, and their number.
#[inline(always)]
fn leading_i64(bytes: &[u8], is_signed: bool) -> Option<(i64, usize)> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| i64::from(byte - b'0'));
    // The next number cannot start until this one's length is known. For the shortest, a predicted
    // branch tells it sooner than arithmetic does.
    if bytes[1] <= b' ' {
        return Some((digit(bytes[0])?, 1));
    }
    // Signs are too random to branch on, so '-' is read as '0', which is 3 further.
    let minus = u8::from(is_signed && bytes[0] == b'-');
    let (sign, mut value) = (1 - 2 * i64::from(minus), digit(bytes[0] + 3 * minus)?);
    for end in 2..4 {
        value = 10 * value + digit(bytes[end - 1])?;
        if bytes[end] <= b' ' {
            return Some((sign * value, end));
        }
    }
    // Then eight bytes at a time, as a `u64` in which the first is the lowest. Digits become 0 to 9.
    for start in [3, 11] {
        let digits = u64::from_le_bytes(bytes[start..][..8].try_into().ok()?) ^ (EACH * 0x30);
        // Any other byte has its top bit set, or gets it from adding 0x76.
        let others = (digits | digits.wrapping_add(EACH * 0x76)) & (EACH * 0x80);
        if others != 0 {
            let count = others.trailing_zeros() as usize / 8;
            let scale = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000][count];
            // Pushing the later bytes out brings in leading zeros.
            let last = eight_digits(digits << 8 << (56 - 8 * count));
            return Some((sign * (scale * value + last as i64), start + count));
        }
        value = value.checked_mul(100_000_000)?.checked_add(eight_digits(digits) as i64)?;
    }
    Some((sign * value, 19))
}

/// Like `Number::leading`, for a row or a column. Those are so short that a plain loop is as fast.
#[inline(always)]
pub fn leading_index(bytes: &[u8]) -> Option<(usize, usize)> {
    let mut value = 0;
    for (length, &byte) in bytes[..9].iter().enumerate() {
        if !byte.is_ascii_digit() {
            return (length > 0 && byte.is_ascii_whitespace()).then_some((value, length));
        }
        value = 10 * value + usize::from(byte - b'0');
    }
    None
}

/// What `parse` makes of the word that `bytes` begin with, and its length, if the word is ASCII
/// and ends there.
#[inline(always)]
#[allow(unsafe_code)]
pub fn leading_word<T>(bytes: &[u8], parse: impl Fn(&str) -> Option<T>) -> Option<(T, usize)> {
    let length = bytes.chunks_exact(8).enumerate().find_map(|(index, group)| {
        let group = u64::from_le_bytes(group.try_into().ok()?);
        // The top bit marks each byte that is a blank, a control character or not ASCII.
        let ends = (group | !group.wrapping_add(EACH * 0x5F)) & (EACH * 0x80);
        (ends != 0).then_some(8 * index + ends.trailing_zeros() as usize / 8)
    });
    let length = length.filter(|&it| it > 0 && bytes[it].is_ascii_whitespace())?;
    // SAFETY: These bytes were just found to be ASCII.
    Some((parse(unsafe { std::str::from_utf8_unchecked(&bytes[..length]) })?, length))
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
    fn integers_of_up_to_18_digits_take_the_fast_path() {
        for magnitude in (1..19).map(|digits| i64::MAX / 10_i64.pow(digits)) {
            for value in [magnitude, -magnitude] {
                let (text, length) = (format!("{value:<30}"), value.to_string().len());
                assert_eq!(i64::leading(text.as_bytes()), Some((value, length)));
            }
        }
    }

    #[test]
    fn no_character_in_any_place_is_misread() {
        for (index, byte) in (0..22).flat_map(|index| (0..=255).map(move |byte| (index, byte))) {
            for text in ["-87654321098765432", "9223372036854775807", "1", "-1", "12345678"] {
                let mut text = format!("{text:<30}");
                text.replace_range(index..=index, &char::from(byte).to_string());
                let word = text.split(char::is_whitespace).next().unwrap();
                let plain = word.parse().ok().map(|it| (it, word.len()));
                assert!([None, plain].contains(&i64::leading(text.as_bytes())), "{text:?}");
                let index = leading_index(text.as_bytes()).map(|(value, end)| (value as i64, end));
                assert!([None, plain].contains(&index), "{text:?}");
            }
        }
    }
}
