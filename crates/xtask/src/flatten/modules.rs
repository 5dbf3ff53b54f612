//! Joins the files of one crate into one text.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::ItemMod;

use super::edits::Edits;
use super::source::{bytes_of, SourceFile};

pub struct Joiner<'a> {
    /// Messages show paths from here.
    pub workspace_root: &'a Path,
    /// Edits each file, before its modules are looked for.
    pub prepare: &'a dyn Fn(&mut SourceFile) -> Result<()>,
}

impl Joiner<'_> {
    pub fn join(&self, root: &Path) -> Result<String> {
        let folder = root.parent().context("a source file is in a folder")?;
        Ok(self.join_file(root, folder)?.unwrap_or_default())
    }

    /// The files of its modules are in `folder`. It is `None` if `prepare` removes the whole file.
    fn join_file(&self, path: &Path, folder: &Path) -> Result<Option<String>> {
        let name = path.strip_prefix(self.workspace_root).unwrap_or(path).display().to_string();
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n") + "\n";
        let text = without_shebang(&text);
        let syntax: syn::File = syn::parse_str(text)
            .map_err(|error| anyhow!("{name}:{}: {error}", error.span().start().line))?;
        let mut file = SourceFile { name, syntax: &syntax, edits: Edits::new(text) };
        (self.prepare)(&mut file)?;
        if file.edits.covers(text.len() - 1) && file.edits.covers(0) {
            return Ok(None);
        }

        let mut declared = Declared { folder: folder.into(), modules: Vec::new() };
        declared.visit_file(&syntax);
        for (module, folder) in declared.modules {
            let (at, name) = (bytes_of(&module.ident).start, module.ident.unraw());
            if file.edits.covers(at) {
                continue;
            }
            let candidates = [folder.with_extension("rs"), folder.join("mod.rs")];
            let found: Vec<_> = candidates.iter().filter(|path| path.is_file()).collect();
            let place = file.place(at);
            ensure!(found.len() == 1, "{place}: expected one of {name}.rs and {name}/mod.rs");
            match self.join_file(found[0], &folder)? {
                Some(body) => file.edits.replace(bytes_of(&module.semi), format!(" {{\n{body}}}")),
                None => file.edits.remove(bytes_of(module)),
            }
        }
        Ok(Some(file.edits.apply().trim_end().to_owned() + "\n"))
    }
}

/// The line end stays, and with it the numbers of the lines.
fn without_shebang(text: &str) -> &str {
    let has_one = text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    &text[text.find('\n').filter(|_| has_one).unwrap_or(0)..]
}

/// Finds each `mod name;`, and the folder of that name.
struct Declared<'ast> {
    folder: PathBuf,
    modules: Vec<(&'ast ItemMod, PathBuf)>,
}

impl<'ast> Visit<'ast> for Declared<'ast> {
    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        self.folder.push(module.ident.unraw().to_string());
        if module.content.is_none() {
            self.modules.push((module, self.folder.clone()));
        }
        visit::visit_item_mod(self, module);
        self.folder.pop();
    }
}
