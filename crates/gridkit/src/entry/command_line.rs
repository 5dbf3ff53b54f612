//! The arguments and the warning that serve a person at a terminal. The lean form leaves them out.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;

use super::exit::{exit_code, print};
use super::stdin_file;
use crate::stdio::read_stdin;
use crate::{InputError, Scanner};

/// Gives the input to `work`, which fails if it refuses that, or else says how its output went.
pub fn start(
    about: &str,
    work: impl FnOnce(&mut Scanner) -> Result<io::Result<()>, InputError>,
) -> ExitCode {
    let (metadata, mut input) = match open(about) {
        Ok(Some(file)) => (file.metadata(), Scanner::new(file)),
        Ok(None) => (fs::metadata("/dev/stdin"), Scanner::on(Box::new(read_stdin))),
        Err(code) => return code.into(),
    };
    let outcome = work(&mut input);
    if let Ok(Ok(())) = outcome {
        // A pipe or a terminal may stay open for ever, but a file has an end.
        if let Some(line) = input.leftover_line(metadata.is_ok_and(|it| it.is_file())) {
            complain(format!("warning: line {line}: ignored input after the end of the puzzle"));
        }
    }
    exit_code(outcome).into()
}

/// Reads the prelude's input.
pub fn read_input(bytes: &mut [u8]) -> io::Result<usize> {
    match file() {
        Some(mut file) => file.read(bytes),
        None => read_stdin(bytes),
    }
}

/// Warns if the prelude has left text in its `input`. It never waits.
pub fn warn_of_unread(input: &mut Scanner<'static>) {
    // The solution may exit while it has locked standard input, so that is not read through `std`.
    let source = file().map_or_else(stdin_file::duplicate, |file| file.try_clone().ok());
    let mut on_disk = source.filter(|it| it.metadata().is_ok_and(|it| it.is_file()));
    let rest = move |bytes: &mut [u8]| on_disk.as_mut().map_or(Ok(0), |file| file.read(bytes));
    if let Some(line) = input.detach()(Box::new(rest)).leftover_line(true) {
        complain(format!(
            "warning: line {line}: the solution left input unread; \
             stdin() cannot see what the prelude has taken"
        ));
    }
}

/// The prelude's FILE argument. A wrong one ends the program.
fn file() -> Option<&'static File> {
    static FILE: OnceLock<Option<File>> = OnceLock::new();
    let exit = |code: u8| std::process::exit(code.into());
    FILE.get_or_init(|| open("Solves a judge's problem.").unwrap_or_else(exit)).as_ref()
}

/// The FILE argument, if there is one. The error is the exit code of a run that needs no input.
fn open(about: &str) -> Result<Option<File>, u8> {
    let mut args = std::env::args_os();
    let program = args.next().unwrap_or_default();
    let name = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
    let args: Vec<_> = args.collect();
    let is_option = |arg: &&OsString| arg.to_string_lossy().starts_with('-');
    match &args[..] {
        _ if args.iter().any(|arg| arg == "--help" || arg == "-h") => {
            let source = "Reads standard input when FILE is absent or '-'.";
            Err(exit_code(Ok(print(format_args!("{about}\n\nusage: {name} [FILE]\n\n{source}")))))
        }
        [] => Ok(None),
        [dash] if dash == "-" => Ok(None),
        [path] if !is_option(&path) => File::open(path).map(Some).map_err(|error| {
            complain(format!("error: cannot read {path:?}: {error}"));
            1
        }),
        [.., last] => {
            let wrong = args.iter().find(is_option).unwrap_or(last);
            complain(format!("error: unexpected argument {wrong:?}\nusage: {name} [FILE]"));
            Err(2)
        }
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
