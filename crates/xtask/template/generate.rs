//! Prints inputs: random ones for `cargo xtask stress`, and named ones for `cargo xtask bench`.

use fastrand::Rng;
use gridkit::Size;

fn table(rng: &mut Rng, size: Size) -> String {
    let mut row = || Vec::from_iter((0..size.cols).map(|_| rng.i32(-99..=99).to_string()));
    let rows: Vec<String> = (0..size.rows).map(|_| row().join(" ")).collect();
    format!("{} {}\n{}\n", size.rows, size.cols, rows.join("\n"))
}

fn main() -> anyhow::Result<()> {
    let generator = devkit::Generator {
        random: |rng, side| {
            let size = Size::new(rng.usize(1..=side), rng.usize(1..=side));
            table(rng, size)
        },
        cap: 30,
        shapes: &[("random", |rng, side| table(rng, Size::new(side, side)))],
        full_size: 1000,
    };
    generator.main()
}
