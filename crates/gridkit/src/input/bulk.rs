//! Reads lists of numbers, with the integers of 64 bytes at a time.

use std::convert::{TryFrom, TryInto};
use std::ops::RangeBounds;

use super::number::eight_digits;
use super::{Number, Result, Scanner};
use crate::simd;

/// A number is loaded from its end, in up to three groups of eight bytes.
const BEFORE: usize = 24;

/// Fewer numbers than this are read faster one at a time.
const FEWEST: usize = 4;

/// From index `n` on, it masks `BEFORE` bytes so that the last `n` digits are left, as 0 to 9.
/// Any 19 digits fit a `u64`.
const MASK: [u8; BEFORE + 19] = {
    let (mut mask, mut index) = ([0x0F; BEFORE + 19], 0);
    while index < BEFORE {
        (mask[index], index) = (0, index + 1);
    }
    mask
};

impl Scanner<'_> {
    /// Reads `count` numbers within `range`, on any lines. The range `..` allows any.
    /// This is the fastest way to read many integers.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// assert_eq!(Scanner::new("4 5\n6".as_bytes()).list(3, 1..=6), Ok(vec![4, 5, 6]));
    /// ```
    pub fn list<T: Number>(&mut self, count: usize, range: impl RangeBounds<T>) -> Result<Vec<T>> {
        fill(count, |numbers| {
            numbers.push(self.within(T::KIND, &range)?);
            self.extend(numbers, count, &range, self.has_lines);
            Ok(())
        })
    }

    /// Appends the plain integers that have arrived, while `numbers` has room and fewer than
    /// `count`. It leaves the last few and everything else to its caller, errors included. It starts
    /// and stops at the end of a number.
    #[inline(always)]
    pub(super) fn extend<T: Number>(
        &mut self,
        numbers: &mut Vec<T>,
        count: usize,
        range: &impl RangeBounds<T>,
        crosses_lines: bool,
    ) {
        let convert = |value| T::of_i64(value).filter(|number| range.contains(number));
        let (mut done, end) = (numbers.len(), count.min(numbers.capacity()));
        while done + FEWEST <= end && self.at >= BEFORE && T::of_i64(0).is_some() {
            let at = self.at;
            let Some(bytes) = self.text.as_bytes().get(at - BEFORE..at + 64) else { break };
            if numbers.len() < end.min(done + 32) {
                numbers.resize(end.min(done + 256), T::default());
            }
            let block = Block::new(bytes, T::of_i64(-1).is_some(), crosses_lines);
            let (taken, last) = block.parse(&mut numbers[done..], convert);
            if taken == 0 {
                break;
            }
            #[cfg(not(feature = "lean"))]
            self.mark_value(last.0);
            self.at += last.1;
            done += taken;
        }
        numbers.truncate(done);
    }
}

/// A vector of `count` items, which `add` puts in one or more at a time, within its capacity.
#[inline(always)]
pub fn fill<T>(count: usize, mut add: impl FnMut(&mut Vec<T>) -> Result<()>) -> Result<Vec<T>> {
    let mut items = Vec::with_capacity(count.min(1 << 18));
    while items.len() < count {
        // It at most doubles, so that a wrong count cannot reserve all memory.
        if items.len() == items.capacity() {
            items.reserve_exact(items.len().min(count - items.len()));
        }
        add(&mut items)?;
    }
    Ok(items)
}

/// 64 bytes, and masks with a bit for each of them.
struct Block<'a> {
    /// The `BEFORE` bytes that precede the block, and then its own.
    bytes: &'a [u8],
    digits: u64,
    signs: u64,
    /// The space after each number, as far as all is well formed.
    ends: u64,
}

impl<'a> Block<'a> {
    #[inline(always)]
    fn new(bytes: &'a [u8], is_signed: bool, crosses_lines: bool) -> Self {
        let own = &bytes[BEFORE..];
        let digits = simd::digits(own);
        // Each arm has its symbols as constants, which keeps the comparisons short.
        let spaces = match crosses_lines {
            true => simd::among(own, b" \t\n\r"),
            false => simd::among(own, b" \t"),
        };
        let signs = if is_signed { simd::among(own, b"-") } else { 0 };
        // A sign must follow a space and precede a digit.
        let wrong = !(digits | spaces | (signs & (spaces << 1) & (digits >> 1)));
        let before_wrong = wrong.wrapping_sub(1) & !wrong;
        Self { bytes, digits, signs, ends: spaces & (digits << 1) & before_wrong }
    }

    /// Fills `numbers` from the front. Returns how many it filled, and the span of the last.
    #[inline(always)]
    fn parse<T>(
        &self,
        numbers: &mut [T],
        convert: impl Fn(i64) -> Option<T>,
    ) -> (usize, (usize, usize)) {
        // The longest run of digits picks the method for the whole block, which saves branches.
        let twos = self.digits & (self.digits >> 1);
        let fours = twos & (twos >> 2);
        let eights = fours & (fours >> 4);
        let nines = eights & (eights >> 1);
        if twos == 0 {
            self.parse_as::<0, T>(numbers, convert)
        } else if nines == 0 {
            self.parse_as::<1, T>(numbers, convert)
        } else if nines & (nines >> 8) == 0 {
            self.parse_as::<2, T>(numbers, convert)
        } else {
            self.parse_as::<3, T>(numbers, convert)
        }
    }

    /// Each number has at most `GROUPS` groups of eight digits. With 0, it has one digit.
    #[inline(always)]
    fn parse_as<const GROUPS: usize, T>(
        &self,
        numbers: &mut [T],
        convert: impl Fn(i64) -> Option<T>,
    ) -> (usize, (usize, usize)) {
        let (mut starts, mut ends) = (self.digits & !(self.digits << 1), self.ends);
        let (mut taken, mut last) = (0, (0, 0));
        while ends != 0 && taken < numbers.len() {
            let end = ends.trailing_zeros() as usize;
            let start = if GROUPS == 0 { end - 1 } else { starts.trailing_zeros() as usize % 64 };
            let Some(magnitude) = self.magnitude::<GROUPS>(end, end - start) else { break };
            let sign = ((self.signs << 1) >> start) as i64 & 1;
            let Some(number) = convert((magnitude ^ -sign) + sign) else { break };
            numbers[taken] = number;
            (taken, last) = (taken + 1, (start - sign as usize, end));
            (starts, ends) = (starts & starts.wrapping_sub(1), ends & (ends - 1));
        }
        (taken, last)
    }

    #[inline(always)]
    fn magnitude<const GROUPS: usize>(&self, end: usize, length: usize) -> Option<i64> {
        if GROUPS == 0 {
            return Some((self.bytes[BEFORE + end - 1] & 15).into());
        }
        let (bytes, mask) = (&self.bytes[end..end + BEFORE], MASK.get(length..length + BEFORE)?);
        let load =
            |from: &[u8], at: usize| u64::from_le_bytes(from[at..at + 8].try_into().unwrap());
        let group = |index: usize| eight_digits(load(bytes, 8 * index) & load(mask, 8 * index));
        i64::try_from((3 - GROUPS..3).fold(0, |sum, index| sum * 100_000_000 + group(index))).ok()
    }
}
