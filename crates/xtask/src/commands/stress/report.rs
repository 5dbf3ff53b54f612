//! Shows the small input that `stress` ends with, and the commands that put it to use.

use std::io::{stdout, Write};
use std::path::Path;

use anyhow::Result;
use judgekit::{Ending, Outcome, Program};

use super::minimize::{minimize, Counterexample};
use crate::letters;
use crate::messages::shell::{self, argument};
use crate::programs::helper::Helper;
use crate::programs::side_by_side::SideBySide;

/// An input of more bytes is saved, but not printed.
const LARGEST_SHOWN: usize = 4000;

/// Makes the `first` counterexample as small as it can, prints the result, and saves it under a name
/// that starts with `file_stem`. The file `scratch` may be overwritten.
pub fn show_small_input(
    programs: &SideBySide,
    first: Counterexample,
    file_stem: &str,
    scratch: &Path,
) -> Result<()> {
    let mut out = stdout();
    let small = match minimize(programs, &first, scratch)? {
        Some(small) => {
            if programs.validator.is_none() {
                write!(
                    out,
                    "\nNothing has checked the next input against the statement, \
                     as there is no validator."
                )?;
            }
            writeln!(out, "\nShrunk from {} to {} bytes:", first.input.len(), small.input.len())?;
            small
        }
        None => {
            writeln!(out, "\nNo smaller input was found:")?;
            first
        }
    };

    let text = String::from_utf8_lossy(&small.input);
    if text.len() <= LARGEST_SHOWN {
        writeln!(out, "{}", text.trim_end())?;
    } else {
        writeln!(out, "(too long to show)")?;
    }
    write!(out, "\n{}", programs.describe(&small.difference))?;

    let saved = match programs.save(&format!("{file_stem}-small.in"), &small.input) {
        Ok(saved) => saved,
        Err(error) => {
            writeln!(out, "small input: not saved: {error:#}")?;
            return Ok(());
        }
    };
    writeln!(out, "small input: {}", saved.display())?;
    if Helper::Explain.is_in(programs.problem) {
        let problem = letters::name_to_type(programs.workspace, programs.problem);
        writeln!(out, "explain: {} explain {problem} {}", shell::xtask(), argument(&saved))?;
    }
    show_how_to_keep(programs, &saved, small.difference.theirs, file_stem)
}

/// Prints the command that copies the saved `input` and its answer to the problem's test data.
fn show_how_to_keep(
    programs: &SideBySide,
    input: &Path,
    rival_run: Outcome,
    file_stem: &str,
) -> Result<()> {
    // The answer must not come from the solver that it will test. The reference is the most trusted
    // program, so it is asked even if it was not the rival.
    let mut answerer = programs.rival_name.as_str();
    let mut run = rival_run;
    if !programs.rival_is_reference && Helper::Reference.is_in(programs.problem) {
        let reference: Program = Helper::Reference.build(programs.workspace, programs.problem)?;
        let [_, rival_limits] = programs.limits;
        answerer = "the reference";
        run = reference.run(Some(input), rival_limits)?;
    }

    let test_data = programs.workspace.pairs_of(programs.problem);
    if run.ending == Ending::Finished {
        let answer = programs.save(&format!("{file_stem}-small.out"), &run.stdout)?;
        let copy = shell::copy(&[input, &answer], &test_data);
        writeln!(stdout(), "keep, if {answerer} is right: {copy}")?;
    } else {
        let copy = shell::copy(&[input], &test_data);
        writeln!(stdout(), "keep, and write its .out yourself: {copy}")?;
    }
    Ok(())
}
