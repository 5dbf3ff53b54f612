//! Finds the source line that a line of the bundle came from, for a message.

use itertools::Itertools;

/// The files that were read: each one's name as messages show it, and its text.
#[derive(Default)]
pub struct Origins(pub Vec<(String, String)>);

impl Origins {
    /// The `file:line` of the byte `at` in `bundle`. Of several equal lines, it is the first.
    pub fn place(&self, bundle: &str, at: usize) -> String {
        let wanted = words(line_at(bundle, at)).collect_vec();
        let lines = self.0.iter().flat_map(|(name, text)| {
            text.lines().zip(1..).map(move |(line, number): (_, usize)| (line, name, number))
        });
        // Linking adds words to a line and pruning removes some, so the closest line is taken.
        let distance = |line| {
            let found = words(line).collect_vec();
            let shared = found.iter().filter(|word| wanted.contains(word)).count();
            (
                std::cmp::Reverse(wanted.iter().filter(|it| found.contains(it)).count()),
                found.len() - shared,
            )
        };
        let closest = lines.min_by_key(|&(line, ..)| distance(line));
        closest.map_or(String::new(), |(_, name, number)| format!("{name}:{number}"))
    }
}

fn line_at(text: &str, at: usize) -> &str {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    text[start..].lines().next().unwrap_or_default()
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !["", "crate"].contains(it))
}
