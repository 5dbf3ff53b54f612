//! A count, then that many 64-bit integers. Prints their sum modulo 2⁶⁴, unsigned.

use gridkit::prelude::*;

/// The numbers are read this many at a time, as a short list stays in the processor's cache.
const BATCH: usize = 1000;

fn main() {
    let count: usize = read();
    let mut sum = 0_u64;
    for done in (0..count).step_by(BATCH) {
        for number in read_list::<i64>(BATCH.min(count - done)) {
            sum = sum.wrapping_add_signed(number);
        }
    }
    println!("{sum}");
}
