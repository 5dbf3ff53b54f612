//! Which symbols a board may hold.

use super::{Result, Scanner};
use crate::{simd, Pos, Size};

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
    symbols: &'static [u8],
    markers: [(u8, &'static str); MARKERS],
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

    /// Adds markers, each a symbol and its name. A marker may be among the symbols, or not.
    pub const fn with_markers<const MARKERS: usize>(
        self,
        markers: [(u8, &'static str); MARKERS],
    ) -> Legend<MARKERS> {
        Legend { cell: self.cell, symbols: self.symbols, markers }
    }
}

impl<const MARKERS: usize> Legend<MARKERS> {
    /// Reads a board, and hands the index and the cells of each row to `take`. Returns where each
    /// marker stands.
    #[inline(always)]
    pub(super) fn read_rows(
        &self,
        input: &mut Scanner,
        size: Size,
        take: impl FnMut(usize, &[u8]),
    ) -> Result<[Pos; MARKERS]> {
        let mut places = [None; MARKERS];
        let check = |input: &mut Scanner, pos| {
            let Some(index) = self.marker_index(input.ahead()[0]) else {
                let what = Scanner::with_symbols(self.cell, self.symbols, &self.markers);
                return Err(input.refusal(&what, 1));
            };
            if places[index].is_some() {
                let (symbol, name) = self.markers[index];
                return Err(input.repeated_marker(symbol, name));
            }
            places[index] = Some(pos);
            Ok(())
        };

        input.rows(
            size,
            #[inline(always)]
            |bytes| self.are_plain(bytes),
            |byte| self.marker_index(byte).is_some(),
            check,
            take,
        )?;

        if let Some(missing) = places.iter().position(Option::is_none) {
            let (symbol, name) = self.markers[missing];
            return Err(input.missing_marker(symbol, name));
        }
        Ok(places.map(Option::unwrap_or_default))
    }

    /// Which of the markers `byte` is. A byte that is not ASCII is only a part of a character, and
    /// so is never a marker.
    #[inline]
    fn marker_index(&self, byte: u8) -> Option<usize> {
        self.markers.iter().position(|&(symbol, _)| symbol == byte && symbol.is_ascii())
    }

    /// Whether each byte is a symbol, and none is a marker.
    #[inline(always)]
    fn are_plain(&self, bytes: &[u8]) -> bool {
        // Only a marker that is also among the symbols can pass for one, and needs its own search.
        let is_hidden = |(marker, _): &(u8, _)| {
            self.symbols.iter().any(|symbol| symbol == marker) && bytes.contains(marker)
        };
        simd::all_among(bytes, self.symbols) && !self.markers.iter().any(is_hidden)
    }
}
