//! Reads single values: numbers within ranges, sizes, letters and words.

use std::fmt::Display;
use std::ops::{RangeBounds, RangeInclusive};
use std::str::FromStr;

use super::number::{leading_index, leading_word};
use super::{Number, Result, Scanner};
use crate::{Pos, Size};

const ROWS: &str = "the number of rows";
const COLUMNS: &str = "the number of columns";

impl Scanner<'_> {
    /// Reads an integer within `range`, as fast as [`read`](Self::read). Messages say
    /// "expected `what`".
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// assert_eq!(Scanner::new("7".as_bytes()).integer("the budget", 1..), Ok(7));
    /// ```
    #[inline(always)]
    pub fn integer<T: Number>(&mut self, what: &str, range: impl RangeBounds<T>) -> Result<T> {
        self.within(what, &range)
    }

    /// Does the work of `integer`, for a caller that needs its `range` again.
    #[inline(always)]
    pub(super) fn within<T: Number>(
        &mut self,
        what: &str,
        range: &impl RangeBounds<T>,
    ) -> Result<T> {
        let parse = |bytes: &[u8]| T::leading(bytes).filter(|found| range.contains(&found.value));
        match self.fast_path(parse) {
            Some(number) => Ok(number),
            None => self.slow_within(&what, range, T::of_word),
        }
    }

    /// The slow path for a value that must lie within `range`.
    #[inline(never)]
    pub(super) fn slow_within<T: PartialOrd + Display>(
        &mut self,
        what: &dyn Display,
        range: &impl RangeBounds<T>,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        let what = Self::with_range(what, range);
        self.slow_path(&what, |word| parse(word).filter(|value| range.contains(value)))
    }

    /// Reads a value of any type that parses, within `range`. Messages say "expected `what`".
    /// For an integer, [`integer`](Self::integer) is faster.
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.slow_within(&what, &range, |word| word.parse().ok())
    }

    /// Reads a number that ends at an ASCII `separator`, and takes the separator too.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// let mut input = Scanner::new("12:30 3, 4".as_bytes());
    /// assert_eq!((input.read_until(b':')?, input.read()?), (12, 30));
    /// assert_eq!((input.read_until(b',')?, input.read()?), (3, 4));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn read_until<T: Number>(&mut self, separator: u8) -> Result<T> {
        let separator = char::from(separator);
        self.seek(&format_args!("{}, and then {separator:?}", T::NAME))?;

        // The first character belongs to the number, so that a minus sign can be the separator.
        let mut is_first = true;
        let mut length = self.span(|next| {
            let fits = is_first || (next > ' ' && next != separator);
            is_first = false;
            fits
        })?;
        if self.text[self.at + length..].starts_with(separator) {
            length += separator.len_utf8();
        }

        let parse = |word: &str| T::of_word(word.strip_suffix(separator)?);
        self.take(&format_args!("{}, and then {separator:?}", T::NAME), length, parse)
    }

    /// Reads the number of rows and then of columns, both within `sides`.
    pub fn size(&mut self, sides: impl RangeBounds<usize>) -> Result<Size> {
        Ok(Size::new(self.natural(ROWS, &sides)?, self.natural(COLUMNS, &sides)?))
    }

    /// Reads the number of rows and then of columns.
    pub fn height_width(
        &mut self,
        rows: impl RangeBounds<usize>,
        cols: impl RangeBounds<usize>,
    ) -> Result<Size> {
        Ok(Size::new(self.natural(ROWS, &rows)?, self.natural(COLUMNS, &cols)?))
    }

    /// Reads the number of columns and then of rows.
    ///
    /// ```
    /// # use gridkit::{Scanner, Size};
    /// let size = Scanner::new("80 25".as_bytes()).width_height(1..=100, ..);
    /// assert_eq!(size, Ok(Size { rows: 25, cols: 80 }));
    /// ```
    pub fn width_height(
        &mut self,
        cols: impl RangeBounds<usize>,
        rows: impl RangeBounds<usize>,
    ) -> Result<Size> {
        let cols = self.natural(COLUMNS, &cols)?;
        Ok(Size::new(self.natural(ROWS, &rows)?, cols))
    }

    /// Reads a size or a place. There are few of those, so the slow path alone serves.
    fn natural(&mut self, what: impl Display, range: &impl RangeBounds<usize>) -> Result<usize> {
        self.slow_within(&what, range, |word| word.parse().ok())
    }

    /// Reads a row and a column that count from 1, as a [`Pos`] on a board of that `size`.
    ///
    /// ```
    /// # use gridkit::{Pos, Scanner, Size};
    /// let mut input = Scanner::new("1 3".as_bytes());
    /// assert_eq!(input.position("the exit", Size::new(3, 3)), Ok(Pos::new(0, 2)));
    /// ```
    #[inline]
    pub fn position(&mut self, what: &str, size: Size) -> Result<Pos> {
        Ok(Pos::new(self.index("row", what, size.rows)?, self.index("column", what, size.cols)?))
    }

    /// Reads a number from 1 to `count`, and returns it less 1. `axis` is "row" or "column".
    #[inline(always)]
    fn index(&mut self, axis: &str, what: &str, count: usize) -> Result<usize> {
        let range = 1..=count;
        let parse =
            |bytes: &[u8]| leading_index(bytes).filter(|found| range.contains(&found.value));
        let number = match self.fast_path(parse) {
            Some(number) => number,
            None => self.natural(format_args!("the {axis} of {what}"), &range)?,
        };
        Ok(number - 1)
    }

    /// Reads any number that counts from 1, and returns it less 1.
    #[inline]
    pub(crate) fn ordinal(&mut self, what: &str) -> Result<usize> {
        match self.fast_path(|bytes| leading_index(bytes).filter(|found| found.value > 0)) {
            Some(number) => Ok(number - 1),
            None => Ok(self.natural(what, &(1..))? - 1),
        }
    }

    /// Reads one of `letters` that stands alone, in either case, and returns its index among them.
    /// If `letters` has both cases, the one that was read counts.
    ///
    /// ```
    /// # use gridkit::{Dir, Scanner};
    /// let index = Scanner::new("d".as_bytes()).letter("a facing", b"URDL")?;
    /// assert_eq!(Dir::ALL[index], Dir::Down);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn letter(&mut self, what: &str, letters: &[u8]) -> Result<usize> {
        self.slow_path(&Self::with_symbols(what, letters, &[]), |word| {
            let exact = letters.iter().position(|&letter| word.as_bytes() == [letter]);
            exact.or(letters
                .iter()
                .position(|&letter| word.as_bytes().eq_ignore_ascii_case(&[letter])))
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
        self.seek(&"a character")?;
        let character = self.peek(0)?.unwrap_or_default();
        self.at += character.len_utf8();
        Ok(character)
    }

    /// Reads up to the next white space. To keep the word, add `.to_owned()`.
    #[inline(always)]
    pub fn word(&mut self) -> Result<&str> {
        let length = match self.fast_path(|bytes| leading_word(bytes, |word| Some(word.len()))) {
            Some(length) => length,
            None => self.slow_path(&"a word of up to 16777216 bytes", |word| Some(word.len()))?,
        };
        Ok(&self.text[self.at - length..self.at])
    }
}
