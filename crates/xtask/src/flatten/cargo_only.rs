//! Settles or refuses what only Cargo could supply, inside macros too.

use anyhow::Result;
use cargo_metadata::Package;

use super::source::SourceFile;
use super::tokens::{is_name, Tokens};

const NO_CARGO: &str = "a judge has no Cargo";

pub fn settle(file: &mut SourceFile, package: &Package) -> Result<()> {
    let tokens = Tokens::of(file.edits.text)?;
    let has_build_script = package.targets.iter().any(|target| target.is_custom_build());
    for (index, _, ahead) in tokens.splits() {
        let at = tokens.range(index).start;
        let refuse = |construct: &str, advice| Err(file.refuse(at, construct, advice));
        match ahead {
            _ if file.edits.covers(at) => {}
            ["extern", "crate", name, ..] if !["std", "core", "alloc"].contains(name) => {
                return refuse("`extern crate`", "import what you need with `use`");
            }
            ["cfg" | "cfg_attr", "(", ..] | ["cfg", "!", "(" | "[" | "{", ..] => {
                let condition = tokens.inside(index + 1 + usize::from(ahead[1] == "!"));
                if condition.windows(2).any(|pair| pair == ["feature", "="]) {
                    return refuse("a Cargo feature", NO_CARGO);
                }
                let is_custom = |word: &&str| is_name(word) && !is_set_by_rustc(word);
                if has_build_script && ahead[0] == "cfg" && condition.iter().any(is_custom) {
                    return refuse("a condition that a build script may set", NO_CARGO);
                }
            }
            [name, "!", "(" | "[" | "{", argument, ..] => {
                let value = match (*name, argument.trim_matches('"')) {
                    ("env", "CARGO_PKG_NAME") => package.name.clone(),
                    ("env", "CARGO_PKG_VERSION") => package.version.to_string(),
                    ("env" | "include" | "include_str" | "include_bytes", _) => {
                        return refuse(&format!("`{name}!`"), "write the value in place");
                    }
                    ("option_env", variable) if variable.starts_with("CARGO") => {
                        return refuse(&format!("`{variable}`"), NO_CARGO);
                    }
                    _ => continue,
                };
                // `concat!` keeps it a macro of `std`, whatever path leads to it.
                let end = tokens.range(tokens.partner(index + 2)).end;
                file.edits.replace(at..end, format!("concat!({value:?})"));
            }
            _ => {}
        }
    }
    Ok(())
}

fn is_set_by_rustc(name: &str) -> bool {
    name.starts_with("target_")
        || ["all", "any", "not", "unix", "windows", "debug_assertions", "panic", "test", "doc"]
            .contains(&name)
}
