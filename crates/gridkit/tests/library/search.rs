//! The searches, the regions and the union-find, each against plain code on seeded input.

mod boards;
mod regions;
mod spaces;
mod states;
mod union_find;

use gridkit::{Offset, Size};

/// Moves of which none has its reverse among them.
const ONE_WAY_JUMPS: [Offset; 3] = [(1, 2), (-2, 1), (0, -1)];

/// Every small size, and widths around those of one and two words of 64 bits.
fn sizes() -> impl Iterator<Item = Size> {
    let widths = || (0..8).chain(61..=66).chain(127..=129);
    (0..7).flat_map(move |rows| widths().map(move |cols| Size::new(rows, cols)))
}
