//! The corners that one end of the circuit can reach with some number of turns.

use std::mem::swap;

use crate::lattice::Lattice;
use crate::layout::Corner;
use crate::visit::{Progress, Status, Visitor};

pub struct Wave<'a> {
    lattice: &'a Lattice,
    progress: Progress,
    /// The blocks that may still spread, each with the corners it had when the last turn began.
    front: Vec<(usize, u64)>,
    /// The part of the queue that is being visited. It is kept to save allocations.
    batch: Vec<u32>,
}

impl<'a> Wave<'a> {
    /// A wave of one corner, which has yet to follow its wires.
    pub fn new(lattice: &'a Lattice, (block, source): Corner) -> Self {
        let mut progress = Progress::new(lattice);
        progress.open[block] ^= source;
        progress.status[block] = Status::Waiting;
        progress.queue.push(block as u32);
        Self { lattice, progress, front: vec![(block, 0)], batch: Vec::new() }
    }

    /// Spreads along wire as far as it leads. Says whether that met `other`, and stops if so.
    #[inline(never)]
    pub fn follow_wires(&mut self, other: &Wave) -> bool {
        while !self.progress.queue.is_empty() {
            swap(&mut self.progress.queue, &mut self.batch);
            let mut visitor = Visitor::new(self.lattice, &mut self.progress, &other.progress);
            if self.batch.drain(..).any(|block| visitor.visit(block as usize, 0)) {
                return true;
            }
        }
        false
    }

    /// Spends a turn. Says whether that met `other`, and stops if so.
    #[inline(never)]
    pub fn cross_every_edge(&mut self, other: &Wave) -> bool {
        let Progress { open, status, newcomers, .. } = &mut self.progress;
        let (open, status) = (&open[..], &mut status[..open.len()]);
        // A block that was full before the last turn has nothing more to pass on.
        self.front.retain(|&(_, reached)| reached != !0);
        self.front.extend(newcomers.drain(..).map(|block| (block as usize, 0)));
        // Note the whole front first, or a corner gained by this turn would be crossed from too.
        for (block, reached) in &mut self.front {
            (*reached, status[*block]) = (!open[*block], Status::Waiting);
        }
        let mut visitor = Visitor::new(self.lattice, &mut self.progress, &other.progress);
        self.front.iter().any(|&(block, reached)| visitor.visit(block, reached))
    }
}
