//! Free movement up and down within one word.

/// Spreads `seeds` over the runs of `open` bits that hold them. `seeds` must lie within `open`.
///
/// ```text
/// open    0111011101
/// seeds   0010000001
/// result  0111000001
/// ```
#[inline(always)]
pub fn flood_column(seeds: u64, open: u64) -> u64 {
    if ((seeds << 1) | (seeds >> 1)) & (open ^ seeds) == 0 {
        return seeds;
    }
    // Adding a seed sends a carry to the high end of its run.
    let higher = (open.wrapping_add(seeds) ^ open) & open;

    // Nothing carries the other way, so the seeds spread there in jumps of 1, 2, 4 and so on. Before
    // each jump, bit `i` of `landings` is set if the bits `i..i + jump` are all open.
    let mut lower = seeds;
    let mut landings = open;
    for jump in [1, 2, 4, 8, 16, 32] {
        // Where walls are many, runs are short and three jumps are enough.
        if jump == 8 && (lower >> 1) & (open ^ lower) == 0 {
            break;
        }
        lower |= (lower >> jump) & landings;
        landings &= landings >> jump;
    }
    higher | lower
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_spreading_one_bit_at_a_time() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let mut sparse = || (0..rng.u32(1..8)).fold(u64::MAX, |bits, _| bits & rng.u64(..));
            let open = !sparse();
            let seeds = sparse() & open;
            let plain = (0..64).fold(seeds, |bits, _| (bits | (bits << 1) | (bits >> 1)) & open);
            assert_eq!(flood_column(seeds, open), plain, "{seeds:#b} in {open:#b}");
        }
    }
}
