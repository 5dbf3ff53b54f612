//! Lists that fit on one line of a message.

use std::fmt::Display;

use itertools::Itertools;

/// The first `most` of `items`, and how many are left: "a, b and 3 more".
pub fn first_few(items: impl ExactSizeIterator<Item = impl Display>, most: usize) -> String {
    let left_out = items.len().saturating_sub(most);
    let shown = items.take(most).join(", ");
    match left_out {
        0 => shown,
        _ => format!("{shown} and {left_out} more"),
    }
}
