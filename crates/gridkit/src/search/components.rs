//! The connected regions of a board.
//!
//! A *run* is a stretch of cells within a row, each joined to the one before it. Bit operations on
//! a [`Mask`] find the runs, 64 cells at a time. A union-find then joins the runs that some other
//! move links, and each of its trees is a region.
//!
//! ```text
//! cells       runs        regions
//! ##.#..#     00.1..2     00.0..1
//! .###..#     .333..4     .000..1
//! ```

use super::mask::{ones, window, Mask};
use crate::{Grid, Offset, Pos};

/// The connected regions of a board, as [`Grid::components`] finds them. They are numbered from
/// 0, in the reading order of their first cells.
#[derive(Clone, Debug)]
pub struct Components {
    mask: Mask,
    runs: Runs,
    /// The region of each run.
    labels: Vec<u32>,
    count: usize,
}

impl<T> Grid<T> {
    /// The regions of the cells that `belongs` accepts, in which each of `moves` joins two cells.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos, SIDES, SIDES_AND_CORNERS};
    /// let map = Grid::from_rows(&["#..", ".##"], b'.');
    /// assert_eq!(map.components(&SIDES_AND_CORNERS, |&cell| cell == b'#').count(), 1);
    ///
    /// let islands = map.components(&SIDES, |&cell| cell == b'#');
    /// assert_eq!(islands.sizes(), [1, 2]);
    /// assert_eq!(islands.label(Pos::new(1, 2)), Some(1));
    /// assert_eq!(islands.label(Pos::new(1, 0)), None);
    /// ```
    ///
    /// # Panics
    ///
    /// Unless the reverse of each move is among the moves too.
    ///
    /// # Cost
    ///
    /// About O(cells × moves) at worst, and a few bytes a cell. Most steps take 64 cells at once.
    #[inline]
    #[track_caller]
    pub fn components(&self, moves: &[Offset], belongs: impl FnMut(&T) -> bool) -> Components {
        Components::new(Mask::new(self, moves, belongs), moves, |_, pairs| pairs.bits)
    }

    /// Like [`components`](Self::components), but a move joins two cells only if `joins` accepts
    /// their positions. `joins` is asked once for each pair, with the earlier cell first. A cell that
    /// belongs and joins nothing is a region of its own.
    ///
    /// ```
    /// # use gridkit::{Grid, SIDES};
    /// let people = Grid::from_rows(&[[10_u32, 40, 100], [10, 70, 200]], 0);
    /// let joins = |a, b| (20..=50).contains(&u32::abs_diff(people[a], people[b]));
    /// assert_eq!(people.components_by(&SIDES, |_| true, joins).sizes(), [3, 1, 1, 1]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn components_by(
        &self,
        moves: &[Offset],
        belongs: impl FnMut(&T) -> bool,
        mut joins: impl FnMut(Pos, Pos) -> bool,
    ) -> Components {
        Components::new(Mask::new(self, moves, belongs), moves, |mask, pairs| {
            let mut joined = 0;
            for index in ones(pairs.bits) {
                let later = pairs.first + index;
                let is_joined = joins(mask.pos_of(later - pairs.shift), mask.pos_of(later));
                joined |= u64::from(is_joined) << index;
            }
            joined
        })
    }
}

/// Up to 64 pairs of cells that both belong, and that are one move apart.
struct Pairs {
    /// Bit `i` is set if a pair has its later cell at bit `first + i` of the mask.
    bits: u64,
    first: usize,
    /// How many bits the earlier cell of each pair lies before the later one.
    shift: usize,
}

impl Components {
    /// `keep_joined` returns the bits of those pairs whose cells are joined.
    #[inline(always)]
    #[track_caller]
    fn new(mask: Mask, moves: &[Offset], mut keep_joined: impl FnMut(&Mask, Pairs) -> u64) -> Self {
        let is_reversible = |&(down, right): &Offset| moves.contains(&(-down, -right));
        assert!(moves.iter().all(is_reversible), "a move's reverse is not among the moves");

        let mut links = |word: usize, shift: usize| {
            let cells = mask.words[word];
            if cells == 0 {
                return 0;
            }
            // A word that has cells lies beyond the margin, so the subtraction cannot overflow.
            let first = 64 * word;
            let bits = cells & window(&mask.words, first - shift);
            keep_joined(&mask, Pairs { bits, first, shift })
        };
        let runs = Runs::new(&mask, &mut links);
        let mut labels = runs.join(&mask, links);
        let count = number_the_trees(&mut labels);
        Self { mask, runs, labels, count }
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of cells in each region.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        let mut runs_begun = 0;
        for (&cells, &starts) in self.mask.words.iter().zip(&self.runs.starts) {
            for index in ones(cells) {
                runs_begun += (starts >> index) as usize & 1;
                sizes[self.labels[runs_begun - 1] as usize] += 1;
            }
        }
        sizes
    }

    /// The region of the cell, if it belongs to one.
    ///
    /// # Panics
    ///
    /// On a position off the board.
    #[track_caller]
    pub fn label(&self, pos: Pos) -> Option<usize> {
        let bit = self.mask.bit_of(pos);
        let belongs = (self.mask.words[bit / 64] >> (bit % 64)) & 1 == 1;
        belongs.then(|| self.labels[self.runs.at(bit)] as usize)
    }
}

/// The runs of a mask, numbered in reading order.
#[derive(Clone, Debug)]
struct Runs {
    /// A bit for the first cell of each run.
    starts: Vec<u64>,
    /// For each word, the number of runs that start in the words before it.
    before: Vec<u32>,
    count: u32,
}

// In these methods, `links(word, shift)` has a bit for each cell of that word that is joined to the
// cell `shift` bits before it.
impl Runs {
    #[inline(always)]
    fn new(mask: &Mask, mut links: impl FnMut(usize, usize) -> u64) -> Self {
        let joins_sideways = mask.shifts.contains(&1);
        let mut starts = Vec::with_capacity(mask.words.len());
        let mut before = Vec::with_capacity(mask.words.len());
        let mut count = 0_u32;
        for (word, cells) in mask.words.iter().enumerate() {
            starts.push(if joins_sideways { cells & !links(word, 1) } else { *cells });
            before.push(count);
            count = count.checked_add(starts[word].count_ones()).expect("too many runs");
        }
        Self { starts, before, count }
    }

    /// The run of the cell at `bit`, which is the last run to start at or before that bit.
    #[inline(always)]
    fn at(&self, bit: usize) -> usize {
        let within_word = (self.starts[bit / 64] << (63 - bit % 64)).count_ones();
        (self.before[bit / 64] + within_word) as usize - 1
    }

    /// The parent of each run, in a forest that has a tree for each region.
    #[inline(always)]
    fn join(&self, mask: &Mask, mut links: impl FnMut(usize, usize) -> u64) -> Vec<u32> {
        let mut parents: Vec<u32> = (0..self.count).collect();
        for word in (0..mask.words.len()).filter(|&word| mask.words[word] != 0) {
            // The shift 1 has made the runs, and a negative shift is the reverse of another.
            for &shift in mask.shifts.iter().filter(|&&shift| shift > 1) {
                let shift = shift as usize;
                let links = links(word, shift);

                // Two links side by side join the same two runs, unless a new run starts between.
                let starts = self.starts[word] | window(&self.starts, 64 * word - shift);
                let repeats = (links << 1) & !starts;
                for index in ones(links & !repeats) {
                    let bit = 64 * word + index;
                    unite(&mut parents, self.at(bit), self.at(bit - shift));
                }
            }
        }
        parents
    }
}

/// Replaces the parent of each run by the number of its tree, and returns the number of trees.
fn number_the_trees(parents: &mut [u32]) -> usize {
    let mut count = 0;
    for run in 0..parents.len() {
        // Each run copies its parent's number, which is ready because a parent comes before its
        // children. A root is its own parent, so it copies the new number. This needs no branch.
        let parent = parents[run] as usize;
        parents[run] = count as u32;
        parents[run] = parents[parent];
        count += usize::from(parent == run);
    }
    count
}

/// Joins the trees of two runs by Rem's algorithm. Each step takes the run whose parent has the
/// larger index, points it at the other run's parent, and goes on from its old parent.
///
/// So a parent always comes before its children, as `number_the_trees` needs. `UnionFind` joins by
/// size, and cannot promise that.
#[inline(always)]
fn unite(parents: &mut [u32], mut run: usize, mut other: usize) {
    while parents[run] != parents[other] {
        if parents[run] < parents[other] {
            std::mem::swap(&mut run, &mut other);
        }
        let old_parent = parents[run] as usize;
        parents[run] = parents[other];
        run = old_parent;
    }
}
