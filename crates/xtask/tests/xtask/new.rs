//! `new`, in a copy of the real workspace's libraries.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::scratch::{real_workspace, stdout_of, Scratch};
use predicates::str::contains;

/// Every file and folder below `folder`, with each file's bytes.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut all = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(contents(&path));
        }
        all.insert(path.clone(), fs::read(path).ok());
    }
    all
}

fn libraries() -> Scratch {
    let root = real_workspace();
    let crates =
        ["gridkit", "devkit", "judgekit"].map(|name| contents(&root.join("crates").join(name)));
    let paths = crates.into_iter().flat_map(BTreeMap::into_keys).filter(|path| path.is_file());
    let copy = paths.chain([root.join("Cargo.toml")]).fold(Scratch::empty(), |copy, path| {
        copy.with(path.strip_prefix(&root).unwrap().to_str().unwrap(), fs::read(&path).unwrap())
    });
    // Only the packages from a registry are kept, as the user's own problems are not copied.
    let lock = fs::read_to_string(root.join("Cargo.lock")).unwrap();
    let kept =
        lock.split("\n\n").filter(|it| it.contains("source =") || !it.contains("[[package]]"));
    copy.with("Cargo.lock", kept.collect::<Vec<_>>().join("\n\n"))
}

#[test]
fn a_new_problem_works_at_once_and_changes_no_file() {
    let scratch = libraries();
    let before = contents(&scratch.path(""));
    scratch.xtask(&["new", "my-maze"]).assert().success().stdout(contains("crates/my-maze"));
    let after = contents(&scratch.path(""));
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));

    for args in [&["check"][..], &["check", "--flat"]] {
        scratch.xtask(args).assert().success().stdout(contains("1 passed, 0 failed")).stderr("");
    }
    let source = stdout_of(scratch.xtask(&["flatten", "my-maze"]).assert().success());
    assert!(source.len() <= 30_000, "the example has {} bytes", source.len());
    let lean = stdout_of(scratch.xtask(&["flatten", "my-maze", "--lean"]).assert().success());
    assert!(lean.len() <= 12_500, "the lean example has {} bytes", lean.len());
    scratch.xtask(&["new", "my_maze"]).assert().code(1).stderr(contains("is taken"));
}

#[test]
fn its_helpers_work_at_once() {
    let scratch = libraries();
    scratch.xtask(&["new", "maze", "--helpers"]).assert().success();
    // The helpers' packages are kept for the next run.
    let mut stress = scratch.xtask(&["stress", "maze", "--cases", "50"]);
    stress.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("helpers"));
    stress.assert().success().stdout(contains("agree on 50 cases")).stderr("");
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
fn a_new_problem_may_use_unsafe() {
    let scratch = libraries();
    scratch.xtask(&["new", "maze"]).assert().success().stdout(contains("flatten maze --lean"));
    let unchecked = "unsafe { *[read()].get_unchecked(0) };";
    let scratch = scratch.changed("crates/maze/src/lib.rs", "= read();", &format!("= {unchecked}"));
    scratch.xtask(&["check"]).assert().success();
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
