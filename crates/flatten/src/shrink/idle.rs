//! Finds the functions that can go, before the compiler has seen a guess.
//!
//! A function is *idle* if the program has no instance of it. Running code does not call it, or it
//! would have one. But other code that never runs may stay in the file, such as an unused function of
//! the solution, and that code must still compile. So an idle function can go unless such code calls it.
//!
//! The lints find the same functions, but only in a text without errors. Once the unused `impl` blocks
//! are gone, idle functions do have errors, and each round would remove only one layer of callers.

use std::collections::HashSet;

use itertools::Itertools;

use super::index::{Index, Item, Kind, MemberKey};
use super::unused::Evidence;
use crate::text::names_in;

/// The idle functions that can go, given that the `unused` items go too.
pub fn idle_functions(evidence: &Evidence, unused: &HashSet<usize>) -> Vec<usize> {
    let Evidence { index, live, running, .. } = *evidence;
    let mut idle = all_idle(evidence);
    idle.retain(|id| !unused.contains(id));

    let going: HashSet<usize> = unused.iter().chain(&idle).copied().collect();
    let stays_without_running = |id: usize| {
        let item = &index.items[id];
        let may_not_run = match item.kind {
            Kind::Import(_) => item.is_own,
            // Of the functions that one macro call makes, only some may run.
            Kind::MacroCall => true,
            _ => !running.contains(&id),
        };
        may_not_run && !index.ancestors(id).any(|around| going.contains(&around))
    };

    // An idle function that must stay is a caller in its turn.
    let mut callers = live.iter().copied().filter(|&id| stays_without_running(id)).collect_vec();
    while !callers.is_empty() {
        let calls = Calls::of(index, &callers);
        let (called, uncalled) =
            idle.into_iter().partition(|&id| calls.may_reach(&index.items[id], index));
        callers = called;
        idle = uncalled;
    }
    idle
}

/// The live functions that have no instance. A method of a trait counts only if the trait is a
/// library's, and if no version of the method runs or must stay.
fn all_idle(evidence: &Evidence) -> Vec<usize> {
    let Evidence { index, live, running, .. } = *evidence;
    let stays = |id: usize| running.contains(&id) || evidence.must_stay(id);
    let keys_where = |test: &dyn Fn(usize) -> bool| -> HashSet<MemberKey> {
        live.iter().filter(|&&id| test(id)).filter_map(|&id| index.items[id].member_key()).collect()
    };
    let declared = keys_where(&|id| index.is_in_trait(&index.items[id]));
    let staying = keys_where(&stays);

    let is_idle = |id: usize| {
        let item = &index.items[id];
        if stays(id) || !index.before_name(item).ends_with(&["fn"]) {
            return false;
        }
        let is_of_trait = matches!(item.kind, Kind::Member) && !index.is_inherent(item);
        !is_of_trait
            || item
                .member_key()
                .is_some_and(|key| declared.contains(&key) && !staying.contains(&key))
    };
    live.iter().copied().filter(|&id| is_idle(id)).collect()
}

/// What some code may call.
#[derive(Default)]
struct Calls<'a> {
    /// The names in the code, and in the definitions of the types that it names. The type of each
    /// value whose method is called is among them.
    types: HashSet<&'a str>,
    methods: HashSet<&'a str>,
    functions: HashSet<&'a str>,
}

impl<'a> Calls<'a> {
    fn of(index: &'a Index<'a>, callers: &[usize]) -> Self {
        let mut code = Vec::new();
        for &id in callers {
            let caller = &index.items[id];
            // The header of an `impl` names the type of `self`.
            code.extend(index.items[caller.parent].code);
            code.extend(caller.expanded.iter());
        }

        let mut calls = Self { types: code.iter().copied().collect(), ..Self::default() };
        let named_types = code.iter().unique().filter_map(|&name| index.types.get(name)).flatten();
        calls.types.extend(named_types.flat_map(|&id| index.items[id].code));

        // A field or a variable may have the name of a function, so the tokens around a name count.
        for words in code.windows(3) {
            if matches!(words, ["::", ..] | [".", _, "(" | "::"]) {
                calls.methods.extend(names_in(words[1]));
            }
            if matches!(words, ["::" | "fn" | "=", ..] | [.., "(" | "::"]) {
                calls.functions.extend(names_in(words[1]));
            }
        }
        calls
    }

    fn may_reach(&self, function: &Item, index: &Index) -> bool {
        let name = function.name.as_str();
        if !index.is_inherent(function) {
            return self.functions.contains(name);
        }
        let has_receiver = function.subjects.iter().any(|subject| self.types.contains(subject));
        has_receiver && self.methods.contains(name)
    }
}
