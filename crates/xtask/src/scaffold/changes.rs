//! Adds files to a project: all of them, or none.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;

use crate::interrupt;

#[derive(Default)]
pub struct Changes {
    /// Folders to make even if no file goes into them.
    pub folders: Vec<PathBuf>,
    pub files: Vec<NewFile>,
    pub manifest: Option<Edit>,
}

/// A file to make. Nothing may be at its path yet.
pub struct NewFile {
    pub path: PathBuf,
    pub contents: Vec<u8>,
}

/// A change to a file that exists.
pub struct Edit {
    pub path: PathBuf,
    pub old_text: String,
    pub new_text: String,
}

impl Changes {
    pub fn add_file(&mut self, path: PathBuf, contents: impl Into<Vec<u8>>) {
        self.files.push(NewFile { path, contents: contents.into() });
    }

    /// Makes the changes, and returns the result of `check`. If that is an error, the changes are
    /// undone. Ctrl-C takes effect only afterwards.
    pub fn apply<T>(self, check: impl FnOnce() -> Result<T>) -> Result<T> {
        let _uninterrupted = interrupt::hold_off();
        let mut made = Vec::new();
        if let Err(error) = self.write(&mut made) {
            remove(&made);
            return Err(error);
        }

        let error = match check() {
            Ok(result) => return Ok(result),
            Err(error) => error,
        };
        if let Some(path) = self.edited_since_written() {
            bail!("{error:#}\nThe new files stay, as {} was edited meanwhile.", path.display());
        }
        remove(&made);
        if let Some(manifest) = &self.manifest {
            manifest.undo();
        }
        Err(error)
    }

    /// Writes everything, and lists in `made` each file and folder that is new, even on a failure.
    fn write(&self, made: &mut Vec<PathBuf>) -> Result<()> {
        let parents = self.files.iter().filter_map(|file| file.path.parent());
        for folder in parents.chain(self.folders.iter().map(PathBuf::as_path)) {
            let missing = folder.ancestors().take_while(|path| !path.is_dir()).collect_vec();
            for path in missing.into_iter().rev() {
                fs::create_dir(path).with_context(|| cannot_write(path))?;
                made.push(path.into());
            }
        }

        for NewFile { path, contents } in &self.files {
            let mut file = File::create_new(path).with_context(|| cannot_write(path))?;
            made.push(path.clone());
            file.write_all(contents).with_context(|| cannot_write(path))?;
        }

        match &self.manifest {
            Some(manifest) => manifest.write(),
            None => Ok(()),
        }
    }

    /// A file that no longer holds what was written to it. Undoing would lose the user's work.
    fn edited_since_written(&self) -> Option<&Path> {
        let differs = |path: &Path, written: &[u8]| fs::read(path).is_ok_and(|now| now != written);
        if let Some(Edit { path, new_text, .. }) = &self.manifest {
            if differs(path, new_text.as_bytes()) {
                return Some(path);
            }
        }
        let edited = self.files.iter().find(|file| differs(&file.path, &file.contents))?;
        Some(&edited.path)
    }
}

impl Edit {
    fn write(&self) -> Result<()> {
        ensure!(
            fs::read_to_string(&self.path)? == self.old_text,
            "{} was edited just now; try again",
            self.path.display()
        );
        // A write that fails may have emptied the file.
        fs::write(&self.path, &self.new_text)
            .inspect_err(|_| self.undo())
            .with_context(|| cannot_write(&self.path))
    }

    /// A failure here is ignored, as the user is about to see the error that led to it.
    fn undo(&self) {
        let _ = fs::write(&self.path, &self.old_text);
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Removes the files and folders that were `made`. A folder that has gained other files stays.
fn remove(made: &[PathBuf]) {
    for path in made.iter().rev() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
    }
}
