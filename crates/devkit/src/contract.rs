//! What every solver promises about input forms and its command line.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;

use assert_cmd::assert::OutputAssertExt;
use predicates::str::{contains, starts_with};

use crate::forms::forms;
use crate::solver::{Solver, TIME_LIMIT};

impl Solver {
    /// The clean pair `name` gets the same answer in every form that people save input in.
    pub fn assert_accepts_every_form(&self, name: &str) {
        let (clean, answer) = self.pair(name);
        for (form, input) in forms(&clean) {
            let run = self.command().write_stdin(input).assert().append_context("form", form);
            run.success().stdout(answer.clone()).stderr("");
        }
    }

    /// Arguments, exit codes and pipes work as documented, tried on the clean pair `name`.
    pub fn assert_keeps_the_command_line(&self, name: &str) {
        let (clean, answer) = self.pair(name);
        self.assert_arguments(&clean, &answer);
        self.assert_pipes(&clean, &answer);
        #[cfg(unix)]
        self.assert_needs_no_ctrl_d(&clean, &answer);

        let line = clean.lines().count() + 2;
        let run = self.command().write_stdin(clean + "\n0\n1\n").assert();
        run.success()
            .stdout(answer)
            .stderr(format!("warning: line {line}: ignored input after the end of the puzzle\n"));
    }

    fn assert_arguments(&self, clean: &str, answer: &str) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("case"), clean).unwrap();
        let run = |args: &[&str], input: &str| {
            self.command().current_dir(&folder).args(args).write_stdin(input).assert()
        };
        run(&["case"], "").success().stdout(answer.to_owned()).stderr("");
        run(&["-"], clean).success().stdout(answer.to_owned()).stderr("");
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

    fn assert_pipes(&self, clean: &str, answer: &str) {
        // The answer comes while the input is still open.
        let mut child = self.spawn(Stdio::piped());
        child.stdin.as_mut().unwrap().write_all(clean.as_bytes()).unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let first_line = without_hanging(move || output.lines().next());
        assert_eq!(first_line.unwrap().unwrap(), answer.trim_end());
        child.wait_with_output().unwrap().assert().success();

        let finish = |mut child: Child| {
            drop(child.stdout.take());
            child.stdin.as_mut().unwrap().write_all(clean.as_bytes()).unwrap();
            child.wait_with_output().unwrap().assert()
        };
        finish(self.spawn(Stdio::piped())).success().stderr("");
        if let Ok(full_disk) = fs::File::options().write(true).open("/dev/full") {
            finish(self.spawn(full_disk.into())).code(1).stderr(starts_with("error: cannot write"));
        }
    }

    #[cfg(unix)]
    fn assert_needs_no_ctrl_d(&self, clean: &str, answer: &str) {
        let terminal = rustix_openpty::openpty(None, None).unwrap();
        let mut keyboard = fs::File::from(terminal.controller);
        keyboard.write_all(clean.as_bytes()).unwrap();
        let mut command = Command::new(&self.binary);
        let output = without_hanging(move || command.stdin(terminal.user).output());
        output.unwrap().assert().success().stdout(answer.to_owned()).stderr("");
    }

    fn spawn(&self, stdout: Stdio) -> Child {
        let mut command = Command::new(&self.binary);
        command.stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn pair(&self, name: &str) -> (String, String) {
        let read = |ending| fs::read_to_string(self.fixtures.join(format!("{name}.{ending}")));
        (read("in").unwrap(), read("out").unwrap())
    }
}

fn without_hanging<T: Send + 'static>(wait: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(wait()).ok());
    receiver.recv_timeout(TIME_LIMIT).expect("the solver waits for more input")
}
