//! Finds the items that a chain of names leads to, without the compiler.
//!
//! The search starts from some items, and notes the names in their code. Each item for which a
//! [`Reason`] then holds becomes *live*, and its names are noted in turn. This keeps too much where two
//! things share a name, and it misses what is used without a name. Pruning corrects both faults
//! through the [`State`] of each item.

use std::collections::HashSet;

use super::index::{is_std, Header, Index, Item, Kind, Reason, ROOT};
use crate::text::names_in;

/// What pruning has learnt about an item. An item is left out of a guess in either of two ways: no
/// name leads to it, or it is `Dropped`.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// Nothing is known. The item stays if a name leads to it.
    Undecided,
    /// The item seems to be unused, so it goes even if a name leads to it.
    Dropped,
    /// The item stays if a name leads to it, and must not be dropped.
    KeptIfNamed,
    /// The item stays although no name leads to it.
    AlwaysKept,
}

/// The types that every module can name without an import.
const PRELUDE_TYPES: [&str; 5] = ["Box", "Option", "Result", "String", "Vec"];

/// Gives the tokens of an item whose names are to be followed.
pub type CodeOf<'a> = dyn Fn(usize) -> &'a [&'a str] + 'a;

/// For each item, whether a chain of names leads to it from the `roots`.
pub fn reachable(index: &Index, states: &[State], roots: &[usize]) -> Vec<bool> {
    reachable_through(index, states, roots, &|id| &index.items[id].expanded)
}

/// Does what [`reachable`] does, but follows only the names in the tokens that `code_of` gives.
pub fn reachable_through<'a>(
    index: &'a Index<'a>,
    states: &'a [State],
    roots: &[usize],
    code_of: &'a CodeOf<'a>,
) -> Vec<bool> {
    let mut search = Search {
        index,
        states,
        code_of,
        bound_names: bound_names(index),
        std_imports: StdImports::of(index),
        mentions: vec![Mentions::default(); states.len()],
        own_mentions: Mentions::default(),
        is_live: vec![false; states.len()],
    };
    for &root in roots {
        search.mark(root);
    }
    while search.mark_more() {}
    search.is_live
}

/// Each module with each name that it defines, or imports from elsewhere than `std`.
fn bound_names<'a>(index: &'a Index<'a>) -> HashSet<(usize, &'a str)> {
    let mut bound = HashSet::new();
    for item in index.items.iter().filter(|item| !is_from_std(item)) {
        bound.insert((item.module, item.name.as_str()));
        bound.extend(item.made_names.iter().map(|&name| (item.module, name)));
    }
    bound
}

/// What the bundle imports from `std`.
struct StdImports<'a> {
    /// The names that any module imports. A glob such as `use super::*` may pass them on.
    names: HashSet<&'a str>,
    /// The modules that have a glob such as `use std::collections::*`, which may bring any name.
    modules_with_globs: HashSet<usize>,
}

impl<'a> StdImports<'a> {
    fn of(index: &'a Index<'a>) -> Self {
        let mut imports = Self { names: PRELUDE_TYPES.into(), modules_with_globs: HashSet::new() };
        for import in index.items.iter().filter(|item| is_from_std(item)) {
            if import.name.is_empty() {
                imports.modules_with_globs.insert(import.module);
            } else {
                imports.names.insert(&import.name);
            }
        }
        imports
    }

    fn may_bring(&self, name: &str, module: usize) -> bool {
        self.names.contains(name) || self.modules_with_globs.contains(&module)
    }
}

fn is_from_std(import: &Item) -> bool {
    import.path.first().is_some_and(|head| is_std(head))
}

/// The names in the live code of a module, and of the modules within it.
#[derive(Clone, Default)]
struct Mentions<'a> {
    /// The names that may be those of a function, a type, a macro or a module.
    items: HashSet<&'a str>,
    /// The names that may be those of a method or an associated constant.
    members: HashSet<&'a str>,
}

impl<'a> Mentions<'a> {
    /// Says whether `name` is new in this `role`.
    fn add(&mut self, name: &'a str, role: Role) -> bool {
        let is_new_item = role != Role::Member && self.items.insert(name);
        let is_new_member = role != Role::Item && self.members.insert(name);
        is_new_item || is_new_member
    }
}

/// What a name may stand for, given the tokens before it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Item,
    Member,
    Either,
}

struct Search<'a> {
    index: &'a Index<'a>,
    states: &'a [State],
    code_of: &'a CodeOf<'a>,
    bound_names: HashSet<(usize, &'a str)>,
    std_imports: StdImports<'a>,
    /// For each item that is a module, the names in it.
    mentions: Vec<Mentions<'a>>,
    /// The names in the problem's own code. The libraries are within its module, but cannot see it.
    own_mentions: Mentions<'a>,
    is_live: Vec<bool>,
}

impl<'a> Search<'a> {
    /// Marks the items that the names so far lead to, and says whether there were any new ones.
    fn mark_more(&mut self) -> bool {
        let mut has_marked = false;
        for (id, item) in self.index.items.iter().enumerate() {
            if !self.is_live[id]
                && self.states[id] != State::Dropped
                && item.reasons.iter().any(|reason| self.holds(reason, item))
                && !self.imports_a_dropped_item(item)
            {
                self.mark(id);
                has_marked = true;
            }
        }
        has_marked
    }

    /// Makes the item `id` live, and the items around it.
    fn mark(&mut self, id: usize) {
        let index = self.index;
        for id in index.ancestors(id) {
            if self.is_live[id] {
                break;
            }
            self.is_live[id] = true;

            let item = &index.items[id];
            match item.kind {
                Kind::Module => {}
                Kind::Import(_) if is_from_std(item) => {}
                Kind::Import(_) => {
                    for segment in &item.path {
                        self.note(segment, Role::Either, item.module);
                    }
                }
                _ => self.note_names_in((self.code_of)(id), item.module),
            }
        }
    }

    fn note_names_in(&mut self, code: &[&'a str], module: usize) {
        // With `value.$name()` in a macro, any argument of the macro may be a method's name.
        let takes_member = code.windows(2).any(|pair| matches!(pair, ["." | "::", "$"]));
        let usual_role = if takes_member { Role::Either } else { Role::Item };

        let mut is_in_std_path = false;
        for (position, &word) in code.iter().enumerate() {
            let continues_path = word == "::" || code[..position].ends_with(&["::"]);
            is_in_std_path = if continues_path { is_in_std_path } else { is_std(word) };
            let role = match code[..position] {
                [.., "write" | "writeln"] if word == "!" => {
                    self.note("write_fmt", Role::Member, module);
                    continue;
                }
                [.., ".", "."] => usual_role,
                [.., "."] => Role::Member,
                // A path into `std` names no item of a library, but may end in a library's method.
                [.., "::"] if is_in_std_path => Role::Member,
                [.., "::"] => Role::Either,
                _ => usual_role,
            };
            for name in names_in(word) {
                self.note(name, role, module);
            }
        }
    }

    /// Notes `name` as mentioned in `module`, and so in each module around that one.
    fn note(&mut self, name: &'a str, role: Role, module: usize) {
        if self.index.items[module].is_own {
            self.own_mentions.add(name, role);
        }
        for scope in self.index.ancestors(module) {
            if !self.mentions[scope].add(name, role) {
                break;
            }
        }
    }

    fn holds(&self, reason: &Reason<'a>, item: &Item) -> bool {
        let is_module_live = self.is_live[item.module];
        let in_sight = match item.visible_in {
            ROOT if item.is_own => &self.own_mentions,
            module => &self.mentions[module],
        };
        let is_module_in_use = is_module_live && !in_sight.items.is_empty();
        match reason {
            Reason::Always => true,
            Reason::WithParent => self.is_live[item.parent],
            Reason::ModuleInUse => is_module_in_use,
            Reason::Named(name) => is_module_live && in_sight.items.contains(name.as_str()),
            Reason::MemberNamed(name) => is_module_live && in_sight.members.contains(name.as_str()),
            Reason::MacroNamed(name) => in_sight.items.contains(name.as_str()),
            Reason::MayBeTraitInUse(name) => {
                is_module_in_use && self.may_be_trait_in_use(name, in_sight)
            }
            Reason::Impl { header, member } => {
                let is_named = |name: &String| self.mentions[ROOT].members.contains(name.as_str());
                member.as_ref().is_none_or(is_named) && self.is_header_live(header, item.module)
            }
        }
    }

    fn may_be_trait_in_use(&self, name: &str, in_sight: &Mentions) -> bool {
        // A name with no definition may be an alias of anything, even of a whole crate. It is taken
        // for a trait only if it is spelt like one.
        if !self.index.definitions.contains_key(name) {
            return name.starts_with(char::is_uppercase);
        }
        let mut methods = self.index.methods.get(name).into_iter().flatten();
        methods.any(|method| in_sight.members.contains(method))
    }

    /// Whether the trait and the types in the `header` of an `impl` in `module` are all live.
    fn is_header_live(&self, header: &Header<'a>, module: usize) -> bool {
        let mut known = header.names.clone();
        known.retain(|&name| self.index.types.contains_key(name));

        // In `impl Show for Box<T>`, the type may be that of `std`, although a library has a `Box` too.
        known.retain(|&name| {
            self.bound_names.contains(&(module, name))
                || header.trait_name == Some(name)
                || !self.std_imports.may_bring(name, module)
        });

        // In `impl Add for Big`, the trait may be that of `std`, although a library has an `Add` too.
        // That can be so if the module does not bind the trait's name, and the header names another
        // type of the bundle. The library's trait of that name need then not be live.
        let may_be_of_std = |name: &'a str| {
            header.trait_name == Some(name)
                && known.len() > 1
                && !self.bound_names.contains(&(module, name))
        };
        if known.is_empty() {
            return self.is_live[module];
        }
        known.iter().all(|&name| self.is_type_live(name, module) || may_be_of_std(name))
    }

    /// Whether a type or a trait of that `name` is live. One that `module` defines hides the others.
    fn is_type_live(&self, name: &str, module: usize) -> bool {
        let namesakes = &self.index.types[name];
        let is_near = |id: usize| self.index.items[id].module == module;
        let has_near = namesakes.iter().any(|&id| is_near(id));
        namesakes.iter().any(|&id| self.is_live[id] && (is_near(id) || !has_near))
    }

    /// Whether some segment of the path of `import` can only mean items that were dropped.
    fn imports_a_dropped_item(&self, import: &Item) -> bool {
        let is_gone = |position: usize| {
            let meant = self.meanings_of_segment(import, position);
            !meant.is_empty() && meant.iter().all(|&id| self.states[id] == State::Dropped)
        };
        !is_from_std(import) && (0..import.path.len()).any(is_gone)
    }

    /// The items that the segment at `position` in the path of `import` may mean.
    fn meanings_of_segment(&self, import: &Item, position: usize) -> Vec<usize> {
        let index = self.index;
        let name = &import.path[position];
        let mut meant = index.definitions.get(name).cloned().unwrap_or_default();

        // In `use gcd::gcd`, the second name is the function, and not the module that holds it. And
        // in a module `gcd`, a plain `use gcd` imports a macro.
        let is_within_namesake = match position {
            0 => index.ancestors(import.module).any(|id| index.items[id].name == *name),
            _ => import.path[position - 1] == *name,
        };
        meant.retain(|&id| {
            let candidate = &index.items[id];
            let is_visible = || index.ancestors(import.module).any(|id| id == candidate.visible_in);
            !matches!(candidate.kind, Kind::Module) || (is_visible() && !is_within_namesake)
        });
        meant
    }
}
