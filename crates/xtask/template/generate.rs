//! Prints inputs: random ones for `cargo xtask stress`, and named ones for `cargo xtask bench`.

use fastrand::Rng;
use gridkit::{Grid, Size};

fn board(rng: &mut Rng, size: Size) -> String {
    let share_of_walls = rng.f64();
    let map = Grid::from_fn(size, |_| if rng.f64() < share_of_walls { '#' } else { '.' });
    format!("{} {}\n{map}", size.rows, size.cols)
}

fn main() -> anyhow::Result<()> {
    let generator = devkit::Generator {
        random: |rng, side| {
            let size = Size::new(rng.usize(1..=side), rng.usize(1..=side));
            board(rng, size)
        },
        cap: 30,
        shapes: &[("random", |rng, side| board(rng, Size::new(side, side)))],
        full_size: 1000,
    };
    generator.main()
}
