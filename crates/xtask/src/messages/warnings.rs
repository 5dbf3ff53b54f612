//! What a user should know although the runs may have passed. It is said once, after the verdicts.

use std::cell::RefCell;

use cargokit::{Problem, Workspace};

/// A solution may print any number of different warnings.
const MOST_SHOWN: usize = 20;

/// They are printed when this is dropped, so that an error does not lose them.
#[derive(Default)]
pub struct Warnings(RefCell<Vec<Warning>>);

struct Warning {
    /// The lines that are folded into it have this in common.
    key: String,
    line: String,
    /// The first input that it came with, the latest, and how many more than one there were.
    first: String,
    latest: String,
    more: usize,
}

impl Warnings {
    /// Adds a `line` that came with `input`.
    pub fn add(&self, line: &str, input: &str) {
        self.fold(line.into(), line, input);
    }

    /// Adds the lines of a run. Those that differ only in their numbers are one warning.
    pub fn add_printed(&self, lines: &[String], input: &str) {
        for line in lines {
            self.fold(line.replace(|it: char| it.is_ascii_digit(), ""), line, input);
        }
    }

    fn fold(&self, key: String, line: &str, input: &str) {
        let all = &mut *self.0.borrow_mut();
        if let Some(known) = all.iter_mut().find(|it| it.key == key) {
            known.more += usize::from(known.latest != input && !input.is_empty());
            known.latest = input.into();
        } else if all.len() < MOST_SHOWN || key == line {
            all.push(Warning {
                key,
                line: line.into(),
                first: input.into(),
                latest: input.into(),
                more: 0,
            });
        }
    }

    /// Adds one if the problem's own code prints in two ways, whose order depends on the input.
    pub fn add_mixed_output(&self, workspace: &Workspace, problem: &Problem) {
        // Code that cannot be read this way still runs, so that is no error.
        let Ok(code) = flatten::Code::read(problem.own_roots(), workspace.root()) else { return };
        let writer = code.find(&[&["Writer", "::", "stdout"], &["run_with_writer"]]);
        let print = || code.find(&[&["println", "!"], &["print", "!"]]);
        if let Some(place) = writer.and_then(|_| print()) {
            let advice =
                "print! and println! overtake what a Writer holds; use only one of the two";
            self.add(&format!("warning: {place}: {advice}"), "");
        }
    }
}

impl Drop for Warnings {
    fn drop(&mut self) {
        for Warning { line, first, more, .. } in self.0.take() {
            match (&*first, more) {
                ("", _) => eprintln!("{line}"),
                (_, 0) => eprintln!("{line} (on {first})"),
                _ => eprintln!("{line} (on {first} and {more} more)"),
            }
        }
    }
}
