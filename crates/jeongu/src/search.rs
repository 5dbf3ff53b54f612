//! The 0-1 BFS from one end of the circuit.

use std::mem::swap;

use crate::lattice::Lattice;
use crate::layout::Corner;
use crate::visit::{Progress, Visitor};

pub struct Search<'a> {
    /// The most that any corner of this search costs.
    pub level: usize,
    /// How many visits to blocks this search has made, as a measure of its work.
    pub visits: usize,
    lattice: &'a Lattice,
    progress: Progress,
    frontier: Vec<FrontierBlock>,
    /// The part of the queue that is being visited. It is kept to save allocations.
    batch: Vec<u32>,
}

/// A block from which the search may still spread.
struct FrontierBlock {
    block: usize,
    /// The corners that the block had before this level.
    reached: u64,
}

impl<'a> Search<'a> {
    /// Starts with one corner, whose wires are not yet followed.
    pub fn new(lattice: &'a Lattice, Corner { block, bit }: Corner) -> Self {
        let mut progress = Progress::new(lattice);
        progress.open[block] ^= bit;
        progress.is_due[block] = true;
        progress.queue.push(block as u32);
        Self {
            level: 0,
            visits: 0,
            lattice,
            progress,
            frontier: vec![FrontierBlock { block, reached: 0 }],
            batch: Vec::new(),
        }
    }

    /// Starts the next level if no block is waiting, and then visits the waiting blocks. Returns whether
    /// this search has met `other`.
    ///
    /// A shared corner is noticed only when its block is visited. With a return between the two steps,
    /// `other` could raise its level after an unnoticed meeting, and the sum would be too high.
    pub fn advance(&mut self, other: &Search) -> bool {
        (self.progress.queue.is_empty() && self.next_level(other)) || self.follow_wires(other)
    }

    /// Visits the blocks that are waiting, but not those that they pass corners on to.
    #[inline(never)]
    fn follow_wires(&mut self, other: &Search) -> bool {
        swap(&mut self.progress.queue, &mut self.batch);
        self.visits += self.batch.len();
        let mut visitor = Visitor::new(self.lattice, &mut self.progress, &other.progress);
        self.batch.drain(..).any(|block| visitor.visit(block as usize, 0))
    }

    /// Crosses every edge that leaves the corners reached so far.
    #[inline(never)]
    fn next_level(&mut self, other: &Search) -> bool {
        let Progress { open, is_due, new_blocks, .. } = &mut self.progress;
        // As slices of one length, these two share a bounds check.
        let open = &open[..];
        let is_due = &mut is_due[..open.len()];

        // A block that was full before the last level has nothing more to pass on.
        self.frontier.retain(|entry| entry.reached != !0);
        let new_entry = |block: u32| FrontierBlock { block: block as usize, reached: 0 };
        self.frontier.extend(new_blocks.drain(..).map(new_entry));

        // The whole frontier is noted first, so that no path crosses two edges in one level.
        for entry in &mut self.frontier {
            entry.reached = !open[entry.block];
            is_due[entry.block] = true;
        }
        self.level += 1;
        self.visits += self.frontier.len();

        let mut visitor = Visitor::new(self.lattice, &mut self.progress, &other.progress);
        self.frontier.iter().any(|entry| visitor.visit(entry.block, entry.reached))
    }
}
