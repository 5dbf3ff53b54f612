//! What the compiler makes of a file: every function that it instantiates, and every constant.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher as _};

use super::flow;
use super::ir::{field, readable, Module};

/// Two files with equal listings are the same program.
pub struct Listing {
    /// A hash of each function and each static, with the contents of the constants that it uses.
    hashes: BTreeSet<u64>,
    /// The functions that are written in the file, and not in `std`.
    pub instances: Vec<Instance>,
    module: Module,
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
        let module = Module::parse(ir);
        // The compiler also emits each unused static, so only what the exported symbols lead to counts.
        let mut hasher = Hasher { module: &module, pending: Vec::new(), meanings: HashMap::new() };
        module.exported().for_each(|symbol| _ = hasher.meaning(symbol));
        let (mut hashes, mut instances) = (BTreeSet::new(), Vec::new());
        while let Some(symbol) = hasher.pending.pop() {
            let hash = hasher.hash(module.code(symbol));
            hashes.insert(hash);
            if let Some(line) = module.line_of_function(symbol) {
                instances.push(Instance {
                    name: readable(symbol),
                    line,
                    symbol: symbol.into(),
                    hash,
                });
            }
        }
        Self { hashes, instances, module }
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
            let theirs = flow::pairs(&other.module, &theirs.get(&(&ours.name, ours.line))?.symbol);
            let ours = flow::pairs(&self.module, &ours.symbol);
            let calls = ours.symmetric_difference(&theirs).flatten();
            (!theirs.is_empty()).then(|| calls.map(|(_, line)| *line).collect())
        };
        self.instances.iter().map(move |it| (it, lines(it)))
    }

    /// The functions that `other` lacks, or has with other instructions.
    pub fn missing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Instance> {
        self.instances.iter().filter(|it| !other.hashes.contains(&it.hash))
    }
}

/// Hashes definitions so that pruning other code does not change the hash.
struct Hasher<'a> {
    module: &'a Module,
    /// The symbols that the hashed code refers to.
    pending: Vec<&'a str>,
    /// What each symbol that was met stands for.
    meanings: HashMap<&'a str, u64>,
}

impl<'a> Hasher<'a> {
    /// It leaves out comments, and the numbers of metadata (`!7`) and of attributes (`#7`).
    fn hash(&mut self, code: &'a str) -> u64 {
        let mut hasher = DefaultHasher::new();
        for line in code.lines().filter(|it| !it.starts_with(';')) {
            // Most lines work on local values alone. Their metadata is at the end, so they need not
            // be taken apart, which is slow.
            if !(line.contains('@') || line.contains('#') || line.contains('"')) {
                line.split('!').next().hash(&mut hasher);
                continue;
            }
            for (part, is_quoted) in line.split('"').zip([false, true].into_iter().cycle()) {
                for word in part.split(' ').filter(|it| is_quoted || !it.starts_with(['!', '#'])) {
                    match field(word, "@").filter(|_| !is_quoted && word.starts_with('@')) {
                        Some(symbol) => {
                            (self.meaning(symbol), &word[1 + symbol.len()..]).hash(&mut hasher)
                        }
                        None => word.hash(&mut hasher),
                    }
                }
            }
        }
        hasher.finish()
    }

    /// A function or a static stands for its readable name, as its symbol also counts the `impl`
    /// blocks before its own. A constant has only a number for a name, so it stands for its contents.
    fn meaning(&mut self, symbol: &'a str) -> u64 {
        if let Some(&known) = self.meanings.get(symbol) {
            return known;
        }
        let meaning = match self.module.code(symbol).split_once(" = ") {
            // Older compilers do not mark the messages of panics, such as `str.5`, as private.
            Some((_, contents))
                if contents.starts_with("private ") || symbol.starts_with("str.") =>
            {
                self.hash(contents)
            }
            _ => {
                self.pending.push(symbol);
                BuildHasherDefault::<DefaultHasher>::default().hash_one(readable(symbol))
            }
        };
        *self.meanings.entry(symbol).or_insert(meaning)
    }
}
