//! Tests of the solver's executable, run as a judge or a person runs it.

use devkit::solver;

#[test]
fn passes_its_fixtures() {
    solver!().assert_passes_fixtures();
}

#[test]
fn accepts_every_form() {
    for pair in ["sample-1", "sides-63x65"] {
        solver!().assert_accepts_every_form(pair);
    }
}

#[test]
fn keeps_the_command_line() {
    solver!().assert_keeps_the_command_line("sample-1");
}

#[test]
fn accepts_the_longest_sides() {
    solver!().assert_answers(format!("1 10000 0 7000 2{}", "0".repeat(9999)), "7001");
    solver!().assert_answers(format!("10000 1 0 0 2{}", " 0".repeat(9999)), "10000");
}

#[track_caller]
fn refuses(input: &str, message: &str) {
    solver!().assert_refuses(input, message);
}

#[test]
fn refuses_a_missing_or_wrong_size() {
    let rows = "expected the number of rows, 1 to 10000, found";
    refuses("", &format!("line 1: {rows} the end of the input"));
    refuses("Sample 1\n1 1", &format!("line 1, column 1: {rows} 'Sample'"));
    refuses("10001 1", &format!("line 1, column 1: {rows} '10001'"));
    refuses("1 0", "line 1, column 3: expected the number of columns, 1 to 10000, found '0'");
}

#[test]
fn refuses_a_budget_that_does_not_fit_64_bits() {
    let budget = "budget, 0 to 18446744073709551615, found";
    refuses("1 1\n-1 0\n2", &format!("line 2, column 1: expected the left {budget} '-1'"));
    refuses(
        "1 1\n0 18446744073709551616\n2",
        &format!("line 2, column 3: expected the right {budget} '18446744073709551616'"),
    );
}

#[test]
fn refuses_a_missing_row() {
    refuses("2 2\n1 1\n20\n", "line 4: expected row 2 of 2, found the end of the input");
}

#[test]
fn refuses_a_row_of_the_wrong_length() {
    refuses("2 2\n1 1\n2\n000\n", "line 3: row 1 has 1 cell, expected 2");
    refuses("2 2\n1 1\n20\n000\n", "line 4: row 2 has 3 cells, expected 2");
}

#[test]
fn refuses_a_wrong_cell() {
    refuses("1 2\n1 1\n23\n", "line 3, column 2: expected a cell, '0', '1' or '2', found '3'");
}

#[test]
fn refuses_a_map_without_exactly_one_start() {
    refuses("1 2\n1 1\n01\n", "line 3: expected one start, '2', on the board, found none");
    refuses("1 2\n1 1\n22\n", "line 3, column 2: expected one start, '2', found a second");
}
