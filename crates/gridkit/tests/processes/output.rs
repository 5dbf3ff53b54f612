//! Output that must be neither lost nor out of order.

use std::fmt::{self, Display};
use std::process::exit;
use std::thread;

use gridkit::prelude::*;
use predicates::str::{contains, starts_with};

use crate::{assert_guesses_the_number, run, run_in_shell};

struct Talkative;

impl Display for Talkative {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Writer::stdout().line(2);
        out.write_str("3")
    }
}

pub fn solve(name: &str) {
    let mut out = Writer::stdout();
    if name == "guess" {
        let (mut low, mut high) = (1, read::<u32>());
        while low < high {
            let middle = (low + high) / 2;
            out.line(('?', middle));
            (low, high) = if read::<u8>() == 1 { (middle + 1, high) } else { (low, middle) };
        }
        return out.line(low);
    }
    if name == "all on a thread" {
        return thread::spawn(|| Writer::stdout().line("1\n2\n3")).join().unwrap();
    }
    out.line(1);
    match name {
        "exit" => {
            out.line("2\n3");
            exit(0)
        }
        "exit on a large stack" => with_stack(8, || {
            let mut out = Writer::stdout();
            out.line("2\n3");
            exit(0)
        }),
        "exit within a call" => out.words(["2\n3\n", ""].map(Some).iter().map(|it| match it {
            Some("") => exit(0),
            text => text.unwrap(),
        })),
        "display" => writeln!(out, "{Talkative}"),
        _ => {
            match name {
                "second writer" => Writer::stdout().line(2),
                "large stack" => with_stack(8, || Writer::stdout().line(2)),
                "thread" | "thread after a flush" => {
                    if name != "thread" {
                        out.flush();
                    }
                    thread::spawn(|| Writer::stdout().line(2)).join().unwrap()
                }
                _ => with_stack(8, || println!("2")),
            }
            out.line(3);
        }
    }
}

pub fn test() {
    let exits = ["exit", "exit on a large stack", "exit within a call"];
    let threads = ["large stack", "println", "all on a thread", "thread after a flush"];
    for name in exits.into_iter().chain(threads).chain(["display", "second writer"]) {
        let run = run(&format!("output: {name}"), "").append_context("solution", name);
        run.success().stdout("1\n2\n3\n").stderr("");
    }
    run("output: thread", "").code(101).stdout("1\n").stderr(contains("another thread's Writer"));
    assert_guesses_the_number("output: guess");
    for name in ["output: exit", "output: second writer"] {
        if cfg!(target_os = "linux") {
            let run = run_in_shell(r#""$0" > /dev/full"#, name, "").failure();
            run.stderr(starts_with("error: cannot write the output"));
        }
    }
}
