//! Runs a solver for a test, as a function or as an executable.

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use cargokit::{Profile, Settings, Workspace};
use gridkit::{InputError, Scanner};
use judgekit::{pairs, Program, Rule, Spec, Verdict};

/// This is long enough for any machine. It serves only to turn a hang into a failure.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(30);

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

/// A problem's binary and its pairs. Its methods are assertions: they panic on a failure.
pub struct Solver {
    pub(crate) binary: PathBuf,
    pub(crate) fixtures: PathBuf,
}

impl Solver {
    /// Takes the paths of the executable and of the folder of pairs. In a problem's own tests,
    /// [`solver!`] fills in both.
    pub fn new(binary: impl AsRef<Path>, fixtures: impl AsRef<Path>) -> Self {
        Self { binary: binary.as_ref().into(), fixtures: fixtures.as_ref().into() }
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.binary);
        command.timeout(TIME_LIMIT);
        command
    }

    /// Asserts that there is at least one pair, and that `cargo xtask check` would pass each. This
    /// method finds the same pairs as that command, and uses the same rule and limits.
    pub fn assert_passes_fixtures(&self) {
        let found = pairs::find(&self.fixtures).unwrap();
        for (path, reason) in found.skipped {
            // `eprintln!` would be captured, and never seen if the test passes.
            let _ = writeln!(io::stderr(), "warning: {} {reason}", path.display());
        }
        assert!(!found.pairs.is_empty(), "found no pair in {}", self.fixtures.display());

        let problem = self.binary.file_stem().unwrap_or_default().to_string_lossy();
        let solver = Program::from(self.binary.clone());
        let rules = Rule::for_pairs(&spec_of(&problem).unwrap(), &found.pairs, TIME_LIMIT).unwrap();

        for (pair, rule) in found.pairs.iter().zip(rules) {
            let judgement = pair.judge(&solver, &rule).unwrap();
            let verdict = judgement.finding.verdict;
            assert!(
                verdict == Verdict::Accepted,
                "{} on {}\n{}",
                verdict.word(),
                pair.input.display(),
                judgement.details(false)
            );
        }
    }

    /// Asserts that `input` gets the line `answer`, and nothing on standard error.
    #[track_caller]
    pub fn assert_answers(&self, input: impl Into<Vec<u8>>, answer: &str) {
        let run = self.command().write_stdin(input).assert();
        run.success().stdout(format!("{answer}\n")).stderr("");
    }

    /// Asserts that `input` gets exit code 1, no output, and the one line `error: {message}`.
    #[track_caller]
    pub fn assert_refuses(&self, input: impl Into<Vec<u8>>, message: &str) {
        let run = self.command().write_stdin(input).assert();
        run.code(1).stdout("").stderr(format!("error: {message}\n"));
    }
}

/// How `problem` is judged, in the crate whose tests Cargo is running.
fn spec_of(problem: &str) -> anyhow::Result<Spec> {
    let Some(folder) = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from) else {
        return Ok(Spec::default());
    };
    let mut workspace = Workspace::find(None)?;
    // `cargo test` has built the crate's examples in this way already.
    workspace.helper_profile = Profile::Test;
    workspace
        .spec(&Settings::default(), workspace.placeholder_for_settings(&folder, problem).as_ref())
}
