//! A grid as text.

use std::fmt;

use super::Grid;

impl Grid<u8> {
    /// The symbols of a board, with a line for each row and no final line end.
    ///
    /// ```
    /// # use gridkit::Grid;
    /// assert_eq!(Grid::from_rows(&["..", "#."], b' ').text(), "..\n#.");
    /// ```
    pub fn text(&self) -> String {
        self.map(|&symbol| char::from(symbol)).to_string()
    }
}

/// This shows a line for each row, with no final line end. `{:#}` puts a space between cells.
/// Bytes show as numbers, so use [`Grid::text`] for a board of symbols.
///
/// To print an answer, use [`Writer::table`](crate::Writer::table) or
/// [`Writer::board`](crate::Writer::board).
///
/// ```
/// # use gridkit::{Grid, Size};
/// let grid = Grid::from_fn(Size::new(2, 2), |pos| b"ab"[pos.col]);
/// assert_eq!(format!("{grid:#}"), "97 98\n97 98");
/// ```
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (pos, cell) in self.size.positions().zip(&self.cells) {
            if pos.col == 0 && pos.row > 0 {
                out.write_str("\n")?;
            } else if pos.col > 0 && out.alternate() {
                out.write_str(" ")?;
            }
            cell.fmt(out)?;
        }
        Ok(())
    }
}

/// This shows the size, and then a line for each row, with the columns aligned.
///
/// ```
/// # use gridkit::Grid;
/// let grid = Grid::from_rows(&[[1, -20], [300, 4]], 0);
/// assert_eq!(format!("{grid:?}"), "Grid 2 by 2\n  1 -20\n300   4");
/// ```
impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Grid {} by {}", self.size.rows, self.size.cols)?;

        let texts = self.map(|cell| match out.precision() {
            Some(digits) => format!("{cell:.digits$?}"),
            None => format!("{cell:?}"),
        });
        let width = texts.cells.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        for (pos, text) in texts.cells() {
            let separator = if pos.col == 0 { '\n' } else { ' ' };
            write!(out, "{separator}{text:>width$}")?;
        }
        Ok(())
    }
}
