//! A count, then that many 64-bit integers. Prints their sum modulo 2⁶⁴, unsigned.

use gridkit::prelude::*;

fn main() {
    let (count, mut sum): (usize, u64) = (read(), 0);
    // Short lists stay in the processor's cache.
    for done in (0..count).step_by(1000) {
        sum = read_list((count - done).min(1000)).into_iter().fold(sum, u64::wrapping_add_signed);
    }
    println!("{sum}");
}
