//! Rewrites the compiler's messages about a bundle, so that they name the user's own files and lines.
//!
//! A message gives a place after an arrow, and then quotes lines with their numbers in a margin:
//!
//! ```text
//!    --> main.rs:412:9
//!     |
//! 412 |         map[pos] = b'x';
//! ```

use super::FILE;
use crate::text::{lines_of, Text};

/// The width of the new margin, which does for any file of under 10,000 lines.
const MARGIN: usize = 4;

/// The `messages` about `text`, with each place and each line number traced back to its source file.
pub fn at_source_lines(messages: &str, text: &Text) -> String {
    let bytes_of_line = lines_of(text);
    let place_of_line = |number: &str| {
        let line = bytes_of_line(number.trim().parse().ok()?)?;
        let indent = line.len() - text[line.clone()].trim_start().len();
        Some(text.place((line.start + indent).min(line.end.saturating_sub(1))))
    };

    let mut result = String::new();
    let mut old_margin = 0;
    let mut quotes_the_bundle = false;
    for line in messages.lines() {
        let content = line.trim_start();
        if content.starts_with("--> ") || content.starts_with("::: ") {
            let (arrow, old_place) = content.split_at("--> ".len());
            let number = old_place.strip_prefix(FILE).and_then(|rest| rest.split(':').nth(1));
            let new_place = number.and_then(place_of_line);

            old_margin = line.len() - content.len();
            quotes_the_bundle = new_place.is_some();
            result +=
                &format!("{:MARGIN$}{arrow}{}\n", "", new_place.as_deref().unwrap_or(old_place));
        } else if let Some((old_number, rest)) = split_margin(line, old_margin) {
            let place = place_of_line(old_number).filter(|_| quotes_the_bundle);
            let new_number = place.as_deref().and_then(|place| place.rsplit(':').next());
            result += &format!("{:>MARGIN$}{rest}\n", new_number.unwrap_or(old_number.trim()));
        } else {
            result += line;
            result.push('\n');
        }
    }
    result.trim_end().to_owned()
}

/// Splits `line` after a margin of that `width`, which holds a number or only blanks.
fn split_margin(line: &str, width: usize) -> Option<(&str, &str)> {
    let (margin, rest) = line.split_at_checked(width)?;
    let is_margin = width > 0 && margin.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit());
    is_margin.then_some((margin, rest))
}
