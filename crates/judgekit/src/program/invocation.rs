//! Turns the path of an executable, or a line for the shell, into a process.

use std::ffi::OsString;
use std::path::{is_separator, Path, PathBuf};
use std::process::Command;
use std::{fmt, io};

/// What to start.
#[derive(Clone)]
pub enum Invocation {
    Executable(PathBuf),
    /// A line for `sh`, or on Windows for `cmd`.
    Line(String),
}

impl Invocation {
    /// Makes a command with `args` that will run in `folder`, and starts it with `spawn`.
    ///
    /// A line that is only a list of words is first tried without a shell. The start of a shell would
    /// be timed with the program, and the shell would keep open a stream that the program closes.
    /// If that try fails, the line may still be a builtin or a script, so the shell gets it.
    pub fn spawn<T>(
        &self,
        args: &[OsString],
        folder: Option<&Path>,
        spawn: impl Fn(Command) -> io::Result<T>,
    ) -> io::Result<T> {
        let with_args = |mut command: Command| {
            command.args(args);
            command
        };
        match self {
            Self::Executable(path) => spawn(with_args(Command::new(path))),
            Self::Line(line) => match without_shell(line, folder).map(with_args).map(&spawn) {
                Some(Ok(started)) => Ok(started),
                Some(Err(_)) | None => spawn(with_shell(line, args)),
            },
        }
    }

    /// The line, if it has nothing but [plain words](plain_words).
    pub fn plain_line(&self) -> Option<&str> {
        match self {
            Self::Line(line) if plain_words(line).is_some() => Some(line),
            _ => None,
        }
    }
}

impl fmt::Display for Invocation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Executable(path) => path.display().fmt(formatter),
            Self::Line(line) => line.fmt(formatter),
        }
    }
}

/// The words of a command, if a shell would do no more than to split it into them.
fn plain_words(line: &str) -> Option<Vec<&str>> {
    line.chars().all(is_plain).then(|| line.split_whitespace().collect())
}

/// Whether a shell gives `character` no meaning, other than that a space ends a word.
fn is_plain(character: char) -> bool {
    character.is_alphanumeric() || is_separator(character) || " ._-+:,".contains(character)
}

/// The words of a command, if a shell would only split it and take off its quotes.
#[cfg(unix)]
pub fn literal_words(line: &str) -> Option<Vec<String>> {
    let mut open_quote = None;
    for character in line.chars() {
        match (open_quote, character) {
            (None, '\'' | '"') => open_quote = Some(character),
            (None, _) if !is_plain(character) && character != '=' => return None,
            (Some('"'), '$' | '`') => return None,
            // Even in single quotes, a shell's own `echo` may take a backslash as an escape.
            (Some(_), '\\') => return None,
            (Some(quote), _) if character == quote => open_quote = None,
            _ => {}
        }
    }
    // A first word such as `NAME=VALUE` sets a variable.
    shlex::split(line).filter(|words| words.first().is_some_and(|name| !name.contains('=')))
}

/// On Windows, each program reads its quotes in its own way, so only plain words are split.
#[cfg(windows)]
pub fn literal_words(line: &str) -> Option<Vec<String>> {
    Some(plain_words(line)?.into_iter().map(String::from).collect())
}

fn without_shell(line: &str, folder: Option<&Path>) -> Option<Command> {
    let words = literal_words(line)?;
    let (name, args) = words.split_first()?;
    let mut command = match folder {
        // Windows would look for a relative path from this process's folder.
        Some(folder) if name.contains(is_separator) => Command::new(folder.join(name)),
        _ => Command::new(name),
    };
    command.args(args);
    Some(command)
}

#[cfg(unix)]
fn with_shell(line: &str, args: &[OsString]) -> Command {
    let script = if args.is_empty() { line.into() } else { format!("{line} \"$@\"") };
    let mut command = Command::new("sh");
    command.args(["-c", &script, "sh"]).args(args);
    command
}

#[cfg(windows)]
fn with_shell(line: &str, args: &[OsString]) -> Command {
    use std::os::windows::process::CommandExt;

    // With `/S`, `cmd` strips the outer quotes and leaves all others as they are.
    let mut command = Command::new("cmd");
    command.args(["/S", "/C"]).raw_arg(format!("\"{line}"));
    for arg in args {
        // Only quotes keep `cmd` from acting on a `&` in a path. A final `\` would escape the
        // closing quote, so it is doubled.
        let arg = arg.to_string_lossy();
        let second_backslash = if arg.ends_with('\\') { "\\" } else { "" };
        command.raw_arg(format!("\"{arg}{second_backslash}\""));
    }
    command.raw_arg("\"");
    command
}
