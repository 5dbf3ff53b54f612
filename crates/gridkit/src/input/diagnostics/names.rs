//! Describes the value that was expected, with its range or its symbols.
//!
//! A description is a type that implements `Display`. Its text is put together only if a message
//! shows it, so right input does not pay for that.

use std::any::type_name;
use std::fmt::{self, Display};
use std::ops::{Bound, RangeBounds};

use crate::Scanner;

// These are methods of the scanner so that `short_messages` can stand in for them.
impl Scanner<'_> {
    pub(in crate::input) fn with_range<'a, T>(
        what: &'a dyn Display,
        range: &'a impl RangeBounds<T>,
    ) -> WithRange<'a, T> {
        WithRange { what, start: range.start_bound(), end: range.end_bound() }
    }

    pub(in crate::input) fn with_symbols<'a>(
        what: &'a str,
        symbols: &'a [u8],
        markers: &'a [(u8, &'a str)],
    ) -> WithSymbols<'a> {
        WithSymbols { what, symbols, markers }
    }
}

/// Prints as "a budget, 0 to 9", or as "an integer that fits u8, at least 1".
pub struct WithRange<'a, T> {
    what: &'a dyn Display,
    start: Bound<&'a T>,
    end: Bound<&'a T>,
}

impl<T: Display> Display for WithRange<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let what = self.what.to_string();
        if let (Bound::Included(low), Bound::Included(high)) = (self.start, self.end) {
            return write!(out, "{what}, {low} to {high}");
        }

        // A range of another shape may leave a limit to the type, so the type is named.
        out.write_str(&what)?;
        if what != "an integer" && what != "a number" {
            out.write_str(", a number")?;
        }
        write!(out, " that fits {}", type_name::<T>())?;

        match self.start {
            Bound::Included(low) => write!(out, ", at least {low}")?,
            Bound::Excluded(low) => write!(out, ", above {low}")?,
            Bound::Unbounded => {}
        }
        match self.end {
            Bound::Included(high) => write!(out, ", at most {high}"),
            Bound::Excluded(high) => write!(out, ", below {high}"),
            Bound::Unbounded => Ok(()),
        }
    }
}

/// Prints as "a cell, 'a', 'b' or 'c'". Four or more consecutive symbols print as "a cell, '0' to
/// '9'".
pub struct WithSymbols<'a> {
    what: &'a str,
    symbols: &'a [u8],
    markers: &'a [(u8, &'a str)],
}

impl Display for WithSymbols<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // The markers come last, and only once, even if they are among the symbols.
        let markers: Vec<u8> = self.markers.iter().map(|&(symbol, _)| symbol).collect();
        let mut all = self.symbols.to_vec();
        all.retain(|symbol| !markers.contains(symbol));
        all.extend(markers);

        let what = self.what;
        let are_consecutive = all.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        let quoted: Vec<_> = all.iter().map(|&byte| format!("'{}'", byte as char)).collect();
        match &quoted[..] {
            [first, _, _, .., last] if are_consecutive => write!(out, "{what}, {first} to {last}"),
            [others @ .., last] if !others.is_empty() => {
                write!(out, "{what}, {} or {last}", others.join(", "))
            }
            _ => write!(out, "{what}, {}", quoted.concat()),
        }
    }
}
