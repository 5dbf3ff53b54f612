//! `run_with_stack` and `run_with_writer`.

use std::process::ExitCode;

use gridkit::{Grid, InputError, Pos, Scanner, Size, Writer, SIDES};

use crate::{assert_guesses_the_number, run, run_in_address_space};

pub fn solve(name: &str) -> ExitCode {
    match name {
        "fill" => gridkit::run_with_stack(1024, "Fills a board.", fill_board),
        "small stack" => gridkit::run_with_stack(100, "Fills a board.", fill_board),
        _ => gridkit::run_with_writer("Guesses a number.", guess),
    }
}

fn fill_board(input: &mut Scanner) -> Result<usize, InputError> {
    fn fill(seen: &mut Grid<bool>, pos: Pos) -> usize {
        seen[pos] = true;
        let mut count = 1;
        for next in seen.size().steps(pos, &SIDES) {
            if !seen[next] {
                count += fill(seen, next);
            }
        }
        count
    }
    let side = input.read()?;
    Ok(fill(&mut Grid::filled(Size::new(side, side), false), Pos::default()))
}

fn guess(input: &mut Scanner, out: &mut Writer) -> Result<(), InputError> {
    let (mut low, mut high) = (1, input.read::<u32>()?);
    while low < high {
        let middle = (low + high) / 2;
        writeln!(out, "? {middle}");
        (low, high) = if input.read::<u8>()? == 1 { (middle + 1, high) } else { (low, middle) };
    }
    out.line(low);
    Ok(())
}

pub fn test() {
    // No ordinary stack holds this recursion.
    run("entry: fill", "1000").success().stdout("1000000\n").stderr("");
    run("entry: fill", "x").code(1).stdout("");
    if cfg!(target_os = "linux") {
        // The first limit is too low for the stack, and the second for the stack and the board.
        for limit in [256 << 10, 1_060_000] {
            run_in_address_space(limit, "entry: fill", "30").success().stdout("900\n").stderr("");
        }
        run_in_address_space(256 << 10, "entry: small stack", "400").stdout("160000\n");
    }
    assert_guesses_the_number("entry: guess");
    // What was written before an input error comes out.
    run("entry: guess", "8 1 x").code(1).stdout("? 4\n? 6\n");
}
