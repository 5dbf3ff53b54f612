//! One second of a bacterium's life, word for word from the statement.

use gridkit::{Dir, Pos};

use support::case::{Bacterium, State};

pub fn step(bacterium: &Bacterium, State { pos, facing }: State) -> State {
    let size = bacterium.digits.size();
    let (mut down, mut right): (isize, isize) = [(-1, 0), (0, 1), (1, 0), (0, -1)][facing as usize];
    for _ in 0..bacterium.digits[pos] {
        (down, right) = (right, -down);
    }

    let ahead = |down, right| {
        Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right))
    };
    if !size.contains(ahead(down, right)) {
        (down, right) = (-down, -right);
    }

    let facing = match (down, right) {
        (-1, _) => Dir::Up,
        (1, _) => Dir::Down,
        (_, 1) => Dir::Right,
        _ => Dir::Left,
    };
    State { pos: ahead(down, right), facing }
}
