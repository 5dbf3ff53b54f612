//! What a message calls the value that was expected.

use std::any::type_name;
use std::fmt::{self, Display};
use std::ops::{Bound, RangeBounds};

use crate::Scanner;

/// A name that is put together only if it is shown, so that right input does not pay for it.
struct Lazy<F>(F);

impl<F: Fn() -> String> Display for Lazy<F> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0())
    }
}

impl Scanner<'_> {
    /// "a budget, 0 to 9", or "an integer that fits u8, at least 1".
    pub(in crate::input) fn with_range<'a, T: Display + 'a>(
        what: &'a dyn Display,
        range: &'a impl RangeBounds<T>,
    ) -> impl Display + 'a {
        Lazy(move || {
            let (what, start, end) = (what.to_string(), range.start_bound(), range.end_bound());
            if let (Bound::Included(low), Bound::Included(high)) = (start, end) {
                return format!("{what}, {low} to {high}");
            }
            let limit = |bound: Bound<&T>, included, excluded| match bound {
                Bound::Included(end) => format!(", {included} {end}"),
                Bound::Excluded(end) => format!(", {excluded} {end}"),
                Bound::Unbounded => String::new(),
            };
            let (low, high) = (limit(start, "at least", "above"), limit(end, "at most", "below"));
            let kind = if matches!(&*what, "an integer" | "a number") { "" } else { ", a number" };
            format!("{what}{kind} that fits {}{low}{high}", type_name::<T>())
        })
    }

    /// "a cell, 'a', 'b' or 'c'", or "a cell, '0' to '9'" for a longer run.
    pub(in crate::input) fn with_symbols<'a>(
        what: &'a str,
        symbols: &'a [u8],
        markers: &'a [(u8, &str)],
    ) -> impl Display + 'a {
        Lazy(move || {
            let mut all = symbols.to_vec();
            all.retain(|&symbol| markers.iter().all(|marker| marker.0 != symbol));
            all.extend(markers.iter().map(|marker| marker.0));
            let quoted: Vec<_> = all.iter().map(|&byte| format!("'{}'", byte as char)).collect();
            let is_run = all.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
            match &quoted[..] {
                [first, _, _, .., last] if is_run => format!("{what}, {first} to {last}"),
                [most @ .., last] if !most.is_empty() => {
                    format!("{what}, {} or {last}", most.join(", "))
                }
                _ => format!("{what}, {}", quoted.concat()),
            }
        })
    }
}
