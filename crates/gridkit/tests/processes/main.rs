//! Tests of whole solutions as processes: their output, their messages and their exit codes.
//!
//! The package `gridkit` runs these tests on the full form, and `gridkit-lean` on the lean form.
//!
//! This one program is both the tests and the solutions. A test starts the program again, with the
//! name of a solution in the variable `SOLUTION`. A solution needs the command line and standard
//! output to itself, so the program has its own `main`, and `libtest_mimic` is its harness.

#[cfg(feature = "lean")]
extern crate gridkit_lean as gridkit;

/// Makes a test of each function. A function that is missing from its module's list is never
/// called, and the compiler warns of that.
macro_rules! tests {
    ($($(#[$condition:meta])? $test:ident,)*) => {
        vec![$($(#[$condition])? crate::trial(module_path!(), stringify!($test), $test)),*]
    };
}

mod entry_points;
mod launch;
mod output;
mod prelude;
mod searches;

use std::env;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

const IS_FULL: bool = cfg!(not(feature = "lean"));

fn main() -> ExitCode {
    if let Ok(solution) = env::var("SOLUTION") {
        return solve(&solution);
    }

    let mut tests = entry_points::tests();
    tests.extend(output::tests());
    tests.extend(prelude::tests());
    tests.extend(searches::tests());
    libtest_mimic::run(&Arguments::from_args(), tests).exit_code()
}

/// Runs the solution that is named as "MODULE: NAME".
fn solve(solution: &str) -> ExitCode {
    match solution.split_once(": ") {
        Some(("entry", name)) => return entry_points::solve(name),
        Some(("output", name)) => output::solve(name),
        Some(("prelude", name)) => prelude::solve(name),
        Some(("search", name)) => searches::solve(name),
        _ => panic!("there is no solution {solution:?}"),
    }
    ExitCode::SUCCESS
}

/// A test that fails if `test` panics. It is named as Rust's own harness would name it.
fn trial(module_path: &str, name: &str, test: fn()) -> Trial {
    let (_program, module) = module_path.split_once("::").unwrap();
    Trial::test(format!("{module}::{name}"), move || {
        test();
        Ok(())
    })
}
