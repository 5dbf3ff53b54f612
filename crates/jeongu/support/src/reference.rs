//! The textbook method: 0-1 breadth-first search over the corners, one at a time.

use std::collections::VecDeque;

use gridkit::{Grid, InputError, Pos, Scanner, Size};

use crate::case::Case;

/// A tile that the current crosses.
pub struct Crossing {
    pub tile: Pos,
    pub must_turn: bool,
}

pub fn solve(input: &mut Scanner) -> Result<String, InputError> {
    Ok(answer(&Case::read(input)?))
}

pub fn answer(case: &Case) -> String {
    match cheapest_path(case) {
        Some(path) => path.iter().filter(|crossing| crossing.must_turn).count().to_string(),
        None => "NO SOLUTION".to_owned(),
    }
}

/// The tiles of one cheapest path, from the power to the lamp.
pub fn cheapest_path(case: &Case) -> Option<Vec<Crossing>> {
    let Size { rows, cols } = case.tiles.size();
    let (power, lamp) = (Pos::new(0, 0), Pos::new(rows, cols));
    let corners = Size::new(rows + 1, cols + 1);
    let mut fewest = Grid::filled(corners, u32::MAX);
    let mut way_back = Grid::filled(corners, (0, 0));
    fewest[power] = 0;
    let mut queue = VecDeque::from([power]);
    while let Some(corner) = queue.pop_front().filter(|&corner| corner != lamp) {
        for (down, right) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let next = step(corner, (down, right));
            if !corners.contains(next) {
                continue;
            }
            let must_turn = crossing(case, corner, next).must_turn;
            let turns = fewest[corner] + u32::from(must_turn);
            if turns < fewest[next] {
                (fewest[next], way_back[next]) = (turns, (-down, -right));
                match must_turn {
                    true => queue.push_back(next),
                    false => queue.push_front(next),
                }
            }
        }
    }
    if fewest[lamp] == u32::MAX {
        return None;
    }

    let (mut path, mut corner) = (Vec::new(), lamp);
    while corner != power {
        let previous = step(corner, way_back[corner]);
        path.push(crossing(case, previous, corner));
        corner = previous;
    }
    path.reverse();
    Some(path)
}

fn step(from: Pos, (down, right): (i8, i8)) -> Pos {
    Pos::new(from.row.wrapping_add_signed(down.into()), from.col.wrapping_add_signed(right.into()))
}

fn crossing(case: &Case, from: Pos, to: Pos) -> Crossing {
    let tile = Pos::new(from.row.min(to.row), from.col.min(to.col));
    let needed = if (from.row < to.row) == (from.col < to.col) { b'\\' } else { b'/' };
    Crossing { tile, must_turn: case.tiles[tile] != needed }
}
