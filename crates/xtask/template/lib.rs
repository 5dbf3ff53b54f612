//! An example to replace: how many free cells share a side with a wall?

use gridkit::{Grid, InputError, Legend, Scanner};

const MAP: Legend = Legend::new("a cell", b".#");

/// The answer may be of any type that prints: a `String` or a `Grid`, if it has many lines.
pub fn solve(input: &mut Scanner) -> Result<usize, InputError> {
    let size = input.size(1..=1000)?;
    let (map, []) = Grid::read(input, size, &MAP)?;
    let is_beside_a_wall = |pos| map.neighbours(pos).any(|next| map[next] == b'#');
    Ok(size.positions().filter(|&pos| map[pos] == b'.' && is_beside_a_wall(pos)).count())
}
