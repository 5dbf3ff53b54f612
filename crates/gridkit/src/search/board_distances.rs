//! Shortest paths for the commonest case, in which a state is a cell.
//!
//! Entering a cell costs the same from every side. The cells are expanded nearest first, so the
//! first way that reaches a cell is a shortest one, and each cell is queued only once. That lets
//! one table hold everything: a cell's entry is its cost until it is reached, and then its distance.
//!
//! | Entry | Meaning |
//! |---|---|
//! | below `CLOSED` | the cell is reached, at that distance |
//! | `CLOSED` | the cell may not be entered |
//! | `OPEN + cost` | the cell is not reached yet |
//!
//! The two searches here differ only in how they queue the cells.

use std::ops::Index;

use super::bucket_queue::BucketQueue;
use super::numbering::Numbering;
use crate::{Grid, Offset, Pos};

const OPEN: u32 = u32::MAX - u8::MAX as u32;
const CLOSED: u32 = OPEN - 1;

/// From a distance below this, no step can lead to one that would be taken for `CLOSED` or `OPEN`.
const TOO_FAR: u32 = CLOSED - u8::MAX as u32;

/// A list of cells starts with room for this many, so that it need not grow on a tiny board.
const SHORT_LIST: usize = 64;

/// `weighted_distances` expands this many cells at a time, those that were queued last. Fewer would
/// cost more in loops and branches, and more would lie too far apart for the processor's cache.
const BATCH: usize = 16;

/// The distances that [`Grid::distances`] or [`Grid::weighted_distances`] found.
///
/// `distances[pos]` is the least distance from any source, or `u32::MAX` if the cell is not in
/// reach. So take the terms of a sum from [`get`](Self::get) or [`iter`](Self::iter). Indexing
/// panics on a position off the board.
#[derive(Clone, Debug)]
pub struct BoardDistances {
    numbering: Numbering,
    /// An entry for each index of the numbering. The gaps between the rows are closed.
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
    /// while it runs, a queue of the cells at two distances. In that memory, each row is
    /// padded by the longest sideways move, such as 2 cells for a knight.
    #[inline(always)]
    #[track_caller]
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        moves: &[Offset],
        mut is_open: impl FnMut(&T) -> bool,
    ) -> BoardDistances {
        let mut distances = BoardDistances::new(self, moves, |cell| is_open(cell).then_some(1));
        let mut cells = distances.start(sources);
        let mut found = Vec::with_capacity(SHORT_LIST);

        // The cells at the current distance are the first `count` of `cells`.
        let mut count = cells.len();
        let mut distance = 0;
        while count > 0 {
            count = distances.spread(&cells[..count], distance, moves, &mut found);
            std::mem::swap(&mut cells, &mut found);
            distance += 1;
        }
        distances
    }

    /// The least sum of costs from any of `sources` to each cell, where each of `moves` costs what
    /// `cost` says of the cell that it enters. `None` closes a cell, and a cost may be 0. A source
    /// has the distance 0, whatever its own cost is.
    ///
    /// With costs of 0 and 1 this is a **0-1 BFS**, as here, where it counts the walls to break:
    ///
    /// ```
    /// # use gridkit::{Grid, Pos, SIDES};
    /// let map = Grid::from_rows(&["S#.#.", "X#XX."], b'X');
    /// let broken = map.weighted_distances(map.find(b'S'), &SIDES, |&cell| match cell {
    ///     b'X' => None,
    ///     b'#' => Some(1),
    ///     _ => Some(0),
    /// });
    /// assert_eq!(broken[Pos::new(1, 4)], 2);
    /// assert_eq!(broken.get(Pos::new(1, 0)), None);
    /// ```
    ///
    /// For costs over 255, or costs that depend on the move, use [`dijkstra`](crate::dijkstra).
    ///
    /// # Panics
    ///
    /// On a source off the board, on a board of billions of cells, and if a distance comes within
    /// about 500 of `u32::MAX`. That takes a path of over 16 million cells.
    ///
    /// # Cost
    ///
    /// This is Dial's algorithm, so a large cost takes no longer than a small one. As in
    /// [`distances`](Self::distances), the search looks at every cell and stops at no goal. It
    /// takes 4 bytes for each cell, and a queue.
    #[doc(alias("0-1 BFS", "01bfs", "bfs01", "zero_one_bfs"))]
    #[inline(always)]
    #[track_caller]
    pub fn weighted_distances(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        moves: &[Offset],
        cost: impl FnMut(&T) -> Option<u8>,
    ) -> BoardDistances {
        let mut distances = BoardDistances::new(self, moves, cost);
        let sources = distances.start(sources);
        let mut queue = BucketQueue::new(sources, distances.cost_bound());
        let mut found = Vec::with_capacity(SHORT_LIST);

        while let Some((distance, bucket)) = queue.nearest() {
            assert!(distance < TOO_FAR, "the board is too large for u32 distances; use dijkstra");
            let rest = bucket.len().saturating_sub(BATCH);
            let count = distances.spread(&bucket[rest..], distance, moves, &mut found);
            bucket.truncate(rest);

            for &cell in &found[..count] {
                queue.push(cell, distances.table[cell as usize]);
            }
        }
        distances
    }
}

impl BoardDistances {
    /// A table in which no cell is reached yet.
    #[inline(always)]
    #[track_caller]
    fn new<T>(grid: &Grid<T>, moves: &[Offset], mut cost: impl FnMut(&T) -> Option<u8>) -> Self {
        let numbering = Numbering::new(grid.size, moves);
        let length = grid.size.rows * numbering.stride;
        assert!(length < CLOSED as usize, "the board is too large");

        let mut entry = |cell| cost(cell).map_or(CLOSED, |cost| OPEN + u32::from(cost));
        let mut table = Vec::with_capacity(length);
        for row in grid.cells.chunks(grid.size.cols.max(1)) {
            table.extend(row.iter().map(&mut entry));
            table.resize(table.len() + numbering.stride - row.len(), CLOSED);
        }
        Self { numbering, table }
    }

    /// Gives each source the distance 0, and returns their indices.
    #[inline(always)]
    #[track_caller]
    fn start(&mut self, sources: impl IntoIterator<Item = Pos>) -> Vec<u32> {
        let mut cells = Vec::with_capacity(SHORT_LIST);
        for source in sources {
            let index = self.numbering.locate(source);
            self.table[index] = 0;
            cells.push(index as u32);
        }
        cells
    }

    /// A number that no cell's cost exceeds. It joins the bits of all costs, which is quicker than
    /// finding the largest.
    #[inline]
    fn cost_bound(&self) -> u8 {
        self.table.iter().fold(0, |bits, &entry| bits | entry.saturating_sub(OPEN)) as u8
    }

    /// Makes each of `moves` from each of `cells`, which are all at `distance`. A cell that this
    /// reaches for the first time gets its own distance, and is listed at the front of `found`.
    /// The result is the length of that list. The rest of `found` is scratch space.
    #[inline(always)]
    fn spread(
        &mut self,
        cells: &[u32],
        distance: u32,
        moves: &[Offset],
        found: &mut Vec<u32>,
    ) -> usize {
        let mut count = 0;
        // The compiler does not unroll a loop over the moves, and such a loop takes a third longer.
        // So the moves are taken four at a time, and written out below.
        for group in moves.chunks(4) {
            // The shift 0 leads to no new cell, so it fills up a short group.
            let mut shifts = [0; 4];
            for (shift, &offset) in shifts.iter_mut().zip(group) {
                *shift = self.numbering.shift(offset);
            }
            let room = count + 4 * cells.len();
            if found.len() < room {
                found.resize(room.max(SHORT_LIST), 0);
            }

            let table = &mut self.table[..];
            let found = &mut found[..];
            let mut visit = |from: u32, shift| {
                let to = (from as usize).wrapping_add_signed(shift);
                // A move over the top or the bottom edge leads out of the table.
                let Some(entry) = table.get_mut(to) else { return };
                // The entry of a new cell is `OPEN + cost`. These lines do the following without
                // a branch, which the processor would often mispredict:
                //     if is_new { *entry = distance + cost; found[count] = to; count += 1; }
                let is_new = *entry >= OPEN;
                *entry -= u32::from(is_new) * (OPEN - distance);
                found[count] = to as u32;
                count += usize::from(is_new);
            };
            for &from in cells {
                visit(from, shifts[0]);
                visit(from, shifts[1]);
                visit(from, shifts[2]);
                visit(from, shifts[3]);
            }
        }
        count
    }

    /// The least distance from any source, if `pos` is on the board and in reach.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u32> {
        let entry =
            self.numbering.size.contains(pos).then(|| self.table[self.numbering.locate(pos)]);
        entry.filter(|&entry| entry < CLOSED)
    }

    /// Each cell that is in reach, with its distance, in reading order.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos, SIDES};
    /// let map = Grid::from_rows(&[".S#."], b'#');
    /// let steps = map.distances(map.find(b'S'), &SIDES, |&cell| cell != b'#');
    /// assert!(steps.iter().eq([(Pos::new(0, 0), 1), (Pos::new(0, 1), 0)]));
    /// ```
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Pos, u32)> + '_ {
        self.numbering.size.positions().filter_map(move |pos| Some((pos, self.get(pos)?)))
    }
}

impl Index<Pos> for BoardDistances {
    type Output = u32;

    #[inline(always)]
    fn index(&self, pos: Pos) -> &u32 {
        let entry = &self.table[self.numbering.locate(pos)];
        if *entry < CLOSED {
            entry
        } else {
            &u32::MAX
        }
    }
}
