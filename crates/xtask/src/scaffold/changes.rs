//! Adds files to a project: all of them, or none.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use toml_edit::{DocumentMut, Item, Table, Value};

use crate::interrupt;

#[derive(Default)]
pub struct Changes {
    pub folders: Vec<PathBuf>,
    /// None of them may exist.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// A manifest that does exist, its text, and its new text.
    pub manifest: Option<(PathBuf, String, String)>,
}

impl Changes {
    /// Makes them, and undoes them unless `check` then succeeds. Ctrl-C waits for the end of that.
    pub fn apply(self, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let (_uninterrupted, mut made) = (interrupt::hold_off(), Vec::new());
        self.write(&mut made).inspect_err(|_| remove(&made))?;
        let Err(error) = check() else { return Ok(()) };
        let manifest = self.manifest.iter().map(|(path, _, new)| (path, new.as_bytes()));
        for (path, ours) in self.files.iter().map(|(path, it)| (path, &it[..])).chain(manifest) {
            let is_edited = fs::read(path).is_ok_and(|it| it != ours);
            ensure!(
                !is_edited,
                "{error:#}\nThe new files stay, as {} was edited meanwhile.",
                path.display()
            );
        }
        remove(&made);
        let _ = self.manifest.iter().try_for_each(|(path, old, _)| fs::write(path, old));
        Err(error)
    }

    fn write(&self, made: &mut Vec<PathBuf>) -> Result<()> {
        let failure = |path: &Path| format!("cannot write {}", path.display());
        let parents = self.files.iter().filter_map(|(path, _)| path.parent());
        for folder in parents.chain(self.folders.iter().map(PathBuf::as_path)) {
            let missing: Vec<_> = folder.ancestors().take_while(|it| !it.is_dir()).collect();
            for path in missing.into_iter().rev() {
                fs::create_dir(path).with_context(|| failure(path))?;
                made.push(path.into());
            }
        }
        for (path, contents) in &self.files {
            let mut file = File::create_new(path).with_context(|| failure(path))?;
            made.push(path.clone());
            file.write_all(contents).with_context(|| failure(path))?;
        }
        let Some((path, old, new)) = &self.manifest else { return Ok(()) };
        ensure!(
            fs::read_to_string(path)? == *old,
            "{} was edited just now; try again",
            path.display()
        );
        // A write that fails may have emptied the file.
        fs::write(path, new)
            .inspect_err(|_| drop(fs::write(path, old)))
            .with_context(|| failure(path))
    }
}

fn remove(made: &[PathBuf]) {
    for path in made.iter().rev() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
    }
}

/// The `manifest` with `settings` added to `[package.metadata.judge]`, or to its table for `binary`.
/// A key that is there already keeps its value.
pub fn with_settings(
    manifest: &str,
    binary: Option<&str>,
    settings: &[(&str, Value)],
) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    let mut item = document.as_item_mut();
    for key in ["package", "metadata", "judge"].into_iter().chain(binary) {
        let (is_inline, mut table) = (item.is_inline_table(), Table::new());
        table.set_implicit(true);
        let new = if is_inline {
            Item::Value(table.into_inline_table().into())
        } else {
            Item::Table(table)
        };
        item = item.as_table_like_mut().context("expected a table")?.entry(key).or_insert(new);
    }
    let table = item.as_table_like_mut().context("expected a table")?;
    for (key, value) in settings {
        table.entry(key).or_insert(Item::Value(value.clone()));
    }
    // toml_edit writes each line end as LF, and no byte order mark.
    let mark = if manifest.starts_with('\u{FEFF}') { "\u{FEFF}" } else { "" };
    let line_end = if manifest.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(format!("{mark}{}", document.to_string().replace("\r\n", "\n").replace('\n', line_end)))
}
