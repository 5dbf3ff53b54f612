//! Changes to a source text.
//!
//! Each change names bytes of the old text, and all are applied together. So a stage can read the
//! tokens of the old text for as long as it collects changes.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::Text;

/// A text, and the changes that are to be made to it.
pub struct Edits<'a> {
    /// The old text.
    pub text: &'a Text,
    changes: Vec<Change>,
}

/// An insertion has no `bytes`, and a removal has an empty `replacement`.
#[derive(Clone)]
struct Change {
    bytes: Range<usize>,
    replacement: Text,
}

impl<'a> Edits<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self { text, changes: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn replace(&mut self, bytes: Range<usize>, replacement: impl Into<Text>) {
        self.changes.push(Change { bytes, replacement: replacement.into() });
    }

    pub fn insert(&mut self, at: usize, addition: impl Into<Text>) {
        self.replace(at..at, addition);
    }

    /// Removes `bytes`. If nothing else stands on their lines, the lines are removed too.
    pub fn remove(&mut self, bytes: Range<usize>) {
        let before = self.text[..bytes.start].trim_end_matches([' ', '\t']);
        let after = self.text[bytes.end..].trim_start_matches([' ', '\t']);
        let starts_a_line = before.is_empty() || before.ends_with('\n');
        let ends_a_line = after.starts_with('\n');
        if !(starts_a_line && ends_a_line) {
            self.replace(bytes, "");
            return;
        }

        // If the lines stand between two blank lines, one blank line is enough afterwards.
        let is_between_blank_lines = before.ends_with("\n\n") && after.starts_with("\n\n");
        let line_ends = if is_between_blank_lines { 2 } else { 1 };
        let end = self.text.len() - after.len() + line_ends;
        self.replace(before.len()..end, "");
    }

    /// Whether the byte `at` is within something that is already removed or replaced.
    pub fn covers(&self, at: usize) -> bool {
        self.changes.iter().any(|change| change.bytes.contains(&at))
    }

    /// Removes `bytes`, and returns their text with the changes that were made within them.
    pub fn take(&mut self, bytes: Range<usize>) -> Text {
        let ends_within = |change: &&Change| bytes.contains(&change.bytes.end.saturating_sub(1));
        let changes = self.changes.iter().filter(ends_within).cloned().collect();
        let within = Self { text: self.text, changes };

        self.remove(bytes.clone());
        within.apply_to(bytes)
    }

    /// The new text, with spaces in place of what is removed. All other code keeps its byte, its
    /// line and its column. No replacement may be longer than the bytes that it replaces.
    ///
    /// A guess is compiled in this form. A listing holds the line and the column of each panic, so moved
    /// code would look like another program. And a diagnostic still points at the bytes of the old text.
    pub fn blank(&self) -> Text {
        let mut result = self.text.as_bytes().to_vec();
        // A longer change comes later, so that it overwrites any change within it.
        for change in self.changes.iter().sorted_by_key(|change| change.bytes.len()) {
            for byte in &mut result[change.bytes.clone()] {
                if !matches!(byte, b'\n' | b'\t') {
                    *byte = b' ';
                }
            }
            let replacement = change.replacement.as_bytes();
            result[change.bytes.start..][..replacement.len()].copy_from_slice(replacement);
        }
        self.text.overwritten(String::from_utf8(result).expect("a change holds whole characters"))
    }

    /// The new text. A change within another change is dropped.
    pub fn apply(self) -> Text {
        let whole = 0..self.text.len();
        self.apply_to(whole)
    }

    fn apply_to(mut self, part: Range<usize>) -> Text {
        // Of the changes that start at one byte, insertions come first, and then the longest.
        self.changes.sort_by_key(|Change { bytes, .. }| {
            (bytes.start, !bytes.is_empty(), Reverse(bytes.end))
        });

        let mut result = Text::default();
        let mut copied_to = part.start;
        for Change { bytes, replacement } in self.changes {
            if bytes.start >= copied_to {
                result = result + self.text.slice(copied_to..bytes.start) + replacement;
                copied_to = bytes.end;
            } else if replacement.is_empty() && bytes.end > copied_to {
                // Two removals overlap when both take the blank line between them.
                copied_to = bytes.end;
            }
        }
        result + self.text.slice(copied_to..part.end)
    }
}
