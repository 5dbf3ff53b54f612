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
    /// A board of `symbols`. Messages say "expected `cell`". Panics on a symbol that is not
    /// visible ASCII.
    pub const fn new(cell: &'static str, symbols: &'static [u8]) -> Self {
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
