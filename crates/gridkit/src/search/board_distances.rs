//! Breadth-first search for the commonest case, in which a state is a cell.

use std::ops::Index;

use super::layout::Layout;
use crate::{Grid, Offset, Pos};

/// The entry of a cell that may not be entered. Every distance is smaller.
const CLOSED: u32 = u32::MAX - 1;

/// The entry of a cell that may be entered, but has not been reached.
const OPEN: u32 = CLOSED + 1;

/// Once the queue has this many finished cells at its front, they are dropped, so that the queue
/// stays in the processor's cache.
const STALE_CELLS: usize = 1024;

/// The distances that [`Grid::distances`] found.
///
/// `distances[pos]` is the fewest moves from any source, or `u32::MAX` if the cell is not in reach.
/// Indexing panics on a position off the board.
#[derive(Clone, Debug)]
pub struct BoardDistances {
    layout: Layout,
    /// For each index of the layout, a distance, `OPEN` or `CLOSED`. The gaps are closed.
    table: Vec<u32>,
}

impl<T> Grid<T> {
    /// The fewest `moves` from any of `sources` to each cell, by a breadth-first search that enters
    /// only cells that `is_open` accepts. A source has the distance 0, open or not.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos, SIDES};
    /// let map = Grid::from_rows(&["S.#.", "#.#."], b'#');
    /// let steps = map.distances(map.find(b'S'), &SIDES, |&cell| cell != b'#');
    /// assert_eq!(steps[Pos::new(1, 1)], 2);
    /// assert_eq!(steps.get(Pos::new(0, 3)), None);
    /// ```
    ///
    /// # Panics
    ///
    /// On a source off the board, and on a board of billions of cells.
    ///
    /// # Cost
    ///
    /// The search looks at every cell, however few are in reach. It takes 4 bytes for each, and
    /// while it runs, a queue of the cells at two distances. A move of `k` columns adds `k` cells
    /// to each row.
    #[inline(always)]
    #[track_caller]
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        moves: &[Offset],
        is_open: impl FnMut(&T) -> bool,
    ) -> BoardDistances {
        let mut distances = BoardDistances::new(self, moves, is_open);
        let mut queue = Vec::with_capacity(64);
        for source in sources {
            queue.push(distances.add_source(source));
        }

        // A level is the part of the queue whose cells have the same distance.
        let mut level = 0..queue.len();
        let mut distance = 0;
        while !level.is_empty() {
            let mut end = level.end;
            for group in moves.chunks(4) {
                let room = end + 4 * level.len();
                if queue.len() < room {
                    queue.resize(room + 32, 0);
                }
                let (queued, free) = queue.split_at_mut(end);
                end += distances.spread(&queued[level.clone()], distance, group, free);
            }
            level = level.end..end;
            distance += 1;

            if level.start > STALE_CELLS {
                queue.copy_within(level.clone(), 0);
                level = 0..level.len();
            }
        }
        distances
    }
}

impl BoardDistances {
    /// A table in which no cell is reached yet.
    #[inline(always)]
    #[track_caller]
    fn new<T>(grid: &Grid<T>, moves: &[Offset], mut is_open: impl FnMut(&T) -> bool) -> Self {
        let layout = Layout::new(grid.size, moves);
        let length = grid.size.rows * layout.stride;
        assert!(length < CLOSED as usize, "the board is too large");

        let mut table = Vec::with_capacity(length);
        for row in grid.cells.chunks(grid.size.cols.max(1)) {
            table.extend(row.iter().map(|cell| CLOSED + u32::from(is_open(cell))));
            table.resize(table.len() + layout.stride - row.len(), CLOSED);
        }
        Self { layout, table }
    }

    /// Gives `pos` the distance 0, and returns its index.
    #[inline(always)]
    #[track_caller]
    fn add_source(&mut self, pos: Pos) -> u32 {
        let index = self.layout.index(pos);
        self.table[index] = 0;
        index as u32
    }

    /// Makes up to four `moves` from each of `cells`, which are all at `distance`. Each open cell
    /// that a move enters gets its own distance, and is listed at the front of `found`. The result
    /// is the length of that list. `found` must have room for four times as many as `cells`.
    #[inline(always)]
    fn spread(
        &mut self,
        cells: &[u32],
        distance: u32,
        moves: &[Offset],
        found: &mut [u32],
    ) -> usize {
        // The shift 0 leads nowhere new, so it stands for a move that is missing or too long.
        let mut shifts = [0; 4];
        for (shift, &offset) in shifts.iter_mut().zip(moves) {
            *shift = self.layout.shift(offset).unwrap_or(0);
        }

        let table = &mut self.table[..];
        let mut count = 0;
        let mut visit = |from: u32, shift| {
            let to = (from as usize).wrapping_add_signed(shift);
            // A move over the top or the bottom edge leads out of the table.
            let Some(entry) = table.get_mut(to) else { return };
            // Walls are too random for a branch. So every cell is written to the list, and the
            // next one overwrites it unless it is new.
            let is_new = *entry >= OPEN;
            *entry -= u32::from(is_new) * (OPEN - distance - 1);
            found[count] = to as u32;
            count += usize::from(is_new);
        };
        for &from in cells {
            // The compiler does not always unroll a loop over the shifts, which takes a third longer.
            visit(from, shifts[0]);
            visit(from, shifts[1]);
            visit(from, shifts[2]);
            visit(from, shifts[3]);
        }
        count
    }

    /// The fewest moves from any source, if `pos` is on the board and in reach.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u32> {
        self.layout.size.contains(pos).then(|| self[pos]).filter(|&distance| distance < u32::MAX)
    }
}

impl Index<Pos> for BoardDistances {
    type Output = u32;

    #[inline(always)]
    fn index(&self, pos: Pos) -> &u32 {
        match &self.table[self.layout.index(pos)] {
            &(CLOSED..) => &u32::MAX,
            distance => distance,
        }
    }
}
