//! Adds a new problem's settings to a `Cargo.toml`, and keeps the rest of the file as it is.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// The `manifest` with `settings` added to `[package.metadata.judge]`, or to the table for `binary`
/// in there. A key that is there already keeps its value.
pub fn with_settings(
    manifest: &str,
    binary: Option<&str>,
    settings: &[(&str, Value)],
) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    let mut item = document.as_item_mut();
    for key in ["package", "metadata", "judge"].into_iter().chain(binary) {
        item = subtable(item, key)?;
    }

    let table = item.as_table_like_mut().context("expected a table")?;
    for (key, value) in settings {
        table.entry(key).or_insert(Item::Value(value.clone()));
    }

    // toml_edit writes each line end as LF, and no byte order mark.
    let mut text = document.to_string().replace("\r\n", "\n");
    if manifest.contains("\r\n") {
        text = text.replace('\n', "\r\n");
    }
    if manifest.starts_with(BYTE_ORDER_MARK) {
        text.insert(0, BYTE_ORDER_MARK);
    }
    Ok(text)
}

/// The table at `key` in `parent`. If it is missing, it is made in the style of `parent`.
fn subtable<'a>(parent: &'a mut Item, key: &str) -> Result<&'a mut Item> {
    let empty = if parent.is_inline_table() {
        Item::Value(InlineTable::new().into())
    } else {
        // An implicit table gets no header unless it has keys of its own.
        let mut table = Table::new();
        table.set_implicit(true);
        Item::Table(table)
    };
    Ok(parent.as_table_like_mut().context("expected a table")?.entry(key).or_insert(empty))
}
