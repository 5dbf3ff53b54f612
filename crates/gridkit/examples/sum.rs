//! A count, then that many 64-bit integers. Prints their sum modulo 2⁶⁴, unsigned.

use gridkit::{InputError, Scanner};

fn solve(input: &mut Scanner) -> Result<u64, InputError> {
    let mut sum = 0_u64;
    for _ in 0..input.read::<usize>()? {
        sum = sum.wrapping_add_signed(input.read()?);
    }
    Ok(sum)
}

fn main() -> std::process::ExitCode {
    gridkit::run("Sums integers modulo 2^64.", solve)
}
