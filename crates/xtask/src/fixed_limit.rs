//! Keeps the extension's fixed memory limits from causing a false `MEMORY LIMIT`.
//!
//! For some sites, Competitive Companion sends one memory limit whatever the page says. `listen`
//! stores no such limit, and writes a comment into the problem's table instead. Earlier releases
//! did store it. So a limit of that very size holds only if its table has a comment on a limit.

use std::fs;

use cargokit::Problem;
use judgekit::{SetBy, Spec};
use toml_edit::{DocumentMut, Item};

use crate::heading::Heading;

/// What `listen` writes after the time limit, in a table that gets no memory limit.
pub const COMMENT: &str = " # See the page for the memory-limit.";

/// Takes the memory limit out of `spec`, if an earlier `listen` stored it for `problem` and the
/// extension had not read it from the page.
pub fn leave_out(spec: &mut Spec, problem: &Problem) {
    let Some(limit) = &spec.memory else { return };
    let mebibytes = limit.value >> 20;
    let is_fixed = |heading: Heading| heading.address.is_fixed_memory_limit(mebibytes);
    if limit.set_by == SetBy::Flag || !Heading::own(problem).is_some_and(is_fixed) {
        return;
    }

    if is_as_first_stored(problem) == Some(true) {
        eprintln!(
            "note: {} is run without its memory-limit, as the extension sends {mebibytes} for \
             every problem of that site; if the page agrees, add a # comment to that line of \
             Cargo.toml",
            problem.name
        );
        spec.memory = None;
    }
}

/// Whether the problem's own table has both limits, with no comment after either.
fn is_as_first_stored(problem: &Problem) -> Option<bool> {
    let text = fs::read_to_string(&problem.package.manifest_path).ok()?;
    let manifest: DocumentMut = text.parse().ok()?;
    let mut table = manifest.get("package")?.get("metadata")?.get("judge")?;
    if !problem.is_whole_package() {
        table = table.get(&problem.target.name)?;
    }
    Some(!has_comment(table.get("time-limit")?) && !has_comment(table.get("memory-limit")?))
}

fn has_comment(setting: &Item) -> bool {
    let suffix = setting.as_value().and_then(|value| value.decor().suffix()?.as_str());
    suffix.is_some_and(|text| text.contains('#'))
}
