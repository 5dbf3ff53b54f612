//! Tests of the solver's executable, run as a judge or a person runs it.

use devkit::solver;

#[test]
fn passes_its_fixtures() {
    solver!().assert_passes_fixtures();
}

#[test]
fn accepts_every_form() {
    for pair in ["sample-3", "sides-63x65"] {
        solver!().assert_accepts_every_form(pair);
    }
}

#[test]
fn keeps_the_command_line() {
    solver!().assert_keeps_the_command_line("sample-3");
}

#[track_caller]
fn refuses(input: &str, place: &str, expected: &str) {
    solver!().assert_refuses(input, &format!("{place}: expected {expected}"));
}

/// The size of a board of 2 by 3, two bacteria, and the trap.
const HEADER: &str = "2 3 2\n1 1\n";

#[test]
fn refuses_a_side_out_of_range() {
    refuses("1 2 1", "line 1, column 1", "the number of rows, 2 to 500, found '1'");
    refuses("2 501 1", "line 1, column 3", "the number of columns, 2 to 500, found '501'");
}

#[test]
fn refuses_too_few_or_too_many_bacteria() {
    refuses("2 3 0", "line 1, column 5", "the number of bacteria, 1 to 5, found '0'");
    refuses("2 3 6", "line 1, column 5", "the number of bacteria, 1 to 5, found '6'");
}

#[test]
fn refuses_a_trap_off_the_board() {
    refuses("2 3 1\n3 1", "line 2, column 1", "the row of the trap, 1 to 2, found '3'");
    refuses("2 3 1\n1 0", "line 2, column 3", "the column of the trap, 1 to 3, found '0'");
}

#[test]
fn refuses_a_start_off_the_board() {
    refuses(&format!("{HEADER}0 1 U"), "line 3, column 1", "the row of a start, 1 to 2, found '0'");
    let column = "the column of a start, 1 to 3, found '4'";
    refuses(&format!("{HEADER}1 4 U"), "line 3, column 3", column);
}

#[test]
fn refuses_a_wrong_or_missing_facing() {
    let facing = "a facing, 'U', 'R', 'D' or 'L', found";
    refuses(&format!("{HEADER}1 1 N"), "line 3, column 5", &format!("{facing} 'N'"));
    refuses(&format!("{HEADER}1 1 Up"), "line 3, column 5", &format!("{facing} 'Up'"));
    refuses(&format!("{HEADER}1 1\n012"), "line 4, column 1", &format!("{facing} '012'"));
}

#[test]
fn refuses_a_cell_that_is_no_digit() {
    refuses(&format!("{HEADER}1 1 U\n0:2"), "line 4, column 2", "a digit, '0' to '9', found ':'");
}

#[test]
fn refuses_input_that_lacks_a_bacterium() {
    let expected = "the row of a start, 1 to 2, found the end of the input";
    refuses(&format!("{HEADER}1 1 U\n012\n345"), "line 5", expected);
}
