//! A recursion that no ordinary stack holds.

use std::process::ExitCode;

use gridkit::{Grid, Pos, Size};

fn fill(seen: &mut Grid<bool>, pos: Pos) -> usize {
    seen[pos] = true;
    let mut count = 1;
    for next in seen.neighbours(pos) {
        if !seen[next] {
            count += fill(seen, next);
        }
    }
    count
}

/// `run` reads the command line, so this test is a program, and calls itself with no argument.
fn main() -> ExitCode {
    if std::env::var_os("BE_THE_SOLVER").is_some() {
        return gridkit::run_with_stack(1024, "Fills a board.", |input| {
            let side = input.read()?;
            Ok(fill(&mut Grid::filled(Size::new(side, side), false), Pos::default()))
        });
    }
    let run = |input: &str| {
        let mut solver = assert_cmd::Command::new(std::env::current_exe().unwrap());
        solver.env("BE_THE_SOLVER", "1").write_stdin(input).assert()
    };
    if !std::env::args().any(|arg| arg == "--list") {
        run("1000").success().stdout("1000000\n").stderr("");
        run("x").code(1).stdout("");
    }
    ExitCode::SUCCESS
}
