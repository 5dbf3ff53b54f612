//! What counts as a right answer.

use std::fs;
use std::path::Path;

use anyhow::{bail, Context, Result};
use toml::de::{DeTable, DeValue};

use crate::excerpt::excerpt;
use crate::{diff, Ending, Limits, Program, Tolerance, Verdict};

/// What counts as a right answer.
#[derive(Clone)]
pub enum Standard {
    /// The expected text: line by line, or with a tolerance word by word.
    Text(Option<Tolerance>),
    /// Whatever this accepts, called as testlib's checkers are.
    Checker(Program),
}

impl Standard {
    /// The one that `[package.metadata.judge]` sets for the crate in `folder`. If its checker is
    /// an example of the crate, `build` is called with that name.
    pub fn of_crate(folder: &Path, build: impl Fn(&str) -> Result<Program>) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        let in_manifest = || format!("in [package.metadata.judge] of {}", path.display());
        let text = fs::read_to_string(&path).with_context(in_manifest)?;
        let manifest =
            DeValue::Table(DeTable::parse(&text).with_context(in_manifest)?.into_inner());
        let keys = ["package", "metadata", "judge"];
        let Some(table) = keys.iter().try_fold(&manifest, |it, key| Some(it.get(key)?.get_ref()))
        else {
            return Ok(Self::Text(None));
        };
        let entries = table.as_table().with_context(in_manifest)?.iter();
        let entries: Vec<_> = entries.map(|(key, it)| (&**key.get_ref(), it.get_ref())).collect();
        let tolerance = |text: &str| Ok(Self::Text(Some(text.parse().with_context(in_manifest)?)));
        match entries[..] {
            [] => Ok(Self::Text(None)),
            [("float-tolerance", DeValue::Float(number))] => tolerance(number.as_str()),
            [("float-tolerance", DeValue::Integer(number))] => tolerance(number.as_str()),
            [("checker", DeValue::String(checker))] => {
                let is_example = folder.join(format!("examples/{checker}.rs")).is_file();
                let program = if is_example { build(checker) } else { Program::shell(checker) };
                Ok(Self::Checker(program?.in_folder(folder)))
            }
            _ => {
                bail!("{}: expected float-tolerance = EPS or checker = \"COMMAND\"", in_manifest())
            }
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
        let checker = match self {
            Self::Checker(checker) => checker,
            Self::Text(tolerance) => {
                let diff = diff(expected, found, *tolerance);
                return Ok((
                    if diff.is_empty() { Verdict::Accepted } else { Verdict::Wrong },
                    diff,
                ));
            }
        };
        let folder = tempfile::tempdir()?;
        let [output, answer] = ["output", "answer"].map(|name| folder.path().join(name));
        fs::write(&output, found)?;
        fs::write(&answer, expected)?;
        let input = std::path::absolute(input)?;
        let check = |output: &Path| {
            checker.with_args([&input, output, &answer]).run(None, limits.for_helper())
        };

        let run = check(&output)?;
        match run.ending {
            Ending::Finished => Ok((Verdict::Accepted, String::new())),
            Ending::Crash(status) if matches!(status.code(), Some(1 | 2)) => {
                let mut why = excerpt(&[run.stderr, run.stdout].concat());
                // An interpreter also exits with these codes, for a fault in a script.
                if check(&answer)?.ending != Ending::Finished {
                    why += "    The checker refuses the expected answer too. Is it at fault?\n";
                }
                Ok((Verdict::Wrong, why))
            }
            _ => Ok((Verdict::CheckerFailed, format!("    the checker\n{}", run.describe()))),
        }
    }
}
