//! The arguments and the warning that serve a person at a terminal. The lean form leaves them out.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::{complain, exit_code, print};
use crate::{InputError, Scanner};

/// Gives the input to `work`, which fails if it refuses that, or else says how its output went.
pub fn start(
    about: &str,
    work: impl FnOnce(&mut Scanner) -> Result<io::Result<()>, InputError>,
) -> ExitCode {
    let (mut input, path) = match open(about) {
        Ok(opened) => opened,
        Err(code) => return code,
    };
    let outcome = work(&mut input);
    if let Ok(Ok(())) = outcome {
        // A pipe or a terminal may stay open for ever, but a file has an end.
        let is_file = fs::metadata(path).is_ok_and(|it| it.is_file());
        if let Some(line) = input.leftover_line(is_file) {
            complain(format!("warning: line {line}: ignored input after the end of the puzzle"));
        }
    }
    exit_code(outcome)
}

/// The input and its path, or else the exit code of a run that needs none.
fn open(about: &str) -> Result<(Scanner<'static>, OsString), ExitCode> {
    let mut args = std::env::args_os();
    let program = args.next().unwrap_or_default();
    let name = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
    let args: Vec<_> = args.collect();
    let is_option = |arg: &&OsString| arg.to_string_lossy().starts_with('-');
    let stdin = || Ok((Scanner::new(io::stdin()), "/dev/stdin".into()));
    match &args[..] {
        _ if args.iter().any(|arg| arg == "--help" || arg == "-h") => {
            let source = "Reads standard input when FILE is absent or '-'.";
            Err(exit_code(Ok(print(format_args!("{about}\n\nusage: {name} [FILE]\n\n{source}")))))
        }
        [] => stdin(),
        [dash] if dash == "-" => stdin(),
        [path] if !is_option(&path) => {
            File::open(path).map(|file| (Scanner::new(file), path.clone())).map_err(|error| {
                complain(format!("error: cannot read {path:?}: {error}"));
                ExitCode::FAILURE
            })
        }
        [.., last] => {
            let wrong = args.iter().find(is_option).unwrap_or(last);
            complain(format!("error: unexpected argument {wrong:?}\nusage: {name} [FILE]"));
            Err(ExitCode::from(2))
        }
    }
}
