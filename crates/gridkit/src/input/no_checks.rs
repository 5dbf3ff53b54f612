//! What stands in for `checks` in the lean form. It trusts the input to keep to its statement.

use std::fmt::Display;
use std::ops::RangeBounds;

use super::boards::cells_for;
use super::buffer::Buffer;
use super::{InputError, Legend, Number, Result, Scanner};
use crate::{Grid, Pos, Size};

/// Lines and columns are not counted.
#[derive(Default)]
pub struct Tracker {}

pub fn allows<T>(_: &impl RangeBounds<T>, _: &T) -> bool {
    true
}

pub fn choices<'a>(what: &'a str, _: &[u8]) -> &'a str {
    what
}

pub fn until<T: Number>(_: u8) -> &'static str {
    T::KIND
}

pub const fn assert_visible(_: &[u8]) {}

impl Buffer<'_> {
    #[cold]
    pub fn refill(&mut self) {
        // An error ends the input, and a value that is cut off is refused.
        let _ = self.read_more();
        if !std::mem::replace(&mut self.has_read, true) && self.starts_with(b"\xEF\xBB\xBF") {
            // A byte order mark is not part of the text.
            self.bytes.drain(..3);
        }
    }

    /// It is 1 if the byte that far ahead is ASCII white space or Ctrl-Z, and otherwise 0.
    #[inline]
    pub fn space(&mut self, distance: usize) -> usize {
        matches!(self.peek(distance), Some(b' ' | 9..=13 | 0x1A)).into()
    }

    pub fn check_source(&self) -> Result<()> {
        Ok(())
    }
}

impl Scanner<'_> {
    pub(super) fn begin_value(&mut self) -> Result<()> {
        self.has_begun = true;
        Ok(())
    }

    pub(super) fn may_cross_lines(&self) -> bool {
        true
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, _: usize, end: usize) {
        self.buffer.at += end;
    }

    #[inline(never)]
    pub(super) fn ranged<T>(
        &mut self,
        what: &dyn Display,
        _: &impl RangeBounds<T>,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        self.value(what, parse)
    }

    pub(super) fn refusal(&self, what: &dyn Display, _: usize) -> InputError {
        InputError(format!("expected {what}"))
    }

    pub(super) fn located(&self, message: impl Display) -> String {
        message.to_string()
    }

    pub(super) fn drawn_line(&mut self) -> Result<&str> {
        self.line()
    }

    #[inline(always)]
    pub(super) fn table_cells<T: Number>(
        &mut self,
        size: Size,
        range: impl RangeBounds<T>,
    ) -> Result<Vec<T>> {
        self.list(size.rows.saturating_mul(size.cols), range)
    }

    pub(super) fn board_of(&mut self, size: Size, _: Option<&[u8]>) -> Result<Grid<u8>> {
        let mut cells = cells_for(size);
        for _ in (0..size.rows).take_while(|_| size.cols > 0) {
            cells.extend_from_slice(self.row(size.cols)?);
        }
        Ok(Grid { size, cells })
    }

    /// Hands each row and its index to `take`, and returns where each marker stands.
    #[inline(always)]
    pub(crate) fn rows<const MARKERS: usize>(
        &mut self,
        size: Size,
        legend: &Legend<MARKERS>,
        mut take: impl FnMut(usize, &[u8]),
    ) -> Result<[Pos; MARKERS]> {
        let mut markers = [None; MARKERS];
        for row in (0..size.rows).take_while(|_| size.cols > 0) {
            let cells = self.row(size.cols)?;
            for (found, &(marker, _)) in markers.iter_mut().zip(&legend.markers) {
                if found.is_none() && least(cells, marker) == 0 {
                    *found = cells.iter().position(|&it| it == marker).map(|col| Pos { row, col });
                }
            }
            take(row, cells);
        }
        match markers.contains(&None) {
            true => Err(self.refusal(&"a marker", 0)),
            false => Ok(markers.map(Option::unwrap_or_default)),
        }
    }

    /// The next `cols` cells. Those with blanks between are first moved together in the buffer.
    #[inline]
    fn row(&mut self, cols: usize) -> Result<&[u8]> {
        self.seek(&"a row")?;
        let buffer = &mut self.buffer;
        // A row has at least this many bytes, so it is safe to wait for them.
        let is_plain = buffer.peek(cols - 1).is_some() && least(&buffer.ahead()[..cols], 0) > b' ';
        let (mut count, mut length) = if is_plain { (cols, cols) } else { (0, 0) };
        while count < cols {
            let Some(byte) = buffer.peek(length) else { return Err(self.refusal(&"a row", 0)) };
            buffer.bytes[buffer.at + count] = byte;
            (count, length) = (count + usize::from(byte > b' '), length + 1);
        }
        self.buffer.at += length;
        Ok(&self.buffer.bytes[self.buffer.at - length..][..cols])
    }
}

/// The least `byte ^ key`, which is 0 only if a byte is the key. The compiler vectorises this.
#[inline(always)]
fn least(bytes: &[u8], key: u8) -> u8 {
    bytes.iter().fold(u8::MAX, |least, byte| least.min(byte ^ key))
}
