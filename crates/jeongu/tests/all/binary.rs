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
    // With every tile a slash, the path must turn each tile that it crosses downward and right.
    solver!().assert_answers(format!("1 4999 {}", "/".repeat(4999)), "2500");
    solver!().assert_answers(format!("5000 2 {}", "// ".repeat(5000)), "2501");
}

#[track_caller]
fn refuses(input: &str, message: &str) {
    solver!().assert_refuses(input, message);
}

#[test]
fn refuses_a_side_out_of_range() {
    refuses("5001 1", "line 1, column 1: expected the number of rows, 1 to 5000, found '5001'");
    refuses("1 0", "line 1, column 3: expected the number of columns, 1 to 5000, found '0'");
}

#[test]
fn refuses_a_wrong_tile() {
    refuses("1 3\n//₩\n", r"line 2, column 3: expected a tile, '/' or '\', found '₩'");
}

#[test]
fn checks_the_rows_even_when_there_is_no_solution() {
    refuses("2 3\n///\n//\n", "line 3: row 2 has 2 cells, expected 3");
}
