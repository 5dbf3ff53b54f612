//! What `check` prints: a line for each input, and the totals at the end.

use std::io::Write;

use anstream::stdout;
use anstyle::AnsiColor;
use anyhow::Result;
use judgekit::{Judgement, Outcome, Rule, Verdict};

use crate::messages::warnings::Warnings;

const MEBIBYTE: f64 = (1 << 20) as f64;

/// A standard error of fewer bytes than this is sure to be shown whole for a lone input.
const SHORT_STDERR: usize = 200;

/// Prints the verdicts as they come, and counts them.
pub struct Report<'a> {
    /// What the user is told after the totals.
    pub warnings: &'a Warnings,
    passed: usize,
    failed: usize,
    unjudged: usize,
    /// The names of the problems that could not be run.
    broken_problems: Vec<String>,
    /// Whether the whole check has just one input, of which more is shown.
    is_only_input: bool,
    /// The `rule:` and `limits:` lines of the previous input, which are not repeated.
    shown_rule: Vec<String>,
}

impl<'a> Report<'a> {
    pub fn new(warnings: &'a Warnings) -> Self {
        Self {
            warnings,
            passed: 0,
            failed: 0,
            unjudged: 0,
            broken_problems: Vec::new(),
            is_only_input: false,
            shown_rule: Vec::new(),
        }
    }

    pub fn start_problem(&mut self, has_the_only_input: bool) {
        self.is_only_input = has_the_only_input;
        self.shown_rule.clear();
    }

    pub fn add_broken_problem(&mut self, name: &str, error: &anyhow::Error) {
        eprintln!("error: {error:#}");
        self.broken_problems.push(name.into());
    }

    /// Prints the verdict on the input `name`, after any line of its `rule` that is new.
    pub fn print(&mut self, name: &str, rule: &Rule, mut judgement: Judgement) -> Result<()> {
        for line in rule.lines.iter().filter(|line| !self.shown_rule.contains(line)) {
            writeln!(stdout(), "{line}")?;
        }
        self.shown_rule.clone_from(&rule.lines);

        // Many pairs may get the same advice, so it is said once, after the totals.
        if let Some(advice) = judgement.finding.advice.take() {
            self.warnings.add(&format!("note: {advice}"), "");
        }

        let verdict = judgement.finding.verdict;
        let style = colour_of(verdict).on_default();
        let word = verdict.word();
        let usage = judgement.run.as_ref().map_or(String::new(), time_and_memory);
        let score = match &judgement.finding.score {
            Some(score) => format!("  score {score}"),
            None => String::new(),
        };
        let details = judgement.details(self.is_only_input);
        write!(stdout(), "{style}{word:12}{style:#} {usage:>21}  {name}{score}\n{details}")?;

        if let (Verdict::Accepted, Some(run)) = (verdict, &judgement.run) {
            let was_stderr_shown = self.is_only_input && run.stderr.len() < SHORT_STDERR;
            if !was_stderr_shown {
                self.warnings.add_printed(&run.warnings, name);
            }
        }
        Ok(())
    }

    /// Adds a verdict to the totals. A file that only looks like an input is no pair, and cannot
    /// fail the check.
    pub fn count(&mut self, verdict: Verdict, is_pair: bool) {
        if verdict == Verdict::Accepted {
            self.passed += 1;
        } else if verdict == Verdict::Unjudged {
            self.unjudged += 1;
        } else if is_pair {
            self.failed += 1;
        }
    }

    pub fn has_counted_nothing(&self) -> bool {
        self.passed + self.failed + self.unjudged == 0 && self.broken_problems.is_empty()
    }

    pub fn is_all_right(&self) -> bool {
        self.failed == 0 && self.unjudged == 0 && self.broken_problems.is_empty()
    }

    pub fn print_totals(&self) -> Result<()> {
        let mut totals = format!("{} passed, {} failed", self.passed, self.failed);
        if self.unjudged > 0 {
            totals += &format!(", {} unjudged", self.unjudged);
        }
        if !self.broken_problems.is_empty() {
            totals += &format!("; could not run {}", self.broken_problems.join(", "));
        }
        Ok(writeln!(stdout(), "\n{totals}")?)
    }
}

fn colour_of(verdict: Verdict) -> AnsiColor {
    match verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::Unjudged => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    }
}

fn time_and_memory(run: &Outcome) -> String {
    let milliseconds = run.time.as_secs_f64() * 1e3;
    let memory = match run.memory {
        0 => String::new(),
        bytes => format!("{:.1} MiB", bytes as f64 / MEBIBYTE),
    };
    format!("{milliseconds:.1} ms {memory:>10}")
}
