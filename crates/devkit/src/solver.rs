//! Runs a solver under test.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use gridkit::{InputError, Scanner};
use predicates::prelude::*;

use crate::fixtures::{expected_output, inputs, judged_lines};

/// Long enough for any machine. It only turns a hang into a failure.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

/// What `solve` answers to a valid `input`, with no process started.
pub fn answer_of<Answer: Display>(
    solve: impl FnOnce(&mut Scanner) -> Result<Answer, InputError>,
    input: &impl Display,
) -> String {
    let text = input.to_string();
    let answer = solve(&mut Scanner::new(text.as_bytes()));
    answer.unwrap_or_else(|error| panic!("{error}, in:\n{text}")).to_string()
}

/// The [`Solver`] of the crate whose integration test this is.
#[macro_export]
macro_rules! solver {
    () => {
        $crate::Solver::new(
            env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))),
            concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/", env!("CARGO_PKG_NAME")),
        )
    };
}

/// A problem's binary and its fixtures. Its methods are assertions: they panic on a failure.
pub struct Solver {
    pub(crate) binary: PathBuf,
    pub(crate) fixtures: PathBuf,
}

impl Solver {
    /// Usually called through [`solver!`].
    pub fn new(binary: impl AsRef<Path>, fixtures: impl AsRef<Path>) -> Self {
        Self { binary: binary.as_ref().into(), fixtures: fixtures.as_ref().into() }
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.binary);
        command.timeout(PATIENCE);
        command
    }

    /// There is at least one pair, and each gets its expected output.
    pub fn assert_passes_fixtures(&self) {
        let inputs = inputs(&self.fixtures).unwrap();
        assert!(!inputs.is_empty(), "no .in file in {}", self.fixtures.display());
        for input in inputs {
            let expected = expected_output(&input).unwrap();
            let matches = |output: &[u8]| judged_lines(output) == judged_lines(&expected);
            self.command()
                .write_stdin(fs::read(&input).unwrap())
                .assert()
                .append_context("pair", input.display().to_string())
                .append_context("expected", String::from_utf8_lossy(&expected).into_owned())
                .success()
                .stdout(predicate::function(matches));
        }
    }

    /// `input` gets the line `answer`, and nothing on standard error.
    #[track_caller]
    pub fn assert_answers(&self, input: impl Into<Vec<u8>>, answer: &str) {
        let run = self.command().write_stdin(input).assert();
        run.success().stdout(format!("{answer}\n")).stderr("");
    }

    /// `input` gets exit code 1, no output, and the one line `error: {message}`.
    #[track_caller]
    pub fn assert_refuses(&self, input: impl Into<Vec<u8>>, message: &str) {
        let run = self.command().write_stdin(input).assert();
        run.code(1).stdout("").stderr(format!("error: {message}\n"));
    }
}
