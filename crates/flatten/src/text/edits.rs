//! Changes to a source text, by byte range.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::Text;

pub struct Edits<'a> {
    pub text: &'a Text,
    changes: Vec<(Range<usize>, Text)>,
}

impl<'a> Edits<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self { text, changes: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, new: impl Into<Text>) {
        self.changes.push((range, new.into()));
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn insert(&mut self, at: usize, new: impl Into<Text>) {
        self.replace(at..at, new);
    }

    /// Removes `range`, with its lines if it has them to itself.
    pub fn remove(&mut self, range: Range<usize>) {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let after = self.text[range.end..].trim_start_matches([' ', '\t']);
        if !(before.is_empty() || before.ends_with('\n')) || !after.starts_with('\n') {
            return self.replace(range, "");
        }
        // Between two blank lines, one of them goes too.
        let doubles_a_gap = before.ends_with("\n\n") && after.starts_with("\n\n");
        let end = self.text.len() - after.len() + 1 + usize::from(doubles_a_gap);
        self.replace(before.len()..end, "");
    }

    /// Whether the byte `at` is within something already removed or replaced.
    pub fn covers(&self, at: usize) -> bool {
        self.changes.iter().any(|(range, _)| range.contains(&at))
    }

    /// Removes `range`, and returns its text with the changes that were made within it.
    pub fn take(&mut self, range: Range<usize>) -> Text {
        let within = self.changes.iter().filter(|it| range.contains(&it.0.end.saturating_sub(1)));
        let part = Self { text: self.text, changes: within.cloned().collect() };
        self.remove(range.clone());
        part.apply_to(range)
    }

    /// The new text with spaces for what is removed, so that all else keeps its byte, its line and
    /// its column. What is put in must fit where it goes.
    pub fn blank(&self) -> Text {
        let mut bytes = self.text.as_bytes().to_vec();
        for (range, new) in self.changes.iter().sorted_by_key(|(range, _)| range.len()) {
            let erased = bytes[range.clone()].iter_mut().filter(|it| !b"\n\t".contains(it));
            erased.for_each(|byte| *byte = b' ');
            bytes[range.start..][..new.len()].copy_from_slice(new.as_bytes());
        }
        self.text.overwritten(String::from_utf8(bytes).expect("ranges hold whole characters"))
    }

    /// The new text. A change within another is dropped.
    pub fn apply(self) -> Text {
        let whole = 0..self.text.len();
        self.apply_to(whole)
    }

    fn apply_to(mut self, part: Range<usize>) -> Text {
        self.changes.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let (mut result, mut done) = (Text::default(), part.start);
        for (range, new) in self.changes {
            // Two removals may both claim the blank line between them.
            if range.start >= done || (new.is_empty() && range.end > done) {
                result = result + self.text.slice(done..range.start.max(done)) + new;
                done = range.end;
            }
        }
        result + self.text.slice(done..part.end)
    }
}
