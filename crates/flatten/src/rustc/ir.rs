//! Finds the definitions and the line numbers in the text of LLVM IR.
//!
//! Three kinds of entry matter here. Each starts at the start of a line:
//!
//! ```text
//! @alloc_1 = private constant [2 x i8] c"ok"                  a global value
//! define internal void @_RNv4main() !dbg !7 {                 a function, up to the line `}`
//! !7 = distinct !DISubprogram(name: "main", file: !8, line: 3)   a node of metadata
//! ```

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::FILE;

/// The IR of one program.
pub struct Module {
    text: String,
    /// The bytes of each function and each global value, by its symbol.
    definitions: HashMap<String, Range<usize>>,
    /// The bytes of each node of metadata. The nodes are numbered in order, from 0.
    nodes: Vec<Range<usize>>,
}

impl Module {
    pub fn parse(text: String) -> Self {
        let mut definitions = HashMap::new();
        let mut nodes = Vec::new();

        let mut lines = text.split_inclusive('\n');
        let mut end = 0;
        while let Some(line) = lines.next() {
            let start = end;
            end += line.len();
            let is_function = line.starts_with("define ");
            if is_function {
                let body = lines.by_ref().take_while_inclusive(|line| !line.starts_with('}'));
                end += body.map(str::len).sum::<usize>();
            }

            if matches!(line.as_bytes(), [b'!', b'0'..=b'9', ..]) {
                nodes.push(start..end);
            } else if is_function || line.starts_with('@') {
                if let Some(symbol) = word_after("@", line) {
                    definitions.insert(symbol.to_owned(), start..end);
                }
            }
        }
        Self { text, definitions, nodes }
    }

    /// The symbols that the linker sees, such as `main`.
    pub fn exported(&self) -> impl Iterator<Item = &str> {
        self.definitions.keys().map(String::as_str).filter(|symbol| {
            // The linkage follows either `define` or `@symbol =`.
            let mut first_words = self.code(symbol).split(' ').take(3);
            !first_words.any(|word| word == "internal" || word == "private")
        })
    }

    /// The definition of `symbol`. It is empty for a symbol that another crate defines.
    pub fn code(&self, symbol: &str) -> &str {
        self.definitions.get(symbol).map_or("", |bytes| &self.text[bytes.clone()])
    }

    /// The source line of an `instruction`.
    pub fn line_of(&self, instruction: &str) -> Option<usize> {
        let location = self.node_after("!dbg !", instruction)?;
        word_after("line: ", location)?.parse().ok()
    }

    /// The line on which the function `symbol` is written, unless it is written in another crate.
    pub fn line_of_function(&self, symbol: &str) -> Option<usize> {
        let head = self.code(symbol).lines().next()?;
        let function = self.node_after("!dbg !", head)?;
        let file = self.node_after(" file: !", function)?;
        if !file.contains(&format!("(filename: \"{FILE}\"")) {
            return None;
        }
        self.line_of(head)
    }

    /// The node of metadata whose number follows `key` in `line`.
    fn node_after(&self, key: &str, line: &str) -> Option<&str> {
        let number: usize = word_after(key, line)?.parse().ok()?;
        Some(&self.text[self.nodes.get(number)?.clone()])
    }
}

/// The word that follows the first `key` in `line`.
pub fn word_after<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (_, rest) = line.split_once(key)?;
    rest.split([' ', ',', '(', ')', ']', '\n']).next()
}

/// The path that `symbol` stands for, as in `<u8 as main::Name>::name`.
pub fn readable(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol))
}
