//! What code under a `cfg` may need. The compiler sees only the code for this machine.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::index::{is_primitive, Index, Item, Kind};
use crate::text::names_in;

/// The `live` items that such code leads to by names. Those that are `running` here have shown
/// what their bodies need, so only their signatures lead further.
pub fn needs<'a>(index: &Index<'a>, live: &[usize], running: &HashSet<usize>) -> HashSet<usize> {
    let (mut names, mut needed, mut modules) = (HashSet::new(), HashSet::new(), HashSet::new());
    let own: HashMap<usize, Vec<&str>> =
        live.iter().map(|&id| (id, conditional_code(index, &index.items[id]))).collect();
    let is_conditional = |id: usize| own.get(&id).is_some_and(|code| !code.is_empty());
    let switches = switches(index, live, is_conditional);
    for &id in live {
        let item = &index.items[id];
        let is_in_conditional_block = index.ancestors(item.parent).any(is_conditional);
        let is_switched =
            !switches.is_empty() && index.expand(item).iter().any(|it| switches.contains(it));
        let code = match is_switched || (is_in_conditional_block && !running.contains(&id)) {
            true => index.expand(item),
            false => own[&id].clone(),
        };
        if !code.is_empty() {
            modules.extend(index.ancestors(id));
            names.extend(code.into_iter().flat_map(names_in));
            // That is the type of `self`.
            names.extend(
                index.items[item.parent].code.iter().filter(|_| item.parent != item.module),
            );
        }
    }
    loop {
        let is_named = |name: &String| names.contains(&**name);
        let is_type = |name: &&String| index.types.contains_key(*name);
        let has_named_method = |name: &String| {
            index.methods.get(name).into_iter().flatten().any(|it| names.contains(it))
        };
        let is_needed = |item: &Item| match item.kind {
            // The type of a value such as a number need not be named anywhere.
            Kind::TraitImpl => match item.names.iter().filter(is_type).collect_vec()[..] {
                [own] if has_named_method(own) => true,
                ref types => types.iter().copied().any(is_named),
            },
            // What `thread_local!` starts its variable with does not make that needed.
            Kind::MacroCall if item.code.contains(&"thread_local") => {
                item.code.windows(2).any(|it| it[0] == "static" && names.contains(it[1]))
            }
            Kind::MacroCall => item.names.iter().filter(|it| !is_primitive(it)).any(is_named),
            Kind::Import(_) => {
                is_named(&item.names[0]) || item.names.last().is_some_and(has_named_method)
            }
            Kind::Module | Kind::InherentImpl => false,
            // A value's type is named somewhere, if only in a signature or a field.
            Kind::Member if !matches!(index.items[item.parent].kind, Kind::Definition) => {
                is_named(&item.names[0]) && item.names[1..].iter().filter(is_type).any(is_named)
            }
            Kind::Definition | Kind::Member => item.names.first().is_some_and(is_named),
        };
        let new: Vec<usize> = (live.iter().copied())
            .filter(|id| !needed.contains(id))
            .filter(|&id| {
                let parent = index.items[id].parent;
                is_needed(&index.items[id])
                    || (needed.contains(&parent)
                        && matches!(index.items[parent].kind, Kind::TraitImpl))
            })
            .collect();
        if new.is_empty() {
            break;
        }
        for id in new {
            let item = &index.items[id];
            let code = match (&item.body, item.kind) {
                (_, Kind::Import(_)) => item
                    .code
                    .iter()
                    .copied()
                    .filter(|it| item.names.last().is_some_and(|name| name == it))
                    .collect(),
                (Some(body), _)
                    if running.contains(&id)
                        && (switches.is_empty() || !may_take_a_switch(index, item)) =>
                {
                    index.tokens.within(&(item.bytes.start..body.start)).to_vec()
                }
                _ => index.expand(item),
            };
            names.extend(code.into_iter().flat_map(names_in));
            needed.insert(id);
            // A method is of no use without its trait or its `impl`.
            needed.extend(matches!(item.kind, Kind::Member).then_some(item.parent));
        }
    }
    // Any import beside such code may be of a trait whose methods it calls.
    let is_beside =
        |item: &Item| matches!(item.kind, Kind::Import(_)) && modules.contains(&item.module);
    needed.extend(live.iter().filter(|&&id| is_beside(&index.items[id])));
    needed
}

/// The names of the constants, the types and the macros that may be others on a judge. The compiler
/// leaves a branch out if one of them rules it out here.
fn switches<'a>(
    index: &'a Index,
    live: &[usize],
    is_conditional: impl Fn(usize) -> bool,
) -> HashSet<&'a str> {
    let is_fixed_early = |&id: &usize| {
        let item = &index.items[id];
        match item.kind {
            Kind::Import(_) => item.names[0].starts_with(char::is_uppercase),
            _ => index
                .before_name(item)
                .iter()
                .any(|it| ["const", "type", "macro_rules"].contains(it)),
        }
    };
    let (candidates, mut switches) =
        (live.iter().copied().filter(is_fixed_early).collect_vec(), HashSet::new());
    loop {
        let known = switches.len();
        for &id in &candidates {
            let (item, code) = (&index.items[id], index.expand(&index.items[id]));
            let asks_the_machine = code.contains(&"bool")
                && ["BITS", "size_of", "consts"].iter().any(|it| code.contains(it));
            if index.ancestors(id).any(&is_conditional)
                || asks_the_machine && item.body.is_none()
                || code.iter().any(|it| switches.contains(it))
            {
                switches.insert(&*item.names[0]);
            }
        }
        if switches.len() == known {
            return switches;
        }
    }
}

/// Whether a function has a constant as a parameter, or takes one from a type.
fn may_take_a_switch(index: &Index, item: &Item) -> bool {
    let is_constant =
        |word: &str| word.starts_with(char::is_uppercase) && !word.contains(char::is_lowercase);
    let mut pairs = index.items[item.parent].code.iter().chain(item.code).tuple_windows();
    pairs.any(|(&first, &second)| {
        matches!((first, second), ("<" | ",", "const")) || first == "::" && is_constant(second)
    })
}

/// The tokens of `item` that depend on a condition, or that give a type to a variable in those.
fn conditional_code<'a>(index: &Index<'a>, item: &Item<'a>) -> Vec<&'a str> {
    let (all, first) = (index.expand(item), index.tokens.index_at(item.bytes.start));
    let is_condition = |word: &&str| ["cfg", "cfg_attr", "cfg_select", "option_env"].contains(word);
    let mut found = Vec::new();
    for (at, _) in all.iter().enumerate().filter(|(_, word)| is_condition(word)) {
        if at >= item.code.len() || !all[..at].ends_with(&["#", "["]) {
            return all;
        }
        let statement = index.tokens.statement(first + at - 2);
        // The items within a module or an `impl` answer for themselves.
        let statement = &statement[..statement.len().min(item.code.len() + 2 - at)];
        let before: HashSet<&str> = all[..at].iter().copied().flat_map(names_in).collect();
        if statement[3..].iter().copied().flat_map(names_in).any(|it| before.contains(it)) {
            return all;
        }
        found.extend(index.expand(&Item {
            code: statement,
            module: item.module,
            ..Item::default()
        }));
    }
    found
}
