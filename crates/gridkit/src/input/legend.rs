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
    /// Hands each row of a board and its index to `take`, and returns where each marker stands.
    #[inline(always)]
    pub(super) fn read_rows(
        &self,
        input: &mut Scanner,
        size: Size,
        take: impl FnMut(usize, &[u8]),
    ) -> Result<[Pos; MARKERS]> {
        let mut places = [None; MARKERS];
        let index_of =
            |byte: u8| self.markers.iter().position(|it| it.0 == byte && it.0.is_ascii());
        let check = |input: &mut Scanner, pos| match index_of(input.ahead()[0]) {
            Some(index) if places[index].replace(pos).is_none() => Ok(()),
            Some(index) => Err(input.wrong_marker(self.markers[index], true)),
            None => {
                let what = Scanner::with_symbols(self.cell, self.symbols, &self.markers);
                Err(input.refusal(&what, 1))
            }
        };
        let is_marker = |byte| index_of(byte).is_some();
        input.rows(
            size,
            #[inline(always)]
            |it| self.are_plain(it),
            is_marker,
            check,
            take,
        )?;
        match places.iter().position(Option::is_none) {
            Some(missing) => Err(input.wrong_marker(self.markers[missing], false)),
            None => Ok(places.map(Option::unwrap_or_default)),
        }
    }

    /// Whether each byte is a symbol, and none a marker.
    #[inline(always)]
    fn are_plain(&self, bytes: &[u8]) -> bool {
        let hides = |(marker, _): &(u8, _)| {
            self.symbols.iter().any(|it| it == marker) && bytes.contains(marker)
        };
        simd::all_among(bytes, self.symbols) && !self.markers.iter().any(hides)
    }
}
