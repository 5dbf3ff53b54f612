//! Finds the definitions and the line numbers in the text of LLVM IR.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::FILE;

pub struct Module {
    text: String,
    /// The bytes of each function and each global value, by its symbol.
    definitions: HashMap<String, Range<usize>>,
    /// The bytes of each node of metadata. They are numbered in order, from 0.
    nodes: Vec<Range<usize>>,
}

impl Module {
    pub fn parse(text: String) -> Self {
        let (mut definitions, mut nodes, mut start) = (HashMap::new(), Vec::new(), 0);
        let mut lines = text.split_inclusive('\n');
        while let Some(line) = lines.next() {
            let body = lines.by_ref().take_while_inclusive(|it| !it.starts_with('}'));
            let length = if line.starts_with("define ") { body.map(str::len).sum() } else { 0 };
            let bytes = start..start + line.len() + length;
            start = bytes.end;
            match line.as_bytes() {
                [b'!', b'0'..=b'9', ..] => nodes.push(bytes),
                [b'@', ..] | [b'd', b'e', b'f', ..] => {
                    definitions.extend(field(line, "@").map(|symbol| (symbol.into(), bytes)))
                }
                _ => {}
            }
        }
        Self { text, definitions, nodes }
    }

    /// The symbols that the linker sees, such as `main`.
    pub fn exported(&self) -> impl Iterator<Item = &str> {
        let is_local = |word| ["internal", "private"].contains(&word);
        let symbols = self.definitions.keys().map(String::as_str);
        symbols.filter(move |it| !self.code(it).split(' ').take(3).any(is_local))
    }

    /// The definition of `symbol`. It is empty for one that another crate defines.
    pub fn code(&self, symbol: &str) -> &str {
        self.definitions.get(symbol).map_or("", |bytes| &self.text[bytes.clone()])
    }

    /// The source line of an `instruction`.
    pub fn line_of(&self, instruction: &str) -> Option<usize> {
        field(self.node(instruction, "!dbg !")?, "line: ")?.parse().ok()
    }

    /// The line on which the function `symbol` is written, unless that is in another crate.
    pub fn line_of_function(&self, symbol: &str) -> Option<usize> {
        let head = self.code(symbol).lines().next()?;
        let file = self.node(self.node(head, "!dbg !")?, " file: !")?;
        self.line_of(head).filter(|_| file.contains(&format!("(filename: \"{FILE}\"")))
    }

    /// The node whose number follows `key` in `line`.
    fn node(&self, line: &str, key: &str) -> Option<&str> {
        Some(&self.text[self.nodes.get(field(line, key)?.parse::<usize>().ok()?)?.clone()])
    }
}

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(key)?.1.split([' ', ',', '(', ')', ']', '\n']).next()
}

/// The path that `symbol` stands for, as in `<u8 as main::Name>::name`.
pub fn readable(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol))
}
