//! One step of a search: flood a block, and pass on what leaves it.

use crate::block::{step_east, step_north, step_south, step_west, Wires};
use crate::lattice::Lattice;
use crate::layout::Layout;

/// How far a search has come.
pub struct Progress {
    /// The corners of each block that are not yet reached.
    pub open: Vec<u64>,
    /// Whether a visit to each block is already due.
    pub is_due: Vec<bool>,
    /// The blocks that gained corners from a neighbour, with no visit due.
    pub queue: Vec<u32>,
    /// The blocks first touched at this level.
    pub new_blocks: Vec<u32>,
}

impl Progress {
    pub fn new(lattice: &Lattice) -> Self {
        Self {
            open: lattice.is_margin.iter().map(|&margin| if margin { 0 } else { !0 }).collect(),
            is_due: vec![false; lattice.wires.len()],
            queue: Vec::new(),
            new_blocks: Vec::new(),
        }
    }
}

/// All that a visit touches. As slices of one length, the parts share their bounds checks.
pub struct Visitor<'a> {
    layout: Layout,
    wires: &'a [Wires],
    their_open: &'a [u64],
    open: &'a mut [u64],
    is_due: &'a mut [bool],
    queue: &'a mut Vec<u32>,
    new_blocks: &'a mut Vec<u32>,
}

impl<'a> Visitor<'a> {
    #[inline(always)]
    pub fn new(lattice: &'a Lattice, ours: &'a mut Progress, theirs: &'a Progress) -> Self {
        let blocks = lattice.wires.len();
        Self {
            layout: lattice.layout,
            wires: &lattice.wires,
            their_open: &theirs.open[..blocks],
            open: &mut ours.open[..blocks],
            is_due: &mut ours.is_due[..blocks],
            queue: &mut ours.queue,
            new_blocks: &mut ours.new_blocks,
        }
    }

    /// The corners in `may_turn` may cross any one edge, and the rest need a wire. Says whether the
    /// block now holds a corner of the other search.
    #[inline(always)]
    pub fn visit(&mut self, block: usize, may_turn: u64) -> bool {
        let [east, south, west, north] = self.layout.neighbours(block, self.wires.len());
        let own = self.wires[block];
        let reached = own.flood(!self.open[block] | Wires::EVERYWHERE.spread(may_turn));
        if reached & !self.their_open[block] != 0 {
            return true;
        }
        self.open[block] = !reached;
        self.is_due[block] = false;

        self.enter(east, step_east(may_turn | (reached & own.east)));
        self.enter(south, step_south(may_turn | (reached & own.south)));
        // A wire belongs to the corner at its west or north end, so these two are the neighbours'.
        self.enter(west, step_west(may_turn) | (step_west(reached) & self.wires[west].east));
        self.enter(north, step_north(may_turn) | (step_north(reached) & self.wires[north].south));
        false
    }

    /// Adds `corners` to a neighbouring `block`, and queues that block if any of them is new.
    #[inline(always)]
    fn enter(&mut self, block: usize, corners: u64) {
        if self.open[block] & corners == 0 {
            return;
        }
        if !std::mem::replace(&mut self.is_due[block], true) {
            self.queue.push(block as u32);
            if self.open[block] == !0 {
                self.new_blocks.push(block as u32);
            }
        }
        self.open[block] &= !corners;
    }
}
