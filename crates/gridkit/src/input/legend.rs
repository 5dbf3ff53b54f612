//! Which symbols a board may hold.

use super::error::choices;

/// The symbols of a board, each one visible ASCII character, and what messages call a cell.
///
/// A marker is a symbol that must stand exactly once on the board, such as a start.
///
/// ```
/// # use gridkit::Legend;
/// const TILES: Legend = Legend::new("a tile", br"/\");
/// const MAZE: Legend<2> =
///     Legend::new("a cell", b".#").with_markers([(b'S', "start"), (b'E', "exit")]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Legend<const MARKERS: usize = 0> {
    cell: &'static str,
    pub(super) symbols: &'static [u8],
    pub(super) markers: [(u8, &'static str); MARKERS],
}

impl Legend {
    /// A board of `symbols`. Messages say "expected `cell`". Panics on a symbol that is not
    /// visible ASCII.
    pub const fn new(cell: &'static str, symbols: &'static [u8]) -> Self {
        let mut index = 0;
        while index < symbols.len() {
            assert!(symbols[index].is_ascii_graphic(), "a symbol must be visible ASCII");
            index += 1;
        }
        Self { cell, symbols, markers: [] }
    }

    /// Adds markers, each a symbol and its name.
    pub const fn with_markers<const MARKERS: usize>(
        self,
        markers: [(u8, &'static str); MARKERS],
    ) -> Legend<MARKERS> {
        Legend { cell: self.cell, symbols: self.symbols, markers }
    }
}

impl<const MARKERS: usize> Legend<MARKERS> {
    pub(super) fn marker_index(&self, character: char) -> Option<usize> {
        self.markers.iter().position(|&(marker, _)| marker as char == character)
    }

    pub(super) fn allows(&self, character: char) -> bool {
        self.symbols.iter().any(|&symbol| symbol as char == character)
            || self.marker_index(character).is_some()
    }

    pub(super) fn describe(&self) -> String {
        let markers = self.markers.map(|(marker, _)| marker);
        format!("{}, {}", self.cell, choices(&[self.symbols, &markers].concat()))
    }
}
