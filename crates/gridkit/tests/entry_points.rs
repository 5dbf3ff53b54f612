//! The entry points, as processes. They read the command line, so this test is a program without
//! a harness, which runs itself as the solver that `SOLVER` names.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use gridkit::{Grid, InputError, Pos, Scanner, Size, Writer, SIDES};

/// No wait is this long unless something hangs.
const HANG: Duration = Duration::from_secs(60);

fn main() -> ExitCode {
    match env::var("SOLVER").as_deref() {
        Ok("fill") => return gridkit::run_with_stack(1024, "Fills a board.", fill_board),
        Ok("guess") => return gridkit::run_with_writer("Guesses a number.", guess),
        _ if env::args().any(|arg| arg == "--list") => return ExitCode::SUCCESS,
        _ => {}
    }
    a_recursion_that_no_ordinary_stack_holds();
    the_main_stack_serves_where_the_address_space_is_limited();
    a_judge_can_talk_with_the_solver_which_then_exits_on_an_open_pipe();
    what_was_written_before_an_input_error_comes_out();
    ExitCode::SUCCESS
}

fn fill_board(input: &mut Scanner) -> Result<usize, InputError> {
    fn fill(seen: &mut Grid<bool>, pos: Pos) -> usize {
        seen[pos] = true;
        let mut count = 1;
        for next in seen.size().steps(pos, &SIDES) {
            if !seen[next] {
                count += fill(seen, next);
            }
        }
        count
    }
    let side = input.read()?;
    Ok(fill(&mut Grid::filled(Size::new(side, side), false), Pos::default()))
}

fn guess(input: &mut Scanner, out: &mut Writer) -> Result<(), InputError> {
    let (mut low, mut high) = (1, input.read::<u32>()?);
    while low < high {
        let middle = (low + high) / 2;
        writeln!(out, "? {middle}");
        out.flush();
        (low, high) = if input.read::<u8>()? == 1 { (middle + 1, high) } else { (low, middle) };
    }
    out.line(low);
    Ok(())
}

fn solver(name: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.env("SOLVER", name);
    command
}

fn run(command: Command, input: &str) -> assert_cmd::assert::Assert {
    assert_cmd::Command::from(command).timeout(HANG).write_stdin(input).assert()
}

fn a_recursion_that_no_ordinary_stack_holds() {
    run(solver("fill"), "1000").success().stdout("1000000\n").stderr("");
    run(solver("fill"), "x").code(1).stdout("");
}

fn the_main_stack_serves_where_the_address_space_is_limited() {
    // In KiB: too little for the stack, and then just enough for the stack but not for the board.
    for limit in ["262144", "1060000"].into_iter().filter(|_| cfg!(target_os = "linux")) {
        let mut limited = Command::new("sh");
        limited.args(["-c", r#"ulimit -v "$0" && exec "$1""#, limit]);
        limited.arg(env::current_exe().unwrap()).env("SOLVER", "fill");
        run(limited, "30").success().stdout("900\n").stderr("");
    }
}

fn a_judge_can_talk_with_the_solver_which_then_exits_on_an_open_pipe() {
    let (report, verdict) = mpsc::channel();
    thread::spawn(move || {
        let mut child =
            solver("guess").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut to_solver = child.stdin.take().unwrap();
        writeln!(to_solver, "1000").unwrap();
        let mut answers = Vec::new();
        for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
            match line.strip_prefix("? ").map(|it| it.parse::<u32>().unwrap()) {
                Some(asked) => writeln!(to_solver, "{}", u8::from(617 > asked)).unwrap(),
                None => answers.push(line),
            }
        }
        report.send((answers, child.wait().unwrap().success())).unwrap();
    });
    assert_eq!(verdict.recv_timeout(HANG), Ok((vec!["617".into()], true)));
}

fn what_was_written_before_an_input_error_comes_out() {
    run(solver("guess"), "8 1 x").code(1).stdout("? 4\n? 6\n");
}
