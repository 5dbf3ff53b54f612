//! Which items seem to be unused, by the compiler's lints and by what it instantiates.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::index::{Index, Item, Kind};
use crate::rustc::{Diagnostic, Instance, Listing};
use crate::text::{lines_of, names_in, words_in};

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

/// What the compiler has said of the `live` items.
pub struct Evidence<'a> {
    index: &'a Index<'a>,
    live: &'a [usize],
    lints: &'a [Diagnostic],
    instances: Instances<'a>,
    /// The items that have an instance, and those around them.
    pub running: HashSet<usize>,
}

impl<'a> Evidence<'a> {
    pub fn new(
        index: &'a Index<'a>,
        live: &'a [usize],
        lints: &'a [Diagnostic],
        listings: &'a [Listing],
    ) -> Self {
        let instances = Instances::new(index, listings.iter().flat_map(|it| &it.instances));
        let running = live.iter().filter(|&&id| !instances.of(&index.items[id]).is_empty());
        let running = running.flat_map(|&id| index.ancestors(id)).collect();
        Self { index, live, lints, instances, running }
    }

    /// The live items that the file may do without, on this machine.
    pub fn unused(&self) -> Vec<usize> {
        let removable = self.live.iter().copied().filter(|&id| !self.index.items[id].is_own);
        let unused: HashSet<usize> = removable.filter(|&id| self.is_unused(id)).collect();
        self.idle_functions(&unused).into_iter().chain(unused).collect()
    }

    fn is_unused(&self, id: usize) -> bool {
        let (index, item) = (self.index, &self.index.items[id]);
        match item.kind {
            // An `impl` with no function only marks a type, and a library's own trait needs that.
            Kind::TraitImpl => {
                let before_for = item.code.split(|&word| word == "for").next().unwrap_or_default();
                let is_own =
                    |it: &String| index.types.contains_key(it) && before_for.contains(&&**it);
                let has_function = index.tokens.within(&item.bytes).contains(&"fn");
                !self.running.contains(&id)
                    && (has_function || !item.subjects.first().is_some_and(is_own))
            }
            Kind::MacroCall => self.is_idle_call(item),
            Kind::Member if !self.is_inherent(item) => self.is_unused_in_trait(id),
            Kind::Member | Kind::Definition => self.is_flagged(item),
            // Code for another machine may call the methods of a trait that is passed on.
            Kind::Import(_) => {
                let is_defined =
                    item.path.last().is_some_and(|it| index.definitions.contains_key(it));
                self.is_flagged(item)
                    && (item.is_private_import() || is_defined && !item.name.is_empty())
            }
            Kind::Module | Kind::InherentImpl => false,
        }
    }

    fn is_flagged(&self, item: &Item) -> bool {
        self.lints.iter().any(|it| it.bytes.contains(&item.name_at))
    }

    fn is_inherent(&self, item: &Item) -> bool {
        matches!(self.index.items[item.parent].kind, Kind::InherentImpl)
    }

    fn is_in_trait(&self, item: &Item) -> bool {
        matches!(self.index.items[item.parent].kind, Kind::Definition)
    }

    /// A trait's member goes from the trait and from each `impl` at once. One `impl` can also do
    /// without its own version of a method, if the trait has a default.
    fn is_unused_in_trait(&self, id: usize) -> bool {
        let items = &self.index.items;
        let mut versions = self.live.to_vec();
        versions.retain(|&it| items[it].key() == items[id].key());
        let is_default = |&it: &usize| items[it].body.is_some() && self.is_in_trait(&items[it]);
        let is_override =
            items[id].body.is_some() && !is_default(&id) && versions.iter().any(is_default);
        is_override && !self.running.contains(&id)
            || versions.iter().any(|&it| self.is_flagged(&items[it]))
                && !versions.iter().any(|it| self.running.contains(it))
    }

    /// Whether a macro `call` makes functions, and none of them runs.
    fn is_idle_call(&self, call: &Item<'a>) -> bool {
        // All calls of a macro share its lines. Their arguments tell them apart, if those are types.
        let made: HashSet<&str> = self.instances.of(call).into_iter().flat_map(words_in).collect();
        let name = |it: &Item<'a>| it.code.split(|&word| word == "!").next();
        let is_named = |it: &Item<'a>| {
            let arguments = it.code.iter().skip_while(|&&word| word != "!");
            arguments.flat_map(|word| names_in(word)).any(|word| made.contains(word))
        };
        let live = self.live.iter().map(|&id| &self.index.items[id]);
        let mut siblings =
            live.filter(|it| matches!(it.kind, Kind::MacroCall) && name(it) == name(call));
        self.index.expand(call).contains(&"fn")
            && (made.is_empty() || (!is_named(call) && siblings.any(is_named)))
    }

    /// The functions that never run, and that no code calls which stays although it does not run.
    /// The lints would find them too, but only one layer of callers in each round.
    fn idle_functions(&self, unused: &HashSet<usize>) -> Vec<usize> {
        let (items, live) = (&self.index.items, || self.live.iter().copied());
        let declared: HashSet<_> =
            live().filter(|&id| self.is_in_trait(&items[id])).map(|id| items[id].key()).collect();
        let staying = live().filter(|id| self.running.contains(id) || items[*id].is_own);
        let staying: HashSet<_> = staying.map(|id| items[id].key()).collect();
        let is_idle = |&id: &usize| match &items[id] {
            item if item.is_own || !self.index.before_name(item).ends_with(&["fn"]) => false,
            item if matches!(item.kind, Kind::Member) && !self.is_inherent(item) => {
                declared.contains(&item.key()) && !staying.contains(&item.key())
            }
            _ => !self.running.contains(&id),
        };
        let mut idle = live().filter(|id| !unused.contains(id)).filter(is_idle).collect_vec();
        let going: HashSet<usize> = unused.iter().chain(&idle).copied().collect();
        let stays_idle = |&id: &usize| match items[id].kind {
            Kind::Import(_) => items[id].is_own,
            // Of the functions that a macro makes, only some may run.
            kind => {
                (!self.running.contains(&id) || matches!(kind, Kind::MacroCall))
                    && !self.index.ancestors(id).any(|it| going.contains(&it))
            }
        };
        let mut callers = live().filter(stays_idle).collect_vec();
        while !callers.is_empty() {
            let is_called = self.calls_of(&callers);
            (callers, idle) = idle.into_iter().partition(|&id| is_called(&items[id]));
        }
        idle
    }

    /// A test of whether these `callers` may call a function.
    fn calls_of(&self, callers: &[usize]) -> impl Fn(&Item) -> bool + '_ {
        let (index, items) = (self.index, &self.index.items);
        let with_head =
            |&id: &usize| [items[items[id].parent].code, &index.expand(&items[id])].concat();
        let code = callers.iter().flat_map(with_head).collect_vec();
        // A value's type is named in the code, or in a field of a type that is.
        let named = code.iter().unique().flat_map(|&it| index.types.get(it)).flatten();
        let types: HashSet<&str> =
            named.flat_map(|&id| items[id].code).chain(&code).copied().collect();
        // A field or a variable may have the name of a function, so what is around a name counts.
        let names = |test: fn(&&[&str]) -> bool| -> HashSet<&str> {
            code.windows(3).filter(test).flat_map(|it| names_in(it[1])).collect()
        };
        let methods = names(|it| matches!(it, ["::", ..] | [".", _, "(" | "::"]));
        let functions = names(|it| matches!(it, ["::" | "fn" | "=", ..] | [.., "(" | "::"]));
        let has_receiver = move |item: &Item| item.subjects.iter().any(|it| types.contains(&**it));
        move |item| match self.is_inherent(item) {
            true => methods.contains(&*item.name) && has_receiver(item),
            false => functions.contains(&*item.name),
        }
    }
}
