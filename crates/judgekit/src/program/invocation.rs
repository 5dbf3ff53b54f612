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
    /// A line of plain words is first tried without a shell, so that the start of a shell is not
    /// timed with it. If that fails, the line may still be a builtin or a script, so the shell
    /// gets it.
    pub fn spawn<T>(
        &self,
        args: &[OsString],
        folder: Option<&Path>,
        spawn: impl Fn(Command) -> io::Result<T>,
    ) -> io::Result<T> {
        if let Some(mut command) = self.plain_line().and_then(|line| without_shell(line, folder)) {
            command.args(args);
            if let Ok(started) = spawn(command) {
                return Ok(started);
            }
        }
        spawn(self.sure_command(args))
    }

    /// A command that needs no second try, as a line always goes to the shell.
    pub fn sure_command(&self, args: &[OsString]) -> Command {
        match self {
            Self::Line(line) => with_shell(line, args),
            Self::Executable(path) => {
                let mut command = Command::new(path);
                command.args(args);
                command
            }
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
pub fn plain_words(line: &str) -> Option<Vec<&str>> {
    line.chars().all(is_plain).then(|| line.split_whitespace().collect())
}

/// Whether a shell gives `character` no meaning, other than that a space ends a word.
fn is_plain(character: char) -> bool {
    character.is_alphanumeric() || is_separator(character) || " ._-+:,".contains(character)
}

fn without_shell(line: &str, folder: Option<&Path>) -> Option<Command> {
    let words = plain_words(line)?;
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
