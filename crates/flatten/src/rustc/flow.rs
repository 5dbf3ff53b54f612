//! Which call may follow which, within one function of LLVM IR.
//!
//! Unlike the IR itself, that does not depend on how the compiler numbers and orders its blocks.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::ir::{readable, Module};

/// A function's name and the line of its call. A drop or a panic has line 0, since an edition may
/// move those to another line without changing their order.
pub type Call = (String, usize);

#[derive(Default)]
struct Block<'a> {
    calls: Vec<Call>,
    successors: Vec<&'a str>,
}

/// Each pair of calls that can come in a row in the function `symbol`, with unwinding left out.
pub fn pairs(module: &Module, symbol: &str) -> BTreeSet<[Call; 2]> {
    let entry = Block { calls: vec![("entry".into(), 0)], successors: vec!["start"] };
    let (mut blocks, mut label) = (HashMap::from([("", entry)]), "");
    let mut lines = module.code(symbol).lines().skip(1).peekable();
    while let Some(line) = lines.next() {
        if !line.starts_with([' ', ';']) {
            label = line.split(':').next().filter(|it| !it.is_empty()).unwrap_or(label);
            continue;
        }
        let block = blocks.entry(label).or_default();
        let normal = line.split("unwind label").next().unwrap_or_default();
        let targets = normal.split("label %").skip(1);
        block.successors.extend(targets.filter_map(|it| it.split([',', ' ']).next()));
        block.calls.extend(line.starts_with("  ret ").then(|| ("return".into(), 0)));
        // An `invoke` has its metadata on the next line.
        let end = lines.peek().filter(|it| it.contains(" unwind label ")).unwrap_or(&line);
        let number = module.line_of(end).unwrap_or(0);
        block.calls.extend(callee(line).and_then(|it| call(module, it, number)));
    }

    // A state is a block, and the last call before it.
    let (mut pairs, mut seen, mut pending) = (BTreeSet::new(), HashSet::new(), vec![("", None)]);
    while let Some((label, mut last)) = pending.pop() {
        let Some(block) = blocks.get(label).filter(|_| seen.insert((label, last))) else {
            continue;
        };
        for call in &block.calls {
            pairs.extend(last.replace(call).map(|before: &Call| [before.clone(), call.clone()]));
        }
        pending.extend(block.successors.iter().map(|&next| (next, last)));
    }
    pairs
}

/// The symbol that an instruction calls, which is empty for a call through a pointer.
fn callee(line: &str) -> Option<&str> {
    let mut words =
        line.strip_prefix("  ")?.split(' ').skip_while(|it| !["call", "invoke"].contains(it));
    let (name, _) =
        words.find_map(|it| it.split_once('(').filter(|_| it.starts_with(['@', '%'])))?;
    Some(name.strip_prefix('@').unwrap_or_default())
}

/// It is `None` for a call whose order cannot matter.
fn call(module: &Module, symbol: &str, line: usize) -> Option<Call> {
    let name = readable(symbol);
    // Edition 2021 formats even a plain message, and then panics through another function.
    let is_plain_message = name.contains("fmt::Arguments")
        && ["from_str", "new_const"].iter().any(|it| name.contains(it));
    if name.starts_with("core::panicking::")
        || name.starts_with("std::panicking::begin_panic")
        || name.starts_with("std::rt::")
    {
        Some(("panic".into(), 0))
    } else if name.starts_with("core::ptr::drop_") {
        does_more_than_free(module, symbol).then_some((name, 0))
    } else {
        (!is_plain_message && !name.starts_with("llvm.")).then_some((name, line))
    }
}

/// Whether a drop can reach a `Drop` other than those of the standard collections.
fn does_more_than_free(module: &Module, symbol: &str) -> bool {
    let (mut seen, mut pending) = (HashSet::from([symbol]), vec![symbol]);
    while let Some(symbol) = pending.pop() {
        let name = readable(symbol);
        let is_collection = ["alloc::", "hashbrown::"]
            .iter()
            .any(|it| name.trim_start_matches('<').starts_with(it));
        // The drop of a `dyn` value is called through a pointer, and may be any.
        if name.starts_with("core::ptr::drop_") && name.contains("dyn ")
            || name.ends_with("::Drop>::drop") && !is_collection
        {
            return true;
        }
        pending.extend(module.code(symbol).lines().filter_map(callee).filter(|it| seen.insert(it)));
    }
    false
}
