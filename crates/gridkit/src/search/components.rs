//! Connected components, by union-find over the runs of cells that are joined within a row.

use std::convert::TryFrom;

use super::mask::{ones, window, Mask};
use crate::{Grid, Offset, Pos};

/// The connected regions of a board, as [`Grid::components`] finds them. They are numbered from
/// 0, in the reading order of their first cells.
#[derive(Clone, Debug)]
pub struct Components {
    mask: Mask,
    /// A bit for the first cell of each run, and the number of runs that start before each word.
    starts: Vec<u64>,
    runs_before: Vec<u32>,
    /// For each run, first its parent in the union-find forest, and at the end its region.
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
        let has_runs = mask.shifts.contains(&1);
        let (mut runs, length) = (0, mask.words.len());
        let (mut starts, mut runs_before) =
            (Vec::with_capacity(length), Vec::with_capacity(length));
        for (word, cells) in mask.words.iter().enumerate() {
            starts.push(if has_runs { cells & !links(word, 1) } else { *cells });
            runs_before.push(u32::try_from(runs).expect("the board has too many runs"));
            runs += starts[word].count_ones() as usize;
        }

        let mut labels: Vec<u32> = (0..runs as u32).collect();
        let run_of = |bit| run_of(&starts, &runs_before, bit);
        for word in (0..mask.words.len()).filter(|&word| mask.words[word] != 0) {
            for shift in mask.shifts.iter().filter(|&&it| it > 1).map(|&it| it as usize) {
                let links = links(word, shift);
                // A link adds nothing if the one before it joins the same two runs.
                let repeats = (links << 1) & !starts[word] & !window(&starts, 64 * word - shift);
                for bit in ones(links & !repeats).map(|index| 64 * word + index) {
                    unite(&mut labels, run_of(bit), run_of(bit - shift));
                }
            }
        }

        // A parent comes before its children, so it has its region by the time that they ask.
        let mut count = 0;
        for run in 0..runs {
            let parent = labels[run] as usize;
            labels[run] = count as u32;
            labels[run] = labels[parent];
            count += usize::from(parent == run);
        }
        Self { mask, starts, runs_before, labels, count }
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of cells in each region.
    pub fn sizes(&self) -> Vec<usize> {
        let (mut sizes, mut runs) = (vec![0; self.count], 0);
        for (&cells, &starts) in self.mask.words.iter().zip(&self.starts) {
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
        belongs.then(|| self.labels[run_of(&self.starts, &self.runs_before, bit)] as usize)
    }
}

/// The run of a cell is the last one to start at or before its `bit`.
#[inline(always)]
fn run_of(starts: &[u64], runs_before: &[u32], bit: usize) -> usize {
    (runs_before[bit / 64] + (starts[bit / 64] << (63 - bit % 64)).count_ones()) as usize - 1
}

/// Rem's algorithm. It climbs from both runs at once, and hangs the later branch on the earlier.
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
