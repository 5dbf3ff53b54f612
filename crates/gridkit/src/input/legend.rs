//! Which symbols a board may hold.

use super::cursor::Next;
use super::error::choices;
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
    cell: &'static str,
    /// `None` allows any.
    symbols: Option<&'static [u8]>,
    markers: [(u8, &'static str); MARKERS],
}

impl Legend {
    pub(super) const ANY: Self = Self { cell: "a cell", symbols: None, markers: [] };

    /// A board of `symbols`. Messages say "expected `cell`". Panics on a symbol that is not
    /// visible ASCII.
    pub const fn new(cell: &'static str, symbols: &'static [u8]) -> Self {
        let mut index = 0;
        while index < symbols.len() {
            assert!(symbols[index].is_ascii_graphic(), "a symbol must be visible ASCII");
            index += 1;
        }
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

    /// The byte of `next`, if that is a symbol or a marker.
    #[inline(always)]
    pub(super) fn symbol(&self, next: Next) -> Option<u8> {
        let Next::Text(Some(text @ '\0'..='\x7F')) = next else { return None };
        let byte = text as u8;
        (self.are_plain(&[byte]) || self.marker_index(byte).is_some()).then_some(byte)
    }

    /// Whether each byte is a symbol, and none a marker.
    #[inline(always)]
    pub(super) fn are_plain(&self, bytes: &[u8]) -> bool {
        let Some(symbols) = self.symbols else {
            return simd::visible_prefix(bytes).len() == bytes.len();
        };
        let hides =
            |(marker, _): &(u8, _)| symbols.iter().any(|it| it == marker) && bytes.contains(marker);
        simd::all_among(bytes, symbols) && !self.markers.iter().any(hides)
    }

    pub(super) fn describe(&self) -> String {
        let mut all = self.symbols.map_or_else(|| (b'!'..=b'~').collect(), Vec::from);
        all.retain(|&symbol| self.marker_index(symbol).is_none());
        all.extend(self.markers.map(|(marker, _)| marker));
        format!("{}, {}", self.cell, choices(&all))
    }

    pub(super) fn describe_marker(&self, index: usize) -> String {
        let (marker, name) = self.markers[index];
        format!("expected one {name}, '{}'", marker as char)
    }
}
