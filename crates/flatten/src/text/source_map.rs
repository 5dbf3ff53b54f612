//! Source text that remembers the file and the line that each part of it came from.
//!
//! That is how a message about the flattened file can name a line of the user's own sources.

use std::ops::{Add, Deref, Range};
use std::sync::Arc;

use super::line_starts;

/// A string with a source map. A plain string that is added to it counts as a part of the line
/// before.
#[derive(Clone, Default, PartialEq)]
pub struct Text {
    string: String,
    /// These are sorted by their `start`.
    origins: Vec<Origin>,
}

/// Where the text from the byte `start` up to the next origin came from.
#[derive(Clone, PartialEq)]
struct Origin {
    start: usize,
    file: Arc<str>,
    line: usize,
}

impl Text {
    /// The contents of a file, which messages call `name`.
    pub fn of_file(name: &str, string: String) -> Self {
        let file = Arc::from(name);
        let origins = line_starts(&string)
            .zip(1..)
            .map(|(start, line)| Origin { start, file: Arc::clone(&file), line })
            .collect();
        Self { string, origins }
    }

    /// The `file:line` that the byte `at` came from.
    pub fn place(&self, at: usize) -> String {
        match self.origins.get(self.origin_index(at)) {
            Some(Origin { file, line, .. }) => format!("{file}:{line}"),
            None => String::new(),
        }
    }

    pub fn slice(&self, bytes: Range<usize>) -> Self {
        let origins = self.origins[self.origin_index(bytes.start)..]
            .iter()
            .take_while(|origin| origin.start <= bytes.end)
            .map(|origin| Origin {
                start: origin.start.saturating_sub(bytes.start),
                ..origin.clone()
            })
            .collect();
        Self { string: self.string[bytes].into(), origins }
    }

    /// Gives this text's source map to `string`, in which no code may have moved.
    pub fn overwritten(&self, string: String) -> Self {
        Self { string, origins: self.origins.clone() }
    }

    /// Which of the origins is that of the byte `at`.
    fn origin_index(&self, at: usize) -> usize {
        self.origins.partition_point(|origin| origin.start <= at).saturating_sub(1)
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
        let more: Self = more.into();
        let offset = self.len();
        for origin in more.origins {
            self.origins.push(Origin { start: offset + origin.start, ..origin });
        }
        self.string += &more.string;
        self
    }
}
