//! `new`, in a workspace that is laid out as this one.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::scratch::{real_workspace, Scratch};
use predicates::str::contains;

/// Every file and folder below `folder`, with each file's bytes.
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut all = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(contents(&path));
        }
        all.insert(path.clone(), fs::read(path).ok());
    }
    all
}

/// The real workspace's manifest. Its libraries are stand-ins, as the real ones take long to build.
pub fn libraries() -> Scratch {
    let copy = ["Cargo.toml", "Cargo.lock"].iter().fold(Scratch::empty(), |copy, name| {
        copy.with(name, fs::read(real_workspace().join(name)).unwrap())
    });
    let prelude = "pub mod prelude { pub fn read<T: Default>() -> T { T::default() } }";
    ["gridkit", "devkit"].iter().fold(copy, |copy, name| {
        copy.with_package(name, "").with(&format!("crates/{name}/src/lib.rs"), prelude)
    })
}

#[test]
fn a_new_problem_is_a_crate_that_may_use_unsafe_and_changes_no_file() {
    let scratch = libraries();
    let before = contents(&scratch.path(""));
    let run = scratch.xtask(&["new", "my-maze", "--helpers"]).assert().success();
    run.stdout(contains("crates/my-maze/examples/my-maze-generate.rs"));
    let after = contents(&scratch.path(""));
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
    scratch.xtask(&["new", "my_maze"]).assert().code(1).stderr(contains("is taken"));

    let unchecked = "= unsafe { *[read()].get_unchecked(0) };";
    let scratch = scratch.changed("crates/my-maze/src/lib.rs", "= read();", unchecked);
    // The stand-in reads only zeros.
    let scratch = scratch.with("testdata/my-maze/sample-1.out", "0");
    scratch.xtask(&["check"]).assert().success().stdout(contains("1 passed, 0 failed"));
}

#[test]
fn cargos_own_warnings_and_quietness_do_not_decide_on_a_name() {
    let scratch = libraries().with("home/config.toml", "[build]\nno-such-key = 1\n");
    scratch.xtask(&["new", "maze"]).env("CARGO_HOME", scratch.path("home")).assert().success();
    let run = scratch.xtask(&["new", "std"]).env("CARGO_TERM_QUIET", "true").assert();
    run.code(1).stderr(contains("cannot be a name"));
}

#[test]
fn a_refused_name_leaves_nothing_behind() {
    let scratch = libraries().with("testdata/old/a.in", "");
    let before = contents(&scratch.path(""));
    for name in ["gridkit", "old", "itertools", "assert-cmd"] {
        scratch.xtask(&["new", name]).assert().code(1).stderr(contains("is taken"));
    }
    let reserved = ["fn", "gen", "try", "self", "test", "std", "proc-macro", "examples", "com1"];
    for name in ["", "2423", "Maze", "a b", "../up", "미로"].into_iter().chain(reserved) {
        scratch.xtask(&["new", name]).assert().code(1).stderr(contains("cannot be a name"));
    }
    assert!(contents(&scratch.path("")) == before);
}

#[test]
fn several_names_are_made_together_or_not_at_all() {
    let scratch = libraries();
    scratch.xtask(&["new", "b", "fn"]).assert().code(1).stderr(contains("cannot be a name"));
    scratch.xtask(&["new", "b", "b"]).assert().code(1).stderr(contains("named twice"));
    assert!(!scratch.path("crates/b").exists());
    scratch.xtask(&["new", "b", "c", "d"]).assert().success().stdout(contains("crates/d"));
    assert!(["b", "c", "d"].iter().all(|it| scratch.path(&format!("testdata/{it}")).exists()));
}

#[test]
fn a_failed_write_is_undone() {
    let scratch = libraries().with("testdata", "a file where the folder belongs");
    scratch.xtask(&["new", "maze"]).assert().code(1).stderr(contains("cannot write"));
    assert!(!scratch.path("crates/maze").exists());
}

#[test]
fn downloaded_pairs_replace_the_sample() {
    let names = [
        ("input1.txt", "output1.txt"),
        ("in/a", "out/a"),
        ("x.in.2", "x.out.2"),
        ("s/3.in", "s/3.ans"),
        ("s-3.in", "s-3.out"),
    ];
    let scratch = names.iter().fold(libraries(), |scratch, (input, answer)| {
        scratch.with(&format!("data/{input}"), input).with(&format!("data/{answer}"), input)
    });
    let scratch = scratch.with("data/alone.in", "").with("empty/notes.txt", "");
    let run = scratch.xtask(&["new", "maze", "--from", "empty"]).assert();
    run.code(1).stderr(contains("found no pair"));
    let run = scratch.xtask(&["new", "maze", "--from", "data"]).assert();
    run.success().stderr(contains("alone.in has no answer"));
    let run = scratch.xtask(&["check", "maze", "--against", "cat"]).assert();
    run.success().stdout(contains("5 passed, 0 failed")).stderr("");
}
