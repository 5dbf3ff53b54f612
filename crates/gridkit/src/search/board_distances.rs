//! Breadth-first search for the commonest case, in which a state is a cell.

use std::ops::Index;

use crate::{Grid, Offset, Pos, Size};

/// What the table has for a cell that may be entered, and for any other. Distances are smaller.
const OPEN: u32 = u32::MAX - 1;
const CLOSED: u32 = u32::MAX;

/// What [`Grid::distances`] found. `distances[pos]` is the fewest moves from any source, or
/// `u32::MAX` if the cell is not in reach. Indexing panics on a position off the board.
#[derive(Clone, Debug)]
pub struct BoardDistances {
    size: Size,
    /// The distance from one row to the next. Closed cells lie between the rows, so that no move
    /// leads over the edge into another row.
    stride: usize,
    table: Vec<u32>,
}

impl<T> Grid<T> {
    /// The fewest `moves` from any of `sources` to each cell, entering only cells that `is_open`
    /// accepts. A source has the distance 0, open or not.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos, SIDES};
    /// let map = Grid::from_rows(&["S.#.", "#.#."], b'#');
    /// let steps = map.distances(map.find(b'S'), &SIDES, |&cell| cell != b'#');
    /// assert_eq!((steps[Pos::new(1, 1)], steps.get(Pos::new(0, 3))), (2, None));
    /// ```
    ///
    /// # Panics
    ///
    /// On a source off the board, and on a board of billions of cells.
    ///
    /// # Cost
    ///
    /// It looks at every cell, however few are in reach. It takes 4 bytes for each, and while it
    /// runs, a queue of the cells at two distances. A move of `k` columns adds `k` cells to each row.
    #[inline(always)]
    #[track_caller]
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        moves: &[Offset],
        mut is_open: impl FnMut(&T) -> bool,
    ) -> BoardDistances {
        let size = self.size;
        let fits = |it: &Offset| it.0.unsigned_abs() < size.rows && it.1.unsigned_abs() < size.cols;
        let gap =
            moves.iter().filter(|it| fits(it)).fold(0, |gap, it| it.1.unsigned_abs().max(gap));
        let stride = size.cols + gap;
        assert!(size.rows * stride < OPEN as usize, "the board is too large");
        let mut table = Vec::with_capacity(size.rows * stride);
        for row in self.cells.chunks(size.cols.max(1)) {
            table.extend(row.iter().map(|cell| CLOSED - u32::from(is_open(cell))));
            table.resize(table.len() + gap, CLOSED);
        }
        let mut queue = Vec::with_capacity(64);
        for source in sources {
            size.assert_contains(source);
            let at = source.row * stride + source.col;
            table[at] = 0;
            queue.push(at as u32);
        }
        // A shift of 0 leads nowhere new. It fills a group up, and stands for a move that is too long.
        let shift = |it: &Offset| if fits(it) { it.0 * stride as isize + it.1 } else { 0 };
        let group = |moves: &[Offset]| std::array::from_fn(|at| moves.get(at).map_or(0, shift));
        let (mut level, mut distance) = (0..queue.len(), 1);
        while !level.is_empty() {
            let mut end = level.end;
            for shifts in moves.chunks(4).map(group) {
                if queue.len() < end + 4 * level.len() {
                    queue.resize(end + 4 * level.len() + 32, 0);
                }
                let (earlier, later) = queue.split_at_mut(end);
                end += spread(&mut table, &earlier[level.clone()], shifts, distance, later);
            }
            (level, distance) = (level.end..end, distance + 1);
            // Now and then the queue moves to its front, so that it stays in the processor's cache.
            if level.start > 1024 {
                queue.copy_within(level.clone(), 0);
                level = 0..level.len();
            }
        }
        BoardDistances { size, stride, table }
    }
}

/// Gives that `distance` to each open cell that one of `shifts` leads to from `cells`. It lists
/// those at the front of `found`, and returns how many they are.
#[inline(always)]
fn spread(
    table: &mut [u32],
    cells: &[u32],
    shifts: [isize; 4],
    distance: u32,
    found: &mut [u32],
) -> usize {
    let mut count = 0;
    let mut visit = |from: u32, shift| {
        let to = (from as usize).wrapping_add_signed(shift);
        // A move over the top or the bottom leads out of the table.
        let Some(cell) = table.get_mut(to) else { return };
        // Walls are too random to branch on, so each cell is listed, but not always counted.
        let is_new = *cell == OPEN;
        *cell -= u32::from(is_new) * (OPEN - distance);
        found[count] = to as u32;
        count += usize::from(is_new);
    };
    for &from in cells {
        // The compiler does not always unroll a loop over these, and that takes a third longer.
        visit(from, shifts[0]);
        visit(from, shifts[1]);
        visit(from, shifts[2]);
        visit(from, shifts[3]);
    }
    count
}

impl BoardDistances {
    /// The fewest moves from any source, if `pos` is on the board and in reach.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u32> {
        self.size.contains(pos).then(|| self[pos]).filter(|&distance| distance < u32::MAX)
    }
}

impl Index<Pos> for BoardDistances {
    type Output = u32;

    #[inline(always)]
    fn index(&self, pos: Pos) -> &u32 {
        self.size.assert_contains(pos);
        match &self.table[pos.row * self.stride + pos.col] {
            &OPEN => &u32::MAX,
            distance => distance,
        }
    }
}
