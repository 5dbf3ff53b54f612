//! What one source says about judging a problem. A source is the command line, a table in
//! `Cargo.toml`, or a problem package.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, Result};

use crate::{Checker, Comparison};

/// What one source says about judging an input. A source leaves most of the fields empty.
///
/// [`Rule`](crate::Rule) explains how the specs of all sources are combined.
#[derive(Clone, Default)]
pub struct Spec {
    /// What counts as a right answer. Only the user names this, as nothing in a package is run
    /// unasked.
    pub comparison: Option<Sourced<Comparison>>,
    /// The program that the solution talks to. Only the user names this too.
    pub interactor: Option<Sourced<Checker>>,

    /// Whether the problem judges answers with a program of its own.
    pub has_own_checker: bool,
    /// Whether the solution talks to another program.
    pub is_interactive: bool,
    /// Whether the solution is run several times for one test.
    pub is_multi_pass: bool,
    /// Whether an answer earns points, and is not just right or wrong.
    pub is_scored: bool,

    /// The flags for Kattis's output validator, such as `float_tolerance 1e-6`. A problem that has
    /// this list, even an empty one, is judged as on Kattis.
    pub validator_flags: Option<Sourced<Vec<String>>>,

    /// The solution's limit of time.
    pub time: Option<Sourced<Duration>>,
    /// The solution's limit of memory, in bytes.
    pub memory: Option<Sourced<u64>>,

    // Only a package gives the fields below.
    /// The solution's limit of output, in bytes, on standard output and standard error together.
    pub output: Option<Sourced<u64>>,
    /// The files that the judge has the solution read or write, in place of its standard streams.
    pub io_files: Vec<String>,
    /// The arguments that the solution is started with.
    pub args: Vec<String>,
    /// The points of a perfect output, if they are known. They are infinite if any score will do.
    pub full_score: Option<f64>,
    /// The most times that the solution is run for one test.
    pub most_passes: Option<usize>,
    /// The limit of time of the checker or the interactor.
    pub checker_time: Option<Duration>,
    /// Where the source code of the package's own judge is.
    pub own_checker_path: Option<PathBuf>,
}

/// A value, with the place that set it, so that a message can name the place.
#[derive(Clone, PartialEq)]
pub struct Sourced<T> {
    /// The value.
    pub value: T,
    /// The place.
    pub set_by: SetBy,
}

/// The place that set a value.
#[derive(Clone, PartialEq)]
pub enum SetBy {
    /// The command line.
    Flag,
    /// `Cargo.toml` or a file of a package, by name.
    File(String),
}

impl Spec {
    /// Combines two specs. Where both have a value, that of `self` wins.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            comparison: self.comparison.or(fallback.comparison),
            interactor: self.interactor.or(fallback.interactor),
            has_own_checker: self.has_own_checker || fallback.has_own_checker,
            is_interactive: self.is_interactive || fallback.is_interactive,
            is_multi_pass: self.is_multi_pass || fallback.is_multi_pass,
            is_scored: self.is_scored || fallback.is_scored,
            validator_flags: self.validator_flags.or(fallback.validator_flags),
            time: self.time.or(fallback.time),
            memory: self.memory.or(fallback.memory),
            output: self.output.or(fallback.output),
            io_files: if self.io_files.is_empty() { fallback.io_files } else { self.io_files },
            args: if self.args.is_empty() { fallback.args } else { self.args },
            full_score: self.full_score.or(fallback.full_score),
            most_passes: self.most_passes.or(fallback.most_passes),
            checker_time: self.checker_time.or(fallback.checker_time),
            own_checker_path: self.own_checker_path.or(fallback.own_checker_path),
        }
    }

    /// The spec that Kattis's words for a problem's `type` or `validation` describe, such as
    /// `custom interactive`.
    pub fn of_validation(words: &str) -> Result<Self> {
        let mut spec = Self::default();
        for word in words.split_whitespace() {
            match word {
                "default" | "pass-fail" => {}
                "custom" => spec.has_own_checker = true,
                "interactive" => spec.is_interactive = true,
                "multi-pass" => spec.is_multi_pass = true,
                "score" | "scoring" => spec.is_scored = true,
                _ => bail!(
                    "cannot judge `{word}`; expected custom, interactive, multi-pass or score"
                ),
            }
        }
        Ok(spec)
    }

    /// The words that [`Spec::of_validation`] reads.
    pub fn validation(&self) -> String {
        let mut words = Vec::new();
        for (word, applies) in [
            ("custom", self.has_own_checker),
            ("interactive", self.is_interactive),
            ("multi-pass", self.is_multi_pass),
            ("score", self.is_scored),
        ] {
            if applies {
                words.push(word);
            }
        }
        words.join(" ")
    }

    /// Whether the problem is judged as on Kattis, where one program, the output validator, does
    /// the work of both a checker and an interactor.
    pub fn is_judged_as_on_kattis(&self) -> bool {
        self.validator_flags.is_some()
    }

    /// What the user must know, if the judge does not use the standard streams.
    pub fn note_on_io_files(&self) -> Option<String> {
        if self.io_files.is_empty() {
            return None;
        }
        Some(format!("note: {}", advice_on_io_files(&self.io_files.join(" and "))))
    }
}

/// What to do where the judge uses `files`, such as "a.in and a.out", in place of the standard streams.
pub fn advice_on_io_files(files: &str) -> String {
    format!(
        "the judge uses {files}; the tools give only standard input and output, so open a file only \
         if it exists"
    )
}

impl SetBy {
    /// The file with this `name`.
    pub fn file(name: &str) -> Self {
        Self::File(name.into())
    }

    /// `value`, as set by this place.
    pub fn sets<T>(&self, value: T) -> Sourced<T> {
        Sourced { value, set_by: self.clone() }
    }
}

impl fmt::Display for SetBy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag => out.write_str("your flag"),
            Self::File(name) => out.write_str(name),
        }
    }
}
