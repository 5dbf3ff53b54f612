//! Sources in, one text out. The order of the passes is all here, and none calls another.
//!
//! The text is the real source, edited by byte range, so its comments and layout survive.

use anyhow::Result;
use cargo_metadata::Package;

use super::crates::{self, Member};
use super::homes::Homes;
use super::modules::Joiner;
use super::source::{Crate, SourceFile};
use super::{assemble, attributes, cargo_only, compact, contested, doctests, exports, paths};
use super::{prune, test_code};
use crate::rustc::Rustc;
use crate::workspace::Workspace;

/// The file's text, not yet built. With `all_compact`, the problem's own code is compacted too.
pub fn flatten(workspace: &Workspace, problem: &Package, all_compact: bool) -> Result<String> {
    // File by file, while a message can still name a line.
    let mut crates = Vec::new();
    for Member { package, target, dependencies } in crates::of(workspace, problem)? {
        let prepare = &|file: &mut SourceFile| {
            test_code::remove(file);
            doctests::remove(file)?;
            attributes::settle(file, !target.is_bin())?;
            cargo_only::settle(file, package)
        };
        crates.push(Crate {
            text: Joiner { workspace_root: workspace.root(), prepare }
                .join(target.src_path.as_ref())?,
            library: (!target.is_bin()).then(|| target.name.clone()),
            is_own: package.id == problem.id,
            dependencies,
        });
    }

    // Crate by crate.
    let homes = Homes::of(&crates)?;
    paths::rewrite(&mut crates, &homes)?;
    exports::relocate(&mut crates)?;

    // All together, with the compiler's help.
    let rustc = Rustc::for_problem(problem);
    let mut bundle = assemble::assemble(&heading(problem), &crates, &homes)?;
    contested::resolve(&mut bundle, &homes, &rustc)?;
    prune::prune(&mut bundle, &rustc)?;
    compact::compact(&bundle, all_compact)
}

fn heading(Package { name, description, .. }: &Package) -> String {
    let title = description.as_deref().and_then(|text| text.lines().next());
    format!(
        "// {name}{}\n// Made from the project's sources by `cargo xtask flatten {name}`.\n",
        title.map_or(String::new(), |title| format!(": {title}")),
    )
}
