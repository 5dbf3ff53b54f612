//! What the prelude reads, refuses and leaves.

use std::{fs, io, thread};

use assert_cmd::assert::{Assert, OutputAssertExt};
use gridkit::prelude::*;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::{run_in_address_space, run_in_shell, solution, IS_FULL};

pub fn test() {
    every_kind_of_value_is_read_from_any_form_of_input();
    bad_input_gets_one_message_with_both_places_after_the_output();
    unread_input_gets_a_warning();
    the_input_follows_with_stack_and_no_other_thread();
    a_wrong_position_is_shown_at_the_line_of_the_solution();
    large_inputs_and_spaces_fit_a_judges_address_limit();
}

pub fn solve(name: &str) {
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
        "locked" => {
            let (_, _lock) = (read::<u8>(), io::stdin().lock());
            std::process::exit(0)
        }
        "scattered" => {
            let step = |at: usize| at * 48_271 % 40_000_003;
            let weighted = dijkstra(40_000_003, [1], |at, _, next| next.push(step(at), 1));
            out.line(weighted.states().take(700_000).count());
            let plain = bfs(40_000_003, [1], |at, steps, next| {
                if steps < 700_000 {
                    next.push(step(at));
                }
            });
            out.line(plain.distances()[step(step(1))]);
        }
        "grid" => out.line(Grid::filled(size, 0)[above]),
        "nested" => out.line(vec![vec![0; 3]; 2][above]),
        "row" => out.line(Grid::filled(size, 0)[above.row][0]),
        "extend" => drop(bfs(size, [size.last()], |_, _, next| next.extend([above])).distances()),
        "set" => out.line(UnionFind::new(size).size(above)),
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

fn run(name: &str, input: impl Into<Vec<u8>>) -> Assert {
    crate::run(&format!("prelude: {name}"), input)
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn every_kind_of_value_is_read_from_any_form_of_input() {
    let input = "-7 0.50 word x\n2 U5 D 6\n1 2 3\n4\n#.\n. #\n3 4\nthe rest\n";
    let output = "-7 0.5 word x\nU 5 D 6\n1 2\n3 4\n#.\n.#\n3 the rest 1\n";
    for form in [input.into(), input.replace('\n', "\r\n"), input.replacen(' ', "\u{A0}", 9)] {
        run("values", form).success().stdout(output).stderr("");
    }
    if !IS_FULL {
        return drop(run("values", utf16(input)).code(101).stdout(""));
    }
    run("values", utf16(input)).success().stdout(output).stderr("");
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("prelude.in");
    fs::write(&file, utf16("1 2\n3 4")).unwrap();
    solution("prelude: stack").arg(&file).assert().success().stdout("1 2 3 4\n");
    let missing = solution("prelude: stack").arg("no-such-file").assert();
    missing.code(1).stderr(contains("cannot read"));
}

fn bad_input_gets_one_message_with_both_places_after_the_output() {
    let message = |full| {
        let start = starts_with(format!("error: {}", if IS_FULL { full } else { "expected " }));
        start.and(contains("prelude.rs:")).and(contains("\n").count(1))
    };
    let too_large =
        message("line 2, column 3: expected an integer that fits u8, found '300' (read at ");
    run("list", "2\n1 300").code(101).stdout("held\n").stderr(too_large);
    for name in ["list", "table", "board"] {
        for size in ["1000000000", "18446744073709551615"] {
            let run = run(name, format!("{size} {size}\n1"));
            run.code(101).stderr(message("line "));
        }
    }
    for shifted in ["2 2\n...\n##\n", "2 2\n.\n###\n"] {
        run("board", shifted).code(101).stdout("").stderr(message("line 2: row 1 "));
    }
}

fn unread_input_gets_a_warning() {
    let assert_warns = |run: Assert, line: usize| match IS_FULL {
        true => run
            .success()
            .stderr(starts_with(format!("warning: line {line}: ")).and(contains("stdin()"))),
        false => run.success().stderr(""),
    };
    assert_warns(run("table", "2 2 9\n1 2\n3 4\n"), 3).stdout("4\n");
    assert_warns(run("stack", "1 2 3 4\n5"), 2);
    run("table", "1 1 9 \r\n\r\n\x1A").success().stderr("");
    if cfg!(unix) {
        // A file is read to its end, even if the solution has locked standard input.
        let script = r#"file=$(mktemp); cat > "$file"; exec < "$file"; rm "$file"; exec "$0""#;
        let input = format!("1{}2", "\n".repeat(99_999));
        assert_warns(run_in_shell(script, "prelude: locked", input), 100_000);
    }
}

fn the_input_follows_with_stack_and_no_other_thread() {
    run("stack", "1 2 3 4").success().stdout("1 2 3 4\n");
    run("stack", "1\n2\n3 x").code(101).stderr(contains(if IS_FULL {
        "line 3, column 3"
    } else {
        "expected"
    }));
    run("thread", "1 2").stdout("1\n0\n").stderr(contains("another thread has the input"));
}

fn a_wrong_position_is_shown_at_the_line_of_the_solution() {
    let (off, outside) = ("(-1, 1) is off a board of 2 by 3", "the state (-1, 1) is outside");
    let cases = [("grid", off), ("nested", off), ("row", "row -1 is off")];
    for (name, text) in cases
        .into_iter()
        .chain(["source", "distance", "push", "extend", "set"].map(|it| (it, outside)))
    {
        run(name, "").code(101).stderr(contains(text).and(contains("prelude.rs:")));
    }
}

fn large_inputs_and_spaces_fit_a_judges_address_limit() {
    if cfg!(target_os = "linux") {
        let table = format!("2900 2900\n{}", "7 ".repeat(2900 * 2900));
        // A vector that doubled past the 67 MB of this table would not fit.
        run_in_address_space(120 << 10, "prelude: table", table).success().stdout("8410000\n");
        run_in_address_space(64 << 10, "prelude: huge space", "").stdout("100000 100001\n");
        // A vector for this space would take 320 MB.
        run_in_address_space(64 << 10, "prelude: scattered", "").stdout("700000\n2\n");
    }
}
