//! Keeps `-o` from overwriting a file that the workspace is built from.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use same_file::is_same_file;

use super::tokens::Tokens;
use crate::workspace::Workspace;

pub fn ensure_expendable(workspace: &Workspace, output: &Path) -> Result<()> {
    if !output.is_file() {
        return Ok(());
    }
    let settings = ["Cargo.toml", "Cargo.lock", ".cargo/config.toml"];
    let mut sources = Sources(settings.map(|name| workspace.root().join(name)).into());
    for package in workspace.packages() {
        sources.0.insert(package.manifest_path.clone().into());
        for root in package.targets.iter().map(|target| target.src_path.as_std_path()) {
            sources.add(root, &root.with_file_name(""));
        }
    }
    ensure!(
        !sources.0.iter().any(|source| is_same_file(source, output).unwrap_or(false)),
        "will not overwrite {}, which the workspace is built from; name another file",
        output.display(),
    );
    Ok(())
}

struct Sources(HashSet<PathBuf>);

impl Sources {
    /// Adds `file`, what it includes, and its modules, which are in `folder`.
    fn add(&mut self, file: &Path, folder: &Path) {
        let Ok(real_path) = file.canonicalize() else { return };
        if !self.0.insert(real_path) {
            return;
        }
        let text = fs::read_to_string(file).unwrap_or_default();
        let Ok(tokens) = Tokens::of(&text) else {
            // It is in the middle of an edit, and so any file below may be one of its modules.
            let below = walkdir::WalkDir::new(folder).into_iter().flatten();
            return self.0.extend(below.map(walkdir::DirEntry::into_path));
        };
        // The folder of each inline module, and the index at which that ends.
        let mut scopes = vec![(folder.to_owned(), usize::MAX)];
        for (index, _, ahead) in tokens.splits() {
            scopes.retain(|&(_, end)| index < end);
            let folder = scopes[scopes.len() - 1].0.clone();
            match ahead {
                ["mod", name, "{", ..] => {
                    scopes.push((folder.join(name), tokens.partner(index + 2)))
                }
                ["mod", name, ";", ..] => {
                    let own = folder.join(name.trim_start_matches("r#"));
                    self.add(&own.with_extension("rs"), &own);
                    self.add(&own.join("mod.rs"), &own);
                }
                ["path", "=", literal, ..]
                | ["include" | "include_str" | "include_bytes", "!", _, literal, ..] => {
                    let Ok(path) = syn::parse_str::<syn::LitStr>(literal) else { continue };
                    for base in [file.with_file_name(""), folder] {
                        let named = base.join(path.value());
                        self.add(&named, &named.with_file_name(""));
                    }
                }
                _ => {}
            }
        }
    }
}
