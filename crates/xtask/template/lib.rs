//! An example to replace: how many free cells share a side with a wall?

use gridkit::{InputError, Scanner, SIDES};

/// The answer is printed with a line end. For many cases, see `gridkit::run_with_writer`.
pub fn solve(input: &mut Scanner) -> Result<usize, InputError> {
    let size = input.size(1..=1000)?;
    let map = input.board(size, b".#")?;
    let is_beside_a_wall = |pos| size.steps(pos, &SIDES).any(|next| map[next] == b'#');
    Ok(size.positions().filter(|&pos| map[pos] == b'.' && is_beside_a_wall(pos)).count())
}
