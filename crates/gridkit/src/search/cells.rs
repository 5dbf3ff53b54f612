//! Shortest paths between cells at cost 0 or 1, and regions as lists of cells. `dijkstra` and
//! `Grid::components` do both better, so these are hidden, and stay for the programs that use them.

use crate::{Grid, Offset, Pos, Size};

/// What a move costs in [`Size::shortest_paths`]. `true` means `One`, and `false` means `Blocked`.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// The move is free.
    Zero,
    /// The move adds 1 to the distance.
    One,
    /// The move cannot be made.
    Blocked,
}

impl From<bool> for Cost {
    fn from(is_open: bool) -> Self {
        match is_open {
            true => Cost::One,
            false => Cost::Blocked,
        }
    }
}

const UNREACHED: u32 = u32::MAX;

/// What [`Size::shortest_paths`] found.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Paths {
    /// A cell's distance, and in the low `move_bits` the index of the move that ends a shortest
    /// path to it. A source has an index past the moves. One number saves a cache miss a cell.
    marks: Grid<u32>,
    move_bits: u32,
    moves: Vec<Offset>,
}

impl Size {
    /// Searches from all `sources` at once, in O(cells × moves). `cost(from, to)` is asked only of
    /// moves that stay on the board, and returns a [`Cost`] or whether the move is open.
    ///
    /// For other states or costs, see [`bfs`](crate::bfs) and [`dijkstra`](crate::dijkstra).
    ///
    /// Panics on a source off the board, or if a distance times the number of moves nears 2³¹.
    ///
    /// ```
    /// # use gridkit::{Cost, Pos, Scanner, Size, SIDES};
    /// let (size, start, exit) = (Size::new(2, 3), Pos::new(0, 0), Pos::new(0, 2));
    /// let map = Scanner::new(".#.\n...".as_bytes()).board(size, b".#")?;
    ///
    /// let walks = size.shortest_paths([start], &SIDES, |_, to| map[to] == b'.');
    /// assert_eq!(walks.distance(exit), Some(4));
    /// assert_eq!(walks.path_to(exit).unwrap()[2], Pos::new(1, 1));
    ///
    /// let walls_broken = |_, to| if map[to] == b'#' { Cost::One } else { Cost::Zero };
    /// assert_eq!(size.shortest_paths([start], &SIDES, walls_broken).distance(exit), Some(0));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    // Inlining lets the loop over constant moves unroll.
    #[inline(always)]
    #[doc(hidden)]
    pub fn shortest_paths<C: Into<Cost>>(
        self,
        sources: impl IntoIterator<Item = Pos>,
        moves: &[Offset],
        mut cost: impl FnMut(Pos, Pos) -> C,
    ) -> Paths {
        let move_bits = usize::BITS - moves.len().leading_zeros();
        let one = 1_u32.checked_shl(move_bits).expect("too many moves");
        let mut marks = Grid::filled(self, UNREACHED);
        // Half the size of a `Pos`, as the lists grow long.
        let narrow = |pos: Pos| (pos.row as u32, pos.col as u32);
        // The cells to go on from: those at this level's distance, and those one further.
        let (mut now, mut later) = (Vec::new(), Vec::new());
        for source in sources {
            marks[source] = one - 1;
            now.push(narrow(source));
        }
        // The highest mark at this level's distance.
        let mut level = one - 1;
        while !now.is_empty() {
            assert!(one < UNREACHED - level, "the distance is too large for so many moves");
            // By cost, the highest mark that a move does not improve on. A table leaves one branch
            // that is hard to predict, where a `match` would make two.
            let bounds = [level, level + one, UNREACHED];
            let mut done = 0;
            while let Some(&(row, col)) = now.get(done) {
                done += 1;
                let from = Pos::new(row as usize, col as usize);
                let at = from.row * self.cols + from.col;
                for (index, &(down, right)) in (0..).zip(moves) {
                    let Some(to) = self.step(from, (down, right)) else { continue };
                    let mark =
                        &mut marks.cells[at.wrapping_add_signed(down * self.cols as isize + right)];
                    let cost = cost(from, to).into();
                    if *mark > bounds[cost as usize] {
                        *mark = bounds[cost as usize] - (one - 1) + index;
                        if cost == Cost::Zero { &mut now } else { &mut later }.push(narrow(to));
                    }
                }
            }
            // A cell that was put off and then reached for free comes up again, and does nothing.
            now.clear();
            std::mem::swap(&mut now, &mut later);
            level += one;
        }
        Paths { marks, move_bits, moves: moves.to_vec() }
    }

    /// The cells of each connected region, in O(cells × moves). Regions come in the reading order
    /// of their first cells. `joins(from, to)` says whether a move stays within a region, and must
    /// hold both ways between its cells. A cell that does not join itself is in none.
    ///
    /// [`Grid::components`] is faster, and takes far less memory.
    ///
    /// ```
    /// # use gridkit::{Scanner, Size, SIDES, SIDES_AND_CORNERS};
    /// let size = Size::new(2, 3);
    /// let map = Scanner::new("#..\n.##".as_bytes()).board(size, b".#")?;
    /// assert_eq!(size.regions(&SIDES_AND_CORNERS, |_, to| map[to] == b'#').len(), 1);
    ///
    /// let alike = size.regions(&SIDES, |from, to| map[from] == map[to]);
    /// assert_eq!(alike.iter().map(Vec::len).collect::<Vec<_>>(), [1, 2, 1, 2]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    #[doc(hidden)]
    pub fn regions(
        self,
        moves: &[Offset],
        mut joins: impl FnMut(Pos, Pos) -> bool,
    ) -> Vec<Vec<Pos>> {
        let mut is_free = Grid::from_fn(self, |pos| joins(pos, pos));
        let mut regions = Vec::new();
        for first in self.positions() {
            if !std::mem::take(&mut is_free[first]) {
                continue;
            }
            // The region is its own queue.
            let (mut region, mut done) = (vec![first], 0);
            while let Some(&from) = region.get(done) {
                for to in self.steps(from, moves) {
                    if is_free[to] && joins(from, to) {
                        is_free[to] = false;
                        region.push(to);
                    }
                }
                done += 1;
            }
            regions.push(region);
        }
        regions
    }
}

impl Paths {
    /// The least cost from any source, if `to` can be reached.
    pub fn distance(&self, to: Pos) -> Option<usize> {
        let mark = *self.marks.get(to)?;
        (mark != UNREACHED).then_some((mark >> self.move_bits) as usize)
    }

    /// The cells of one shortest path, from a source to `to`, with both.
    pub fn path_to(&self, to: Pos) -> Option<Vec<Pos>> {
        self.distance(to)?;
        let back = |&pos: &Pos| {
            let &(down, right) =
                self.moves.get(self.marks[pos] as usize % (1 << self.move_bits))?;
            self.marks.size().step(pos, (-down, -right))
        };
        let mut path: Vec<Pos> = std::iter::successors(Some(to), back).collect();
        path.reverse();
        Some(path)
    }
}
