//! 8 × 8 live corners in one word: bit `8y + x`, where x grows east and y grows south.
//!
//! East is down the board's `\` diagonal and south is down its `/`, so on the board a block is a
//! diamond, and corner (x, y) lies `x + y` rows below its top and `x - y` columns to the right:
//!
//! ```text
//!               0
//!    south    8   1    east
//!          16   9   2
//!         .    .  .    .
//! ```

pub const WEST_SIDE: u64 = 0x0101_0101_0101_0101;
pub const EAST_SIDE: u64 = WEST_SIDE << 7;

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

/// Cuts four blocks, one below another, out of 64 rows of 15 columns. Their tops are in the middle
/// column, 16 rows apart.
pub fn cut_diamonds(columns: &[u64]) -> [u64; 4] {
    let columns = &columns[..15];
    let pairs =
        [lines::<0>(columns), lines::<2>(columns), lines::<4>(columns), lines::<6>(columns)];
    let block = |i: u32| {
        pairs.iter().rev().fold(0, |block, pair| (block << 16) | ((pair >> (16 * i)) & 0xFFFF))
    };
    [block(0), block(1), block(2), block(3)]
}

/// The corners with y = `Y` or `Y + 1`, as 16 bits for each of four blocks.
#[inline(always)]
fn lines<const Y: usize>(columns: &[u64]) -> u64 {
    const TOPS: u64 = 0x0001_0001_0001_0001;
    let (mut upper, mut lower) = (0, 0);
    for x in 0..8 {
        upper |= columns[7 + x - Y] & (TOPS << (x + Y));
        lower |= columns[6 + x - Y] & (TOPS << (x + Y + 1));
    }
    (upper >> Y) | (lower << (7 - Y))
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

    #[test]
    fn diamonds_match_the_drawing() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let columns = [(); 15].map(|()| rng.u64(..));
            let blocks = cut_diamonds(&columns);
            for (index, x, y) in itertools::iproduct!(0..4, 0..8, 0..8) {
                let on_board = columns[7 + x - y] >> (16 * index + x + y);
                assert_eq!((blocks[index] >> (8 * y + x)) & 1, on_board & 1);
            }
        }
    }
}
