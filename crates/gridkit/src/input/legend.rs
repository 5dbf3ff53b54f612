//! Which symbols a board may hold.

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
    pub(super) markers: [(u8, &'static str); MARKERS],
}

impl Legend {
    pub(super) const ANY: Self = Self { cell: "a cell", symbols: None, markers: [] };

    /// A board of `symbols`. Messages say "expected `cell`". Panics on a symbol that is not
    /// visible ASCII.
    pub const fn new(cell: &'static str, symbols: &'static [u8]) -> Self {
        #[cfg(not(feature = "lean"))]
        super::checks::assert_visible(symbols);
        Self { cell, symbols: Some(symbols), markers: [] }
    }

    /// Adds markers, each a symbol and its name. A marker may be among the symbols, or not.
    pub const fn with_markers<const MARKERS: usize>(
        self,
        markers: [(u8, &'static str); MARKERS],
    ) -> Legend<MARKERS> {
        Legend { cell: self.cell, symbols: self.symbols, markers }
    }
}

impl<const MARKERS: usize> Legend<MARKERS> {
    pub(super) fn marker_index(&self, symbol: u8) -> Option<usize> {
        self.markers.iter().position(|&(marker, _)| marker == symbol)
    }

    /// Whether the `bytes` are cells as they stand, with no white space and no marker among them.
    #[cfg(feature = "lean")]
    #[inline(always)]
    pub(super) fn are_plain(&self, bytes: &[u8]) -> bool {
        // The compiler vectorises a plain minimum. `byte ^ key` is 0 only where the byte is the key.
        let least = |key: u8| bytes.iter().fold(u8::MAX, |least, byte| least.min(byte ^ key));
        least(0) > b' ' && self.markers.iter().all(|&(marker, _)| least(marker) > 0)
    }
}
