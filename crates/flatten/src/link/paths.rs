//! Points paths and visibilities at the modules that the crates have become.

use anyhow::{bail, Result};
use itertools::Itertools;

use super::layout::{passed_to_macros, Layout};
use super::parsed::{ask_callers, Parsed};
use crate::text::{is_name, Edits, Tokens};

/// Each of the `crates` has its own `edits`.
pub fn rewrite(crates: &[Parsed], layout: &Layout, edits: &mut [Edits]) -> Result<()> {
    let quoting_macros =
        crates.iter().flat_map(|parsed| parsed.tokens.macros_that_use("stringify")).collect();
    let rewriter = Rewriter { crates, layout, quoting_macros };
    for (parsed, edits) in crates.iter().zip(edits) {
        rewriter.rewrite(parsed, edits)?;
    }
    Ok(())
}

struct Rewriter<'a> {
    crates: &'a [Parsed<'a>],
    layout: &'a Layout,
    /// The macros that turn their arguments into text, such as `stringify!`.
    quoting_macros: Vec<&'a str>,
}

impl Rewriter<'_> {
    fn rewrite(&self, parsed: &Parsed, edits: &mut Edits) -> Result<()> {
        // A macro that is passed a library's name may not accept a path. So the name stays, and a
        // glob import brings it into scope. Unlike a plain import, a glob yields to any namesake.
        for passed in passed_to_macros(parsed).into_iter().unique() {
            let top = self.layout.top(passed.alias);
            edits.insert(passed.call_start, format!("pub use crate::{top}::*;\n"));
        }

        let tokens = &parsed.tokens;
        for (index, &word) in tokens.words.iter().enumerate() {
            if word == "crate" && parsed.is_library() {
                edits.replace(tokens.range(index), self.new_crate_keyword(parsed, index)?);
            } else if let Some(start) = path_start(tokens, index) {
                let is_bare = start == index;
                if let Some(path) = self.new_path_head(parsed, index, is_bare) {
                    edits.replace(tokens.span(start, index), path);
                }
            }
        }
        Ok(())
    }

    /// What takes the place of the keyword `crate` at `index` in a library.
    fn new_crate_keyword(&self, parsed: &Parsed, index: usize) -> Result<String> {
        let (behind, ahead) = parsed.tokens.words.split_at(index);
        if behind.ends_with(&["extern"]) {
            return Ok("crate".into());
        }
        let is_visibility = behind.ends_with(&["pub", "("]) && ahead.starts_with(&["crate", ")"]);

        // In an exported macro, `$crate` is the macro's own crate, and `crate` is the caller's.
        let path = match parsed.exported_macro_at(index) {
            Some(exported) if !behind.ends_with(&["$"]) => {
                let name = exported.name;
                match ask_callers(self.crates, name, |caller| self.layout.path(caller.library())) {
                    Some(path) => path,
                    None if is_visibility => "crate".into(),
                    None => bail!(
                        "cannot flatten `crate` in the macro `{name}`, which several crates call; \
                         write `$crate`"
                    ),
                }
            }
            _ => self.layout.path(parsed.unit.library()),
        };

        // What was private to the library stays so, or it could hide a method of the user's.
        if is_visibility && path != "crate" {
            return Ok(format!("in {path}"));
        }
        Ok(path)
    }

    /// What takes the place of the first name of a path, which is at `index`, or `None` if the name
    /// stays. The path `is_bare` if no `::` stands before that name.
    fn new_path_head(&self, parsed: &Parsed, index: usize, is_bare: bool) -> Option<String> {
        let name = parsed.tokens.words[index];
        let Some(library) = self.library_called(name, parsed, index) else {
            return self.path_from_2015_root(parsed, index, is_bare);
        };

        if self.layout.clashes(name) {
            // Only the compiler can tell what a bare name that clashes means. It is asked later.
            return (!is_bare).then(|| self.layout.path(Some(name)));
        }
        if is_bare && name == library && self.is_quoted_at_root(parsed, index) {
            return None;
        }
        Some(self.layout.path(Some(library)))
    }

    /// The library that has this `alias` at the token `index`. An exported macro may use an alias
    /// of any crate, as that crate may be its caller.
    fn library_called<'a>(
        &'a self,
        alias: &str,
        parsed: &'a Parsed,
        index: usize,
    ) -> Option<&'a String> {
        let own = parsed.unit.dependencies.get(alias);
        if own.is_some() || parsed.exported_macro_at(index).is_none() {
            return own;
        }
        self.crates.iter().find_map(|caller| caller.unit.dependencies.get(alias))
    }

    /// In edition 2015, `use a::b` and `::a::b` start at the root of their crate. If the path at
    /// `index` is such a one, this gives its first name the path to that root.
    fn path_from_2015_root(&self, parsed: &Parsed, index: usize, is_bare: bool) -> Option<String> {
        let (behind, ahead) = parsed.tokens.words.split_at(index);
        let name = ahead[0];
        let starts_at_root =
            parsed.unit.source.edition == "2015" && (!is_bare || behind.ends_with(&["use"]));
        if !starts_at_root || !is_name(name) || ["std", "core"].contains(&name) {
            return None;
        }
        Some(format!("{}::{name}", self.layout.path(parsed.unit.library())))
    }

    /// Whether the path at `index` is turned into text by a macro, in the binary's root module.
    /// There a library's path works as it is, and the text must not change.
    fn is_quoted_at_root(&self, parsed: &Parsed, index: usize) -> bool {
        if parsed.is_library() {
            return false;
        }

        let mut is_quoted = false;
        for open in parsed.tokens.brackets_around(index) {
            match parsed.tokens.words[..open] {
                [.., name, "!"] => is_quoted |= self.quoting_macros.contains(&name),
                // The body of a macro may be expanded in any module.
                [.., "mod", _] | [.., "macro_rules", "!", _] => return false,
                _ => {}
            }
        }
        is_quoted
    }
}

/// If the token at `index` may be the first name of a path, the index at which that path starts.
/// That is one less for a path such as `::algo::sort`.
pub fn path_start(tokens: &Tokens, index: usize) -> Option<usize> {
    let is_segment = |word| is_name(word) || ["crate", "self", "super", "Self"].contains(&word);
    match tokens.words.split_at(index) {
        // These are a generic function or method, and a macro's variable.
        (_, [_, "::", "<", ..]) | ([.., "$"], _) => None,
        ([.., before, "::"], _) if is_segment(before) => None,
        ([.., "-" | "=", ">", "::"], _) => Some(index - 1),
        // The path goes on in `Vec::<T>::new`, but it starts in `impl<T> ::algo::Trait`.
        ([.., ">", "::"], _) if tokens.range(index - 2).end == tokens.range(index - 1).start => {
            None
        }
        ([.., "::"], _) => Some(index - 1),
        ([.., "use"], _) | (_, [_, "::", ..]) => Some(index),
        _ => None,
    }
}
