//! Small workspaces to run xtask in.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use predicates::Predicate;
use tempfile::TempDir;

/// The command that runs xtask with `args` in the folder `workspace`.
pub fn xtask_in(workspace: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.current_dir(workspace).args(args);
    command.env("CARGO_MANIFEST_DIR", workspace).env_remove("CARGO_TARGET_DIR");

    // This saves a start of rustup's proxy for each of the many runs of the compiler.
    let rustc = Path::new(env!("CARGO")).with_file_name("rustc");
    if rustc.exists() {
        command.env("RUSTC", rustc);
    }
    command
}

pub fn real_workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn stdout_of(run: assert_cmd::assert::Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Runs `test` on all `cases` at once, for tests that mostly wait.
#[cfg(unix)]
pub fn at_once<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    std::thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| test(case));
        }
    });
}

pub fn is_match(pattern: impl AsRef<str>) -> impl Predicate<str> {
    let regex = regex_lite::Regex::new(pattern.as_ref()).unwrap();
    predicates::function::function(move |text: &str| regex.is_match(text)).fn_name("is_match")
}

/// The target triple of this machine.
pub fn host() -> String {
    let about = stdout_of(Command::new("rustc").arg("-vV").assert());
    about.lines().find_map(|line| line.strip_prefix("host: ")).unwrap().into()
}

/// A temporary folder, which a test fills with files.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A problem `toy` with this `main.rs`, and a `gridkit` with this `lib.rs`.
    pub fn new(main: &str, gridkit: &str) -> Self {
        Self::empty()
            .with("Cargo.toml", "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n")
            .with_package("gridkit", "")
            .with("crates/gridkit/src/lib.rs", gridkit)
            .with_package("toy", "gridkit = { path = \"../gridkit\" }")
            .with("crates/toy/src/main.rs", main)
    }

    pub fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn with_package(self, name: &str, dependencies: &str) -> Self {
        let package =
            format!("[package]\nname = \"{name}\"\nversion = \"1.2.3\"\nedition = \"2021\"");
        self.with(
            &format!("crates/{name}/Cargo.toml"),
            format!("{package}\n[dependencies]\n{dependencies}"),
        )
    }

    /// Replaces `old` by `new` in a file.
    pub fn changed(self, path: &str, old: &str, new: &str) -> Self {
        let text = fs::read_to_string(self.path(path)).unwrap();
        assert!(text.contains(old), "{path} lacks {old}");
        self.with(path, text.replace(old, new))
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn xtask(&self, args: &[&str]) -> Command {
        xtask_in(self.0.path(), args)
    }
}
