//! The prelude, as processes. It reads the command line, so this test is a program without a
//! harness, which runs itself as the solution that `SOLUTION` names.

use std::time::Duration;
use std::{env, fs, thread};

use assert_cmd::assert::Assert;
use assert_cmd::Command;
use gridkit::prelude::*;
use predicates::prelude::*;
use predicates::str::{contains, is_match};

fn main() {
    if let Ok(name) = env::var("SOLUTION") {
        solve(&name);
    } else if !env::args().any(|arg| arg == "--list") && cfg!(not(feature = "lean")) {
        every_kind_of_value_is_read_from_any_form_of_input();
        bad_input_gets_one_message_with_both_places_after_the_output();
        the_input_follows_with_stack_and_no_other_thread();
        a_wrong_position_is_shown_at_the_line_of_the_solution();
        large_inputs_and_spaces_fit_a_judges_address_limit();
    }
}

fn solve(name: &str) {
    let (mut out, size, above) = (Writer::stdout(), Size::new(2, 3), Pos::new(0, 1) + Dir::Up);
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
            let (first, second): (u8, u8) = (read(), with_stack(16, read));
            out.line((first, second, read::<u8>(), with_stack(16, read::<u8>)));
        }
        "thread" => {
            out.line(read::<u8>());
            out.line(thread::spawn(read::<u8>).join().unwrap_or(0));
        }
        "grid" => out.line(Grid::filled(size, 0)[above]),
        "nested" => out.line(vec![vec![0; 3]; 2][above]),
        "row" => out.line(Grid::filled(size, 0).row(above.row)),
        "source" => drop(bfs(size, [above], |_, _, _| {})),
        "distance" => out.line(bfs(size, None, |_, _, _| {}).distances()[above]),
        "push" => drop(dijkstra(size, [size.last()], |_, _, next| next.push(above, 1)).distances()),
        _ => {
            let step = |state: usize| (state + (1 << 31) + 1).min(100_000 * ((1 << 31) + 1));
            let plain = bfs(1 << 50, [0], |state, _, next| next.push(step(state)));
            let weighted = dijkstra(1 << 50, [0], |state, _, next| next.push(step(state), 2));
            let goal = step(1 << 49);
            out.line((plain.distances()[goal], weighted.path_to(|it| it == goal).unwrap().len()));
        }
    }
}

fn solution(name: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.env("SOLUTION", name).env("RUST_BACKTRACE", "0").timeout(Duration::from_secs(60));
    command
}

fn run(name: &str, input: impl Into<Vec<u8>>) -> Assert {
    solution(name).write_stdin(input).assert()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn every_kind_of_value_is_read_from_any_form_of_input() {
    let input = "-7 0.50 word x\n2 U5 D 6\n1 2 3\n4\n#.\n. #\n3 4\nthe rest\n";
    let output = "-7 0.5 word x\nU 5 D 6\n1 2\n3 4\n#.\n.#\n3 the rest 1\n";
    for form in [input.into(), input.replace('\n', "\r\n").into(), utf16(input)] {
        run("values", form).success().stdout(output).stderr("");
    }
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("prelude.in");
    fs::write(&file, utf16("1 2\n3 4")).unwrap();
    solution("stack").arg(&file).assert().success().stdout("1 2 3 4\n");
    solution("stack").arg("no-such-file").assert().code(1).stderr(contains("cannot read"));
}

fn bad_input_gets_one_message_with_both_places_after_the_output() {
    let message =
        |text| is_match(format!(r"^error: {text} \(read at \S*tests.prelude.rs:\d+\)\n$"));
    let too_large = message("line 2, column 3: expected an integer that fits u8, found '300'");
    run("list", "2\n1 300").code(101).stdout("held\n").stderr(too_large.unwrap());
    for name in ["list", "table", "board"] {
        for size in ["1000000000", "18446744073709551615"] {
            let run = run(name, format!("{size} {size}\n1"));
            run.code(101).stderr(message("line .*").unwrap());
        }
    }
}

fn the_input_follows_with_stack_and_no_other_thread() {
    run("stack", "1 2 3 4").success().stdout("1 2 3 4\n");
    run("stack", "1\n2\n3 x").code(101).stderr(contains("line 3, column 3: expected an integer"));
    run("thread", "1 2").stdout("1\n0\n").stderr(contains("another thread has the input"));
}

fn a_wrong_position_is_shown_at_the_line_of_the_solution() {
    let (off, outside) = ("(-1, 1) is off a board of 2 by 3", "the state (-1, 1) is outside");
    let cases = [("grid", off), ("nested", off), ("row", "row -1 is off")];
    for (name, text) in
        cases.into_iter().chain(["source", "distance", "push"].map(|it| (it, outside)))
    {
        run(name, "").code(101).stderr(contains(text).and(contains("prelude.rs:")));
    }
}

fn large_inputs_and_spaces_fit_a_judges_address_limit() {
    if cfg!(target_os = "linux") {
        let limited = |kibibytes: &str, name: &str, input: String| {
            let mut shell = Command::new("sh");
            shell.args(["-c", r#"ulimit -v "$0" && exec "$1""#, kibibytes]);
            shell.arg(env::current_exe().unwrap()).env("SOLUTION", name).write_stdin(input).assert()
        };
        let table = format!("4100 4100\n{}", "7 ".repeat(4100 * 4100));
        limited("262144", "table", table).success().stdout("16810000\n");
        limited("65536", "huge space", String::new()).success().stdout("100000 100001\n");
    }
}
