//! The `[lints]` of a manifest, which `cargo metadata` does not report.

use std::path::Path;

use anyhow::Result;
use toml_edit::Item;

use crate::config::read;

/// The lints of rustc that the package with this `manifest` allows.
pub fn allowed_lints(manifest: &Path) -> Result<Vec<String>> {
    let Some(lints) = lints_table(manifest)? else { return Ok(Vec::new()) };
    let Some(settings) = lints.get("rust").and_then(Item::as_table_like) else {
        return Ok(Vec::new());
    };

    let mut allowed = Vec::new();
    for (name, setting) in settings.iter() {
        // A setting is either a level, or a table that has one.
        let level = setting.get("level").unwrap_or(setting);
        if level.as_str() == Some("allow") {
            allowed.push(name.replace('-', "_"));
        }
    }
    Ok(allowed)
}

/// The package's `[lints]`, or the `[workspace.lints]` if it inherits those.
fn lints_table(manifest: &Path) -> Result<Option<Item>> {
    let Some(own) = read(manifest)?.remove("lints") else { return Ok(None) };
    if own.get("workspace").is_none() {
        return Ok(Some(own));
    }

    let workspace = manifest
        .ancestors()
        .find_map(|folder| read(&folder.join("Cargo.toml")).ok()?.remove("workspace"));
    Ok(workspace.and_then(|workspace| workspace.get("lints").cloned()))
}
