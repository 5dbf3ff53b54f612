//! The corners that one end of the circuit can reach with some number of turns.

use crate::block::{Wires, EAST_SIDE, WEST_SIDE};
use crate::lattice::Lattice;
use crate::layout::Corner;

pub struct Wave<'a> {
    lattice: &'a Lattice,
    /// The corners of each block that are not yet reached.
    open: Vec<u64>,
    marks: Vec<Marks>,
    /// The blocks with new corners that are not yet flooded.
    queue: Vec<u32>,
    /// The blocks with new corners since the last turn.
    front: Vec<u32>,
    /// Working space, kept to save allocations.
    batch: Vec<u32>,
    reached: Vec<u64>,
}

/// Which lists a block is on.
#[derive(Clone, Copy, Default)]
struct Marks {
    in_queue: bool,
    in_front: bool,
}

impl<'a> Wave<'a> {
    /// A wave of one corner, which has yet to follow its wires.
    pub fn new(lattice: &'a Lattice, (block, source): Corner) -> Self {
        let mut wave = Self {
            lattice,
            open: lattice.is_margin.iter().map(|&margin| if margin { 0 } else { !0 }).collect(),
            marks: vec![Marks::default(); lattice.wires.len()],
            queue: Vec::new(),
            front: Vec::new(),
            batch: Vec::new(),
            reached: Vec::new(),
        };
        Gains::new(&mut wave.open, &mut wave.marks, &mut wave.queue).add(block, source);
        wave
    }

    /// Spreads along wire as far as it leads. Says whether that met `other`, and stops if so.
    #[inline(never)]
    pub fn follow_wires_to(&mut self, other: &Wave) -> bool {
        let blocks = self.open.len();
        let (wires, their_open) = (&self.lattice.wires[..blocks], &other.open[..blocks]);
        let layout = self.lattice.layout;
        let mut gains = Gains::new(&mut self.open, &mut self.marks, &mut self.queue);
        while !gains.queue.is_empty() {
            std::mem::swap(gains.queue, &mut self.batch);
            for block in self.batch.drain(..).map(|block| block as usize) {
                let [east, south, west, north] = layout.neighbours(block, blocks);
                let own = wires[block];
                let reached = own.flood(!gains.open[block]);
                if reached & !their_open[block] != 0 {
                    return true;
                }
                gains.open[block] = !reached;
                if !gains.marks[block].in_front {
                    self.front.push(block as u32);
                }
                gains.marks[block] = Marks { in_queue: false, in_front: true };

                gains.add(east, (reached & own.east & EAST_SIDE) >> 7);
                gains.add(south, (reached & own.south) >> 56);
                gains.add(west, ((reached & WEST_SIDE) << 7) & wires[west].east);
                gains.add(north, (reached << 56) & wires[north].south);
            }
        }
        false
    }

    /// Crosses every edge that leaves the wave, wire or not.
    #[inline(never)]
    pub fn turn_tiles(&mut self) {
        let (blocks, layout) = (self.open.len(), self.lattice.layout);
        let mut gains = Gains::new(&mut self.open, &mut self.marks, &mut self.queue);
        // Note the front first, or a corner gained by this turn would be crossed from as well.
        self.reached.extend(self.front.iter().map(|&block| !gains.open[block as usize]));
        for (&block, &reached) in self.front.iter().zip(&self.reached) {
            let block = block as usize;
            let [east, south, west, north] = layout.neighbours(block, blocks);
            gains.marks[block].in_front = false;
            gains.add(block, Wires::EVERYWHERE.spread(reached));
            gains.add(east, (reached & EAST_SIDE) >> 7);
            gains.add(south, reached >> 56);
            gains.add(west, (reached & WEST_SIDE) << 7);
            gains.add(north, reached << 56);
        }
        self.front.clear();
        self.reached.clear();
    }
}

/// The parts of a wave that change when it gains corners. As slices of one length, they stay in
/// registers and share their bounds checks.
struct Gains<'a> {
    open: &'a mut [u64],
    marks: &'a mut [Marks],
    queue: &'a mut Vec<u32>,
}

impl<'a> Gains<'a> {
    fn new(open: &'a mut [u64], marks: &'a mut [Marks], queue: &'a mut Vec<u32>) -> Self {
        Self { marks: &mut marks[..open.len()], open, queue }
    }

    #[inline(always)]
    fn add(&mut self, block: usize, corners: u64) {
        if self.open[block] & corners != 0 {
            self.open[block] &= !corners;
            if !self.marks[block].in_queue {
                self.marks[block].in_queue = true;
                self.queue.push(block as u32);
            }
        }
    }
}
