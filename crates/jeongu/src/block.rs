//! 8 × 8 even corners in one word: bit `8y + x`, where x grows east and y grows south.
//!
//! ```text
//!             north
//!         0  1  ..  7
//! west    8  9  .. 15    east
//!        56 57  .. 63
//!             south
//! ```

const EAST_SIDE: u64 = 0x8080_8080_8080_8080;

/// The corners of a block from which a wire runs to the next corner.
#[derive(Clone, Copy, Default)]
pub struct Wires {
    pub east: u64,
    pub south: u64,
}

impl Wires {
    pub const EVERYWHERE: Self = Self { east: !0, south: !0 };

    /// `corners`, and those one wire away within the block.
    #[inline(always)]
    pub fn spread(self, corners: u64) -> u64 {
        let east = self.east & !EAST_SIDE;
        corners
            | ((corners & east) << 1)
            | ((corners >> 1) & east)
            | ((corners & self.south) << 8)
            | ((corners >> 8) & self.south)
    }

    /// All that wire joins to `corners` within the block.
    #[inline(always)]
    pub fn flood(self, mut corners: u64) -> u64 {
        loop {
            let further = self.spread(corners);
            if further == corners {
                return corners;
            }
            corners = further;
        }
    }
}

// Where `corners` land in the neighbouring block: those on its side cross, the rest drop out.

pub fn step_east(corners: u64) -> u64 {
    (corners & EAST_SIDE) >> 7
}

pub fn step_west(corners: u64) -> u64 {
    (corners << 7) & EAST_SIDE
}

pub fn step_south(corners: u64) -> u64 {
    corners >> 56
}

pub fn step_north(corners: u64) -> u64 {
    corners << 56
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flood_matches_following_one_wire_at_a_time() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let wires = Wires { east: rng.u64(..), south: rng.u64(..) };
            let source = 1 << rng.u32(..64);
            let east = (0..64).filter(|bit| bit % 8 < 7 && (wires.east >> bit) & 1 == 1);
            let south = (0..56).filter(|bit| (wires.south >> bit) & 1 == 1);
            let ends: Vec<u64> =
                east.map(|bit| 0b11 << bit).chain(south.map(|bit| 0x101 << bit)).collect();
            let mut joined = source;
            while let Some(wire) = ends.iter().find(|&wire| (wire & joined).count_ones() == 1) {
                joined |= wire;
            }
            assert_eq!(wires.flood(source), joined);
        }
    }
}
