//! The command line that every solver shares.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::{InputError, Scanner};

/// Reads standard input, or the one FILE argument, and prints what `solve` returns and a line end.
/// `--help` shows `about`.
///
/// The exit code is 0 for an answer, 1 for refused input and 2 for a wrong argument. Input that
/// `solve` left unread gets a warning after the answer, unless it comes from a terminal.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     gridkit::run("Prints the area of a board.", |input| Ok(input.size(1..=100)?.area()))
/// }
/// ```
pub fn run<Answer: Display>(
    about: &str,
    solve: impl FnOnce(&mut Scanner) -> Result<Answer, InputError>,
) -> ExitCode {
    let mut args = std::env::args_os();
    let program = args.next().unwrap_or_default();
    let name = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
    let args: Vec<_> = args.collect();
    let is_option = |arg: &&std::ffi::OsString| arg.to_string_lossy().starts_with('-');

    let outcome = match &args[..] {
        _ if args.iter().any(|arg| arg == "--help" || arg == "-h") => print(format_args!(
            "{about}\n\nusage: {name} [FILE]\n\nReads standard input when FILE is absent or '-'."
        )),
        [] => answer(io::stdin(), solve),
        [dash] if dash == "-" => answer(io::stdin(), solve),
        [path] if !is_option(&path) => File::open(path)
            .map_err(|error| format!("cannot read {path:?}: {error}"))
            .and_then(|file| answer(file, solve)),
        [.., last] => {
            let wrong = args.iter().find(is_option).unwrap_or(last);
            complain(format!("error: unexpected argument {wrong:?}\nusage: {name} [FILE]"));
            return ExitCode::from(2);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            complain(format!("error: {message}"));
            ExitCode::FAILURE
        }
    }
}

/// Like [`run`], on a stack of that many `mebibytes`, for a solution that recurses deeply. Only
/// the part that is used takes memory. A fill of a million cells needs about 100.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     gridkit::run_with_stack(256, "Prints a number.", |input| input.read::<u64>())
/// }
/// ```
pub fn run_with_stack<Answer: Display>(
    mebibytes: usize,
    about: &str,
    solve: impl FnOnce(&mut Scanner) -> Result<Answer, InputError> + Send,
) -> ExitCode {
    let builder = std::thread::Builder::new().stack_size(mebibytes.saturating_mul(1 << 20));
    std::thread::scope(|scope| match builder.spawn_scoped(scope, || run(about, solve)) {
        Ok(solver) => solver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => {
            complain(format!("error: cannot get a stack of {mebibytes} MiB: {error}"));
            ExitCode::FAILURE
        }
    })
}

fn answer<Answer: Display>(
    source: impl Read + IsTerminal,
    solve: impl FnOnce(&mut Scanner) -> Result<Answer, InputError>,
) -> Result<(), String> {
    let typed = source.is_terminal();
    let mut input = Scanner::new(source);
    print(solve(&mut input).map_err(|error| error.to_string())?)?;
    // On a terminal, reading on would wait for Ctrl-D.
    if !typed {
        if let Some(line) = input.leftover_line() {
            complain(format!("warning: line {line}: ignored input after the end of the puzzle"));
        }
    }
    Ok(())
}

fn print(text: impl Display) -> Result<(), String> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match writeln!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn complain(message: String) {
    let _ = writeln!(io::stderr(), "{message}");
}
