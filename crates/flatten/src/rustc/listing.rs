//! What the compiler makes of a file: every function that it instantiates, and every constant.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::FILE;

/// Two files with equal listings are the same program.
pub struct Listing {
    /// A hash of each function's name and instructions, and one of each constant's contents.
    hashes: BTreeSet<u64>,
    /// The functions that are written in the file, and not in `std`.
    pub instances: Vec<Instance>,
}

pub struct Instance {
    /// With its type arguments, as in `<u8 as main::Name>::name`.
    pub name: String,
    /// For a function that a macro makes, it is a line of that macro's definition.
    pub line: usize,
    hash: u64,
}

impl PartialEq for Listing {
    fn eq(&self, other: &Self) -> bool {
        self.hashes == other.hashes
    }
}

impl Listing {
    /// Reads LLVM IR that is not optimised, and that has line numbers.
    pub fn parse(ir: &str) -> Self {
        let (mut listing, mut names) =
            (Self { hashes: BTreeSet::new(), instances: Vec::new() }, Names::default());
        let (mut functions, mut files, mut places) = (HashMap::new(), Vec::new(), Vec::new());
        let mut lines = ir.lines();
        while let Some(line) = lines.next() {
            if line.starts_with("define ") {
                let body = lines.by_ref().take_while(|&it| it != "}");
                let hash = names.hash([line].into_iter().chain(body));
                functions.extend(field(line, "!dbg ").map(|node| (node, (line, hash))));
                listing.hashes.insert(hash);
            } else if line.starts_with('@') {
                listing.hashes.insert(names.hash([line]));
            } else if let Some((node, rest)) = line.split_once(" = ") {
                if rest.starts_with("distinct !DISubprogram") {
                    places.push((node, rest));
                } else if rest.starts_with(&format!("!DIFile(filename: \"{FILE}\"")) {
                    files.push(node);
                }
            }
        }
        let instance = |(node, place)| {
            field(place, " file: ").filter(|file| files.contains(file))?;
            let &(head, hash) = functions.get(node)?;
            let name = names.readable(field(head, " @")?).to_owned();
            Some(Instance { name, line: field(place, " line: ")?.parse().ok()?, hash })
        };
        listing.instances = places.into_iter().filter_map(instance).collect();
        listing
    }

    /// The functions that `other` lacks, or has with other instructions.
    pub fn missing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Instance> {
        self.instances.iter().filter(|it| !other.hashes.contains(&it.hash))
    }
}

const SEPARATORS: [char; 4] = [' ', ',', '(', ')'];

/// The word after `key`.
fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(key)?.1.split(SEPARATORS).next()
}

/// A symbol counts the `impl` blocks before its own, so only its readable name survives pruning.
#[derive(Default)]
struct Names<'a>(HashMap<&'a str, String>);

impl<'a> Names<'a> {
    fn readable(&mut self, symbol: &'a str) -> &str {
        self.0.entry(symbol).or_insert_with(|| {
            let is_numbered =
                ["alloc_", "anon.", "vtable."].iter().any(|it| symbol.starts_with(it))
                    || symbol.parse::<u64>().is_ok();
            format!("{:#}", rustc_demangle::demangle(if is_numbered { "" } else { symbol }))
        })
    }

    /// Leaves out comments, and the numbers of metadata (`!7`) and of attributes (`#7`).
    fn hash(&mut self, lines: impl IntoIterator<Item = &'a str>) -> u64 {
        let mut hasher = DefaultHasher::new();
        for line in lines.into_iter().filter(|line| !line.starts_with(';')) {
            for (part, is_quoted) in line.split('"').zip([false, true].into_iter().cycle()) {
                for word in part.split(SEPARATORS) {
                    match word.as_bytes() {
                        _ if is_quoted => word.hash(&mut hasher),
                        [] | [b'!' | b'#', ..] => {}
                        [b'@', ..] => self.readable(&word[1..]).hash(&mut hasher),
                        _ => word.hash(&mut hasher),
                    }
                }
            }
        }
        hasher.finish()
    }
}
