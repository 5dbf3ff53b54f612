//! What the prelude reads, refuses and leaves unread.

use std::{io, process, thread};

use assert_cmd::assert::Assert;
use gridkit::prelude::*;
use libtest_mimic::Trial;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::launch::run;
use crate::IS_FULL;

pub fn solve(name: &str) {
    let mut out = Writer::stdout();
    match name {
        "values" => {
            out.line(read::<(i8, f64, String, char)>());
            out.line(read_list::<(char, u8)>(read()));
            out.table(&read_table::<i64>(2, 2));
            out.board(&read_board(2, 2));
            out.line((read_pos().col, read_line(), u8::from(at_end())));
        }
        "list" => {
            out.line("held");
            out.line(read_list::<u8>(read()));
        }
        "table" => out.line(read_table::<i64>(read(), read()).size().area()),
        "board" => out.board(&read_board(read(), read())),
        "stack" => {
            let first: u8 = read();
            let second: u8 = with_stack(16, read);
            let third: u8 = read();
            let fourth: u8 = with_stack(16, read);
            out.line((first, second, third, fourth));
        }
        "thread" => {
            out.line(read::<u8>());
            out.line(thread::spawn(read::<u8>).join().unwrap_or(0));
        }
        "locked" => {
            read::<u8>();
            let _lock = io::stdin().lock();
            process::exit(0)
        }
        _ => panic!("there is no solution {name:?}"),
    }
}

pub fn tests() -> Vec<Trial> {
    tests![
        every_kind_of_value_is_read_with_any_blanks_and_line_ends,
        only_the_full_form_reads_utf16,
        #[cfg(not(feature = "lean"))]
        a_file_argument_is_read_also_on_a_large_stack,
        #[cfg(not(feature = "lean"))]
        a_missing_file_is_an_error,
        bad_input_gets_one_message_with_both_places_after_the_output,
        a_huge_size_with_little_input_is_refused,
        a_row_of_the_wrong_length_is_refused_on_its_line,
        unread_input_gets_a_warning,
        unread_input_gets_a_warning_after_with_stack,
        blanks_at_the_end_get_no_warning,
        #[cfg(unix)]
        a_file_is_searched_for_unread_input_even_while_stdin_is_locked,
        the_input_follows_with_stack,
        lines_are_counted_across_with_stack,
        no_other_thread_may_read,
        #[cfg(target_os = "linux")]
        a_large_table_fits_a_judges_address_limit,
    ]
}

/// An input for the solution "values", and what that solution prints for it.
const VALUES: &str = "-7 0.50 word x\n2 U5 D 6\n1 2 3\n4\n#.\n. #\n3 4\nthe rest\n";
const VALUES_PRINTED: &str = "-7 0.5 word x\nU 5 D 6\n1 2\n3 4\n#.\n.#\n3 the rest 1\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Asserts one line of error, which names the line of the solution. In the full form, the message
/// starts with `full_start`.
#[track_caller]
fn assert_refuses(run: Assert, full_start: &str) -> Assert {
    let start = if IS_FULL { full_start } else { "expected " };
    run.code(101)
        .stderr(starts_with(format!("error: {start}")))
        .stderr(contains("prelude.rs:"))
        .stderr(contains("\n").count(1))
}

/// Asserts that the full form warns of unread input on `line`, and that the lean form is silent.
#[track_caller]
fn assert_warns(run: Assert, line: usize) -> Assert {
    if !IS_FULL {
        return run.success().stderr("");
    }
    run.success().stderr(starts_with(format!("warning: line {line}: ")).and(contains("stdin()")))
}

fn every_kind_of_value_is_read_with_any_blanks_and_line_ends() {
    for input in [VALUES.into(), VALUES.replace('\n', "\r\n"), VALUES.replacen(' ', "\u{A0}", 9)] {
        run("prelude: values", input).success().stdout(VALUES_PRINTED).stderr("");
    }
}

fn only_the_full_form_reads_utf16() {
    let run = run("prelude: values", utf16(VALUES));
    if IS_FULL {
        run.success().stdout(VALUES_PRINTED).stderr("");
    } else {
        run.code(101).stdout("");
    }
}

#[cfg(not(feature = "lean"))]
fn a_file_argument_is_read_also_on_a_large_stack() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("prelude.in");
    std::fs::write(&file, utf16("1 2\n3 4")).unwrap();
    crate::launch::run_on_file("prelude: stack", &file).success().stdout("1 2 3 4\n");
}

#[cfg(not(feature = "lean"))]
fn a_missing_file_is_an_error() {
    let run = crate::launch::run_on_file("prelude: stack", "no-such-file".as_ref());
    run.code(1).stderr(contains("cannot read"));
}

fn bad_input_gets_one_message_with_both_places_after_the_output() {
    let message = "line 2, column 3: expected an integer that fits u8, found '300' (read at ";
    assert_refuses(run("prelude: list", "2\n1 300"), message).stdout("held\n");
}

fn a_huge_size_with_little_input_is_refused() {
    for name in ["prelude: list", "prelude: table", "prelude: board"] {
        for size in ["1000000000", "18446744073709551615"] {
            assert_refuses(run(name, format!("{size} {size}\n1")), "line ");
        }
    }
}

fn a_row_of_the_wrong_length_is_refused_on_its_line() {
    for input in ["2 2\n...\n##\n", "2 2\n.\n###\n"] {
        assert_refuses(run("prelude: board", input), "line 2: row 1 ").stdout("");
    }
}

fn unread_input_gets_a_warning() {
    assert_warns(run("prelude: table", "2 2 9\n1 2\n3 4\n"), 3).stdout("4\n");
}

fn unread_input_gets_a_warning_after_with_stack() {
    assert_warns(run("prelude: stack", "1 2 3 4\n5"), 2);
}

fn blanks_at_the_end_get_no_warning() {
    run("prelude: table", "1 1 9 \r\n\r\n\x1A").success().stderr("");
}

#[cfg(unix)]
fn a_file_is_searched_for_unread_input_even_while_stdin_is_locked() {
    let from_a_file = r#"file=$(mktemp); cat > "$file"; exec < "$file"; rm "$file"; exec "$0""#;
    let input = format!("1{}2", "\n".repeat(99_999));
    assert_warns(crate::launch::run_in_shell(from_a_file, "prelude: locked", input), 100_000);
}

fn the_input_follows_with_stack() {
    run("prelude: stack", "1 2 3 4").success().stdout("1 2 3 4\n");
}

fn lines_are_counted_across_with_stack() {
    let message = if IS_FULL { "line 3, column 3" } else { "expected" };
    run("prelude: stack", "1\n2\n3 x").code(101).stderr(contains(message));
}

fn no_other_thread_may_read() {
    run("prelude: thread", "1 2").stdout("1\n0\n").stderr(contains("another thread has the input"));
}

#[cfg(target_os = "linux")]
fn a_large_table_fits_a_judges_address_limit() {
    // A vector that doubled past the 67 MB of this table would not fit.
    let table = format!("2900 2900\n{}", "7 ".repeat(2900 * 2900));
    crate::launch::run_in_address_space(120 << 10, "prelude: table", table)
        .success()
        .stdout("8410000\n");
}
