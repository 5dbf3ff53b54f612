//! An input as lines of words, which is the form in which it is edited.

use std::fmt;

/// Each line has at least one word, as a blank line is one empty word.
#[derive(Clone)]
pub struct Text {
    pub lines: Vec<Vec<String>>,
}

/// Where a word stands: the index of its line, and its index within that line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub line: usize,
    pub word: usize,
}

impl Text {
    /// The word at `place`, if there is one and it fits an `i64`. The result is wider than that, so
    /// that no edit overflows.
    pub fn number(&self, place: Place) -> Option<i128> {
        let word = self.lines[place.line].get(place.word)?;
        word.parse::<i64>().ok().map(i128::from)
    }

    /// Applies `change` to the word at `place`, if that is a number. A number that keeps its value
    /// also keeps its spelling, such as leading zeros.
    pub fn change_number(&mut self, place: Place, change: impl Fn(i128) -> i128) {
        let Some(old) = self.number(place) else { return };
        let new = change(old);
        if new != old {
            self.lines[place.line][place.word] = new.to_string();
        }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        let words = |line: &str| line.trim_end().split(' ').map(String::from).collect();
        Self { lines: text.trim_end().lines().map(words).collect() }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for line in &self.lines {
            writeln!(out, "{}", line.join(" "))?;
        }
        Ok(())
    }
}
