//! Asserts what every solver promises: it reads an input however that was saved, and its arguments,
//! exit codes and pipes behave as gridkit's README says.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::{fs, thread};

use assert_cmd::assert::OutputAssertExt;
use predicates::str::{contains, starts_with};

use crate::forms::forms;
use crate::solver::{Solver, TIME_LIMIT};

/// The texts of a pair of files, `NAME.in` and `NAME.out`.
struct Pair {
    input: String,
    answer: String,
}

impl Solver {
    /// Asserts that the pair `name` gets the same answer in every form that people save an input in:
    /// with other line ends, with more blanks, on one line, in UTF-16, and so on.
    ///
    /// Both files of the pair must be *tidy*: small, with LF at the end of each line, and with single
    /// spaces between words. A line with no space is taken for a row of cells, which blanks may
    /// separate. Letters are also tried in lower case.
    pub fn assert_accepts_every_form(&self, name: &str) {
        let pair = self.pair(name);
        for form in forms(&pair.input) {
            let run = self.command().write_stdin(form.bytes).assert();
            run.append_context("form", form.name).success().stdout(pair.answer.clone()).stderr("");
        }
    }

    /// Asserts that arguments, exit codes and pipes work as documented. They are tried on the pair
    /// `name`, which must be [tidy](Self::assert_accepts_every_form).
    pub fn assert_keeps_the_command_line(&self, name: &str) {
        let pair = self.pair(name);
        self.assert_takes_its_arguments(&pair);
        self.assert_answers_while_the_input_is_open(&pair);
        self.assert_fails_on_a_full_disk_but_not_on_a_closed_pipe(&pair);
        #[cfg(unix)]
        self.assert_needs_no_ctrl_d(&pair);
        self.assert_warns_of_leftovers(&pair);
    }

    fn assert_takes_its_arguments(&self, pair: &Pair) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("case"), &pair.input).unwrap();
        let run = |args: &[&str], input: &str| {
            self.command().current_dir(&folder).args(args).write_stdin(input).assert()
        };

        run(&["case"], "").success().stdout(pair.answer.clone()).stderr("");
        run(&["-"], &pair.input).success().stdout(pair.answer.clone()).stderr("");
        for help in ["--help", "-h"] {
            run(&[help], "").success().stdout(contains("usage: ")).stderr("");
        }

        for unreadable in ["missing", "."] {
            run(&[unreadable], "").code(1).stdout("").stderr(starts_with("error: cannot read"));
        }
        for (args, wrong) in [(&["-x"][..], "-x"), (&["-x", "case"], "-x"), (&["case", "b"], "b")] {
            let message = starts_with(format!("error: unexpected argument \"{wrong}\"\nusage: "));
            run(args, "").code(2).stdout("").stderr(message);
        }
    }

    fn assert_answers_while_the_input_is_open(&self, pair: &Pair) {
        let mut child = self.spawn(Stdio::piped());
        send(&mut child, &pair.input);

        let output = BufReader::new(child.stdout.take().unwrap());
        let count = pair.answer.lines().count();
        let lines: Vec<String> =
            without_hanging(move || output.lines().take(count).map(Result::unwrap).collect());
        assert_eq!(lines, Vec::from_iter(pair.answer.lines()));
        child.wait_with_output().unwrap().assert().success();
    }

    fn assert_fails_on_a_full_disk_but_not_on_a_closed_pipe(&self, pair: &Pair) {
        let run_unheard = |stdout: Stdio| {
            let mut child = self.spawn(stdout);
            drop(child.stdout.take());
            send(&mut child, &pair.input);
            child.wait_with_output().unwrap().assert()
        };

        run_unheard(Stdio::piped()).success().stderr("");
        // Not every system has this device, to which each write fails.
        if let Ok(full_disk) = fs::File::options().write(true).open("/dev/full") {
            run_unheard(full_disk.into()).code(1).stderr(starts_with("error: cannot write"));
        }
    }

    /// Types the input on a terminal that stays open. The solver must still answer and exit.
    #[cfg(unix)]
    fn assert_needs_no_ctrl_d(&self, pair: &Pair) {
        let terminal = rustix_openpty::openpty(None, None).unwrap();
        let mut keyboard = fs::File::from(terminal.controller);
        keyboard.write_all(pair.input.as_bytes()).unwrap();

        let mut command = Command::new(&self.binary);
        let output = without_hanging(move || command.stdin(terminal.user).output());
        output.unwrap().assert().success().stdout(pair.answer.clone()).stderr("");
    }

    fn assert_warns_of_leftovers(&self, pair: &Pair) {
        // The leftovers start after one blank line.
        let input = format!("{}\n0\n1\n", pair.input);
        let line = pair.input.lines().count() + 2;
        let warning = format!("warning: line {line}: ignored input after the end of the puzzle\n");

        let run = self.command().write_stdin(input).assert();
        run.success().stdout(pair.answer.clone()).stderr(warning);
    }

    fn spawn(&self, stdout: Stdio) -> Child {
        let mut command = Command::new(&self.binary);
        command.stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn pair(&self, name: &str) -> Pair {
        let read = |extension| {
            fs::read_to_string(self.fixtures.join(format!("{name}.{extension}"))).unwrap()
        };
        Pair { input: read("in"), answer: read("out") }
    }
}

/// Writes `input` to the child, and leaves the pipe open.
fn send(child: &mut Child, input: &str) {
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
}

/// Returns what `wait` returns, or panics if that takes longer than the time limit.
fn without_hanging<T: Send + 'static>(wait: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(wait()).ok());
    receiver.recv_timeout(TIME_LIMIT).expect("the solver waits for more input")
}
