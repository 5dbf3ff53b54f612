//! Decides which live items seem to be unused. There are two kinds of evidence.
//!
//! The baseline's listings show which items are *running*: the program has an instance of some
//! function in them. That settles `impl` blocks and macro calls, about which the lints say little. The
//! compiler's lints *flag* the functions, types, constants, macros and imports that no code uses.

use std::collections::HashSet;

use super::idle::idle_functions;
use super::index::{Index, Item, Kind};
use super::reachability::{reachable_through, State};
use crate::rustc::Diagnostic;

pub const LINTS: [&str; 3] = ["dead_code", "unused_imports", "unused_macros"];

/// What is known about the items of one guess.
pub struct Evidence<'a> {
    pub index: &'a Index<'a>,
    pub states: &'a [State],
    pub live: &'a [usize],
    /// The running items, and the items around them.
    pub running: &'a HashSet<usize>,
    /// The warnings about the guess. There are none if it has not been compiled yet.
    pub lints: &'a [Diagnostic],
}

impl<'a> Evidence<'a> {
    /// The live items that the program seems to do without.
    pub fn unused(&self) -> Vec<usize> {
        let flagged = self.flagged_and_removable();
        let removable = self.live.iter().copied().filter(|&id| !self.must_stay(id));
        let mut unused: HashSet<usize> =
            removable.filter(|&id| self.is_unused(id, &flagged)).collect();
        unused.extend(idle_functions(self, &unused));

        // A trait needs a member for as long as a macro call implements that member.
        let calls_that_stay: Vec<&Item> = (self.live.iter())
            .filter(|id| !unused.contains(id))
            .map(|&id| &self.index.items[id])
            .filter(|item| matches!(item.kind, Kind::MacroCall))
            .collect();
        let is_implemented_by_call = |item: &Item| {
            item.member_key().is_some_and(|key| {
                calls_that_stay.iter().any(|call| {
                    call.subjects.contains(&key.trait_name) && call.subjects.contains(&key.name)
                })
            })
        };
        unused.into_iter().filter(|&id| !is_implemented_by_call(&self.index.items[id])).collect()
    }

    /// Whether the item `id` stays whatever the evidence says.
    pub fn must_stay(&self, id: usize) -> bool {
        self.index.items[id].is_own
            || matches!(self.states[id], State::KeptIfNamed | State::AlwaysKept)
    }

    /// The items that the lints flag as unused, less those that other code needs in order to compile.
    ///
    /// The lints ignore a use from dead code, but some dead code stays: the solution's own, an item that
    /// had to be put back, and the unused part of what one macro call makes.
    fn flagged_and_removable(&self) -> HashSet<usize> {
        let index = self.index;
        let mut flagged: HashSet<usize> =
            self.live.iter().copied().filter(|&id| self.is_flagged(&index.items[id])).collect();

        let flagged_names: HashSet<&str> = (flagged.iter().map(|&id| &index.items[id]))
            .filter(|item| matches!(item.kind, Kind::Definition) || index.is_in_trait(item))
            .map(|item| item.name.as_str())
            .collect();
        let holds_unused_code_that_stays = |&id: &usize| match index.items[id].kind {
            Kind::MacroCall => {
                let stays = self.must_stay(id) || !self.is_unused(id, &flagged);
                stays && self.has_unused_part(id, &flagged_names)
            }
            Kind::TraitImpl => {
                self.must_stay(id)
                    && !self.running.contains(&id)
                    && self.has_unused_part(id, &flagged_names)
            }
            _ => self.must_stay(id) && flagged.contains(&id),
        };
        let roots: Vec<usize> =
            self.live.iter().copied().filter(holds_unused_code_that_stays).collect();

        if !flagged.is_empty() && !roots.is_empty() {
            let needed = self.needed_to_compile(&roots);
            flagged.retain(|id| !needed.contains(id));
        }
        flagged
    }

    /// Whether the lints take some of the `impl` or the macro call `id` for unused. They flag no `impl`,
    /// but they pass over one whose trait, type or method has one of the `flagged_names`.
    fn has_unused_part(&self, id: usize, flagged_names: &HashSet<&str>) -> bool {
        let item = &self.index.items[id];
        let members = self.index.children(id).map(|member| self.index.items[member].name.as_str());
        item.names().chain(members).any(|name| flagged_names.contains(name))
            || self.lints.iter().any(|lint| item.bytes.contains(&lint.site.start))
    }

    /// The items that the unused code in the `roots` may need, although the lints flag them.
    fn needed_to_compile(&self, roots: &[usize]) -> HashSet<usize> {
        let index = self.index;
        // What the body of a running function uses is not flagged.
        let code_of = |id: usize| {
            let item = &index.items[id];
            if self.running.contains(&id) {
                index.without_body(item)
            } else {
                &item.expanded
            }
        };
        let is_reached = reachable_through(index, self.states, roots, &code_of);
        let reached = || index.ids().filter(|&id| is_reached[id]);

        let named_members: HashSet<&str> = (reached().flat_map(|id| code_of(id).windows(2)))
            .filter(|pair| matches!(pair[0], "." | "::"))
            .map(|pair| pair[1])
            .collect();
        let is_needed = |item: &Item| match item.kind {
            // The lint for imports counts a use in unused code too.
            Kind::Import(_) => false,
            Kind::Member => named_members.contains(item.name.as_str()),
            _ => true,
        };
        reached().filter(|&id| is_needed(&index.items[id])).collect()
    }

    fn is_flagged(&self, item: &Item) -> bool {
        if !matches!(item.kind, Kind::MacroCall) {
            return self.lints.iter().any(|lint| lint.bytes.contains(&item.name_at));
        }
        let is_name_flagged = |name: &&str| {
            let mut in_call =
                self.lints.iter().filter(|lint| item.bytes.contains(&lint.site.start));
            in_call.any(|lint| lint.message.contains(&format!("`{name}` is never")))
        };
        !item.made_names.is_empty() && item.made_names.iter().all(is_name_flagged)
    }

    fn is_unused(&self, id: usize, flagged: &HashSet<usize>) -> bool {
        let index = self.index;
        let item = &index.items[id];
        let is_running = self.running.contains(&id);
        match item.kind {
            Kind::Module | Kind::InherentImpl => false,
            Kind::TraitImpl => !is_running && !self.only_marks_a_type(item),
            Kind::MacroCall => {
                !is_running && (item.expanded.contains(&"fn") || flagged.contains(&id))
            }
            Kind::Member if !index.is_inherent(item) => self.is_unused_in_trait(id, flagged),
            Kind::Member | Kind::Definition => flagged.contains(&id),
            // A public glob or a trait of `std` may serve code that only another machine compiles.
            Kind::Import(_) => {
                let names_a_definition = !item.name.is_empty()
                    && item.path.last().is_some_and(|last| index.definitions.contains_key(last));
                flagged.contains(&id) && (item.is_private_import() || names_a_definition)
            }
        }
    }

    /// An `impl` with no function never runs. It is likely there to meet a bound if its trait is a
    /// library's, or is `Send` or `Sync`. An `impl Eq` only follows its `impl PartialEq`.
    fn only_marks_a_type(&self, block: &Item) -> bool {
        let has_function = self.index.tokens.within(&block.bytes).contains(&"fn");
        let is_of_library = |name: &String| self.index.types.contains_key(name);
        !has_function
            && (block.trait_name.as_ref().is_some_and(is_of_library)
                || block.code.contains(&"unsafe"))
    }

    /// A member of a trait goes from the trait and from each `impl` at once. Besides, one `impl` can do
    /// without its own version of a method if the trait has a default.
    fn is_unused_in_trait(&self, id: usize, flagged: &HashSet<usize>) -> bool {
        let items = &self.index.items;
        let Some(key) = items[id].member_key() else { return false };
        let mut versions = self.live.to_vec();
        versions.retain(|&other| items[other].member_key().as_ref() == Some(&key));

        let is_default = |id: usize| items[id].body.is_some() && self.index.is_in_trait(&items[id]);
        let overrides_a_default = !is_default(id) && versions.iter().copied().any(is_default);
        if overrides_a_default && !self.running.contains(&id) {
            return true;
        }
        versions.iter().any(|version| flagged.contains(version))
            && !versions
                .iter()
                .any(|&version| self.running.contains(&version) || self.must_stay(version))
    }
}
