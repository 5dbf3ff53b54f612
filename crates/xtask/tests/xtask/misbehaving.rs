//! Programs that hang, flood or stray, and users who interrupt.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::check::with_pairs;
use crate::helpers::{toy, GENERATOR};
use crate::scratch::{at_once, Scratch};

/// This limit only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// A script that writes its process id to the file `pid`, and then hangs.
const SLEEPER: &str = "echo $$ > pid.new; mv pid.new pid; exec sleep 600";

fn with_a_pair() -> Scratch {
    with_pairs(&[("testdata/toy/a", "", b"1")])
}

fn check(scratch: &Scratch, command: &str, seconds: &str) -> Assert {
    scratch
        .xtask(&["check", "--time-limit", seconds, "--against", command])
        .timeout(PATIENCE)
        .assert()
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "the condition never came to hold");
        sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_sleeper_is_gone(scratch: &Scratch) {
    let pid = fs::read_to_string(scratch.path("pid")).unwrap();
    // A process that has ended has no command line, even before it is reaped.
    eventually(|| fs::read(format!("/proc/{}/cmdline", pid.trim())).unwrap_or_default().is_empty());
    fs::remove_file(scratch.path("pid")).unwrap();
}

#[test]
fn a_time_out_leaves_nothing_running_even_in_another_process_group() {
    at_once(["sh sleeper", "sh sleeper | cat", "timeout 600 sh sleeper | cat"], |command| {
        let scratch = with_a_pair().with("sleeper", SLEEPER);
        let run = check(&scratch, &format!("echo stuck >&2; {command}"), "1");
        run.code(1).stdout(starts_with("TIME-OUT").and(contains("      stuck\n")));
        assert_sleeper_is_gone(&scratch);
    });
}

#[test]
fn a_stray_that_holds_the_output_open_is_not_waited_for() {
    let scratch = with_a_pair().with("sleeper", SLEEPER);
    check(&scratch, "setsid sh sleeper & until test -e pid; do :; done; echo 1", "600").success();
    assert_sleeper_is_gone(&scratch);
}

#[test]
fn too_much_output_has_its_own_verdict() {
    for (command, limit) in [
        ("yes", "64 MiB on standard output"),
        ("trap '' PIPE; yes | head -c 100000000; sleep 600", "64 MiB on standard output"),
        ("yes >&2", "256 MiB on standard error"),
    ] {
        let run = check(&with_a_pair(), command, "600");
        run.code(1).stdout(starts_with("OUTPUT LIMIT").and(contains(limit)));
    }
}

#[test]
fn a_command_is_whatever_a_shell_would_run() {
    let scratch = with_a_pair().with("no-shebang", "echo 1\n");
    fs::set_permissions(scratch.path("no-shebang"), fs::Permissions::from_mode(0o755)).unwrap();
    for command in [
        "exec echo 1",
        "./no-shebang",
        "command echo 1",
        r#"N=1; echo "$N""#,
        r#"N=1 sh -c 'echo "$N"'"#,
        r#"echo "$((2 - 1))""#,
        r#"expr length '$'"#,
        r#"printf "%s" ''1"#,
    ] {
        check(&scratch, command, "600").success();
    }
}

#[test]
fn a_command_that_does_not_exist_is_an_error() {
    check(&with_a_pair(), "./absent", "600").code(1).stderr(contains("cannot run ./absent"));
}

#[test]
fn bench_stops_a_rival_that_hangs_on_a_later_run() {
    let rival = "echo >> runs; test $(wc -l < runs) = 3 && sleep 600; read n; echo $((2 * n))";
    let scratch = toy(&[("generate", GENERATOR)]);
    let mut bench = scratch.xtask(&["bench", "--time-limit", "1", "--against", rival]);
    bench
        .timeout(PATIENCE)
        .assert()
        .code(1)
        .stderr(contains("in a timed run").and(contains("stopped after")));
}

/// Starts `check` through `wrapper`, such as `nohup`. Returns once `script` has made the file `pid`.
fn start(scratch: &Scratch, wrapper: &str, script: &str) -> Child {
    let mut command = Command::new(wrapper);
    command.arg(env!("CARGO_BIN_EXE_xtask"));
    command.args(["check", "--time-limit", "600", "--against", script]);
    command.env("CARGO_MANIFEST_DIR", scratch.path("")).env("TMPDIR", scratch.path("tmp"));
    fs::create_dir_all(scratch.path("tmp")).unwrap();

    let child = command.current_dir(scratch.path("")).stdout(Stdio::null()).spawn().unwrap();
    eventually(|| scratch.path("pid").exists());
    child
}

fn send(signal: &str, child: &Child) {
    let line = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

#[test]
fn an_interrupt_leaves_no_process_and_no_file() {
    let scratch = with_a_pair();
    for signal in ["INT", "TERM"] {
        let mut xtask = start(&scratch, "env", SLEEPER);
        let has_temporary_files = || scratch.path("tmp").read_dir().unwrap().next().is_some();
        assert!(has_temporary_files());

        send(signal, &xtask);
        assert_eq!(xtask.wait().unwrap().code(), Some(130));
        assert!(!has_temporary_files());
        assert_sleeper_is_gone(&scratch);
    }
}

#[test]
fn a_run_under_nohup_survives_a_hang_up() {
    let scratch = with_a_pair();
    let waits_for_go = "touch pid; until test -e go; do sleep 0.1; done; sleep 0.5; echo 1";
    let mut xtask = start(&scratch, "nohup", waits_for_go);
    send("HUP", &xtask);
    fs::write(scratch.path("go"), "").unwrap();
    assert!(xtask.wait().unwrap().success());
}

#[test]
fn the_memory_limit_holds_for_each_process() {
    let hog = "sh -c 'x=$(yes | head -c 100000000); sleep 600'; true";
    let scratch = with_a_pair();
    let mut check =
        scratch.xtask(&["check", "--time-limit", "600", "--memory-limit", "64", "--against", hog]);
    check.timeout(PATIENCE).assert().code(1).stdout(starts_with("MEMORY LIMIT"));
}

#[test]
fn ctrl_z_pauses_the_run_until_it_is_resumed() {
    let scratch = with_a_pair();
    let mut xtask = start(&scratch, "env", SLEEPER);
    let pid = fs::read_to_string(scratch.path("pid")).unwrap();
    let is_paused =
        |id: &str| fs::read_to_string(format!("/proc/{id}/stat")).unwrap().contains(") T ");

    send("TSTP", &xtask);
    eventually(|| is_paused(pid.trim()) && is_paused(&xtask.id().to_string()));
    send("CONT", &xtask);
    eventually(|| !is_paused(pid.trim()));

    send("INT", &xtask);
    xtask.wait().unwrap();
}

#[test]
fn ctrl_backslash_stops_the_run() {
    let scratch = with_a_pair();
    let mut xtask = start(&scratch, "env", SLEEPER);
    send("QUIT", &xtask);
    assert_eq!(xtask.wait().unwrap().code(), Some(131));
    assert_sleeper_is_gone(&scratch);
}

#[test]
fn an_interaction_leaves_nothing_running() {
    let scratch = with_a_pair().with("sleeper", SLEEPER);
    let refuses = "until test -e pid; do :; done; exit 1 #";
    for (solution, interactor) in [("sh sleeper", refuses), (refuses, "sh sleeper")] {
        let mut check = scratch.xtask(&["check", "--time-limit", "600", "--against", solution]);
        check.args(["--interactor", interactor]).timeout(PATIENCE).assert().code(1);
        assert_sleeper_is_gone(&scratch);
    }
}
