//! Cases until `0 0`: width, height, then rows of 0 and 1 with blanks between. Prints each case's
//! count of regions of 1, joined by sides or corners. (Baekjoon 4963)

use gridkit::{InputError, Scanner, Size, Writer, SIDES_AND_CORNERS};

pub fn solve(input: &mut Scanner, out: &mut Writer) -> Result<(), InputError> {
    loop {
        let size = input.width_height(0..=1000, 0..=1000)?;
        if size == Size::new(0, 0) {
            return Ok(());
        } else if size.area() == 0 {
            return Err(input.error("only the closing 0 0 may have a side of 0"));
        }
        let map = input.table(size, 0..=1_u8)?;
        out.line(map.components(&SIDES_AND_CORNERS, |&cell| cell == 1).count());
    }
}

fn main() -> std::process::ExitCode {
    gridkit::run_with_writer("Counts the islands of each map.", solve)
}
