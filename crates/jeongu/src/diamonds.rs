//! From columns of the board to blocks.
//!
//! East is down the board's `\` diagonal and south is down its `/`, so on the board a block is a
//! diamond. Its corner (x, y) lies `x + y` rows below its top, and `x - y` columns to the right.
//! With 3 × 3 corners in place of 8 × 8, each written as xy:
//!
//! ```text
//! column   0  1  2  3  4
//! row 0         00
//! row 1      01    10         The line y = 0 is 00, 10, 20: one corner from each of three
//! row 2   02    11    20      columns. They are in successive rows, so masking one bit of
//! row 3      12    21         each column's word leaves them side by side.
//! row 4         22
//! ```

/// A word of a column is as tall as four diamonds. These are the rows of their tops.
const TOPS: u64 = 0x0001_0001_0001_0001;

/// Cuts four blocks, one below another, out of 15 columns. Their tops are in the middle column.
pub fn cut_diamonds(columns: &[u64]) -> [u64; 4] {
    let columns = &columns[..15];
    // `line` gives each block a lane of 16 bits, and fills only the low byte of each lane. So two
    // lines can share a word.
    let pairs = [
        line(columns, 0) | (line(columns, 1) << 8),
        line(columns, 2) | (line(columns, 3) << 8),
        line(columns, 4) | (line(columns, 5) << 8),
        line(columns, 6) | (line(columns, 7) << 8),
    ];
    let block = |i: usize| {
        let part = |pair: usize| ((pairs[pair] >> (16 * i)) & 0xFFFF) << (16 * pair);
        part(0) | part(1) | part(2) | part(3)
    };
    [block(0), block(1), block(2), block(3)]
}

/// The corners with this `y`: for diamond i, corner x is bit `16i + x`.
#[inline(always)]
fn line(columns: &[u64], y: usize) -> u64 {
    let mut line = 0;
    for x in 0..8 {
        line |= columns[7 + x - y] & (TOPS << (x + y));
    }
    line >> y
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diamonds_match_the_drawing() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let columns = [(); 15].map(|()| rng.u64(..));
            let blocks = cut_diamonds(&columns);
            for (index, x, y) in itertools::iproduct!(0..4, 0..8, 0..8) {
                let on_board = columns[7 + x - y] >> (16 * index + x + y);
                assert_eq!((blocks[index] >> (8 * y + x)) & 1, on_board & 1);
            }
        }
    }
}
