//! Which items seem to be unused, by the compiler's lints and by what it instantiates.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::index::{Index, Item, Kind};
use crate::origins::words;
use crate::rustc::{Finding, Instance, Listing};
use crate::text::{lines_of, names_in};

pub const LINTS: [&str; 3] = ["dead_code", "unused_imports", "unused_macros"];

/// Finds the functions that were instantiated from an item.
pub struct Instances<'a> {
    index: &'a Index<'a>,
    /// The bytes of each one's line.
    all: Vec<(Range<usize>, &'a Instance)>,
}

impl<'a> Instances<'a> {
    pub fn new(index: &'a Index<'a>, instances: impl Iterator<Item = &'a Instance>) -> Self {
        let line = lines_of(index.text);
        Self { index, all: instances.filter_map(|it| Some((line(it.line)?, it))).collect() }
    }

    /// The names of those on the lines of `item`, or of the macros that make it.
    pub fn of(&self, item: &Item<'a>) -> Vec<&'a str> {
        let mut places = vec![item.bytes.clone()];
        if item.body.is_none() {
            places.extend(self.index.macros_of(item));
        }
        let is_there = |line: &Range<usize>| {
            places.iter().any(|it| line.start < it.end && it.start < line.end)
        };
        self.all.iter().filter(|(line, _)| is_there(line)).map(|(_, it)| &*it.name).collect()
    }
}

/// The items among the `live` ones that the file may do without.
pub fn unused_items(
    index: &Index,
    live: &[usize],
    lints: &[Finding],
    listing: &Listing,
) -> Vec<usize> {
    let instances = Instances::new(index, listing.instances.iter());
    let running: HashSet<usize> = (live.iter().copied())
        .filter(|&id| !instances.of(&index.items[id]).is_empty())
        .flat_map(|id| index.ancestors(id))
        .collect();
    let is_flagged = |item: &Item| lints.iter().any(|it| it.bytes.contains(&item.name_at));
    let has_function = |item: &Item| index.tokens.within(&item.bytes).contains(&"fn");
    let is_unused = |&id: &usize| {
        let (item, parent) = (&index.items[id], &index.items[index.items[id].parent]);
        match (item.kind, parent.kind) {
            // An `impl` with no function only marks a type, and a library's own trait needs that.
            (Kind::TraitImpl, _) => {
                let header = item.code.split(|&word| word == "for").next().unwrap_or_default();
                let is_own_trait = item
                    .names
                    .first()
                    .is_some_and(|it| index.types.contains_key(it) && header.contains(&&**it));
                !running.contains(&id) && (has_function(item) || !is_own_trait)
            }
            (Kind::MacroCall, _) => is_idle_call(index, item, live, &instances),
            // A trait's method goes from the trait and from each `impl` at once. One `impl` can also
            // do without its own version, if the trait has a default.
            (Kind::Member, Kind::TraitImpl | Kind::Definition) => {
                let all = live.iter().map(|&id| (&index.items[id], running.contains(&id)));
                let namesakes =
                    all.filter(|(it, _)| it.names.get(..2) == item.names.get(..2)).collect_vec();
                let is_default = |it: &Item| {
                    it.body.is_some() && matches!(index.items[it.parent].kind, Kind::Definition)
                };
                let is_override = item.body.is_some()
                    && !is_default(item)
                    && namesakes.iter().any(|it| is_default(it.0));
                (is_override && !running.contains(&id))
                    || (namesakes.iter().any(|it| is_flagged(it.0))
                        && !namesakes.iter().any(|it| it.1))
            }
            (Kind::Member | Kind::Definition, _) => is_flagged(item),
            // Code for another machine may call the methods of a trait that is passed on.
            (Kind::Import(import), _) => {
                let is_defined_here =
                    item.names.last().is_some_and(|it| index.definitions.contains_key(it));
                is_flagged(item)
                    && (matches!(import.vis, syn::Visibility::Inherited)
                        || (is_defined_here && !item.names[0].is_empty()))
            }
            (Kind::Module | Kind::InherentImpl, _) => false,
        }
    };
    let needed = super::conditional::needs(index, live, &running);
    let removable =
        live.iter().copied().filter(|id| !index.items[*id].is_own && !needed.contains(id));
    let (mut unused, others): (Vec<usize>, Vec<usize>) = removable.partition(is_unused);
    unused.extend(idle_functions(index, live, &unused, others, &running));
    unused
}

/// The functions among `others` that never run, and that no code names which stays without running.
/// The lints would find them too, but only one layer of callers in each round.
fn idle_functions(
    index: &Index,
    live: &[usize],
    unused: &[usize],
    mut others: Vec<usize>,
    running: &HashSet<usize>,
) -> Vec<usize> {
    let is_in = |id: usize, test: fn(Kind) -> bool| test(index.items[index.items[id].parent].kind);
    let key = |id: usize| index.items[id].names.get(..2);
    let declared: HashSet<_> = live
        .iter()
        .filter(|&&id| is_in(id, |it| matches!(it, Kind::Definition)))
        .map(|&id| key(id))
        .collect();
    let staying = live
        .iter()
        .filter(|id| running.contains(id) || !(others.contains(id) || unused.contains(id)));
    let staying: HashSet<_> = staying.map(|&id| key(id)).collect();
    others.retain(|&id| {
        // A trait's method goes from the trait and from each `impl` at once.
        let may_go = match is_in(id, |it| matches!(it, Kind::TraitImpl | Kind::Definition)) {
            true => declared.contains(&key(id)) && !staying.contains(&key(id)),
            false => !running.contains(&id),
        };
        index.before_name(&index.items[id]).ends_with(&["fn"]) && may_go
    });
    let going: HashSet<usize> = unused.iter().chain(&others).copied().collect();
    let stays_idle = |&id: &usize| match index.items[id].kind {
        Kind::Import(_) => index.items[id].is_own,
        // Of the functions that a macro makes, only some may run.
        kind => {
            (!running.contains(&id) || matches!(kind, Kind::MacroCall))
                && !index.ancestors(id).any(|it| going.contains(&it))
        }
    };
    let mut callers = live.iter().copied().filter(stays_idle).collect_vec();
    while !callers.is_empty() {
        let with_head = |&id: &usize| {
            [index.items[index.items[id].parent].code, &index.expand(&index.items[id])].concat()
        };
        let code = callers.iter().flat_map(with_head).collect_vec();
        // A value's type is named in the code, or in a field of a type that is.
        let fields = code
            .iter()
            .unique()
            .flat_map(|&it| index.types.get(it))
            .flatten()
            .flat_map(|&id| index.items[id].code);
        let types: HashSet<&str> = code.iter().chain(fields).copied().collect();
        // A field or a variable may have the name of a function.
        let is_call =
            |it: &&[&str]| ["(", "::"].contains(&it[2]) || ["::", "fn", "="].contains(&it[0]);
        let called: HashSet<&str> =
            code.windows(3).filter(is_call).flat_map(|it| names_in(it[1])).collect();
        (callers, others) = others.into_iter().partition(|&id| {
            let names = &index.items[id].names;
            let has_receiver = || names[1..].iter().any(|it| types.contains(&**it));
            called.contains(&*names[0])
                && (!is_in(id, |it| matches!(it, Kind::InherentImpl)) || has_receiver())
        });
    }
    others
}

/// Whether a macro `call` makes functions, and none of them runs.
fn is_idle_call<'a>(
    index: &Index<'a>,
    call: &Item<'a>,
    live: &[usize],
    instances: &Instances<'a>,
) -> bool {
    // All calls of a macro share its lines. Their arguments tell them apart, if those are types.
    let made: HashSet<&str> = instances.of(call).into_iter().flat_map(words).collect();
    let (name, arguments) = (
        |it: &Item<'a>| it.code.split(|&word| word == "!").next(),
        |it: &Item<'a>| it.code.iter().skip_while(|&&word| word != "!"),
    );
    let is_named = |it: &Item<'a>| {
        arguments(it).flat_map(|word| names_in(word)).any(|word| made.contains(word))
    };
    let mut siblings = live
        .iter()
        .map(|&id| &index.items[id])
        .filter(|it| matches!(it.kind, Kind::MacroCall) && name(it) == name(call));
    index.expand(call).contains(&"fn")
        && (made.is_empty() || (!is_named(call) && siblings.any(is_named)))
}
