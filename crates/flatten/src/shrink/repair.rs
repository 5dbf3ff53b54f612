//! Corrects a guess that does not compile, or that compiles to another program.
//!
//! Each function here says whether it has changed anything for the next guess.

use std::collections::HashSet;

use itertools::Itertools;

use super::guess::Guesser;
use super::index::{Item, Kind};
use super::instances::sources_of;
use crate::rustc::{Diagnostic, Listing};
use crate::text::words_in;

const MISMATCHED_TYPES: &str = "E0308";
/// The message of this error does not name the trait `Index` that it misses.
const CANNOT_INDEX: &str = "E0608";

/// Answers the errors among the `diagnostics` of the latest guess. An item with an error is dropped
/// too if it never runs. For any other error, the items that its message names are put back.
pub fn mend_errors(guesser: &mut Guesser, diagnostics: &[Diagnostic]) -> bool {
    // These two errors are often only the effect of a missing `impl` that another error names. So they
    // are ignored, unless there are no others.
    let errors = (diagnostics.iter())
        .filter(|diagnostic| diagnostic.is_error && !diagnostic.bytes.is_empty())
        .max_set_by_key(|error| error.code != MISMATCHED_TYPES && error.code != CANNOT_INDEX);

    let mut broken = Vec::new();
    let mut missing = Vec::new();
    for error in errors.into_iter().unique_by(|error| (&error.site, &error.message)) {
        let holders = dispensable_holders(guesser, error);
        if holders.is_empty() {
            missing.extend(best_matches(guesser, &names_in_message(error)));
        }
        broken.extend(holders);
    }

    for &id in &broken {
        guesser.drop_broken(id);
    }
    let has_kept = guesser.keep(missing.into_iter().unique().collect());
    has_kept || !broken.is_empty()
}

/// The live items that hold `error`, and that the program seems to do without.
fn dispensable_holders(guesser: &Guesser, error: &Diagnostic) -> Vec<usize> {
    let index = guesser.index;
    let last_word = words_in(&index.text[error.bytes.clone()]).last();
    let is_dispensable = |id: usize| {
        let item = &index.items[id];
        let is_running = guesser.running.contains(&id);
        match item.kind {
            Kind::Import(_) => item.names().any(|name| Some(name) == last_word),
            Kind::TraitImpl | Kind::MacroCall => !is_running,
            Kind::Definition => item.body.is_some() && !is_running,
            Kind::Member => item.body.is_some() && !is_running && index.is_inherent(item),
            Kind::Module | Kind::InherentImpl => false,
        }
    };

    let mut holders = guesser.latest.live();
    holders.retain(|&id| {
        index.items[id].bytes.contains(&error.site.start)
            && guesser.may_drop(id)
            && is_dispensable(id)
    });
    holders
}

/// The names that the message of `error` has in backticks.
fn names_in_message(error: &Diagnostic) -> HashSet<&str> {
    let quoted = error.message.split('`').skip(1).step_by(2);
    let mut names: HashSet<&str> = quoted.flat_map(words_in).collect();
    if error.code == CANNOT_INDEX {
        names.insert("Index");
    }
    names
}

/// The removed items that have the most of these `names`. Items that were dropped come before items
/// that no name leads to.
fn best_matches(guesser: &Guesser, names: &HashSet<&str>) -> Vec<usize> {
    let index = guesser.index;
    let shared_names = |id: usize| {
        let members = index.children(id).map(|member| index.items[member].name.as_str());
        let item = &index.items[id];
        match item.kind {
            Kind::TraitImpl => {
                item.names().chain(members).unique().filter(|name| names.contains(name)).count()
            }
            _ => item.names().unique().filter(|name| names.contains(name)).count(),
        }
    };

    let candidates =
        guesser.latest.removed().into_iter().filter(|&id| match index.items[id].kind {
            Kind::TraitImpl | Kind::MacroCall => shared_names(id) > 0,
            _ => names.contains(index.items[id].name.as_str()),
        });
    candidates.max_set_by_key(|&id| {
        let is_parent_live = guesser.latest.is_live[index.items[id].parent];
        (guesser.was_dropped(id), shared_names(id), is_parent_live)
    })
}

/// Puts back the items of the functions that the `found` listings lack. If the guess has all of those
/// items, some type was inferred otherwise, and the dropped items that share its names are put back.
pub fn put_back_missing(guesser: &mut Guesser, found: &[Listing]) -> bool {
    let index = guesser.index;
    let missing = (guesser.wanted.iter().zip(found))
        .flat_map(|(wanted, found)| wanted.missing_from(found))
        .collect_vec();

    let mut removed = guesser.latest.removed();
    removed.retain(|&id| {
        !matches!(index.items[id].kind, Kind::Module | Kind::InherentImpl | Kind::Import(_))
    });
    let sources = sources_of(index, missing.iter().copied(), &removed);
    if !sources.is_empty() {
        return guesser.keep(sources.into_iter().collect());
    }

    let names = missing.iter().flat_map(|instance| words_in(&instance.name)).collect();
    let mut related = best_matches(guesser, &names);
    related.retain(|&id| guesser.was_dropped(id));
    guesser.keep(related)
}

/// The last resort, when neither the errors nor the listings tell what is missing. Each call puts
/// back more: first the dropped items that can act without being named, then all dropped items, and
/// last all items that can act without being named.
pub fn keep_more(guesser: &mut Guesser) -> bool {
    let removed = guesser.latest.removed();
    let is_dropped = |id: usize| guesser.was_dropped(id);
    let acts_unnamed = |id: usize| can_act_unnamed(&guesser.index.items[id]);
    let select =
        |test: &dyn Fn(usize) -> bool| removed.iter().copied().filter(|&id| test(id)).collect_vec();

    let steps = [
        select(&|id| is_dropped(id) && acts_unnamed(id)),
        select(&is_dropped),
        select(&acts_unnamed),
    ];
    steps.into_iter().any(|ids| guesser.keep(ids))
}

/// Whether a program can compile without `item`, and then do something else.
fn can_act_unnamed(item: &Item) -> bool {
    match item.kind {
        Kind::TraitImpl | Kind::MacroCall => true,
        Kind::Definition | Kind::Member => {
            item.code.contains(&"const") || item.code.contains(&"static")
        }
        Kind::Module | Kind::InherentImpl | Kind::Import(_) => false,
    }
}
