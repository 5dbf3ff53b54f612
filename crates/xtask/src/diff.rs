//! Shows output, and differences in output, within a screen.

use std::time::{Duration, Instant};

use devkit::fixtures::judged_lines;
use similar::{Algorithm, ChangeTag};

const MOST_LINES: usize = 20;
const MOST_BYTES_A_LINE: usize = 200;

/// The start of `output`, indented.
pub fn excerpt(output: &[u8]) -> String {
    let lines = judged_lines(output);
    indented(lines.iter().map(|line| window(line, 0)))
}

/// The lines that differ, with their numbers and with every blank made visible.
pub fn diff(expected: &[u8], found: &[u8]) -> String {
    let (expected, found) = (judged_lines(expected), judged_lines(found));
    let deadline = Instant::now() + Duration::from_secs(1);
    let edits =
        similar::capture_diff_slices_deadline(Algorithm::Myers, &expected, &found, Some(deadline));
    let changes = edits.iter().flat_map(|edit| edit.iter_changes(&expected, &found));
    indented(changes.filter_map(|change| {
        let (label, index, others) = match change.tag() {
            ChangeTag::Equal => return None,
            ChangeTag::Delete => ("- expected", change.old_index()?, &found),
            ChangeTag::Insert => ("+ found   ", change.new_index()?, &expected),
        };
        let (line, other) = (change.value(), others.get(index).copied().unwrap_or_default());
        let shared = line.iter().zip(other).take_while(|(a, b)| a == b).count();
        Some(format!("{label} line {}: {}", index + 1, window(line, shared).replace(' ', "·")))
    }))
}

/// The part of `line` around the byte at `focus`, with invisible characters escaped.
fn window(line: &[u8], focus: usize) -> String {
    let start = if focus < MOST_BYTES_A_LINE { 0 } else { focus - MOST_BYTES_A_LINE / 4 };
    let end = line.len().min(start + MOST_BYTES_A_LINE);
    let mut shown = String::from(if start > 0 { "..." } else { "" });
    for chunk in line[start..end].utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                ' '..='~' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown += &chunk.invalid().escape_ascii().to_string();
    }
    shown + if end < line.len() { "..." } else { "" }
}

fn indented(mut lines: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    lines.by_ref().take(MOST_LINES).for_each(|line| text += &format!("    {line}\n"));
    text + if lines.next().is_some() { "    ...\n" } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_blank_can_be_seen() {
        assert_eq!(
            diff(b"same\n1 2\n", b"same\n 1\t2\xC2\xA0\xFF\n"),
            "    - expected line 2: 1·2\n    + found    line 2: ·1\\t2\\u{a0}\\xff\n",
        );
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let line = |middle| format!("{0}{middle}{0}", "x".repeat(1000));
        let shown = diff(line("A").as_bytes(), line("B").as_bytes());
        assert!(shown.contains("xAx") && shown.contains("xBx") && shown.len() < 500, "{shown}");
    }

    #[test]
    fn many_lines_are_cut_short() {
        let shown = diff("1\n".repeat(100).as_bytes(), b"");
        assert!(shown.ends_with("line 20: 1\n    ...\n"), "{shown}");
    }
}
