//! One project that grows by a contest every week.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{json, Value};

use crate::listen::{click, page, project};
use crate::scratch::Scratch;

const PRINTS_ONE: &str = "fn main() { print!(\"1\") }";

fn in_round(round: u32, title: &str) -> Value {
    page(title, &format!("https://codeforces.com/contest/{round}/problem/{}", &title[..1]))
}

/// Makes it look as if the file was changed that many `days` from now.
fn touch(scratch: &Scratch, path: &str, days: u64) {
    let file = File::options().write(true).open(scratch.path(path)).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(86_400 * days)).unwrap();
}

/// The packages `r1` and `r2`. The first has a problem `a`, which fails its pair.
fn members() -> Scratch {
    let start = Scratch::new("fn main() {}", "").with("start.rs", PRINTS_ONE);
    let both = ["r1", "r2"].iter().fold(start, |scratch, name| {
        let scratch = scratch.with(&format!("crates/{name}/src/lib.rs"), "");
        scratch.with_package(name, "[package.metadata.judge]\ntemplate = '../../start.rs'")
    });
    let first = both.with("crates/r1/src/bin/a.rs", PRINTS_ONE);
    first.with("testdata/a/1.in", "").with("testdata/a/1.out", "2")
}

#[test]
fn a_letter_is_the_problem_that_was_changed_last_unless_one_has_that_very_name() {
    let scratch = project();
    click(&scratch, &[in_round(7, "B. Fence"), in_round(9, "B. Gate"), in_round(9, "A. Road")]);
    for (days, name, title) in [(1, "cf9-b", "B. Gate"), (2, "cf7-b", "B. Fence")] {
        touch(&scratch, &format!("src/bin/{name}.rs"), days);
        let run = scratch.xtask(&["check", "b"]).assert().success();
        run.stdout(contains(name)).stderr(format!("note: `b` is {name}: {title}\n"));
    }
    scratch.xtask(&["flatten", "B"]).assert().success().stderr(contains("B. Fence"));
    let run = scratch.xtask(&["new", "b", "--helpers"]).assert().success();
    run.stdout(contains("cf7-b-generate.rs"));
    touch(&scratch, "src/bin/cf9-a.rs", 1);
    let run = scratch.xtask(&["check", "a"]).assert();
    run.stderr(contains("`a` is a: ").and(contains("not cf9-a, which is newer")));
}

#[test]
fn a_second_click_adds_what_is_missing_and_overwrites_nothing() {
    // An earlier release named a problem by its letter alone.
    let heading = "// B. Sum\r\n// https://codeforces.com/contest/7/problem/B\r\n";
    let scratch = project().with("src/bin/b.rs", format!("{heading}{PRINTS_ONE}"));
    let scratch = scratch.with("testdata/b/sample-1.out", "5").with("testdata/b/sample-2.in", "1");
    let mut whole = in_round(7, "B. Sum");
    whole["tests"] = vec![json!({"input": "1\n", "output": "1\n"}); 3].into();
    let said = click(&scratch, &[whole]);
    for part in ["b: B. Sum is here already", "sample-1.out differs", "added sample-2, sample-3"] {
        assert!(said.contains(part), "{said}");
    }
    let read = |name| fs::read_to_string(scratch.path(&format!("testdata/b/sample-{name}"))).ok();
    let kept = ["1.out", "2.in", "2.out", "3.in", "3.out"].map(|it| read(it).unwrap());
    assert_eq!(kept, ["5", "1", "1\n", "1\n", "1\n"]);
    assert_eq!(read("1.in"), None, "it would not belong to the answer that is there");
}

#[test]
fn each_member_has_its_own_letters_and_the_first_keeps_its_pairs() {
    let scratch = members();
    let in_second = |args| scratch.xtask(args).current_dir(scratch.path("crates/r2")).assert();
    in_second(&["new", "a", "--helpers"][..]).success().stdout(contains("check r2/a"));
    for file in ["1.in", "1.out"] {
        fs::write(scratch.path("testdata/r2/a").join(file), "1").unwrap();
    }
    touch(&scratch, "crates/r1/src/bin/a.rs", 1);
    in_second(&["check", "a"]).success().stderr(contains("`a` is r2/a"));
    scratch.xtask(&["check", "a"]).assert().code(1).stdout(contains("WRONG ANSWER"));
    scratch.xtask(&["check"]).assert().code(1).stdout(contains("1 passed, 1 failed"));
    fs::remove_file(scratch.path("crates/r1/src/bin/a.rs")).unwrap();
    fs::remove_dir_all(scratch.path("testdata/a")).unwrap();
    scratch.xtask(&["check"]).assert().success().stdout(contains("1 passed"));
}

#[test]
fn pairs_that_could_be_either_members_fail_the_check() {
    let scratch = members().with("crates/r2/src/bin/a.rs", PRINTS_ONE);
    let scratch = scratch.with("testdata/toy/1.in", "").with("testdata/toy/1.out", "");
    for args in [&["check"][..], &["check", "r1/a"]] {
        scratch.xtask(args).assert().code(1).stderr(contains("for r1/a, move it to"));
    }
    scratch.xtask(&["check", "toy"]).assert().success().stderr(contains("names no problem"));
}

#[test]
fn a_table_of_settings_for_no_problem_gets_a_warning() {
    let scratch = members().with_package("r2", "[package.metadata.judge.a]\ntime-limit = 2");
    let run = scratch.xtask(&["check", "a"]).assert();
    run.stderr(contains("r2").and(contains("judge] names no problem: a\n")));
}

#[cfg(unix)]
#[test]
fn checking_one_of_a_thousand_problems_takes_little_memory() {
    let scratch = (0..1000).fold(project(), |it, at| it.with(&format!("src/bin/p{at}.rs"), ""));
    let scratch = scratch.with("testdata/p1/1.in", "").with("testdata/p1/1.out", "");
    // The outer check measures the inner one.
    let inner = format!("'{}' check p1 --against cat >&2", env!("CARGO_BIN_EXE_xtask"));
    let mut outer = scratch.xtask(&["check", "p1", "--memory-limit", "100", "--against", &inner]);
    outer.assert().success();
}

/// Runs `new b --from p`. Once the files are written, Cargo first runs the shell's `line`.
#[cfg(unix)]
fn new_with(line: &str) -> (Scratch, assert_cmd::assert::Assert) {
    use std::os::unix::fs::PermissionsExt;

    let cargo = env!("CARGO");
    let script = format!("#!/bin/sh\nif [ -e src/bin/b.rs ]; then {line}; fi\n'{cargo}' \"$@\"");
    let scratch = project().with("cargo", script).with("p/problem.yaml", "limits: {time_limit: 7}");
    let scratch = scratch.with("p/data/secret/1.in", "").with("p/data/secret/1.ans", "1");
    fs::set_permissions(scratch.path("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    let run =
        scratch.xtask(&["new", "b", "--from", "p"]).env("CARGO", scratch.path("cargo")).assert();
    (scratch, run)
}

#[cfg(unix)]
#[test]
fn an_interrupted_or_failed_change_is_undone_but_never_over_an_edit() {
    let manifest = |scratch: &Scratch| fs::read_to_string(scratch.path("Cargo.toml")).unwrap();
    let (scratch, _) = new_with("kill -INT $PPID; sleep 0.3; exit 130");
    assert_eq!(manifest(&scratch), manifest(&project()));
    assert!(["src/bin/b.rs", "testdata"].iter().all(|it| !scratch.path(it).exists()));

    let (scratch, run) = new_with("echo '# Mine.' >> Cargo.toml; exit 1");
    run.code(1).stderr(contains("Cargo.toml was edited meanwhile"));
    assert!(manifest(&scratch).ends_with("# Mine.\n"));
    scratch.xtask(&["check", "b"]).assert().success().stdout(contains("limits: 7 s"));
}
