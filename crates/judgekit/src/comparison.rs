//! What counts as a right answer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use crate::diff::diff;
use crate::excerpt::excerpt;
use crate::{Ending, Limits, Program, Settings, Tolerance, Verdict};

/// What counts as a right answer.
#[derive(Clone)]
pub enum Comparison {
    /// The expected text: line by line, or with a tolerance word by word.
    Text(Option<Tolerance>),
    /// Whatever this accepts, called as testlib's checkers are.
    Checker(Program),
    /// Whatever this accepts, called as the output validators of Kattis are.
    OutputValidator(Program),
}

impl Comparison {
    /// The one that `[package.metadata.judge]` sets for the crate in `folder`, or that its subtable
    /// for `problem` does. If that names an example of the crate, `build` is called with the name.
    pub fn of_crate(
        folder: &Path,
        problem: &str,
        build: impl Fn(&str) -> Result<Program>,
    ) -> Result<Self> {
        let settings = Settings::of_crate(folder, problem)?;
        let program = |name: &str| {
            let is_example = folder.join(format!("examples/{name}.rs")).is_file();
            if is_example { build(name) } else { Program::shell(name) }
                .map(|it| it.in_folder(folder))
        };
        match (settings.checker, settings.output_validator) {
            (Some(name), _) => program(&name).map(Self::Checker),
            (_, Some(name)) => program(&name).map(Self::OutputValidator),
            _ => Ok(Self::Text(settings.tolerance)),
        }
    }

    /// The verdict on the output `found` for `input`, and unless it is accepted, why.
    pub fn compare(
        &self,
        input: &Path,
        found: &[u8],
        expected: &[u8],
        limits: Limits,
    ) -> Result<(Verdict, String)> {
        let check = |output| match self {
            Self::Checker(it) => run_checker(it, input, output, expected, limits),
            Self::OutputValidator(it) => run_validator(it, input, output, expected, limits),
            Self::Text(tolerance) => {
                let diff = diff(expected, output, *tolerance);
                Ok((if diff.is_empty() { Verdict::Accepted } else { Verdict::Wrong }, diff))
            }
        };
        let (verdict, mut why) = check(found)?;
        // An interpreter exits with the code of a wrong answer when its script has a fault.
        if verdict == Verdict::Wrong && check(expected)?.0 != Verdict::Accepted {
            why += "    The checker refuses the expected answer too. Is it at fault?\n";
        }
        Ok((verdict, why))
    }
}

/// A new folder with the output and the answer, and the paths of the input and of those two.
fn prepare(input: &Path, output: &[u8], answer: &[u8]) -> Result<(TempDir, [PathBuf; 3])> {
    let folder = tempfile::tempdir()?;
    let paths =
        [std::path::absolute(input)?, folder.path().join("output"), folder.path().join("answer")];
    fs::write(&paths[1], output)?;
    fs::write(&paths[2], answer)?;
    Ok((folder, paths))
}

fn run_checker(
    checker: &Program,
    input: &Path,
    output: &[u8],
    answer: &[u8],
    limits: Limits,
) -> Result<(Verdict, String)> {
    let (_folder, paths) = prepare(input, output, answer)?;
    let run = checker.with_args(paths).run(None, limits.for_helper())?;
    Ok(match run.ending {
        Ending::Finished => (Verdict::Accepted, String::new()),
        // testlib's 1 is a wrong answer, 2 a wrong format, and 7 a part of the points.
        Ending::Crash(status) if matches!(status.code(), Some(1 | 2 | 7)) => {
            (Verdict::Wrong, excerpt(&[run.stderr, run.stdout].concat()))
        }
        _ => (Verdict::CheckerFailed, format!("    the checker\n{}", run.describe())),
    })
}

fn run_validator(
    validator: &Program,
    input: &Path,
    output: &[u8],
    answer: &[u8],
    limits: Limits,
) -> Result<(Verdict, String)> {
    let (folder, [input, output, answer]) = prepare(input, output, answer)?;
    // Validators append a file's name to this path, so it must end in a separator.
    let feedback = folder.path().join("");
    let validator = validator.with_args([&input, &answer, &feedback]);
    let run = validator.run(Some(&output), limits.for_helper())?;
    let message = fs::read(feedback.join("judgemessage.txt")).unwrap_or_default();
    Ok(match run.ending {
        Ending::Crash(status) if status.code() == Some(42) => (Verdict::Accepted, String::new()),
        Ending::Crash(status) if status.code() == Some(43) => {
            (Verdict::Wrong, excerpt(&[message, run.stderr, run.stdout].concat()))
        }
        _ => {
            let (run, message) = (run.describe(), excerpt(&message));
            (
                Verdict::CheckerFailed,
                format!("    the validator did not exit 42 or 43\n{run}{message}"),
            )
        }
    })
}
