//! Answers of many parts, for a solution that returns its answer.

use std::fmt::{self, Display};

/// Values with a separator between them, as [`lines`] and [`words`] return. A format such as
/// `{:.2}` applies to each.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Joined<T> {
    items: Vec<T>,
    separator: &'static str,
}

/// Prints one item to a line.
///
/// ```
/// # use gridkit::{lines, words};
/// assert_eq!(lines([words(1..=3), words([4])]).to_string(), "1 2 3\n4");
/// ```
#[doc(hidden)]
pub fn lines<T: Display>(items: impl IntoIterator<Item = T>) -> Joined<T> {
    Joined { items: items.into_iter().collect(), separator: "\n" }
}

/// Prints the items on one line, with spaces between.
#[doc(hidden)]
pub fn words<T: Display>(items: impl IntoIterator<Item = T>) -> Joined<T> {
    Joined { items: items.into_iter().collect(), separator: " " }
}

impl<T: Display> Display for Joined<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, item) in self.items.iter().enumerate() {
            if index > 0 {
                out.write_str(self.separator)?;
            }
            item.fmt(out)?;
        }
        Ok(())
    }
}
