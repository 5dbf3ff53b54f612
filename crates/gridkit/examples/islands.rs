//! Cases until `0 0`: width, height, then rows of 0 and 1 with blanks between. Prints each case's
//! count of regions of 1, joined by sides or corners. (Baekjoon 4963)

use gridkit::prelude::*;

fn main() {
    let mut out = Writer::stdout();
    loop {
        let (cols, rows) = read();
        if cols == 0 {
            break;
        }
        let map: Grid<u8> = read_table(rows, cols);
        out.line(map.components(&SIDES_AND_CORNERS, |&cell| cell == 1).count());
    }
}
