//! How a list grows while its items are read.

use super::error::Result;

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
