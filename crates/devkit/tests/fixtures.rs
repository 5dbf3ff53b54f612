//! The pairs that `cargo test` finds.

#![cfg(unix)]

use std::fs;

#[test]
#[should_panic(expected = "WRONG ANSWER on")]
fn a_failing_pair_in_a_subfolder_fails_the_test() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("secret")).unwrap();
    let files = [("1.in", "1"), ("1.out", "1"), ("secret/2.in", "2"), ("secret/2.ans", "3")];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    devkit::Solver::new("cat", folder.path()).assert_passes_fixtures();
}

#[test]
fn inputs_are_the_in_files_of_one_folder_in_order_of_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("below")).unwrap();
    for name in ["2.in", "10.in", "3.IN", "2.out", "below/1.in"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let expected = ["10.in", "2.in"].map(|name| folder.path().join(name));
    assert_eq!(devkit::fixtures::inputs(folder.path()).unwrap(), expected);
}
