//! Connected components, by union-find over the runs of cells that are joined within a row.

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
    /// assert_eq!((islands.label(Pos::new(1, 2)), islands.label(Pos::new(1, 0))), (Some(1), None));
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
        Components::new(Mask::new(self, moves, belongs), moves, |_, _, _, pairs| pairs)
    }

    /// Like [`components`](Self::components), but a move joins two cells only if `joins` accepts
    /// their positions. It is asked once for each pair, with the earlier cell first. A cell that
    /// belongs and joins nothing is a region of its own.
    ///
    /// ```
    /// # use gridkit::{Grid, SIDES};
    /// let people = Grid::from_rows(&[[10_u32, 40, 100], [10, 70, 200]], 0);
    /// let is_open = |a, b| (20..=50).contains(&u32::abs_diff(people[a], people[b]));
    /// assert_eq!(people.components_by(&SIDES, |_| true, is_open).sizes(), [3, 1, 1, 1]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn components_by(
        &self,
        moves: &[Offset],
        belongs: impl FnMut(&T) -> bool,
        mut joins: impl FnMut(Pos, Pos) -> bool,
    ) -> Components {
        Components::new(Mask::new(self, moves, belongs), moves, |mask, first, shift, pairs| {
            ones(pairs).fold(0, |links, index| {
                let (earlier, later) = (first + index - shift, first + index);
                links | (u64::from(joins(mask.pos_of(earlier), mask.pos_of(later))) << index)
            })
        })
    }
}

impl Components {
    /// `links(mask, first, shift, pairs)` keeps the `pairs` that are joined. Bit `i` stands for the
    /// cell at bit `first + i` of the mask, paired with the cell `shift` bits before it.
    #[inline(always)]
    #[track_caller]
    fn new(
        mask: Mask,
        moves: &[Offset],
        mut links: impl FnMut(&Mask, usize, usize, u64) -> u64,
    ) -> Self {
        let is_reversible = |it: &Offset| moves.contains(&(-it.0, -it.1));
        assert!(moves.iter().all(is_reversible), "a move's reverse is not among the moves");
        let mut links = |word: usize, shift: usize| match mask.words[word] {
            0 => 0,
            cells => {
                // The board starts after a margin, so a word that has cells is at least that far.
                let pairs = cells & window(&mask.words, 64 * word - shift);
                links(&mask, 64 * word, shift, pairs)
            }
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
        let (mut sizes, mut runs) = (vec![0; self.count], 0);
        for (&cells, &starts) in self.mask.words.iter().zip(&self.runs.starts) {
            for index in ones(cells) {
                runs += (starts >> index) as usize & 1;
                sizes[self.labels[runs - 1] as usize] += 1;
            }
        }
        sizes
    }

    /// The region of the cell, if it belongs to one.
    ///
    /// # Panics
    ///
    /// Off the board.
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
    /// The number of runs that start before each word, and in all.
    before: Vec<u32>,
    count: u32,
}

// Here `links(word, shift)` has a bit for each cell of that word that is joined to the cell `shift`
// bits before it.
impl Runs {
    #[inline(always)]
    fn new(mask: &Mask, mut links: impl FnMut(usize, usize) -> u64) -> Self {
        let (joins_sideways, length) = (mask.shifts.contains(&1), mask.words.len());
        let (mut starts, mut before) = (Vec::with_capacity(length), Vec::with_capacity(length));
        let mut count = 0_u32;
        for (word, cells) in mask.words.iter().enumerate() {
            starts.push(if joins_sideways { cells & !links(word, 1) } else { *cells });
            before.push(count);
            count = count.checked_add(starts[word].count_ones()).expect("too many runs");
        }
        Self { starts, before, count }
    }

    /// The run of a cell is the last one to start at or before its `bit`.
    #[inline(always)]
    fn at(&self, bit: usize) -> usize {
        let within_word = (self.starts[bit / 64] << (63 - bit % 64)).count_ones();
        (self.before[bit / 64] + within_word) as usize - 1
    }

    /// The parent of each run, in a forest that has a tree for each region.
    #[inline(always)]
    fn join(&self, mask: &Mask, mut links: impl FnMut(usize, usize) -> u64) -> Vec<u32> {
        let (mut parents, starts) = ((0..self.count).collect::<Vec<_>>(), &self.starts);
        for word in (0..mask.words.len()).filter(|&word| mask.words[word] != 0) {
            for shift in mask.shifts.iter().filter(|&&it| it > 1).map(|&it| it as usize) {
                let links = links(word, shift);
                // A link adds nothing if the one before it joins the same two runs.
                let repeats = (links << 1) & !starts[word] & !window(starts, 64 * word - shift);
                for bit in ones(links & !repeats).map(|index| 64 * word + index) {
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
    // A parent comes before its children, so it has its number by the time that they ask.
    for run in 0..parents.len() {
        let parent = parents[run] as usize;
        parents[run] = count as u32;
        parents[run] = parents[parent];
        count += usize::from(parent == run);
    }
    count
}

/// Rem's algorithm. It climbs from both runs at once, and hangs the later branch on the earlier.
/// `UnionFind` joins by size, so a parent there may come after its child. The trees could then not
/// be numbered in place and in one pass.
#[inline(always)]
fn unite(parents: &mut [u32], mut a: usize, mut b: usize) {
    while parents[a] != parents[b] {
        if parents[a] < parents[b] {
            std::mem::swap(&mut a, &mut b);
        }
        let next = parents[a] as usize;
        parents[a] = parents[b];
        a = next;
    }
}
