//! `cargo test` finds the pairs that `check` does.

#![cfg(unix)]

use std::fs;

#[test]
#[should_panic(expected = "WRONG ANSWER on")]
fn a_failing_pair_in_a_subfolder_fails_the_test() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("secret")).unwrap();
    for (name, text) in [("1.in", "1"), ("1.out", "1"), ("secret/2.in", "2"), ("secret/2.ans", "3")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    devkit::Solver::new("cat", folder.path()).assert_passes_fixtures();
}
