//! An example to replace: how many free cells share a side with a wall?

use gridkit::{InputError, Scanner};

/// The answer may be of any type that prints: for many lines, a `Grid` or `gridkit::lines`.
pub fn solve(input: &mut Scanner) -> Result<usize, InputError> {
    let size = input.size(1..=1000)?;
    let map = input.board(size, b".#")?;
    let is_beside_a_wall = |pos| map.neighbours(pos).any(|next| map[next] == b'#');
    Ok(size.positions().filter(|&pos| map[pos] == b'.' && is_beside_a_wall(pos)).count())
}
