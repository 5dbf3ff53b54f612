//! Prints inputs for `stress` and `bench`. Change `print_input` to fit the problem.

/// The size of the last case of `stress`.
const SMALL: u64 = 30;

/// The size of the input for `bench`.
const LARGE: u64 = 1000;

/// Prints a valid input, for any `size` from 1 up.
fn print_input(rng: &mut Rng, size: i64) {
    let rows = rng.range((size + 1) / 2, size);
    let cols = rng.range(1, size);
    println!("{rows} {cols}");
    for _ in 0..rows {
        let row: Vec<String> = (0..cols).map(|_| rng.range(-99, 99).to_string()).collect();
        println!("{}", row.join(" "));
    }
}

/// The tools pass `case SEED INDEX COUNT`, or `shapes`, or `shape NAME [SIZE]`.
fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if args == ["shapes"] {
        println!("random");
        return;
    }

    let mut rng = Rng { state: 1 };
    let numbers: Vec<u64> = args.iter().filter_map(|arg| arg.parse().ok()).collect();
    let size = match numbers[..] {
        [seed, index, count] => {
            rng.state = seed.rotate_left(32) ^ index;
            1 + index * SMALL / count
        }
        [size] => size,
        _ => LARGE,
    };
    print_input(&mut rng, size as i64);
}

/// The random generator SplitMix64, which gives the same numbers for the same first state.
struct Rng {
    state: u64,
}

impl Rng {
    /// A number in `low..=high`.
    fn range(&mut self, low: i64, high: i64) -> i64 {
        let count = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add((u128::from(self.bits()) % count) as i64)
    }

    fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ (bits >> 31)
    }
}
