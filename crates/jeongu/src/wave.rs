//! The corners that one end of the circuit can reach at some cost.

use std::mem::swap;

use crate::lattice::Lattice;
use crate::layout::Corner;
use crate::visit::{Progress, Visitor};

pub struct Wave<'a> {
    /// The most that any of its corners costs.
    pub level: usize,
    /// How many visits it has made.
    pub work: usize,
    lattice: &'a Lattice,
    progress: Progress,
    /// The blocks that may still spread, each with the corners it had before this level.
    front: Vec<(usize, u64)>,
    /// The part of the queue that is being visited. It is kept to save allocations.
    batch: Vec<u32>,
}

impl<'a> Wave<'a> {
    /// A wave of one corner, which has yet to follow its wires.
    pub fn new(lattice: &'a Lattice, (block, source): Corner) -> Self {
        let mut progress = Progress::new(lattice);
        progress.open[block] ^= source;
        progress.is_due[block] = true;
        progress.queue.push(block as u32);
        Self { level: 0, work: 0, lattice, progress, front: vec![(block, 0)], batch: Vec::new() }
    }

    /// Says whether it met `other`. Only a visit finds an overlap, so what a rise has gained is
    /// visited before `other` may rise too.
    pub fn advance(&mut self, other: &Wave) -> bool {
        (self.progress.queue.is_empty() && self.rise(other)) || self.follow_wires(other)
    }

    /// Visits the blocks that are waiting, but not those that they pass corners on to.
    #[inline(never)]
    fn follow_wires(&mut self, other: &Wave) -> bool {
        swap(&mut self.progress.queue, &mut self.batch);
        self.work += self.batch.len();
        let mut visitor = Visitor::new(self.lattice, &mut self.progress, &other.progress);
        self.batch.drain(..).any(|block| visitor.visit(block as usize, 0))
    }

    /// Crosses every edge that leaves the wave.
    #[inline(never)]
    fn rise(&mut self, other: &Wave) -> bool {
        let Progress { open, is_due, newcomers, .. } = &mut self.progress;
        let (open, is_due) = (&open[..], &mut is_due[..open.len()]);
        // A block that was full before the last rise has nothing more to pass on.
        self.front.retain(|&(_, reached)| reached != !0);
        self.front.extend(newcomers.drain(..).map(|block| (block as usize, 0)));
        // Note the whole front first, or a corner gained by this rise would be crossed from too.
        for (block, reached) in &mut self.front {
            (*reached, is_due[*block]) = (!open[*block], true);
        }
        (self.level, self.work) = (self.level + 1, self.work + self.front.len());
        let mut visitor = Visitor::new(self.lattice, &mut self.progress, &other.progress);
        self.front.iter().any(|&(block, reached)| visitor.visit(block, reached))
    }
}
