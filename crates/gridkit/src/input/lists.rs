//! Reads lists, into a vector that grows only as its items arrive.

use std::ops::RangeBounds;

use super::{Layout, Number, Result, Scanner};

/// The most items that a list has room for before any of them has arrived.
const FIRST_ROOM: usize = 1 << 18;

impl Scanner<'_> {
    /// Reads `count` numbers within `range`, on any lines. The range `..` allows any number.
    /// This is the fastest way to read many integers.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// assert_eq!(Scanner::new("4 5\n6".as_bytes()).list(3, 1..=6), Ok(vec![4, 5, 6]));
    /// ```
    pub fn list<T: Number>(&mut self, count: usize, range: impl RangeBounds<T>) -> Result<Vec<T>> {
        fill(count, |numbers| {
            numbers.push(self.within(T::KIND, &range)?);
            self.bulk_path(numbers, count, &range, self.layout == Layout::ManyLines);
            Ok(())
        })
    }
}

/// Calls `add` until the vector has `count` items. Each call must push one item, and may push more
/// while the vector has capacity for them.
///
/// `count` comes from the input and may be wrong, so it is not reserved at once. The capacity at
/// most doubles, and never goes past `count`.
#[inline(always)]
pub fn fill<T>(count: usize, mut add: impl FnMut(&mut Vec<T>) -> Result<()>) -> Result<Vec<T>> {
    let mut items = Vec::with_capacity(count.min(FIRST_ROOM));
    while items.len() < count {
        if items.len() == items.capacity() {
            items.reserve_exact(items.len().min(count - items.len()));
        }
        add(&mut items)?;
    }
    Ok(items)
}
