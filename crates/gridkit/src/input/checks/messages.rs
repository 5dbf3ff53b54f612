//! Says what was expected and what was found.

use std::any::type_name;
use std::fmt::{self, Display};
use std::ops::{Bound, RangeBounds};

use crate::input::{InputError, Number, Scanner};

/// A message shows this many bytes of a word, which hold any 128-bit number.
const SHOWN: usize = 40;

impl Scanner<'_> {
    /// The error for the next `length` bytes. A length of 0 stands for the end of the input.
    #[cold]
    pub(in crate::input) fn refusal(&mut self, what: &dyn Display, length: usize) -> InputError {
        if length == 0 {
            return self.error_on_line(format!("expected {what}, found the end of the input"));
        }
        let (location, found) = (self.buffer.location(), self.quote(length));
        InputError(format!("{location}: expected {what}, found '{found}'"))
    }

    /// An error with no column. A failure to read comes first, as it is the likely cause.
    pub(super) fn error_on_line(&mut self, message: String) -> InputError {
        let error = InputError(format!("line {}: {message}", self.buffer.location().line));
        self.buffer.check_source().err().unwrap_or(error)
    }

    /// The characters that start in the next `length` bytes, in a form that is safe on a terminal.
    fn quote(&mut self, length: usize) -> String {
        let (mut found, mut distance) = (String::new(), 0);
        while distance < length {
            let byte = self.buffer.ahead()[distance];
            // Leading zeros make way for the digits that matter.
            if found.len() >= SHOWN && found.starts_with("00") && byte.is_ascii_digit() {
                found.remove(0);
            } else if found.len() >= SHOWN {
                return found + "...";
            }
            let character = self.buffer.character(distance);
            match character {
                Some(plain @ ' '..='~') => found.push(plain),
                Some(blank) if blank.is_whitespace() => found.push(' '),
                Some(other) => found.extend(other.escape_debug()),
                None => found += &format!("\\x{byte:02X}"),
            }
            distance += character.map_or(1, char::len_utf8);
        }
        found
    }
}

/// A value and its range: "a budget, 0 to 9", or "an integer that fits u8, at least 1".
pub struct Within<'a, T> {
    what: &'a dyn Display,
    bounds: (Bound<&'a T>, Bound<&'a T>),
}

impl<'a, T> Within<'a, T> {
    pub fn new(what: &'a dyn Display, range: &'a impl RangeBounds<T>) -> Self {
        Self { what, bounds: (range.start_bound(), range.end_bound()) }
    }
}

impl<T: Display> Display for Within<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let what = self.what.to_string();
        if let (Bound::Included(low), Bound::Included(high)) = self.bounds {
            return write!(out, "{what}, {low} to {high}");
        }
        let limit = |bound: Bound<&T>, included, excluded| match bound {
            Bound::Included(end) => format!(", {included} {end}"),
            Bound::Excluded(end) => format!(", {excluded} {end}"),
            Bound::Unbounded => String::new(),
        };
        let low = limit(self.bounds.0, "at least", "above");
        let high = limit(self.bounds.1, "at most", "below");
        let kind = if matches!(&*what, "an integer" | "a number") { "" } else { ", a number" };
        write!(out, "{what}{kind} that fits {}{low}{high}", type_name::<T>())
    }
}

/// A number and its separator: "an integer that fits u8, and then ':'".
pub fn until<T: Number>(separator: u8) -> impl Display {
    Until(T::KIND, type_name::<T>(), separator.into())
}

struct Until(&'static str, &'static str, char);

impl Display for Until {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} that fits {}, and then {:?}", self.0, self.1, self.2)
    }
}

pub fn choices<'a>(what: &'a str, symbols: &'a [u8]) -> Choices<'a> {
    Choices(what, symbols)
}

/// A value and its symbols: "a cell, 'a', 'b' or 'c'", or "a cell, '0' to '9'" for a longer run.
pub struct Choices<'a>(pub &'a str, pub &'a [u8]);

impl Display for Choices<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self(what, symbols) = self;
        let quoted: Vec<_> = symbols.iter().map(|&byte| format!("'{}'", byte as char)).collect();
        let is_run = symbols.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        match &quoted[..] {
            [first, _, _, .., last] if is_run => write!(out, "{what}, {first} to {last}"),
            [most @ .., last] if !most.is_empty() => {
                write!(out, "{what}, {} or {last}", most.join(", "))
            }
            _ => write!(out, "{what}, {}", quoted.concat()),
        }
    }
}
