//! Numbers, sizes, letters and words.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::str::FromStr;

use super::cursor::{Next, LONGEST};
use super::error::choices;
use super::{Number, Result, Scanner};
use crate::{Pos, Size};

impl Scanner<'_> {
    /// Reads any number that fits its type. For integers, this is the fastest way.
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
        self.within(&(..))
    }

    /// Reads `count` numbers within `range`, on any lines. The range `..` allows any.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// assert_eq!(Scanner::new("4 5\n6".as_bytes()).list(3, 1..=6), Ok(vec![4, 5, 6]));
    /// ```
    pub fn list<T: Number>(&mut self, count: usize, range: impl RangeBounds<T>) -> Result<Vec<T>> {
        // A wrong count must not reserve all memory.
        let mut numbers = Vec::with_capacity(count.min(LONGEST));
        for _ in 0..count {
            numbers.push(self.within(&range)?);
        }
        Ok(numbers)
    }

    #[inline(always)]
    pub(super) fn within<T: Number>(&mut self, range: &impl RangeBounds<T>) -> Result<T> {
        let parse = |word: &str| T::of_word(word).filter(|number| range.contains(number));
        let quick = self.quickly(true, quick_within(range));
        quick.map_or_else(|| self.carefully(&|| describe(range), parse), Ok)
    }

    /// Reads a value of any type that parses, within `range`. Messages say "expected `what`".
    #[inline(always)]
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let expected = || format!("{what}, {} to {}", range.start(), range.end());
        self.value(&expected, |word| word.parse().ok().filter(|number| range.contains(number)))
    }

    /// Reads the number of rows and then of columns, both within `sides`.
    pub fn size(&mut self, sides: RangeInclusive<usize>) -> Result<Size> {
        // Calling `height_width` would add that to nearly every pasted file.
        let rows = self.number("the number of rows", sides.clone())?;
        Ok(Size::new(rows, self.number("the number of columns", sides)?))
    }

    /// Reads the number of rows and then of columns.
    pub fn height_width(
        &mut self,
        rows: RangeInclusive<usize>,
        cols: RangeInclusive<usize>,
    ) -> Result<Size> {
        let rows = self.number("the number of rows", rows)?;
        Ok(Size::new(rows, self.number("the number of columns", cols)?))
    }

    /// Reads the number of columns and then of rows.
    ///
    /// ```
    /// # use gridkit::{Scanner, Size};
    /// let size = Scanner::new("80 25".as_bytes()).width_height(1..=100, 1..=30);
    /// assert_eq!(size, Ok(Size { rows: 25, cols: 80 }));
    /// ```
    pub fn width_height(
        &mut self,
        cols: RangeInclusive<usize>,
        rows: RangeInclusive<usize>,
    ) -> Result<Size> {
        let cols = self.number("the number of columns", cols)?;
        Ok(Size::new(self.number("the number of rows", rows)?, cols))
    }

    /// Reads a row and a column that count from 1, as a [`Pos`] on a board of that `size`.
    ///
    /// ```
    /// # use gridkit::{Pos, Scanner, Size};
    /// let mut input = Scanner::new("1 3".as_bytes());
    /// assert_eq!(input.position("the exit", Size::new(3, 3)), Ok(Pos::new(0, 2)));
    /// ```
    pub fn position(&mut self, what: &str, size: Size) -> Result<Pos> {
        let mut index = |part, count| {
            let parse =
                |word: &str| word.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < count);
            self.value(&|| format!("the {part} of {what}, 1 to {count}"), parse)
        };
        Ok(Pos::new(index("row", size.rows)?, index("column", size.cols)?))
    }

    /// Reads one of `letters` that stands alone, in either case, and returns its index among them.
    ///
    /// ```
    /// # use gridkit::{Dir, Scanner};
    /// let index = Scanner::new("d".as_bytes()).letter("a facing", b"URDL")?;
    /// assert_eq!(Dir::ALL[index], Dir::Down);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn letter(&mut self, what: &str, letters: &[u8]) -> Result<usize> {
        self.value(&|| format!("{what}, {}", choices(letters)), |word| {
            letters.iter().position(|&letter| word.as_bytes().eq_ignore_ascii_case(&[letter]))
        })
    }

    /// Reads the next character that is not white space. It may touch what follows.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// let mut input = Scanner::new("Ur5".as_bytes());
    /// assert_eq!((input.character()?, input.character()?, input.read()?), ('U', 'r', 5));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn character(&mut self) -> Result<char> {
        let expected = || "a character".into();
        self.seek(&expected)?;
        let (Next::Text(Some(character)), length) = self.cursor.look(0)? else {
            return self.take(&expected, false, |_| None);
        };
        self.cursor.advance(length, 1);
        Ok(character)
    }

    /// Reads up to the next white space. To keep the word, add `.to_owned()`.
    pub fn word(&mut self) -> Result<&str> {
        let expected = || format!("a word of up to {LONGEST} bytes of UTF-8");
        let length = self.value(&expected, |word| Some(word.len()))?;
        Ok(self.just_read(length))
    }

    pub(super) fn just_read(&self, bytes: usize) -> &str {
        std::str::from_utf8(self.cursor.behind(bytes)).expect("it was checked when read")
    }
}

pub fn quick_within<T: Number>(
    range: &impl RangeBounds<T>,
) -> impl Fn(&[u8]) -> Option<(T, usize)> + '_ {
    #[inline(always)]
    |bytes| T::quick(bytes).filter(|(number, _)| range.contains(number))
}

fn describe<T: Number>(range: &impl RangeBounds<T>) -> String {
    let limit = |bound: Bound<&T>, included, excluded| match bound {
        Bound::Included(end) => format!(", {included} {end}"),
        Bound::Excluded(end) => format!(", {excluded} {end}"),
        Bound::Unbounded => String::new(),
    };
    match (range.start_bound(), range.end_bound()) {
        (Bound::Included(low), Bound::Included(high)) => format!("{}, {low} to {high}", T::KIND),
        (low, high) => {
            let (low, high) = (limit(low, "at least", "above"), limit(high, "at most", "below"));
            format!("{} that fits {}{low}{high}", T::KIND, std::any::type_name::<T>())
        }
    }
}
