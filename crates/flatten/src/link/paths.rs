//! Points paths and visibilities at the modules that the crates have become.

use std::ops::Range;

use anyhow::{anyhow, Context, Result};
use itertools::Itertools;

use super::layout::{passed_to_macros, Layout};
use crate::load::replace_features;
use crate::source::Unit;
use crate::text::{is_name, Edits, Text, Tokens};

struct Parsed<'a> {
    unit: &'a Unit<'a>,
    tokens: &'a Tokens<'a>,
    exported: Vec<(&'a str, Range<usize>)>,
}

impl Parsed<'_> {
    /// The exported macro that holds the token `index`. In there, `crate`, a feature and the name
    /// of a library mean what they do in the crate that calls the macro.
    fn exported_macro_at(&self, index: usize) -> Option<&str> {
        self.exported.iter().find(|(_, body)| body.contains(&index)).map(|it| it.0)
    }
}

struct Linker<'a> {
    all: &'a [Parsed<'a>],
    layout: &'a Layout,
    /// The macros that turn their arguments into text.
    quoting: Vec<&'a str>,
}

/// The new text of each of the `units`, which have these `tokens`.
pub fn rewritten(units: &[Unit], tokens: &[Tokens], layout: &Layout) -> Result<Vec<Text>> {
    let parse = |(unit, tokens)| Parsed { unit, tokens, exported: tokens.exported_macros() };
    let all = units.iter().zip(tokens).map(parse).collect_vec();
    let quoting = tokens.iter().flat_map(|it| it.macros_that_use("stringify")).collect();
    let linker = Linker { all: &all, layout, quoting };
    all.iter().map(|it| linker.rewritten(it)).collect()
}

impl Linker<'_> {
    fn rewritten(&self, parsed: &Parsed) -> Result<Text> {
        let Parsed { unit, tokens, .. } = parsed;
        let mut edits = Edits::new(&unit.text);
        // The macro may need a bare name. A glob brings that in, and yields to any other of the name.
        for (name, call) in passed_to_macros(unit, tokens).into_iter().unique() {
            edits.insert(call, format!("pub use crate::{}::*;\n", self.layout.top(name)));
        }
        for (index, &word) in tokens.words.iter().enumerate() {
            if word.starts_with("cfg") {
                self.decide_features(parsed, index, &mut edits)?;
            }
            if word == "crate" && unit.library().is_some() {
                edits.replace(tokens.range(index), self.crate_keyword(parsed, index)?);
            } else if let Some(start) = path_start(tokens, index) {
                let path = self.path_head(parsed, start, index);
                path.into_iter().for_each(|it| edits.replace(tokens.span(start, index), it));
            }
        }
        Ok(edits.apply())
    }

    /// Loading has decided all features but those in exported macros.
    fn decide_features(&self, parsed: &Parsed, index: usize, edits: &mut Edits) -> Result<()> {
        let Some(name) = parsed.exported_macro_at(index) else { return Ok(()) };
        replace_features(parsed.tokens, index, edits, |feature| {
            self.for_callers(name, |it| it.source.features.contains(feature)).with_context(|| {
                format!(
                    "cannot flatten the macro `{name}`, as its callers differ in the feature \
                     `{feature}`; put the `cfg` on the macro itself"
                )
            })
        })
    }

    /// What takes the place of the keyword `crate` at `index` in a library.
    fn crate_keyword(&self, parsed: &Parsed, index: usize) -> Result<String> {
        let (behind, ahead) = parsed.tokens.words.split_at(index);
        let path = match parsed.exported_macro_at(index).filter(|_| !behind.ends_with(&["$"])) {
            Some(name) => self.for_callers(name, |it| self.layout.path(it.library())).ok_or(name),
            None => Ok(self.layout.path(parsed.unit.library())),
        };
        match (behind, ahead) {
            ([.., "extern"], _) => Ok("crate".into()),
            // What was private to the library stays so, or it could hide a method of the user's.
            ([.., "pub", "("], [_, ")", ..]) => {
                let library = path.ok().filter(|it| it != "crate");
                Ok(library.map_or("crate".into(), |it| format!("in {it}")))
            }
            _ => path.map_err(|name| {
                anyhow!("cannot flatten `crate` in the macro `{name}`, which several crates call; write `$crate`")
            }),
        }
    }

    /// What takes the place of the first name of a path, which is at `index`. If `::` stands before
    /// it, that is at `start`, and is replaced too.
    fn path_head(&self, parsed: &Parsed, start: usize, index: usize) -> Option<String> {
        let Parsed { unit, tokens, .. } = parsed;
        let (word, is_bare) = (tokens.words[index], start == index);
        let callers = if parsed.exported_macro_at(index).is_some() { self.all } else { &[] };
        let mut dependencies =
            [parsed].into_iter().chain(callers).flat_map(|it| &it.unit.dependencies);
        let Some((name, library)) = dependencies.find(|it| it.0 == word) else {
            // In edition 2015, `use a::b` and `::a::b` start at the root of their crate.
            let is_from_root = unit.source.edition == "2015"
                && (!is_bare || tokens.words[..index].ends_with(&["use"]))
                && is_name(word)
                && !["std", "core"].contains(&word);
            return is_from_root.then(|| format!("{}::{word}", self.layout.path(unit.library())));
        };
        let clashes = self.layout.clashing.contains(name);
        // Only the compiler can tell what a bare name that clashes means here.
        let stays =
            is_bare && (clashes || name == library && self.is_quoted_at_root(parsed, index));
        (!stays).then(|| self.layout.path(Some(if clashes { name } else { library })))
    }

    /// At the binary's root a path works as it is, and a macro that prints the path needs it so.
    fn is_quoted_at_root(&self, Parsed { unit, tokens, .. }: &Parsed, index: usize) -> bool {
        let heads = || tokens.brackets_around(index).map(|open| &tokens.words[..open]);
        unit.library().is_none()
            && heads().any(|it| matches!(it, [.., name, "!"] if self.quoting.contains(name)))
            && !heads().any(|it| matches!(it, [.., "mod" | "!", name] if *name != "!"))
    }

    /// What `ask` says of the crates in which the exported macro `name` is expanded, if they agree.
    /// If nothing calls the macro, it is what `ask` says of the binary.
    fn for_callers<T: PartialEq>(&self, name: &str, ask: impl Fn(&Unit) -> T) -> Option<T> {
        let (mut macros, mut done, mut answers) = (vec![name], 0, Vec::new());
        while let Some(&name) = macros.get(done) {
            for parsed in self.all {
                for call in parsed.tokens.words.windows(2).positions(|pair| pair == [name, "!"]) {
                    match parsed.exported_macro_at(call) {
                        Some(outer) => macros.extend((!macros.contains(&outer)).then_some(outer)),
                        None => answers.push(ask(parsed.unit)),
                    }
                }
            }
            done += 1;
        }
        answers.iter().all_equal().then(|| answers.pop().unwrap_or_else(|| ask(self.all[0].unit)))
    }
}

/// If the token `index` may be the first name of a path, the token at which that path starts.
pub fn path_start(tokens: &Tokens, index: usize) -> Option<usize> {
    let is_segment = |word| is_name(word) || ["crate", "self", "super", "Self"].contains(&word);
    match tokens.words.split_at(index) {
        (_, [_, "::", "<", ..]) | ([.., "$" | "."], _) => None,
        ([.., before, "::"], _) if is_segment(before) => None,
        // The path goes on in `Vec::<T>::new`, but it starts in `impl<T> ::algo::Trait`.
        ([.., ">", "::"], _) if tokens.range(index - 2).end == tokens.range(index - 1).start => {
            None
        }
        ([.., "::"], _) => Some(index - 1),
        ([.., "use"], _) | (_, [_, "::", ..]) => Some(index),
        _ => None,
    }
}
