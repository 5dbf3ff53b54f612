//! A count, then that many 64-bit integers. Prints their sum modulo 2⁶⁴, unsigned.

use gridkit::{InputError, Scanner};

fn solve(input: &mut Scanner) -> Result<u64, InputError> {
    let (count, mut sum) = (input.read::<usize>()?, 0);
    // Short lists stay in the processor's cache.
    for done in (0..count).step_by(1000) {
        let numbers = input.list((count - done).min(1000), ..)?;
        sum = numbers.into_iter().fold(sum, u64::wrapping_add_signed);
    }
    Ok(sum)
}

fn main() -> std::process::ExitCode {
    gridkit::run("Sums integers modulo 2^64.", solve)
}
