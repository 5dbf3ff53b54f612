//! One step of a wave: flood a block, and pass on what leaves it.

use crate::block::{Wires, EAST_SIDE, WEST_SIDE};
use crate::lattice::Lattice;
use crate::layout::Layout;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Untouched,
    /// A visit is already due.
    Waiting,
    Visited,
}

/// How far a wave has come.
pub struct Progress {
    /// The corners of each block that are not yet reached.
    pub open: Vec<u64>,
    pub status: Vec<Status>,
    /// The blocks that gained corners from a neighbour, with no visit due.
    pub queue: Vec<u32>,
    /// The blocks first touched since the last turn began.
    pub newcomers: Vec<u32>,
}

impl Progress {
    pub fn new(lattice: &Lattice) -> Self {
        Self {
            open: lattice.is_margin.iter().map(|&margin| if margin { 0 } else { !0 }).collect(),
            status: vec![Status::Untouched; lattice.wires.len()],
            queue: Vec::new(),
            newcomers: Vec::new(),
        }
    }
}

/// All that a visit touches. As slices of one length, the parts share their bounds checks.
pub struct Visitor<'a> {
    layout: Layout,
    wires: &'a [Wires],
    their_open: &'a [u64],
    open: &'a mut [u64],
    status: &'a mut [Status],
    queue: &'a mut Vec<u32>,
    newcomers: &'a mut Vec<u32>,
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
            status: &mut ours.status[..blocks],
            queue: &mut ours.queue,
            newcomers: &mut ours.newcomers,
        }
    }

    /// The corners in `turning` may cross any one edge, and the rest need a wire. Says whether the
    /// block now holds a corner of the other wave.
    #[inline(always)]
    pub fn visit(&mut self, block: usize, turning: u64) -> bool {
        let [east, south, west, north] = self.layout.neighbours(block, self.wires.len());
        let own = self.wires[block];
        let reached = own.flood(!self.open[block] | Wires::EVERYWHERE.spread(turning));
        if reached & !self.their_open[block] != 0 {
            return true;
        }
        self.open[block] = !reached;
        self.status[block] = Status::Visited;

        let leaving = |wired: u64| turning | (reached & wired);
        self.enter(east, (leaving(own.east) & EAST_SIDE) >> 7);
        self.enter(south, leaving(own.south) >> 56);
        self.enter(west, (leaving(self.wires[west].east >> 7) & WEST_SIDE) << 7);
        self.enter(north, leaving(self.wires[north].south >> 56) << 56);
        false
    }

    #[inline(always)]
    fn enter(&mut self, block: usize, corners: u64) {
        if self.open[block] & corners == 0 {
            return;
        }
        self.open[block] &= !corners;
        match self.status[block] {
            Status::Waiting => return,
            Status::Untouched => self.newcomers.push(block as u32),
            Status::Visited => {}
        }
        self.status[block] = Status::Waiting;
        self.queue.push(block as u32);
    }
}
