//! What the compiler makes of a file: every function that it instantiates, and every constant.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::{flow, FILE};

/// Two files with equal listings are the same program.
pub struct Listing {
    /// A hash of each function's name and instructions, and one of each constant's contents.
    hashes: BTreeSet<u64>,
    /// The functions that are written in the file, and not in `std`.
    pub instances: Vec<Instance>,
    ir: String,
    /// The bytes of each function that `ir` defines, by its symbol.
    functions: HashMap<String, Range<usize>>,
    /// The line of each node of metadata that is a location, by its number.
    lines: Vec<u32>,
}

pub struct Instance {
    /// With its type arguments, as in `<u8 as main::Name>::name`.
    pub name: String,
    /// For a function that a macro makes, it is a line of that macro's definition.
    pub line: usize,
    symbol: String,
    hash: u64,
}

impl PartialEq for Listing {
    fn eq(&self, other: &Self) -> bool {
        self.hashes == other.hashes
    }
}

impl Listing {
    /// Reads LLVM IR that is not optimised, and that has line numbers.
    pub fn parse(ir: String) -> Self {
        let (mut symbols, mut places, mut files) = (HashMap::new(), HashMap::new(), Vec::new());
        let (mut lines, mut numbers) = (ir.lines(), Vec::new());
        while let Some(line) = lines.next() {
            if line.starts_with("define ") {
                let body =
                    lines.by_ref().take_while(|&it| it != "}").filter(|it| !it.starts_with(';'));
                symbols.extend(
                    field(line, "@").map(|it| (it, [line].into_iter().chain(body).collect())),
                );
            } else if line.starts_with('@') {
                symbols.extend(field(line, "@").map(|it| (it, vec![line])));
            } else if let Some((node, rest)) = line.split_once(" = ") {
                if let Some(rest) = rest.strip_prefix("!DILocation(line: ") {
                    let index = node[1..].parse().unwrap_or(0);
                    numbers.resize(numbers.len().max(index + 1), 0);
                    numbers[index] =
                        rest.split(',').next().and_then(|it| it.parse().ok()).unwrap_or(0);
                } else if rest.starts_with("distinct !DISubprogram") {
                    places.insert(node, rest);
                } else if rest.starts_with(&format!("!DIFile(filename: \"{FILE}\"")) {
                    files.push(node);
                }
            }
        }
        let offset = |line: &str| line.as_ptr() as usize - ir.as_ptr() as usize;
        let span =
            |code: &Vec<&str>| offset(code[0])..code.last().map_or(0, |it| offset(it) + it.len());
        let functions =
            symbols.iter().map(|(symbol, code)| (symbol.to_string(), span(code))).collect();
        // The compiler also emits each unused static, so only what the exported symbols lead to counts.
        let is_local =
            |head: &str| head.split(' ').take(3).any(|it| ["internal", "private"].contains(&it));
        let mut pending: Vec<&str> =
            symbols.iter().filter(|(_, code)| !is_local(code[0])).map(|it| *it.0).collect();
        let (mut hashes, mut instances, mut names) =
            (BTreeSet::new(), Vec::new(), Names::default());
        while let Some(symbol) = pending.pop() {
            let Some(code) = symbols.remove(symbol) else { continue };
            let hash = names.hash(&code, &mut pending);
            hashes.insert(hash);
            let place = field(code[0], "!dbg ").and_then(|node| places.get(node));
            let place =
                place.filter(|it| field(it, " file: ").is_some_and(|it| files.contains(&it)));
            if let Some(line) = place.and_then(|it| field(it, " line: ")?.parse().ok()) {
                let name = names.readable(symbol).into();
                instances.push(Instance { name, line, symbol: symbol.into(), hash });
            }
        }
        Self { hashes, instances, ir, functions, lines: numbers }
    }

    /// Each function of the file, with the lines of the calls whose order differs in `other`. That is
    /// `None` if `other` lacks the function, or has only a stub for it.
    pub fn compare<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a Instance, Option<Vec<usize>>)> {
        let theirs: HashMap<_, _> =
            other.instances.iter().map(|it| ((&it.name, it.line), it)).collect();
        let lines = move |ours: &Instance| {
            if other.hashes.contains(&ours.hash) {
                return Some(Vec::new());
            }
            let theirs = flow::pairs(other, &theirs.get(&(&ours.name, ours.line))?.symbol);
            let ours = flow::pairs(self, &ours.symbol);
            let calls = ours.symmetric_difference(&theirs).flatten();
            (!theirs.is_empty()).then(|| calls.map(|(_, line)| *line).collect())
        };
        self.instances.iter().map(move |it| (it, lines(it)))
    }

    pub(super) fn code(&self, symbol: &str) -> &str {
        self.functions.get(symbol).map_or("", |bytes| &self.ir[bytes.clone()])
    }

    /// The line of a node such as `!7`.
    pub(super) fn line_of(&self, node: &str) -> usize {
        node[1..]
            .parse()
            .ok()
            .and_then(|index: usize| self.lines.get(index))
            .map_or(0, |&it| it as usize)
    }

    /// The functions that `other` lacks, or has with other instructions.
    pub fn missing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Instance> {
        self.instances.iter().filter(|it| !other.hashes.contains(&it.hash))
    }
}

const SEPARATORS: [char; 5] = [' ', ',', '(', ')', ']'];

/// The word after `key`.
pub(super) fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(key)?.1.split(SEPARATORS).next()
}

/// A symbol counts the `impl` blocks before its own, so only its readable name survives pruning.
#[derive(Default)]
struct Names<'a>(HashMap<&'a str, String>);

impl<'a> Names<'a> {
    fn readable(&mut self, symbol: &'a str) -> &str {
        self.0.entry(symbol).or_insert_with(|| {
            let is_numbered =
                ["alloc_", "anon.", "str.", "vtable."].iter().any(|it| symbol.starts_with(it))
                    || symbol.parse::<u64>().is_ok();
            format!("{:#}", rustc_demangle::demangle(if is_numbered { "" } else { symbol }))
        })
    }

    /// Leaves out the numbers of metadata (`!7`) and of attributes (`#7`). Each symbol in `code` is
    /// added to `used`.
    fn hash(&mut self, code: &[&'a str], used: &mut Vec<&'a str>) -> u64 {
        let mut hasher = DefaultHasher::new();
        for line in code {
            // Most lines work on local values alone. Their metadata is at the end, so they need not
            // be taken apart, which is slow.
            if !(line.contains('@') || line.contains('#') || line.contains('"')) {
                line.split('!').next().hash(&mut hasher);
                continue;
            }
            for (part, is_quoted) in line.split('"').zip([false, true].into_iter().cycle()) {
                for word in part.split(' ') {
                    match word.as_bytes() {
                        _ if is_quoted => word.hash(&mut hasher),
                        [b'!' | b'#', ..] => {}
                        [b'@', ..] => {
                            let (symbol, rest) =
                                word[1..].split_once('(').unwrap_or((&word[1..], ""));
                            let symbol = symbol.trim_end_matches(SEPARATORS);
                            used.push(symbol);
                            (self.readable(symbol), rest).hash(&mut hasher);
                        }
                        _ => word.hash(&mut hasher),
                    }
                }
            }
        }
        hasher.finish()
    }
}
