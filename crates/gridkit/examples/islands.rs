//! Cases until `0 0`: width, height, then rows of 0 and 1 with blanks between. Prints each case's
//! count of regions of 1, joined by sides or corners. (Baekjoon 4963)

use gridkit::{lines, InputError, Joined, Scanner, Size, SIDES_AND_CORNERS};

fn solve(input: &mut Scanner) -> Result<Joined<usize>, InputError> {
    let mut counts = Vec::new();
    loop {
        let size = input.width_height(0..=1000, 0..=1000)?;
        if size == Size::new(0, 0) {
            return Ok(lines(counts));
        } else if size.area() == 0 {
            return Err(input.error("only the closing 0 0 may have a side of 0"));
        }
        let map = input.table(size, 0..=1_u8)?;
        counts.push(size.regions(&SIDES_AND_CORNERS, |_, to| map[to] == 1).len());
    }
}

fn main() -> std::process::ExitCode {
    gridkit::run("Counts the islands of each map.", solve)
}
