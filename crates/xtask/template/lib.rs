//! An example to replace: how many free cells share a side with a wall?

use gridkit::prelude::*;

pub fn solve() {
    let (rows, cols) = read();
    let map = read_board(rows, cols);
    let is_beside_a_wall = |pos: Pos| SIDES.iter().any(|step| map.get(pos + step) == Some(&b'#'));
    println!("{}", map.find_all(b'.').filter(|&pos| is_beside_a_wall(pos)).count());
}
