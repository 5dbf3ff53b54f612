//! Which symbols a board may hold.

use crate::simd;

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
    pub(super) cell: &'static str,
    /// `None` allows any.
    pub(super) symbols: Option<&'static [u8]>,
    /// Whether each byte is one of the symbols. A board of any symbols then needs no SIMD code.
    pub(super) are_among: fn(&[u8], &[u8]) -> bool,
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
        Self { cell, symbols: Some(symbols), are_among: simd::all_among, markers: [] }
    }

    /// Adds markers, each a symbol and its name. A marker may be among the symbols, or not.
    pub const fn with_markers<const MARKERS: usize>(
        self,
        markers: [(u8, &'static str); MARKERS],
    ) -> Legend<MARKERS> {
        Legend { cell: self.cell, symbols: self.symbols, are_among: self.are_among, markers }
    }
}

impl<const MARKERS: usize> Legend<MARKERS> {
    /// Whether `byte` is a symbol or a marker.
    #[inline(always)]
    pub(super) fn allows(&self, byte: u8) -> bool {
        self.are_plain(&[byte]) || byte.is_ascii() && self.marker_index(byte).is_some()
    }

    /// Whether each byte is a symbol, and none a marker.
    #[inline(always)]
    pub(super) fn are_plain(&self, bytes: &[u8]) -> bool {
        let symbols = self.symbols.unwrap_or_default();
        let hides =
            |(marker, _): &(u8, _)| symbols.iter().any(|it| it == marker) && bytes.contains(marker);
        (self.are_among)(bytes, symbols) && !self.markers.iter().any(hides)
    }

    pub(super) fn marker_index(&self, symbol: u8) -> Option<usize> {
        self.markers.iter().position(|&(marker, _)| marker == symbol)
    }
}
