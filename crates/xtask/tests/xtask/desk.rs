//! Nothing in the user's shell or in Cargo's configuration changes a verdict.

#![cfg(unix)]

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::scratch::{host, Scratch};

/// This solution prints 4 only if it is built as on a judge, and with the user's `--cfg local`.
const WANTS_A_JUDGES_BUILD: &str = r#"
#![allow(unexpected_cfgs)]
use std::hint::black_box;

/// Only an optimised build makes a loop of this recursion. Any other runs out of stack.
fn count_down(steps: u64) -> u64 {
    if steps == 0 { 0 } else { count_down(steps - 1) }
}

fn main() {
    assert!(cfg!(local), "the user's other flags are lost");
    assert!(!cfg!(debug_assertions) && cfg!(panic = "unwind") && !cfg!(target_feature = "avx"));
    assert_eq!(count_down(black_box(100_000_000)), 0);
    println!("{}", black_box(250_u8) + 10);
}"#;

const LOCAL: &str = "--cfg local";
const HARMFUL: &str = "--cfg local -C overflow-checks=on -Cdebug-assertions";

const CHECK: [&str; 1] = ["check"];

/// The problem `toy`, with one pair whose answer is 4.
fn solution(main: &str) -> Scratch {
    Scratch::new(main, "").with("testdata/toy/a.in", "").with("testdata/toy/a.out", "4")
}

fn configured(config: &str) -> Scratch {
    solution(WANTS_A_JUDGES_BUILD).with(".cargo/config.toml", config)
}

#[track_caller]
fn assert_passes(scratch: &Scratch, args: &[&str], variables: &[(&str, &str)]) {
    let mut xtask = scratch.xtask(args);
    xtask.env_remove("RUSTFLAGS").envs(variables.iter().copied()).assert().success();
}

#[test]
fn no_spelling_of_a_flag_changes_the_judged_build() {
    let scratch = solution(WANTS_A_JUDGES_BUILD);
    for flags in [
        HARMFUL,
        "-C opt-level=0 --cfg local",
        "--codegen overflow_checks --cfg local --codegen=debug-assertions=yes",
        "-Cpanic=abort -Ctarget-cpu=native -C target-feature=+avx --cfg local",
    ] {
        assert_passes(&scratch, &CHECK, &[("RUSTFLAGS", flags)]);
    }
}

#[test]
fn no_variable_of_flags_changes_the_judged_build() {
    let scratch = solution(WANTS_A_JUDGES_BUILD);
    let for_host = format!("CARGO_TARGET_{}_RUSTFLAGS", host().to_uppercase().replace('-', "_"));
    assert_passes(&scratch, &CHECK, &[("CARGO_ENCODED_RUSTFLAGS", &HARMFUL.replace(' ', "\x1f"))]);
    assert_passes(&scratch, &CHECK, &[("CARGO_BUILD_RUSTFLAGS", HARMFUL)]);
    assert_passes(&scratch, &CHECK, &[(&for_host, HARMFUL)]);
}

#[test]
fn no_configured_flags_change_the_judged_build() {
    let mut scratch = solution(WANTS_A_JUDGES_BUILD);
    let host = host();
    for config in [
        format!("build.rustflags = '{HARMFUL}'"),
        "build.rustflags = ['-C', 'debug-assertions', '--cfg', 'local']".into(),
        format!("target.{host}.rustflags = '{HARMFUL}'"),
        format!(
            "target.{host}.rustflags = '{LOCAL}'\ntarget.'cfg(unix)'.rustflags = '-Copt-level=0'"
        ),
        format!(
            "build.rustflags = '{HARMFUL}'\ntarget.'cfg(windows)'.rustflags = '--no-such-flag'"
        ),
        format!("build.rustflags = '--no-such-flag'\ntarget.'cfg(unix)'.rustflags = '{HARMFUL}'"),
        format!("build.target = '{host}'\ntarget.{host}.rustflags = '{HARMFUL}'"),
    ] {
        scratch = scratch.with(".cargo/config.toml", config);
        assert_passes(&scratch, &CHECK, &[]);
    }
}

#[test]
fn flags_from_several_places_are_joined_as_cargo_joins_them() {
    let scratch = configured("build.rustflags = ['--cfg', 'local']");
    assert_passes(&scratch, &CHECK, &[("CARGO_BUILD_RUSTFLAGS", "-Coverflow-checks")]);

    let scratch = scratch.with("home/config.toml", "build.rustflags = ['-Coverflow-checks']");
    assert_passes(&scratch, &CHECK, &[("CARGO_HOME", scratch.path("home").to_str().unwrap())]);
}

#[test]
fn flags_in_an_included_file_do_not_change_the_judged_build() {
    // A Cargo before 1.94 ignores `include`, so `--cfg local` stands in the main file.
    let scratch = configured("include = ['more.toml']\nbuild.rustflags = ['--cfg', 'local']")
        .with(".cargo/more.toml", "build.rustflags = ['-Coverflow-checks']");
    assert_passes(&scratch, &CHECK, &[]);
}

#[test]
fn no_variable_of_a_profile_changes_the_judged_build() {
    let variables = [
        ("RUSTFLAGS", LOCAL),
        ("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", "true"),
        ("CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS", "true"),
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
        ("CARGO_PROFILE_RELEASE_PANIC", "abort"),
    ];
    assert_passes(&solution(WANTS_A_JUDGES_BUILD), &CHECK, &variables);
}

#[test]
fn no_table_for_one_package_changes_the_judged_build() {
    let table = "[profile.release.package.'toy@1.2.3']\nopt-level = 0\noverflow-checks = true";
    assert_passes(&configured(table), &CHECK, &[("RUSTFLAGS", LOCAL)]);
}

#[test]
fn stress_builds_as_check_does() {
    let stress = ["stress", "toy", "--against", "echo 4", "--generator", "echo", "--cases", "1"];
    assert_passes(&solution(WANTS_A_JUDGES_BUILD), &stress, &[("RUSTFLAGS", HARMFUL)]);
}

#[test]
fn a_program_that_is_named_by_its_path_in_release_is_built_as_on_a_judge() {
    let check = ["check", "toy", "--against", "target/release/toy"];
    assert_passes(&solution(WANTS_A_JUDGES_BUILD), &check, &[("RUSTFLAGS", HARMFUL)]);
}

const WRAPS: &str = r#"fn main() { println!("{}", std::hint::black_box(250_u8) + 10) }"#;

#[test]
fn flags_cannot_turn_off_the_warning_of_an_overflow() {
    let scratch = solution(WRAPS);
    let run = scratch.xtask(&CHECK).env("RUSTFLAGS", "-Coverflow-checks=off").assert();
    run.success().stderr(contains("attempt to add with overflow"));
}

#[test]
fn nothing_turns_off_the_checks_of_debug() {
    let unchecked = "build.rustflags = '-Coverflow-checks=off'\n\
        profile.test.overflow-checks = false\nprofile.dev.package.toy.overflow-checks = false";
    let scratch = solution(WRAPS).with(".cargo/config.toml", unchecked);
    scratch.xtask(&["check", "--debug"]).assert().code(1).stdout(starts_with("CRASH"));
}

#[test]
fn a_run_inherits_no_variable_that_changes_how_it_runs() {
    let scratch = Scratch::empty().with("1.in", "").with("1.out", "MY_VARIABLE=0");
    let mut check = scratch.xtask(&["check", "--dir", ".", "--against"]);
    check.arg("env | grep -E '^(RUST_.*(BACKTRACE|STACK)|MALLOC_.*|GLIBC_TUNABLES|MY_VARIABLE)='");
    for name in [
        "RUST_BACKTRACE",
        "RUST_LIB_BACKTRACE",
        "RUST_MIN_STACK",
        "MALLOC_PERTURB_",
        "GLIBC_TUNABLES",
        "MY_VARIABLE",
    ] {
        // xtask's own threads need a real size.
        check.env(name, if name == "RUST_MIN_STACK" { "9000000" } else { "0" });
    }
    check.assert().success();
}

#[test]
fn a_thread_gets_no_more_stack_than_on_a_judge() {
    let needs_8_mib = r#"fn main() {
        let work = || std::hint::black_box(&[std::hint::black_box(4_u8); 8 << 20])[0];
        println!("{}", std::thread::spawn(work).join().unwrap());
    }"#;
    let scratch = solution(needs_8_mib);
    let run = scratch.xtask(&CHECK).env("RUST_MIN_STACK", "100000000").assert();
    run.code(1).stdout(starts_with("CRASH").and(contains("overflowed its stack")));
}

#[test]
fn asking_for_a_backtrace_does_not_turn_a_crash_into_a_memory_limit() {
    let scratch = solution("fn main() { panic!() }");
    let mut check = scratch.xtask(&["check", "--memory-limit", "8"]);
    check.env("RUST_BACKTRACE", "1").assert().code(1).stdout(starts_with("CRASH"));
}

#[test]
fn debug_shows_a_backtrace_if_the_shell_asks_for_one() {
    let scratch = solution("fn fail() { panic!() }\nfn main() { fail() }");
    let debug = |wish| {
        let mut check = scratch.xtask(&["check", "--debug", "--memory-limit", "8"]);
        // A backtrace has lines only with debug information, which the shell may have turned off.
        check.env("CARGO_PROFILE_DEV_DEBUG", "true");
        check.env("RUST_BACKTRACE", wish).assert().code(1).stdout(starts_with("CRASH"))
    };
    debug("1").stdout(contains("main.rs:2"));
    debug("0").stdout(contains("main.rs:2").not());
}
