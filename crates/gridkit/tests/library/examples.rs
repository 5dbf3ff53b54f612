//! The examples as programs, on inputs small enough to answer by hand.

use std::path::PathBuf;
use std::{env, fs};

use assert_cmd::assert::Assert;
use assert_cmd::Command;

/// The built example. `cargo test` builds the examples, unless it is told to build only some targets.
fn program(example: &str) -> Command {
    let folder = env::current_exe().unwrap().parent().unwrap().with_file_name("examples");
    Command::new(folder.join(example).with_extension(env::consts::EXE_EXTENSION))
}

fn run(example: &str, input: &str) -> Assert {
    program(example).write_stdin(input).assert()
}

#[track_caller]
fn assert_answers(example: &str, cases: &[(&str, &str)]) {
    for (input, answer) in cases {
        run(example, input).success().stdout(format!("{answer}\n")).stderr("");
    }
}

#[test]
fn sum_wraps_around() {
    let wraps = format!("3\n{0} {0} 5", i64::MAX);
    assert_answers("sum", &[("0", "0"), ("2\n3 -4", "18446744073709551615"), (&wraps, "3")]);
}

#[test]
fn tomatoes_ripen_around_empty_cells() {
    let around_a_gap = "3 2\n1 -1 0\n0 0 0\n";
    assert_answers(
        "tomatoes",
        &[(around_a_gap, "4"), ("5 1 1 0 0 0 1", "2"), ("2 1 1 -1", "0"), ("3 1 1 -1 0", "-1")],
    );
}

#[test]
fn islands_join_at_corners() {
    assert_answers("islands", &[("1 1\n0\n3 2\n1 0 1\n0 1 0\n3 1\n1 0 1\n0 0\n", "0\n1\n2")]);
}

#[test]
fn heights_are_filled_in_where_they_are_forced() {
    assert_answers(
        "heights",
        &[("1 6\n.9..6.", ".9876."), ("2 2\n0.\n.2", "01\n12"), ("1 1\n.", ".")],
    );
}

#[test]
fn bingo_needs_a_call_for_each_cell() {
    let needs_both_sevens = "2 4\n7 7\n1 2\n7 9 7 1";
    assert_answers("bingo", &[(needs_both_sevens, "3"), ("2 3\n1 2\n3 4\n3 2 1", "2")]);
}

#[test]
fn minesweeper_marks_what_is_sure() {
    assert_answers(
        "minesweeper",
        &[("232", "XXX"), ("11", "OO"), ("01", "fel"), ("1X", "SS"), ("X", "O")],
    );
}

#[test]
fn shore_leaves_out_lakes() {
    assert_answers("shore", &[("3 3\n111\n101\n111", "12"), ("1 3\n101", "8"), ("1 1\n0", "0")]);
}

#[test]
fn walls_breaks_at_most_one() {
    assert_answers("walls", &[("1 3\n010", "3"), ("1 4\n0110", "-1"), ("1 1\n0", "1")]);
}

#[test]
fn tunnel_takes_a_detour_to_spare_a_wall() {
    assert_answers(
        "tunnel",
        &[("3 3\n011\n111\n110", "3"), ("5 3\n01000\n01010\n00010", "0"), ("1 1\n0", "0")],
    );
}

#[test]
fn tolls_include_the_first_cell() {
    assert_answers("tolls", &[("3 3\n1 9 1\n1 9 1\n1 0 2", "5"), ("1 1\n7", "7")]);
}

#[test]
fn rectangles_include_both_corners() {
    assert_answers("rectangles", &[("2 2\n1 2\n3 -9\n2\n1 1 2 2\n1 2 2 2", "-3\n-7")]);
}

#[test]
fn rotate_turns_clockwise() {
    assert_answers("rotate", &[("2 3\n1 2 3\n4 5 -6", "4 1\n5 2\n-6 3")]);
}

#[test]
fn eldberget_enters_only_so_many_fires() {
    assert_answers("eldberget", &[("1 4 2\n.##.", "3"), ("1 4 1\n.##.", "nej")]);
}

#[test]
fn errands_leave_out_the_first_cell() {
    assert_answers("errands", &[("2 2\n1 9\n2 3\n2\n1 1 2 2\n2 1 2 1", "5\n0")]);
}

#[test]
fn fire_blocks_a_cell_that_it_reaches_in_time() {
    assert_answers("fire", &[("2\n3 3\n###\n*@.\n###\n3 3\n##*\n#@.\n###", "2\nIMPOSSIBLE")]);
}

#[test]
fn sliding_solves_only_half_the_tables() {
    assert_answers("sliding", &[("1 2 3 4 0 6 7 5 8", "2"), ("2 1 3 4 5 6 7 8 0", "-1")]);
}

#[test]
fn robot_stays_put_at_a_wall() {
    assert_answers("robot", &[("2\n.#\nR.\nFFRFRF", "2 1 S\n.#\nR.")]);
}

const CAVE: &str = "5 2\nU.S#B\n.....\n";

#[test]
fn grottflykt_finds_an_escape() {
    // Once the bear has stepped up, it cannot go sideways in the same turn.
    assert_answers("grottflykt", &[(CAVE, "VV"), ("3 3\n#U#\n..S\nB##\n", "VU")]);
}

#[test]
fn grottflykt_refuses_a_cave_with_no_escape() {
    run("grottflykt", "4 1\nU.BS")
        .code(1)
        .stdout("")
        .stderr("error: line 2, column 1: no escape\n");
}

#[test]
fn grottflykt_checker_accepts_only_an_escape() {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    let input = folder.join("cave");
    let output = folder.join("moves");
    fs::write(&input, CAVE).unwrap();
    for (moves, code) in [("VV\n", 0), ("V", 1), ("VVN", 1), ("HVVV", 1), ("NVVU", 1), ("x", 1)] {
        fs::write(&output, moves).unwrap();
        program("grottflykt_checker").arg(&input).arg(&output).assert().code(code);
    }
}
