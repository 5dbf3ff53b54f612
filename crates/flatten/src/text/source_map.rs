//! Source text that remembers the file and the line that each part of it came from.

use std::ops::{Add, Deref, Range};
use std::sync::Arc;

/// A string with a source map. What is added with no origin takes that of the text before it.
#[derive(Clone, Default, PartialEq)]
pub struct Text {
    string: String,
    /// In order, the first byte of each part, with its file and its line.
    origins: Vec<(usize, Arc<str>, usize)>,
}

impl Text {
    /// The contents of the file that messages call `name`.
    pub fn of_file(name: &str, string: String) -> Self {
        let (name, ends) = (Arc::from(name), string.match_indices('\n').map(|(at, _)| at + 1));
        let starts = [0].into_iter().chain(ends).zip(1..);
        Self { origins: starts.map(|(at, line)| (at, Arc::clone(&name), line)).collect(), string }
    }

    /// The `file:line` that the byte `at` came from.
    pub fn place(&self, at: usize) -> String {
        let origin = self.origins.get(self.part_at(at));
        origin.map_or(String::new(), |(_, file, line)| format!("{file}:{line}"))
    }

    pub fn slice(&self, bytes: Range<usize>) -> Self {
        let parts = self.origins[self.part_at(bytes.start)..].iter().cloned();
        let parts = parts.take_while(|part| part.0 <= bytes.end);
        let moved = parts.map(|(at, file, line)| (at.saturating_sub(bytes.start), file, line));
        Self { origins: moved.collect(), string: self.string[bytes].into() }
    }

    /// The same origins for another `string`, in which all that is left has kept its position.
    pub fn overwritten(&self, string: String) -> Self {
        Self { string, origins: self.origins.clone() }
    }

    fn part_at(&self, at: usize) -> usize {
        self.origins.partition_point(|part| part.0 <= at).saturating_sub(1)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

impl<T: Into<String>> From<T> for Text {
    fn from(string: T) -> Self {
        Self { string: string.into(), origins: Vec::new() }
    }
}

impl<T: Into<Self>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        let (Self { string, origins }, end) = (more.into(), self.len());
        self.origins.extend(origins.into_iter().map(|(at, file, line)| (end + at, file, line)));
        self.string += &string;
        self
    }
}
