//! Finds the items that the functions of a listing come from.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::index::{Index, Item, Kind};
use crate::rustc::Instance;
use crate::text::{lines_of, words_in};

/// The items among the `candidates` that these `instances` may come from.
///
/// The compiler gives only the line of an instance. All calls of a macro share the lines of its
/// definition, so the instance's name must tell them apart. `<Plus as Join>::join` is taken to come
/// from the call whose items have the most of the names `Plus`, `Join` and `join`.
pub fn sources_of<'a>(
    index: &Index,
    instances: impl Iterator<Item = &'a Instance>,
    candidates: &[usize],
) -> HashSet<usize> {
    let bytes_of_line = lines_of(index.text);
    let mut sources = HashSet::new();
    for (line, instances) in instances.into_group_map_by(|instance| instance.line) {
        let Some(line) = bytes_of_line(line) else { continue };
        let (calls, others): (Vec<usize>, Vec<usize>) = (candidates.iter())
            .filter(|&&id| has_functions_on(&line, &index.items[id]))
            .partition(|&&id| matches!(index.items[id].kind, Kind::MacroCall));
        sources.extend(others);

        for instance in instances {
            let names: HashSet<&str> = words_in(&instance.name).collect();
            let shared_names = |&&id: &&usize| {
                index.items[id].subjects.iter().filter(|&name| names.contains(name)).count()
            };
            // What is written among a call's arguments needs no telling apart.
            sources.extend(calls.iter().filter(|&&id| overlap(&line, &index.items[id].bytes)));
            sources.extend(calls.iter().max_set_by_key(shared_names));
        }
    }
    sources
}

/// Whether a function on this `line` may be a part of `item`, or may be made by it through a macro.
fn has_functions_on(line: &Range<usize>, item: &Item) -> bool {
    let is_function = item.body.is_some();
    overlap(line, &item.bytes)
        || (!is_function && item.macro_bodies.iter().any(|body| overlap(line, body)))
}

fn overlap(first: &Range<usize>, second: &Range<usize>) -> bool {
    first.start < second.end && second.start < first.end
}
