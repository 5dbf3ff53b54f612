//! Collects what the user should know even though the runs may have passed. Each warning is printed
//! once, after the verdicts, however many inputs caused it.

use std::cell::RefCell;

use cargokit::{Problem, Workspace};

/// A solution may print any number of different warnings, so only this many of them are kept.
const MOST_PRINTED_BY_SOLUTION: usize = 20;

/// The warnings so far. They are printed when this value is dropped, so an error cannot lose them.
#[derive(Default)]
pub struct Warnings {
    collected: RefCell<Vec<Warning>>,
}

struct Warning {
    /// Lines that have the same key count as one warning.
    key: String,
    /// The first of those lines.
    line: String,
    /// The name of the input that first caused the warning. It is empty if no input did.
    first_input: String,
    /// The name of the input that last caused the warning, so that no input is counted twice.
    latest_input: String,
    /// How many inputs besides the first caused the warning.
    further_inputs: usize,
}

impl Warnings {
    /// Adds a `line` of the tools' own, caused by the input named `input`, which may be empty.
    pub fn add(&self, line: &str, input: &str) {
        self.add_with_key(line.into(), line, input, usize::MAX);
    }

    /// Adds the `lines` that a solution printed. Lines that differ only in their numbers count as
    /// one warning.
    pub fn add_printed(&self, lines: &[String], input: &str) {
        for line in lines {
            let without_numbers = line.replace(|symbol: char| symbol.is_ascii_digit(), "");
            self.add_with_key(without_numbers, line, input, MOST_PRINTED_BY_SOLUTION);
        }
    }

    /// A line with a new `key` is left out if there are `most` warnings already.
    fn add_with_key(&self, key: String, line: &str, input: &str, most: usize) {
        let mut collected = self.collected.borrow_mut();
        if let Some(known) = collected.iter_mut().find(|warning| warning.key == key) {
            if !input.is_empty() && known.latest_input != input {
                known.further_inputs += 1;
            }
            known.latest_input = input.into();
            return;
        }

        if collected.len() < most {
            collected.push(Warning {
                key,
                line: line.into(),
                first_input: input.into(),
                latest_input: input.into(),
                further_inputs: 0,
            });
        }
    }

    /// Adds a warning if the solution prints both with gridkit's `Writer` and with `print!`. The
    /// order of its output then depends on when the writer's buffer fills.
    pub fn add_mixed_output(&self, workspace: &Workspace, problem: &Problem) {
        // Code that cannot be parsed here may still build and run, so a failure is no error.
        let Ok(code) = flatten::Code::read(problem.own_roots(), workspace.root()) else { return };
        if code.find(&[&["Writer", "::", "stdout"], &["run_with_writer"]]).is_none() {
            return;
        }

        if let Some(place) = code.find(&[&["println", "!"], &["print", "!"]]) {
            let advice =
                "print! and println! overtake what a Writer holds; use only one of the two";
            self.add(&format!("warning: {place}: {advice}"), "");
        }
    }
}

impl Drop for Warnings {
    fn drop(&mut self) {
        for Warning { line, first_input, further_inputs, .. } in self.collected.take() {
            if first_input.is_empty() {
                eprintln!("{line}");
            } else if further_inputs == 0 {
                eprintln!("{line} (on {first_input})");
            } else {
                eprintln!("{line} (on {first_input} and {further_inputs} more)");
            }
        }
    }
}
