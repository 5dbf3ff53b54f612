//! The bulk path, which parses the integers in 64 bytes of text at a time.
//!
//! Vector comparisons give a bit mask of the digits in a block, and others of its blanks and signs.
//! A few shifts then show where every number starts and ends, so no number has to wait for the
//! length of the one before it. In this drawing the lowest bit is on the left:
//!
//! ```text
//! text     _12_-345_6_
//! digits   01100111010
//! signs    00001000000
//! starts   01000100010    a digit that follows no digit
//! ends     00010000101    a blank that follows a digit
//! ```

use std::convert::{TryFrom, TryInto};
use std::ops::RangeBounds;

use super::number::eight_digits;
use super::{Number, Scanner};
use crate::simd;

/// A number is loaded backwards from its end, in up to three groups of eight bytes. So this many
/// bytes before a block must be in the buffer too.
const BEFORE: usize = 24;

/// Fewer numbers than this are read faster one at a time.
const FEWEST: usize = 4;

/// The most numbers in a block, as each takes a digit and a blank.
const MOST: usize = 32;

/// Zeros, and then 0x0F for each of the 19 digits that surely fit a `u64`. So `MASK[n..n + BEFORE]`
/// ends in `n` bytes of 0x0F. As a mask on text, it turns the last `n` digits into the numbers 0 to 9,
/// and clears the rest.
const MASK: [u8; BEFORE + 19] = {
    let mut mask = [0x0F; BEFORE + 19];
    let mut index = 0;
    while index < BEFORE {
        mask[index] = 0;
        index += 1;
    }
    mask
};

impl Scanner<'_> {
    /// Appends the plain integers within `range` that are in the buffer, until `numbers` has `count`
    /// items or is at its capacity. The scanner must stand at the end of a number, and is left at
    /// the end of one.
    ///
    /// The last few numbers and anything unusual are left to the caller, errors included.
    #[inline(always)]
    pub(super) fn bulk_path<T: Number>(
        &mut self,
        numbers: &mut Vec<T>,
        count: usize,
        range: &impl RangeBounds<T>,
        crosses_lines: bool,
    ) {
        let is_integer = T::of_i64(0).is_some();
        let is_signed = T::of_i64(-1).is_some();
        let convert = |value| T::of_i64(value).filter(|number| range.contains(number));
        let goal = count.min(numbers.capacity());

        let mut done = numbers.len();
        while done + FEWEST <= goal && self.at >= BEFORE && is_integer {
            let at = self.at;
            let Some(bytes) = self.text.as_bytes().get(at - BEFORE..at + 64) else { break };

            // Writing to a slice is faster than pushing, so make slots for several blocks at once.
            if numbers.len() < goal.min(done + MOST) {
                numbers.resize(goal.min(done + 8 * MOST), T::default());
            }
            let block = Block::new(bytes, is_signed, crosses_lines);
            let batch = block.parse(&mut numbers[done..], convert);
            if batch.count == 0 {
                break;
            }

            #[cfg(not(feature = "lean"))]
            self.mark_value(batch.last_start);
            self.at += batch.end;
            done += batch.count;
        }
        numbers.truncate(done);
    }
}

/// 64 bytes of text, and masks with a bit for each of those bytes.
struct Block<'a> {
    /// The `BEFORE` bytes that precede the block, and then the block's own.
    bytes: &'a [u8],
    digits: u64,
    signs: u64,
    /// The blank after each number, up to the first byte that is out of place.
    ends: u64,
}

/// The numbers that were parsed from a block.
#[derive(Default)]
struct Batch {
    count: usize,
    /// The offset in the block of the last number, for a message about that number.
    #[cfg(not(feature = "lean"))]
    last_start: usize,
    /// The offset in the block of the blank after the last number.
    end: usize,
}

impl<'a> Block<'a> {
    #[inline(always)]
    fn new(bytes: &'a [u8], is_signed: bool, crosses_lines: bool) -> Self {
        let own = &bytes[BEFORE..];
        let digits = simd::digits(own);
        // Each call has its symbols as constants, which keeps the comparisons short.
        let blanks =
            if crosses_lines { simd::among(own, b" \t\n\r") } else { simd::among(own, b" \t") };
        let signs = if is_signed { simd::among(own, b"-") } else { 0 };

        // A sign must follow a blank and precede a digit.
        let wrong = !(digits | blanks | (signs & (blanks << 1) & (digits >> 1)));
        let before_wrong = wrong.wrapping_sub(1) & !wrong;
        Self { bytes, digits, signs, ends: blanks & (digits << 1) & before_wrong }
    }

    /// Fills `numbers` from the front, and stops before a value that `convert` declines.
    #[inline(always)]
    fn parse<T>(&self, numbers: &mut [T], convert: impl Fn(i64) -> Option<T>) -> Batch {
        // Each of these masks marks where that many digits stand in a row.
        let twos = self.digits & (self.digits >> 1);
        let fours = twos & (twos >> 2);
        let eights = fours & (fours >> 4);
        let nines = eights & (eights >> 1);

        // The longest number picks the method for the whole block, which saves branches.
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

    /// Does the work of `parse` for numbers of at most `GROUPS` groups of eight digits. A `GROUPS`
    /// of 0 stands for numbers of one digit.
    #[inline(always)]
    fn parse_as<const GROUPS: usize, T>(
        &self,
        numbers: &mut [T],
        convert: impl Fn(i64) -> Option<T>,
    ) -> Batch {
        let mut starts = self.digits & !(self.digits << 1);
        let mut ends = self.ends;
        let mut batch = Batch::default();

        while ends != 0 && batch.count < numbers.len() {
            let end = ends.trailing_zeros() as usize;
            // The remainder changes nothing, but tells the compiler that `start` is in the block.
            let start = if GROUPS == 0 { end - 1 } else { starts.trailing_zeros() as usize % 64 };
            let Some(magnitude) = self.magnitude::<GROUPS>(end, end - start) else { break };

            // `minus` is 0 or 1. In two's complement, flipping all bits and adding 1 negates.
            let minus = ((self.signs << 1) >> start) as i64 & 1;
            let Some(number) = convert((magnitude ^ -minus) + minus) else { break };

            numbers[batch.count] = number;
            batch = Batch {
                count: batch.count + 1,
                #[cfg(not(feature = "lean"))]
                last_start: start - minus as usize,
                end,
            };

            // Clear the lowest bit of each mask, to go on to the next number.
            starts &= starts.wrapping_sub(1);
            ends &= ends - 1;
        }
        batch
    }

    /// The value of the `length` digits before the offset `end`, if it fits an `i64`.
    #[inline(always)]
    fn magnitude<const GROUPS: usize>(&self, end: usize, length: usize) -> Option<i64> {
        if GROUPS == 0 {
            return Some((self.bytes[BEFORE + end - 1] & 0x0F).into());
        }

        let bytes = &self.bytes[end..end + BEFORE];
        let mask = MASK.get(length..length + BEFORE)?;
        let load = |from: &[u8], at| u64::from_le_bytes(from[at..][..8].try_into().unwrap());

        let mut sum = 0;
        for group in 3 - GROUPS..3 {
            sum = sum * 100_000_000 + eight_digits(load(bytes, 8 * group) & load(mask, 8 * group));
        }
        i64::try_from(sum).ok()
    }
}
