//! Finding pairs in folders as contests publish them.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use judgekit::pairs::find;
use tempfile::TempDir;

fn folder_of(files: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for path in files.split_whitespace().map(|name| folder.path().join(name)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
    }
    folder
}

/// Each pair as `INPUT=ANSWER`, and then each file that is skipped as `?FILE`.
fn listing(folder: &Path) -> String {
    let name =
        |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    let found = find(folder).unwrap();
    let pairs =
        found.pairs.iter().map(|pair| format!("{}={}", name(&pair.input), name(&pair.answer)));
    pairs.chain(found.skipped.iter().map(|(path, _)| format!("?{}", name(path)))).join(" ")
}

#[track_caller]
fn assert_finds(files: &str, expected: &str) {
    assert_eq!(listing(folder_of(files).path()), expected);
}

#[test]
fn every_published_layout_is_found_in_any_case() {
    for pair in [
        "1.in=1.out",
        "test/sample-1.in=test/sample-1.out",
        "data/secret/group/x.in=data/secret/group/x.ans",
        "lamp.in=lamp.sol",
        "tests/01=tests/01.a",
        "lamp.in.1=lamp.out.1",
        "lamp.dummy.in.1a=lamp.dummy.out.1a",
        "in/sample_01.txt=out/sample_01.txt",
        "in/01=out/01",
        "in/1.in=out/1.out",
        "input/input1.txt=output/output1.txt",
        "input1.txt=output1.txt",
        "Test.In=tEST.oUT",
        "a.out.in=a.out.out",
        "in/input.in=in/input.out",
        "I.1=O.1",
        "01/task.inp=01/task.out",
        "in1.txt=ans1.txt",
        "in2.txt=out2.txt",
        "in/1.txt=out/1.out",
        "in/1.dat=out/1.dat",
        "input1.diff=output1.diff",
        "ts1_input.txt=ts1_output.txt",
        "1.in=1.ok",
        "a.in1=a.ans1",
        "D.1.dat=D.1.diff",
    ] {
        for pair in [pair.to_owned(), pair.to_uppercase()] {
            assert_finds(&pair.replace('=', " "), &pair);
        }
    }
}

#[test]
fn pairs_come_in_natural_order() {
    assert_finds(
        "10.in 10.out 2.in 2.out B/1.in B/1.out a/1.in a/1.out",
        "2.in=2.out 10.in=10.out a/1.in=a/1.out B/1.in=B/1.out",
    );
}

#[test]
fn hidden_macos_and_unrelated_files_are_ignored() {
    assert_finds("1.in 1.out ._1.in .git/2.in __MACOSX/3.in README.md testdata.yaml", "1.in=1.out");
}

#[test]
fn half_a_pair_is_named() {
    assert_finds("1.in 2.ans lamp.in.3 04 all.zip", "1.in=1.out ?all.zip ?04 ?lamp.in.3 ?2.ans");
}

#[test]
fn of_two_answers_the_out_file_is_taken_and_the_other_is_named() {
    assert_finds("1.in 1.ans 1.out", "1.in=1.out ?1.ans");
}

#[test]
fn an_archive_must_be_unpacked() {
    let error = find(&folder_of("data.tar.gz").path().join("data.tar.gz")).err().unwrap();
    assert!(error.to_string().ends_with("is an archive; unpack it first"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_case_keep_their_own_answers() {
    assert_finds("A.in a.in a.out", "A.in=A.out a.in=a.out");
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_round_in_circles() {
    let folder = folder_of("a/1.in a/1.out");
    for (link, target) in
        [("b", "a"), ("a/up", ".."), ("2.in", "gone"), ("c", "gone"), (".#3.in", "gone")]
    {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    assert_eq!(listing(folder.path()), "2.in=2.out a/1.in=a/1.out b/1.in=b/1.out ?c");
}

#[test]
fn a_known_package_gives_its_tests_and_the_users_own_pairs() {
    for (others, pairs) in [
        ("problem.xml statement-sections/english/input.tex statement-sections/english/output.tex", "tests/01=tests/01.a"),
        ("info.toml gen/example_00.in", "in/a.in=out/a.out mine.in=mine.out"),
        ("info.toml gen/example_00.in", ""),
        (
            "p/problem.yaml p/data/invalid_input/1.in p/data/sample/1.in.statement p/data/sample/1.out",
            "p/data/sample/1.in=p/data/sample/1.ans p/data/secret/g/2.in=p/data/secret/g/2.ans",
        ),
    ] {
        let folder = folder_of(&format!("{others} {}", pairs.replace('=', " ")));
        assert_eq!(listing(folder.path()), pairs);
        assert!(find(folder.path()).unwrap().unrecognised.is_empty());
    }
}

#[test]
fn another_folder_of_a_package_is_searched_only_when_it_is_named() {
    let folder =
        folder_of("problem.yaml data/secret/1.in data/secret/1.ans data/mine/2.in data/mine/2.out");
    assert_eq!(listing(&folder.path().join("data")), "secret/1.in=secret/1.ans");
    assert_eq!(listing(&folder.path().join("data/mine")), "2.in=2.out");
}

#[test]
fn a_manifest_alone_makes_no_package() {
    assert_finds("problem.yaml a/1.in a/1.out", "a/1.in=a/1.out");
}

#[test]
fn one_input_file_finds_its_answer() {
    let folder = folder_of("1.in 1.ans 2.in 2.out in/3.in out/3.out in/4 out/4 notes.md");
    let answers =
        |input| find(&folder.path().join(input)).unwrap().pairs.into_iter().map(|pair| pair.answer);
    for (input, answer) in [("1.in", "1.ans"), ("in/3.in", "out/3.out"), ("in/4", "out/4")] {
        assert!(answers(input).eq([folder.path().join(answer)]), "{input}");
    }
    assert_eq!(answers("notes.md").count(), 0);
}
