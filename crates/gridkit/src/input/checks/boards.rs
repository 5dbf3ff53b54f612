//! Reads boards of symbols, and checks their symbols and their markers.

use super::messages::Choices;
use super::rows::Row;
use crate::input::{InputError, Legend, Result, Scanner};
use crate::{simd, Grid, Pos, Size};

pub const fn assert_visible(symbols: &[u8]) {
    let mut index = 0;
    while index < symbols.len() {
        assert!(symbols[index].is_ascii_graphic(), "a symbol must be visible ASCII");
        index += 1;
    }
}

impl<const MARKERS: usize> Legend<MARKERS> {
    /// Whether `byte` is a symbol or a marker.
    #[inline(always)]
    fn allows(&self, byte: u8) -> bool {
        self.are_plain(&[byte]) || byte.is_ascii() && self.marker_index(byte).is_some()
    }

    /// Whether each byte is a symbol, and none a marker.
    #[inline(always)]
    fn are_plain(&self, bytes: &[u8]) -> bool {
        let Some(symbols) = self.symbols else {
            return bytes.iter().fold(true, |all, byte| all & byte.is_ascii_graphic());
        };
        let hides =
            |(marker, _): &(u8, _)| symbols.iter().any(|it| it == marker) && bytes.contains(marker);
        simd::all_among(bytes, symbols) && !self.markers.iter().any(hides)
    }

    fn marker_index(&self, symbol: u8) -> Option<usize> {
        self.markers.iter().position(|&(marker, _)| marker == symbol)
    }

    fn describe(&self) -> String {
        let mut all = self.symbols.map_or_else(|| (b'!'..=b'~').collect(), Vec::from);
        all.retain(|&symbol| self.marker_index(symbol).is_none());
        all.extend(self.markers.map(|(marker, _)| marker));
        Choices(self.cell, &all).to_string()
    }

    fn describe_marker(&self, index: usize) -> String {
        let (marker, name) = self.markers[index];
        format!("expected one {name}, '{}'", marker as char)
    }
}

impl Scanner<'_> {
    /// Reads a board of `symbols`, or with `None` of any visible ASCII.
    #[inline(always)]
    pub(in crate::input) fn board_of(
        &mut self,
        size: Size,
        symbols: Option<&'static [u8]>,
    ) -> Result<Grid<u8>> {
        assert_visible(symbols.unwrap_or_default());
        Ok(Grid::read(self, size, &Legend { cell: "a cell", symbols, markers: [] })?.0)
    }

    /// Hands each row and its index to `take`, and returns where each marker stands.
    // Inlining makes the legend's symbols constants, which is several times as fast.
    #[inline(always)]
    pub(crate) fn rows<const MARKERS: usize>(
        &mut self,
        size: Size,
        legend: &Legend<MARKERS>,
        mut take: impl FnMut(usize, &[u8]),
    ) -> Result<[Pos; MARKERS]> {
        let (mut markers, mut cells) = ([None; MARKERS], Vec::new());
        for row in (0..size.rows).take_while(|_| size.cols > 0) {
            self.seek(&Row(row, size))?;
            if self.has_plain_row(size.cols, legend) {
                self.buffer.pass_ascii(size.cols);
                self.buffer.at += size.cols;
                take(row, self.buffer.behind(size.cols));
            } else {
                cells.clear();
                for col in 0..size.cols {
                    cells.push(self.cell(Pos { row, col }, size, legend, &mut markers)?);
                }
                take(row, &cells);
            }
            self.check_row_end(Row(row, size), &|it| legend.allows(it.peek(0)?).then_some(1))?;
        }
        if let Some(missing) = markers.iter().position(Option::is_none) {
            let expected = legend.describe_marker(missing);
            return Err(self.error_on_line(expected + ", on the board, found none"));
        }
        Ok(markers.map(Option::unwrap_or_default))
    }

    /// Whether the next `cols` bytes are a row as they stand. It never waits past a line end.
    #[inline(always)]
    fn has_plain_row<const MARKERS: usize>(
        &mut self,
        cols: usize,
        legend: &Legend<MARKERS>,
    ) -> bool {
        let mut plain = 0;
        while plain < cols && self.buffer.peek(plain).is_some() {
            let arrived = self.buffer.ahead().len().min(cols);
            if !legend.are_plain(&self.buffer.ahead()[plain..arrived]) {
                break;
            }
            plain = arrived;
        }
        plain == cols
    }

    /// Reads the cell for `pos`. If it is a marker, it is noted among `markers`.
    #[inline(always)]
    fn cell<const MARKERS: usize>(
        &mut self,
        pos: Pos,
        size: Size,
        legend: &Legend<MARKERS>,
        markers: &mut [Option<Pos>],
    ) -> Result<u8> {
        if !self.buffer.skip_blanks() {
            return Err(self.wrong_length(Row(pos.row, size), "", pos.col));
        }
        let symbol = self.buffer.ahead()[0];
        if !legend.allows(symbol) {
            return Err(self.refusal(&legend.describe(), 1));
        }
        if let Some(index) = legend.marker_index(symbol) {
            if markers[index].replace(pos).is_some() {
                let (location, expected) = (self.buffer.location(), legend.describe_marker(index));
                return Err(InputError(format!("{location}: {expected}, found a second")));
            }
        }
        self.buffer.at += 1;
        Ok(symbol)
    }

    /// Reads a line of a drawing. It refuses a tab, whose width is unknown.
    pub(in crate::input) fn drawn_line(&mut self) -> Result<String> {
        let line = self.line()?.to_owned();
        let is_cell = |it: char| it.is_ascii_graphic() || it.is_whitespace() && it != '\t';
        let Some((index, found)) = line.chars().enumerate().find(|it| !is_cell(it.1)) else {
            return Ok(line);
        };
        let (mut location, found) = (self.buffer.value_location(), found.escape_debug());
        location.column += index;
        Err(InputError(format!("{location}: expected a cell, ' ' to '~', found '{found}'")))
    }
}
