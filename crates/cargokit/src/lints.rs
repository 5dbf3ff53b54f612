//! The `[lints]` of a manifest, which `cargo metadata` does not report.

use std::path::Path;

use anyhow::Result;
use toml_edit::Item;

use crate::config::read;

/// The lints of rustc that the package with this `manifest` allows.
pub fn allowed_lints(manifest: &Path) -> Result<Vec<String>> {
    let mut lints = read(manifest)?.remove("lints");
    if lints.as_ref().is_some_and(|it| it.get("workspace").is_some()) {
        let workspace = manifest
            .ancestors()
            .find_map(|folder| read(&folder.join("Cargo.toml")).ok()?.remove("workspace"));
        lints = workspace.and_then(|it| it.get("lints").cloned());
    }
    let levels = lints.as_ref().and_then(|it| it.get("rust")?.as_table_like());
    let levels = levels.into_iter().flat_map(|it| it.iter());
    let is_allowed = |level: &Item| level.get("level").unwrap_or(level).as_str() == Some("allow");
    Ok(levels.filter(|(_, it)| is_allowed(it)).map(|(name, _)| name.replace('-', "_")).collect())
}
