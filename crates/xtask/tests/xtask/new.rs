//! `new`, in a workspace that is laid out like this one, with a crate for each problem.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use predicates::str::contains;
use walkdir::WalkDir;

use crate::scratch::{real_workspace, Scratch};

/// Every file and folder below `folder`, with each file's bytes.
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

/// The real workspace's manifest. Its libraries are stand-ins, as the real ones take long to build.
pub fn libraries() -> Scratch {
    let mut scratch = Scratch::empty();
    for file in ["Cargo.toml", "Cargo.lock"] {
        scratch = scratch.with(file, fs::read(real_workspace().join(file)).unwrap());
    }

    let reads_zeros = "pub mod prelude { pub fn read<T: Default>() -> T { T::default() } }";
    for name in ["gridkit", "devkit"] {
        let source = format!("crates/{name}/src/lib.rs");
        scratch = scratch.with_package(name, "").with(&source, reads_zeros);
    }
    scratch
}

#[test]
fn a_new_problem_is_a_crate_and_changes_no_file() {
    let scratch = libraries();
    let before = contents(&scratch.path(""));

    let run = scratch.xtask(&["new", "my-maze", "--helpers"]).assert().success();
    run.stdout(contains("crates/my-maze/examples/my-maze-generate.rs"));
    let after = contents(&scratch.path(""));
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
}

#[test]
fn a_new_problem_may_use_unsafe() {
    let scratch = libraries();
    scratch.xtask(&["new", "my-maze"]).assert().success();

    let unchecked = "= unsafe { *[read()].get_unchecked(0) };";
    let scratch = scratch
        .changed("crates/my-maze/src/lib.rs", "= read();", unchecked)
        .with("testdata/my-maze/sample-1.out", "0");
    scratch.xtask(&["check"]).assert().success().stdout(contains("1 passed, 0 failed"));
}

#[test]
fn a_name_is_taken_in_either_spelling() {
    let scratch = libraries();
    scratch.xtask(&["new", "my-maze"]).assert().success();
    scratch.xtask(&["new", "my_maze"]).assert().code(1).stderr(contains("is taken"));
}

#[test]
fn cargos_own_warnings_and_quietness_do_not_decide_on_a_name() {
    let scratch = libraries().with("home/config.toml", "[build]\nno-such-key = 1\n");
    scratch.xtask(&["new", "maze"]).env("CARGO_HOME", scratch.path("home")).assert().success();

    let run = scratch.xtask(&["new", "std"]).env("CARGO_TERM_QUIET", "true").assert();
    run.code(1).stderr(contains("cannot be a name"));
}

#[test]
fn a_name_that_is_taken_is_refused_and_leaves_nothing_behind() {
    let scratch = libraries().with("testdata/old/a.in", "");
    let before = contents(&scratch.path(""));
    for name in ["gridkit", "old", "itertools", "assert-cmd"] {
        scratch.xtask(&["new", name]).assert().code(1).stderr(contains("is taken"));
    }
    assert!(contents(&scratch.path("")) == before);
}

#[test]
fn a_malformed_or_reserved_name_is_refused_and_leaves_nothing_behind() {
    let scratch = libraries();
    let before = contents(&scratch.path(""));
    let malformed = ["", "2423", "Maze", "a b", "../up", "미로"];
    let reserved = ["fn", "gen", "try", "self", "test", "std", "proc-macro", "examples", "com1"];
    for name in malformed.into_iter().chain(reserved) {
        scratch.xtask(&["new", name]).assert().code(1).stderr(contains("cannot be a name"));
    }
    assert!(contents(&scratch.path("")) == before);
}

#[test]
fn several_problems_are_made_together() {
    let scratch = libraries();
    scratch.xtask(&["new", "b", "c", "d"]).assert().success().stdout(contains("crates/d"));
    for name in ["b", "c", "d"] {
        assert!(scratch.path("testdata").join(name).exists());
    }
}

#[test]
fn one_wrong_name_among_several_makes_no_problem() {
    let scratch = libraries();
    scratch.xtask(&["new", "b", "fn"]).assert().code(1).stderr(contains("cannot be a name"));
    scratch.xtask(&["new", "b", "b"]).assert().code(1).stderr(contains("named twice"));
    assert!(!scratch.path("crates/b").exists());
}

#[test]
fn a_failed_write_is_undone() {
    let scratch = libraries().with("testdata", "a file where the folder belongs");
    scratch.xtask(&["new", "maze"]).assert().code(1).stderr(contains("cannot write"));
    assert!(!scratch.path("crates/maze").exists());
}

#[test]
fn a_folder_without_pairs_is_not_imported() {
    let scratch = libraries().with("empty/notes.txt", "");
    let run = scratch.xtask(&["new", "maze", "--from", "empty"]).assert();
    run.code(1).stderr(contains("found no pair"));
}

#[test]
fn downloaded_pairs_replace_the_sample() {
    let mut scratch = libraries().with("data/alone.in", "");
    for (input, answer) in [
        ("input1.txt", "output1.txt"),
        ("in/a", "out/a"),
        ("x.in.2", "x.out.2"),
        ("s/3.in", "s/3.ans"),
        ("s-3.in", "s-3.out"),
    ] {
        scratch =
            scratch.with(&format!("data/{input}"), input).with(&format!("data/{answer}"), input);
    }

    let run = scratch.xtask(&["new", "maze", "--from", "data"]).assert();
    run.success().stderr(contains("alone.in has no answer"));
    let run = scratch.xtask(&["check", "maze", "--against", "cat"]).assert();
    run.success().stdout(contains("5 passed, 0 failed")).stderr("");
}
