//! Finds which call may come right after which, within one function of LLVM IR.
//!
//! Two editions number and order the blocks of one function differently, so their IR cannot be
//! compared as text. The order of the calls does not depend on that numbering.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::ir::{readable, Module};

/// rustc gives this label to the block at which a function begins.
const FIRST_BLOCK: &str = "start";

/// A call, or the entry into the function, or a return from it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Call {
    callee: String,
    /// An edition may swap the drops of a temporary and of a variable, which may be of one type.
    drops_a_temporary: bool,
    /// The source line, or 0 if the line does not count.
    pub line: usize,
}

impl Call {
    fn on_any_line(callee: &str) -> Self {
        Self { callee: callee.into(), drops_a_temporary: false, line: 0 }
    }
}

/// A basic block: instructions that always run in a row.
#[derive(Default)]
struct Block<'a> {
    calls: Vec<Call>,
    /// The labels of the blocks that may run next.
    successors: Vec<&'a str>,
}

/// Each pair of calls that can come in a row in the function `symbol`, with unwinding left out.
pub fn consecutive_calls(module: &Module, symbol: &str) -> BTreeSet<[Call; 2]> {
    let blocks = blocks_of(module, symbol);
    let entry = Call::on_any_line("entry");
    let mut pairs = BTreeSet::new();

    // A state of this search is a block's label, and the last call before that block.
    let mut pending = vec![(FIRST_BLOCK, &entry)];
    let mut seen = HashSet::new();
    while let Some((label, mut last)) = pending.pop() {
        let Some(block) = blocks.get(label) else { continue };
        if !seen.insert((label, last)) {
            continue;
        }
        for call in &block.calls {
            pairs.insert([last.clone(), call.clone()]);
            last = call;
        }
        pending.extend(block.successors.iter().map(|&next| (next, last)));
    }
    pairs
}

/// The blocks of the function `symbol`, by their labels.
fn blocks_of<'a>(module: &'a Module, symbol: &str) -> HashMap<&'a str, Block<'a>> {
    let mut blocks: HashMap<&str, Block> = HashMap::new();
    let mut label = FIRST_BLOCK;
    let mut lines = module.code(symbol).lines().skip(1).filter(|line| !line.is_empty()).peekable();
    while let Some(line) = lines.next() {
        let is_label = !line.starts_with([' ', ';']);
        if is_label {
            label = line.split(':').next().unwrap_or(line);
            continue;
        }

        let block = blocks.entry(label).or_default();
        block.successors.extend(jump_targets(line));
        if line.starts_with("  ret ") {
            block.calls.push(Call::on_any_line("return"));
        }
        if let Some(callee) = callee_of(line) {
            // An `invoke` has its metadata on the next line.
            let end = lines.peek().filter(|next| next.contains(" unwind label ")).unwrap_or(&line);
            let source_line = module.line_of(end).unwrap_or(0);
            block.calls.extend(call_that_matters(module, line, callee, source_line));
        }
    }
    blocks
}

/// The labels that `instruction` may jump to, other than by unwinding.
fn jump_targets(instruction: &str) -> impl Iterator<Item = &str> {
    let before_unwinding = instruction.split("unwind label").next().unwrap_or_default();
    before_unwinding.split("label %").skip(1).filter_map(|rest| rest.split([',', ' ']).next())
}

/// The symbol that `instruction` calls, if it is a call. For a call through a pointer, it is empty.
fn callee_of(instruction: &str) -> Option<&str> {
    let words = instruction.strip_prefix("  ")?.split(' ');
    let (callee, _arguments) = words
        .skip_while(|&word| word != "call" && word != "invoke")
        .filter(|word| word.starts_with(['@', '%']))
        .find_map(|word| word.split_once('('))?;
    Some(callee.strip_prefix('@').unwrap_or_default())
}

/// The call of `symbol` by an `instruction` on a source `line`, unless its place among the other calls
/// cannot matter. An edition may move a drop or a panic to another line without changing the order.
fn call_that_matters(
    module: &Module,
    instruction: &str,
    symbol: &str,
    line: usize,
) -> Option<Call> {
    // Edition 2021 formats even a plain message, and then panics through another function.
    const PANICS: [&str; 3] = ["core::panicking::", "std::panicking::begin_panic", "std::rt::"];
    let callee = readable(symbol);
    let formats_plain_message = callee.contains("fmt::Arguments")
        && (callee.contains("from_str") || callee.contains("new_const"));

    if PANICS.iter().any(|prefix| callee.starts_with(prefix)) {
        Some(Call::on_any_line("panic"))
    } else if is_drop_glue(&callee) {
        let drops_a_temporary = is_on_a_temporary(instruction);
        does_more_than_free(module, symbol).then_some(Call { callee, drops_a_temporary, line: 0 })
    } else if formats_plain_message || callee.starts_with("llvm.") {
        None
    } else {
        Some(Call { callee, drops_a_temporary: false, line })
    }
}

/// Whether the argument of a call of drop glue is a temporary. rustc names the place of a variable
/// after the variable, and numbers the others, as `%_3` or `%3`.
fn is_on_a_temporary(instruction: &str) -> bool {
    let (_, argument) = instruction.rsplit_once(" %").unwrap_or_default();
    argument.trim_start_matches('_').starts_with(|first: char| first.is_ascii_digit())
}

/// Whether `name` is a function that the compiler has written to drop a value.
fn is_drop_glue(name: &str) -> bool {
    name.starts_with("core::ptr::drop_")
}

/// Whether the drop glue `symbol` can reach a `Drop` other than those of the standard collections.
fn does_more_than_free(module: &Module, symbol: &str) -> bool {
    let mut seen = HashSet::from([symbol]);
    let mut pending = vec![symbol];
    while let Some(symbol) = pending.pop() {
        let name = readable(symbol);
        let path = name.trim_start_matches('<');
        let is_of_collection = path.starts_with("alloc::") || path.starts_with("hashbrown::");
        // The drop of a `dyn` value is called through a pointer, and may do anything.
        let is_unknown = is_drop_glue(&name) && name.contains("dyn ");
        if is_unknown || (name.ends_with("::Drop>::drop") && !is_of_collection) {
            return true;
        }

        let callees = module.code(symbol).lines().filter_map(callee_of);
        pending.extend(callees.filter(|callee| seen.insert(callee)));
    }
    false
}
