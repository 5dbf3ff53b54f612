//! `run_with_stack` and `run_with_writer`.

use std::process::ExitCode;

use gridkit::{Grid, InputError, Pos, Scanner, Size, Writer, SIDES};
use libtest_mimic::Trial;

#[cfg(target_os = "linux")]
use crate::launch::run_in_address_space;
use crate::launch::{assert_guesses_the_number, run};

pub fn solve(name: &str) -> ExitCode {
    match name {
        "fill" => gridkit::run_with_stack(1024, "Fills a board.", fill_board),
        "small stack" => gridkit::run_with_stack(100, "Fills a board.", fill_board),
        "guess" => gridkit::run_with_writer("Guesses a number.", guess),
        _ => panic!("there is no solution {name:?}"),
    }
}

/// Reads the side of a square board, and counts its cells with one recursive call for each.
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

/// Plays the game of `assert_guesses_the_number` by binary search.
fn guess(input: &mut Scanner, out: &mut Writer) -> Result<(), InputError> {
    let mut low = 1;
    let mut high: u32 = input.read()?;
    while low < high {
        let middle = (low + high) / 2;
        writeln!(out, "? {middle}");
        if input.read::<u8>()? == 1 {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    out.line(low);
    Ok(())
}

pub fn tests() -> Vec<Trial> {
    tests![
        a_large_stack_holds_a_million_calls,
        refused_input_on_a_large_stack_exits_with_1,
        #[cfg(target_os = "linux")]
        the_main_stack_serves_if_the_address_space_is_too_small,
        #[cfg(target_os = "linux")]
        a_stack_that_fits_the_address_space_is_used,
        a_writer_is_flushed_before_each_read,
        output_before_refused_input_comes_out,
    ]
}

fn a_large_stack_holds_a_million_calls() {
    run("entry: fill", "1000").success().stdout("1000000\n").stderr("");
}

fn refused_input_on_a_large_stack_exits_with_1() {
    run("entry: fill", "x").code(1).stdout("");
}

#[cfg(target_os = "linux")]
fn the_main_stack_serves_if_the_address_space_is_too_small() {
    // The first limit is too low for the stack, and the second for the stack and the board.
    for kibibytes in [256 << 10, 1_060_000] {
        run_in_address_space(kibibytes, "entry: fill", "30").success().stdout("900\n").stderr("");
    }
}

#[cfg(target_os = "linux")]
fn a_stack_that_fits_the_address_space_is_used() {
    run_in_address_space(256 << 10, "entry: small stack", "400").stdout("160000\n");
}

fn a_writer_is_flushed_before_each_read() {
    assert_guesses_the_number("entry: guess");
}

fn output_before_refused_input_comes_out() {
    run("entry: guess", "8 1 x").code(1).stdout("? 4\n? 6\n");
}
