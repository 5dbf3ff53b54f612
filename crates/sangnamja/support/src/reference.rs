//! The textbook method: 0-1 breadth-first search for the fewest moves left, cell by cell.

use std::collections::VecDeque;

use gridkit::{Dir, Grid, InputError, Pos, Scanner};

use crate::case::Case;

pub const UNREACHED: u32 = u32::MAX;

pub fn solve(input: &mut Scanner) -> Result<usize, InputError> {
    Ok(answer(&Case::read(input)?))
}

pub fn answer(case: &Case) -> usize {
    let lefts = fewest_lefts(case, |pos, lefts| over_budget(case, pos, lefts) == (false, false));
    lefts.rows().flatten().filter(|&&lefts| lefts != UNREACHED).count()
}

/// Whether a path to `pos` with that many `lefts` is over the left budget, and over the right.
pub fn over_budget(case: &Case, pos: Pos, lefts: u32) -> (bool, bool) {
    let rights = lefts as usize + pos.col - case.start.col;
    (u64::from(lefts) > case.lefts, rights as u64 > case.rights)
}

/// The fewest moves left to each cell, by steps that `allowed` accepts.
pub fn fewest_lefts(case: &Case, allowed: impl Fn(Pos, u32) -> bool) -> Grid<u32> {
    let size = case.walls.size();
    let mut fewest = Grid::filled(size, UNREACHED);
    fewest[case.start] = 0;
    let mut queue = VecDeque::from([case.start]);
    while let Some(pos) = queue.pop_front() {
        for dir in Dir::ALL {
            let Some(next) = dir.step(pos, size) else { continue };
            let lefts = fewest[pos] + u32::from(dir == Dir::Left);
            if !case.walls[next] && lefts < fewest[next] && allowed(next, lefts) {
                fewest[next] = lefts;
                match dir {
                    Dir::Left => queue.push_back(next),
                    _ => queue.push_front(next),
                }
            }
        }
    }
    fewest
}
