//! Output that must be neither lost nor out of order.
//!
//! Each solution but `guess` tries to print the lines 1, 2 and 3, in a way that could go wrong.

use std::fmt::{self, Display};
use std::process::exit;
use std::thread;

use gridkit::prelude::*;
use libtest_mimic::Trial;
use predicates::str::contains;

use crate::launch::{assert_guesses_the_number, run};

pub fn solve(name: &str) {
    let mut out = Writer::stdout();
    match name {
        "guess" => guess(&mut out),
        "all on a thread" => thread::spawn(|| Writer::stdout().line("1\n2\n3")).join().unwrap(),
        "exit" => {
            out.line(1);
            out.line("2\n3");
            exit(0)
        }
        "exit on a large stack" => {
            out.line(1);
            with_stack(8, || {
                let mut inner = Writer::stdout();
                inner.line("2\n3");
                exit(0)
            })
        }
        "exit within a call" => {
            out.line(1);
            let words = ["2\n3\n", ""];
            out.words(words.iter().map(|word| if word.is_empty() { exit(0) } else { word }));
        }
        "display" => {
            out.line(1);
            writeln!(out, "{Talkative}");
        }
        _ => {
            out.line(1);
            print_2_past(&mut out, name);
            out.line(3);
        }
    }
}

/// Prints the line 2 by some other way than `out`.
fn print_2_past(out: &mut Writer, name: &str) {
    let on_a_thread = || thread::spawn(|| Writer::stdout().line(2)).join().unwrap();
    match name {
        "second writer" => Writer::stdout().line(2),
        "large stack" => with_stack(8, || Writer::stdout().line(2)),
        "println on a large stack" => with_stack(8, || println!("2")),
        "thread" => on_a_thread(),
        "thread after a flush" => {
            out.flush();
            on_a_thread();
        }
        _ => panic!("there is no solution {name:?}"),
    }
}

/// Formats as 3, but first prints 2 through a writer of its own.
struct Talkative;

impl Display for Talkative {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Writer::stdout().line(2);
        out.write_str("3")
    }
}

/// Plays the game of `assert_guesses_the_number` by binary search.
fn guess(out: &mut Writer) {
    let mut low = 1;
    let mut high: u32 = read();
    while low < high {
        let middle = (low + high) / 2;
        out.line(('?', middle));
        if read::<u8>() == 1 {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    out.line(low);
}

pub fn tests() -> Vec<Trial> {
    tests![
        output_survives_exit,
        output_survives_exit_on_a_large_stack,
        output_survives_exit_within_a_call_of_the_writer,
        two_writers_print_in_order,
        a_value_may_print_while_it_is_formatted,
        a_writer_on_a_large_stack_prints_in_order,
        println_on_a_large_stack_prints_in_order,
        a_thread_may_print_while_no_other_holds_output,
        a_thread_may_print_after_a_flush,
        a_thread_that_would_overtake_held_output_panics,
        a_writer_is_flushed_before_each_read,
        #[cfg(target_os = "linux")]
        output_that_is_lost_at_exit_is_an_error,
        #[cfg(target_os = "linux")]
        output_that_is_lost_when_a_writer_is_dropped_is_an_error,
    ]
}

#[track_caller]
fn assert_prints_in_order(name: &str) {
    run(name, "").success().stdout("1\n2\n3\n").stderr("");
}

fn output_survives_exit() {
    assert_prints_in_order("output: exit");
}

fn output_survives_exit_on_a_large_stack() {
    assert_prints_in_order("output: exit on a large stack");
}

fn output_survives_exit_within_a_call_of_the_writer() {
    assert_prints_in_order("output: exit within a call");
}

fn two_writers_print_in_order() {
    assert_prints_in_order("output: second writer");
}

fn a_value_may_print_while_it_is_formatted() {
    assert_prints_in_order("output: display");
}

fn a_writer_on_a_large_stack_prints_in_order() {
    assert_prints_in_order("output: large stack");
}

fn println_on_a_large_stack_prints_in_order() {
    assert_prints_in_order("output: println on a large stack");
}

fn a_thread_may_print_while_no_other_holds_output() {
    assert_prints_in_order("output: all on a thread");
}

fn a_thread_may_print_after_a_flush() {
    assert_prints_in_order("output: thread after a flush");
}

fn a_thread_that_would_overtake_held_output_panics() {
    run("output: thread", "").code(101).stdout("1\n").stderr(contains("another thread's Writer"));
}

fn a_writer_is_flushed_before_each_read() {
    assert_guesses_the_number("output: guess");
}

#[cfg(target_os = "linux")]
#[track_caller]
fn assert_fails_on_a_full_disk(name: &str) {
    let run = crate::launch::run_in_shell(r#""$0" > /dev/full"#, name, "");
    run.failure().stderr(predicates::str::starts_with("error: cannot write the output"));
}

#[cfg(target_os = "linux")]
fn output_that_is_lost_at_exit_is_an_error() {
    assert_fails_on_a_full_disk("output: exit");
}

#[cfg(target_os = "linux")]
fn output_that_is_lost_when_a_writer_is_dropped_is_an_error() {
    assert_fails_on_a_full_disk("output: second writer");
}
