//! A listing is what the compiler makes of a text: a hash of each function that the program can call.
//!
//! The hashes come from LLVM IR that is not optimised. They leave out all that changes when unused
//! code is removed, such as the numbers by which the IR refers to its constants.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

use super::flow::consecutive_calls;
use super::ir::{readable, word_after, Module};

/// Two texts with equal listings are the same program.
pub struct Listing {
    /// A hash of each function and each static, with the contents of the constants that it uses.
    hashes: BTreeSet<u64>,
    /// The functions that are written in the text, and not in `std`.
    pub instances: Vec<Instance>,
    module: Module,
}

/// A function of the program. A generic function has an instance for each set of type arguments.
pub struct Instance {
    /// The path with its type arguments, as in `<u8 as main::Name>::name`.
    pub name: String,
    /// For a function that a macro makes, this is a line of the macro's definition.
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
        let module = Module::parse(ir);

        // The compiler also emits each unused static, so only what the exported symbols lead to counts.
        let mut walk = Walk { module: &module, pending: Vec::new(), identities: HashMap::new() };
        for symbol in module.exported() {
            walk.identity_of(symbol);
        }

        let mut hashes = BTreeSet::new();
        let mut instances = Vec::new();
        while let Some(symbol) = walk.pending.pop() {
            let hash = walk.hash(module.code(symbol));
            hashes.insert(hash);
            if let Some(line) = module.line_of_function(symbol) {
                let name = readable(symbol);
                instances.push(Instance { name, line, symbol: symbol.into(), hash });
            }
        }
        Self { hashes, instances, module }
    }

    /// Compares each instance with its counterpart in `other`. It comes with one of these:
    ///
    /// - an empty list, if its calls have the same order in both;
    /// - the lines of the calls whose order differs;
    /// - `None`, if `other` lacks the instance, or could not compile its body.
    pub fn compare<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a Instance, Option<Vec<usize>>)> {
        let counterparts: HashMap<_, _> =
            other.instances.iter().map(|theirs| ((&theirs.name, theirs.line), theirs)).collect();

        let differing_lines = move |ours: &Instance| {
            if other.hashes.contains(&ours.hash) {
                return Some(Vec::new());
            }
            let theirs = counterparts.get(&(&ours.name, ours.line))?;
            let their_order = consecutive_calls(&other.module, &theirs.symbol);
            let is_stub = their_order.is_empty();
            if is_stub {
                return None;
            }
            let our_order = consecutive_calls(&self.module, &ours.symbol);
            let calls = our_order.symmetric_difference(&their_order).flatten();
            Some(calls.map(|call| call.line).collect())
        };
        self.instances.iter().map(move |instance| (instance, differing_lines(instance)))
    }

    /// The instances that `other` lacks, or has with other instructions.
    pub fn missing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Instance> {
        self.instances.iter().filter(|instance| !other.hashes.contains(&instance.hash))
    }
}

/// A walk through the definitions of a module, which follows each symbol in the code that it hashes.
struct Walk<'a> {
    module: &'a Module,
    /// The functions and the statics that have been met, and are still to be hashed.
    pending: Vec<&'a str>,
    /// What stands in a hash for each symbol that has been met.
    identities: HashMap<&'a str, u64>,
}

impl<'a> Walk<'a> {
    /// Hashes `code` without its comments, and without the numbers of metadata (`!7`) and of
    /// attributes (`#7`).
    fn hash(&mut self, code: &'a str) -> u64 {
        let mut hasher = DefaultHasher::new();
        for line in code.lines().filter(|line| !line.starts_with(';')) {
            // Most lines work on local values alone, and have their metadata at the end. Taking such
            // a line apart would be slow, and so would one search for all three characters.
            if !line.contains('@') && !line.contains('#') && !line.contains('"') {
                line.split('!').next().hash(&mut hasher);
                continue;
            }
            for (position, part) in line.split('"').enumerate() {
                let is_quoted = position % 2 == 1;
                if is_quoted {
                    part.hash(&mut hasher);
                } else {
                    self.hash_words(part, &mut hasher);
                }
            }
        }
        hasher.finish()
    }

    /// Adds to the `hasher` a part of a line that is outside any quotes.
    fn hash_words(&mut self, part: &'a str, hasher: &mut DefaultHasher) {
        for word in part.split(' ').filter(|word| !word.starts_with(['!', '#'])) {
            match word_after("@", word) {
                Some(symbol) if word.starts_with('@') => {
                    self.identity_of(symbol).hash(hasher);
                    word["@".len() + symbol.len()..].hash(hasher);
                }
                _ => word.hash(hasher),
            }
        }
    }

    /// What stands for `symbol` in the hash of the code that uses it.
    ///
    /// A symbol changes when unused code goes: a method's symbol holds the number of its `impl` block,
    /// and a constant's is only a number. So a method is known by its readable name, and a constant by
    /// its contents.
    fn identity_of(&mut self, symbol: &'a str) -> u64 {
        if let Some(&known) = self.identities.get(symbol) {
            return known;
        }
        let identity = match self.contents_of_constant(symbol) {
            Some(contents) => self.hash(contents),
            None => {
                self.pending.push(symbol);
                BuildHasherDefault::<DefaultHasher>::default().hash_one(readable(symbol))
            }
        };
        self.identities.insert(symbol, identity);
        identity
    }

    fn contents_of_constant(&self, symbol: &str) -> Option<&'a str> {
        let (_, contents) = self.module.code(symbol).split_once(" = ")?;
        // Older compilers do not mark the messages of panics, such as `str.5`, as private.
        (contents.starts_with("private ") || symbol.starts_with("str.")).then_some(contents)
    }
}
