//! Every released item, with no more than its released bounds. This file only ever grows.
//!
//! The compiler is the judge here: if it builds, so does a program written against a release.
//! `solver!` needs a binary, so each problem's `tests/binary.rs` holds it.

use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use devkit::{fixtures, AnsiColor, Explanation, Generator, Ink, Recipe, Solver};
use fastrand::Rng;
use gridkit::{Grid, InputError, Scanner};

const _: () = {
    const fn plain<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn value<T: Clone + Debug>() {}
    plain::<(Explanation, Ink, Solver, Generator<String>)>();
    value::<Ink>();
};

const _: usize = devkit::DEFAULT_CASES;
const _: anstyle::AnsiColor = AnsiColor::Red;
const _: fn(&Path) -> anyhow::Result<Vec<PathBuf>> = fixtures::inputs;
const _: fn(&Path) -> anyhow::Result<Vec<u8>> = fixtures::expected_output;
const _: fn(&[u8]) -> Vec<&[u8]> = fixtures::judged_lines;
const _: fn() -> Explanation = Explanation::default;
const _: [fn(&Explanation) -> String; 2] = [Explanation::plain, Explanation::for_stdout];
const _: fn(&Solver) = Solver::assert_passes_fixtures;
const _: [fn(&Solver, &str); 2] =
    [Solver::assert_accepts_every_form, Solver::assert_keeps_the_command_line];

/// Never called: generic code is checked against its bounds alone.
#[expect(dead_code)]
mod bounds {
    use super::*;

    fn in_memory<A: Display, B: Display>(
        (clean, input): (&str, &impl Display),
        once: impl FnOnce(&mut Scanner) -> Result<A, InputError>,
        solver: impl Fn(&mut Scanner) -> Result<A, InputError>,
        reference: impl Fn(&mut Scanner) -> Result<B, InputError>,
    ) -> String {
        devkit::assert_agree_on_damaged_input::<A, B>(clean, solver, reference);
        devkit::answer_of::<A>(once, input)
    }

    fn binary(
        paths: (impl AsRef<Path>, impl AsRef<Path>),
        inputs: [impl Into<Vec<u8>>; 2],
        text: &str,
    ) {
        let (solver, [first, second]) = (Solver::new(paths.0, paths.1), inputs);
        solver.assert_answers(first, text);
        solver.assert_refuses(second, text);
    }

    fn pictures(
        [first, second]: [impl ToString; 2],
        cells: Grid<Ink>,
        legend: impl IntoIterator<Item = (Ink, &'static str)>,
        explanation: &mut Explanation,
    ) -> Ink {
        explanation.paragraph(first);
        explanation.picture(cells, legend);
        Ink::new(second, AnsiColor::Red)
    }

    const fn generator<T>(
        random: fn(&mut Rng, usize) -> T,
        shapes: &'static [(&'static str, Recipe<T>)],
    ) -> Generator<T> {
        Generator { random, cap: 1_usize, shapes, full_size: 1_usize }
    }

    fn validate<T: Display>(
        read: impl FnOnce(&mut Scanner) -> Result<T, InputError>,
        is_in_statement: impl FnOnce(&T) -> bool,
    ) -> anyhow::Result<()> {
        devkit::validate::<T>(read, is_in_statement)
    }

    fn generate<T: Display>(generator: &Generator<T>) -> (T, anyhow::Result<()>) {
        (generator.case(0_u64, 0_usize, 1_usize), generator.main())
    }
}

#[test]
fn inputs_are_the_in_files_of_one_folder_in_order_of_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("below")).unwrap();
    for name in ["2.in", "10.in", "3.IN", "2.out", "below/1.in"] {
        std::fs::write(folder.path().join(name), "").unwrap();
    }
    let expected = ["10.in", "2.in"].map(|name| folder.path().join(name));
    assert_eq!(fixtures::inputs(folder.path()).unwrap(), expected);
}
