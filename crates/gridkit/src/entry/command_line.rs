//! What serves a person at a terminal: the FILE argument, `--help`, and the warning about input that
//! was left unread. The lean form leaves all of this out.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{self, ExitCode};
use std::sync::OnceLock;

use super::exit::{exit_code, print, Outcome};
use super::stdin_file;
use crate::stdio::read_stdin;
use crate::Scanner;

const UNREADABLE_FILE: u8 = 1;
const WRONG_ARGUMENT: u8 = 2;

/// Runs `work` on the input that the command line names, for an entry point such as `run`.
pub fn start(about: &str, work: impl FnOnce(&mut Scanner) -> Outcome) -> ExitCode {
    let file = match open_argument(about) {
        Ok(file) => file,
        Err(code) => return code.into(),
    };
    let metadata = match &file {
        Some(file) => file.metadata(),
        None => fs::metadata("/dev/stdin"),
    };
    let mut input = match file {
        Some(file) => Scanner::new(file),
        None => Scanner::from_fn(Box::new(read_stdin)),
    };

    let outcome = work(&mut input);

    if let Ok(Ok(())) = outcome {
        // A pipe or a terminal may stay open for ever, but a file has an end.
        let may_wait = metadata.is_ok_and(|metadata| metadata.is_file());
        if let Some(line) = input.leftover_line(may_wait) {
            complain(format!("warning: line {line}: ignored input after the end of the puzzle"));
        }
    }
    exit_code(outcome).into()
}

/// Reads the prelude's input, which is the FILE argument or else standard input.
pub fn read_input(bytes: &mut [u8]) -> io::Result<usize> {
    match prelude_file() {
        Some(mut file) => file.read(bytes),
        None => read_stdin(bytes),
    }
}

/// Warns if the solution has left text unread in the prelude's `input`. This never waits: a file on
/// disk is read to its end, but of a pipe or a terminal only the buffered text counts.
pub fn warn_of_unread(input: &mut Scanner<'static>) {
    // The solution may exit while it holds the lock of `stdin()`, so the scanner gets a new reader.
    let file = match prelude_file() {
        Some(file) => file.try_clone().ok(),
        None => stdin_file::duplicate(),
    };
    let mut on_disk = file.filter(|file| file.metadata().is_ok_and(|metadata| metadata.is_file()));
    let read_rest = move |bytes: &mut [u8]| match &mut on_disk {
        Some(file) => file.read(bytes),
        None => Ok(0),
    };
    let attach = input.detach();
    let mut input = attach(Box::new(read_rest));

    if let Some(line) = input.leftover_line(true) {
        complain(format!(
            "warning: line {line}: the solution left input unread; \
             stdin() cannot see what the prelude has taken"
        ));
    }
}

/// The prelude's FILE argument, which the first call opens. `--help` or a wrong argument ends the
/// program there.
fn prelude_file() -> Option<&'static File> {
    static FILE: OnceLock<Option<File>> = OnceLock::new();
    let file = FILE.get_or_init(|| match open_argument("Solves a judge's problem.") {
        Ok(file) => file,
        Err(code) => process::exit(code.into()),
    });
    file.as_ref()
}

/// Opens the FILE argument. `None` stands for standard input.
///
/// After `--help` or a wrong argument there is nothing to solve. The text for the user has then been
/// printed, and the error is the code to exit with.
fn open_argument(about: &str) -> Result<Option<File>, u8> {
    let mut args = std::env::args_os();
    let program = args.next().unwrap_or_default();
    let name = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
    let usage = format!("usage: {name} [FILE]");
    let args: Vec<_> = args.collect();

    if args.iter().any(|arg| arg == "--help" || arg == "-h") {
        let help =
            format!("{about}\n\n{usage}\n\nReads standard input when FILE is absent or '-'.");
        return Err(exit_code(Ok(print(help))));
    }

    match &args[..] {
        [] => Ok(None),
        [dash] if dash == "-" => Ok(None),
        [path] if !is_option(path) => match File::open(path) {
            Ok(file) => Ok(Some(file)),
            Err(error) => {
                complain(format!("error: cannot read {path:?}: {error}"));
                Err(UNREADABLE_FILE)
            }
        },
        [.., last] => {
            let wrong = args.iter().find(|arg| is_option(arg)).unwrap_or(last);
            complain(format!("error: unexpected argument {wrong:?}\n{usage}"));
            Err(WRONG_ARGUMENT)
        }
    }
}

fn is_option(arg: &OsStr) -> bool {
    arg.to_string_lossy().starts_with('-')
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
