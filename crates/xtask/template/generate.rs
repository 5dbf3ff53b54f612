//! Prints inputs for `stress` and `bench`. Change `print_input` to fit the problem.

/// The size of the last case of `stress`, and that of the input for `bench`.
const SMALL: u64 = 30;
const LARGE: u64 = 1000;

/// Prints a valid input, for any `size` from 1 up.
fn print_input(rng: &mut Rng, size: i64) {
    let (rows, cols) = (rng.range((size + 1) / 2, size), rng.range(1, size));
    println!("{rows} {cols}");
    for _ in 0..rows {
        let row: Vec<String> = (0..cols).map(|_| rng.range(-99, 99).to_string()).collect();
        println!("{}", row.join(" "));
    }
}

/// The tools call it with `case SEED INDEX COUNT`, with `shapes`, or with `shape NAME`.
fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let numbers: Vec<u64> = args.iter().filter_map(|arg| arg.parse().ok()).collect();
    let (seed, size) = match numbers[..] {
        [seed, index, count] => (seed.rotate_left(32) ^ index, 1 + index * SMALL / count),
        _ if args == ["shapes"] => return println!("random"),
        [size] => (1, size),
        _ => (1, LARGE),
    };
    print_input(&mut Rng(seed), size as i64);
}

/// SplitMix64, which gives the same numbers for the same seed.
struct Rng(u64);

impl Rng {
    /// A number from `low` to `high`, with both.
    fn range(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        let count = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add((u128::from(bits ^ (bits >> 31)) % count) as i64)
    }
}
