//! Programs that give a verdict, in the two conventions for calling them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use crate::excerpt::excerpt;
use crate::{Ending, Limits, Outcome, Program, Verdict};

/// A program that judges an output, or that talks to a solution and judges that.
#[derive(Clone)]
pub enum Checker {
    /// It is called with INPUT, OUTPUT and ANSWER, and exits 0 to accept.
    Testlib(Program),
    /// It is called with INPUT, ANSWER, FEEDBACK_DIR and these flags, and exits 42 to accept.
    Kattis(Program, Vec<String>),
}

/// A checker with its arguments, and a folder for the files that they name.
pub(crate) struct Call {
    pub program: Program,
    pub output: PathBuf,
    folder: TempDir,
}

impl Checker {
    /// The verdict on `output`, and unless it is accepted, why.
    pub(crate) fn check(
        &self,
        input: &Path,
        output: &[u8],
        answer: &[u8],
        limits: Limits,
    ) -> Result<(Verdict, String)> {
        let call = self.call(input, output, Some(answer))?;
        let stdin = matches!(self, Self::Kattis(..)).then_some(&*call.output);
        Ok(self.verdict("checker", &call, call.program.run(stdin, limits.for_helper())?))
    }

    pub(crate) fn call(&self, input: &Path, output: &[u8], answer: Option<&[u8]>) -> Result<Call> {
        let (folder, input) = (tempfile::tempdir()?, std::path::absolute(input)?);
        // Validators append a file's name to the last path, so it must end in a separator.
        let [output_file, answer_file, feedback] =
            ["output", "answer", ""].map(|name| folder.path().join(name));
        fs::write(&output_file, output)?;
        fs::write(&answer_file, answer.unwrap_or_default())?;
        let program = match self {
            Self::Testlib(it) => {
                it.with_args([&input, &output_file]).with_args(answer.map(|_| answer_file))
            }
            Self::Kattis(it, flags) => {
                it.with_args([input, answer_file, feedback]).with_args(flags)
            }
        };
        Ok(Call { program, output: output_file, folder })
    }

    pub(crate) fn accepts(&self, ending: Ending) -> bool {
        matches!((self, ending.code()), (Self::Testlib(_), Some(0)) | (Self::Kattis(..), Some(42)))
    }

    /// What the `run` of a `call` means. A message speaks of the program by its `role`.
    pub(crate) fn verdict(&self, role: &str, call: &Call, run: Outcome) -> (Verdict, String) {
        let message = fs::read(call.folder.path().join("judgemessage.txt")).unwrap_or_default();
        let who = match (self, run.ending.code()) {
            _ if self.accepts(run.ending) => return (Verdict::Accepted, String::new()),
            // testlib's 1 is a wrong answer, 2 a wrong format, and 7 a part of the points.
            (Self::Testlib(_), Some(1 | 2 | 7)) | (Self::Kattis(..), Some(43)) => {
                return (Verdict::Wrong, excerpt(&[message, run.stderr, run.stdout].concat()));
            }
            (Self::Testlib(_), _) => role,
            (Self::Kattis(..), _) => "validator did not exit 42 or 43",
        };
        (Verdict::CheckerFailed, format!("    the {who}\n{}{}", run.describe(), excerpt(&message)))
    }
}
